// Where particles are at an exact time, and how fast they go, in their birth frames.

enum {
    // Orbits and homing give their velocity by the difference over this many steps.
    LOOK_AHEAD = MOTE_STEPS_PER_TICK / 4
};

#define LOG2_E 1.44269504f

typedef struct wmotion {
    wvec place, velocity;
} wmotion;

// Under a gravity and a drag that each particle keeps for life, motion has a closed form.
WIDE wmotion motion_at_age(const input *in, int slot, wi key, wf age) {
    const mote_program *program = in->program;
    wvec launch = load_pair(&in->pool, MOTE_VX, slot);
    // What one unit of velocity, and one of acceleration, have moved a particle by.
    wf by_velocity = age, by_acceleration;
    wmotion motion = {.velocity = launch};
    if (has(in, MOTE_HAS_DRAG)) {
        wf drag = sample(&program->drag, key), inverse = wf_div(wf_set(1), drag);
        // The limit keeps a velocity's direction when next to nothing is left of it.
        wf kept = wf_exp2(wf_clamp(wf_mul(age, wf_times(drag, -LOG2_E)), -30, 0));
        by_velocity = wf_mul(wf_sub(wf_set(1), kept), inverse);
        by_acceleration = wf_mul(wf_sub(age, by_velocity), inverse);
        motion.velocity = wv_scale(launch, kept);
    } else {
        by_acceleration = wf_mul(age, wf_times(age, 0.5f));
    }
    motion.place = wv_scale(launch, by_velocity);
    if (has(in, MOTE_HAS_GRAVITY)) {
        wvec gravity = {sample(&program->gravity_x, key), sample(&program->gravity_y, key)};
        motion.place = wv_mul_add(gravity, by_acceleration, motion.place);
        motion.velocity = wv_mul_add(gravity, by_velocity, motion.velocity);
    }
    if (SET_ASIDE(mote_pool_has(&in->pool, MOTE_X))) {
        motion.place = wv_add(motion.place, load_pair(&in->pool, MOTE_X, slot));
    }
    return motion;
}

// A stepped particle, `elapsed` seconds into the tick.
WIDE wmotion motion_in_tick(const mote_pool *pool, int slot, wf elapsed) {
    wvec start = load_pair(pool, MOTE_X, slot), velocity = load_pair(pool, MOTE_VX, slot);
    if (!mote_pool_has(pool, MOTE_BEND)) {
        return (wmotion){wv_mul_add(velocity, elapsed, start), velocity};
    }
    wf bend = load_floats(pool, MOTE_BEND, slot), stop = load_floats(pool, MOTE_STOP, slot);
    wvec leg = load_pair(pool, MOTE_LEG_X, slot);
    wf after = wf_max(wf_sub(wf_min(elapsed, stop), bend), wf_set(0));
    return (wmotion){wv_add(start, wv_mul_add(leg, after, wv_scale(velocity, wf_min(elapsed, bend)))),
                     wv_select(wf_less(elapsed, bend), velocity, leg)};
}

WIDE wvec orbit_place(wf radius, wf angle, wf speed, wf age) {
    return wv_polar(radius, wf_times(wf_clamp(wf_mul_add(speed, age, angle), -3e8f, 3e8f), HALF_TURNS_PER_DEGREE));
}

WIDE wvec orbit_offset(const input *in, const wparticle *p) {
    const mote_program *program = in->program;
    wf speed = SET_ASIDE(program->orbit_speed.kind > MOTE_BAKED_RANGE)
                   ? evaluate_mean(&program->orbit_speed, p->key, p->progress)
                   : sample(&program->orbit_speed, p->key);
    return orbit_place(value_of(in, p, &program->orbit_radius, MOTE_PROP_ORBIT_RADIUS),
                       value_of(in, p, &program->orbit_angle, MOTE_PROP_ORBIT_ANGLE),
                       drive(in, p, MOTE_PROP_ORBIT_SPEED, speed), p->age);
}

// Homing blends towards wherever the target is now, so that every particle lands on it however it moves.
WIDE wf homing_blend(const input *in, const wparticle *p) {
    wf start = drive(in, p, MOTE_PROP_HOMING_START, sample(&in->program->homing_start, p->key));
    wf f = wf_clamp(wf_div(wf_sub(p->lived, start), wf_max(wf_sub(wf_set(1), start), wf_set(1e-6f))), 0, 1);
    return wf_select(wf_less(f, wf_set(1)), ease(&in->program->homing_ease, f), f);
}

// Lays orbits and homing over the motion. Its velocity is kept up only on request.
OUT_OF_LINE void steer(const input *in, int slot, wi now, wmotion *motion, bool with_velocity) {
    const float per_second = 1 / (LOOK_AHEAD * MOTE_STEP_SECONDS);
    wparticle p = load_particles(in, slot, now);
    note_speed(in, &p, motion->velocity);
    wparticle later = with_velocity ? load_particles(in, slot, wi_add(now, wi_set(LOOK_AHEAD))) : p;
    later.speed = p.speed;
    if (has(in, MOTE_HAS_ORBIT)) {
        wvec offset = orbit_offset(in, &p);
        motion->place = wv_add(offset, motion->place);
        if (with_velocity) {
            motion->velocity =
                wv_mul_add(wv_sub(orbit_offset(in, &later), offset), wf_set(per_second), motion->velocity);
        }
    }
    if (has(in, MOTE_HAS_HOMING)) {
        wvec target = has(in, MOTE_INPUT_TARGET) ? unplace_by(birth_frames(in, slot), wv_of(in->target))
                                                 : drive_pair(in, &p, MOTE_PROP_HOMING_X, MOTE_PROP_HOMING_Y,
                                                              wv_of(in->program->homing_point));
        wvec way = wv_sub(target, motion->place);
        wf blend = homing_blend(in, &p);
        motion->place = wv_mul_add(way, blend, motion->place);
        if (with_velocity) {
            wf later_blend = homing_blend(in, &later);
            motion->velocity = wv_mul_add(way, wf_times(wf_sub(later_blend, blend), per_second),
                                          wv_scale(motion->velocity, wf_sub(wf_set(1), later_blend)));
        }
    }
}

WIDE wmotion find_motion(const input *in, const wparticle *p, bool with_velocity) {
    wmotion motion = has(in, MOTE_INPUT_STEPPED)
                         ? motion_in_tick(&in->pool, p->slot, seconds_between(wi_set((mote_stamp)in->tick), p->now))
                         : motion_at_age(in, p->slot, p->key, p->age);
    if (SET_ASIDE(has(in, MOTE_HAS_ORBIT | MOTE_HAS_HOMING))) {
        // A copy, so that the other paths can keep theirs in registers.
        wmotion steered = motion;
        steer(in, p->slot, p->now, &steered, with_velocity);
        return steered;
    }
    return motion;
}

OUT_OF_LINE wf find_speed(const input *in, int slot, wi now) {
    const wparticle p = load_particles(in, slot, now);
    return wv_length(find_motion(in, &p, true).velocity);
}

// At the input's time, with all that their appearance depends on. `extras` is a mask for the input's features.
WIDE wparticle load_for_drawing(const input *in, int slot, uint32_t extras) {
    wparticle p = load_particles(in, slot, wi_set((mote_stamp)in->now));
    p.extras &= extras;
    if (needs_speed(in, &p)) {
        p.speed = find_speed(in, slot, p.now);
    }
    return p;
}

OUT_OF_LINE void record_points(const input *in, int slot, wi now, int first_point, int end_point) {
    wparticle p = load_particles(in, slot, now);
    wvec place = leave_birth_frames(in, slot, find_motion(in, &p, false).place);
    const ptrdiff_t stride = in->pool.stride;
    float *cells = mote_history(&in->pool, first_point) + slot;
    for (int point = first_point; point < end_point; point++, cells += 2 * stride) {
        wv_store(cells, cells + stride, place);
    }
}

static void record_history(const input *in, int first, int end, int first_point, int end_point) {
    EACH_VECTOR(slot, first, end) {
        record_points(in, slot, wi_set((mote_stamp)in->now), first_point, end_point);
    }
}
