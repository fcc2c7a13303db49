// Birth frames. A particle moves in the frame that its instance had when it was born, which this file relates to the
// emitter's space and to the world.

typedef struct wtransform {
    wvec across, up, origin;
} wtransform;

WIDE wtransform wt_of(const mote_transform *t) {
    return (wtransform){wv_set(t->a, t->b), wv_set(t->c, t->d), wv_set(t->x, t->y)};
}

WIDE wvec turn_by(wtransform t, wvec v) {
    return wv_mul_add(t.across, v.x, wv_scale(t.up, v.y));
}

WIDE wvec place_by(wtransform t, wvec point) {
    return wv_add(turn_by(t, point), t.origin);
}

WIDE wf determinant(wtransform t) {
    return wf_sub(wf_mul(t.across.x, t.up.y), wf_mul(t.across.y, t.up.x));
}

// The inverse of turn_by; zero for a transform that flattens the plane.
WIDE wvec unturn_by(wtransform t, wvec v) {
    wf area = determinant(t);
    wf inverse = wf_select(wf_less(wf_set(1e-20f), wf_abs(area)), wf_div(wf_set(1), area), wf_set(0));
    wvec turned = {wf_sub(wf_mul(t.up.y, v.x), wf_mul(t.up.x, v.y)),
                   wf_sub(wf_mul(t.across.x, v.y), wf_mul(t.across.y, v.x))};
    return wv_scale(turned, inverse);
}

WIDE wvec unplace_by(wtransform t, wvec point) {
    return unturn_by(t, wv_sub(point, t.origin));
}

// From birth frames to the emitter's space.
WIDE wtransform birth_frames(const input *in, int slot) {
    wtransform t = wt_of(in->pose);
    t.origin = load_pair(&in->pool, MOTE_ANCHOR_X, slot);
    if (mote_pool_has(&in->pool, MOTE_POSE_A)) {
        t.across = load_pair(&in->pool, MOTE_POSE_A, slot);
        t.up = load_pair(&in->pool, MOTE_POSE_C, slot);
    }
    return t;
}

// From birth frames to the world.
WIDE wtransform world_frames(const input *in, int slot) {
    wtransform outer = wt_of(in->outer), t = birth_frames(in, slot);
    return (wtransform){turn_by(outer, t.across), turn_by(outer, t.up), place_by(outer, t.origin)};
}

WIDE wvec leave_birth_frames(const input *in, int slot, wvec point) {
    if (SET_ASIDE(has(in, MOTE_INPUT_POSED))) {
        return place_by(birth_frames(in, slot), point);
    }
    return wv_add(point, load_pair(&in->pool, MOTE_ANCHOR_X, slot));
}

// From the emitter's space.
WIDE wvec enter_world(const input *in, wvec point) {
    if (!has(in, MOTE_INPUT_OUTER_MOVES)) {
        return point;
    }
    return has(in, MOTE_INPUT_OUTER_TURNS) ? place_by(wt_of(in->outer), point)
                                           : wv_add(point, wv_set(in->outer->x, in->outer->y));
}

// From birth frames.
WIDE wvec turn_into_world(const input *in, int slot, wvec v) {
    v = SET_ASIDE(has(in, MOTE_INPUT_POSED)) ? turn_by(birth_frames(in, slot), v) : v;
    return has(in, MOTE_INPUT_OUTER_TURNS) ? turn_by(wt_of(in->outer), v) : v;
}

// What takes a point of the emitter's space into the wrap box.
OUT_OF_LINE void find_wrap_shift(const input *in, const wvec *point, wvec *shift) {
    const mote_vec size = in->wrap_size;
    const wvec away = wv_sub(*point, wv_of(in->wrap_centre));
    shift->x = wf_times(wf_round(wf_clamp(wf_times(away.x, size.x > 0 ? 1 / size.x : 0), -0x1p21f, 0x1p21f)), -size.x);
    shift->y = wf_times(wf_round(wf_clamp(wf_times(away.y, size.y > 0 ? 1 / size.y : 0), -0x1p21f, 0x1p21f)), -size.y);
}

WIDE wvec wrap_shift(const input *in, wvec point) {
    wvec shift;
    find_wrap_shift(in, &point, &shift);
    return shift;
}

// From birth frames. Wrapping changes only where a particle is seen, so that it too follows from age alone.
WIDE wvec place_in_world(const input *in, const wparticle *p, wvec place) {
    wvec point = leave_birth_frames(in, p->slot, place);
    return enter_world(in, uses(p, MOTE_HAS_WRAP) ? wv_add(point, wrap_shift(in, point)) : point);
}

// What a length in the birth frames is multiplied by in the world; negative where the world's is mirrored.
WIDE wf scale_into_world(const input *in, int slot) {
    float area = mote_determinant(in->outer);
    wf scale = wf_sqrt(wf_abs(wf_times(determinant(birth_frames(in, slot)), area)));
    return area < 0 ? wf_negate(scale) : scale;
}
