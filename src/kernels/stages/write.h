// Quads: their corners, their vertex data in either layout, and their bounds.

enum {
    QUAD_BYTES = 4 * sizeof(mote_vertex)
};

// The rows of a mote_cel.
enum {
    CEL_BOX,
    CEL_CORNERS,
    CEL_OTHER_CORNERS,
    CEL_COMPACT
};

// The rows of a chunk's axes.
enum {
    RIGHT_X,
    RIGHT_Y,
    UP_X,
    UP_Y
};

typedef struct wquad {
    wvec corner, across, down;
} wquad;

WIDE void load_cels(const mote_skin *skin, bool small, const uint32_t *cels, int row, wf out[4]) {
#ifdef WIDE_HAS_LOOKUP
    if (small) {
        UNROLLED for (int n = 0; n < 4; n++) {
            out[n] = wf_lookup(skin->small[4 * row + n], wi_load(cels));
        }
        return;
    }
#endif
    (void)small;
    wf_load_rows(out, (const float *)(const void *)skin->cels + (size_t)row * 4, cels, MOTE_CEL_FLOATS);
}

WIDE void store_axes(mote_chunk *chunk, int i, wvec right, wvec up) {
    wv_store(chunk->axes[RIGHT_X] + i, chunk->axes[RIGHT_Y] + i, right);
    wv_store(chunk->axes[UP_X] + i, chunk->axes[UP_Y] + i, up);
}

WIDE wvec load_axis(const mote_chunk *chunk, int x_row, int i) {
    return wv_load(chunk->axes[x_row] + i, chunk->axes[x_row + 1] + i);
}

// Leaves the width in `size` and the height in `vy`.
static void find_proportions(const mote_scene *scene, mote_chunk *chunk, bool stretched) {
    const mote_emitter *emitter = scene->emitter;
    evaluate(chunk, &emitter->width, MOTE_WIDTH, &chunk->spare[0]);
    evaluate(chunk, &emitter->height, MOTE_HEIGHT, &chunk->spare[1]);
    EACH_VECTOR(i, chunk->count) {
        wf size = wf_load(chunk->size + i), length = size;
        if (stretched) {
            wf cel[4];
            load_cels(scene->skin, false, chunk->cel + i, CEL_COMPACT, cel);
            wf seconds = throw_value(&emitter->stretch, MOTE_STRETCH, wi_load(chunk->key + i));
            length = wf_add(size, wf_div(wf_mul(wv_length(wv_load(chunk->vx + i, chunk->vy + i)), seconds), cel[2]));
        }
        wf_store(chunk->size + i, wf_mul(length, wf_load(chunk->spare[0] + i)));
        wf_store(chunk->vy + i, wf_mul(size, wf_load(chunk->spare[1] + i)));
    }
}

WIDE void find_axes(const mote_scene *scene, mote_chunk *chunk, const float *heights) {
    if (mote_rotates(scene->emitter)) {
        EACH_VECTOR(i, chunk->count) {
            wvec turn = wv_direction(wf_load(chunk->rotation + i));
            store_axes(chunk, i, wv_scale((wvec){turn.x, wf_negate(turn.y)}, wf_load(chunk->size + i)),
                       wv_scale((wvec){turn.y, turn.x}, wf_load(heights + i)));
        }
    } else {
        EACH_VECTOR(i, chunk->count) {
            store_axes(chunk, i, (wvec){wf_load(chunk->size + i), wf_set(0)}, (wvec){wf_set(0), wf_load(heights + i)});
        }
    }
    if (mote_pool_has(scene->pool, MOTE_POSE_A)) {
        EACH_VECTOR(i, chunk->count) {
            wframe frame = world_frame(scene, chunk->first + i);
            store_axes(chunk, i, turn_by(frame, load_axis(chunk, RIGHT_X, i)),
                       turn_by(frame, load_axis(chunk, UP_X, i)));
        }
    } else if (!mote_is_unturned(&scene->pose) || !mote_is_unturned(&scene->outer)) {
        mote_transform both = mote_compose(&scene->outer, &scene->pose);
        wframe frame = frame_of(&both);
        EACH_VECTOR(i, chunk->count) {
            store_axes(chunk, i, turn_by(frame, load_axis(chunk, RIGHT_X, i)),
                       turn_by(frame, load_axis(chunk, UP_X, i)));
        }
    }
}

WIDE wquad load_quads(const mote_skin *skin, bool small, const mote_chunk *chunk, int i) {
    wf box[4];
    load_cels(skin, small, chunk->cel + i, CEL_BOX, box);
    wvec right = load_axis(chunk, RIGHT_X, i), up = load_axis(chunk, UP_X, i);
    return (wquad){wv_mul_add(right, box[0], wv_mul_add(up, box[1], wv_load(chunk->x + i, chunk->y + i))),
                   wv_scale(right, box[2]), wv_scale(up, wf_negate(box[3]))};
}

// An upright picture puts its corner on the grid, so that texels meet pixels; a turning one puts its pivot there.
static void snap_places(const mote_scene *scene, mote_chunk *chunk, bool y_down) {
    float grid = scene->emitter->snap;
    bool by_corner = !mote_rotates(scene->emitter);
    wvec tie_break = wv_set(0.002f, y_down ? -0.002f : 0.002f);
    EACH_VECTOR(i, chunk->count) {
        wvec place = wv_load(chunk->x + i, chunk->y + i);
        wvec mark = by_corner ? load_quads(scene->skin, false, chunk, i).corner : place;
        wvec cells = wv_mul_add(mark, wf_set(1 / MOTE_MAX(grid, 1e-6f)), tie_break);
        wvec snapped = wv_scale((wvec){wf_round(cells.x), wf_round(cells.y)}, wf_set(MOTE_MAX(grid, 1e-6f)));
        wv_store(chunk->x + i, chunk->y + i, wv_add(snapped, wv_sub(place, mark)));
    }
}

static void find_quads(const mote_scene *scene, mote_chunk *chunk, bool y_down) {
    const mote_emitter *emitter = scene->emitter;
    bool stretched = !mote_is_always(&emitter->stretch, 0);
    bool uneven = stretched || !mote_is_always(&emitter->width, 1) || !mote_is_always(&emitter->height, 1);
    place_particles(scene, chunk, stretched || emitter->align == MOTE_ALIGN_VELOCITY);
    enter_world(scene, chunk);
    find_sizes(scene, chunk);
    find_rotations(scene, chunk);
    find_cels(scene, chunk);
    if (uneven) {
        find_proportions(scene, chunk, stretched);
    }
    find_axes(scene, chunk, uneven ? chunk->vy : chunk->size);
    if (emitter->snap > 0) {
        snap_places(scene, chunk, y_down);
    }
}

// Adding 2^23 leaves the nearest integer in a float's low bits, and shifting drops the rest.
WIDE wi to_byte(wf unit, wf scale) {
    return wi_bits(wf_mul_add(unit, scale, wf_set(0x1p23f)));
}

static void pack_colors(mote_chunk *chunk, const mote_paint *paint) {
    wf red = wf_set(paint->tint.r * 255), green = wf_set(paint->tint.g * 255), blue = wf_set(paint->tint.b * 255);
    wf alpha = wf_set(paint->tint.a * paint->coverage * 255), fade = wf_set(paint->tint.a);
    wi flipped = wi_set(0x4B000000u), forced = wi_set(paint->opaque ? 0xFF000000u : 0);
    bool premultiply = paint->premultiply;
    EACH_VECTOR(i, chunk->count) {
        wf r = wf_load(chunk->color[0] + i), g = wf_load(chunk->color[1] + i), b = wf_load(chunk->color[2] + i);
        wf a = wf_load(chunk->color[3] + i);
        if (premultiply) {
            wf share = wf_mul(a, fade);
            r = wf_mul(r, share);
            g = wf_mul(g, share);
            b = wf_mul(b, share);
        }
        wi low = wi_or(wi_xor(to_byte(r, red), flipped), wi_shift_left(to_byte(g, green), 8));
        wi high = wi_or(wi_shift_left(to_byte(b, blue), 16), wi_shift_left(to_byte(a, alpha), 24));
        wi_store(chunk->packed + i, wi_or(wi_or(low, high), forced));
    }
}

WIDE void store_records(const mote_skin *skin, bool small, const mote_chunk *chunk, int i, char *to, ptrdiff_t stride) {
    wquad quad = load_quads(skin, small, chunk, i);
    wf uv[4], color = wf_from_bits(wi_load(chunk->packed + i));
    load_cels(skin, small, chunk->cel + i, CEL_COMPACT, uv);
    wf_store_rows(to, stride, quad.corner.x, quad.corner.y, quad.across.x, quad.across.y);
    wf_store_rows(to + 16, stride, quad.down.x, quad.down.y, color, uv[0]);
    uint32_t last[WIDTH];
    wi_store(last, wi_bits(uv[1]));
    UNROLLED for (int lane = 0; lane < WIDTH; lane++) {
        memcpy(to + 32 + lane * stride, &last[lane], sizeof *last);
    }
}

WIDE void store_vertices(const mote_skin *skin, bool small, const mote_chunk *chunk, int i, char *to,
                         ptrdiff_t stride) {
    wquad quad = load_quads(skin, small, chunk, i);
    wvec top_right = wv_add(quad.corner, quad.across), bottom_left = wv_add(quad.corner, quad.down);
    wvec bottom_right = wv_add(top_right, quad.down);
    wf uv[4], other[4], color = wf_from_bits(wi_load(chunk->packed + i));
    load_cels(skin, small, chunk->cel + i, CEL_CORNERS, uv);
    load_cels(skin, small, chunk->cel + i, CEL_OTHER_CORNERS, other);
    wf_store_rows(to, stride, quad.corner.x, quad.corner.y, uv[0], uv[1]);
    wf_store_rows(to + 16, stride, color, top_right.x, top_right.y, other[0]);
    wf_store_rows(to + 32, stride, other[1], color, bottom_left.x, bottom_left.y);
    wf_store_rows(to + 48, stride, other[2], other[3], color, bottom_right.x);
    wf_store_rows(to + 64, stride, bottom_right.y, uv[2], uv[3], color);
}

// A vector whose lanes all live goes straight to the output. Others are staged, and the living copied from there.
WIDE char *store_chunk(const mote_scene *scene, const mote_chunk *chunk, char *to, ptrdiff_t stride, bool compact) {
    const mote_stamp *deaths = chunk_ints(scene, chunk, MOTE_DEATH);
    const mote_skin *skin = scene->skin;
    const ptrdiff_t bytes = compact ? sizeof(mote_record) : QUAD_BYTES;
    bool small = skin->cel_count <= WIDTH;
    mote_stamp now = (mote_stamp)scene->now;
    _Alignas(64) char staged[WIDTH * QUAD_BYTES];
    EACH_VECTOR(i, chunk->count) {
        uint32_t alive = wm_bits(alive_lanes(deaths + i, now)) & first_lanes(i_end - i);
        bool direct = alive == ALL_LANES && stride > 0;
        if (compact) {
            store_records(skin, small, chunk, i, direct ? to : staged, bytes);
        } else {
            store_vertices(skin, small, chunk, i, direct ? to : staged, bytes);
        }
        if (direct) {
            to += WIDTH * bytes;
            continue;
        }
        for (; alive != 0; alive &= alive - 1) {
            memcpy(stride > 0 ? to : to + stride, staged + lowest_lane(alive) * bytes, (size_t)bytes);
            to += stride;
        }
    }
    return to;
}

static void write_particles(const mote_scene *scene, int first, int count, mote_output *output) {
    mote_chunk chunk;
    ptrdiff_t way = output->backwards ? -1 : 1;
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        find_quads(scene, &chunk, output->y_down);
        find_colors(scene, &chunk);
        pack_colors(&chunk, &output->paint);
        if (output->layout == MOTE_LAYOUT_COMPACT) {
            output->next = store_chunk(scene, &chunk, output->next, way * (ptrdiff_t)sizeof(mote_record), true);
        } else {
            output->next = store_chunk(scene, &chunk, output->next, way * QUAD_BYTES, false);
        }
    }
}

static void measure(const mote_scene *scene, int first, int count, bool y_down, mote_bounds *bounds) {
    wvec low = wv_set(bounds->min_x, bounds->min_y), high = wv_set(bounds->max_x, bounds->max_y);
    mote_chunk chunk;
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        find_quads(scene, &chunk, y_down);
        const mote_stamp *deaths = chunk_ints(scene, &chunk, MOTE_DEATH);
        EACH_VECTOR(i, chunk.count) {
            wquad quad = load_quads(scene->skin, scene->skin->cel_count <= WIDTH, &chunk, i);
            // A NaN corner loses every comparison below.
            wm wanted = wi_greater(wi_set((uint32_t)(i_end - i)), lane_numbers());
            wm alive = alive_lanes(deaths + i, (mote_stamp)scene->now);
            wf absent = wf_select(wanted, wf_select(alive, wf_set(0), wf_set(NAN)), wf_set(NAN));
            wvec corner = wv_add(quad.corner, (wvec){absent, absent}), top_right = wv_add(corner, quad.across);
            const wvec corners[4] = {corner, top_right, wv_add(corner, quad.down), wv_add(top_right, quad.down)};
            UNROLLED for (int n = 0; n < 4; n++) {
                low = (wvec){wf_min(corners[n].x, low.x), wf_min(corners[n].y, low.y)};
                high = (wvec){wf_max(corners[n].x, high.x), wf_max(corners[n].y, high.y)};
            }
        }
    }
    wv_store(chunk.x, chunk.y, low);
    wv_store(chunk.vx, chunk.vy, high);
    for (int lane = 0; lane < WIDTH; lane++) {
        if (chunk.x[lane] <= chunk.vx[lane]) {
            mote_bounds_add(bounds, (mote_vec){chunk.x[lane], chunk.y[lane]});
            mote_bounds_add(bounds, (mote_vec){chunk.vx[lane], chunk.vy[lane]});
        }
    }
}
