// The corners of particles' quads, and their bounds.

// The rows of a mote_cel.
enum {
    CEL_BOX,
    CEL_CORNERS,
    CEL_OTHER_CORNERS,
    CEL_COMPACT,
    CEL_MEASURES,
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
#ifdef WIDE_CAN_PERMUTE
    if (small) {
        UNROLLED for (int n = 0; n < 4; n++) {
            out[n] = wf_permute(wf_load(skin->small[4 * row + n]), wi_load(cels));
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
    evaluate(chunk, &emitter->width, MOTE_PROP_WIDTH, &chunk->spare[0]);
    evaluate(chunk, &emitter->height, MOTE_PROP_HEIGHT, &chunk->spare[1]);
    EACH_VECTOR(i, chunk->count) {
        wf size = wf_load(chunk->size + i), length = size;
        if (stretched) {
            wf cel[4];
            load_cels(scene->skin, false, chunk->cel + i, CEL_MEASURES, cel);
            wf seconds = throw_value(&emitter->stretch, MOTE_PROP_STRETCH, wi_load(chunk->key + i));
            length = wf_add(size, wf_div(wf_mul(wv_length(wv_load(chunk->vx + i, chunk->vy + i)), seconds), cel[0]));
        }
        wf_store(chunk->size + i, wf_mul(length, wf_load(chunk->spare[0] + i)));
        wf_store(chunk->vy + i, wf_mul(size, wf_load(chunk->spare[1] + i)));
    }
}

WIDE void find_axes(const mote_scene *scene, mote_chunk *chunk, const float *heights) {
    if (mote_rotates(scene->emitter) && heights == chunk->size) {
        EACH_VECTOR(i, chunk->count) {
            wvec turn = wv_polar(wf_load(chunk->size + i), wf_load(chunk->rotation + i));
            store_axes(chunk, i, (wvec){turn.x, wf_negate(turn.y)}, (wvec){turn.y, turn.x});
        }
    } else if (mote_rotates(scene->emitter)) {
        EACH_VECTOR(i, chunk->count) {
            wvec turn = wv_polar(wf_set(1), wf_load(chunk->rotation + i));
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
