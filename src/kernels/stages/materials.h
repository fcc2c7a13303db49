// Writing material records. This is a pass of its own, so that the loops that write quads know nothing of materials.

WIDE wi to_fixed(wf value, float unit) {
    return wi_truncate(wf_mul_add(value, wf_set(unit), wf_set(0.5f)));
}

WIDE wf pack_halves(wi low, wi high) {
    return wf_from_bits(wi_or(low, wi_shift_left(high, 16)));
}

// The fraction of a frame, out of 65536.
WIDE wi scroll_offset(wf speed, wf age) {
    wf frames = wf_clamp(wf_mul(speed, age), -0x1p22f, 0x1p22f);
    return wi_and(wi_truncate(wf_times(wf_sub(frames, wf_truncate(frames)), 65536)), wi_set(0xFFFF));
}

WIDE void store_materials(const input *in, const wparticle *p, uint32_t features, uint16_t number, char *to,
                          ptrdiff_t size, uint32_t lanes) {
    const mote_material_program *material = &in->program->material;
    const wi frame = find_frames(in, p);
    wf uv[4], rest[4];
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, compact_uv), 4, uv);
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, extent), 4, rest);
    const wi random = wi_and(wi_mul(p->key, wi_set(mote_multiplier(MOTE_PROP_SHADER, 0))), wi_set(0xFFFF0000u));
    wi dissolve = wi_set(0), glow = wi_set(0);
    wf scroll = wf_set(0), distortion = wf_set(0);
    if (features & MOTE_DISSOLVES) {
        dissolve = to_fixed(find_dissolve(in, p), 65535);
    }
    if (features & MOTE_GLOWS) {
        glow = to_fixed(wf_clamp(value_of(in, p, &material->glow, MOTE_PROP_GLOW), 0, 16), MOTE_GLOW_UNIT);
    }
    if (features & MOTE_SCROLLS) {
        const wvec speed = drive_pair(in, p, MOTE_PROP_SCROLL_X, MOTE_PROP_SCROLL_Y, wv_of(material->scroll));
        scroll = pack_halves(scroll_offset(speed.x, p->age), scroll_offset(speed.y, p->age));
    }
    if (SET_ASIDE(features & MOTE_DISTORTS)) {
        distortion =
            wf_mul(value_of(in, p, &material->distortion, MOTE_PROP_DISTORTION), wf_abs(scale_into_world(in, p->slot)));
    }
    wf_store_long_rows(to, size, lanes,
                       (wf[]){uv[0], uv[1], rest[2], rest[3], wf_from_bits(wi_or(random, wi_set(number))),
                              pack_halves(dissolve, glow), scroll, distortion});
    if (size > MOTE_SHORT_MATERIAL_RECORD) {
        wf_store_rows(to + MOTE_SHORT_MATERIAL_RECORD, size, lanes,
                      (wf[]){value_of(in, p, &material->custom_x, MOTE_PROP_CUSTOM_X),
                             value_of(in, p, &material->custom_y, MOTE_PROP_CUSTOM_Y), p->age, wf_from_bits(frame)});
    }
}

WIDE void write_any_materials(const input *in, int first, int end, uint32_t features, uint16_t number, ptrdiff_t size,
                              mote_vertex_output *output, uint32_t extras) {
    _Alignas(MOTE_LINE_BYTES) char buffer[WRITER_BYTES];
    writer w = open_writer(output, buffer, 0);
    while (first < end) {
        const span next = take_span(&w, &first, &end, size);
        char *to = next.to;
        EACH_VECTOR(slot, next.first, next.end) {
            const wparticle p = load_for_drawing(in, slot, extras);
            const uint32_t lanes = alive_lanes(&in->pool, slot, next.end, p.now);
            store_materials(in, &p, features, number, to, size, lanes);
            to += count_lanes(lanes) * size;
        }
        finish_span(&w, &next, to, size);
    }
    close_writer(&w);
}

// Of the values that differ between particles, it has a dissolve at most, and nothing bends their time or frames.
WIDE bool has_simple_materials(const input *in) {
    return !(in->program->material.features & (MOTE_SCROLLS | MOTE_DISTORTS | MOTE_GLOWS)) &&
           !has(in, MOTE_HAS_PACE | MOTE_HAS_LIVE_DRIVERS) && in->frames->flipbooks.count == 0 &&
           (!CAN_PERMUTE || in->frames->frames.count <= MOTE_TABLE_BANK);
}

// From copies, so that the compiler knows that storing records leaves them be.
OUT_OF_LINE void write_simple_materials(const input *shared, int first, int end, uint16_t number,
                                        mote_vertex_output *output) {
    mote_frame_tables frames = *shared->frames;
    frames.flipbooks.count = 0;
    frames.frames.count = MOTE_TABLE_BANK;
    frames.frames.fields = sizeof(mote_sprite_frame) / sizeof(float);
    input in;
    in.program = shared->program;
    in.frames = &frames;
    in.pool = shared->pool;
    in.features = 0;
    in.now = shared->now;
    write_any_materials(&in, first, end, MOTE_DISSOLVES, number, MOTE_SHORT_MATERIAL_RECORD, output, 0);
}

static void write_materials(const input *in, int first, int end, uint16_t number, ptrdiff_t size,
                            mote_vertex_output *output) {
    const uint32_t features = in->program->material.features;
    if (size != MOTE_SHORT_MATERIAL_RECORD || has(in, MOTE_HAS_LIVE_DRIVERS)) {
        write_any_materials(in, first, end, features, number, size, output, MOTE_HAS_LIVE_DRIVERS);
    } else if (has_simple_materials(in)) {
        const int aligned = end - first > LONG_RUN && !output->newest_first ? first + (-first & (WIDTH - 1)) : first;
        if (aligned > first) {
            write_simple_materials(in, first, aligned, number, output);
        }
        write_simple_materials(in, aligned, end, number, output);
    } else {
        write_any_materials(in, first, end, features, number, MOTE_SHORT_MATERIAL_RECORD, output, 0);
    }
}
