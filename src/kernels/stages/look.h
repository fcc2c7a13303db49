// How particles look: size, rotation, colour and cel. All are functions of key and age, and nothing is integrated.

WIDE void find_sizes(const mote_scene *scene, mote_chunk *chunk) {
    evaluate(chunk, &scene->emitter->size, MOTE_PROP_SIZE, &chunk->size);
    if (mote_pool_has(scene->pool, MOTE_SCALE)) {
        multiply_row(chunk->size, chunk_floats(scene, chunk, MOTE_SCALE), chunk->count);
    }
}

static void add_spin(const mote_emitter *emitter, mote_chunk *chunk) {
    EACH_VECTOR(i, chunk->count) {
        wf age = wf_load(chunk->age + i), spin = throw_value(&emitter->spin, MOTE_PROP_SPIN, wi_load(chunk->key + i));
        spin = wf_mul_add(age, wf_set(emitter->spin_acceleration / 2), spin);
        wf_store(chunk->rotation + i, wf_clamp(wf_mul_add(spin, age, wf_load(chunk->rotation + i)), -3e8f, 3e8f));
    }
}

static void align_rotations(const mote_scene *scene, mote_chunk *chunk) {
    bool to_launch = scene->emitter->align == MOTE_ALIGN_LAUNCH;
    EACH_VECTOR(i, chunk->count) {
        wf heading = to_launch ? wf_load(chunk_floats(scene, chunk, MOTE_HEADING) + i)
                               : wv_angle(wv_load(chunk->vx + i, chunk->vy + i));
        wf_store(chunk->rotation + i, wf_sub(wf_load(chunk->rotation + i), heading));
    }
}

WIDE void find_rotations(const mote_scene *scene, mote_chunk *chunk) {
    const mote_emitter *emitter = scene->emitter;
    evaluate(chunk, &emitter->rotation, MOTE_PROP_ROTATION, &chunk->rotation);
    if (mote_spins(emitter)) {
        add_spin(emitter, chunk);
    }
    if (emitter->align != MOTE_ALIGN_NONE) {
        align_rotations(scene, chunk);
    }
}

static void apply_own_tints(const mote_scene *scene, mote_chunk *chunk) {
    const uint32_t *tints = chunk_ints(scene, chunk, MOTE_TINT);
    EACH_VECTOR(i, chunk->count) {
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            wf byte = wf_from_int(wi_and(wi_shift_right(wi_load(tints + i), 8 * channel), wi_set(255)));
            wf_store(chunk->color[channel] + i, wf_mul(wf_load(chunk->color[channel] + i), wf_div(byte, wf_set(255))));
        }
    }
}

static void clamp_colors(mote_chunk *chunk) {
    for (int channel = 0; channel < 4; channel++) {
        EACH_VECTOR(i, chunk->count) {
            wf_store(chunk->color[channel] + i, wf_clamp(wf_load(chunk->color[channel] + i), 0, 1));
        }
    }
}

// Leaves them within rounding of 0..1.
static void find_colors(const mote_scene *scene, mote_chunk *chunk) {
    const mote_emitter *emitter = scene->emitter;
    evaluate_color(chunk, &emitter->color, MOTE_PROP_COLOR, emitter->color_overshoot);
    bool faded = !mote_is_always(&emitter->alpha, 1);
    if (faded) {
        evaluate(chunk, &emitter->alpha, MOTE_PROP_ALPHA, &chunk->spare[0]);
        multiply_row(chunk->color[3], chunk->spare[0], chunk->count);
    }
    if (faded || emitter->color_overshoot) {
        clamp_colors(chunk);
    }
    if (mote_pool_has(scene->pool, MOTE_TINT)) {
        apply_own_tints(scene, chunk);
    }
}

WIDE void load_flipbooks(const mote_frame_set *frame_set, const uint32_t *choices, int row, wf out[4]) {
    const float *rows = (const float *)(const void *)frame_set->flipbooks + (size_t)row * 4;
    if (frame_set->choice_count > 1) {
        wf_load_rows(out, rows, choices, sizeof(mote_flipbook) / sizeof(float));
        return;
    }
    UNROLLED for (int n = 0; n < 4; n++) {
        out[n] = wf_set(rows[n]);
    }
}

static void turn_flipbooks(const mote_frame_set *frame_set, mote_chunk *chunk) {
    EACH_VECTOR(i, chunk->count) {
        wf layout[4], speed[4];
        load_flipbooks(frame_set, chunk->cel + i, 0, layout);
        load_flipbooks(frame_set, chunk->cel + i, 1, speed);
        wf first = layout[0], count = layout[1], wrap = layout[2], scatter = layout[3];
        wf start = wf_truncate(wf_mul(throw_unit(wi_load(chunk->key + i), MOTE_PROP_CLIP_RANDOM_START, 0), scatter));
        wf played = wf_mul_add(wf_load(chunk->age + i), speed[0], wf_mul(wf_load(chunk->lived + i), speed[1]));
        // The nudge keeps a flipbook at the screen's own rate from stuttering on rounding.
        wf step = wf_truncate(wf_clamp(wf_add(wf_add(played, start), wf_set(0.001f)), 0, 0x1p22f));
        step = wf_sub(step, wf_mul(wf_truncate(wf_mul(wf_add(step, wf_set(0.5f)), wrap)), count));
        step = wf_max(wf_min(step, wf_sub(count, wf_set(1))), wf_set(0));
        wi_store(chunk->cel + i, wi_truncate(wf_add(first, step)));
    }
}

WIDE void find_cels(const mote_scene *scene, mote_chunk *chunk) {
    const uint32_t *choices = chunk_ints(scene, chunk, MOTE_CHOICE);
    EACH_VECTOR(i, chunk->count) {
        wi_store(chunk->cel + i, wi_load(choices + i));
    }
    if (chunk->count % WIDTH != 0) {
        int last = chunk->count - chunk->count % WIDTH;
        wm wanted = wi_greater(wi_set((uint32_t)(chunk->count - last)), lane_numbers());
        wi_store(chunk->cel + last, wi_bits(wf_select(wanted, wf_from_bits(wi_load(choices + last)), wf_set(0))));
    }
    if (scene->frame_set->flipbooks) {
        turn_flipbooks(scene->frame_set, chunk);
    }
}

static void inspect(const mote_scene *scene, int first, int count, mote_chunk *chunk) {
    begin_chunk(chunk, scene, first, count);
    place_particles(scene, chunk, true);
    enter_world(scene, chunk);
    find_sizes(scene, chunk);
    find_rotations(scene, chunk);
    find_colors(scene, chunk);
    clamp_colors(chunk);
    find_cels(scene, chunk);
    EACH_VECTOR(i, chunk->count) {
        wvec velocity = turn_by(world_frame(scene, first + i), wv_load(chunk->vx + i, chunk->vy + i));
        wv_store(chunk->vx + i, chunk->vy + i, velocity);
    }
}
