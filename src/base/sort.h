#ifndef MOTE_BASE_SORT_H
#define MOTE_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

// Ascending, in place. It stands in for qsort, which may allocate.
void mote_sort_keys(uint64_t *keys, size_t count);

// The same in linear time, for keys whose indices already ascend. `spare` has room for as many keys.
void mote_sort_by_rank(uint64_t *keys, uint64_t *spare, size_t count);

// A key that sorts by a signed rank, then by index.
static inline uint64_t mote_sort_key(int32_t rank, size_t index) {
    return (uint64_t)((uint32_t)rank ^ 0x80000000u) << 32 | (uint32_t)index;
}

#endif
