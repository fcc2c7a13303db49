// The colours that follow from a particle's key and age: ranges, ramps, gradients and palettes.

static void pick_from_palette(mote_chunk *chunk, const mote_curve *palette, mote_property property) {
    EACH_VECTOR(i, chunk->count) {
        uint32_t picks[WIDTH];
        wi_store(picks, wi_truncate(wf_times(throw_unit(wi_load(chunk->key + i), property, 0), (float)palette->count)));
        wf color[4];
        wf_load_rows(color, palette->keys[0].value, picks, sizeof(mote_key) / sizeof(float));
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            wf_store(chunk->color[channel] + i, color[channel]);
        }
    }
}

static void follow_gradients(mote_chunk *chunk, const mote_color_value *tone, mote_property property) {
    if (tone->form == MOTE_FORM_CURVES) {
        follow_curve(chunk, &tone->high, 4, chunk->spare);
    }
    follow_curve(chunk, &tone->low, 4, chunk->color);
    for (int channel = 0; tone->form == MOTE_FORM_CURVES && channel < 4; channel++) {
        mix_rows(chunk, property, chunk->spare[channel], chunk->color[channel]);
    }
}

// `halves` has its 16 random bits at the top.
WIDE wf read_channel(range_die die, wi halves, bool free) {
    wf drawn = read_die(die, halves);
    return free ? drawn : wf_clamp(drawn, 0, 1);
}

// Uses the spare rows.
WIDE void evaluate_color(mote_chunk *chunk, const mote_color_value *tone, mote_property property, bool overshoot) {
    if (tone->form == MOTE_FORM_PALETTE) {
        pick_from_palette(chunk, &tone->low, property);
        return;
    }
    if (tone->form > MOTE_FORM_RAMP) {
        follow_gradients(chunk, tone, property);
        return;
    }
    const float *shares = tone->form == MOTE_FORM_RAMP ? ease_progress(chunk, tone->ease, chunk->spare[0]) : NULL;
    for (int channel = 0; channel < 4; channel++) {
        bool free = overshoot && channel < 3;
        wi dice = wi_set(mote_color_dice(property, channel));
        range_die start = die_for(property, channel, tone->start.min[channel], tone->start.max[channel]);
        range_die end = die_for(property, channel, tone->end.min[channel], tone->end.max[channel]);
        EACH_VECTOR(i, chunk->count) {
            wi ends = wh_mul(wi_load(chunk->key + i), dice);
            wf value = read_channel(start, wi_shift_left(ends, 16), free);
            if (shares) {
                value = wf_mix(value, read_channel(end, ends, free), wf_load(shares + i));
            }
            wf_store(chunk->color[channel] + i, value);
        }
    }
}

static void sample_color(const mote_color_value *value, mote_property property, mote_chunk *chunk) {
    evaluate_color(chunk, value, property, false);
}
