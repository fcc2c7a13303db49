// Stepped motion, by leapfrog. A particle runs straight through each tick, and between ticks its velocity is kicked
// for half the time behind it and half the time ahead. That is exact under constant force and keeps orbits stable,
// and since each tick's path is known at its start, any moment within it can be drawn.

// Below this speed a stepped particle keeps the heading that it had.
#define STOPPED_SPEED 1e-6f

// The velocity after a kick of `seconds`.
WIDE wvec kick(const input *in, const wnoise *noise, const wparticle *p, wmotion motion, wf seconds) {
    const mote_program *program = in->program;
    wvec force = sum_forces(in, noise, p, motion.place), velocity;
    if (has(in, MOTE_HAS_DRAG)) {
        // Matches exponential decay to second order, never overshoots, and ends at exactly force / drag.
        wf drag = wf_max(value_of(in, p, &program->drag, MOTE_PROP_DRAG), wf_set(0));
        seconds = wf_mul(seconds, wf_mul_add(wf_mul(drag, seconds), wf_set(0.5f), wf_set(1)));
        wf kept = wf_div(wf_set(1), wf_mul_add(drag, seconds, wf_set(1)));
        velocity = wv_scale(wv_mul_add(force, seconds, motion.velocity), kept);
        // What is left of a speed would sink into denormal numbers, which are slow.
        velocity = wv_sub(wv_add(velocity, wv_set(1e-12f, 1e-12f)), wv_set(1e-12f, 1e-12f));
    } else {
        velocity = wv_mul_add(force, seconds, motion.velocity);
    }
    if (SET_ASIDE(has(in, MOTE_HAS_SPEED_LIMIT))) {
        wf limit = wf_max(value_of(in, p, &program->speed_limit, MOTE_PROP_SPEED_LIMIT), wf_set(0));
        velocity = wv_scale(velocity, wf_min(wf_mul(limit, wf_reciprocal(wv_length(velocity))), wf_set(1)));
    }
    return velocity;
}

WIDE wi later_of(wi a, wi b) {
    return wi_select(wi_greater(wi_sub(a, b), wi_set(0)), a, b);
}

WIDE wf turn_at(const input *in, int slot, wi when) {
    const wparticle p = load_particles(in, slot, when);
    return drive(in, &p, MOTE_PROP_TURN, evaluate_out_of_line(&in->program->turn, p.key, p.progress));
}

// Through a tick, a particle has turned as far as it should have by the middle of it. Only the change is applied, so
// that what forces and bounces have done is kept.
OUT_OF_LINE void apply_turn(const input *in, int slot, bool is_newborn, wvec *velocity) {
    const wi birth = load_ints(&in->pool, MOTE_BIRTH, slot);
    const wi middle = wi_set((mote_stamp)in->tick + MOTE_STEPS_PER_TICK / 2);
    wf degrees = turn_at(in, slot, later_of(middle, birth));
    if (!is_newborn) {
        degrees = wf_sub(degrees, turn_at(in, slot, later_of(wi_sub(middle, wi_set(MOTE_STEPS_PER_TICK)), birth)));
    }
    *velocity = wv_turn(*velocity, wv_direction(degrees));
}

WIDE wvec after_turn(const input *in, int slot, bool is_newborn, wvec velocity) {
    if (!SET_ASIDE(in->program->turns)) {
        return velocity;
    }
    // A copy, so that the other path can keep its own in registers.
    wvec turned = velocity;
    apply_turn(in, slot, is_newborn, &turned);
    return turned;
}

// Stores the momentum, and returns the velocity that the speed factor and the drift make of it at `when`. Colliding
// particles get the change of momentum in LEG, by which the collision pass tells resting from bouncing.
WIDE wvec store_momentum(const input *in, int slot, wi when, wvec before, wvec momentum) {
    const mote_baked_value *factor = &in->program->speed_factor;
    if (mote_pool_has(&in->pool, MOTE_LEG_X)) {
        store_pair(&in->pool, MOTE_LEG_X, slot, wv_sub(momentum, before));
    }
    store_pair(&in->pool, MOTE_MOMENTUM_X, slot, momentum);
    if (factor->kind <= MOTE_BAKED_RANGE && !has(in, MOTE_HAS_LIVE_DRIVERS) && !in->program->drifts) {
        return wv_scale(momentum, sample(factor, load_ints(&in->pool, MOTE_KEY, slot)));
    }
    wparticle p = load_particles(in, slot, when);
    note_speed(in, &p, momentum);
    const wvec velocity =
        wv_scale(momentum, drive(in, &p, MOTE_PROP_SPEED_FACTOR, evaluate_out_of_line(factor, p.key, p.progress)));
    if (!SET_ASIDE(in->program->drifts)) {
        return velocity;
    }
    return wv_add(velocity, (wvec){value_of(in, &p, &in->program->drift_x, MOTE_PROP_DRIFT_X),
                                   value_of(in, &p, &in->program->drift_y, MOTE_PROP_DRIFT_Y)});
}

// Starts new particles on the rest of their first tick. They are put where they would have been at its start, so that
// they need no special case afterwards.
WIDE void launch(const input *in, const wnoise *noise, wparticle p, wmotion motion) {
    const int slot = p.slot;
    const wi birth = p.now;
    note_speed(in, &p, motion.velocity);
    if (SET_ASIDE(has(in, MOTE_HAS_PACE))) {
        p.progress = wf_clamp(evaluate_out_of_line(&in->program->pace, p.key, p.lived), 0, 1);
    }
    wf late = seconds_between(wi_set((mote_stamp)in->tick), birth);
    motion.velocity = after_turn(in, slot, true, motion.velocity);
    wvec velocity = kick(in, noise, &p, motion, wf_times(wf_sub(wf_set(MOTE_TICK_SECONDS), late), 0.5f));
    if (mote_pool_has(&in->pool, MOTE_MOMENTUM_X)) {
        velocity = store_momentum(in, slot, birth, motion.velocity, velocity);
    }
    store_pair(&in->pool, MOTE_X, slot, wv_sub(motion.place, wv_scale(velocity, late)));
    store_pair(&in->pool, MOTE_VX, slot, velocity);
}

static void step_simply(const input *in, int first, int end) {
    const mote_pool pool = in->pool;
    const mote_program *program = in->program;
    const mote_random_range radial = program->radial_acceleration.start;
    const mote_random_range tangential = program->tangential_acceleration.start;
    const wvec gravity = wv_set(program->gravity_x.start.middle, program->gravity_y.start.middle);
    const wf tick = wf_set(MOTE_TICK_SECONDS);
    const wi next_tick = wi_set((mote_stamp)in->tick + MOTE_STEPS_PER_TICK);
    EACH_VECTOR(slot, first, end) {
        wi key = load_ints(&pool, MOTE_KEY, slot);
        wf age_then = wf_from_int(wi_sub(next_tick, load_ints(&pool, MOTE_BIRTH, slot)));
        wf seconds = wf_min(wf_times(age_then, MOTE_STEP_SECONDS / 2), tick);
        wvec velocity = load_pair(&pool, MOTE_VX, slot);
        wvec place = wv_mul_add(velocity, tick, load_pair(&pool, MOTE_X, slot));
        wvec central = central_force(place, (wvec){sample_range(&radial, key), sample_range(&tangential, key)});
        store_pair(&pool, MOTE_X, slot, place);
        store_pair(&pool, MOTE_VX, slot, wv_mul_add(wv_add(central, gravity), seconds, velocity));
    }
}

// A particle that collides must really be where it is seen.
OUT_OF_LINE void move_into_wrap_box(const input *in, int slot) {
    const mote_pool *pool = &in->pool;
    const wvec place = load_pair(pool, MOTE_X, slot), shift = wrap_shift(in, leave_birth_frames(in, slot, place));
    store_pair(pool, MOTE_X, slot, wv_add(place, unturn_by(birth_frames(in, slot), shift)));
    for (int point = 0; point < pool->history; point++) {
        float *cells = mote_history(pool, point) + slot;
        wv_store(cells, cells + pool->stride, wv_add(wv_load(cells, cells + pool->stride), shift));
    }
}

WIDE void step_any(const input *in, int first, int end, uint32_t extras) {
    const mote_pool *pool = &in->pool;
    bool has_momentum = mote_pool_has(pool, MOTE_MOMENTUM_X);
    wnoise waves;
    const wnoise *noise = prepare_noise(in, &waves);
    const wf tick = wf_set(MOTE_TICK_SECONDS);
    EACH_VECTOR(slot, first, end) {
        wparticle p = load_particles(in, slot, wi_set((mote_stamp)in->tick));
        p.extras &= extras;
        wmotion motion = motion_in_tick(pool, slot, tick);
        note_speed(in, &p, motion.velocity);
        if (has(in, MOTE_ALIGNS_TO_VELOCITY)) {
            wf speed = wv_length(motion.velocity),
               heading = pack_heading(wv_scale(motion.velocity, wf_reciprocal(speed)));
            wf_store(mote_floats(pool, MOTE_HEADING) + slot,
                     wf_select(wf_less(wf_set(STOPPED_SPEED), speed), heading, load_floats(pool, MOTE_HEADING, slot)));
        }
        motion.velocity = SET_ASIDE(has_momentum) ? after_turn(in, slot, false, load_pair(pool, MOTE_MOMENTUM_X, slot))
                                                  : motion.velocity;
        wvec velocity = kick(in, noise, &p, motion, wf_times(wf_add(wf_min(p.age, tick), tick), 0.5f));
        if (SET_ASIDE(has_momentum)) {
            velocity =
                store_momentum(in, slot, wi_add(p.now, wi_set(MOTE_STEPS_PER_TICK / 2)), motion.velocity, velocity);
        }
        store_pair(pool, MOTE_X, slot, motion.place);
        store_pair(pool, MOTE_VX, slot, velocity);
        if (uses(&p, MOTE_HAS_WRAP) && mote_pool_has(pool, MOTE_BEND)) {
            move_into_wrap_box(in, slot);
        }
    }
}

OUT_OF_LINE void step_with_extras(const input *in, int first, int end) {
    step_any(in, first, end, MOTE_EXTRA_FEATURES);
}

static void step(const input *in, int first, int end) {
    if (has(in, MOTE_SIMPLE_FORCES) && !mote_pool_has(&in->pool, MOTE_MOMENTUM_X)) {
        step_simply(in, first, end);
    } else if (SET_ASIDE(has(in, MOTE_EXTRA_FEATURES))) {
        step_with_extras(in, first, end);
    } else {
        step_any(in, first, end, 0);
    }
}

static void start_stepping(const input *in, int first, int end) {
    const mote_pool *pool = &in->pool;
    const wf elapsed = wf_set((float)(in->now - in->tick) * MOTE_STEP_SECONDS);
    EACH_VECTOR(slot, first, end) {
        wparticle p = load_particles(in, slot, wi_set((mote_stamp)in->now));
        // The velocity is that of the middle of the time that it has been, or will be, alive in this tick.
        wf age_at_tick = wf_sub(p.age, elapsed);
        wf middle =
            wf_times(wf_add(wf_max(age_at_tick, wf_set(0)), wf_add(age_at_tick, wf_set(MOTE_TICK_SECONDS))), 0.5f);
        wvec place = motion_at_age(in, slot, p.key, p.age).place;
        wvec velocity = motion_at_age(in, slot, p.key, middle).velocity;
        store_pair(pool, MOTE_X, slot, wv_sub(place, wv_scale(velocity, elapsed)));
        store_pair(pool, MOTE_VX, slot, velocity);
        if (has(in, MOTE_ALIGNS_TO_VELOCITY) && mote_pool_has(pool, MOTE_HEADING)) {
            wf_store(mote_floats(pool, MOTE_HEADING) + slot,
                     pack_heading(wv_unit(velocity, wv_length(velocity), 1e-18f, wv_set(1, 0))));
        }
    }
}
