// What is sampled once, at birth: key, life, place, launch and frame.

WIDE wi xor_shift(wi a, int bits) {
    return wi_xor(a, wi_shift_right(a, bits));
}

WIDE wi keys_from(uint32_t first_number, mote_salt salt) {
    wi x = wi_add(lane_numbers(), wi_set(first_number + salt.first));
    x = wi_add(wi_mul(xor_shift(x, 16), wi_set(MOTE_KEY_FACTOR_1)), wi_set(salt.second));
    return xor_shift(wi_mul(xor_shift(x, 15), wi_set(MOTE_KEY_FACTOR_2)), 16);
}

// In steps.
WIDE wi sample_life(const mote_program *program, wi key) {
    wf seconds = wf_clamp(sample(&program->life, key), 0, MOTE_MAX_LIFE_SECONDS);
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

WIDE wmotion sample_launch(const input *in, const mote_births *births, int slot, wi key, int count) {
    const mote_program *program = in->program;
    const mote_pool *pool = &in->pool;
    wsurface surface = sample_shape(&program->shape, key, count);
    wf speed = sample(&program->speed, key), angle = sample(&program->angle, key);
    if (program->angle_step != 0) {
        wf place_in_burst = wf_from_int(load_ints(pool, MOTE_DEATH, slot));
        angle = wf_clamp(wf_mul_add(place_in_burst, wf_set(program->angle_step), angle), -3e8f, 3e8f);
    }
    wvec direction = wv_direction(angle);
    direction = program->shape.outward ? wv_turn(direction, surface.outward) : direction;
    wmotion motion = {surface.place, wv_scale(direction, speed)};
    if (program->launch_distance != 0) {
        motion.place = wv_mul_add(direction, wf_set(program->launch_distance), motion.place);
    }
    if (births->emitter_velocity.x != 0 || births->emitter_velocity.y != 0) {
        motion.velocity =
            wv_mul_add(wv_of(births->emitter_velocity), sample(&program->inherit_velocity, key), motion.velocity);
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

static void emit(const input *in, const mote_births *births, int first, int end) {
    const mote_pool *pool = &in->pool;
    wnoise waves;
    const wnoise *noise = prepare_noise(in, &waves);
    EACH_VECTOR(slot, first, end) {
        uint64_t number = births->first_number + (uint64_t)(slot - first);
        wi key = keys_from((uint32_t)number, births->salt), life = sample_life(in->program, key);
        wi birth = load_ints(pool, MOTE_BIRTH, slot),
           choice = choose_frames(in->frames, key, number, births->salt, end - slot);
        wmotion motion = sample_launch(in, births, slot, key, end - slot);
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
            launch(in, noise, slot, motion);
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
