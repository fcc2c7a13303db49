// The wide layer for NEON on 64-bit ARM. scalar.h says what each function does.
#ifndef MOTE_KERNELS_WIDE_NEON_H
#define MOTE_KERNELS_WIDE_NEON_H

#include <arm_neon.h>
#include <stddef.h>
#include <stdint.h>

#define WIDTH 4

typedef float32x4_t wf;
typedef uint32x4_t wi;
typedef wi wh;
typedef uint32x4_t wm;

// clang-format off
WIDE wf wf_set(float a) { return vdupq_n_f32(a); }
WIDE wf wf_load(const float *from) { return vld1q_f32(from); }
WIDE void wf_store(float *to, wf a) { vst1q_f32(to, a); }
WIDE wf wf_add(wf a, wf b) { return vaddq_f32(a, b); }
WIDE wf wf_sub(wf a, wf b) { return vsubq_f32(a, b); }
WIDE wf wf_mul(wf a, wf b) { return vmulq_f32(a, b); }
WIDE wf wf_div(wf a, wf b) { return vdivq_f32(a, b); }
WIDE wf wf_sqrt(wf a) { return vsqrtq_f32(a); }
// NEON's own minimum and maximum treat signed zeros and NaN differently.
WIDE wf wf_min(wf a, wf b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
WIDE wf wf_max(wf a, wf b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
WIDE wm wf_less(wf a, wf b) { return vcltq_f32(a, b); }
WIDE wm wf_less_equal(wf a, wf b) { return vcleq_f32(a, b); }
WIDE wf wf_select(wm mask, wf yes, wf no) { return vbslq_f32(mask, yes, no); }
WIDE wf wf_from_int(wi a) { return vcvtq_f32_s32(vreinterpretq_s32_u32(a)); }
WIDE wf wf_from_bits(wi a) { return vreinterpretq_f32_u32(a); }

WIDE wi wi_set(uint32_t a) { return vdupq_n_u32(a); }
WIDE wi wi_load(const uint32_t *from) { return vld1q_u32(from); }
WIDE void wi_store(uint32_t *to, wi a) { vst1q_u32(to, a); }
WIDE wi wi_add(wi a, wi b) { return vaddq_u32(a, b); }
WIDE wi wi_sub(wi a, wi b) { return vsubq_u32(a, b); }
WIDE wi wi_mul(wi a, wi factor) { return vmulq_u32(a, factor); }
WIDE wi wi_and(wi a, wi b) { return vandq_u32(a, b); }
WIDE wi wi_or(wi a, wi b) { return vorrq_u32(a, b); }
WIDE wi wi_xor(wi a, wi b) { return veorq_u32(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return vshlq_u32(a, vdupq_n_s32(bits)); }
WIDE wi wi_shift_right(wi a, int bits) { return vshlq_u32(a, vdupq_n_s32(-bits)); }
WIDE wm wi_greater(wi a, wi b) { return vcgtq_s32(vreinterpretq_s32_u32(a), vreinterpretq_s32_u32(b)); }
WIDE wi wi_bits(wf a) { return vreinterpretq_u32_f32(a); }
WIDE wi wi_from_mask(wm mask) { return mask; }
WIDE wi wi_truncate(wf a) { return vreinterpretq_u32_s32(vcvtq_s32_f32(a)); }
WIDE wi wi_round_byte(wf a) { return vcvtnq_u32_f32(a); }
WIDE wi wi_set_low_byte(wi a, wi byte) { return vbslq_u32(wi_set(0xFF), byte, a); }

WIDE int16x8_t halves(wi a) { return vreinterpretq_s16_u32(a); }
WIDE wh wh_of(wi a) { return a; }
WIDE wi wi_of(wh a) { return a; }
WIDE wh wh_add(wh a, wh b) { return vreinterpretq_u32_u16(vaddq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b))); }
WIDE wh wh_mul(wh a, wh b) { return vreinterpretq_u32_u16(vmulq_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b))); }
WIDE wh wh_min(wh a, wh b) { return vreinterpretq_u32_s16(vminq_s16(halves(a), halves(b))); }
WIDE wh wh_max(wh a, wh b) { return vreinterpretq_u32_s16(vmaxq_s16(halves(a), halves(b))); }
// clang-format on

WIDE int32x4x2_t long_products(wi a, wi b) {
    return (int32x4x2_t){
        {vmull_s16(vget_low_s16(halves(a)), vget_low_s16(halves(b))), vmull_high_s16(halves(a), halves(b))}};
}

WIDE wh wh_mul_high(wh a, wh b) {
    int32x4x2_t products = long_products(a, b);
    return vreinterpretq_u32_s16(
        vuzp2q_s16(vreinterpretq_s16_s32(products.val[0]), vreinterpretq_s16_s32(products.val[1])));
}

WIDE wi wh_dot(wh a, wh b) {
    int32x4x2_t products = long_products(a, b);
    return vreinterpretq_u32_s32(vpaddq_s32(products.val[0], products.val[1]));
}

WIDE uint32_t wm_bits(wm mask) {
    static const uint32_t lane_bits[4] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(lane_bits)));
}

WIDE void transpose(wf out[4], wf a, wf b, wf c, wf d) {
    wf ac_low = vzip1q_f32(a, c), ac_high = vzip2q_f32(a, c);
    wf bd_low = vzip1q_f32(b, d), bd_high = vzip2q_f32(b, d);
    out[0] = vzip1q_f32(ac_low, bd_low);
    out[1] = vzip2q_f32(ac_low, bd_low);
    out[2] = vzip1q_f32(ac_high, bd_high);
    out[3] = vzip2q_f32(ac_high, bd_high);
}

WIDE void wf_load_rows(wf out[4], const float *rows, const uint32_t *index, size_t stride) {
    transpose(out, vld1q_f32(rows + index[0] * stride), vld1q_f32(rows + index[1] * stride),
              vld1q_f32(rows + index[2] * stride), vld1q_f32(rows + index[3] * stride));
}

WIDE void wf_store_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[4]) {
    wf rows[4];
    transpose(rows, v[0], v[1], v[2], v[3]);
    UNROLLED for (int n = 0; n < WIDTH; n++) {
        vst1q_u8((uint8_t *)(to + row_offset(lanes, n, stride)), vreinterpretq_u8_f32(rows[n]));
    }
}

WIDE void wf_store_long_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[8]) {
    wf_store_rows(to, stride, lanes, v);
    wf_store_rows(to + 16, stride, lanes, v + 4);
}

#endif
