// The numbers that follow from a particle's key and age: ranges, ramps and curves.

WIDE wf ease_by(wf linear, wf square, wf cube, wf f) {
    return wf_mul(wf_mul_add(wf_mul_add(f, cube, square), f, linear), f);
}

WIDE wf ease(const mote_ease_terms *terms, wf f) {
    return ease_by(wf_set(terms->linear), wf_set(terms->square), wf_set(terms->cube), f);
}

// The value that 32 random bits stand for.
WIDE wf range_at(const mote_random_range *range, wi bits) {
    return wf_mul_add(wf_from_int(bits), wf_set(range->scale), wf_set(range->middle));
}

WIDE wf sample_range(const mote_random_range *range, wi key) {
    return range_at(range, wi_mul(key, wi_set(range->multiplier)));
}

// In [0, 1).
WIDE wf sample_unit(wi key, uint32_t multiplier) {
    return wf_times(wf_from_int(wi_shift_right(wi_mul(key, wi_set(multiplier)), 8)), 0x1p-24f);
}

// For a value that does not change with age.
WIDE wf sample(const mote_baked_value *baked, wi key) {
    if (baked->kind == MOTE_BAKED_CONSTANT) {
        return wf_set(baked->start.middle);
    }
    return wf_max(sample_range(&baked->start, key), wf_set(baked->floor));
}

WIDE wi has_begun(const mote_spline *spline, int segment, wf progress) {
    return wi_from_mask(wf_less_equal(wf_set(spline->starts[segment]), progress));
}

// Splines have few segments, so counting those that have begun beats searching.
WIDE wi find_segments(const mote_spline *spline, wf progress) {
    wi index = wi_sub(wi_set(0), has_begun(spline, 1, progress));
    if (spline->segments.count > 2) {
        index = wi_sub(wi_sub(index, has_begun(spline, 2, progress)), has_begun(spline, 3, progress));
        for (int n = 4; SET_ASIDE(n < spline->segments.count); n++) {
            index = wi_sub(index, has_begun(spline, n, progress));
        }
    }
    return index;
}

// What each lane's segment multiplies its slope by.
WIDE wf ease_in_segments(const mote_spline *spline, wi index, wf progress) {
    if (!SET_ASIDE(!spline->linear)) {
        return progress;
    }
    wf fields[4];
    look_up(&spline->segments, index, FIELD_OF(mote_segment, start), 4, fields);
    return ease_by(fields[1], fields[2], fields[3], wf_sub(progress, fields[0]));
}

WIDE wf follow_curve(const mote_spline *spline, wf progress) {
    wi index = find_segments(spline, progress);
    wf line[4];
    look_up(&spline->segments, index, FIELD_OF(mote_segment, value), 4, line);
    return wf_mul_add(ease_in_segments(spline, index, progress), line[1], line[0]);
}

WIDE wf ramp_at(const mote_baked_value *baked, wi key, wf fraction) {
    if (baked->kind == MOTE_BAKED_RAMP) {
        return wf_mix(wf_set(baked->start.middle), wf_set(baked->end.middle), fraction);
    }
    wf start = sample_range(&baked->start, key), end = sample_range(&baked->end, key);
    if (SET_ASIDE(baked->floored)) {
        start = wf_max(start, wf_set(baked->floor));
        end = wf_max(end, wf_set(baked->floor));
    }
    return wf_mix(start, end, fraction);
}

// `progress` is from 0 to 1.
WIDE wf evaluate(const mote_baked_value *baked, wi key, wf progress) {
    if (baked->kind <= MOTE_BAKED_RANGE) {
        return sample(baked, key);
    }
    if (baked->kind <= MOTE_BAKED_RANDOM_RAMP) {
        return ramp_at(baked, key, baked->eased ? ease(&baked->ease, progress) : progress);
    }
    wf low = follow_curve(baked->splines, progress);
    if (baked->kind == MOTE_BAKED_CURVE) {
        return low;
    }
    if (SET_ASIDE(baked->kind == MOTE_BAKED_CURVED_RAMP)) {
        return ramp_at(baked, key, low);
    }
    return wf_mix(low, follow_curve(baked->splines + 1, progress), sample_unit(key, baked->start.multiplier));
}

OUT_OF_LINE wf evaluate_out_of_line(const mote_baked_value *baked, wi key, wf progress) {
    return evaluate(baked, key, progress);
}

// The same, for a value that seldom changes with age.
WIDE wf evaluate_steady(const mote_baked_value *baked, wi key, wf progress) {
    if (SET_ASIDE(baked->kind > MOTE_BAKED_RANGE)) {
        return evaluate_out_of_line(baked, key, progress);
    }
    return sample(baked, key);
}

// The mean of an ease from 0 to f.
WIDE wf mean_of_ease(wf linear, wf square, wf cube, wf f) {
    return ease_by(wf_times(linear, 1.0f / 2), wf_times(square, 1.0f / 3), wf_times(cube, 1.0f / 4), f);
}

WIDE wf mean_of_curve(const mote_spline *spline, wf progress) {
    wi index = find_segments(spline, progress);
    wf shape[4], line[4];
    look_up(&spline->segments, index, FIELD_OF(mote_segment, start), 4, shape);
    look_up(&spline->segments, index, FIELD_OF(mote_segment, value), 4, line);
    wf since = wf_sub(progress, shape[0]);
    wf mean = wf_mul_add(mean_of_ease(shape[1], shape[2], shape[3], since), line[1], line[0]);
    return wf_mul(wf_mul_add(mean, since, line[2]), wf_reciprocal(progress));
}

// The mean, over the life so far, of a value that changes with age.
OUT_OF_LINE wf evaluate_mean(const mote_baked_value *baked, wi key, wf progress) {
    const mote_ease_terms *terms = &baked->ease;
    if (baked->kind <= MOTE_BAKED_RANDOM_RAMP) {
        return ramp_at(baked, key,
                       mean_of_ease(wf_set(terms->linear), wf_set(terms->square), wf_set(terms->cube), progress));
    }
    wf low = mean_of_curve(baked->splines, progress);
    if (baked->kind == MOTE_BAKED_CURVE) {
        return low;
    }
    if (baked->kind == MOTE_BAKED_CURVED_RAMP) {
        return ramp_at(baked, key, low);
    }
    return wf_mix(low, mean_of_curve(baked->splines + 1, progress), sample_unit(key, baked->start.multiplier));
}
