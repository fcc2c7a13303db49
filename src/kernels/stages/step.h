// Stepped motion, by leapfrog. A particle runs straight through each tick, and between ticks its velocity is kicked
// for half the time behind it and half the time ahead. That is exact under constant force and keeps orbits stable,
// and since each tick's path is known at its start, any moment within it can be drawn.

// How far a particle has gone `elapsed` seconds into the tick.
WIDE wvec travel(const mote_pool *pool, int slot, wf elapsed) {
    wvec velocity = load_pair(pool, MOTE_VX, slot);
    if (!mote_pool_has(pool, MOTE_BEND)) {
        return wv_scale(velocity, elapsed);
    }
    wf bend = wf_load(mote_floats(pool, MOTE_BEND) + slot), stop = wf_load(mote_floats(pool, MOTE_STOP) + slot);
    wf after = wf_max(wf_sub(wf_min(elapsed, stop), bend), wf_set(0));
    return wv_mul_add(load_pair(pool, MOTE_LEG_X, slot), after, wv_scale(velocity, wf_min(elapsed, bend)));
}

static void limit_speeds(const mote_emitter *emitter, mote_chunk *chunk) {
    evaluate(chunk, &emitter->speed_limit, MOTE_PROP_SPEED_LIMIT, &chunk->spare[0]);
    EACH_VECTOR(i, chunk->count) {
        wvec velocity = wv_load(chunk->vx + i, chunk->vy + i);
        wf limit = wf_max(wf_load(chunk->spare[0] + i), wf_set(0));
        wf share = wf_min(wf_mul(limit, wf_reciprocal(wv_length(velocity))), wf_set(1));
        wv_store(chunk->vx + i, chunk->vy + i, wv_scale(velocity, share));
    }
}

// Takes the forces in vx and vy, and each kick's length in `size`; leaves the new velocities in vx and vy.
WIDE void kick(const mote_scene *scene, mote_chunk *chunk, mote_column velocity_x) {
    const mote_emitter *emitter = scene->emitter;
    const float *vx = chunk_floats(scene, chunk, velocity_x);
    const float *vy = chunk_floats(scene, chunk, (mote_column)(velocity_x + 1));
    bool dragged = !mote_is_always(&emitter->drag, 0);
    if (dragged) {
        evaluate(chunk, &emitter->drag, MOTE_PROP_DRAG, &chunk->spare[0]);
    }
    EACH_VECTOR(i, chunk->count) {
        wvec force = wv_load(chunk->vx + i, chunk->vy + i), velocity = wv_load(vx + i, vy + i);
        wf length = wf_load(chunk->size + i);
        if (dragged) {
            // Matches exponential decay to second order, never overshoots, and ends at exactly force / drag.
            wf drag = wf_max(wf_load(chunk->spare[0] + i), wf_set(0));
            length = wf_mul(length, wf_mul_add(wf_mul(drag, length), wf_set(0.5f), wf_set(1)));
            wf kept = wf_div(wf_set(1), wf_mul_add(drag, length, wf_set(1)));
            velocity = wv_scale(wv_mul_add(force, length, velocity), kept);
            // What is left of a speed would sink into denormal numbers, which are slow.
            velocity = wv_sub(wv_add(velocity, wv_set(1e-12f, 1e-12f)), wv_set(1e-12f, 1e-12f));
        } else {
            velocity = wv_mul_add(force, length, velocity);
        }
        wv_store(chunk->vx + i, chunk->vy + i, velocity);
    }
    if (!mote_is_always(&emitter->speed_limit, 0)) {
        limit_speeds(emitter, chunk);
    }
}

// Stores the new velocities as momentum, then scales them by the speed factor. Colliding particles get the change
// of momentum in LEG, by which the collision pass tells resting from bouncing.
static void keep_momentum(const mote_scene *scene, mote_chunk *chunk, mote_column old_velocity) {
    const mote_pool *pool = scene->pool;
    evaluate(chunk, &scene->emitter->speed_factor, MOTE_PROP_SPEED_FACTOR, &chunk->spare[0]);
    EACH_VECTOR(i, chunk->count) {
        int slot = chunk->first + i;
        wvec momentum = wv_load(chunk->vx + i, chunk->vy + i);
        if (mote_pool_has(pool, MOTE_LEG_X)) {
            store_pair(pool, MOTE_LEG_X, slot, wv_sub(momentum, load_pair(pool, old_velocity, slot)), i_end - i);
        }
        store_pair(pool, MOTE_MOMENTUM_X, slot, momentum, i_end - i);
        wv_store(chunk->vx + i, chunk->vy + i, wv_scale(momentum, wf_load(chunk->spare[0] + i)));
    }
}

WIDE void store_motion(const mote_scene *scene, const mote_chunk *chunk) {
    float *x = chunk_floats(scene, chunk, MOTE_X), *y = chunk_floats(scene, chunk, MOTE_Y);
    float *vx = chunk_floats(scene, chunk, MOTE_VX), *vy = chunk_floats(scene, chunk, MOTE_VY);
    EACH_VECTOR(i, chunk->count) {
        wv_store_some(x + i, y + i, wv_load(chunk->x + i, chunk->y + i), i_end - i);
        wv_store_some(vx + i, vy + i, wv_load(chunk->vx + i, chunk->vy + i), i_end - i);
    }
}

static void accelerate(const mote_scene *scene, mote_chunk *chunk, mote_column velocity) {
    sum_forces(scene, chunk);
    kick(scene, chunk, velocity);
}

static void launch(const mote_scene *scene, int first, int count) {
    mote_chunk chunk;
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        const mote_stamp *births = chunk_ints(scene, &chunk, MOTE_BIRTH);
        EACH_VECTOR(i, chunk.count) {
            wf late =
                wf_times(wf_from_int(wi_sub(wi_load(births + i), wi_set((mote_stamp)scene->tick))), MOTE_STEP_SECONDS);
            wf_store(chunk.age + i, late);
            wf_store(chunk.size + i, wf_times(wf_sub(wf_set(MOTE_TICK_SECONDS), late), 0.5f));
            wf_store(chunk.lived + i, wf_set(0));
            wv_store(chunk.x + i, chunk.y + i, load_pair(scene->pool, MOTE_X, chunk.first + i));
        }
        if (mote_changes_over_life(&scene->emitter->pace)) {
            apply_pace(scene, &chunk);
        }
        accelerate(scene, &chunk, MOTE_VX);
        if (mote_pool_has(scene->pool, MOTE_MOMENTUM_X)) {
            keep_momentum(scene, &chunk, MOTE_VX);
        }
        // They are put where they would have been at the tick, so that they need no special case afterwards.
        EACH_VECTOR(i, chunk.count) {
            wvec gone = wv_scale(wv_load(chunk.vx + i, chunk.vy + i), wf_load(chunk.age + i));
            wv_store(chunk.x + i, chunk.y + i, wv_sub(wv_load(chunk.x + i, chunk.y + i), gone));
        }
        store_motion(scene, &chunk);
    }
}

// All that a Particle Designer file can ask for, in one loop: forces that a particle keeps for life.
static void step_plainly(const mote_scene *scene, int first, int count) {
    const mote_pool pool = *scene->pool;
    const mote_emitter *emitter = scene->emitter;
    const mote_scalar *radial = &emitter->radial_acceleration, *tangential = &emitter->tangential_acceleration;
    const range_die outward = die_for(MOTE_PROP_RADIAL_ACCELERATION, 0, radial->min, radial->max);
    const range_die sideways = die_for(MOTE_PROP_TANGENTIAL_ACCELERATION, 0, tangential->min, tangential->max);
    const wvec gravity = wv_set(emitter->gravity_x.min, emitter->gravity_y.min);
    const wf tick = wf_set(MOTE_TICK_SECONDS);
    const wi next_tick = wi_set((mote_stamp)scene->tick + MOTE_STEPS_PER_TICK);
    EACH_VECTOR(i, count) {
        int slot = first + i;
        wi key = wi_load(mote_ints(&pool, MOTE_KEY) + slot);
        wf age_then = wf_from_int(wi_sub(next_tick, wi_load(mote_ints(&pool, MOTE_BIRTH) + slot)));
        wf length = wf_min(wf_times(age_then, MOTE_STEP_SECONDS / 2), tick);
        wvec velocity = load_pair(&pool, MOTE_VX, slot);
        wvec place = wv_mul_add(velocity, tick, load_pair(&pool, MOTE_X, slot));
        wvec central = wv_turn(place, (wvec){throw_die(outward, key), throw_die(sideways, key)});
        velocity = wv_mul_add(wv_mul_add(central, wf_reciprocal(wv_length(place)), gravity), length, velocity);
        store_pair(&pool, MOTE_X, slot, place, count - i);
        store_pair(&pool, MOTE_VX, slot, velocity, count - i);
    }
}

static void step(const mote_scene *scene, int first, int count) {
    if (!mote_pool_has(scene->pool, MOTE_MOMENTUM_X) && mote_has_plain_forces(scene->emitter)) {
        step_plainly(scene, first, count);
        return;
    }
    const mote_pool pool = *scene->pool;
    bool has_momentum = mote_pool_has(&pool, MOTE_MOMENTUM_X);
    mote_chunk chunk;
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        load_ages(scene, &chunk, scene->tick);
        EACH_VECTOR(i, chunk.count) {
            int slot = first + done + i;
            wf tick = wf_set(MOTE_TICK_SECONDS);
            wv_store(chunk.x + i, chunk.y + i, wv_add(load_pair(&pool, MOTE_X, slot), travel(&pool, slot, tick)));
            wf_store(chunk.size + i, wf_times(wf_add(wf_min(wf_load(chunk.age + i), tick), tick), 0.5f));
        }
        accelerate(scene, &chunk, has_momentum ? MOTE_MOMENTUM_X : MOTE_VX);
        if (has_momentum) {
            load_ages(scene, &chunk, scene->tick + MOTE_STEPS_PER_TICK / 2);
            keep_momentum(scene, &chunk, MOTE_MOMENTUM_X);
        }
        store_motion(scene, &chunk);
    }
}

static void unfold(const mote_scene *scene, int first, int count) {
    mote_chunk chunk;
    wf elapsed = wf_set((float)(scene->now - scene->tick) * MOTE_STEP_SECONDS);
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        load_ages(scene, &chunk, scene->now);
        sum_forces(scene, &chunk);
        EACH_VECTOR(i, chunk.count) {
            wf age = wf_load(chunk.age + i);
            wvec gravity = wv_load(chunk.vx + i, chunk.vy + i),
                 launched = load_pair(scene->pool, MOTE_VX, chunk.first + i);
            wvec place = wv_mul_add(wv_mul_add(gravity, wf_times(age, 0.5f), launched), age,
                                    load_pair(scene->pool, MOTE_X, chunk.first + i));
            // The velocity is that of the middle of the time that it has been, or will be, alive in this tick.
            wf age_at_tick = wf_sub(age, elapsed);
            wf middle =
                wf_times(wf_add(wf_max(age_at_tick, wf_set(0)), wf_add(age_at_tick, wf_set(MOTE_TICK_SECONDS))), 0.5f);
            wvec velocity = wv_mul_add(gravity, middle, launched);
            wv_store(chunk.x + i, chunk.y + i, wv_sub(place, wv_scale(velocity, elapsed)));
            wv_store(chunk.vx + i, chunk.vy + i, velocity);
        }
        store_motion(scene, &chunk);
    }
}
