// Accelerations, at places in the birth frames.

// Undoes the frame's turning and mirroring, but not its scale.
WIDE wvec stand_upright(const input *in, int slot, wvec gravity) {
    wtransform t = world_frames(in, slot);
    return unturn_by(t, wv_scale(gravity, wf_sqrt(wf_abs(determinant(t)))));
}

WIDE wvec central_force(wvec place, wvec radial_and_tangential) {
    return wv_scale(wv_turn(place, radial_and_tangential), wf_reciprocal(wv_length(place)));
}

// The noise field at one tick.
typedef struct wnoise {
    wf low, high;
    struct {
        wvec frequency, push;
        wf phase; // in turns
    } waves[MOTE_NOISE_WAVES];
} wnoise;

// Returns NULL if the program has no noise.
WIDE const wnoise *prepare_noise(const input *in, wnoise *noise) {
    if (!has(in, MOTE_HAS_NOISE)) {
        return NULL;
    }
    uint32_t ticks = (uint32_t)((uint64_t)in->tick / MOTE_STEPS_PER_TICK);
    noise->high = wf_set(in->program->noise_extent);
    noise->low = wf_negate(noise->high);
    UNROLLED for (int n = 0; n < MOTE_NOISE_WAVES; n++) {
        const mote_noise_wave *wave = &in->program->noise[n];
        float phase = (float)(int32_t)(wave->phase + ticks * wave->phase_per_tick) * 0x1p-32f;
        if (SET_ASIDE(in->noise_origin)) {
            double turns =
                in->noise_origin[0] * (double)wave->frequency.x + in->noise_origin[1] * (double)wave->frequency.y;
            phase -= (float)(turns - floor(turns));
        }
        noise->waves[n].frequency = wv_of(wave->frequency);
        noise->waves[n].push = wv_of(wave->push);
        noise->waves[n].phase = wf_set(phase);
    }
    return noise;
}

// The field has no sources or sinks whatever the waves' profile, so a parabola can stand in for the sine.
WIDE wvec noise_at(const wnoise *noise, wvec place) {
    place = (wvec){wf_min(wf_max(place.x, noise->low), noise->high), wf_min(wf_max(place.y, noise->low), noise->high)};
    wvec pushes[MOTE_NOISE_WAVES];
    UNROLLED for (int n = 0; n < MOTE_NOISE_WAVES; n++) {
        wvec frequency = noise->waves[n].frequency;
        wf turns = wf_mul_add(place.x, frequency.x, wf_mul_add(place.y, frequency.y, noise->waves[n].phase));
        turns = wf_sub(turns, wf_round(turns));
        pushes[n] = wv_scale(noise->waves[n].push, wf_mul(turns, wf_sub(wf_set(0.5f), wf_abs(turns))));
    }
    return wv_add(wv_add(pushes[0], pushes[1]), wv_add(pushes[2], pushes[3]));
}

WIDE wvec point_force(const input *in, const mote_force *force, int slot, wvec place) {
    wvec push = force->type == MOTE_FORCE_ATTRACTOR ? wv_set(-force->strength, 0) : wv_set(0, force->strength);
    float fade = force->radius > 0 ? 1 / MOTE_MAX(force->radius, 1e-9f) : 0;
    wvec centre = wv_set(force->x, force->y);
    if (SET_ASIDE(force->pinned)) {
        centre = unplace_by(world_frames(in, slot), wv_of(force->pin));
    }
    wvec away = wv_sub(place, centre);
    wf distance = wv_length(away);
    wf reach = wf_max(wf_sub(wf_set(1), wf_times(distance, fade)), wf_set(0));
    return wv_turn(wv_scale(away, wf_mul(reach, wf_reciprocal(distance))), push);
}

WIDE wvec sum_forces(const input *in, const wnoise *noise, const wparticle *p, wvec place) {
    const mote_program *program = in->program;
    wvec sum = wv_set(0, 0);
    if (has(in, MOTE_HAS_GRAVITY)) {
        sum = (wvec){evaluate(&program->gravity_x, p->key, p->progress),
                     evaluate(&program->gravity_y, p->key, p->progress)};
        if (SET_ASIDE(has(in, MOTE_HAS_UPRIGHT_GRAVITY) && has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS))) {
            sum = stand_upright(in, p->slot, sum);
        }
    }
    if (SET_ASIDE(has(in, MOTE_HAS_CENTRAL_FORCE))) {
        wvec strengths = {evaluate_steady(&program->radial_acceleration, p->key, p->progress),
                          evaluate_steady(&program->tangential_acceleration, p->key, p->progress)};
        sum = wv_add(central_force(place, strengths), sum);
    }
    if (noise) {
        wf strength = evaluate_steady(&program->noise_strength, p->key, p->progress);
        wvec in_space = wv_add(place, load_pair(&in->pool, MOTE_ANCHOR_X, p->slot));
        sum = wv_mul_add(noise_at(noise, in_space), strength, sum);
    }
    for (int n = 0; n < program->force_count; n++) {
        sum = wv_add(sum, point_force(in, &program->forces[n], p->slot, place));
    }
    return sum;
}
