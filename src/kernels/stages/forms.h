// The particles that rings, beams and trails are built from.

// Stores the chosen lanes side by side. It may write over a whole vector.
WIDE void append_lanes(void *to, wf value, uint32_t lanes) {
#ifdef WIDE_CAN_PERMUTE
    wf_store(to, wf_permute(value, wi_lanes_of(lanes)));
#else
    float values[WIDTH];
    wf_store(values, value);
    memcpy(to, values, sizeof values);
    for (char *next = to; SET_ASIDE(lanes != ALL_LANES) && lanes != 0; lanes &= lanes - 1, next += sizeof(float)) {
        memcpy(next, &values[first_lane(lanes)], sizeof(float));
    }
#endif
}

WIDE void append_pair(float *x, float *y, wvec value, uint32_t lanes) {
    append_lanes(x, value.x, lanes);
    append_lanes(y, value.y, lanes);
}

// Their high bits are the well mixed ones.
WIDE wi scramble(wi bits) {
    bits = wi_mul(bits, wi_set(MOTE_KEY_FACTOR_1));
    return wi_mul(wi_xor(bits, wi_shift_right(bits, 15)), wi_set(MOTE_KEY_FACTOR_2));
}

WIDE void append_rings(const input *in, const wparticle *p, bool y_down, wf half_extent, uint32_t lanes,
                       mote_form_particles *to) {
    const mote_form_program *form = &in->program->form;
    const wquad quad = find_quads(in, p, y_down);
    const int at = to->count;
    append_pair(to->x + at, to->y + at, quad.pivot, lanes);
    append_pair(to->right_x + at, to->right_y + at, wv_scale(quad.right, half_extent), lanes);
    append_pair(to->up_x + at, to->up_y + at, wv_scale(quad.up, half_extent), lanes);
    append_lanes(to->inner + at, wf_clamp(value_of(in, p, &form->inner, MOTE_PROP_FORM_INNER), 0, 1), lanes);
    append_lanes(to->arc + at, wf_clamp(value_of(in, p, &form->arc, MOTE_PROP_FORM_ARC), -360, 360), lanes);
}

// The place that the effect gives, turned by the particle's rotation.
WIDE wvec find_beam_ends(const input *in, const wparticle *p, wvec start, wvec place) {
    wvec to = drive_pair(in, p, MOTE_PROP_FORM_TO_X, MOTE_PROP_FORM_TO_Y, wv_of(in->program->form.to));
    to = wv_turn(to, wv_direction(wf_negate(find_rotation(in, p))));
    return wv_add(start, turn_into_world(in, p->slot, wv_sub(to, place)));
}

// Of beams, or of a trail.
WIDE void append_points(const input *in, const wparticle *p, float jitter_rate, wf half_extent, uint32_t lanes,
                        mote_form_particles *to) {
    const mote_form_program *form = &in->program->form;
    const wvec place = find_motion(in, p, false).place, start = place_in_world(in, p, place);
    const wf scale = has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS) ? scale_into_world(in, p->slot) : wf_set(1);
    const int at = to->count;
    append_pair(to->x + at, to->y + at, start, lanes);
    append_lanes(to->half_width + at, wf_mul(wf_mul(find_size(in, p), half_extent), scale), lanes);
    append_lanes(to->age + at, p->age, lanes);
    if (form->type == MOTE_FORM_TYPE_BEAM) {
        const wi shapes = wi_truncate(wf_clamp(wf_times(p->age, jitter_rate), 0, 1e9f));
        append_pair(to->end_x + at, to->end_y + at, find_beam_ends(in, p, start, place), lanes);
        append_lanes(to->jitter + at, wf_mul(value_of(in, p, &form->jitter, MOTE_PROP_FORM_JITTER), scale), lanes);
        append_lanes(to->seed + at, wf_from_bits(scramble(wi_add(p->key, shapes))), lanes);
    }
}

WIDE uint32_t lanes_in_strip(const mote_pool *pool, int slot, uint32_t strip) {
    const wi strips = load_ints(pool, MOTE_STRIP, slot);
    return ~(wm_bits(wi_greater(strips, wi_set(strip))) | wm_bits(wi_greater(wi_set(strip), strips)));
}

static void inspect_forms(const input *in, int first, int end, const mote_form_query *query,
                          mote_form_particles *particles) {
    const mote_form_type type = in->program->form.type;
    EACH_VECTOR(slot, first, end) {
        const uint32_t lanes = alive_lanes(&in->pool, slot, end, wi_set((mote_stamp)in->now)) &
                               (type == MOTE_FORM_TYPE_TRAIL ? lanes_in_strip(&in->pool, slot, query->strip) : ~0u);
        if (lanes == 0) {
            continue;
        }
        const wparticle p = load_for_drawing(in, slot, MOTE_EXTRA_FEATURES);
        const wi frame = find_frames(in, &p);
        wf extent[4];
        look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, extent), 4, extent);
        if (type == MOTE_FORM_TYPE_RING) {
            append_rings(in, &p, query->y_down, wf_times(extent[0], 0.5f), lanes, particles);
        } else {
            append_points(in, &p, query->jitter_rate, wf_times(extent[0], 0.5f), lanes, particles);
        }
        append_lanes(particles->color + particles->count,
                     pack_color(paint_bytes(&query->paint, clamp_color(find_color(in, &p)))), lanes);
        append_lanes(particles->frame + particles->count, wf_from_bits(frame), lanes);
        particles->count += count_lanes(lanes);
    }
}
