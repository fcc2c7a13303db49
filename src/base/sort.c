#include "base/sort.h"

#include <stdbool.h>
#include <string.h>

static void sift_down(uint64_t *heap, size_t at, size_t count) {
    uint64_t key = heap[at];
    for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= key) {
            break;
        }
        heap[at] = heap[child];
    }
    heap[at] = key;
}

static bool is_sorted(const uint64_t *keys, size_t count) {
    size_t ordered = 1;
    while (ordered < count && keys[ordered - 1] <= keys[ordered]) {
        ordered++;
    }
    return ordered >= count;
}

void mote_sort_keys(uint64_t *keys, size_t count) {
    if (is_sorted(keys, count)) {
        return;
    }
    for (size_t at = count / 2; at-- > 0;) {
        sift_down(keys, at, count);
    }
    while (--count > 0) {
        uint64_t largest = keys[0];
        keys[0] = keys[count];
        keys[count] = largest;
        sift_down(keys, 0, count);
    }
}

// A radix sort, over only the bytes in which the ranks differ.
void mote_sort_by_rank(uint64_t *keys, uint64_t *spare, size_t count) {
    const size_t too_few = 48;
    if (count < too_few || is_sorted(keys, count)) {
        mote_sort_keys(keys, count);
        return;
    }
    uint64_t least = UINT64_MAX, most = 0, *from = keys, *to = spare;
    for (size_t n = 0; n < count; n++) {
        least = keys[n] >> 32 < least ? keys[n] >> 32 : least;
        most = keys[n] >> 32 > most ? keys[n] >> 32 : most;
    }
    for (int shift = 0; (most - least) >> shift != 0; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t n = 0; n < count; n++) {
            starts[(((from[n] >> 32) - least) >> shift & 255) + 1]++;
        }
        for (int digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t n = 0; n < count; n++) {
            to[starts[((from[n] >> 32) - least) >> shift & 255]++] = from[n];
        }
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}
