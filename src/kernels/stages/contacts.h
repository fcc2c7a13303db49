// The broad phase of collisions: which particles come near an obstacle in this tick. It errs towards yes.

// The box round a path, grown by more than the narrow phase's margin.
typedef struct wpath {
    wvec middle, half_move;
    wf margin;
} wpath;

WIDE wf manhattan_length(wvec v) {
    return wf_add(wf_abs(v.x), wf_abs(v.y));
}

// `size` bounds the coordinates whose rounding the path suffers.
WIDE wpath path_of(wvec start, wvec move, wf size) {
    wvec half_move = wv_scale(move, wf_set(0.5f));
    wf margin = wf_mul_add(wf_add(size, manhattan_length(move)), wf_set(2e-5f), wf_set(1e-3f));
    return (wpath){wv_add(start, half_move), half_move, margin};
}

WIDE uint32_t lanes_clear_along(wpath path, wvec away, float axis_x, float axis_y, float half) {
    wf distance = wf_abs(wf_mul_add(away.x, wf_set(axis_x), wf_times(away.y, axis_y)));
    wf reach = wf_abs(wf_mul_add(path.half_move.x, wf_set(axis_x), wf_times(path.half_move.y, axis_y)));
    return wm_bits(wf_less(wf_add(wf_add(reach, path.margin), wf_set(half)), distance));
}

WIDE uint32_t lanes_near_solid(const mote_solid *solid, wpath path) {
    wvec away = wv_sub(path.middle, wv_of(solid->centre));
    path.margin = wf_mul_add(manhattan_length(away), wf_set(2e-6f), path.margin);
    if (solid->round) {
        wf reach = wf_add(wf_add(wv_length(path.half_move), path.margin), wf_set(solid->radius));
        return ~wm_bits(wf_less(reach, wv_length(away)));
    }
    return ~(lanes_clear_along(path, away, solid->axis.x, solid->axis.y, solid->half.x) |
             lanes_clear_along(path, away, -solid->axis.y, solid->axis.x, solid->half.y));
}

// The first and last cell along one axis. Those off the grid count as -1 and `count`.
WIDE void find_cells(wf middle, wf reach, float origin, float tile, int count, wi cells[2]) {
    wf place = wf_times(wf_sub(middle, wf_set(origin)), 1 / tile);
    reach = wf_mul_add(wf_abs(place), wf_set(1e-6f), wf_times(reach, 1 / tile));
    UNROLLED for (int n = 0; n < 2; n++) {
        wf edge = wf_clamp(n == 0 ? wf_sub(place, reach) : wf_add(place, reach), -1, (float)count);
        cells[n] = wi_sub(wi_truncate(wf_add(edge, wf_set(1))), wi_set(1));
    }
}

// Of `lanes`. Only a step from one cell to another can be a hit, and only into a solid one.
WIDE uint32_t lanes_near_tiles(const mote_tile_grid *grid, wpath path, uint32_t lanes) {
    const int most_cells = 16;
    wi columns[2], rows[2];
    find_cells(path.middle.x, wf_add(wf_abs(path.half_move.x), path.margin), grid->x, grid->tile_width, grid->columns,
               columns);
    find_cells(path.middle.y, wf_add(wf_abs(path.half_move.y), path.margin), grid->y, grid->tile_height, grid->rows,
               rows);
    lanes &= wm_bits(wi_greater(columns[1], columns[0])) | wm_bits(wi_greater(rows[1], rows[0]));
    uint32_t box[4][WIDTH], near = 0;
    UNROLLED for (int n = 0; n < 2; n++) {
        wi_store(box[n], columns[n]);
        wi_store(box[2 + n], rows[n]);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        int lane = first_lane(lanes);
        int left = MOTE_MAX((int)box[0][lane], 0), right = MOTE_MIN((int)box[1][lane], grid->columns - 1);
        int top = MOTE_MAX((int)box[2][lane], 0), bottom = MOTE_MIN((int)box[3][lane], grid->rows - 1);
        if (left > right || top > bottom) {
            continue;
        }
        const uint8_t *upper = grid->tiles + (size_t)top * (size_t)grid->columns;
        const uint8_t *lower = grid->tiles + (size_t)bottom * (size_t)grid->columns;
        bool solid = (upper[left] | upper[right] | lower[left] | lower[right]) != 0;
        if (SET_ASIDE(((right - left) | (bottom - top)) > 1)) {
            solid |= (int64_t)(right - left + 1) * (bottom - top + 1) > most_cells;
            for (const uint8_t *row = upper; !solid && row <= lower; row += grid->columns) {
                for (int column = left; column <= right; column++) {
                    solid |= row[column] != 0;
                }
            }
        }
        near |= (uint32_t)solid << lane;
    }
    return near;
}

WIDE uint32_t lanes_near_host(const input *in, const mote_obstacles *obstacles, int slot, wvec start, wvec move,
                              uint32_t lanes) {
    wf size = manhattan_length(turn_into_world(in, slot, start));
    start = enter_world(in, leave_birth_frames(in, slot, start));
    move = turn_into_world(in, slot, move);
    if (obstacles->y_down) {
        start.y = wf_negate(start.y);
        move.y = wf_negate(move.y);
    }
    wpath path = path_of(start, move, wf_add(size, manhattan_length(start)));
    uint32_t near = 0;
    for (size_t n = 0; n < obstacles->solid_count; n++) {
        near |= lanes_near_solid(&obstacles->solids[n], path);
    }
    return obstacles->grid ? near | lanes_near_tiles(obstacles->grid, path, lanes & ~near) : near;
}

static int find_contacts(const input *in, const mote_obstacles *obstacles, int first, int end, int *slots) {
    const mote_pool *pool = &in->pool;
    const wf tick = wf_set(MOTE_TICK_SECONDS);
    int count = 0;
    EACH_VECTOR(slot, first, end) {
        wvec start = load_pair(pool, MOTE_X, slot), velocity = load_pair(pool, MOTE_VX, slot);
        wpath path = path_of(start, wv_scale(velocity, tick), manhattan_length(start));
        uint32_t alive = alive_lanes(pool, slot, end, wi_set((mote_stamp)in->tick)), near = 0;
        for (int n = 0; n < obstacles->own_count; n++) {
            near |= lanes_near_solid(&obstacles->own[n], path);
        }
        if (obstacles->solid_count > 0 || obstacles->grid) {
            near |= lanes_near_host(in, obstacles, slot, start, wv_scale(velocity, tick), alive & ~near);
        }
        near &= alive;
        // Those that are near keep their LEG, for the narrow phase to read.
        store_pair(pool, MOTE_LEG_X, slot, wv_select(wm_of(near), load_pair(pool, MOTE_LEG_X, slot), velocity));
        store_pair(pool, MOTE_BEND, slot, (wvec){tick, tick});
        for (; near != 0; near &= near - 1) {
            slots[count++] = slot + first_lane(near);
        }
    }
    return count;
}
