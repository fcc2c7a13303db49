// The bounds of particles' quads.

static void measure(const mote_scene *scene, int first, int count, bool y_down, mote_bounds *bounds) {
    wvec low = wv_set(bounds->min_x, bounds->min_y), high = wv_set(bounds->max_x, bounds->max_y);
    mote_chunk chunk;
    shaper s;
    begin_shaping(&s, scene, stages_for(scene), y_down);
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        begin_chunk(&chunk, scene, first + done, count - done);
        run_stages(scene, &chunk, s.stages);
        const mote_stamp *deaths = chunk_ints(scene, &chunk, MOTE_DEATH);
        EACH_VECTOR(i, chunk.count) {
            wquad quad = find_quads(&s, &chunk, chunk.cel, first + done, i);
            // A NaN corner loses every comparison below.
            wm wanted = wi_greater(wi_set((uint32_t)(i_end - i)), lane_numbers());
            wm alive = alive_lanes(deaths + i, (mote_stamp)scene->now);
            wf absent = wf_select(wanted, wf_select(alive, wf_set(0), wf_set(NAN)), wf_set(NAN));
            quad.corner = wv_add(quad.corner, (wvec){absent, absent});
            wvec corners[4];
            find_corners(&quad, corners);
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
