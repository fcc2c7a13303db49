// From a trail's particles to its knots.

// A weighted mean over a window that shrinks towards the ends, so that those stay where they are.
WIDE wvec smooth_trail(const mote_form_particles *particles, int at, int end, const mote_trail_shape *shape) {
    const float *x = particles->x + at, *y = particles->y + at, *ages = particles->age + at;
    const wvec place = wv_load(x, y);
    const wf age = wf_load(ages), zero = wf_set(0);
    const wf oldest = wf_min(wf_load(ages - MOTE_SMOOTHING_REACH), wf_set(shape->tail_age));
    const wf window =
        wf_clamp(wf_min(wf_sub(oldest, age), wf_sub(age, wf_load(ages + MOTE_SMOOTHING_REACH))), 0, shape->smoothing);
    wvec sum = {zero, zero};
    wf total = window;
    for (int way = -1; way <= 1; way += 2) {
        wf weight = window;
        for (int n = way; n * way < MOTE_SMOOTHING_REACH; n += way) {
            weight = wf_min(wf_sub(window, wf_abs(wf_sub(wf_load(ages + n), age))), weight);
            const wm counts = wf_less(zero, weight);
            if ((wm_bits(counts) & first_lanes(end - at)) == 0) {
                break;
            }
            sum = wv_select(counts, wv_mul_add(wv_sub(wv_load(x + n, y + n), place), weight, sum), sum);
            total = wf_select(counts, wf_add(total, weight), total);
        }
    }
    return wv_mul_add(sum, wf_reciprocal(total), place);
}

// Two points nearer than this give no direction: far from the origin, rounding alone would choose it.
WIDE wf least_chord(wvec place) {
    return wf_mul_add(manhattan_length(place), wf_set(1e-5f), wf_set(1e-3f));
}

WIDE wchord find_chords(const mote_knots *knots, int from) {
    const wvec start = wv_load(knots->x + from, knots->y + from);
    const wvec way = wv_sub(wv_load(knots->x + from + 1, knots->y + from + 1), start);
    const wf length = wv_length(way);
    const wm long_enough = wf_less(least_chord(start), length);
    return (wchord){wv_select(long_enough, wv_scale(wv_left(way), wf_reciprocal(length)), wv_set(0, 0)),
                    wf_select(long_enough, length, wf_set(0))};
}

// That of the circle through the knot and its neighbours; or of the one chord that has a direction; or zero. Past a
// right angle it shortens, so that a hairpin comes to a point instead of sweeping over itself.
WIDE wvec normal_between_chords(wchord before, wchord after) {
    const wvec a = before.normal, b = after.normal;
    const wf least = wf_set(1e-3f);
    const wvec sum = wv_mul_add(a, wf_max(after.length, least), wv_scale(b, wf_max(before.length, least)));
    const wf opening = wf_clamp(wf_add(wf_mul_add(a.x, b.x, wf_mul(a.y, b.y)), wf_set(1)), 0.01f, 1);
    return wv_scale(sum, wf_mul(opening, wf_reciprocal(wv_length(sum))));
}

static bool find_trail_knots(const mote_form_particles *particles, int first, int end, const mote_trail_shape *shape,
                             mote_knots *knots) {
    EACH_VECTOR(at, first - 1, end + 1) {
        wv_store(knots->x + at, knots->y + at, smooth_trail(particles, at, end + 1, shape));
    }
    uint32_t lacking = 0;
    EACH_VECTOR(at, first, end) {
        const wchord chord = find_chords(knots, at);
        const wvec normal = normal_between_chords(find_chords(knots, at - 1), chord);
        lacking |= ~wm_bits(wf_less(wf_set(0), manhattan_length(normal))) & first_lanes(end - at);
        const wi index = wi_add(wi_set((uint32_t)at), lane_numbers());
        const wf by_age = wf_times(wf_sub(wf_set(shape->tail_age), wf_load(particles->age + at)), shape->per_second),
                 by_index = wf_times(wf_sub(wf_from_int(index), wf_set(shape->tail_index)), shape->per_knot);
        wv_store(knots->normal_x + at, knots->normal_y + at, normal);
        wv_store(knots->chord_normal_x + at, knots->chord_normal_y + at, chord.normal);
        wf_store(knots->chord_length + at, chord.length);
        wf_store(knots->half_width + at, wf_load(particles->half_width + at));
        wf_store(knots->fraction + at, wf_clamp(wf_add(by_age, by_index), 0, 1));
        wi_store(knots->color + at, wi_load(particles->color + at));
        wi_store(knots->frame + at, wi_load(particles->frame + at));
        wi_store(knots->owner + at, index);
    }
    // See is_trail in mote_spans.
    knots->normal_x[end] = knots->normal_y[end] = knots->half_width[end] = knots->fraction[end] = 0;
    knots->color[end] = 0;
    return lacking == 0;
}
