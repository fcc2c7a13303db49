// Writing the quads of MOTE_SIMPLE_QUADS: a parabola, a stepped path or an orbit, and straight ramps between random
// ends. These emitters are often large, so the work is cut into short loops over a block of slots: the processor then
// overlaps several vectors, where one long chain of arithmetic would keep it waiting. It is done from copies, so that
// the compiler knows that storing vertices leaves them be.

enum {
    // The whole of a life, in 16 bits.
    FIXED_LIFE_BITS = 14,
    FIXED_LIFE = 1 << FIXED_LIFE_BITS,
    BLOCK_SLOTS = 128,
    // That of the layers without a shuffle.
    NARROW_WIDTH = WIDTH == 1 ? 1 : 4,
};

typedef struct wrange {
    wi multiplier;
    wf middle, scale;
} wrange;

typedef struct wramp {
    wrange start, end;
    bool fixed_end;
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

WIDE wramp widen_ramp(const mote_baked_value *baked, float factor) {
    return (wramp){widen_range(&baked->start, factor), widen_range(&baked->end, factor), baked->fixed_end};
}

WIDE wf sample_wide_range(const wrange *range, wi key) {
    return wf_mul_add(wf_from_int(wi_mul(key, range->multiplier)), range->scale, range->middle);
}

WIDE wf follow_ramp(const wramp *ramp, wi key, wf progress) {
    wf end = ramp->fixed_end ? ramp->end.middle : sample_wide_range(&ramp->end, key);
    return wf_mix(sample_wide_range(&ramp->start, key), end, progress);
}

WIDE wh both_halves(uint32_t half) {
    return wh_of(wi_set(half * 0x10001u));
}

WIDE void simplify(simple_program *simple, const input *in, const mote_paint *paint, bool extras) {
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
    simple->paints =
        extras || paint->premultiply || paint->tinted || paint->color_scale != 255 || paint->alpha_scale != 255;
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
// The channels are out of MOTE_FIXED_ONE * FIXED_LIFE.
WIDE wbytes find_fixed_color(const simple_program *simple, wi key, wf progress) {
    // The fraction lived weighs the high half, and the rest of life the low.
    wi lived = wi_bits(wf_mul_add(progress, simple->color_pace, wf_set(ROUNDER)));
    wh weights = wh_of(wi_add(wi_shift_left(lived, 16), wi_sub(wi_bits(wf_set(ROUNDER + FIXED_LIFE)), lived)));
    wh ends[4];
    UNROLLED for (int n = 0; n < 4; n++) {
        wh bits = n == 0 ? wh_of(key) : wh_mul(wh_of(key), simple->color_multipliers[n]);
        ends[n] = wh_add(wh_mul_high(bits, simple->color_widths[n]), simple->color_middles[n]);
    }
    if (SET_ASIDE(simple->clamps_color)) {
        UNROLLED for (int n = 0; n < 4; n++) {
            ends[n] = wh_min(wh_max(ends[n], simple->color_floor), simple->color_ceiling);
        }
    }
    wbytes fixed;
    UNROLLED for (int n = 0; n < 4; n++) {
        fixed.channels[n] = wh_dot(ends[n], weights);
    }
    return fixed;
}

WIDE wbytes find_simple_color(const simple_program *simple, wi key, wf progress) {
    const wbytes fixed = find_fixed_color(simple, key, progress);
    wbytes bytes;
    wcolor color;
    UNROLLED for (int n = 0; n < 4; n++) {
        wi channel = fixed.channels[n];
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

// What one loop leaves for the next, for one vector.
typedef struct simple_particle {
    wvec place, turn; // `turn` is first the size and the angle
    wf progress;
    wbytes bytes;
} simple_particle;

WIDE void follow_simple_ramps(const input *in, const simple_program *simple, int slot, simple_particle *out) {
    const mote_pool *pool = &in->pool;
    wi key = load_ints(pool, MOTE_KEY, slot), birth = load_ints(pool, MOTE_BIRTH, slot);
    wf steps = wf_from_int(wi_sub(wi_set((mote_stamp)in->now), birth)), age = wf_times(steps, MOTE_STEP_SECONDS);
    wf progress = out->progress = wf_div(steps, wf_from_int(wi_sub(load_ints(pool, MOTE_DEATH, slot), birth)));
    wvec place = load_pair(pool, MOTE_VX, slot);
    if (has(in, MOTE_INPUT_STEPPED)) {
        place = wv_mul_add(place, simple->elapsed, load_pair(pool, MOTE_X, slot));
    } else {
        place = wv_scale(wv_mul_add(simple->half_gravity, age, place), age);
    }
    if (SET_ASIDE(has(in, MOTE_HAS_ORBIT))) {
        place = wv_add(simple_orbit(in->program, key, age, progress), place);
    }
    out->place = wv_add(place, load_pair(pool, MOTE_ANCHOR_X, slot));
    out->turn.x = SET_ASIDE(simple->floors_size) ? ramp_at(&in->program->size, key, progress)
                                                 : follow_ramp(&simple->size, key, progress);
    if (has(in, MOTE_HAS_ROTATION)) {
        out->turn.y = follow_ramp(&simple->rotation, key, progress);
    }
}

WIDE wvec turn_simply(const input *in, const simple_program *simple, const simple_particle *p) {
    return has(in, MOTE_HAS_ROTATION) ? wv_polar_by(&simple->polar, p->turn.x, p->turn.y)
                                      : wv_scale(wv_of(in->program->fixed_turn), p->turn.x);
}

WIDE void turn_and_paint(const input *in, const simple_program *simple, int slot, simple_particle *p) {
    p->turn = turn_simply(in, simple, p);
    p->bytes = find_simple_color(simple, load_ints(&in->pool, MOTE_KEY, slot), p->progress);
}

// In place of turn_and_paint, for a block: see drive_simple.h.
OUT_OF_LINE void finish_with_extras(const input *in, const simple_program *simple, int first, int end,
                                    simple_particle *particles);

WIDE wquad find_simple_quads(const input *in, const simple_particle *p, wi frame) {
    wquad quad = {
        .pivot = p->place, .right = {p->turn.x, wf_negate(p->turn.y)}, .up = {p->turn.y, p->turn.x}, .frame = frame};
    if (SET_ASIDE(has(in, MOTE_INPUT_OUTER_MOVES))) {
        wtransform outer = wt_of(in->outer);
        quad.pivot = place_by(outer, quad.pivot);
        quad.right = turn_by(outer, quad.right);
        quad.up = turn_by(outer, quad.up);
    }
    return quad;
}

// As put_quads, where frames must be fetched lane by lane: their UVs then need not pass through the vectors at all.
WIDE char *put_records_from_rows(char *to, uint32_t lanes, const float *frames, const uint32_t *indices,
                                 const wquad *quad, wbytes bytes) {
    const size_t fields = sizeof(mote_sprite_frame) / sizeof(float);
    uint32_t index[WIDTH];
    UNROLLED for (int n = 0; n < WIDTH; n++) {
        index[n] = indices[n];
    }
    wf frame[4];
    wf_load_rows(frame, frames + FIELD_OF(mote_sprite_frame, compact_width), index, fields);
    wvec corner = top_left_of(quad, frame + 2), across = wv_scale(quad->right, frame[0]),
         down = wv_scale(quad->up, frame[1]);
    wf_store_long_rows(to, sizeof(mote_record), lanes,
                       (wf[]){corner.x, corner.y, corner.x, corner.y, pack_edge(across.x, bytes.channels[0]),
                              pack_edge(across.y, bytes.channels[1]), pack_edge(down.x, bytes.channels[2]),
                              pack_edge(down.y, bytes.channels[3])});
    UNROLLED for (int n = 0; n < NARROW_WIDTH; n++) {
        memcpy(to + row_offset(lanes, n, sizeof(mote_record)) + offsetof(mote_record, u0), frames + index[n] * fields,
               2 * sizeof(uint32_t));
    }
    return to + row_offset(lanes, NARROW_WIDTH, sizeof(mote_record));
}

// `usual` promises what is_usual checks, so that the loop is built without those branches.
WIDE void write_simple_quads(const input *shared, int first, int end, mote_vertex_output *output, bool compact,
                             bool usual, bool extras) {
    input in;
    in.program = shared->program;
    in.pool = shared->pool;
    in.features = shared->features;
    in.now = shared->now;
    in.tick = shared->tick;
    in.outer = shared->outer;
    mote_frame_tables frames = *shared->frames;
    simple_program simple;
    simplify(&simple, &in, &output->paint, extras);
    frames.frames.fields = sizeof(mote_sprite_frame) / sizeof(float);
    if (usual) {
        in.features = (in.features & (MOTE_INPUT_STEPPED | MOTE_HAS_ORBIT)) | MOTE_HAS_ROTATION;
        simple.floors_size = simple.paint.tinted = false;
        frames.frames.count = MOTE_TABLE_BANK;
    }
    const wi now = wi_set((mote_stamp)in.now);
    const bool fetches = WIDTH > 1 && output->cold;
    _Alignas(MOTE_LINE_BYTES) char buffer[WRITER_BYTES];
    writer w = open_writer(output, buffer, end - first);
    while (first < end) {
        const span next = take_span(&w, &first, &end, quad_size(compact));
        char *to = next.to;
        for (int block = next.first; block < next.end; block += BLOCK_SLOTS) {
            const int block_end = MOTE_MIN(block + BLOCK_SLOTS, next.end);
            simple_particle particles[BLOCK_SLOTS / WIDTH], *p = particles;
            EACH_VECTOR(slot, block, block_end) {
                follow_simple_ramps(&in, &simple, slot, p++);
            }
            if (extras) {
                finish_with_extras(shared, &simple, block, block_end, particles);
            }
            p = particles;
            EACH_VECTOR(slot, block, WIDTH > 1 && !extras ? block_end : block) {
                turn_and_paint(&in, &simple, slot, p++);
            }
            p = particles;
            EACH_VECTOR(slot, block, block_end) {
                simple_particle due = *p++;
                // With one lane, a third loop costs more than it hides.
                if (WIDTH == 1 && !extras) {
                    turn_and_paint(&in, &simple, slot, &due);
                }
                uint32_t lanes = wm_bits(is_alive(&in.pool, slot, now)), last_choices[WIDTH];
                const uint32_t *choices = mote_ints(&in.pool, MOTE_CHOICE) + slot;
                if (SET_ASIDE(WIDTH > 1 && block_end - slot < WIDTH)) {
                    lanes &= first_lanes(block_end - slot);
                    wi_store(last_choices, load_choices(&in.pool, slot, frames.choice_count));
                    choices = last_choices;
                }
                const wquad quad = find_simple_quads(&in, &due, wi_load(choices));
                if (fetches) {
                    fetch_ahead(to, WIDTH * quad_size(compact));
                }
                if (usual && !CAN_PERMUTE) {
                    to = put_records_from_rows(to, lanes, frames.frames.entries, choices, &quad, due.bytes);
                } else {
                    to = put_quads(to, compact, lanes, &frames.frames, &quad, due.bytes);
                }
            }
        }
        finish_span(&w, &next, to, quad_size(compact));
    }
    close_writer(&w);
}

WIDE bool is_usual(const input *in, const mote_vertex_output *output) {
    return has(in, MOTE_HAS_ROTATION) && !has(in, MOTE_INPUT_OUTER_MOVES) && !in->program->size.floored &&
           !output->paint.tinted && (!CAN_PERMUTE || in->frames->frames.count <= MOTE_TABLE_BANK);
}

OUT_OF_LINE void write_simple_records(const input *in, int first, int end, mote_vertex_output *output) {
    if (is_usual(in, output)) {
        write_simple_quads(in, first, end, output, true, true, false);
    } else {
        write_simple_quads(in, first, end, output, true, false, false);
    }
}

OUT_OF_LINE void write_simple_vertices(const input *in, int first, int end, mote_vertex_output *output) {
    write_simple_quads(in, first, end, output, false, false, false);
}

OUT_OF_LINE void write_simple_with_extras(const input *in, int first, int end, mote_vertex_output *output) {
    if (output->layout == MOTE_LAYOUT_COMPACT && is_usual(in, output)) {
        write_simple_quads(in, first, end, output, true, true, true);
    } else if (output->layout == MOTE_LAYOUT_COMPACT) {
        write_simple_quads(in, first, end, output, true, false, true);
    } else {
        write_simple_quads(in, first, end, output, false, false, true);
    }
}

WIDE bool has_simple_quads(const input *in) {
    uint32_t columns =
        has(in, MOTE_INPUT_STEPPED) ? MOTE_COLUMNS(MOTE_BIRTH, MOTE_Y) : MOTE_COLUMNS(MOTE_BIRTH, MOTE_VY);
    return has(in, MOTE_SIMPLE_QUADS) && in->pool.columns == columns && !has(in, MOTE_INPUT_POSED) &&
           in->frames->flipbooks.count == 0;
}
