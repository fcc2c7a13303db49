// The colours that follow from a particle's key and age: ranges, ramps, gradients and palettes.

typedef struct wcolor {
    wf channels[4];
} wcolor;

WIDE wcolor follow_gradient(const mote_spline *spline, wf progress) {
    wi index = find_segments(spline, progress);
    wf since = ease_in_segments(spline, index, progress), lines[8];
    look_up(&spline->segments, index, FIELD_OF(mote_segment, color), 8, lines);
    const wf *value = lines, *slope = lines + 4;
    wcolor color;
    UNROLLED for (int n = 0; n < 3; n++) {
        color.channels[n] = wf_mul_add(since, slope[n], value[n]);
    }
    color.channels[3] = wf_mul_add(since, slope[3], value[3]);
    return color;
}

WIDE wcolor follow_gradients(const mote_baked_color *baked, wi key, wf progress) {
    wcolor color = follow_gradient(baked->splines, progress);
    if (baked->kind == MOTE_BAKED_CURVES) {
        wcolor high = follow_gradient(baked->splines + 1, progress);
        wf place = sample_unit(key, baked->multiplier);
        UNROLLED for (int n = 0; n < 4; n++) {
            color.channels[n] = wf_mix(color.channels[n], high.channels[n], place);
        }
    }
    return color;
}

WIDE wcolor pick_from_palette(const mote_baked_color *baked, wi key) {
    const mote_table *palette = &baked->splines->segments;
    wi index = wi_truncate(wf_times(sample_unit(key, baked->multiplier), (float)palette->count));
    wcolor color;
    look_up(palette, index, FIELD_OF(mote_segment, color), 4, color.channels);
    return color;
}

WIDE wcolor sample_color_ramp(const mote_baked_color *baked, wi key, wf fraction) {
    wcolor color;
    UNROLLED for (int n = 0; n < 4; n++) {
        bool free = baked->overshoots && n < 3;
        float low = free ? -FLT_MAX : 0, high = free ? FLT_MAX : 1;
        wi ends = wi_of(wh_mul(wh_of(key), wh_of(wi_set(baked->start[n].multiplier))));
        color.channels[n] = wf_clamp(range_at(&baked->start[n], wi_shift_left(ends, 16)), low, high);
        if (baked->kind == MOTE_BAKED_RANDOM_RAMP) {
            wf end = wf_clamp(range_at(&baked->end[n], ends), low, high);
            color.channels[n] = wf_mix(color.channels[n], end, fraction);
        }
    }
    return color;
}

WIDE wcolor evaluate_color(const mote_baked_color *baked, wi key, wf progress) {
    wcolor color;
    if (baked->kind >= MOTE_BAKED_CURVE) {
        return baked->kind == MOTE_BAKED_PALETTE ? pick_from_palette(baked, key)
                                                 : follow_gradients(baked, key, progress);
    }
    UNROLLED for (int n = 0; n < 4; n++) {
        color.channels[n] = wf_set(baked->start[n].middle);
    }
    if (baked->kind == MOTE_BAKED_CONSTANT) {
        return color;
    }
    wf fraction = baked->eased ? ease(&baked->ease, progress) : progress;
    if (baked->kind != MOTE_BAKED_RAMP) {
        return sample_color_ramp(baked, key, fraction);
    }
    UNROLLED for (int n = 0; n < 4; n++) {
        color.channels[n] = wf_mix(color.channels[n], wf_set(baked->end[n].middle), fraction);
    }
    return color;
}

// From RGBA8.
WIDE wcolor unpack_color(wi packed) {
    wcolor color;
    UNROLLED for (int n = 0; n < 4; n++) {
        color.channels[n] = wf_div(wf_from_int(wi_and(wi_shift_right(packed, 8 * n), wi_set(255))), wf_set(255));
    }
    return color;
}

WIDE wcolor clamp_color(wcolor color) {
    UNROLLED for (int n = 0; n < 4; n++) {
        color.channels[n] = wf_clamp(color.channels[n], 0, 1);
    }
    return color;
}
