// Vertex data, in either layout.

enum {
    QUAD_BYTES = 4 * sizeof(mote_vertex),
};

static void premultiply(mote_chunk *chunk, float fade) {
    EACH_VECTOR(i, chunk->count) {
        wf share = wf_times(wf_load(chunk->color[3] + i), fade);
        UNROLLED for (int channel = 0; channel < 3; channel++) {
            wf_store(chunk->color[channel] + i, wf_mul(wf_load(chunk->color[channel] + i), share));
        }
    }
}

// What the loop that writes a chunk keeps in registers.
typedef struct writer {
    const mote_skin *skin;
    const mote_chunk *chunk;
    bool small; // the skin's cels fit in one vector
    wf scales[4];
} writer;

// Adding 2^23 leaves the nearest integer in a float's low byte, with only the exponent's bits above it.
WIDE wi channel_byte(const writer *w, int channel, int i) {
    return wi_bits(wf_mul_add(wf_load(w->chunk->color[channel] + i), w->scales[channel], wf_set(0x1p23f)));
}

// Moves the living lanes to the front, where the layer can.
WIDE void close_up(wf *fields, int count, uint32_t alive) {
#ifdef WIDE_CAN_PERMUTE
    wi lanes = wi_lanes_of(alive);
    UNROLLED for (int n = 0; n < count; n++) {
        fields[n] = wf_permute(fields[n], lanes);
    }
#else
    (void)fields, (void)count, (void)alive;
#endif
}

WIDE wf pack_edge(wf edge, wi byte) {
    return wf_from_bits(wi_or(wi_and(wi_add(wi_bits(edge), wi_set(0x80)), wi_set(~0xFFu)), wi_and(byte, wi_set(0xFF))));
}

WIDE void store_records(const writer *w, int i, uint32_t alive, char *to) {
    wquad quad = load_quads(w->skin, w->small, w->chunk, i);
    wf uv[4];
    load_cels(w->skin, w->small, w->chunk->cel + i, CEL_COMPACT, uv);
    wf fields[8] = {quad.corner.x,
                    quad.corner.y,
                    uv[0],
                    uv[1],
                    pack_edge(quad.across.x, channel_byte(w, 0, i)),
                    pack_edge(quad.across.y, channel_byte(w, 1, i)),
                    pack_edge(quad.down.x, channel_byte(w, 2, i)),
                    pack_edge(quad.down.y, channel_byte(w, 3, i))};
    close_up(fields, 8, alive);
    wf_store_long_rows(to, sizeof(mote_record), fields);
}

WIDE void store_vertices(const writer *w, int i, uint32_t alive, char *to) {
    wquad quad = load_quads(w->skin, w->small, w->chunk, i);
    wi low = wi_or(wi_and(channel_byte(w, 0, i), wi_set(0xFF)), wi_shift_left(channel_byte(w, 1, i), 8));
    wi high = wi_or(wi_shift_left(channel_byte(w, 2, i), 16), wi_shift_left(channel_byte(w, 3, i), 24));
    wf fields[15] = {quad.corner.x,
                     quad.corner.y,
                     quad.across.x,
                     quad.across.y,
                     quad.down.x,
                     quad.down.y,
                     wf_from_bits(wi_or(low, high))};
    wf *uv = fields + 7, *other = fields + 11;
    load_cels(w->skin, w->small, w->chunk->cel + i, CEL_CORNERS, uv);
    load_cels(w->skin, w->small, w->chunk->cel + i, CEL_OTHER_CORNERS, other);
    close_up(fields, 15, alive);

    wvec corner = {fields[0], fields[1]}, across = {fields[2], fields[3]}, down = {fields[4], fields[5]};
    wvec right = wv_add(corner, across), below = wv_add(corner, down), last = wv_add(right, down);
    wf color = fields[6];
    wf_store_long_rows(to, QUAD_BYTES, (wf[]){corner.x, corner.y, uv[0], uv[1], color, right.x, right.y, other[0]});
    wf_store_long_rows(to + 32, QUAD_BYTES,
                       (wf[]){other[1], color, below.x, below.y, other[2], other[3], color, last.x});
    wf_store_rows(to + 64, QUAD_BYTES, last.y, uv[2], uv[3], color);
}

WIDE uint32_t lanes_after_closing_up(uint32_t alive) {
#ifdef WIDE_CAN_PERMUTE
    return (1u << count_lanes(alive)) - 1;
#else
    return alive;
#endif
}

// A vector goes straight to the output if its living lanes come first and the rest have room to be written over.
// Otherwise it is staged, and the living are copied from there.
WIDE void store_chunk(const mote_scene *scene, writer w, mote_output *output, bool compact) {
    const ptrdiff_t bytes = compact ? sizeof(mote_record) : QUAD_BYTES;
    const mote_stamp *deaths = chunk_ints(scene, w.chunk, MOTE_DEATH), now = (mote_stamp)scene->now;
    const bool backwards = output->backwards;
    char *next = output->next, *end = output->end;
    _Alignas(64) char staged[WIDTH * QUAD_BYTES];
    EACH_VECTOR(i, w.chunk->count) {
        uint32_t alive = wm_bits(alive_lanes(deaths + i, now)) & first_lanes(i_end - i);
        uint32_t lanes = lanes_after_closing_up(alive);
        bool direct = !backwards && (lanes & (lanes + 1)) == 0 && end - next >= WIDTH * bytes;
        if (compact) {
            store_records(&w, i, alive, direct ? next : staged);
        } else {
            store_vertices(&w, i, alive, direct ? next : staged);
        }
        if (direct) {
            next += count_lanes(alive) * bytes;
            continue;
        }
        for (; lanes != 0; lanes &= lanes - 1) {
            end -= backwards ? bytes : 0;
            memcpy(backwards ? end : next, staged + lowest_lane(lanes) * bytes, (size_t)bytes);
            next += backwards ? 0 : bytes;
        }
    }
    output->next = next;
    output->end = end;
}

static void write_particles(const mote_scene *scene, int first, int count, mote_output *output) {
    const mote_paint *paint = &output->paint;
    mote_chunk chunk;
    writer w = {scene->skin,
                &chunk,
                scene->skin->cel_count <= WIDTH,
                {wf_set(paint->tint.r * 255), wf_set(paint->tint.g * 255), wf_set(paint->tint.b * 255),
                 wf_set(paint->opaque ? 255 : paint->tint.a * paint->coverage * 255)}};
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        find_quads(scene, &chunk, output->y_down);
        find_colors(scene, &chunk);
        if (paint->premultiply) {
            premultiply(&chunk, paint->tint.a);
        }
        if (paint->opaque) {
            fill_row(chunk.color[3], chunk.count, 1);
        }
        if (output->layout == MOTE_LAYOUT_COMPACT) {
            store_chunk(scene, w, output, true);
        } else {
            store_chunk(scene, w, output, false);
        }
    }
}
