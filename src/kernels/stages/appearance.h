// Size, rotation, colour and frame. All are functions of key and age, and nothing is integrated.

WIDE wf find_size(const input *in, const wparticle *p) {
    wf size = drive(in, p, MOTE_PROP_SIZE, evaluate(&in->program->size, p->key, p->progress));
    return SET_ASIDE(mote_pool_has(&in->pool, MOTE_SCALE)) ? wf_mul(size, load_floats(&in->pool, MOTE_SCALE, p->slot))
                                                           : size;
}

// Clockwise degrees, before any alignment.
WIDE wf find_rotation(const input *in, const wparticle *p) {
    const mote_program *program = in->program;
    wf rotation = value_of(in, p, &program->rotation, MOTE_PROP_ROTATION);
    if (has(in, MOTE_HAS_SPIN)) {
        wf gain = drive(in, p, MOTE_PROP_SPIN_ACCELERATION, wf_set(program->spin_acceleration));
        wf spin =
            wf_mul_add(p->age, wf_times(gain, 0.5f), drive(in, p, MOTE_PROP_SPIN, sample(&program->spin, p->key)));
        rotation = wf_clamp(wf_mul_add(spin, p->age, rotation), -3e8f, 3e8f);
    }
    return rotation;
}

// The unit vector that an aligned particle points along.
WIDE wvec find_heading(const input *in, int slot, wvec velocity, wf speed) {
    if (!mote_pool_has(&in->pool, MOTE_HEADING)) {
        return wv_unit(velocity, speed, 1e-18f, wv_set(1, 0));
    }
    wvec kept = load_heading(&in->pool, slot);
    return has(in, MOTE_ALIGNS_TO_LAUNCH) ? kept : wv_unit(velocity, speed, STOPPED_SPEED, kept);
}

WIDE wf find_dissolve(const input *in, const wparticle *p) {
    wf amount = evaluate(&in->program->material.dissolve, p->key, p->progress);
    return wf_clamp(drive(in, p, MOTE_PROP_DISSOLVE_AMOUNT, amount), 0, 1);
}

// Within rounding of 0..1.
WIDE wcolor find_color(const input *in, const wparticle *p) {
    wcolor color = evaluate_color(&in->program->color, p->key, p->progress);
    color = drive_color(in, p, MOTE_PROP_COLOR, color);
    if (has(in, MOTE_HAS_ALPHA)) {
        wf alpha = drive(in, p, MOTE_PROP_ALPHA, evaluate(&in->program->alpha, p->key, p->progress));
        color.channels[3] = wf_mul(color.channels[3], alpha);
    }
    if (uses(p, MOTE_INPUT_FADES)) {
        color.channels[3] = wf_mul(color.channels[3], wf_sub(wf_set(1), find_dissolve(in, p)));
    }
    if (SET_ASIDE(has(in, MOTE_CLAMPS_COLOR))) {
        color = clamp_color(color);
    }
    if (SET_ASIDE(mote_pool_has(&in->pool, MOTE_TINT))) {
        const wcolor tint = unpack_color(load_ints(&in->pool, MOTE_TINT, p->slot));
        UNROLLED for (int n = 0; n < 4; n++) {
            color.channels[n] = wf_mul(color.channels[n], tint.channels[n]);
        }
    }
    return color;
}

WIDE wi play_flipbooks(const mote_table *flipbooks, wi choice, const wparticle *p) {
    wf layout[8];
    look_up_frames(flipbooks, choice, FIELD_OF(mote_flipbook, first), 8, layout);
    const wf *speed = layout + 4;
    wf first = layout[0], count = layout[1], wrap = layout[2], last = speed[2];
    wf start = wf_truncate(wf_mul(sample_unit(p->key, mote_multiplier(MOTE_PROP_CLIP_RANDOM_START, 0)), layout[3]));
    wf played = wf_mul_add(p->age, speed[0], wf_mul(p->lived, speed[1]));
    // The nudge keeps a flipbook at the screen's own rate from stuttering on rounding.
    wf step = wf_truncate(wf_clamp(wf_add(played, wf_add(start, wf_set(0.001f))), 0, 0x1p22f));
    step = wf_sub(step, wf_mul(wf_truncate(wf_mul(wf_add(step, wf_set(0.5f)), wrap)), count));
    return wi_truncate(wf_add(first, wf_max(wf_min(step, last), wf_set(0))));
}

// A lane past the end of the run may have any number.
WIDE wi load_choices(const mote_pool *pool, int slot, int choice_count) {
    wi choice = load_ints(pool, MOTE_CHOICE, slot);
    if (WIDTH == 1) {
        return choice;
    }
    wm valid = wi_greater(wi_set((uint32_t)choice_count ^ SIGN_BIT), wi_xor(choice, wi_set(SIGN_BIT)));
    return wi_and(choice, wi_from_mask(valid));
}

WIDE wi find_frames(const input *in, const wparticle *p) {
    const mote_frame_tables *frames = in->frames;
    wi choice = frames->choice_count > 1 ? load_choices(&in->pool, p->slot, frames->choice_count) : wi_set(0);
    return frames->flipbooks.count > 0 ? play_flipbooks(&frames->flipbooks, choice, p) : choice;
}

static void inspect(const input *in, int first, int end, mote_particle_state *states) {
    EACH_VECTOR(slot, first, end) {
        wparticle p = load_for_drawing(in, slot, MOTE_EXTRA_FEATURES);
        wmotion motion = find_motion(in, &p, true);
        wvec position = place_in_world(in, &p, motion.place);
        wvec velocity = turn_into_world(in, slot, motion.velocity);
        wf rotation = find_rotation(in, &p);
        if (has(in, MOTE_ALIGNS_TO_LAUNCH | MOTE_ALIGNS_TO_VELOCITY)) {
            rotation = wf_sub(rotation, wv_angle(find_heading(in, slot, motion.velocity, wv_length(motion.velocity))));
        }
        const wcolor color = clamp_color(find_color(in, &p));
        char *to = (char *)(states + (slot - first));
        wf_store_rows(to, sizeof *states, ALL_LANES, (wf[]){position.x, position.y, velocity.x, velocity.y});
        wf_store_rows(to + offsetof(mote_particle_state, color), sizeof *states, ALL_LANES, color.channels);
        wf_store_rows(to + offsetof(mote_particle_state, size), sizeof *states, ALL_LANES,
                      (wf[]){find_size(in, &p), rotation, wf_from_bits(find_frames(in, &p)), wf_from_bits(p.key)});
    }
}
