// The wide layer for AVX-512 F and BW. scalar.h says what each function does.
#ifndef MOTE_KERNELS_WIDE_AVX512_H
#define MOTE_KERNELS_WIDE_AVX512_H

#include <immintrin.h>
#include <stddef.h>
#include <stdint.h>

#define WIDTH 16

typedef __m512 wf;
typedef __m512i wi;
typedef wi wh;
typedef __mmask16 wm;

// clang-format off
WIDE wf wf_set(float a) { return _mm512_set1_ps(a); }
WIDE wf wf_load(const float *from) { return _mm512_loadu_ps(from); }
WIDE void wf_store(float *to, wf a) { _mm512_storeu_ps(to, a); }
WIDE wf wf_add(wf a, wf b) { return _mm512_add_ps(a, b); }
WIDE wf wf_sub(wf a, wf b) { return _mm512_sub_ps(a, b); }
WIDE wf wf_mul(wf a, wf b) { return _mm512_mul_ps(a, b); }
WIDE wf wf_div(wf a, wf b) { return _mm512_div_ps(a, b); }
WIDE wf wf_sqrt(wf a) { return _mm512_sqrt_ps(a); }
WIDE wf wf_min(wf a, wf b) { return _mm512_min_ps(a, b); }
WIDE wf wf_max(wf a, wf b) { return _mm512_max_ps(a, b); }
WIDE wm wf_less(wf a, wf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ); }
WIDE wm wf_less_equal(wf a, wf b) { return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ); }
WIDE wf wf_select(wm mask, wf yes, wf no) { return _mm512_mask_blend_ps(mask, no, yes); }
WIDE wf wf_from_int(wi a) { return _mm512_cvtepi32_ps(a); }
WIDE wf wf_from_bits(wi a) { return _mm512_castsi512_ps(a); }

WIDE wi wi_set(uint32_t a) { return _mm512_set1_epi32((int)a); }
WIDE wi wi_load(const uint32_t *from) { return _mm512_loadu_si512((const void *)from); }
WIDE void wi_store(uint32_t *to, wi a) { _mm512_storeu_si512((void *)to, a); }
WIDE wi wi_add(wi a, wi b) { return _mm512_add_epi32(a, b); }
WIDE wi wi_sub(wi a, wi b) { return _mm512_sub_epi32(a, b); }
WIDE wi wi_mul(wi a, wi factor) { return _mm512_mullo_epi32(a, factor); }
WIDE wi wi_and(wi a, wi b) { return _mm512_and_si512(a, b); }
WIDE wi wi_or(wi a, wi b) { return _mm512_or_si512(a, b); }
WIDE wi wi_xor(wi a, wi b) { return _mm512_xor_si512(a, b); }
WIDE wi wi_shift_left(wi a, int bits) { return _mm512_slli_epi32(a, (unsigned)bits); }
WIDE wi wi_shift_right(wi a, int bits) { return _mm512_srli_epi32(a, (unsigned)bits); }
WIDE wm wi_greater(wi a, wi b) { return _mm512_cmpgt_epi32_mask(a, b); }
WIDE wi wi_bits(wf a) { return _mm512_castps_si512(a); }
WIDE wi wi_from_mask(wm mask) { return _mm512_maskz_mov_epi32(mask, wi_set(~0u)); }
WIDE wi wi_truncate(wf a) { return _mm512_cvttps_epi32(a); }
WIDE wi wi_round_byte(wf a) { return _mm512_cvtps_epi32(a); }
WIDE wi wi_set_low_byte(wi a, wi byte) { return _mm512_ternarylogic_epi32(a, wi_set(~0xFFu), byte, 0xEA); }

WIDE wh wh_of(wi a) { return a; }
WIDE wi wi_of(wh a) { return a; }
WIDE wh wh_add(wh a, wh b) { return _mm512_add_epi16(a, b); }
WIDE wh wh_mul(wh a, wh b) { return _mm512_mullo_epi16(a, b); }
WIDE wh wh_mul_high(wh a, wh b) { return _mm512_mulhi_epi16(a, b); }
WIDE wh wh_min(wh a, wh b) { return _mm512_min_epi16(a, b); }
WIDE wh wh_max(wh a, wh b) { return _mm512_max_epi16(a, b); }
WIDE wi wh_dot(wh a, wh b) { return _mm512_madd_epi16(a, b); }

#define WIDE_CAN_PERMUTE
WIDE wf wf_permute(wf a, wi index) { return _mm512_permutexvar_ps(index, a); }
WIDE wf wf_load_eight(const float *from) { return _mm512_castpd_ps(_mm512_broadcast_f64x4(_mm256_castps_pd(_mm256_loadu_ps(from)))); }

#define WIDE_CAN_STREAM
WIDE void wi_stream(void *to, const void *from) { _mm512_stream_si512(to, _mm512_load_si512(from)); }
WIDE void finish_streaming(void) { _mm_sfence(); }
// clang-format on

// GCC 12 may spill a comparison's result as 16 bits and reload it as 32, unless it is made to pass through a register.
WIDE uint32_t wm_bits(wm mask) {
    uint16_t bits = mask;
#if defined(__GNUC__) && !defined(__clang__)
    __asm__("" : "+r"(bits));
#endif
    return bits;
}

// Transposes each 128-bit part on its own.
WIDE void transpose_parts(wf out[4], wf a, wf b, wf c, wf d) {
    wf ab_low = _mm512_unpacklo_ps(a, b), ab_high = _mm512_unpackhi_ps(a, b);
    wf cd_low = _mm512_unpacklo_ps(c, d), cd_high = _mm512_unpackhi_ps(c, d);
    out[0] = _mm512_shuffle_ps(ab_low, cd_low, 0x44);
    out[1] = _mm512_shuffle_ps(ab_low, cd_low, 0xEE);
    out[2] = _mm512_shuffle_ps(ab_high, cd_high, 0x44);
    out[3] = _mm512_shuffle_ps(ab_high, cd_high, 0xEE);
}

WIDE void wf_load_rows(wf out[4], const float *rows, const uint32_t *index, size_t stride) {
    wf parts[4];
    UNROLLED for (int n = 0; n < 4; n++) {
        parts[n] = _mm512_castps128_ps512(_mm_loadu_ps(rows + index[n] * stride));
        parts[n] = _mm512_insertf32x4(parts[n], _mm_loadu_ps(rows + index[n + 4] * stride), 1);
        parts[n] = _mm512_insertf32x4(parts[n], _mm_loadu_ps(rows + index[n + 8] * stride), 2);
        parts[n] = _mm512_insertf32x4(parts[n], _mm_loadu_ps(rows + index[n + 12] * stride), 3);
    }
    transpose_parts(out, parts[0], parts[1], parts[2], parts[3]);
}

WIDE wi wi_lanes_of(uint32_t bits) {
    wi lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    return _mm512_mask_compress_epi32(lanes, (wm)bits, lanes);
}

// Afterwards quarter[n] holds the four-float rows of the set lanes 4 n to 4 n + 3. Closing them up costs nothing
// more, since it only changes the indices of the first shuffle.
WIDE void gather_rows(wf quarters[4], uint32_t lanes, const wf v[4]) {
    const wi twice = _mm512_setr_epi32(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7);
    const wi second = _mm512_setr_epi32(0, 16, 0, 16, 0, 16, 0, 16, 0, 16, 0, 16, 0, 16, 0, 16);
    const wi pairs = _mm512_setr_epi32(0, 1, 16, 17, 2, 3, 18, 19, 4, 5, 20, 21, 6, 7, 22, 23);
    UNROLLED for (size_t half = 0; half < 2; half++) {
        wi wanted = _mm512_permutexvar_epi32(wi_add(twice, wi_set(8 * (uint32_t)half)), wi_lanes_of(lanes));
        wf front = _mm512_permutex2var_ps(v[0], wi_or(wanted, second), v[1]);
        wf back = _mm512_permutex2var_ps(v[2], wi_or(wanted, second), v[3]);
        quarters[2 * half] = _mm512_permutex2var_ps(front, pairs, back);
        quarters[2 * half + 1] = _mm512_permutex2var_ps(front, wi_add(pairs, wi_set(8)), back);
    }
}

WIDE void wf_store_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[4]) {
    wf quarters[4];
    gather_rows(quarters, lanes, v);
    UNROLLED for (int n = 0; n < 4; n++, to += 4 * stride) {
        _mm_storeu_ps((void *)to, _mm512_castps512_ps128(quarters[n]));
        _mm_storeu_ps((void *)(to + stride), _mm512_extractf32x4_ps(quarters[n], 1));
        _mm_storeu_ps((void *)(to + 2 * stride), _mm512_extractf32x4_ps(quarters[n], 2));
        _mm_storeu_ps((void *)(to + 3 * stride), _mm512_extractf32x4_ps(quarters[n], 3));
    }
}

WIDE void wf_store_long_rows(char *to, ptrdiff_t stride, uint32_t lanes, const wf v[8]) {
    const wi parts = _mm512_setr_epi32(0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
    wf first[4], second[4];
    gather_rows(first, lanes, v);
    gather_rows(second, lanes, v + 4);
    UNROLLED for (uint32_t n = 0; n < 8; n++, to += 2 * stride) {
        wf two_rows = _mm512_permutex2var_ps(first[n / 2], wi_add(parts, wi_set(n % 2 * 8)), second[n / 2]);
        if (stride == 32) {
            _mm512_storeu_ps(to, two_rows);
        } else {
            _mm256_storeu_ps((void *)to, _mm512_castps512_ps256(two_rows));
            _mm256_storeu_pd((void *)(to + stride), _mm512_extractf64x4_pd(_mm512_castps_pd(two_rows), 1));
        }
    }
}

#endif
