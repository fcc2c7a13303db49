#include "base/random.h"

// Each round is a keyed permutation of the next power of two, repeated until it lands below the count.
uint32_t mote_shuffle(uint32_t count, uint64_t number, mote_salt salt) {
    int bits = 3;
    while (count > 1u << bits) {
        bits++;
    }
    uint64_t round = mote_hash64((uint64_t)salt.first << 32 | salt.second, number / count);
    uint32_t place = (uint32_t)(number % count);
    do {
        for (uint64_t pass = 0; pass < 4; pass++) {
            uint64_t key = mote_hash64(round, pass);
            place = (place * ((uint32_t)key | 1) + (uint32_t)(key >> 32)) & ((1u << bits) - 1);
            place ^= place >> (bits + 1) / 2;
        }
    } while (place >= count);
    return (uint32_t)((place + round % count) % count);
}
