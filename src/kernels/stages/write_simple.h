// Writing the quads of MOTE_SIMPLE_QUADS: a parabola, a stepped path or an orbit, and straight ramps between random
// ends. It works from copies, so that the compiler knows that storing vertices leaves them be.

enum {
    // The whole of a life, in 16 bits.
    FIXED_LIFE_BITS = 14,
    FIXED_LIFE = 1 << FIXED_LIFE_BITS,
};

typedef struct wrange {
    wi multiplier;
    wf middle, scale;
} wrange;

typedef struct wramp {
    wrange start, end;
} wramp;

typedef struct simple_program {
    wramp size, rotation;
    wvec half_gravity;
    wpolar polar;
    wf elapsed; // in the tick
    wh color_multipliers[4];
    wh color_middles[4], color_widths[4], color_floor, color_ceiling;
    wf color_pace;
    mote_paint paint; // for colours of MOTE_FIXED_ONE * FIXED_LIFE
    bool paints;
    bool floors_size, clamps_color;
} simple_program;

WIDE wrange widen_range(const mote_random_range *range, float factor) {
    return (wrange){wi_set(range->multiplier), wf_set(range->middle * factor), wf_set(range->scale * factor)};
}

WIDE wramp widen_ramp(const mote_parameter *parameter, float factor) {
    return (wramp){widen_range(&parameter->start, factor), widen_range(&parameter->end, factor)};
}

WIDE wf sample_wide_range(const wrange *range, wi key) {
    return wf_mul_add(wf_from_int(wi_mul(key, range->multiplier)), range->scale, range->middle);
}

WIDE wf follow_ramp(const wramp *ramp, wi key, wf progress) {
    return wf_mix(sample_wide_range(&ramp->start, key), sample_wide_range(&ramp->end, key), progress);
}

WIDE wh both_halves(uint32_t half) {
    return wh_of(wi_set(half * 0x10001u));
}

WIDE void simplify(simple_program *simple, const input *in, const mote_paint *paint) {
    const mote_program *program = in->program;
    const float unit = 1.0f / (MOTE_FIXED_ONE * FIXED_LIFE);
    simple->size = widen_ramp(&program->size, 1);
    simple->rotation = widen_ramp(&program->rotation, HALF_TURNS_PER_DEGREE);
    simple->half_gravity = wv_set(program->gravity_x.start.middle / 2, program->gravity_y.start.middle / 2);
    simple->polar = polar_terms(mote_polar_terms);
    simple->elapsed = wf_set((float)(in->now - in->tick) * MOTE_STEP_SECONDS);
    simple->floors_size = program->size.floored;
    simple->clamps_color = program->fixed_color.clamps;
    simple->paint = *paint;
    simple->paints = paint->premultiply || paint->tinted || paint->color_scale != 255 || paint->alpha_scale != 255;
    simple->paint.color_scale *= paint->premultiply ? unit * unit : unit;
    simple->paint.alpha_scale *= unit;
    simple->paint.least_alpha *= MOTE_FIXED_ONE * FIXED_LIFE;
    // Unpainted channels are cut short to bytes, so they start half a step up.
    uint32_t rounding = simple->paints ? 0 : 1u << (MOTE_FIXED_BYTE_BITS - 1);
    simple->color_floor = both_halves(rounding);
    simple->color_ceiling = both_halves(MOTE_FIXED_ONE + rounding);
    UNROLLED for (int n = 0; n < 4; n++) {
        simple->color_middles[n] = wh_add(wh_of(wi_set(program->fixed_color.middle[n])), simple->color_floor);
        simple->color_multipliers[n] = wh_of(wi_set(program->fixed_color.multiplier[n]));
        simple->color_widths[n] = wh_of(wi_set(program->fixed_color.width[n]));
    }
    simple->color_pace = wf_set(program->fixed_color.ramps ? FIXED_LIFE : 0);
}

// What find_color gives, to a tenth of a byte's step, for a third of the work: a lane holds both ends of a channel.
WIDE wbytes find_simple_color(const simple_program *simple, wi key, wf progress) {
    // The fraction lived weighs the high half, and the rest of life the low.
    wi lived = wi_bits(wf_mul_add(progress, simple->color_pace, wf_set(ROUNDER)));
    wh weights = wh_of(wi_add(wi_shift_left(lived, 16), wi_sub(wi_bits(wf_set(ROUNDER + FIXED_LIFE)), lived)));
    wh ends[4];
    UNROLLED for (int n = 0; n < 4; n++) {
        wh bits = wh_mul(wh_of(key), simple->color_multipliers[n]);
        ends[n] = wh_add(wh_mul_high(bits, simple->color_widths[n]), simple->color_middles[n]);
    }
    if (SET_ASIDE(simple->clamps_color)) {
        UNROLLED for (int n = 0; n < 4; n++) {
            ends[n] = wh_min(wh_max(ends[n], simple->color_floor), simple->color_ceiling);
        }
    }
    wbytes bytes;
    wcolor color;
    UNROLLED for (int n = 0; n < 4; n++) {
        wi channel = wh_dot(ends[n], weights);
        color.channels[n] = wf_from_int(channel);
        bytes.channels[n] = wi_shift_right(channel, MOTE_FIXED_BYTE_BITS + FIXED_LIFE_BITS);
    }
    return simple->paints ? paint_bytes(&simple->paint, color) : bytes;
}

WIDE wvec simple_orbit(const mote_program *program, wi key, wf age, wf progress) {
    wf radius = wf_mix(sample_range(&program->orbit_radius.start, key), sample_range(&program->orbit_radius.end, key),
                       progress);
    return orbit_place(radius, sample_range(&program->orbit_angle.start, key),
                       sample_range(&program->orbit_speed.start, key), age);
}

WIDE wquad find_simple_quads(const input *in, const simple_program *simple, const mote_frame_tables *frames,
                             const wparticle *p, bool usual) {
    const mote_pool *pool = &in->pool;
    wvec place = load_pair(pool, MOTE_VX, p->slot);
    if (has(in, MOTE_INPUT_STEPPED)) {
        place = wv_mul_add(place, simple->elapsed, load_pair(pool, MOTE_X, p->slot));
    } else {
        place = wv_scale(wv_mul_add(simple->half_gravity, p->age, place), p->age);
    }
    if (SET_ASIDE(has(in, MOTE_HAS_ORBIT))) {
        place = wv_add(simple_orbit(in->program, p->key, p->age, p->progress), place);
    }
    place = wv_add(place, load_pair(pool, MOTE_ANCHOR_X, p->slot));

    wf size = SET_ASIDE(simple->floors_size) ? ramp_at(&in->program->size, p->key, p->progress)
                                             : follow_ramp(&simple->size, p->key, p->progress);
    wvec turn = SET_ASIDE(!has(in, MOTE_HAS_ROTATION))
                    ? wv_scale(wv_of(in->program->fixed_turn), size)
                    : wv_polar_by(&simple->polar, size, follow_ramp(&simple->rotation, p->key, p->progress));
    wquad quad = {.right = {turn.x, wf_negate(turn.y)}, .up = {turn.y, turn.x}};
    if (SET_ASIDE(has(in, MOTE_INPUT_OUTER_MOVES))) {
        wtransform outer = wt_of(in->outer);
        place = place_by(outer, place);
        quad.right = turn_by(outer, quad.right);
        quad.up = turn_by(outer, quad.up);
    }
    // A shuffle takes any index.
    quad.frame = usual && CAN_PERMUTE ? load_ints(pool, MOTE_CHOICE, p->slot)
                                      : load_choices(pool, p->slot, frames->choice_count);
    quad.pivot = place;
    return quad;
}

// `usual` promises what is_usual checks, so that the loop is built without those branches.
WIDE void write_simple_quads(const input *shared, int first, int end, mote_vertex_output *output, bool compact,
                             bool usual) {
    input in = {.program = shared->program,
                .pool = shared->pool,
                .features = shared->features,
                .now = shared->now,
                .tick = shared->tick,
                .outer = shared->outer};
    mote_frame_tables frames = *shared->frames;
    simple_program simple;
    simplify(&simple, &in, &output->paint);
    frames.frames.fields = sizeof(mote_sprite_frame) / sizeof(float);
    if (usual) {
        in.features = (in.features & (MOTE_INPUT_STEPPED | MOTE_HAS_ORBIT)) | MOTE_HAS_ROTATION;
        simple.floors_size = simple.paint.tinted = false;
        frames.frames.count = CAN_PERMUTE ? MOTE_TABLE_BANK : INT32_MAX;
    }
    const wi now = wi_set((mote_stamp)in.now);
    _Alignas(MOTE_LINE_BYTES) char buffer[WRITER_BYTES];
    writer w = open_writer(output, buffer, end - first);
    while (first < end) {
        const span next = take_span(&w, &first, &end, quad_size(compact));
        char *to = next.to;
        EACH_VECTOR(slot, next.first, next.end) {
            fetch_ahead(to, WIDTH > 1 ? WIDTH * quad_size(compact) : 0);
            wparticle p = {.slot = slot, .now = now, .key = load_ints(&in.pool, MOTE_KEY, slot)};
            wi birth = load_ints(&in.pool, MOTE_BIRTH, slot);
            wf steps = wf_from_int(wi_sub(now, birth));
            p.age = wf_times(steps, MOTE_STEP_SECONDS);
            p.progress = wf_div(steps, wf_from_int(wi_sub(load_ints(&in.pool, MOTE_DEATH, slot), birth)));
            uint32_t lanes = wm_bits(is_alive(&in.pool, slot, now)) & next.lanes;
            wquad quad = find_simple_quads(&in, &simple, &frames, &p, usual);
            to = put_quads(to, compact, lanes, &frames.frames, &quad, find_simple_color(&simple, p.key, p.progress));
        }
        finish_span(&w, &next, to, quad_size(compact));
    }
    close_writer(&w);
}

WIDE bool is_usual(const input *in, const mote_vertex_output *output) {
    return has(in, MOTE_HAS_ROTATION) && !has(in, MOTE_INPUT_OUTER_MOVES) && !in->program->size.floored &&
           !output->paint.tinted &&
           (CAN_PERMUTE ? in->frames->frames.count <= MOTE_TABLE_BANK : in->frames->frames.count > 1);
}

OUT_OF_LINE void write_simple_records(const input *in, int first, int end, mote_vertex_output *output) {
    if (is_usual(in, output)) {
        write_simple_quads(in, first, end, output, true, true);
    } else {
        write_simple_quads(in, first, end, output, true, false);
    }
}

OUT_OF_LINE void write_simple_vertices(const input *in, int first, int end, mote_vertex_output *output) {
    write_simple_quads(in, first, end, output, false, false);
}

WIDE bool has_simple_quads(const input *in) {
    uint32_t columns =
        has(in, MOTE_INPUT_STEPPED) ? MOTE_COLUMNS(MOTE_BIRTH, MOTE_Y) : MOTE_COLUMNS(MOTE_BIRTH, MOTE_VY);
    return has(in, MOTE_SIMPLE_QUADS) && in->pool.columns == columns && !has(in, MOTE_INPUT_POSED) &&
           in->frames->flipbooks.count == 0;
}
