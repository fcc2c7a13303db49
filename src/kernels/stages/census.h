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

// Holes cost as much to play as the living do, so where closing up is cheap it is done often.
static void sweep(mote_pool *pool, mote_stamp now, int alive) {
#ifdef WIDE_CAN_PERMUTE
    int most_holes = alive / 16 + WIDTH / 2;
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
    if (pool->tail + mote_pool_room(pool) > pool->slots || pool->tail - pool->head - alive > most_holes) {
        pack(pool, now);
    }
}
