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

static void follow_gradients(mote_chunk *chunk, const mote_tone *tone, mote_property property) {
    if (tone->form == MOTE_FORM_CURVES) {
        follow_curve(chunk, &tone->high, 4, chunk->spare);
    }
    follow_curve(chunk, &tone->low, 4, chunk->color);
    for (int channel = 0; tone->form == MOTE_FORM_CURVES && channel < 4; channel++) {
        mix_rows(chunk, property, chunk->spare[channel], chunk->color[channel]);
    }
}

// `halves` has its 16 random bits at the top.
WIDE wf throw_channel(const mote_range *range, int channel, wi halves, bool free) {
    float min = range->min[channel], max = range->max[channel];
    wf drawn = wf_mul_add(wf_from_int(halves), wf_set((max - min) * 0x1p-32f), wf_set(min * 0.5f + max * 0.5f));
    return free ? drawn : wf_clamp(drawn, 0, 1);
}

// Uses the spare rows.
WIDE void evaluate_color(mote_chunk *chunk, const mote_tone *tone, mote_property property, bool overshoot) {
    if (tone->form == MOTE_FORM_PALETTE) {
        pick_from_palette(chunk, &tone->low, property);
        return;
    }
    if (tone->form > MOTE_FORM_RAMP) {
        follow_gradients(chunk, tone, property);
        return;
    }
    const float *shares = tone->form == MOTE_FORM_RAMP ? ease_progress(chunk, tone->ease, chunk->spare[0]) : NULL;
    const mote_range start = tone->start, end = tone->end;
    for (int channel = 0; channel < 4; channel++) {
        bool free = overshoot && channel < 3;
        wi dice = wi_set(mote_color_dice(property, channel));
        EACH_VECTOR(i, chunk->count) {
            wi ends = wh_mul(wi_load(chunk->key + i), dice);
            wf value = throw_channel(&start, channel, wi_shift_left(ends, 16), free);
            if (shares) {
                value = wf_mix(value, throw_channel(&end, channel, ends, free), wf_load(shares + i));
            }
            wf_store(chunk->color[channel] + i, value);
        }
    }
}

static void sample_color(const mote_tone *value, mote_property property, mote_chunk *chunk) {
    evaluate_color(chunk, value, property, false);
}
