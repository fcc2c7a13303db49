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

WIDE wvec point_force(const input *in, const wparticle *p, int index, wvec place) {
    const mote_force *force = &in->program->forces[index];
    wf strength = drive_item(in, p, MOTE_PROP_FORCE_STRENGTH, index, wf_set(force->strength));
    wvec push =
        force->type == MOTE_FORCE_ATTRACTOR ? (wvec){wf_negate(strength), wf_set(0)} : (wvec){wf_set(0), strength};
    wf radius = drive_item(in, p, MOTE_PROP_FORCE_RADIUS, index, wf_set(force->radius));
    wf fade = wf_select(wf_less(wf_set(0), radius), wf_div(wf_set(1), wf_max(radius, wf_set(1e-9f))), wf_set(0));
    wvec centre = {drive_item(in, p, MOTE_PROP_FORCE_X, index, wf_set(force->x)),
                   drive_item(in, p, MOTE_PROP_FORCE_Y, index, wf_set(force->y))};
    if (SET_ASIDE(force->pinned)) {
        centre = unplace_by(world_frames(in, p->slot), wv_of(force->pin));
    }
    wvec away = wv_sub(place, centre);
    wf distance = wv_length(away);
    wf reach = wf_max(wf_sub(wf_set(1), wf_mul(distance, fade)), wf_set(0));
    return wv_turn(wv_scale(away, wf_mul(reach, wf_reciprocal(distance))), push);
}

WIDE wvec sum_forces(const input *in, const wnoise *noise, const wparticle *p, wvec place) {
    const mote_program *program = in->program;
    wvec sum = wv_set(0, 0);
    if (has(in, MOTE_HAS_GRAVITY)) {
        sum = (wvec){evaluate(&program->gravity_x, p->key, p->progress),
                     evaluate(&program->gravity_y, p->key, p->progress)};
        sum = drive_pair(in, p, MOTE_PROP_GRAVITY_X, MOTE_PROP_GRAVITY_Y, sum);
        if (SET_ASIDE(has(in, MOTE_HAS_UPRIGHT_GRAVITY) && has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS))) {
            sum = stand_upright(in, p->slot, sum);
        }
    }
    if (SET_ASIDE(has(in, MOTE_HAS_CENTRAL_FORCE))) {
        wvec strengths = {value_of(in, p, &program->radial_acceleration, MOTE_PROP_RADIAL_ACCELERATION),
                          value_of(in, p, &program->tangential_acceleration, MOTE_PROP_TANGENTIAL_ACCELERATION)};
        sum = wv_add(central_force(place, strengths), sum);
    }
    if (noise) {
        wf strength = value_of(in, p, &program->noise_strength, MOTE_PROP_NOISE_STRENGTH);
        wvec in_space = wv_add(place, load_pair(&in->pool, MOTE_ANCHOR_X, p->slot));
        sum = wv_mul_add(noise_at(noise, in_space), strength, sum);
    }
    for (int n = 0; n < program->force_count; n++) {
        sum = wv_add(sum, point_force(in, p, n, place));
    }
    return sum;
}
