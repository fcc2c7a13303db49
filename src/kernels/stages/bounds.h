// The bounds of particles' quads.

static void measure(const input *in, int first, int end, bool y_down, mote_bounds *bounds) {
    wvec low = wv_set(bounds->min_x, bounds->min_y), high = wv_set(bounds->max_x, bounds->max_y);
    EACH_VECTOR(slot, first, end) {
        wparticle p = load_for_drawing(in, slot, MOTE_EXTRA_FEATURES);
        wquad quad = find_quads(in, &p, y_down);
        // A NaN corner loses every comparison below.
        quad.pivot = wv_select(wm_of(alive_lanes(&in->pool, slot, end, p.now)), quad.pivot, wv_set(NAN, NAN));
        wvec corners[4];
        wf box[4];
        look_up_frames(&in->frames->frames, quad.frame, FIELD_OF(mote_sprite_frame, left), 4, box);
        find_corners(&quad, box, corners);
        UNROLLED for (int n = 0; n < 4; n++) {
            low = (wvec){wf_min(corners[n].x, low.x), wf_min(corners[n].y, low.y)};
            high = (wvec){wf_max(corners[n].x, high.x), wf_max(corners[n].y, high.y)};
        }
    }
    mote_bounds lanes[WIDTH];
    wf_store_rows((char *)lanes, sizeof *lanes, ALL_LANES, (wf[]){low.x, low.y, high.x, high.y});
    for (int lane = 0; lane < WIDTH; lane++) {
        *bounds = mote_bounds_join(*bounds, lanes[lane]);
    }
}
