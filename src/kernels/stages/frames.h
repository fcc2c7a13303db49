// Birth frames. A particle moves in the frame that its instance had when it was born, which this file relates to the
// emitter's space and to the world.

typedef struct wframe {
    wvec across, up, origin;
} wframe;

WIDE wframe frame_of(const mote_transform *t) {
    return (wframe){wv_set(t->a, t->b), wv_set(t->c, t->d), wv_set(t->x, t->y)};
}

WIDE wvec turn_by(wframe frame, wvec v) {
    return wv_mul_add(frame.across, v.x, wv_scale(frame.up, v.y));
}

WIDE wvec place_by(wframe frame, wvec point) {
    return wv_add(turn_by(frame, point), frame.origin);
}

WIDE wf determinant(wframe frame) {
    return wf_sub(wf_mul(frame.across.x, frame.up.y), wf_mul(frame.across.y, frame.up.x));
}

// The inverse of turn_by; zero for a frame that is flat.
WIDE wvec unturn_by(wframe frame, wvec v) {
    wf area = determinant(frame);
    wf inverse = wf_select(wf_less(wf_set(1e-20f), wf_abs(area)), wf_div(wf_set(1), area), wf_set(0));
    wvec turned = {wf_sub(wf_mul(frame.up.y, v.x), wf_mul(frame.up.x, v.y)),
                   wf_sub(wf_mul(frame.across.x, v.y), wf_mul(frame.across.y, v.x))};
    return wv_scale(turned, inverse);
}

WIDE wvec unplace_by(wframe frame, wvec point) {
    return unturn_by(frame, wv_sub(point, frame.origin));
}

WIDE bool is_posed(const mote_scene *scene) {
    return mote_pool_has(scene->pool, MOTE_POSE_A) || !mote_is_unturned(&scene->pose);
}

WIDE wvec load_pair(const mote_pool *pool, mote_column x, int slot) {
    return wv_load(mote_floats(pool, x) + slot, mote_floats(pool, (mote_column)(x + 1)) + slot);
}

WIDE void store_pair(const mote_pool *pool, mote_column x, int slot, wvec value, int count) {
    wv_store_some(mote_floats(pool, x) + slot, mote_floats(pool, (mote_column)(x + 1)) + slot, value, count);
}

// From birth frames to the emitter's space.
WIDE wframe birth_frame(const mote_scene *scene, int slot) {
    wframe frame = frame_of(&scene->pose);
    frame.origin = load_pair(scene->pool, MOTE_ANCHOR_X, slot);
    if (mote_pool_has(scene->pool, MOTE_POSE_A)) {
        frame.across = load_pair(scene->pool, MOTE_POSE_A, slot);
        frame.up = load_pair(scene->pool, MOTE_POSE_C, slot);
    }
    return frame;
}

// From birth frames to the world.
WIDE wframe world_frame(const mote_scene *scene, int slot) {
    wframe outer = frame_of(&scene->outer), frame = birth_frame(scene, slot);
    return (wframe){turn_by(outer, frame.across), turn_by(outer, frame.up), place_by(outer, frame.origin)};
}
