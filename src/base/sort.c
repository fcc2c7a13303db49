#include "base/sort.h"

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

void mote_sort_keys(uint64_t *keys, size_t count) {
    size_t ordered = 1;
    while (ordered < count && keys[ordered - 1] <= keys[ordered]) {
        ordered++;
    }
    if (ordered >= count) {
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
