// What is drawn once, at birth: key, life, place, launch and frame.

WIDE wi xor_shift(wi a, int bits) {
    return wi_xor(a, wi_shift_right(a, bits));
}

WIDE void roll_keys(const mote_litter *litter, uint32_t first_number, uint32_t *keys, int count) {
    EACH_VECTOR(i, count) {
        wi x = wi_add(lane_numbers(), wi_set(first_number + (uint32_t)i + litter->salt.first));
        x = wi_add(wi_mul(xor_shift(x, 16), wi_set(MOTE_KEY_FACTOR_1)), wi_set(litter->salt.second));
        wi_store(keys + i, xor_shift(wi_mul(xor_shift(x, 15), wi_set(MOTE_KEY_FACTOR_2)), 16));
    }
}

WIDE wf throw_value(const mote_scalar *value, mote_property property, wi key) {
    return wf_max(throw_die(die_for(property, 0, value->min, value->max), key), wf_set(value->floor));
}

WIDE void roll_lives(const mote_scene *scene, const mote_chunk *chunk) {
    const mote_stamp *births = chunk_ints(scene, chunk, MOTE_BIRTH);
    mote_stamp *deaths = chunk_ints(scene, chunk, MOTE_DEATH);
    uint32_t *keys = chunk_ints(scene, chunk, MOTE_KEY);
    const mote_scalar life = scene->emitter->life;
    EACH_VECTOR(i, chunk->count) {
        wi key = wi_load(chunk->key + i);
        wf seconds = wf_clamp(throw_value(&life, MOTE_PROP_LIFE, key), 0, MOTE_MAX_LIFE_SECONDS);
        wi steps = wi_truncate(wf_mul_add(seconds, wf_set(MOTE_STEPS_PER_SECOND), wf_set(0.5f)));
        wi_store_some(deaths + i, wi_add(wi_load(births + i), steps), i_end - i);
        wi_store_some(keys + i, key, i_end - i);
    }
}

// The scatter functions leave places in x and y, and the outward direction in `rotation`.

static void scatter_in_box(const mote_shape *shape, mote_chunk *chunk) {
    float height = shape->type == MOTE_SHAPE_LINE ? 0 : shape->height;
    range_die across = die_for(MOTE_PROP_SHAPE_TYPE, 0, -shape->width / 2, shape->width / 2);
    range_die up = die_for(MOTE_PROP_SHAPE_TYPE, 1, -height / 2, height / 2);
    EACH_VECTOR(i, chunk->count) {
        wvec place = {throw_die(across, wi_load(chunk->key + i)), throw_die(up, wi_load(chunk->key + i))};
        wv_store(chunk->x + i, chunk->y + i, place);
        if (shape->outward) {
            wf_store(chunk->rotation + i, shape->type == MOTE_SHAPE_LINE ? wf_set(90) : wv_angle(place));
        }
    }
}

static void scatter_round(const mote_shape *shape, mote_chunk *chunk) {
    float outer = shape->radius, inner = shape->type == MOTE_SHAPE_CIRCLE ? 0 : shape->inner_radius;
    float sweep = shape->type == MOTE_SHAPE_ARC ? shape->arc : 360;
    EACH_VECTOR(i, chunk->count) {
        wi key = wi_load(chunk->key + i);
        wf angle = wf_times(throw_unit(key, MOTE_PROP_SHAPE_TYPE, 0), sweep),
           unit = throw_unit(key, MOTE_PROP_SHAPE_TYPE, 1);
        wf radius;
        if (shape->spread == MOTE_SPREAD_AREA) {
            radius = wf_sqrt(wf_mix(wf_set(inner * inner), wf_set(outer * outer), unit));
        } else if (shape->spread == MOTE_SPREAD_EDGE) {
            radius = wf_select(wf_less(wf_times(unit, inner + outer), wf_set(inner)), wf_set(inner), wf_set(outer));
        } else {
            radius = wf_mix(wf_set(inner), wf_set(outer), unit);
        }
        wv_store(chunk->x + i, chunk->y + i, wv_scale(wv_direction(angle), radius));
        wf_store(chunk->rotation + i, angle);
    }
}

static void scatter_on_outline(const mote_outline *outline, mote_chunk *chunk) {
    EACH_VECTOR(i, chunk->count) {
        float units[3][WIDTH], outward_x[WIDTH], outward_y[WIDTH];
        UNROLLED for (int n = 0; n < 3; n++) {
            wf_store(units[n], throw_unit(wi_load(chunk->key + i), MOTE_PROP_SHAPE_TYPE, n));
        }
        for (int lane = 0; lane < WIDTH; lane++) {
            mote_vec outward = {0, 0}, place = {0, 0};
            if (i + lane < i_end) {
                place =
                    mote_outline_sample(outline, (float[]){units[0][lane], units[1][lane], units[2][lane]}, &outward);
            }
            chunk->x[i + lane] = place.x;
            chunk->y[i + lane] = place.y;
            outward_x[lane] = outward.x;
            outward_y[lane] = outward.y;
        }
        wf_store(chunk->rotation + i, wv_angle(wv_load(outward_x, outward_y)));
    }
}

WIDE void scatter(const mote_emitter *emitter, mote_chunk *chunk) {
    const mote_shape *shape = &emitter->shape;
    if (emitter->outline) {
        scatter_on_outline(emitter->outline, chunk);
    } else if (shape->type == MOTE_SHAPE_LINE || shape->type == MOTE_SHAPE_BOX) {
        scatter_in_box(shape, chunk);
    } else if (shape->type >= MOTE_SHAPE_CIRCLE && shape->type <= MOTE_SHAPE_ARC) {
        scatter_round(shape, chunk);
    } else {
        EACH_VECTOR(i, chunk->count) {
            wv_store(chunk->x + i, chunk->y + i, wv_set(0, 0));
            if (shape->outward) {
                wf_store(chunk->rotation + i,
                         wf_times(throw_unit(wi_load(chunk->key + i), MOTE_PROP_SHAPE_TYPE, 0), 360));
            }
        }
    }
    if (shape->rotation != 0) {
        wvec turn = wv_direction(wf_set(shape->rotation));
        EACH_VECTOR(i, chunk->count) {
            wv_store(chunk->x + i, chunk->y + i, wv_turn(wv_load(chunk->x + i, chunk->y + i), turn));
        }
    }
}

WIDE void roll_places(const mote_scene *scene, const mote_litter *litter, mote_chunk *chunk) {
    const mote_emitter *emitter = scene->emitter;
    mote_vec offset = mote_add((mote_vec){emitter->offset_x, emitter->offset_y}, litter->shift);
    bool stored = mote_pool_has(scene->pool, MOTE_X);
    if (!stored && emitter->shape.type == MOTE_SHAPE_POINT && !emitter->shape.outward && offset.x == 0 &&
        offset.y == 0) {
        return;
    }
    scatter(emitter, chunk);
    EACH_VECTOR(i, chunk->count) {
        int slot = chunk->first + i;
        wvec place = wv_add(wv_load(chunk->x + i, chunk->y + i), wv_set(offset.x, offset.y));
        if (stored) {
            store_pair(scene->pool, MOTE_X, slot, place, i_end - i);
        } else {
            store_pair(scene->pool, MOTE_ANCHOR_X, slot, place_by(birth_frame(scene, slot), place), i_end - i);
        }
    }
}

WIDE void move_newborns(const mote_scene *scene, int slot, wvec by, int count) {
    if (mote_pool_has(scene->pool, MOTE_X)) {
        store_pair(scene->pool, MOTE_X, slot, wv_add(load_pair(scene->pool, MOTE_X, slot), by), count);
    } else {
        store_pair(scene->pool, MOTE_ANCHOR_X, slot, place_by(birth_frame(scene, slot), by), count);
    }
}

WIDE void roll_launches(const mote_scene *scene, const mote_litter *litter, const mote_chunk *chunk) {
    const mote_emitter *emitter = scene->emitter;
    float *vx = chunk_floats(scene, chunk, MOTE_VX), *vy = chunk_floats(scene, chunk, MOTE_VY);
    bool carried = litter->carried.x != 0 || litter->carried.y != 0;
    EACH_VECTOR(i, chunk->count) {
        wi key = wi_load(chunk->key + i);
        wf speed = throw_value(&emitter->speed, MOTE_PROP_SPEED, key),
           angle = throw_value(&emitter->angle, MOTE_PROP_ANGLE, key);
        if (emitter->shape.outward) {
            angle = wf_add(angle, wf_add(wf_load(chunk->rotation + i), wf_set(emitter->shape.rotation)));
        }
        if (emitter->angle_step != 0) {
            angle = wf_clamp(wf_mul_add(wf_load(vx + i), wf_set(emitter->angle_step), angle), -3e8f, 3e8f);
        }
        wvec direction = wv_direction(angle), velocity = wv_scale(direction, speed);
        if (emitter->launch_distance != 0) {
            move_newborns(scene, chunk->first + i, wv_scale(direction, wf_set(emitter->launch_distance)), i_end - i);
        }
        if (carried) {
            wf share = throw_value(&emitter->inherit_velocity, MOTE_PROP_INHERIT_VELOCITY, key);
            velocity = wv_mul_add(wv_set(litter->carried.x, litter->carried.y), share, velocity);
        }
        wv_store_some(vx + i, vy + i, velocity, i_end - i);
        if (mote_pool_has(scene->pool, MOTE_HEADING)) {
            angle = wf_select(wf_less(speed, wf_set(0)), wf_add(angle, wf_set(180)), angle);
            angle = wf_sub(angle, wf_times(wf_round(wf_times(angle, 1.0f / 360)), 360));
            wf_store_some(chunk_floats(scene, chunk, MOTE_HEADING) + i, angle, i_end - i);
        }
    }
}

WIDE void roll_choices(const mote_scene *scene, const mote_litter *litter, uint64_t first_number,
                       const mote_chunk *chunk) {
    const mote_frame_set *frame_set = scene->frame_set;
    uint32_t *choices = chunk_ints(scene, chunk, MOTE_CHOICE);
    uint32_t total = (uint32_t)frame_set->choice_count;
    int count = chunk->count;
    if (total == 1 || (frame_set->mode == MOTE_MODE_RANDOM && !frame_set->thresholds)) {
        EACH_VECTOR(i, count) {
            wf unit = throw_unit(wi_load(chunk->key + i), MOTE_PROP_TEXTURE_MODE, 0);
            wi_store_some(choices + i, wi_truncate(wf_times(unit, (float)total)), count - i);
        }
    } else if (frame_set->mode == MOTE_MODE_RANDOM) {
        for (int n = 0; n < count; n++) {
            float unit = (float)(chunk->key[n] * mote_dice(MOTE_PROP_TEXTURE_MODE, 0) >> 8) * 0x1p-24f;
            choices[n] = (uint32_t)mote_pick(frame_set->thresholds, frame_set->choice_count, unit);
        }
    } else if (frame_set->mode == MOTE_MODE_SHUFFLE) {
        for (int n = 0; n < count; n++) {
            choices[n] = mote_frame_set_shuffle(frame_set, first_number + (uint64_t)n, litter->salt);
        }
    } else {
        uint32_t next = (uint32_t)(first_number % total);
        for (int n = 0; n < count; n++) {
            choices[n] = next;
            next = next + 1 == total ? 0 : next + 1;
        }
    }
}

static void roll(const mote_scene *scene, const mote_litter *litter, int first, int count) {
    mote_chunk chunk;
    for (int done = 0; done < count; done += MOTE_CHUNK) {
        uint64_t number = litter->first_number + (uint64_t)done;
        begin_chunk(&chunk, scene, first + done, count - done);
        roll_keys(litter, (uint32_t)number, chunk.cel, chunk.count);
        chunk.key = chunk.cel;
        roll_lives(scene, &chunk);
        roll_places(scene, litter, &chunk);
        roll_launches(scene, litter, &chunk);
        roll_choices(scene, litter, number, &chunk);
    }
}
