// The wide layer for SSE2. scalar.h says what each function does.
#ifndef MOTE_KERNELS_WIDE_SSE2_H
#define MOTE_KERNELS_WIDE_SSE2_H

#include <emmintrin.h>
#include <stddef.h>
#include <stdint.h>

#define WIDTH 4

typedef __m128 wf;
typedef __m128i wi;
typedef wi wh;
typedef __m128 wm;

// clang-format off
WIDE wf wf_set(float a) { return _mm_set1_ps(a); }
WIDE wf wf_load(const float *from) { return _mm_loadu_ps(from); }
WIDE void wf_store(float *to, wf a) { _mm_storeu_ps(to, a); }
WIDE wf wf_add(wf a, wf b) { return _mm_add_ps(a, b); }
WIDE wf wf_sub(wf a, wf b) { return _mm_sub_ps(a, b); }
WIDE wf wf_mul(wf a, wf b) { return _mm_mul_ps(a, b); }
WIDE wf wf_div(wf a, wf b) { return _mm_div_ps(a, b); }
WIDE wf wf_sqrt(wf a) { return _mm_sqrt_ps(a); }
WIDE wf wf_min(wf a, wf b) { return _mm_min_ps(a, b); }
WIDE wf wf_max(wf a, wf b) { return _mm_max_ps(a, b); }
WIDE wm wf_less(wf a, wf b) { return _mm_cmplt_ps(a, b); }
WIDE wm wf_less_equal(wf a, wf b) { return _mm_cmple_ps(a, b); }
WIDE wf wf_select(wm mask, wf yes, wf no) { return _mm_or_ps(_mm_and_ps(mask, yes), _mm_andnot_ps(mask, no)); }
WIDE wf wf_from_int(wi a) { return _mm_cvtepi32_ps(a); }
WIDE wf wf_from_bits(wi a) { return _mm_castsi128_ps(a); }

WIDE wi wi_set(uint32_t a) { return _mm_set1_epi32((int)a); }
WIDE wi wi_load(const uint32_t *from) { return _mm_loadu_si128((const void *)from); }
WIDE void wi_store(uint32_t *to, wi a) { _mm_storeu_si128((void *)to, a); }
WIDE wi wi_add(wi a, wi b) { return _mm_add_epi32(a, b); }
WIDE wi wi_sub(wi a, wi b) { return _mm_sub_epi32(a, b); }
WIDE wi wi_and(wi a, wi b) { return _mm_and_si128(a, b); }
WIDE wi wi_or(wi a, wi b) { return _mm_or_si128(a, b); }
WIDE wi wi_xor(wi a, wi b) { return _mm_xor_si128(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return _mm_slli_epi32(a, bits); }
WIDE wi wi_shift_right(wi a, int bits) { return _mm_srli_epi32(a, bits); }
WIDE wm wi_greater(wi a, wi b) { return _mm_castsi128_ps(_mm_cmpgt_epi32(a, b)); }
WIDE wi wi_bits(wf a) { return _mm_castps_si128(a); }
WIDE wi wi_from_mask(wm mask) { return _mm_castps_si128(mask); }
WIDE wi wi_truncate(wf a) { return _mm_cvttps_epi32(a); }
WIDE wi wi_round_byte(wf a) { return _mm_cvtps_epi32(a); }
WIDE wi wi_set_low_byte(wi a, wi byte) { return wi_or(wi_and(a, wi_set(~0xFFu)), byte); }

WIDE wh wh_of(wi a) { return a; }
WIDE wi wi_of(wh a) { return a; }
WIDE wh wh_add(wh a, wh b) { return _mm_add_epi16(a, b); }
WIDE wh wh_mul(wh a, wh b) { return _mm_mullo_epi16(a, b); }
WIDE wh wh_mul_high(wh a, wh b) { return _mm_mulhi_epi16(a, b); }
WIDE wh wh_min(wh a, wh b) { return _mm_min_epi16(a, b); }
WIDE wh wh_max(wh a, wh b) { return _mm_max_epi16(a, b); }
WIDE wi wh_dot(wh a, wh b) { return _mm_madd_epi16(a, b); }

WIDE uint32_t wm_bits(wm mask) { return (uint32_t)_mm_movemask_ps(mask); }
// clang-format on

// SSE2 multiplies only the even lanes.
WIDE wi wi_mul(wi a, wi factor) {
    wi low = _mm_mul_epu32(_mm_unpacklo_epi32(a, a), factor), high = _mm_mul_epu32(_mm_unpackhi_epi32(a, a), factor);
    return wi_bits(_mm_shuffle_ps(wf_from_bits(low), wf_from_bits(high), 0x88));
}

WIDE void wf_load_rows(wf out[4], const float *rows, const uint32_t *index, size_t stride) {
    UNROLLED for (int n = 0; n < 4; n++) {
        out[n] = _mm_loadu_ps(rows + index[n] * stride);
    }
    _MM_TRANSPOSE4_PS(out[0], out[1], out[2], out[3]);
}

WIDE void wf_store_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[4]) {
    wf rows[4] = {v[0], v[1], v[2], v[3]};
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
    UNROLLED for (int n = 0; n < WIDTH; n++) {
        _mm_storeu_ps((void *)(to + row_offset(lanes, n, stride)), rows[n]);
    }
}

WIDE void wf_store_long_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[8]) {
    wf_store_rows(to, stride, lanes, v);
    wf_store_rows(to + 16, stride, lanes, v + 4);
}

#endif
