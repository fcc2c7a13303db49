// The cross-sections of rings and of spans. A lane is one cross-section, so a vector may take in several of either.

// Where each lane's cross-section lies.
typedef struct wplace {
    int first, last; // the first lane's ring or span, and how many after it the last lane's is
    wi after_first;  // the same for each lane
    wf number;       // within its ring or span, from 0 to the count of segments
    wf part;         // the same, from 0 to 1
} wplace;

WIDE wplace locate_sections(int section, int segments) {
    const int each = segments + 1, first = section / each, number = section - first * each;
    const wf numbers = wf_from_int(wi_add(wi_set((uint32_t)number), lane_numbers()));
    wplace place = {.first = first, .last = WIDTH > 1 && !CAN_PERMUTE ? (number + WIDTH - 1) / each : 0};
    place.after_first = wi_truncate(wf_times(wf_add(numbers, wf_set(0.5f)), 1 / (float)each));
    place.number = wf_sub(numbers, wf_times(wf_from_int(place.after_first), (float)each));
    place.part = wf_div(place.number, wf_set((float)segments));
    return place;
}

// Each lane's item of a column.
WIDE wf spread(const wplace *place, const void *column) {
    const float *items = (const float *)column + place->first;
#ifdef WIDE_CAN_PERMUTE
    return wf_permute(wf_load(items), place->after_first);
#else
    uint32_t bits;
    memcpy(&bits, items, sizeof bits);
    wi value = wi_set(bits);
    for (int n = 1; n <= place->last; n++) {
        memcpy(&bits, items + n, sizeof bits);
        value = wi_select(wi_greater(place->after_first, wi_set((uint32_t)n - 1)), wi_set(bits), value);
    }
    return wf_from_bits(value);
#endif
}

WIDE wvec spread_pair(const wplace *place, const float *x, const float *y) {
    return (wvec){spread(place, x), spread(place, y)};
}

// Unlike wf_mix it is exact at both ends, so that neighbours meet without a crack.
WIDE wf wf_blend(wf from, wf to, wf fraction) {
    return wf_mul_add(from, wf_sub(wf_set(1), fraction), wf_mul(to, fraction));
}

WIDE wvec wv_blend(wvec from, wvec to, wf fraction) {
    return (wvec){wf_blend(from.x, to.x, fraction), wf_blend(from.y, to.y, fraction)};
}

// Of RGBA8. Two channels at a time, each in its own half of the lane.
WIDE wi blend_colors(wi from, wi to, wf fraction) {
    const wi even = wi_set(0x00FF00FF), half = wi_set(0x00800080);
    const wi weight = wi_truncate(wf_mul_add(fraction, wf_set(256), wf_set(0.5f)));
    const wi weights = wi_or(weight, wi_shift_left(weight, 16));
    const wh of_to = wh_of(weights), of_from = wh_of(wi_sub(wi_set(0x01000100), weights));
    wi sums[2];
    UNROLLED for (int n = 0; n < 2; n++) {
        const wh first = wh_mul(wh_of(wi_and(wi_shift_right(from, 8 * n), even)), of_from),
                 second = wh_mul(wh_of(wi_and(wi_shift_right(to, 8 * n), even)), of_to);
        sums[n] = wi_add(wi_add(wi_of(first), wi_of(second)), half);
    }
    return wi_or(wi_and(wi_shift_right(sums[0], 8), even), wi_and(sums[1], wi_set(0xFF00FF00u)));
}

// `width`, times the form's profile at this fraction of the strip.
WIDE wf apply_profile(const mote_form_program *form, wf width, wf fraction) {
    if (!form->has_profile) {
        return width;
    }
    const wf steps = wf_times(wf_clamp(fraction, 0, 1), MOTE_PROFILE_STEPS);
    const wi step = wi_truncate(wf_min(steps, wf_set(MOTE_PROFILE_STEPS - 1)));
    uint32_t index[WIDTH];
    wi_store(index, step);
    wf factors[4];
    wf_load_rows(factors, form->profile, index, 1);
    return wf_mul(width, wf_blend(factors[0], factors[1], wf_sub(steps, wf_from_int(step))));
}

WIDE wf within_margins(wf fraction, float margin) {
    return wf_mul_add(fraction, wf_set(1 - 2 * margin), wf_set(margin));
}

WIDE void store_owners(uint32_t *to, const wplace *place, wi owners) {
    wi_store(to, wi_or(owners, wi_from_mask(wf_less_equal(wf_set(1), place->part))));
}

// The frame runs counter-clockwise round a ring, with its top at the outer edge.
static void find_ring_sections(const mote_form_program *form, const mote_form_particles *rings, int first, int end,
                               mote_sections *to) {
    const int per_repeat = form->segments / form->repeats;
    EACH_VECTOR(at, 0, end - first) {
        const wplace place = locate_sections(first + at, form->segments);
        const wvec centre = spread_pair(&place, rings->x, rings->y);
        const wvec way = wv_direction(wf_mul(spread(&place, rings->arc), place.part));
        const wvec arm = wv_mul_add(spread_pair(&place, rings->right_x, rings->right_y), way.x,
                                    wv_scale(spread_pair(&place, rings->up_x, rings->up_y), way.y));
        const wf band = apply_profile(form, wf_sub(wf_set(1), spread(&place, rings->inner)), place.part);
        wv_store(to->top_x + at, to->top_y + at, wv_add(centre, arm));
        wv_store(to->bottom_x + at, to->bottom_y + at,
                 wv_mul_add(arm, wf_max(wf_sub(wf_set(1), band), wf_set(0)), centre));

        const wf repeats = wf_div(place.number, wf_set((float)per_repeat)), u = wf_sub(repeats, wf_truncate(repeats));
        wf_store(to->u_before + at, within_margins(wf_select(wf_less(wf_set(0), u), u, wf_set(1)), form->margin));
        wf_store(to->u_after + at, within_margins(u, form->margin));
        wi_store(to->color + at, wi_bits(spread(&place, rings->color)));
        wi_store(to->frame + at, wi_bits(spread(&place, rings->frame)));
        store_owners(to->owner + at, &place, wi_add(wi_set((uint32_t)place.first), place.after_first));
    }
}

// From -1 to 1.
WIDE wf jitter_noise(wi seed, wi point) {
    return wf_times(wf_from_int(scramble(wi_add(seed, point))), 0x1p-31f);
}

// From -1 to 1: a slow wander with sharp kinks on it, pinched towards the ends of the span.
WIDE wf find_jitter(wi seed, const wplace *place) {
    const wf cells = wf_times(place->part, 4);
    const wi cell = wi_truncate(cells);
    const wf wander =
        wf_mix(jitter_noise(seed, cell), jitter_noise(seed, wi_add(cell, wi_set(1))), wf_sub(cells, wf_from_int(cell)));
    const wf kink = jitter_noise(seed, wi_add(wi_truncate(place->number), wi_set(8)));
    const wf pinch = wf_min(wf_min(cells, wf_sub(wf_set(4), cells)), wf_set(1));
    return wf_mul(wf_mul_add(wander, wf_set(0.6f), wf_times(kink, 0.4f)), pinch);
}

typedef struct wknot {
    wvec place, normal;
} wknot;

WIDE wknot spread_knots(const wplace *place, const mote_knots *knots, int first) {
    return (wknot){spread_pair(place, knots->x + first, knots->y + first),
                   spread_pair(place, knots->normal_x + first, knots->normal_y + first)};
}

// On the cubic Hermite curve whose tangents are square to the normals and as long as the chord.
WIDE wknot follow_span(wknot from, wknot to, wf f) {
    const wvec chord = wv_sub(to.place, from.place);
    const wf length = wv_length(chord), rest = wf_sub(wf_set(1), f), between = wf_mul(f, rest);
    const wvec lean = wv_sub(wv_scale(to.normal, f), wv_scale(from.normal, rest));
    const wvec bend = wv_mul_add(wv_left(lean), length, wv_scale(chord, wf_sub(f, rest)));
    const wvec mean = wv_scale(wv_add(from.normal, to.normal), wf_set(0.5f));
    const wvec across =
        wv_select(wf_less(least_chord(from.place), length), wv_scale(wv_left(chord), wf_reciprocal(length)), mean);
    const wvec normal = wv_mul_add(wv_sub(across, mean), wf_times(between, 6), wv_blend(from.normal, to.normal, f));
    return (wknot){wv_mul_add(bend, between, wv_blend(from.place, to.place, f)),
                   wv_unit(normal, wv_length(normal), 1e-18f, wv_set(0, 0))};
}

// The frame's top is on the left. Jitter slides each cross-section along itself, so that however sharp its kinks, the
// strip does not fold over.
static void find_span_sections(const mote_spans *given, int first, int end, mote_sections *to) {
    const mote_spans spans = *given;
    const mote_knots *knots = spans.knots;
    const int near = spans.first, far = near + spans.reach;
    EACH_VECTOR(at, 0, end - first) {
        const wplace place = locate_sections(first + at, spans.form->segments);
        wf f = place.part;
        if (SET_ASIDE(place.first == 0)) {
            f = wf_select(wi_greater(place.after_first, wi_set(0)), f, wf_blend(wf_set(spans.start), wf_set(1), f));
        }
        const wknot start = spread_knots(&place, knots, near), finish = spread_knots(&place, knots, far);
        wknot middle = spans.curved
                           ? follow_span(start, finish, f)
                           : (wknot){wv_blend(start.place, finish.place, f), wv_blend(start.normal, finish.normal, f)};
        if (spans.jitters) {
            const wf jitter = find_jitter(wi_bits(spread(&place, knots->seed + near)), &place);
            middle.place =
                wv_mul_add(middle.normal, wf_mul(jitter, spread(&place, knots->jitter + near)), middle.place);
        }
        const wf fraction =
            wf_blend(spread(&place, knots->fraction + near), spread(&place, knots->fraction + far), place.part);
        const wf half_width =
            wf_blend(spread(&place, knots->half_width + near), spread(&place, knots->half_width + far), f);
        const wvec side = wv_scale(middle.normal, apply_profile(spans.form, half_width, fraction));
        wv_store(to->top_x + at, to->top_y + at, wv_add(middle.place, side));
        wv_store(to->bottom_x + at, to->bottom_y + at, wv_sub(middle.place, side));

        const wf u = within_margins(spans.frame_per_span ? f : fraction, spans.margin);
        wf_store(to->u_before + at, u);
        wf_store(to->u_after + at, u);
        wi_store(to->color + at, blend_colors(wi_bits(spread(&place, knots->color + near)),
                                              wi_bits(spread(&place, knots->color + far)), f));
        wi_store(to->frame + at, wi_bits(spread(&place, knots->frame + near)));
        store_owners(to->owner + at, &place, wi_bits(spread(&place, knots->owner + near)));
    }
}
