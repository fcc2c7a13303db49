// Vertex data, in either layout.

enum {
    // From here up it pays to align a run's loads, and to stream its stores.
    LONG_RUN = 1024,
};

WIDE wf pack_edge(wf edge, wi byte) {
    return wf_from_bits(wi_set_low_byte(wi_bits(edge), byte));
}

WIDE void store_records(const shaper *s, const uint32_t *cels, const wquad *quad, const wi bytes[4], uint32_t alive,
                        char *to) {
    wf cel[4];
    load_cels(&s->frames, cels, CEL_COMPACT, cel);
    wvec across = wv_scale(quad->right, cel[2]), down = wv_scale(quad->up, cel[3]);
    wf_store_long_rows(to, sizeof(mote_record), alive,
                       (wf[]){quad->corner.x, quad->corner.y, cel[0], cel[1], pack_edge(across.x, bytes[0]),
                              pack_edge(across.y, bytes[1]), pack_edge(down.x, bytes[2]), pack_edge(down.y, bytes[3])});
}

WIDE void store_vertices(const shaper *s, const uint32_t *cels, const wquad *quad, const wi bytes[4], uint32_t alive,
                         char *to) {
    wvec at[4];
    find_corners(quad, at);
    wi low = wi_or(bytes[0], wi_shift_left(bytes[1], 8));
    wi high = wi_or(wi_shift_left(bytes[2], 16), wi_shift_left(bytes[3], 24));
    wf uv[4], other[4], color = wf_from_bits(wi_or(low, high));
    load_cels(&s->frames, cels, CEL_CORNERS, uv);
    load_cels(&s->frames, cels, CEL_OTHER_CORNERS, other);
    wf_store_long_rows(to, MOTE_QUAD_BYTES, alive,
                       (wf[]){at[0].x, at[0].y, uv[0], uv[1], color, at[1].x, at[1].y, other[0]});
    wf_store_long_rows(to + 32, MOTE_QUAD_BYTES, alive,
                       (wf[]){other[1], color, at[2].x, at[2].y, other[2], other[3], color, at[3].x});
    wf_store_rows(to + 64, MOTE_QUAD_BYTES, alive, (wf[]){at[3].y, uv[2], uv[3], color});
}

WIDE void store_run(const shaper *s, const painter *p, const mote_chunk *chunk, const uint32_t *cels, int first,
                    int count, outlet *o, bool compact) {
    const ptrdiff_t size = compact ? sizeof(mote_record) : MOTE_QUAD_BYTES;
    EACH_VECTOR(i, count) {
        fetch_ahead(o, size);
        wquad quad = find_quads(s, chunk, cels, first, i);
        wi bytes[4];
        if (s->stages & MOTE_STAGE_COLOR) {
            paint_from_chunk(p, chunk, i, bytes);
        } else {
            paint_plainly(p, wi_load(mote_ints(&s->pool, MOTE_KEY) + first + i), quad.progress, bytes);
        }
        const mote_stamp *deaths = mote_ints(&s->pool, MOTE_DEATH) + first + i;
        uint32_t alive = wm_bits(alive_lanes(deaths, (mote_stamp)s->scene.now)) & first_lanes(i_end - i);
        if (compact) {
            store_records(s, cels + i, &quad, bytes, alive, outlet_room(o, size));
        } else {
            store_vertices(s, cels + i, &quad, bytes, alive, outlet_room(o, size));
        }
        advance_outlet(o, count_lanes(alive) * size, size);
    }
}

WIDE void write_runs(const mote_scene *scene, int first, int end, mote_output *output, unsigned stages, bool compact) {
    mote_chunk chunk;
    shaper s;
    painter p;
    _Alignas(MOTE_LINE_BYTES) char buffer[OUTLET_BYTES];
    outlet o = open_outlet(output, buffer, end - first > LONG_RUN);
    begin_shaping(&s, scene, stages, output->y_down);
    begin_painting(&p, scene->emitter, stages, output->paint);
    for (int count = 0; first < end; first += count) {
        count = stages ? MOTE_MIN(end - first, MOTE_CHUNK) : end - first;
        // A short run first spares a long one from loading across cache lines.
        count = end - first > LONG_RUN && first % WIDTH != 0 ? WIDTH - first % WIDTH : count;
        if (stages) {
            begin_chunk(&chunk, scene, first, count);
            run_stages(scene, &chunk, stages);
        }
        if (stages & MOTE_STAGE_COLOR) {
            find_colors(scene, &chunk);
        }
        const uint32_t *cels = stages ? chunk.cel : mote_ints(&s.pool, MOTE_CHOICE) + first;
        store_run(&s, &p, &chunk, cels, first, count, &o, compact);
    }
    close_outlet(&o);
}

// The loop is built four times, so that an emitter without stages runs one that has no trace of them.
static void write_particles(const mote_scene *scene, int first, int count, mote_output *output) {
    unsigned stages = stages_for(scene);
    bool compact = output->layout == MOTE_LAYOUT_COMPACT;
    if (stages == 0 && compact) {
        write_runs(scene, first, first + count, output, 0, true);
    } else if (stages == 0) {
        write_runs(scene, first, first + count, output, 0, false);
    } else if (compact) {
        write_runs(scene, first, first + count, output, stages, true);
    } else {
        write_runs(scene, first, first + count, output, stages, false);
    }
}
