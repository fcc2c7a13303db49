// The cross-sections of rings and of spans. A lane is one cross-section, so a vector may take in several of either.

WIDE wvec wv_left(wvec direction) {
    return (wvec){wf_negate(direction.y), direction.x};
}

// Unlike wf_mix it is exact at both ends, so that neighbours meet without a crack.
WIDE wf wf_blend(wf from, wf to, wf fraction) {
    return wf_mul_add(from, wf_sub(wf_set(1), fraction), wf_mul(to, fraction));
}

WIDE wvec wv_blend(wvec from, wvec to, wf fraction) {
    return (wvec){wf_blend(from.x, to.x, fraction), wf_blend(from.y, to.y, fraction)};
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

// Where each lane's cross-section lies.
typedef struct wplace {
    int first, last; // the first lane's ring or span, and how many after it the last lane's is
    wi after_first;  // the same for each lane
    wf number;       // within its ring or span, from 0 to the count of segments
    wf part;         // the same, from 0 to 1
} wplace;

// With `shares_ends`, the cross-section that ends a span is the first of the next.
WIDE wplace locate_sections(int section, int segments, bool shares_ends) {
    const int each = segments + !shares_ends, first = section / each, number = section - first * each;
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

WIDE wf within_margins(wf fraction, float margin) {
    return wf_mul_add(fraction, wf_set(1 - 2 * margin), wf_set(margin));
}

// Where a frame starts, the one before it ends.
WIDE void store_repeating_u(mote_sections *to, int at, wf u, float margin) {
    wf_store(to->u_before + at, within_margins(wf_select(wf_less(wf_set(0), u), u, wf_set(1)), margin));
    wf_store(to->u_after + at, within_margins(u, margin));
}

WIDE void store_u(mote_sections *to, int at, wf u, float margin) {
    wf_store(to->u_before + at, within_margins(u, margin));
    wf_store(to->u_after + at, within_margins(u, margin));
}

WIDE void store_owners(uint32_t *to, const wplace *place, wi owners) {
    wi_store(to, wi_or(owners, wi_from_mask(wf_less_equal(wf_set(1), place->part))));
}

// The frame runs counter-clockwise round a ring, with its top at the outer edge.
static void find_ring_sections(const mote_form_program *form, const mote_form_particles *rings, int first, int end,
                               mote_sections *to) {
    const int per_repeat = form->segments / form->repeats;
    EACH_VECTOR(at, 0, end - first) {
        const wplace place = locate_sections(first + at, form->segments, false);
        const wvec centre = spread_pair(&place, rings->x, rings->y);
        const wvec way = wv_direction(wf_mul(spread(&place, rings->arc), place.part));
        const wvec arm = wv_mul_add(spread_pair(&place, rings->right_x, rings->right_y), way.x,
                                    wv_scale(spread_pair(&place, rings->up_x, rings->up_y), way.y));
        const wf band = apply_profile(form, wf_sub(wf_set(1), spread(&place, rings->inner)), place.part);
        wv_store(to->top_x + at, to->top_y + at, wv_add(centre, arm));
        wv_store(to->bottom_x + at, to->bottom_y + at,
                 wv_mul_add(arm, wf_max(wf_sub(wf_set(1), band), wf_set(0)), centre));

        const wf repeats = wf_div(place.number, wf_set((float)per_repeat));
        store_repeating_u(to, at, wf_sub(repeats, wf_truncate(repeats)), form->margin);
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

typedef struct wchord {
    wvec normal;
    wf length;
} wchord;

WIDE wchord spread_chords(const wplace *place, const mote_knots *knots, int first) {
    return (wchord){spread_pair(place, knots->chord_normal_x + first, knots->chord_normal_y + first),
                    spread(place, knots->chord_length + first)};
}

// On the cubic Hermite curve whose tangents are square to the normals and as long as the chord.
WIDE wknot follow_span(wknot from, wknot to, wchord chord, wf f) {
    const wf one = wf_set(1), rest = wf_sub(one, f), between = wf_mul(f, rest);
    const wvec of_from = wv_scale(from.normal, rest), of_to = wv_scale(to.normal, f);
    const wvec bend = wv_left(wv_mul_add(chord.normal, wf_sub(rest, f), wv_sub(of_to, of_from)));
    const wvec bulge = wv_mul_add(wv_add(from.normal, to.normal), wf_set(-0.5f), chord.normal);
    const wf bulging = wf_select(wf_less(wf_set(0), chord.length), wf_times(between, 6), wf_set(0));
    const wvec normal = wv_mul_add(bulge, bulging, wv_add(of_from, of_to));
    // One that is too long is seldom much so, and one step of Heron's method serves for the root.
    const wf square = wf_max(wf_mul_add(normal.x, normal.x, wf_mul(normal.y, normal.y)), one);
    return (wknot){wv_mul_add(bend, wf_mul(between, chord.length), wv_blend(from.place, to.place, f)),
                   wv_scale(normal, wf_div(wf_set(2), wf_add(square, one)))};
}

// A mitre leans its cross-section. Those near it straighten up as soon as they can without folding over.
WIDE wvec lean_to_mitres(wknot from, wknot to, wvec square, wf per_span, wf f) {
    const wf one = wf_set(1), steepness = wf_max(per_span, one);
    const wf of_from = wf_max(wf_sub(one, wf_mul(f, steepness)), wf_set(0)),
             of_to = wf_max(wf_sub(one, wf_mul(wf_sub(one, f), steepness)), wf_set(0));
    return wv_mul_add(square, wf_sub(wf_sub(one, of_from), of_to),
                      wv_mul_add(from.normal, of_from, wv_scale(to.normal, of_to)));
}

// The middle of each cross-section, and the way to its top. Jitter slides a cross-section along itself, so that however
// sharp its kinks, the strip does not fold over.
WIDE wknot trace_spans(const mote_spans *spans, const wplace *place, wf f, wf half_width) {
    const mote_knots *knots = spans->knots;
    const wknot from = spread_knots(place, knots, spans->first),
                to = spread_knots(place, knots, spans->first + spans->reach);
    wknot middle = {wv_blend(from.place, to.place, f), from.normal};
    if (spans->shape == MOTE_SPAN_CURVED) {
        middle = follow_span(from, to, spread_chords(place, knots, spans->first), f);
    }
    wvec sideways = middle.normal;
    if (spans->shape == MOTE_SPAN_MITRED) {
        const wchord chord = spread_chords(place, knots, spans->first);
        const wf leaning = wf_times(wf_abs(half_width), 4);
        sideways = chord.normal;
        middle.normal = lean_to_mitres(from, to, sideways, wf_mul(chord.length, wf_reciprocal(leaning)), f);
    }
    if (spans->jitters) {
        const wf jitter = find_jitter(wi_bits(spread(place, knots->seed + spans->first)), place);
        middle.place = wv_mul_add(sideways, wf_mul(jitter, spread(place, knots->jitter + spans->first)), middle.place);
    }
    return middle;
}

WIDE wf blend_knots(const mote_spans *spans, const wplace *place, const float *column, wf f) {
    return wf_blend(spread(place, column + spans->first), spread(place, column + spans->first + spans->reach), f);
}

// The frame's top is on the left.
WIDE void store_span_sections(const mote_spans *spans, int section, mote_sections *to, int at) {
    const mote_knots *knots = spans->knots;
    const wplace place = locate_sections(section, spans->segments, spans->is_trail);
    const wf fraction = blend_knots(spans, &place, knots->fraction, place.part);
    wf f = place.part, half_width = spread(&place, knots->half_width + spans->first);
    wi color = wi_bits(spread(&place, knots->color + spans->first));
    if (spans->is_trail) {
        if (SET_ASIDE(place.first == 0)) {
            f = wf_select(wi_greater(place.after_first, wi_set(0)), f, wf_blend(wf_set(spans->start), wf_set(1), f));
        }
        half_width = blend_knots(spans, &place, knots->half_width, f);
        color = blend_colors(color, wi_bits(spread(&place, knots->color + spans->first + spans->reach)), f);
    }
    const wknot middle = trace_spans(spans, &place, f, half_width);
    const wvec side = wv_scale(middle.normal, apply_profile(spans->form, half_width, fraction));
    wv_store(to->top_x + at, to->top_y + at, wv_add(middle.place, side));
    wv_store(to->bottom_x + at, to->bottom_y + at, wv_sub(middle.place, side));

    if (SET_ASIDE(spans->frame_per_span)) {
        store_repeating_u(to, at, f, spans->margin);
    } else {
        store_u(to, at, fraction, spans->margin);
    }
    wi_store(to->color + at, color);
    wi_store(to->frame + at, wi_bits(spread(&place, knots->frame + spans->first)));
    store_owners(to->owner + at, &place, wi_bits(spread(&place, knots->owner + spans->first)));
}

// Trails have a loop of their own, which is built knowing what they are.
static void find_span_sections(const mote_spans *given, int first, int end, mote_sections *to) {
    mote_spans spans = *given;
    if (spans.is_trail) {
        spans.shape = MOTE_SPAN_CURVED;
        spans.reach = 1;
        spans.jitters = false;
        EACH_VECTOR(at, 0, end - first) {
            store_span_sections(&spans, first + at, to, at);
        }
        return;
    }
    EACH_VECTOR(at, 0, end - first) {
        store_span_sections(&spans, first + at, to, at);
    }
}

static void repeat_sections(const mote_sections *from, int first, int end, const mote_repeat_mapping *mapping,
                            mote_sections *to, int at) {
    for (; first < end; first += WIDTH, at += WIDTH) {
        wv_store(to->top_x + at, to->top_y + at, wv_load(from->top_x + first, from->top_y + first));
        wv_store(to->bottom_x + at, to->bottom_y + at, wv_load(from->bottom_x + first, from->bottom_y + first));
        const wf u = wf_sub(wf_times(wf_load(from->u_after + first), mapping->repeats), wf_set(mapping->passed));
        store_u(to, at, wf_clamp(u, 0, 1), mapping->margin);
        wi_store(to->color + at, wi_load(from->color + first));
        wi_store(to->frame + at, wi_load(from->frame + first));
        wi_store(to->owner + at, wi_load(from->owner + first));
    }
}
