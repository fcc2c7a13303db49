// Random numbers are hashes, so they need no state and no order.
//
// A particle's key is a strong hash of its number. Each random value of that particle is the key times a constant of
// its own: as good as successive outputs of a well-seeded congruential generator, for one multiplication. That is
// cheap enough to redo every frame, which is why colours, sizes and forces are never stored.
#ifndef MOTE_BASE_RANDOM_H
#define MOTE_BASE_RANDOM_H

#include "mote/property.h"

#include <stdint.h>

// What sets one emitter of one instance apart.
typedef struct mote_salt {
    uint32_t first, second;
} mote_salt;

#define MOTE_KEY_FACTOR_1 0x7FEB352Du
#define MOTE_KEY_FACTOR_2 0x846CA68Bu

static inline uint64_t mote_hash64(uint64_t a, uint64_t b) {
    uint64_t x = a * 0xD1342543DE82EF95u + (b + 1) * 0x9E3779B97F4A7C15u;
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    return x ^ x >> 31;
}

// In [0, 1).
static inline float mote_unit(uint64_t hash) {
    return (float)(hash >> 40) * 0x1p-24f;
}

// The kernels compute a particle's key as: add salt.first, xor-shift 16, multiply, add salt.second, xor-shift 15,
// multiply, xor-shift 16. Each step can be undone, so the number need not be stored.
static inline uint32_t mote_number_of_key(uint32_t key, mote_salt salt) {
    uint32_t x = (key ^ key >> 16) * 0x43021123u; // the inverse of MOTE_KEY_FACTOR_2
    x = ((x ^ x >> 15 ^ x >> 30) - salt.second) * 0x1D69E2A5u;
    return (x ^ x >> 16) - salt.first;
}

// The constant for one random value of one property.
static inline uint32_t mote_multiplier(int property, int value) {
    return (uint32_t)mote_hash64((uint64_t)property, (uint64_t)value) | 1u;
}

// A colour needs only 16 bits a channel, so each half of the key is multiplied on its own: the low half for the start
// and the high for the end. The factors are the powers of 19899, which fill four dimensions evenly. The
// particle's own colour starts from 1, which saves its red a multiplication.
static inline uint32_t mote_color_multiplier(int property, int channel) {
    static const uint32_t powers[4] = {1, 19899, 1689, 54979};
    return ((property == MOTE_PROP_COLOR ? 1 : mote_multiplier(property, 0)) * powers[channel] & 0xFFFFu) * 0x10001u;
}

// Element `number` of an endless run of shuffles of 0 to count - 1.
uint32_t mote_shuffle(uint32_t count, uint64_t number, mote_salt salt);

#endif
