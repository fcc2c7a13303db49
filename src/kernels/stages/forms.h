// What rings, beams and trails are built from. The strips themselves are made in src/draw.

// The place that the effect gives, turned by the particle's rotation.
WIDE wvec find_beam_ends(const input *in, const wparticle *p, wvec start, wvec place) {
    wvec to = drive_pair(in, p, MOTE_PROP_FORM_TO_X, MOTE_PROP_FORM_TO_Y, wv_of(in->program->form.to));
    to = wv_turn(to, wv_direction(wf_negate(find_rotation(in, p))));
    return wv_add(start, turn_into_world(in, p->slot, wv_sub(to, place)));
}

static void inspect_forms(const input *in, int first, int end, const mote_paint *paint, bool y_down,
                          mote_form_state *states) {
    const mote_form_program *form = &in->program->form;
    EACH_VECTOR(slot, first, end) {
        const wparticle p = load_for_drawing(in, slot, MOTE_EXTRA_FEATURES);
        const wquad quad = find_quads(in, &p, y_down);
        wf extent[4];
        look_up_frames(&in->frames->frames, quad.frame, FIELD_OF(mote_sprite_frame, extent), 4, extent);
        const wf half = wf_times(extent[0], 0.5f), scale = scale_into_world(in, slot);
        const wvec right = wv_scale(quad.right, half), up = wv_scale(quad.up, half);
        const wvec to = form->type == MOTE_FORM_TYPE_BEAM
                            ? find_beam_ends(in, &p, quad.pivot, find_motion(in, &p, false).place)
                            : quad.pivot;
        char *state = (char *)(states + (slot - first));
        wf_store_long_rows(state, sizeof *states, ALL_LANES,
                           (wf[]){quad.pivot.x, quad.pivot.y, to.x, to.y, right.x, right.y, up.x, up.y});
        wf_store_long_rows(state + offsetof(mote_form_state, half_width), sizeof *states, ALL_LANES,
                           (wf[]){wf_mul(wf_mul(find_size(in, &p), half), scale),
                                  value_of(in, &p, &form->inner, MOTE_PROP_FORM_INNER),
                                  value_of(in, &p, &form->arc, MOTE_PROP_FORM_ARC),
                                  wf_mul(value_of(in, &p, &form->jitter, MOTE_PROP_FORM_JITTER), scale),
                                  pack_color(paint_bytes(paint, clamp_color(find_color(in, &p)))),
                                  wf_from_bits(quad.frame), wf_from_bits(p.key), p.age});
    }
}
