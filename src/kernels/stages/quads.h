// The corners of particles' quads, a vector at a time. What needs no stage (effect/look.h) never leaves the registers.

typedef struct wquad {
    wvec corner;
    wvec right, up;   // where a cel's x and y axes go in the world
    wf width, height; // the cel's
    wf progress;
} wquad;

// It holds copies, so that the compiler knows that storing vertices leaves them be.
typedef struct shaper {
    mote_scene scene;
    mote_pool pool;
    cel_table frames;
    ramp_dice size, rotation;
    wvec half_gravity;
    mote_transform turn; // from birth frames to the world, unless the pool has columns for it
    unsigned stages;
    bool floors_size, rotates, orbits, turned, moved, y_down;
} shaper;

WIDE unsigned stages_for(const mote_scene *scene) {
    const mote_look *look = &scene->emitter->look;
    const mote_pool *pool = scene->pool;
    bool on_parabola = look->has_one_gravity && !mote_pool_has(pool, MOTE_X);
    bool plain_motion = scene->stepped ? !mote_pool_has(pool, MOTE_BEND) : on_parabola;
    return look->stages | (plain_motion && !is_posed(scene) ? 0 : MOTE_STAGE_PLACE) |
           (mote_pool_has(pool, MOTE_SCALE) ? MOTE_STAGE_SIZE : 0) |
           (mote_pool_has(pool, MOTE_TINT) ? MOTE_STAGE_COLOR : 0) |
           (mote_pool_has(pool, MOTE_SPAN) || scene->frame_set->flipbooks ? MOTE_STAGE_AGE : 0) |
           (is_small(scene->frame_set) ? 0 : MOTE_STAGE_CEL);
}

WIDE void begin_shaping(shaper *s, const mote_scene *scene, unsigned stages, bool y_down) {
    const mote_emitter *emitter = scene->emitter;
    s->scene = *scene;
    s->pool = *scene->pool;
    begin_cels(&s->frames, scene->frame_set, !(stages & MOTE_STAGE_CEL));
    s->size = dice_for(&emitter->size, MOTE_PROP_SIZE, 1);
    s->rotation = dice_for(&emitter->rotation, MOTE_PROP_ROTATION, HALF_TURNS_PER_DEGREE);
    s->half_gravity = wv_set(emitter->gravity_x.min / 2, emitter->gravity_y.min / 2);
    s->stages = stages;
    s->floors_size = emitter->look.floors_size;
    s->rotates = emitter->look.rotates;
    s->orbits = emitter->look.orbits;
    s->y_down = y_down;
    s->moved = !mote_is_identity(&scene->outer);
    s->turned = !mote_is_unturned(&scene->outer) || ((stages & MOTE_STAGE_PLACE) && !mote_is_unturned(&scene->pose));
    s->turn = s->turned ? mote_compose(&scene->outer, &scene->pose) : MOTE_IDENTITY;
}

// Leaves the width in `size`.
static void find_proportions(const mote_scene *scene, mote_chunk *chunk) {
    const mote_emitter *emitter = scene->emitter;
    bool stretched = !mote_is_always(&emitter->stretch, 0);
    evaluate(chunk, &emitter->width, MOTE_PROP_WIDTH, &chunk->spare[0]);
    evaluate(chunk, &emitter->height, MOTE_PROP_HEIGHT, &chunk->height);
    EACH_VECTOR(i, chunk->count) {
        wf size = wf_load(chunk->size + i), length = size;
        if (stretched) {
            wf cel[4];
            gather_cels(scene->frame_set, chunk->cel + i, CEL_MEASURES, cel);
            wf seconds = throw_value(&emitter->stretch, MOTE_PROP_STRETCH, wi_load(chunk->key + i));
            length = wf_add(size, wf_div(wf_mul(wv_length(wv_load(chunk->vx + i, chunk->vy + i)), seconds), cel[0]));
        }
        wf_store(chunk->size + i, wf_mul(length, wf_load(chunk->spare[0] + i)));
        wf_store(chunk->height + i, wf_mul(size, wf_load(chunk->height + i)));
    }
}

WIDE bool has_staged_ages(unsigned stages) {
    return stages & ~(unsigned)MOTE_STAGE_CEL;
}

// All but the colour's.
static void run_stages(const mote_scene *scene, mote_chunk *chunk, unsigned stages) {
    if (stages & MOTE_STAGE_PLACE) {
        place_particles(scene, chunk, stages & MOTE_STAGE_VELOCITY);
    } else if (has_staged_ages(stages)) {
        load_ages(scene, chunk, scene->now);
    }
    if (stages & MOTE_STAGE_SIZE) {
        find_sizes(scene, chunk);
    }
    if (stages & MOTE_STAGE_ROTATION) {
        find_rotations(scene, chunk);
    }
    find_cels(scene, chunk);
    if (stages & MOTE_STAGE_HEIGHT) {
        find_proportions(scene, chunk);
    }
}

WIDE wvec plain_orbit(const mote_emitter *emitter, wi key, wages ages) {
    const mote_scalar *angle = &emitter->orbit_angle, *speed = &emitter->orbit_speed;
    wf radius = throw_ramp(dice_for(&emitter->orbit_radius, MOTE_PROP_ORBIT_RADIUS, 1), key, ages.lived);
    return orbit_place(radius, throw_die(die_for(MOTE_PROP_ORBIT_ANGLE, 0, angle->min, angle->max), key),
                       throw_die(die_for(MOTE_PROP_ORBIT_SPEED, 0, speed->min, speed->max), key), ages.seconds);
}

// As place_particles has it.
WIDE wvec plain_place(const shaper *s, int slot, wi key, wages ages) {
    wvec place;
    if (!SET_ASIDE(s->scene.stepped)) {
        place = wv_mul_add(s->half_gravity, ages.seconds, load_pair(&s->pool, MOTE_VX, slot));
        place = wv_scale(place, ages.seconds);
    } else if (s->scene.now == s->scene.tick) {
        place = load_pair(&s->pool, MOTE_X, slot);
    } else {
        wf elapsed = wf_set((float)(s->scene.now - s->scene.tick) * MOTE_STEP_SECONDS);
        place = wv_mul_add(load_pair(&s->pool, MOTE_VX, slot), elapsed, load_pair(&s->pool, MOTE_X, slot));
    }
    if (SET_ASIDE(s->orbits)) {
        place = wv_add(plain_orbit(s->scene.emitter, key, ages), place);
    }
    return wv_add(place, load_pair(&s->pool, MOTE_ANCHOR_X, slot));
}

WIDE wf plain_size(const shaper *s, wi key, wf progress) {
    if (SET_ASIDE(s->floors_size)) {
        wf floor = wf_set(mote_floor_of(&s->scene.emitter->size, MOTE_PROP_SIZE));
        return throw_floored_ramp(s->size, floor, key, progress);
    }
    return throw_ramp(s->size, key, progress);
}

WIDE void find_axes(const shaper *s, const mote_chunk *chunk, int i, wi key, wquad *quad) {
    bool uneven = s->stages & MOTE_STAGE_HEIGHT;
    wf size = s->stages & MOTE_STAGE_SIZE ? wf_load(chunk->size + i) : plain_size(s, key, quad->progress);
    wvec turn = {uneven ? wf_set(1) : size, wf_set(0)};
    if (!SET_ASIDE(!s->rotates)) {
        turn = wv_polar(turn.x, s->stages & MOTE_STAGE_ROTATION
                                    ? wf_times(wf_load(chunk->rotation + i), HALF_TURNS_PER_DEGREE)
                                    : throw_ramp(s->rotation, key, quad->progress));
    }
    quad->right = (wvec){turn.x, wf_negate(turn.y)};
    quad->up = (wvec){turn.y, turn.x};
    if (uneven) {
        quad->right = wv_scale(quad->right, size);
        quad->up = wv_scale(quad->up, wf_load(chunk->height + i));
    }
}

// An upright picture puts its corner on the grid, so that texels meet pixels; a turning one puts its pivot there.
WIDE wvec snap_corner(const shaper *s, wvec pivot, wvec corner) {
    float grid = MOTE_MAX(s->scene.emitter->snap, 1e-6f);
    wvec mark = s->rotates ? pivot : corner, tie_break = wv_set(0.002f, s->y_down ? -0.002f : 0.002f);
    wvec cells = wv_mul_add(mark, wf_set(1 / grid), tie_break);
    return wv_mul_add((wvec){wf_round(cells.x), wf_round(cells.y)}, wf_set(grid), wv_sub(corner, mark));
}

// The quads from `i` on, in a run that starts at slot `first`.
WIDE wquad find_quads(const shaper *s, const mote_chunk *chunk, const uint32_t *cels, int first, int i) {
    int slot = first + i;
    wi key = wi_load(mote_ints(&s->pool, MOTE_KEY) + slot);
    wages ages;
    if (has_staged_ages(s->stages)) {
        ages = (wages){wf_load(chunk->age + i), wf_load(chunk->progress + i)};
    } else {
        wi birth = wi_load(mote_ints(&s->pool, MOTE_BIRTH) + slot);
        ages = ages_of(birth, wi_sub(wi_load(mote_ints(&s->pool, MOTE_DEATH) + slot), birth), s->scene.now);
    }
    wquad quad = {.progress = ages.lived};
    find_axes(s, chunk, i, key, &quad);
    bool placed = s->stages & MOTE_STAGE_PLACE, posed_apart = placed && mote_pool_has(&s->pool, MOTE_POSE_A);
    wvec pivot = placed ? wv_load(chunk->x + i, chunk->y + i) : plain_place(s, slot, key, ages);
    if (SET_ASIDE(s->moved)) {
        pivot = place_by(frame_of(&s->scene.outer), pivot);
    }
    if (SET_ASIDE(posed_apart || s->turned)) {
        wframe frame = posed_apart ? world_frame(&s->scene, slot) : frame_of(&s->turn);
        quad.right = turn_by(frame, quad.right);
        quad.up = turn_by(frame, quad.up);
    }
    wf box[4];
    load_cels(&s->frames, cels + i, CEL_BOX, box);
    quad.corner = wv_mul_add(quad.right, box[0], wv_mul_add(quad.up, box[1], pivot));
    quad.width = box[2];
    quad.height = box[3];
    if (s->stages & MOTE_STAGE_SNAP) {
        quad.corner = snap_corner(s, pivot, quad.corner);
    }
    return quad;
}

// Top left, top right, bottom left, bottom right.
WIDE void find_corners(const wquad *quad, wvec corners[4]) {
    wvec down = wv_scale(quad->up, quad->height);
    corners[0] = quad->corner;
    corners[1] = wv_mul_add(quad->right, quad->width, quad->corner);
    corners[2] = wv_sub(corners[0], down);
    corners[3] = wv_sub(corners[1], down);
}
