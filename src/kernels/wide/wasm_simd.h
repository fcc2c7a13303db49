// The wide layer for WebAssembly's 128-bit vectors. scalar.h says what each function does.
#ifndef MOTE_KERNELS_WIDE_WASM_SIMD_H
#define MOTE_KERNELS_WIDE_WASM_SIMD_H

#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

#define WIDTH 4

typedef v128_t wf;
typedef v128_t wi;
typedef v128_t wh;
typedef v128_t wm;

// clang-format off
WIDE wf wf_set(float a) { return wasm_f32x4_splat(a); }
WIDE wf wf_load(const float *from) { return wasm_v128_load(from); }
WIDE void wf_store(float *to, wf a) { wasm_v128_store(to, a); }
WIDE wf wf_add(wf a, wf b) { return wasm_f32x4_add(a, b); }
WIDE wf wf_sub(wf a, wf b) { return wasm_f32x4_sub(a, b); }
WIDE wf wf_mul(wf a, wf b) { return wasm_f32x4_mul(a, b); }
WIDE wf wf_div(wf a, wf b) { return wasm_f32x4_div(a, b); }
WIDE wf wf_sqrt(wf a) { return wasm_f32x4_sqrt(a); }
// These give their first argument for a tie or a NaN.
WIDE wf wf_min(wf a, wf b) { return wasm_f32x4_pmin(b, a); }
WIDE wf wf_max(wf a, wf b) { return wasm_f32x4_pmax(b, a); }
WIDE wm wf_less(wf a, wf b) { return wasm_f32x4_lt(a, b); }
WIDE wm wf_less_equal(wf a, wf b) { return wasm_f32x4_le(a, b); }
WIDE wf wf_select(wm mask, wf yes, wf no) { return wasm_v128_bitselect(yes, no, mask); }
WIDE wf wf_from_int(wi a) { return wasm_f32x4_convert_i32x4(a); }
WIDE wf wf_from_bits(wi a) { return a; }

WIDE wi wi_set(uint32_t a) { return wasm_i32x4_splat((int32_t)a); }
WIDE wi wi_load(const uint32_t *from) { return wasm_v128_load(from); }
WIDE void wi_store(uint32_t *to, wi a) { wasm_v128_store(to, a); }
WIDE wi wi_add(wi a, wi b) { return wasm_i32x4_add(a, b); }
WIDE wi wi_sub(wi a, wi b) { return wasm_i32x4_sub(a, b); }
WIDE wi wi_mul(wi a, wi factor) { return wasm_i32x4_mul(a, factor); }
WIDE wi wi_and(wi a, wi b) { return wasm_v128_and(a, b); }
WIDE wi wi_or(wi a, wi b) { return wasm_v128_or(a, b); }
WIDE wi wi_xor(wi a, wi b) { return wasm_v128_xor(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return wasm_i32x4_shl(a, bits); }
WIDE wi wi_shift_right(wi a, int bits) { return wasm_u32x4_shr(a, bits); }
WIDE wm wi_greater(wi a, wi b) { return wasm_i32x4_gt(a, b); }
WIDE wi wi_bits(wf a) { return a; }
WIDE wi wi_from_mask(wm mask) { return mask; }
WIDE wi wi_truncate(wf a) { return wasm_i32x4_trunc_sat_f32x4(a); }
// A conversion saturates, which takes x86 several instructions.
WIDE wi wi_round_byte(wf a) { return wi_and(wf_add(a, wf_set(0x1p23f)), wi_set(0xFF)); }
WIDE wi wi_set_low_byte(wi a, wi byte) { return wi_or(wi_and(a, wi_set(~0xFFu)), byte); }

WIDE wh wh_of(wi a) { return a; }
WIDE wi wi_of(wh a) { return a; }
WIDE wh wh_add(wh a, wh b) { return wasm_i16x8_add(a, b); }
WIDE wh wh_mul(wh a, wh b) { return wasm_i16x8_mul(a, b); }
WIDE wh wh_min(wh a, wh b) { return wasm_i16x8_min(a, b); }
WIDE wh wh_max(wh a, wh b) { return wasm_i16x8_max(a, b); }
WIDE wi wh_dot(wh a, wh b) { return wasm_i32x4_dot_i16x8(a, b); }

WIDE uint32_t wm_bits(wm mask) { return (uint32_t)wasm_i32x4_bitmask(mask); }
// clang-format on

// Dot products with one half zeroed keep each product in its lane, so nothing is shuffled.
WIDE wh wh_mul_high(wh a, wh b) {
    wi upper_halves = wi_set(0xFFFF0000u);
    wi low = wh_dot(a, wasm_v128_andnot(b, upper_halves)), high = wh_dot(a, wi_and(b, upper_halves));
    return wi_or(wi_shift_right(low, 16), wi_and(high, upper_halves));
}

WIDE void transpose(wf out[4], wf a, wf b, wf c, wf d) {
    wf ac_low = wasm_i32x4_shuffle(a, c, 0, 4, 1, 5), ac_high = wasm_i32x4_shuffle(a, c, 2, 6, 3, 7);
    wf bd_low = wasm_i32x4_shuffle(b, d, 0, 4, 1, 5), bd_high = wasm_i32x4_shuffle(b, d, 2, 6, 3, 7);
    out[0] = wasm_i32x4_shuffle(ac_low, bd_low, 0, 4, 1, 5);
    out[1] = wasm_i32x4_shuffle(ac_low, bd_low, 2, 6, 3, 7);
    out[2] = wasm_i32x4_shuffle(ac_high, bd_high, 0, 4, 1, 5);
    out[3] = wasm_i32x4_shuffle(ac_high, bd_high, 2, 6, 3, 7);
}

WIDE void wf_load_rows(wf out[4], const float *rows, const uint32_t *index, size_t stride) {
    transpose(out, wf_load(rows + index[0] * stride), wf_load(rows + index[1] * stride),
              wf_load(rows + index[2] * stride), wf_load(rows + index[3] * stride));
}

WIDE void wf_store_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[4]) {
    wf rows[4];
    transpose(rows, v[0], v[1], v[2], v[3]);
    UNROLLED for (int n = 0; n < WIDTH; n++) {
        wasm_v128_store(to + row_offset(lanes, n, stride), rows[n]);
    }
}

WIDE void wf_store_long_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[8]) {
    wf_store_rows(to, stride, lanes, v);
    wf_store_rows(to + 16, stride, lanes, v + 4);
}

#endif
