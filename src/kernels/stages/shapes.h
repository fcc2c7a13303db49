// Where on its emitter's shape a particle is born.

typedef struct wsurface {
    wvec place, outward; // the latter is a unit vector, and set only if the shape asks for it
} wsurface;

WIDE wf shape_unit(wi key, int value) {
    return sample_unit(key, mote_multiplier(MOTE_PROP_SHAPE_TYPE, value));
}

WIDE wsurface sample_box(const mote_shape_program *shape, wi key) {
    wvec place = {wf_times(wf_sub(shape_unit(key, 0), wf_set(0.5f)), shape->width),
                  wf_times(wf_sub(shape_unit(key, 1), wf_set(0.5f)), shape->height)};
    return (wsurface){place, shape->outward && shape->kind == MOTE_SHAPE_KIND_BOX ? wv_normalize(place) : wv_set(0, 1)};
}

WIDE wsurface sample_round(const mote_shape_program *shape, wi key) {
    float inner = shape->inner_radius, outer = shape->radius;
    wf unit = shape_unit(key, 1), radius;
    if (shape->spread == MOTE_SPREAD_AREA) {
        radius = wf_sqrt(wf_mix(wf_set(inner * inner), wf_set(outer * outer), unit));
    } else if (shape->spread == MOTE_SPREAD_EDGE) {
        radius = wf_select(wf_less(wf_times(unit, inner + outer), wf_set(inner)), wf_set(inner), wf_set(outer));
    } else {
        radius = wf_mix(wf_set(inner), wf_set(outer), unit);
    }
    wvec outward = wv_direction(wf_times(shape_unit(key, 0), shape->arc));
    return (wsurface){wv_scale(outward, radius), outward};
}

WIDE wsurface sample_mesh(const mote_shape_program *shape, wi key, int count) {
    float units[3][WIDTH], results[4][WIDTH] = {{0}};
    UNROLLED for (int n = 0; n < 3; n++) {
        wf_store(units[n], shape_unit(key, n));
    }
    for (int lane = 0; lane < MOTE_MIN(count, WIDTH); lane++) {
        mote_vec outward;
        mote_vec place =
            mote_shape_mesh_sample(&shape->mesh, (float[]){units[0][lane], units[1][lane], units[2][lane]}, &outward);
        results[0][lane] = place.x;
        results[1][lane] = place.y;
        results[2][lane] = outward.x;
        results[3][lane] = outward.y;
    }
    wvec outward = wv_load(results[2], results[3]);
    return (wsurface){wv_load(results[0], results[1]), shape->outward ? wv_normalize(outward) : outward};
}

// For the first `count` lanes.
WIDE wsurface sample_shape(const mote_shape_program *shape, wi key, int count) {
    if (shape->kind == MOTE_SHAPE_KIND_POINT) {
        return (wsurface){wv_of(shape->offset), wv_set(1, 0)};
    }
    wsurface surface = shape->kind == MOTE_SHAPE_KIND_ROUND  ? sample_round(shape, key)
                       : shape->kind == MOTE_SHAPE_KIND_MESH ? sample_mesh(shape, key, count)
                                                             : sample_box(shape, key);
    if (shape->turn.x != 1) {
        surface = (wsurface){wv_turn(surface.place, wv_of(shape->turn)), wv_turn(surface.outward, wv_of(shape->turn))};
    }
    surface.place = wv_add(surface.place, wv_of(shape->offset));
    return surface;
}
