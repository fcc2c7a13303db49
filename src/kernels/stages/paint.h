// Colours as vertex bytes.

enum {
    // The whole of a life, in 16 bits.
    FIXED_SHARE_BITS = 14,
    FIXED_SHARE = 1 << FIXED_SHARE_BITS,
};

typedef struct painter {
    wi middles[4], widths[4], floor, ceiling;
    wf share_scale;
    wf scales[4], fade;
    bool clamps, premultiplies, opaque;
    bool shades; // the paint changes the colour, or a stage left it in floats
} painter;

WIDE wi both_halves(uint32_t half) {
    return wi_set(half * 0x10001u);
}

WIDE void begin_painting(painter *p, const mote_emitter *emitter, unsigned stages, const mote_paint *paint) {
    const float tint[4] = {paint->tint.r, paint->tint.g, paint->tint.b, paint->tint.a * paint->coverage};
    p->clamps = emitter->look.clamps_color;
    p->premultiplies = paint->premultiply;
    p->opaque = paint->opaque;
    p->shades = (stages & MOTE_STAGE_COLOR) || paint->premultiply || paint->opaque || tint[0] != 1 || tint[1] != 1 ||
                tint[2] != 1 || tint[3] != 1;
    // Unshaded channels are cut short to bytes, so they start half a step up.
    uint32_t rounding = p->shades ? 0 : 1u << (MOTE_FIXED_BYTE_BITS - 1);
    float unit = stages & MOTE_STAGE_COLOR ? 1 : 1.0f / (MOTE_FIXED_ONE * FIXED_SHARE);
    p->floor = both_halves(rounding);
    p->ceiling = both_halves(MOTE_FIXED_ONE + rounding);
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        p->middles[channel] = wh_add(wi_set(emitter->look.color_middle[channel]), p->floor);
        p->widths[channel] = wi_set(emitter->look.color_width[channel]);
        p->scales[channel] = wf_set(tint[channel] * 255 * unit);
    }
    p->share_scale = wf_set(emitter->color.form == MOTE_FORM_RAMP ? FIXED_SHARE : 0);
    p->fade = wf_set(paint->tint.a * unit);
}

// What find_colors gives, to a tenth of a byte's step, for a third of the work: a lane holds both ends of a channel.
WIDE void throw_fixed_colors(const painter *p, wi key, wf progress, wi color[4]) {
    // The share weighs the high half, and the rest of life the low.
    wi share = wi_bits(wf_mul_add(progress, p->share_scale, wf_set(ROUNDER)));
    wi weights = wi_add(wi_shift_left(share, 16), wi_sub(wi_bits(wf_set(ROUNDER + FIXED_SHARE)), share));
    wi ends[4];
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        wi thrown = wh_mul(key, wi_set(mote_color_dice(MOTE_PROP_COLOR, channel)));
        ends[channel] = wh_add(wh_mul_high(thrown, p->widths[channel]), p->middles[channel]);
    }
    if (SET_ASIDE(p->clamps)) {
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            ends[channel] = wh_min(wh_max(ends[channel], p->floor), p->ceiling);
        }
    }
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        color[channel] = wh_dot(ends[channel], weights);
    }
}

WIDE void shade(const painter *p, wf color[4], wi bytes[4]) {
    if (p->premultiplies) {
        wf share = wf_mul(color[3], p->fade);
        UNROLLED for (int channel = 0; channel < 3; channel++) {
            color[channel] = wf_mul(color[channel], share);
        }
    }
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        bytes[channel] = wi_round_byte(wf_mul(color[channel], p->scales[channel]));
    }
    bytes[3] = wi_or(bytes[3], wi_set(p->opaque ? 255 : 0));
}

WIDE void paint_plainly(const painter *p, wi key, wf progress, wi bytes[4]) {
    wi fixed[4];
    throw_fixed_colors(p, key, progress, fixed);
    if (SET_ASIDE(p->shades)) {
        shade(p, (wf[]){wf_from_int(fixed[0]), wf_from_int(fixed[1]), wf_from_int(fixed[2]), wf_from_int(fixed[3])},
              bytes);
        return;
    }
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        bytes[channel] = wi_shift_right(fixed[channel], MOTE_FIXED_BYTE_BITS + FIXED_SHARE_BITS);
    }
}

WIDE void paint_from_chunk(const painter *p, const mote_chunk *chunk, int i, wi bytes[4]) {
    wf color[4];
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        color[channel] = wf_load(chunk->color[channel] + i);
    }
    shade(p, color, bytes);
}
