// Where on its emitter's shape a particle is born.

typedef struct wsurface {
    wvec place, outward; // the latter is a unit vector, and set only if the shape asks for it
} wsurface;

WIDE wf shape_unit(wi key, int value) {
    return sample_unit(key, mote_multiplier(MOTE_PROP_SHAPE_TYPE, value));
}

WIDE wvec shape_size(const input *in, const wparticle *p) {
    const mote_shape_program *shape = &in->program->shape;
    wvec size = wv_set(shape->width, shape->height);
    size.x = drive(in, p, MOTE_PROP_SHAPE_WIDTH, size.x);
    size.y = shape->kind == MOTE_SHAPE_KIND_LINE ? size.y : drive(in, p, MOTE_PROP_SHAPE_HEIGHT, size.y);
    return size;
}

WIDE wsurface sample_box(const input *in, const wparticle *p) {
    const mote_shape_program *shape = &in->program->shape;
    wvec size = shape_size(in, p), place = {wf_mul(wf_sub(shape_unit(p->key, 0), wf_set(0.5f)), size.x),
                                            wf_mul(wf_sub(shape_unit(p->key, 1), wf_set(0.5f)), size.y)};
    return (wsurface){place, shape->outward && shape->kind == MOTE_SHAPE_KIND_BOX ? wv_normalize(place) : wv_set(0, 1)};
}

WIDE wf drive_if(bool applies, const input *in, const wparticle *p, mote_property property, float value) {
    return is_driven(in, p, property) && applies ? drive(in, p, property, wf_set(value)) : wf_set(value);
}

WIDE wsurface sample_round(const input *in, const wparticle *p) {
    const mote_shape_program *shape = &in->program->shape;
    const int type = shape->type;
    wf outer =
        drive_if(type >= MOTE_SHAPE_CIRCLE && type <= MOTE_SHAPE_ARC, in, p, MOTE_PROP_SHAPE_RADIUS, shape->radius);
    wf inner = drive_if(type == MOTE_SHAPE_RING || type == MOTE_SHAPE_ARC, in, p, MOTE_PROP_SHAPE_INNER_RADIUS,
                        shape->inner_radius);
    wf unit = shape_unit(p->key, 1), radius;
    if (shape->spread == MOTE_SPREAD_AREA) {
        radius = wf_sqrt(wf_mix(wf_mul(inner, inner), wf_mul(outer, outer), unit));
    } else if (shape->spread == MOTE_SPREAD_EDGE) {
        radius = wf_select(wf_less(wf_mul(unit, wf_add(inner, outer)), inner), inner, outer);
    } else {
        radius = wf_mix(inner, outer, unit);
    }
    wf arc = drive_if(type == MOTE_SHAPE_ARC, in, p, MOTE_PROP_SHAPE_ARC, shape->arc);
    wvec outward = wv_direction(wf_mul(shape_unit(p->key, 0), arc));
    return (wsurface){wv_scale(outward, radius), outward};
}

// It also tints them, if the pieces have colours.
OUT_OF_LINE void sample_pieces(const input *in, int slot, wi key, uint64_t number, int count, float results[4][WIDTH]) {
    const mote_shape_mesh *mesh = &in->program->shape.mesh;
    float units[3][WIDTH];
    UNROLLED for (int n = 0; n < 3; n++) {
        wf_store(units[n], shape_unit(key, n));
    }
    for (int lane = 0; lane < MOTE_MIN(count, WIDTH); lane++) {
        int piece = mote_shape_mesh_pick(mesh, number + (uint64_t)lane, units[0][lane]);
        mote_vec outward,
            place = mote_shape_mesh_sample(mesh, piece, (float[]){units[1][lane], units[2][lane]}, &outward);
        results[0][lane] = place.x;
        results[1][lane] = place.y;
        results[2][lane] = outward.x;
        results[3][lane] = outward.y;
        if (mesh->colors && mote_pool_has(&in->pool, MOTE_TINT)) {
            uint32_t *tint = mote_ints(&in->pool, MOTE_TINT) + slot + lane;
            *tint = mote_shape_mesh_tint(mesh, piece, *tint);
        }
    }
}

WIDE wsurface sample_mesh(const input *in, const wparticle *p, uint64_t number, int count) {
    const mote_shape_program *shape = &in->program->shape;
    float results[4][WIDTH] = {{0}};
    sample_pieces(in, p->slot, p->key, number, count, results);
    wvec place = wv_load(results[0], results[1]), outward = wv_load(results[2], results[3]);
    // Its pieces were cut at the size that it has without drivers.
    if (uses(p, MOTE_HAS_DRIVERS)) {
        const wvec size = shape_size(in, p);
        place.x = shape->width > 1e-6f ? wf_mul(place.x, wf_div(size.x, wf_set(shape->width))) : place.x;
        place.y = shape->height > 1e-6f ? wf_mul(place.y, wf_div(size.y, wf_set(shape->height))) : place.y;
    }
    return (wsurface){place, shape->outward ? wv_normalize(outward) : outward};
}

// For the first `count` lanes, of which the first has this number.
WIDE wsurface sample_shape(const input *in, const wparticle *p, uint64_t number, int count) {
    const mote_shape_program *shape = &in->program->shape;
    const wvec offset = drive_pair(in, p, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y, wv_of(shape->offset));
    if (shape->kind == MOTE_SHAPE_KIND_POINT) {
        return (wsurface){offset, wv_set(1, 0)};
    }
    wsurface surface = shape->kind == MOTE_SHAPE_KIND_ROUND  ? sample_round(in, p)
                       : shape->kind == MOTE_SHAPE_KIND_MESH ? sample_mesh(in, p, number, count)
                                                             : sample_box(in, p);
    const bool turn_is_driven = is_driven(in, p, MOTE_PROP_SHAPE_ROTATION);
    if (shape->turn.x != 1 || turn_is_driven) {
        wvec turn = turn_is_driven ? wv_direction(drive(in, p, MOTE_PROP_SHAPE_ROTATION, wf_set(shape->rotation)))
                                   : wv_of(shape->turn);
        surface = (wsurface){wv_turn(surface.place, turn), wv_turn(surface.outward, turn)};
    }
    surface.place = wv_add(surface.place, offset);
    return surface;
}
