#include "mote/draw.h"

bool mote_write_indices(void *indices, size_t quad_count, int index_bytes) {
    static const uint32_t corners[6] = {0, 2, 1, 1, 2, 3};
    size_t most = index_bytes == 2 ? MOTE_SHORT_INDEX_QUADS : UINT32_MAX / 6;
    if ((index_bytes != 2 && index_bytes != 4) || quad_count > most || (!indices && quad_count > 0)) {
        return false;
    }
    for (size_t n = 0; n < quad_count * 6; n++) {
        uint32_t index = (uint32_t)(n / 6 * 4) + corners[n % 6];
        if (index_bytes == 2) {
            ((uint16_t *)indices)[n] = (uint16_t)index;
        } else {
            ((uint32_t *)indices)[n] = index;
        }
    }
    return true;
}
