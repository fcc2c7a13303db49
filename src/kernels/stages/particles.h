// Loading a vector of particles: who lives, and how old they are.

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `slot`
#define EACH_VECTOR(slot, first, end) for (int slot = (first); slot < (end); slot += WIDTH)

typedef mote_kernel_input input;

typedef struct wparticle {
    int slot;
    wi now, key;
    wf age;      // in seconds
    wf lived;    // the fraction of its life
    wf progress; // what curves go by: `lived`, through the pace
    wf speed;    // set only where a driver may need it
    // Those of MOTE_EXTRA_FEATURES that are in use. A loop that makes this a constant is built without the rest.
    uint32_t extras;
} wparticle;

WIDE bool has(const input *in, uint32_t features) {
    return (in->features & features) != 0;
}

WIDE bool uses(const wparticle *p, uint32_t extras) {
    return SET_ASIDE(p->extras & extras);
}

WIDE wi load_ints(const mote_pool *pool, mote_column column, int slot) {
    return wi_load(mote_ints(pool, column) + slot);
}

WIDE wf load_floats(const mote_pool *pool, mote_column column, int slot) {
    return wf_load(mote_floats(pool, column) + slot);
}

// A column, and the next.
WIDE wvec load_pair(const mote_pool *pool, mote_column x, int slot) {
    const float *cells = mote_floats(pool, x) + slot;
    return wv_load(cells, cells + pool->stride);
}

WIDE void store_pair(const mote_pool *pool, mote_column x, int slot, wvec value) {
    float *cells = mote_floats(pool, x) + slot;
    wv_store(cells, cells + pool->stride, value);
}

// Half-angle tangents fit a direction into one float, and need no trigonometry either way.
WIDE wf pack_heading(wvec unit) {
    wm backwards = wf_less(unit.x, wf_set(0));
    wf rise = wf_select(backwards, wf_sub(wf_set(1), unit.x), unit.y);
    return wf_clamp(wf_div(rise, wf_select(backwards, wf_add(unit.y, wf_set(0)), wf_add(wf_set(1), unit.x))), -1e9f,
                    1e9f);
}

WIDE wvec load_heading(const mote_pool *pool, int slot) {
    wf tangent = load_floats(pool, MOTE_HEADING, slot), squared = wf_mul(tangent, tangent);
    return wv_scale((wvec){wf_sub(wf_set(1), squared), wf_add(tangent, tangent)},
                    wf_div(wf_set(1), wf_add(wf_set(1), squared)));
}

WIDE wm is_alive(const mote_pool *pool, int slot, wi now) {
    return wi_greater(wi_sub(load_ints(pool, MOTE_DEATH, slot), now), wi_set(0));
}

WIDE uint32_t alive_lanes(const mote_pool *pool, int slot, int end, wi now) {
    return wm_bits(is_alive(pool, slot, now)) & first_lanes(end - slot);
}

WIDE wf seconds_between(wi earlier, wi later) {
    return wf_times(wf_from_int(wi_sub(later, earlier)), MOTE_STEP_SECONDS);
}

WIDE wparticle load_particles(const input *in, int slot, wi now) {
    const mote_pool *pool = &in->pool;
    wi birth = load_ints(pool, MOTE_BIRTH, slot);
    wi life = SET_ASIDE(mote_pool_has(pool, MOTE_SPAN)) ? load_ints(pool, MOTE_SPAN, slot)
                                                        : wi_sub(load_ints(pool, MOTE_DEATH, slot), birth);
    wf steps = wf_from_int(wi_sub(now, birth));
    wparticle p = {.slot = slot, .now = now, .key = load_ints(pool, MOTE_KEY, slot), .extras = in->features};
    p.age = wf_times(steps, MOTE_STEP_SECONDS);
    p.progress = p.lived = wf_min(wf_div(steps, wf_from_int(life)), wf_set(1));
    if (SET_ASIDE(has(in, MOTE_HAS_PACE))) {
        p.progress = wf_clamp(evaluate_out_of_line(&in->program->pace, p.key, p.lived), 0, 1);
    }
    return p;
}

static int count_alive(const mote_pool *pool, int first, int end, mote_stamp now) {
    int alive = 0, slot = first;
    for (; end - slot > WIDTH; slot += WIDTH) {
        alive += count_lanes(wm_bits(is_alive(pool, slot, wi_set(now))));
    }
    return slot < end ? alive + count_lanes(alive_lanes(pool, slot, end, wi_set(now))) : alive;
}

static int find_stamp(const mote_stamp *stamps, int first, int end, mote_stamp earliest, mote_stamp latest) {
    // With the sign bit flipped, a signed comparison serves as an unsigned one.
    const wi origin = wi_set(earliest ^ SIGN_BIT), past = wi_set((latest - earliest + 1) ^ SIGN_BIT);
    EACH_VECTOR(slot, first, end) {
        uint32_t found = wm_bits(wi_greater(past, wi_sub(wi_load(stamps + slot), origin))) & first_lanes(end - slot);
        if (found != 0) {
            return slot + first_lane(found);
        }
    }
    return end;
}
