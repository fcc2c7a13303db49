// Accelerations, at the places in the chunk's x and y. They are summed in its vx and vy.

WIDE void add_acceleration(mote_chunk *chunk, int i, wvec acceleration) {
    wv_store(chunk->vx + i, chunk->vy + i, wv_add(wv_load(chunk->vx + i, chunk->vy + i), acceleration));
}

// Undoes the frame's turning and mirroring, but not its scale.
static void stand_gravity_upright(const mote_scene *scene, mote_chunk *chunk) {
    EACH_VECTOR(i, chunk->count) {
        wframe frame = world_frame(scene, chunk->first + i);
        wvec gravity = wv_scale(wv_load(chunk->vx + i, chunk->vy + i), wf_sqrt(wf_abs(determinant(frame))));
        wv_store(chunk->vx + i, chunk->vy + i, unturn_by(frame, gravity));
    }
}

WIDE void add_central_force(const mote_emitter *emitter, mote_chunk *chunk) {
    evaluate(chunk, &emitter->radial_acceleration, MOTE_PROP_RADIAL_ACCELERATION, &chunk->spare[0]);
    evaluate(chunk, &emitter->tangential_acceleration, MOTE_PROP_TANGENTIAL_ACCELERATION, &chunk->spare[1]);
    EACH_VECTOR(i, chunk->count) {
        wvec place = wv_load(chunk->x + i, chunk->y + i);
        wvec outward = wv_scale(place, wf_reciprocal(wv_length(place)));
        add_acceleration(chunk, i, wv_turn(outward, wv_load(chunk->spare[0] + i, chunk->spare[1] + i)));
    }
}

// The curl of a sum of plane waves. Each pushes along its own crests, so the field has no sources or sinks whatever the
// waves' profile, and a parabola can stand in for the sine. No two lengths or rates are in simple ratio.
static void add_noise(const mote_scene *scene, mote_chunk *chunk) {
    static const struct {
        float x, y, frequency, rate;
    } waves[] = {{0.9744f, 0.2250f, 0.437f, 0.311f},
                 {0.3584f, 0.9336f, 0.613f, -0.427f},
                 {-0.4226f, 0.9063f, 0.331f, 0.233f},
                 {-0.8572f, 0.5150f, 0.829f, -0.571f}};
    const mote_emitter *emitter = scene->emitter;
    double time = (double)scene->tick / MOTE_STEPS_PER_SECOND * (double)emitter->noise_rate;
    float phases[4], closeness = 1 / MOTE_MAX(emitter->noise_size, 1e-6f);
    for (int n = 0; n < 4; n++) {
        double turns = time * (double)waves[n].rate + 0.37 * (n + 1);
        phases[n] = (float)(turns - floor(turns));
    }
    evaluate(chunk, &emitter->noise_strength, MOTE_PROP_NOISE_STRENGTH, &chunk->spare[0]);
    const float *anchor_x = chunk_floats(scene, chunk, MOTE_ANCHOR_X),
                *anchor_y = chunk_floats(scene, chunk, MOTE_ANCHOR_Y);
    EACH_VECTOR(i, chunk->count) {
        wvec place = wv_add(wv_load(chunk->x + i, chunk->y + i), wv_load(anchor_x + i, anchor_y + i));
        place = wv_scale(place, wf_set(closeness));
        place = (wvec){wf_clamp(place.x, -1e6f, 1e6f), wf_clamp(place.y, -1e6f, 1e6f)};
        wvec curl = wv_set(0, 0);
        UNROLLED for (int n = 0; n < 4; n++) {
            wf turns = wf_mul_add(place.x, wf_set(waves[n].x * waves[n].frequency),
                                  wf_mul_add(place.y, wf_set(waves[n].y * waves[n].frequency), wf_set(phases[n])));
            turns = wf_sub(turns, wf_round(turns));
            wf swell = wf_mul(turns, wf_sub(wf_set(0.5f), wf_abs(turns)));
            // A swell peaks at 1/16; 11 makes the root mean square of the whole field 1.
            curl = wv_mul_add(wv_set(-11 * waves[n].y, 11 * waves[n].x), swell, curl);
        }
        add_acceleration(chunk, i, wv_scale(curl, wf_load(chunk->spare[0] + i)));
    }
}

static void add_force(const mote_scene *scene, const mote_force *force, mote_chunk *chunk) {
    wvec push = force->type == MOTE_FORCE_ATTRACTOR ? wv_set(-force->strength, 0) : wv_set(0, force->strength);
    float fade = force->radius > 0 ? 1 / MOTE_MAX(force->radius, 1e-9f) : 0;
    EACH_VECTOR(i, chunk->count) {
        wvec centre = wv_set(force->x, force->y);
        if (force->pinned) {
            centre = unplace_by(world_frame(scene, chunk->first + i), centre);
        }
        wvec away = wv_sub(wv_load(chunk->x + i, chunk->y + i), centre);
        wf distance = wv_length(away);
        wf reach = wf_max(wf_sub(wf_set(1), wf_times(distance, fade)), wf_set(0));
        add_acceleration(chunk, i, wv_turn(wv_scale(away, wf_mul(reach, wf_reciprocal(distance))), push));
    }
}

WIDE void sum_forces(const mote_scene *scene, mote_chunk *chunk) {
    const mote_emitter *emitter = scene->emitter;
    evaluate(chunk, &emitter->gravity_x, MOTE_PROP_GRAVITY_X, &chunk->vx);
    evaluate(chunk, &emitter->gravity_y, MOTE_PROP_GRAVITY_Y, &chunk->vy);
    if (emitter->gravity_upright && (is_posed(scene) || !mote_is_unturned(&scene->outer))) {
        stand_gravity_upright(scene, chunk);
    }
    if (mote_has_central_force(emitter)) {
        add_central_force(emitter, chunk);
    }
    if (!mote_is_always(&emitter->noise_strength, 0)) {
        add_noise(scene, chunk);
    }
    for (int n = 0; n < emitter->forces.count; n++) {
        add_force(scene, (const mote_force *)emitter->forces.items + n, chunk);
    }
}
