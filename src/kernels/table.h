// A lookup table of floats, stored twice so that each instruction set reads it in the way that suits it.
#ifndef MOTE_KERNELS_TABLE_H
#define MOTE_KERNELS_TABLE_H

#include <stddef.h>

enum {
    MOTE_TABLE_BANK = 8,
    MOTE_SMALL_TABLE = 2 * MOTE_TABLE_BANK,
};

typedef struct mote_table {
    // Entry after entry, each `fields` long. Kernels fetch four fields at a time.
    const float *entries;
    // Of a small table only: each field of the first eight entries, then of the next eight. One field of a bank fits
    // a register, where a shuffle looks up every lane at once.
    const float *banks;
    int count, fields;
} mote_table;

size_t mote_table_bank_floats(int count, int fields);
// `banks` has room for mote_table_bank_floats. The table borrows both arrays.
mote_table mote_table_make(const void *entries, int count, int fields, float *banks);

// Of the kernels' sine and cosine. Kept out of their sight, since GCC would rebuild each vector of them at every use.
extern const float mote_polar_terms[9];

// The first index whose threshold is above `unit`, or the last.
int mote_pick(const float *thresholds, int count, float unit);

#endif
