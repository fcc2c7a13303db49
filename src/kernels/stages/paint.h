// Colours as vertex bytes.

enum {
    // The whole of a life, in 16 bits.
    FIXED_SHARE = 32767
};

typedef struct painter {
    wi middles[4], widths[4];
    wf share_scale;
    wf scales[4], fade;
    bool clamps, premultiplies, opaque;
} painter;

WIDE void begin_painting(painter *p, const mote_emitter *emitter, unsigned stages, const mote_paint *paint) {
    float unit = stages & MOTE_STAGE_COLOR ? 1 : 1.0f / (MOTE_FIXED_ONE * FIXED_SHARE);
    const float tint[4] = {paint->tint.r, paint->tint.g, paint->tint.b, paint->tint.a * paint->coverage};
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        p->middles[channel] = wi_set(emitter->look.color_middle[channel]);
        p->widths[channel] = wi_set(emitter->look.color_width[channel]);
        p->scales[channel] = wf_set(tint[channel] * 255 * unit);
    }
    p->share_scale = wf_set(emitter->color.form == MOTE_FORM_RAMP ? FIXED_SHARE : 0);
    p->fade = wf_set(paint->tint.a * unit);
    p->clamps = emitter->look.clamps_color;
    p->premultiplies = paint->premultiply;
    p->opaque = paint->opaque;
}

// What find_colors gives, to a tenth of a byte's step, for a third of the work: a lane holds both ends of a channel.
WIDE void throw_fixed_colors(const painter *p, wi key, wf progress, wf color[4]) {
    wi share = wi_bits(wf_mul_add(progress, p->share_scale, wf_set(0x1p23f)));
    wi weights = wi_xor(wi_shift_left(share, 16), wi_xor(share, wi_xor(wi_bits(wf_set(0x1p23f)), wi_set(FIXED_SHARE))));
    wi ends[4];
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        wi thrown = wh_mul(key, wi_set(mote_color_dice(MOTE_PROP_COLOR, channel)));
        ends[channel] = wh_add(wh_mul_high(thrown, p->widths[channel]), p->middles[channel]);
    }
    if (p->clamps) {
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            ends[channel] = wh_min(wh_max(ends[channel], wi_set(0)), wi_set(MOTE_FIXED_ONE * 0x10001u));
        }
    }
    UNROLLED for (int channel = 0; channel < 4; channel++) {
        color[channel] = wf_from_int(wh_dot(ends[channel], weights));
    }
}

WIDE void find_bytes(const painter *p, wf color[4], wi bytes[4]) {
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
