#include "kernels/table.h"

#include <string.h>

const float mote_polar_terms[9] = {12582912.0f, 0.25f,      -0.55463447f, 2.5418984f, -5.1671427f,
                                   3.141582f,   1.2221599f, -3.7363451f,  4};

size_t mote_table_bank_floats(int count, int fields) {
    int banks = count <= MOTE_SMALL_TABLE ? (count + MOTE_TABLE_BANK - 1) / MOTE_TABLE_BANK : 0;
    return (size_t)banks * (size_t)fields * MOTE_TABLE_BANK;
}

mote_table mote_table_make(const void *entries, int count, int fields, float *banks) {
    const float *floats = entries;
    memset(banks, 0, mote_table_bank_floats(count, fields) * sizeof(float));
    for (int n = 0; count <= MOTE_SMALL_TABLE && n < count; n++) {
        for (int field = 0; field < fields; field++) {
            int place = (n / MOTE_TABLE_BANK * fields + field) * MOTE_TABLE_BANK + n % MOTE_TABLE_BANK;
            memcpy(&banks[place], &floats[n * fields + field], sizeof(float));
        }
    }
    return (mote_table){floats, banks, count, fields};
}

int mote_pick(const float *thresholds, int count, float unit) {
    int low = 0, high = count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (thresholds[middle] > unit) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}
