// Arithmetic built from the wide layer alone, so that it rounds the same everywhere.

#define ALL_LANES ((1u << WIDTH) - 1)
#define SIGN_BIT 0x80000000u
// Adding this to a float under 2^22 leaves the nearest integer in its low bits.
#define ROUNDER 12582912.0f
#define HALF_TURNS_PER_DEGREE (1.0f / 180)

typedef struct wvec {
    wf x, y;
} wvec;

WIDE wi lane_numbers(void) {
    static const uint32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return wi_load(numbers);
}

WIDE uint32_t first_lanes(int count) {
    return count >= WIDTH ? ALL_LANES : (1u << count) - 1;
}

// The inverse of wm_bits.
WIDE wm wm_of(uint32_t lanes) {
    static const uint32_t bits[16] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    return wi_greater(wi_and(wi_set(lanes), wi_load(bits)), wi_set(0));
}

WIDE wi wi_select(wm mask, wi yes, wi no) {
    return wi_bits(wf_select(mask, wf_from_bits(yes), wf_from_bits(no)));
}

// Rounded twice, never fused.
WIDE wf wf_mul_add(wf a, wf b, wf c) {
    return wf_add(wf_mul(a, b), c);
}

WIDE wf wf_times(wf a, float factor) {
    return wf_mul(a, wf_set(factor));
}

WIDE wf wf_mix(wf from, wf to, wf fraction) {
    return wf_mul_add(wf_sub(to, from), fraction, from);
}

// A NaN becomes `low`.
WIDE wf wf_clamp(wf a, float low, float high) {
    return wf_min(wf_max(a, wf_set(low)), wf_set(high));
}

WIDE wf wf_flip_sign(wf a, wi sign) {
    return wf_from_bits(wi_xor(wi_bits(a), sign));
}

WIDE wf wf_negate(wf a) {
    return wf_flip_sign(a, wi_set(SIGN_BIT));
}

WIDE wf wf_abs(wf a) {
    return wf_from_bits(wi_and(wi_bits(a), wi_set(~SIGN_BIT)));
}

WIDE wf wf_round(wf a) {
    return wf_sub(wf_add(a, wf_set(ROUNDER)), wf_set(ROUNDER));
}

WIDE wf wf_truncate(wf a) {
    return wf_from_int(wi_truncate(a));
}

WIDE wvec wv_set(float x, float y) {
    return (wvec){wf_set(x), wf_set(y)};
}

WIDE wvec wv_load(const float *x, const float *y) {
    return (wvec){wf_load(x), wf_load(y)};
}

WIDE void wv_store(float *x, float *y, wvec a) {
    wf_store(x, a.x);
    wf_store(y, a.y);
}

WIDE wvec wv_of(mote_vec a) {
    return wv_set(a.x, a.y);
}

WIDE wvec wv_select(wm mask, wvec yes, wvec no) {
    return (wvec){wf_select(mask, yes.x, no.x), wf_select(mask, yes.y, no.y)};
}

WIDE wvec wv_add(wvec a, wvec b) {
    return (wvec){wf_add(a.x, b.x), wf_add(a.y, b.y)};
}

WIDE wvec wv_sub(wvec a, wvec b) {
    return (wvec){wf_sub(a.x, b.x), wf_sub(a.y, b.y)};
}

WIDE wvec wv_scale(wvec a, wf factor) {
    return (wvec){wf_mul(a.x, factor), wf_mul(a.y, factor)};
}

WIDE wvec wv_mul_add(wvec a, wf factor, wvec b) {
    return wv_add(wv_scale(a, factor), b);
}

WIDE wf wv_length(wvec a) {
    return wf_sqrt(wf_mul_add(a.x, a.x, wf_mul(a.y, a.y)));
}

// 1 / length, or something large and finite for none.
WIDE wf wf_reciprocal(wf length) {
    return wf_div(wf_set(1), wf_max(length, wf_set(1e-18f)));
}

// The unit vector along `a`, which is `length` long; or `otherwise`, where that is no more than `least`.
WIDE wvec wv_unit(wvec a, wf length, float least, wvec otherwise) {
    return wv_select(wf_less(wf_set(least), length), wv_scale(a, wf_reciprocal(length)), otherwise);
}

WIDE wvec wv_normalize(wvec a) {
    return wv_unit(a, wv_length(a), 1e-18f, wv_set(1, 0));
}

// `a` times `turn` as complex numbers.
WIDE wvec wv_turn(wvec a, wvec turn) {
    return (wvec){wf_sub(wf_mul(a.x, turn.x), wf_mul(a.y, turn.y)), wf_mul_add(a.x, turn.y, wf_mul(a.y, turn.x))};
}

// The unit vector at an angle under 3e8 degrees. Exact at multiples of 90, and within 1e-6 between them.
WIDE wvec wv_direction(wf degrees) {
    wf rounded = wf_mul_add(degrees, wf_set(1.0f / 90), wf_set(ROUNDER));
    wf x = wf_sub(degrees, wf_times(wf_sub(rounded, wf_set(ROUNDER)), 90)), xx = wf_mul(x, x);
    wf sine = wf_mul(
        x, wf_mul_add(wf_mul_add(xx, wf_set(1.31530187e-11f), wf_set(-8.85750284e-07f)), xx, wf_set(1.74532052e-02f)));
    wf cosine = wf_mul_add(
        wf_mul_add(wf_mul_add(xx, wf_set(-3.84355504e-14f), wf_set(3.86536131e-09f)), xx, wf_set(-1.52308389e-04f)), xx,
        wf_set(1));

    wi odd_quarter = wi_shift_left(wi_bits(rounded), 31);
    wi second_half = wi_and(wi_shift_left(wi_bits(rounded), 30), wi_set(SIGN_BIT));
    wm swap = wi_greater(wi_set(0), odd_quarter);
    return (wvec){wf_flip_sign(wf_select(swap, sine, cosine), wi_xor(odd_quarter, second_half)),
                  wf_flip_sign(wf_select(swap, cosine, sine), second_half)};
}

// A loop that keeps these by it need not spread each over a vector again for every particle.
typedef struct wpolar {
    wf rounder, quarter, sine[4], cosine[3];
} wpolar;

WIDE wpolar polar_terms(const float *terms) {
    return (wpolar){wf_set(terms[0]),
                    wf_set(terms[1]),
                    {wf_set(terms[2]), wf_set(terms[3]), wf_set(terms[4]), wf_set(terms[5])},
                    {wf_set(terms[6]), wf_set(terms[7]), wf_set(terms[8])}};
}

// `length` times the same within 1e-5, for what is redone every frame.
WIDE wvec wv_polar_by(const wpolar *terms, wf length, wf half_turns) {
    wf rounded = wf_add(half_turns, terms->rounder);
    wf x = wf_sub(half_turns, wf_sub(rounded, terms->rounder)), xx = wf_mul(x, x);
    wf sine =
        wf_mul_add(wf_mul_add(wf_mul_add(xx, terms->sine[0], terms->sine[1]), xx, terms->sine[2]), xx, terms->sine[3]);
    wf cosine = wf_mul_add(wf_mul_add(xx, terms->cosine[0], terms->cosine[1]), xx, terms->cosine[2]);
    length = wf_flip_sign(length, wi_shift_left(wi_bits(rounded), 31));
    return (wvec){wf_mul(cosine, wf_mul(wf_sub(terms->quarter, xx), length)), wf_mul(sine, wf_mul(x, length))};
}

WIDE wvec wv_polar(wf length, wf half_turns) {
    const wpolar terms = polar_terms(mote_polar_terms);
    return wv_polar_by(&terms, length, half_turns);
}

// The angle of a vector, -180..180, within 0.001 degrees. Zero gives 0.
WIDE wf wv_angle(wvec a) {
    static const float terms[] = {1.1942918f, -4.8790109f, 10.322311f, -18.925057f, 57.28812f};
    wf x = wf_abs(a.x), y = wf_abs(a.y);
    wf slope = wf_div(wf_min(x, y), wf_max(wf_max(x, y), wf_set(FLT_MIN))), squared = wf_mul(slope, slope);
    wf angle = wf_set(terms[0]);
    UNROLLED for (int n = 1; n < 5; n++) {
        angle = wf_mul_add(angle, squared, wf_set(terms[n]));
    }
    angle = wf_mul(angle, slope);
    angle = wf_select(wf_less(x, y), wf_sub(wf_set(90), angle), angle);
    angle = wf_select(wf_less(a.x, wf_set(0)), wf_sub(wf_set(180), angle), angle);
    return wf_select(wf_less(a.y, wf_set(0)), wf_negate(angle), angle);
}

// 2 to a power from -60 to 0, within 2e-7 of itself, and exactly 1 at 0.
WIDE wf wf_exp2(wf power) {
    static const float terms[] = {1.3264727e-3f, 9.6715130e-3f, 5.5507336e-2f, 2.4022242e-1f, 6.9314698e-1f, 1};
    wf rounded = wf_add(power, wf_set(ROUNDER)), f = wf_sub(power, wf_sub(rounded, wf_set(ROUNDER)));
    // In pairs of terms, which halves the wait for the result.
    wf ff = wf_mul(f, f), pairs[3];
    UNROLLED for (int n = 0; n < 3; n++) {
        pairs[n] = wf_mul_add(f, wf_set(terms[2 * n]), wf_set(terms[2 * n + 1]));
    }
    wf result = wf_mul_add(pairs[0], wf_mul(ff, ff), wf_mul_add(pairs[1], ff, pairs[2]));
    return wf_from_bits(wi_add(wi_bits(result), wi_shift_left(wi_bits(rounded), 23)));
}

WIDE int count_lanes(uint32_t bits) {
    if (WIDTH <= 4) {
        return WIDTH == 1 ? (int)bits : (int)(UINT64_C(0x4332322132212110) >> 4 * bits & 15);
    }
    return mote_count_bits(bits);
}

// `bits` is not 0.
WIDE int first_lane(uint32_t bits) {
    return count_lanes((bits - 1) & ~bits);
}
