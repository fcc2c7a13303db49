// Vertex data, in either layout.

enum {
    QUAD_BYTES = 4 * sizeof(mote_vertex),
    FETCH_AHEAD_BYTES = 4096,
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

WIDE wi channel_byte(const writer *w, int channel, int i) {
    return wi_round_byte(wf_mul(wf_load(w->chunk->color[channel] + i), w->scales[channel]));
}

WIDE wf pack_edge(wf edge, wi byte) {
    return wf_from_bits(wi_or(wi_and(wi_bits(edge), wi_set(~0xFFu)), byte));
}

WIDE void store_records(const writer *w, int i, uint32_t alive, char *to) {
    wf cel[4];
    load_cels(w->skin, w->small, w->chunk->cel + i, CEL_COMPACT, cel);
    wvec corner = load_quads(w->skin, w->small, w->chunk, i).corner;
    wvec across = wv_scale(load_axis(w->chunk, RIGHT_X, i), cel[2]),
         down = wv_scale(load_axis(w->chunk, UP_X, i), cel[3]);
    wf_store_long_rows(to, sizeof(mote_record), alive,
                       (wf[]){corner.x, corner.y, cel[0], cel[1], pack_edge(across.x, channel_byte(w, 0, i)),
                              pack_edge(across.y, channel_byte(w, 1, i)), pack_edge(down.x, channel_byte(w, 2, i)),
                              pack_edge(down.y, channel_byte(w, 3, i))});
}

WIDE void store_vertices(const writer *w, int i, uint32_t alive, char *to) {
    wquad quad = load_quads(w->skin, w->small, w->chunk, i);
    wvec corner = quad.corner, right = wv_add(corner, quad.across);
    wvec below = wv_add(corner, quad.down), last = wv_add(right, quad.down);
    wi low = wi_or(channel_byte(w, 0, i), wi_shift_left(channel_byte(w, 1, i), 8));
    wi high = wi_or(wi_shift_left(channel_byte(w, 2, i), 16), wi_shift_left(channel_byte(w, 3, i), 24));
    wf uv[4], other[4], color = wf_from_bits(wi_or(low, high));
    load_cels(w->skin, w->small, w->chunk->cel + i, CEL_CORNERS, uv);
    load_cels(w->skin, w->small, w->chunk->cel + i, CEL_OTHER_CORNERS, other);
    wf_store_long_rows(to, QUAD_BYTES, alive,
                       (wf[]){corner.x, corner.y, uv[0], uv[1], color, right.x, right.y, other[0]});
    wf_store_long_rows(to + 32, QUAD_BYTES, alive,
                       (wf[]){other[1], color, below.x, below.y, other[2], other[3], color, last.x});
    wf_store_rows(to + 64, QUAD_BYTES, alive, (wf[]){last.y, uv[2], uv[3], color});
}

// A little with each vector, since memory serves a steady stream of requests better than a burst.
WIDE void fetch_next_chunk(const mote_scene *scene, int slot) {
    UNROLLED for (int column = MOTE_BIRTH; column <= MOTE_VY; column++) {
        int wanted = scene->stepped && column >= MOTE_VX ? column - MOTE_VX + MOTE_X : column;
        mote_prefetch(mote_ints(scene->pool, (mote_column)wanted) + slot + MOTE_CHUNK, 1);
    }
}

// A vector goes straight to the output while there is room for its dead lanes to spill into. Otherwise it is staged.
WIDE void store_chunk(const mote_scene *scene, writer w, mote_output *output, bool compact) {
    const ptrdiff_t bytes = compact ? sizeof(mote_record) : QUAD_BYTES;
    const mote_stamp *deaths = chunk_ints(scene, w.chunk, MOTE_DEATH), now = (mote_stamp)scene->now;
    const bool backwards = output->backwards;
    const int fetched = output->cold || !compact ? scene->pool->tail - w.chunk->first - MOTE_CHUNK : 0;
    char *next = output->next, *end = output->end;
    _Alignas(64) char staged[WIDTH * QUAD_BYTES];
    EACH_VECTOR(i, w.chunk->count) {
        uint32_t alive = wm_bits(alive_lanes(deaths + i, now)) & first_lanes(i_end - i);
        ptrdiff_t length = count_lanes(alive) * bytes;
        if (i < fetched && i % 16 == 0) {
            fetch_next_chunk(scene, w.chunk->first + i);
        }
        if (end - next >= FETCH_AHEAD_BYTES + WIDTH * bytes) {
            UNROLLED for (int line = 0; line < WIDTH * bytes; line += 64) {
                mote_prefetch(next + FETCH_AHEAD_BYTES + line, 1);
            }
        }
        bool direct = !backwards && end - next >= WIDTH * bytes;
        if (compact) {
            store_records(&w, i, alive, direct ? next : staged);
        } else {
            store_vertices(&w, i, alive, direct ? next : staged);
        }
        for (ptrdiff_t at = 0; !direct && at < length; at += bytes) {
            memcpy(backwards ? end - bytes - at : next + at, staged + at, (size_t)bytes);
        }
        end -= backwards ? length : 0;
        next += backwards ? 0 : length;
    }
    output->next = next;
    output->end = end;
}

static void write_particles(const mote_scene *scene, int first, int count, mote_output *output) {
    const mote_paint *paint = output->paint;
    mote_chunk chunk;
    writer w = {scene->skin,
                &chunk,
                scene->skin->cel_count <= WIDTH,
                {wf_set(paint->tint.r * 255), wf_set(paint->tint.g * 255), wf_set(paint->tint.b * 255),
                 wf_set(paint->opaque ? 255 : paint->tint.a * paint->coverage * 255)}};
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        if (output->cold && !output->backwards) {
            ptrdiff_t bytes =
                chunk.count * (ptrdiff_t)(output->layout == MOTE_LAYOUT_COMPACT ? sizeof(mote_record) : QUAD_BYTES);
            mote_prefetch(output->next, (size_t)MOTE_MIN(bytes, output->end - output->next));
        }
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
