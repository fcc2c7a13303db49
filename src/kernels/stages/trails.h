// From a trail's particles to its knots.

WIDE wvec wv_left(wvec direction) {
    return (wvec){wf_negate(direction.y), direction.x};
}

// Two points nearer than this give no direction: far from the origin, rounding alone would choose it.
WIDE wf least_chord(wvec place) {
    return wf_mul_add(manhattan_length(place), wf_set(1e-5f), wf_set(1e-3f));
}

// A weighted mean over a window that shrinks towards the ends, so that those stay where they are.
WIDE wvec smooth_trail(const mote_form_particles *particles, int at, int end, float smoothing) {
    const float *x = particles->x + at, *y = particles->y + at, *ages = particles->age + at;
    const wvec place = wv_load(x, y);
    const wf age = wf_load(ages), zero = wf_set(0);
    const wf window = wf_clamp(
        wf_min(wf_sub(wf_load(ages - MOTE_SMOOTHING_REACH), age), wf_sub(age, wf_load(ages + MOTE_SMOOTHING_REACH))), 0,
        smoothing);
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

// That of the circle through the knot and its neighbours; or of the one chord that has a direction; or zero.
WIDE wvec find_trail_normals(const mote_knots *knots, int at) {
    const float *x = knots->x + at, *y = knots->y + at;
    const wvec place = wv_load(x, y), none = wv_set(0, 0);
    const wvec before = wv_sub(place, wv_load(x - 1, y - 1)), after = wv_sub(wv_load(x + 1, y + 1), place);
    const wf least = least_chord(place), least_square = wf_mul(least, least), one = wf_set(1);
    const wf before_square = wf_mul_add(before.x, before.x, wf_mul(before.y, before.y)),
             after_square = wf_mul_add(after.x, after.x, wf_mul(after.y, after.y));
    const wm has_before = wf_less(least_square, before_square), has_after = wf_less(least_square, after_square);
    const wvec tangent = wv_add(wv_select(has_before, wv_scale(before, wf_select(has_after, after_square, one)), none),
                                wv_select(has_after, wv_scale(after, wf_select(has_before, before_square, one)), none));
    return wv_unit(wv_left(tangent), wv_length(tangent), 1e-18f, none);
}

static bool find_trail_knots(const mote_form_particles *particles, int first, int end, const mote_trail_shape *shape,
                             mote_knots *knots) {
    EACH_VECTOR(at, first - 1, end + 1) {
        wv_store(knots->x + at, knots->y + at, smooth_trail(particles, at, end + 1, shape->smoothing));
    }
    uint32_t lacking = 0;
    EACH_VECTOR(at, first, end) {
        const wvec normal = find_trail_normals(knots, at);
        lacking |= ~wm_bits(wf_less(wf_set(0), manhattan_length(normal))) & first_lanes(end - at);
        const wi index = wi_add(wi_set((uint32_t)at), lane_numbers());
        const wf by_age = wf_times(wf_sub(wf_set(shape->tail_age), wf_load(particles->age + at)), shape->per_second),
                 by_index = wf_times(wf_sub(wf_from_int(index), wf_set(shape->tail_index)), shape->per_knot);
        wv_store(knots->normal_x + at, knots->normal_y + at, normal);
        wf_store(knots->half_width + at, wf_load(particles->half_width + at));
        wf_store(knots->fraction + at, wf_clamp(wf_add(by_age, by_index), 0, 1));
        wi_store(knots->color + at, wi_load(particles->color + at));
        wi_store(knots->frame + at, wi_load(particles->frame + at));
        wi_store(knots->owner + at, index);
    }
    return lacking == 0;
}
