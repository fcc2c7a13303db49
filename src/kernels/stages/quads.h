// Particles' quads, in the world.

typedef struct wquad {
    wvec pivot;
    wvec right, up; // where a frame's x and y axes go
    wi frame;
} wquad;

// `box` starts with a frame's left and top.
WIDE wvec top_left_of(const wquad *quad, const wf *box) {
    return wv_add(wv_mul_add(quad->right, box[0], wv_scale(quad->up, box[1])), quad->pivot);
}

// `turn` is the unit vector at the particle's rotation.
WIDE void set_axes(wquad *quad, wvec turn, wf width, wf height) {
    quad->right = (wvec){wf_mul(turn.x, width), wf_negate(wf_mul(turn.y, width))};
    quad->up = (wvec){wf_mul(turn.y, height), wf_mul(turn.x, height)};
}

// An upright picture puts its corner on the grid, so that texels meet pixels; a turning one puts its pivot there.
WIDE wvec snap_pivot(const input *in, bool y_down, const wquad *quad) {
    const mote_program *program = in->program;
    bool turns = has(in, MOTE_HAS_ROTATION | MOTE_ALIGNS_TO_LAUNCH | MOTE_ALIGNS_TO_VELOCITY) ||
                 program->rotation.start.middle != 0;
    wf box[4];
    look_up(&in->frames->frames, quad->frame, FIELD_OF(mote_sprite_frame, left), 4, box);
    wvec mark = turns ? quad->pivot : top_left_of(quad, box), tie_break = wv_set(0.002f, y_down ? -0.002f : 0.002f);
    wvec cells = wv_mul_add(mark, wf_set(1 / program->snap), tie_break);
    wquad about_origin = *quad;
    about_origin.pivot = wv_set(0, 0);
    wvec offset = turns ? about_origin.pivot : top_left_of(&about_origin, box);
    return wv_sub(wv_scale((wvec){wf_round(cells.x), wf_round(cells.y)}, wf_set(program->snap)), offset);
}

WIDE wquad find_quads(const input *in, const wparticle *p, bool y_down) {
    const mote_program *program = in->program;
    bool with_speed = has(in, MOTE_ALIGNS_TO_VELOCITY | MOTE_HAS_STRETCH);
    wmotion motion = find_motion(in, p, with_speed);
    wquad quad = {.pivot = place_in_world(in, p, motion.place), .frame = find_frames(in, p)};

    wvec turn = wv_of(program->fixed_turn);
    if (has(in, MOTE_HAS_ROTATION)) {
        turn = wv_polar(wf_set(1), wf_times(find_rotation(in, p), HALF_TURNS_PER_DEGREE));
    }
    wf width = find_size(in, p), height = width;
    if (has(in, MOTE_ALIGNS_TO_LAUNCH | MOTE_ALIGNS_TO_VELOCITY | MOTE_HAS_STRETCH)) {
        wf speed = with_speed ? wv_length(motion.velocity) : wf_set(0);
        if (has(in, MOTE_ALIGNS_TO_LAUNCH | MOTE_ALIGNS_TO_VELOCITY)) {
            wvec heading = find_heading(in, p->slot, motion.velocity, speed);
            turn = wv_turn(turn, (wvec){heading.x, wf_negate(heading.y)});
        }
        if (has(in, MOTE_HAS_STRETCH)) {
            wf extent[4];
            look_up_frames(&in->frames->frames, quad.frame, FIELD_OF(mote_sprite_frame, extent), 4, extent);
            wf seconds = drive(in, p, MOTE_PROP_STRETCH, sample(&program->stretch, p->key));
            width = wf_add(width, wf_div(wf_mul(speed, seconds), extent[0]));
        }
    }
    if (has(in, MOTE_HAS_PROPORTIONS)) {
        width = wf_mul(width, value_of(in, p, &program->width, MOTE_PROP_WIDTH));
        height = wf_mul(height, value_of(in, p, &program->height, MOTE_PROP_HEIGHT));
    }
    set_axes(&quad, turn, width, height);
    if (has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS)) {
        quad.right = turn_into_world(in, p->slot, quad.right);
        quad.up = turn_into_world(in, p->slot, quad.up);
    }
    if (SET_ASIDE(has(in, MOTE_HAS_SNAP))) {
        quad.pivot = snap_pivot(in, y_down, &quad);
    }
    return quad;
}

// Top left, top right, bottom left, bottom right.
WIDE void find_corners(const wquad *quad, const wf box[4], wvec corners[4]) {
    wvec down = wv_scale(quad->up, box[3]);
    corners[0] = top_left_of(quad, box);
    corners[1] = wv_mul_add(quad->right, box[2], corners[0]);
    corners[2] = wv_sub(corners[0], down);
    corners[3] = wv_sub(corners[1], down);
}
