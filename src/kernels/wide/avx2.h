// The wide layer for AVX2. scalar.h says what each function does.
#ifndef MOTE_KERNELS_WIDE_AVX2_H
#define MOTE_KERNELS_WIDE_AVX2_H

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

#define WIDTH 8

typedef __m256 wf;
typedef __m256i wi;
typedef wi wh;
typedef __m256 wm;

// clang-format off
WIDE wf wf_set(float a) { return _mm256_set1_ps(a); }
WIDE wf wf_load(const float *from) { return _mm256_loadu_ps(from); }
WIDE void wf_store(float *to, wf a) { _mm256_storeu_ps(to, a); }
WIDE wf wf_add(wf a, wf b) { return _mm256_add_ps(a, b); }
WIDE wf wf_sub(wf a, wf b) { return _mm256_sub_ps(a, b); }
WIDE wf wf_mul(wf a, wf b) { return _mm256_mul_ps(a, b); }
WIDE wf wf_div(wf a, wf b) { return _mm256_div_ps(a, b); }
WIDE wf wf_sqrt(wf a) { return _mm256_sqrt_ps(a); }
WIDE wf wf_min(wf a, wf b) { return _mm256_min_ps(a, b); }
WIDE wf wf_max(wf a, wf b) { return _mm256_max_ps(a, b); }
WIDE wm wf_less(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
WIDE wm wf_less_equal(wf a, wf b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
WIDE wf wf_select(wm mask, wf yes, wf no) { return _mm256_blendv_ps(no, yes, mask); }
WIDE wf wf_from_int(wi a) { return _mm256_cvtepi32_ps(a); }
WIDE wf wf_from_bits(wi a) { return _mm256_castsi256_ps(a); }

WIDE wi wi_set(uint32_t a) { return _mm256_set1_epi32((int)a); }
WIDE wi wi_load(const uint32_t *from) { return _mm256_loadu_si256((const void *)from); }
WIDE void wi_store(uint32_t *to, wi a) { _mm256_storeu_si256((void *)to, a); }
WIDE wi wi_add(wi a, wi b) { return _mm256_add_epi32(a, b); }
WIDE wi wi_sub(wi a, wi b) { return _mm256_sub_epi32(a, b); }
WIDE wi wi_mul(wi a, wi factor) { return _mm256_mullo_epi32(a, factor); }
WIDE wi wi_and(wi a, wi b) { return _mm256_and_si256(a, b); }
WIDE wi wi_or(wi a, wi b) { return _mm256_or_si256(a, b); }
WIDE wi wi_xor(wi a, wi b) { return _mm256_xor_si256(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return _mm256_slli_epi32(a, bits); }
WIDE wi wi_shift_right(wi a, int bits) { return _mm256_srli_epi32(a, bits); }
WIDE wm wi_greater(wi a, wi b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(a, b)); }
WIDE wi wi_bits(wf a) { return _mm256_castps_si256(a); }
WIDE wi wi_from_mask(wm mask) { return _mm256_castps_si256(mask); }
WIDE wi wi_truncate(wf a) { return _mm256_cvttps_epi32(a); }
WIDE wi wi_round_byte(wf a) { return _mm256_cvtps_epi32(a); }
WIDE wi wi_set_low_byte(wi a, wi byte) { return wi_or(wi_and(a, wi_set(~0xFFu)), byte); }

WIDE wh wh_of(wi a) { return a; }
WIDE wi wi_of(wh a) { return a; }
WIDE wh wh_add(wh a, wh b) { return _mm256_add_epi16(a, b); }
WIDE wh wh_mul(wh a, wh b) { return _mm256_mullo_epi16(a, b); }
WIDE wh wh_mul_high(wh a, wh b) { return _mm256_mulhi_epi16(a, b); }
WIDE wh wh_min(wh a, wh b) { return _mm256_min_epi16(a, b); }
WIDE wh wh_max(wh a, wh b) { return _mm256_max_epi16(a, b); }
WIDE wi wh_dot(wh a, wh b) { return _mm256_madd_epi16(a, b); }

WIDE uint32_t wm_bits(wm mask) { return (uint32_t)_mm256_movemask_ps(mask); }

#define WIDE_CAN_PERMUTE
WIDE wf wf_permute(wf a, wi index) { return _mm256_permutevar8x32_ps(a, index); }
WIDE wf wf_load_eight(const float *from) { return wf_load(from); }

#define WIDE_CAN_STREAM
WIDE void wi_stream(void *to, const void *from) { _mm256_stream_si256(to, _mm256_load_si256(from)); }
WIDE void finish_streaming(void) { _mm_sfence(); }
// clang-format on

// Transposes each 128-bit part on its own.
WIDE void transpose_parts(wf out[4], wf a, wf b, wf c, wf d) {
    wf ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    wf cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    out[0] = _mm256_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm256_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm256_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm256_shuffle_ps(ab_high, cd_high, 0xEE);
}

WIDE void wf_load_rows(wf out[4], const float *rows, const uint32_t *index, size_t stride) {
    wf parts[4];
    UNROLLED for (int n = 0; n < 4; n++) {
        wf low = _mm256_castps128_ps256(_mm_loadu_ps(rows + index[n] * stride));
        parts[n] = _mm256_insertf128_ps(low, _mm_loadu_ps(rows + index[n + 4] * stride), 1);
    }
    transpose_parts(out, parts[0], parts[1], parts[2], parts[3]);
}

WIDE void wf_store_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[4]) {
    wf parts[4];
    transpose_parts(parts, v[0], v[1], v[2], v[3]);
    UNROLLED for (int n = 0; n < 4; n++) {
        _mm_storeu_ps((void *)(to + row_offset(lanes, n, stride)), _mm256_castps256_ps128(parts[n]));
    }
    to += row_offset(lanes, 4, stride);
    UNROLLED for (int n = 0; n < 4; n++) {
        _mm_storeu_ps((void *)(to + row_offset(lanes >> 4, n, stride)), _mm256_extractf128_ps(parts[n], 1));
    }
}

WIDE void wf_store_long_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[8]) {
    wf first[4], second[4];
    transpose_parts(first, v[0], v[1], v[2], v[3]);
    transpose_parts(second, v[4], v[5], v[6], v[7]);
    UNROLLED for (int n = 0; n < 4; n++) {
        _mm256_storeu_ps((void *)(to + row_offset(lanes, n, stride)),
                         _mm256_permute2f128_ps(first[n], second[n], 0x20));
    }
    to += row_offset(lanes, 4, stride);
    UNROLLED for (int n = 0; n < 4; n++) {
        _mm256_storeu_ps((void *)(to + row_offset(lanes >> 4, n, stride)),
                         _mm256_permute2f128_ps(first[n], second[n], 0x31));
    }
}

WIDE wi wi_lanes_of(uint32_t bits) {
    // For each four bits, the numbers of those that are set, a nibble each; and how many bits those nibbles take.
    static const uint16_t numbers[16] = {0,   0,    0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                         0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    static const uint8_t lengths[16] = {0, 4, 4, 8, 4, 8, 8, 12, 4, 8, 8, 12, 8, 12, 12, 16};
    uint32_t nibbles = numbers[bits & 15] | (numbers[bits >> 4] + 0x4444u) << lengths[bits & 15];
    return _mm256_srlv_epi32(wi_set(nibbles), _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
}

#endif
