// The wide layer at width 1. This file is also its specification: the others give these bits in every lane.
// wf is WIDTH floats, wi as many 32-bit integers, and wm the result of comparing them.
#ifndef MOTE_KERNELS_WIDE_SCALAR_H
#define MOTE_KERNELS_WIDE_SCALAR_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define WIDTH 1

typedef float wf;
typedef uint32_t wi;
typedef bool wm;
typedef struct wh {
    int32_t low, high;
} wh;

// clang-format off
WIDE wf wf_set(float a) { return a; }
WIDE wf wf_load(const float *from) { return *from; }
WIDE void wf_store(float *to, wf a) { *to = a; }
WIDE wf wf_add(wf a, wf b) { return a + b; }
WIDE wf wf_sub(wf a, wf b) { return a - b; }
WIDE wf wf_mul(wf a, wf b) { return a * b; }
WIDE wf wf_div(wf a, wf b) { return a / b; }
WIDE wf wf_sqrt(wf a) { return sqrtf(a); }
// Both give b for a tie or a NaN.
WIDE wf wf_min(wf a, wf b) { return a < b ? a : b; }
WIDE wf wf_max(wf a, wf b) { return a > b ? a : b; }
WIDE wm wf_less(wf a, wf b) { return a < b; }
WIDE wm wf_less_equal(wf a, wf b) { return a <= b; }
WIDE wf wf_select(wm mask, wf yes, wf no) { return mask ? yes : no; }
WIDE wf wf_from_int(wi a) { return (float)(int32_t)a; }
WIDE wf wf_from_bits(wi a) { float f; memcpy(&f, &a, sizeof f); return f; }

WIDE wi wi_set(uint32_t a) { return a; }
WIDE wi wi_load(const uint32_t *from) { return *from; }
WIDE void wi_store(uint32_t *to, wi a) { *to = a; }
WIDE wi wi_add(wi a, wi b) { return a + b; }
WIDE wi wi_sub(wi a, wi b) { return a - b; }
// `factor` is the same in every lane.
WIDE wi wi_mul(wi a, wi factor) { return a * factor; }
WIDE wi wi_and(wi a, wi b) { return a & b; }
WIDE wi wi_or(wi a, wi b) { return a | b; }
WIDE wi wi_xor(wi a, wi b) { return a ^ b; }
WIDE wi wi_shift_left(wi a, int bits) { return a << bits; }
WIDE wi wi_shift_right(wi a, int bits) { return a >> bits; }
// Signed.
WIDE wm wi_greater(wi a, wi b) { return (int32_t)a > (int32_t)b; }
WIDE wi wi_bits(wf a) { uint32_t i; memcpy(&i, &a, sizeof i); return i; }
// All ones, or 0.
WIDE wi wi_from_mask(wm mask) { return 0u - mask; }
// The argument must fit an int32_t.
WIDE wi wi_truncate(wf a) { return (uint32_t)(int32_t)a; }
// To the nearest, ties to even, for 0..255; otherwise anything.
WIDE wi wi_round_byte(wf a) { return wi_bits(a + 0x1p23f) & 0xFF; }
// `byte` is 0..255; otherwise anything.
WIDE wi wi_set_low_byte(wi a, wi byte) { return (a & ~0xFFu) | byte; }

// Bit n is lane n.
WIDE uint32_t wm_bits(wm mask) { return mask; }

// wh takes each lane as two signed 16-bit halves. A sum must fit in them.
WIDE wh wh_of(wi a) { return (wh){(int16_t)(a & 0xFFFF), (int16_t)(a >> 16)}; }
WIDE wi wi_of(wh a) { return ((uint32_t)a.low & 0xFFFF) | (uint32_t)a.high << 16; }
WIDE wh wh_add(wh a, wh b) { return (wh){a.low + b.low, a.high + b.high}; }
// The lower 16 bits of each product, and the upper.
WIDE wh wh_mul(wh a, wh b) { return (wh){(int16_t)(a.low * b.low), (int16_t)(a.high * b.high)}; }
WIDE wh wh_mul_high(wh a, wh b) { return (wh){a.low * b.low >> 16, a.high * b.high >> 16}; }
WIDE wh wh_min(wh a, wh b) { return (wh){a.low < b.low ? a.low : b.low, a.high < b.high ? a.high : b.high}; }
WIDE wh wh_max(wh a, wh b) { return (wh){a.low > b.low ? a.low : b.low, a.high > b.high ? a.high : b.high}; }
// The sum of the two products, in the whole lane.
WIDE wi wh_dot(wh a, wh b) { return (uint32_t)(a.low * b.low) + (uint32_t)(a.high * b.high); }
// clang-format on

// Lane n of the four vectors becomes the four floats at rows + index[n] * stride.
WIDE void wf_load_rows(wf out[4], const float *rows, const uint32_t *index, size_t stride) {
    UNROLLED for (size_t n = 0; n < 4; n++) {
        memcpy(&out[n], rows + index[0] * stride + n, sizeof(float));
    }
}

// Each lane whose bit is set in `lanes` gives a row of 16 bytes, one from each vector. They go to `to`, to `stride`
// further on, and so forth. The rest of the WIDTH rows may be written with anything.
WIDE void wf_store_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[4]) {
    (void)stride, (void)lanes;
    // One by one: a wider copy would wait for the values to reach memory.
    UNROLLED for (size_t n = 0; n < 4; n++) {
        memcpy(to + n * sizeof(float), &v[n], sizeof(float));
    }
}

// The same for eight vectors and 32 bytes.
WIDE void wf_store_long_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[8]) {
    wf_store_rows(to, stride, lanes, v);
    wf_store_rows(to + 16, stride, lanes, v + 4);
}

// A layer that can shuffle lanes fflipbooky defines WIDE_CAN_PERMUTE, and has three more:
//     wf_permute(a, index)    lane n becomes lane index[n] of `a`
//     wf_load_eight(from)     eight floats, repeated to fill the vector
//     wi_lanes_of(bits)       the numbers of the set bits, in order; the other lanes hold any lane's number
//
// One that is fast enough to gain by storing past the cache defines WIDE_CAN_STREAM, and has these:
//     wi_stream(to, from)     copies a vector; both addresses are multiples of its size
//     finish_streaming()      orders what was streamed before any later store

#endif
