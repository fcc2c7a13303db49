// Where particles are at the scene's exact time, and how fast they go.

enum {
    // Orbits and homing give their velocity by the difference over this many steps.
    LOOK_AHEAD = MOTE_STEPS_PER_TICK / 4
};

WIDE void place_on_parabolas(const mote_scene *scene, mote_chunk *chunk, bool with_velocity) {
    const float *vx = chunk_floats(scene, chunk, MOTE_VX), *vy = chunk_floats(scene, chunk, MOTE_VY);
    evaluate(chunk, &scene->emitter->gravity_x, MOTE_PROP_GRAVITY_X, &chunk->x);
    evaluate(chunk, &scene->emitter->gravity_y, MOTE_PROP_GRAVITY_Y, &chunk->y);
    EACH_VECTOR(i, chunk->count) {
        wf age = wf_load(chunk->age + i);
        wvec gravity = wv_load(chunk->x + i, chunk->y + i), launched = wv_load(vx + i, vy + i);
        wv_store(chunk->x + i, chunk->y + i, wv_scale(wv_mul_add(gravity, wf_times(age, 0.5f), launched), age));
        if (with_velocity) {
            wv_store(chunk->vx + i, chunk->vy + i, wv_mul_add(gravity, age, launched));
        }
    }
    EACH_VECTOR(i, mote_pool_has(scene->pool, MOTE_X) ? chunk->count : 0) {
        wvec start = load_pair(scene->pool, MOTE_X, chunk->first + i);
        wv_store(chunk->x + i, chunk->y + i, wv_add(wv_load(chunk->x + i, chunk->y + i), start));
    }
}

WIDE void place_in_tick(const mote_scene *scene, mote_chunk *chunk, bool with_velocity) {
    const mote_pool pool = *scene->pool;
    wf elapsed = wf_set((float)(scene->now - scene->tick) * MOTE_STEP_SECONDS);
    int first = chunk->first;
    EACH_VECTOR(i, chunk->count) {
        wv_store(chunk->x + i, chunk->y + i,
                 wv_add(load_pair(&pool, MOTE_X, first + i), travel(&pool, first + i, elapsed)));
    }
    EACH_VECTOR(i, with_velocity ? chunk->count : 0) {
        wvec velocity = load_pair(&pool, MOTE_VX, first + i);
        if (mote_pool_has(&pool, MOTE_BEND)) {
            wm before = wf_less(elapsed, wf_load(mote_floats(&pool, MOTE_BEND) + first + i));
            wvec leg = load_pair(&pool, MOTE_LEG_X, first + i);
            velocity = (wvec){wf_select(before, velocity.x, leg.x), wf_select(before, velocity.y, leg.y)};
        }
        wv_store(chunk->vx + i, chunk->vy + i, velocity);
    }
}

WIDE wvec orbit_place(wf radius, wf angle, wf speed, wf age) {
    return wv_polar(radius, wf_times(wf_clamp(wf_mul_add(speed, age, angle), -3e8f, 3e8f), HALF_TURNS_PER_DEGREE));
}

static void add_orbits(const mote_emitter *emitter, mote_chunk *chunk, float *x, float *y) {
    chunk_row *radius = &chunk->spare[0], *angle = &chunk->spare[1], *speed = &chunk->spare[2];
    evaluate(chunk, &emitter->orbit_radius, MOTE_PROP_ORBIT_RADIUS, radius);
    evaluate(chunk, &emitter->orbit_angle, MOTE_PROP_ORBIT_ANGLE, angle);
    if (mote_changes_over_life(&emitter->orbit_speed)) {
        average(chunk, &emitter->orbit_speed, MOTE_PROP_ORBIT_SPEED, *speed);
    } else {
        draw_range(chunk, &emitter->orbit_speed, MOTE_PROP_ORBIT_SPEED, *speed);
    }
    EACH_VECTOR(i, chunk->count) {
        wvec place =
            orbit_place(wf_load(*radius + i), wf_load(*angle + i), wf_load(*speed + i), wf_load(chunk->age + i));
        wv_store(x + i, y + i, wv_add(place, wv_load(x + i, y + i)));
    }
}

// A blend towards wherever the target is now, so that every particle lands on it however it moves.
static void pull_home(const mote_scene *scene, const mote_chunk *chunk, float *x, float *y) {
    const mote_emitter *emitter = scene->emitter;
    EACH_VECTOR(i, chunk->count) {
        wvec target = wv_set(emitter->homing_x, emitter->homing_y);
        if (scene->has_target) {
            target = unplace_by(birth_frame(scene, chunk->first + i), wv_set(scene->target.x, scene->target.y));
        }
        wf start = throw_value(&emitter->homing_start, MOTE_PROP_HOMING_START, wi_load(chunk->key + i));
        wf f = wf_clamp(
            wf_div(wf_sub(wf_load(chunk->lived + i), start), wf_max(wf_sub(wf_set(1), start), wf_set(1e-6f))), 0, 1);
        wf pull = wf_select(wf_less(f, wf_set(1)), eased(EASES[emitter->homing_ease], f), f);
        wv_store(x + i, y + i, (wvec){wf_mix(wf_load(x + i), target.x, pull), wf_mix(wf_load(y + i), target.y, pull)});
    }
}

WIDE void steer(const mote_scene *scene, mote_chunk *chunk, float *x, float *y) {
    if (mote_orbits(scene->emitter)) {
        add_orbits(scene->emitter, chunk, x, y);
    }
    if (mote_homes(scene->emitter)) {
        pull_home(scene, chunk, x, y);
    }
}

static void steer_with_velocity(const mote_scene *scene, mote_chunk *chunk) {
    float *x = chunk->x, *y = chunk->y, *vx = chunk->vx, *vy = chunk->vy;
    EACH_VECTOR(i, chunk->count) {
        wv_store(vx + i, vy + i,
                 wv_mul_add(wv_load(vx + i, vy + i), wf_set(LOOK_AHEAD * MOTE_STEP_SECONDS), wv_load(x + i, y + i)));
    }
    load_ages(scene, chunk, scene->now + LOOK_AHEAD);
    steer(scene, chunk, vx, vy);
    load_ages(scene, chunk, scene->now);
    steer(scene, chunk, x, y);
    EACH_VECTOR(i, chunk->count) {
        wvec gone = wv_sub(wv_load(vx + i, vy + i), wv_load(x + i, y + i));
        wv_store(vx + i, vy + i, wv_scale(gone, wf_set(1 / (LOOK_AHEAD * MOTE_STEP_SECONDS))));
    }
}

WIDE void leave_birth_frames(const mote_scene *scene, mote_chunk *chunk) {
    if (is_posed(scene)) {
        EACH_VECTOR(i, chunk->count) {
            wvec place = place_by(birth_frame(scene, chunk->first + i), wv_load(chunk->x + i, chunk->y + i));
            wv_store(chunk->x + i, chunk->y + i, place);
        }
        return;
    }
    const float *anchor_x = chunk_floats(scene, chunk, MOTE_ANCHOR_X),
                *anchor_y = chunk_floats(scene, chunk, MOTE_ANCHOR_Y);
    EACH_VECTOR(i, chunk->count) {
        wv_store(chunk->x + i, chunk->y + i,
                 wv_add(wv_load(chunk->x + i, chunk->y + i), wv_load(anchor_x + i, anchor_y + i)));
    }
}

// Leaves ages, places in the emitter's space and, if asked, velocities in the birth frames.
static void place_particles(const mote_scene *scene, mote_chunk *chunk, bool with_velocity) {
    load_ages(scene, chunk, scene->now);
    if (scene->stepped) {
        place_in_tick(scene, chunk, with_velocity);
    } else {
        place_on_parabolas(scene, chunk, with_velocity);
    }
    if (with_velocity && (mote_orbits(scene->emitter) || mote_homes(scene->emitter))) {
        steer_with_velocity(scene, chunk);
    } else {
        steer(scene, chunk, chunk->x, chunk->y);
    }
    leave_birth_frames(scene, chunk);
}

WIDE void enter_world(const mote_scene *scene, mote_chunk *chunk) {
    if (!mote_is_identity(&scene->outer)) {
        wframe outer = frame_of(&scene->outer);
        EACH_VECTOR(i, chunk->count) {
            wv_store(chunk->x + i, chunk->y + i, place_by(outer, wv_load(chunk->x + i, chunk->y + i)));
        }
    }
}

static void locate(const mote_scene *scene, int first, int count, mote_chunk *chunk) {
    begin_chunk(chunk, scene, first, count);
    place_particles(scene, chunk, false);
}
