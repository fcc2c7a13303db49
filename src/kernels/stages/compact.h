// Closing up the holes that the dead leave.

// Moves the chosen lanes of one vector of slots down to `to`, in every column. It may write over a whole vector there.
WIDE void lower_lanes(uint32_t *to, const uint32_t *from, uint32_t lanes, int columns, ptrdiff_t stride) {
#ifdef WIDE_CAN_PERMUTE
    wi order = wi_lanes_of(lanes);
    for (; columns > 0; columns--, to += stride, from += stride) {
        wi_store(to, wi_bits(wf_permute(wf_from_bits(wi_load(from)), order)));
    }
#else
    for (; lanes != 0; lanes &= lanes - 1, to++) {
        const uint32_t *lane = from + first_lane(lanes);
        for (ptrdiff_t at = 0; at < columns * stride; at += stride) {
            memmove(to + at, lane + at, sizeof *to);
        }
    }
#endif
}

// The same upwards, to the last cells of the vector at `to`.
WIDE void raise_lanes(uint32_t *to, const uint32_t *from, uint32_t lanes, int columns, ptrdiff_t stride) {
#ifdef WIDE_CAN_PERMUTE
    wi turned = wi_and(wi_add(lane_numbers(), wi_set((uint32_t)count_lanes(lanes))), wi_set(WIDTH - 1));
    wi order = wi_bits(wf_permute(wf_from_bits(wi_lanes_of(lanes)), turned));
    for (; columns > 0; columns--, to += stride, from += stride) {
        wi_store(to, wi_bits(wf_permute(wf_from_bits(wi_load(from)), order)));
    }
#else
    for (int lane = WIDTH - 1, free = WIDTH - 1; lane >= 0; lane--) {
        for (ptrdiff_t at = 0; (lanes >> lane & 1) && at < columns * stride; at += stride) {
            memmove(to + at + free, from + at + lane, sizeof *to);
        }
        free -= (int)(lanes >> lane & 1);
    }
#endif
}

static void compact_to_start(mote_pool *pool, wi now) {
    const mote_pool old = *pool;
    int packed = 0;
    EACH_VECTOR(slot, old.head, old.tail) {
        uint32_t lanes = alive_lanes(&old, slot, old.tail, now);
        lower_lanes(old.cells + packed, old.cells + slot, lanes, mote_pool_column_count(&old), old.stride);
        packed += count_lanes(lanes);
    }
    pool->head = 0;
    pool->tail = packed;
}

// Where the holes are among the old, moving those up to the young leaves most of the pool untouched.
static void compact(mote_pool *pool, mote_stamp now, int holes) {
    const mote_pool old = *pool;
    int end = old.head;
    for (; holes > 0 && end < old.tail; end += WIDTH) {
        holes -= count_lanes(~wm_bits(is_alive(&old, end, wi_set(now))) & first_lanes(old.tail - end));
    }
    if (end > old.tail) {
        compact_to_start(pool, wi_set(now));
        return;
    }
    for (int slot = end - WIDTH; slot >= old.head; slot -= WIDTH) {
        uint32_t lanes = wm_bits(is_alive(&old, slot, wi_set(now)));
        raise_lanes(old.cells + end - WIDTH, old.cells + slot, lanes, mote_pool_column_count(&old), old.stride);
        end -= count_lanes(lanes);
    }
    pool->head = end;
}
