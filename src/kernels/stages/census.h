// Counting the living, and closing up the holes that the dead leave.

WIDE wm alive_lanes(const mote_stamp *deaths, mote_stamp now) {
    return wi_greater(wi_sub(wi_load(deaths), wi_set(now)), wi_set(0));
}

static int count_alive(const mote_pool *pool, int first, int count, mote_stamp now) {
    const mote_stamp *deaths = mote_ints(pool, MOTE_DEATH) + first;
    int alive = 0, whole = count - count % WIDTH;
    EACH_VECTOR(i, whole) {
        alive += count_lanes(wm_bits(alive_lanes(deaths + i, now)));
    }
    return whole == count ? alive
                          : alive + count_lanes(wm_bits(alive_lanes(deaths + whole, now)) & first_lanes(count - whole));
}

// Moves one vector of slots down, in every column. `room` is how many cells at `to` may be written over.
WIDE void move_lanes(uint32_t *to, const uint32_t *from, uint32_t lanes, int room, int columns, size_t stride) {
#ifdef WIDE_CAN_PERMUTE
    wi order = wi_lanes_of(lanes);
    for (; columns > 0; columns--, to += stride, from += stride) {
        wi_store_some(to, wi_bits(wf_permute(wf_from_bits(wi_load(from)), order)), room);
    }
#else
    (void)room;
    for (; columns > 0; columns--, to += stride, from += stride) {
        if (lanes == ALL_LANES) {
            wi_store(to, wi_load(from));
            continue;
        }
        for (int lane = 0, kept = 0; lanes >> lane != 0; lane++) {
            memmove(to + kept, from + lane, sizeof *to);
            kept += (int)(lanes >> lane & 1);
        }
    }
#endif
}

// Moves one vector of slots up, in every column, to the last cells of the vector at `to`.
WIDE void raise_lanes(uint32_t *to, const uint32_t *from, uint32_t lanes, int columns, size_t stride) {
#ifdef WIDE_CAN_PERMUTE
    wi turned = wi_and(wi_add(lane_numbers(), wi_set((uint32_t)count_lanes(lanes))), wi_set(WIDTH - 1));
    wi order = wi_bits(wf_permute(wf_from_bits(wi_lanes_of(lanes)), turned));
    for (; columns > 0; columns--, to += stride, from += stride) {
        wi_store(to, wi_bits(wf_permute(wf_from_bits(wi_load(from)), order)));
    }
#else
    for (; columns > 0; columns--, to += stride, from += stride) {
        for (int lane = WIDTH - 1, free = WIDTH - 1; lane >= 0; lane--) {
            memmove(to + free, from + lane, sizeof *to);
            free -= (int)(lanes >> lane & 1);
        }
    }
#endif
}

// Closes up the whole pool, at the start of its columns.
static void pack(mote_pool *pool, mote_stamp now) {
    const mote_pool old = *pool;
    const mote_stamp *deaths = mote_ints(&old, MOTE_DEATH);
    int packed = 0;
    for (int slot = old.head; slot < old.tail; slot += WIDTH) {
        uint32_t lanes = wm_bits(alive_lanes(deaths + slot, now)) & first_lanes(old.tail - slot);
        move_lanes(old.cells + packed, old.cells + slot, lanes, old.tail - packed, mote_pool_column_count(&old),
                   (size_t)old.stride);
        packed += count_lanes(lanes);
    }
    pool->head = 0;
    pool->tail = packed;
}

// The holes are among the old, so moving those up to the young leaves most of the pool untouched.
static void pack_old(mote_pool *pool, mote_stamp now, int holes) {
    const mote_pool old = *pool;
    const mote_stamp *deaths = mote_ints(&old, MOTE_DEATH);
    int end = old.head;
    for (int found = 0; found < holes && end < old.tail; end += WIDTH) {
        found += count_lanes(~wm_bits(alive_lanes(deaths + end, now)) & first_lanes(old.tail - end));
    }
    if (end > old.tail) {
        pack(pool, now);
        return;
    }
    for (int slot = end - WIDTH; slot >= old.head; slot -= WIDTH) {
        uint32_t lanes = wm_bits(alive_lanes(deaths + slot, now));
        raise_lanes(old.cells + end - WIDTH, old.cells + slot, lanes, mote_pool_column_count(&old), (size_t)old.stride);
        end -= count_lanes(lanes);
    }
    pool->head = end;
}

// Holes cost as much to play as the living do, so where closing up is cheap it is done often.
static void sweep(mote_pool *pool, mote_stamp now, int alive) {
#ifdef WIDE_CAN_PERMUTE
    int most_holes = alive / 24 + WIDTH / 2;
#else
    int most_holes = alive / 4 + WIDTH;
#endif
    pool->count = alive;
    if (alive == 0) {
        pool->head = pool->tail = 0;
        return;
    }
    while (!mote_is_alive(pool, pool->head, now)) {
        pool->head++;
    }
    int holes = pool->tail - pool->head - alive;
    if (pool->tail + mote_pool_room(pool) > pool->slots) {
        pack(pool, now);
    } else if (holes > most_holes) {
        pack_old(pool, now, holes);
    }
}
