// What is sampled once, at birth: key, life, place, launch and frame.

WIDE wi xor_shift(wi a, int bits) {
    return wi_xor(a, wi_shift_right(a, bits));
}

WIDE wi keys_from(uint32_t first_number, mote_salt salt) {
    wi x = wi_add(lane_numbers(), wi_set(first_number + salt.first));
    x = wi_add(wi_mul(xor_shift(x, 16), wi_set(MOTE_KEY_FACTOR_1)), wi_set(salt.second));
    return xor_shift(wi_mul(xor_shift(x, 15), wi_set(MOTE_KEY_FACTOR_2)), 16);
}

WIDE wi steps_of_life(wf seconds) {
    seconds = wf_clamp(seconds, 0, MOTE_MAX_LIFE_SECONDS);
    return wi_truncate(wf_mul_add(seconds, wf_set(MOTE_STEPS_PER_SECOND), wf_set(0.5f)));
}

// For the first `count` lanes.
WIDE wi choose_frames(const mote_frame_tables *frames, wi key, uint64_t first_number, mote_salt salt, int count) {
    uint32_t total = (uint32_t)frames->choice_count;
    if (total == 1) {
        return wi_set(0);
    }
    if (frames->mode == MOTE_MODE_RANDOM) {
        wf unit = sample_unit(key, mote_multiplier(MOTE_PROP_TEXTURE_MODE, 0));
        if (!frames->thresholds) {
            return wi_truncate(wf_times(unit, (float)total));
        }
        if (total <= MOTE_SMALL_TABLE) {
            wi choice = wi_set(total - 1);
            for (uint32_t n = 0; n + 1 < total; n++) {
                choice = wi_add(choice, wi_from_mask(wf_less(unit, wf_set(frames->thresholds[n]))));
            }
            return choice;
        }
    }
    uint32_t choices[WIDTH] = {0};
    float units[WIDTH];
    wf_store(units, sample_unit(key, mote_multiplier(MOTE_PROP_TEXTURE_MODE, 0)));
    uint32_t next = frames->mode == MOTE_MODE_SEQUENCE ? (uint32_t)(first_number % total) : 0;
    for (int lane = 0; lane < MOTE_MIN(count, WIDTH); lane++, next = next + 1 == total ? 0 : next + 1) {
        choices[lane] = frames->mode == MOTE_MODE_SEQUENCE ? next
                        : frames->mode == MOTE_MODE_SHUFFLE
                            ? mote_shuffle(total, first_number + (uint64_t)lane, salt)
                            : (uint32_t)mote_pick(frames->thresholds, (int)total, units[lane]);
    }
    return wi_load(choices);
}

WIDE wmotion sample_launch(const input *in, const mote_births *births, const wparticle *p, uint64_t number, int count) {
    const int slot = p->slot;
    const mote_program *program = in->program;
    const mote_pool *pool = &in->pool;
    wsurface surface = sample_shape(in, p, number, count);
    wf speed = drive(in, p, MOTE_PROP_SPEED, sample(&program->speed, p->key));
    wf angle = drive(in, p, MOTE_PROP_ANGLE, sample(&program->angle, p->key));
    if (program->angle_step != 0 || is_driven(in, p, MOTE_PROP_ANGLE_STEP)) {
        wf step = drive(in, p, MOTE_PROP_ANGLE_STEP, wf_set(program->angle_step));
        wf place_in_burst = wf_from_int(load_ints(pool, MOTE_DEATH, slot));
        angle = wf_clamp(wf_mul_add(place_in_burst, step, angle), -3e8f, 3e8f);
    }
    wvec direction = wv_direction(angle);
    direction = program->shape.outward ? wv_turn(direction, surface.outward) : direction;
    wmotion motion = {surface.place, wv_scale(direction, speed)};
    if (program->launch_distance != 0 || is_driven(in, p, MOTE_PROP_LAUNCH_DISTANCE)) {
        wf distance = drive(in, p, MOTE_PROP_LAUNCH_DISTANCE, wf_set(program->launch_distance));
        motion.place = wv_mul_add(direction, distance, motion.place);
    }
    if (births->emitter_velocity.x != 0 || births->emitter_velocity.y != 0) {
        wf inherited = drive(in, p, MOTE_PROP_INHERIT_VELOCITY, sample(&program->inherit_velocity, p->key));
        motion.velocity = wv_mul_add(wv_of(births->emitter_velocity), inherited, motion.velocity);
    }
    if (births->inherit) {
        wvec given = load_pair(pool, MOTE_VX, slot);
        motion.velocity = births->replace_velocity ? given : wv_add(given, motion.velocity);
        motion.place = mote_pool_has(pool, MOTE_X) ? wv_add(motion.place, load_pair(pool, MOTE_X, slot)) : motion.place;
    }
    if (mote_pool_has(pool, MOTE_HEADING)) {
        bool by_velocity = births->replace_velocity || !has(in, MOTE_ALIGNS_TO_LAUNCH);
        wf sign = wf_select(wf_less(speed, wf_set(0)), wf_set(-1), wf_set(1));
        wf_store(mote_floats(pool, MOTE_HEADING) + slot,
                 pack_heading(by_velocity ? wv_normalize(motion.velocity) : wv_scale(direction, sign)));
    }
    return motion;
}

WIDE void emit_any(const input *in, const mote_births *births, int first, int end, uint32_t extras) {
    const mote_pool *pool = &in->pool;
    wnoise waves;
    const wnoise *noise = prepare_noise(in, &waves);
    EACH_VECTOR(slot, first, end) {
        uint64_t number = births->first_number + (uint64_t)(slot - first);
        wi key = keys_from((uint32_t)number, births->salt), birth = load_ints(pool, MOTE_BIRTH, slot);
        const wparticle p = {.slot = slot, .now = birth, .key = key, .extras = in->features & extras};
        wi life = steps_of_life(drive(in, &p, MOTE_PROP_LIFE, sample(&in->program->life, key)));
        wi choice = choose_frames(in->frames, key, number, births->salt, end - slot);
        wmotion motion = sample_launch(in, births, &p, number, end - slot);
        if (uses(&p, MOTE_HAS_LIVE_DRIVERS)) {
            keep_driver_outputs(in, slot, birth, wv_length(motion.velocity));
        }
        if (births->inherit) {
            wi given = load_ints(pool, MOTE_CHOICE, slot);
            choice = wi_select(wi_greater(given, wi_set(0)), wi_sub(given, wi_set(1)), choice);
        }
        wi_store(mote_ints(pool, MOTE_KEY) + slot, key);
        wi_store(mote_ints(pool, MOTE_DEATH) + slot, wi_add(birth, life));
        wi_store(mote_ints(pool, MOTE_CHOICE) + slot, choice);
        if (mote_pool_has(pool, MOTE_BEND)) {
            store_pair(pool, MOTE_BEND, slot, wv_set(MOTE_TICK_SECONDS, MOTE_TICK_SECONDS));
            wi_store(mote_ints(pool, MOTE_HIT) + slot, wi_sub(birth, wi_set(1)));
            wi_store(mote_ints(pool, MOTE_SPAN) + slot, life);
        }
        if (has(in, MOTE_INPUT_STEPPED)) {
            launch(in, noise, p, motion);
        } else if (mote_pool_has(pool, MOTE_X)) {
            store_pair(pool, MOTE_X, slot, motion.place);
            store_pair(pool, MOTE_VX, slot, motion.velocity);
        } else {
            store_pair(pool, MOTE_ANCHOR_X, slot, leave_birth_frames(in, slot, motion.place));
            store_pair(pool, MOTE_VX, slot, motion.velocity);
        }
        if (pool->history > 0) {
            record_points(in, slot, birth, 0, pool->history);
        }
    }
}

OUT_OF_LINE void emit_driven(const input *in, const mote_births *births, int first, int end) {
    emit_any(in, births, first, end, MOTE_HAS_DRIVERS | MOTE_HAS_LIVE_DRIVERS);
}

static void emit(const input *in, const mote_births *births, int first, int end) {
    if (SET_ASIDE(has(in, MOTE_HAS_DRIVERS))) {
        emit_driven(in, births, first, end);
    } else {
        emit_any(in, births, first, end, 0);
    }
}
