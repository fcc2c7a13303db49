// From an emitter's properties to the kernels' program.
#include "effect/compile.h"

#include "base/clock.h"
#include "base/memory.h"
#include "effect/compile_parts.h"
#include "effect/outline.h"
#include "effect/table.h"

static uint32_t to_fixed(float number) {
    return (uint16_t)(int16_t)floorf(number * MOTE_FIXED_ONE + 0.5f);
}

// False if the range does not fit.
static bool add_fixed_range(mote_fixed_color *color, const mote_range *range, int shift) {
    for (int n = 0; n < 4; n++) {
        float min = range->min[n], max = range->max[n];
        if (fabsf(min) > 2 || fabsf(max) > 2) {
            return false;
        }
        color->multiplier[n] = mote_color_multiplier(MOTE_PROP_COLOR, n);
        color->middle[n] |= to_fixed((min + max) / 2) << shift;
        color->width[n] |= to_fixed(max - min) << shift;
        color->clamps |= min < 0 || max < 0 || min > 1 || max > 1;
    }
    return true;
}

static bool is_straight(const mote_baked_value *baked) {
    return baked->kind <= MOTE_BAKED_RANDOM_RAMP && !baked->eased;
}

static bool is_plain_range(const mote_baked_value *baked) {
    return baked->kind <= MOTE_BAKED_RANGE && !baked->floored;
}

static bool has_one_gravity(const mote_program *program) {
    return program->gravity_x.kind == MOTE_BAKED_CONSTANT && program->gravity_y.kind == MOTE_BAKED_CONSTANT;
}

static bool drives_forces(const mote_emitter *emitter) {
    return mote_drives_gravity_or_drag(emitter) || mote_is_driven(emitter, MOTE_PROP_RADIAL_ACCELERATION) ||
           mote_is_driven(emitter, MOTE_PROP_TANGENTIAL_ACCELERATION);
}

static bool has_simple_forces(const mote_emitter *emitter) {
    const mote_program *program = &emitter->program;
    const uint32_t others =
        MOTE_HAS_DRAG | MOTE_HAS_UPRIGHT_GRAVITY | MOTE_HAS_NOISE | MOTE_HAS_SPEED_LIMIT | MOTE_ALIGNS_TO_VELOCITY;
    return !(program->features & others) && !drives_forces(emitter) && program->force_count == 0 &&
           has_one_gravity(program) && is_plain_range(&program->radial_acceleration) &&
           is_plain_range(&program->tangential_acceleration);
}

// Of what the simple loops work out, they can drive size, colour and alpha, and by speed only without an orbit.
static bool has_simple_drivers(const mote_emitter *emitter) {
    static const mote_property others[] = {MOTE_PROP_ROTATION, MOTE_PROP_ORBIT_RADIUS, MOTE_PROP_ORBIT_ANGLE,
                                           MOTE_PROP_ORBIT_SPEED, MOTE_PROP_DISSOLVE_AMOUNT};
    const mote_program *program = &emitter->program;
    bool simple = !program->drivers || !program->drivers->follows_speed || !(program->features & MOTE_HAS_ORBIT);
    for (size_t n = 0; n < MOTE_COUNT_OF(others); n++) {
        simple &= !mote_is_driven(emitter, others[n]);
    }
    return simple;
}

static bool has_simple_quads(mote_emitter *emitter) {
    mote_program *program = &emitter->program;
    const mote_color_value *color = &emitter->color;
    const uint32_t allowed = MOTE_HAS_GRAVITY | MOTE_HAS_CENTRAL_FORCE | MOTE_HAS_ORBIT | MOTE_HAS_ROTATION |
                             MOTE_HAS_DRIVERS | MOTE_HAS_LIVE_DRIVERS | MOTE_HAS_MATERIAL |
                             (mote_is_always(&emitter->alpha, 1) ? MOTE_HAS_ALPHA : 0);
    bool simple_orbit = is_straight(&program->orbit_radius) && !program->orbit_radius.floored &&
                        is_plain_range(&program->orbit_angle) && is_plain_range(&program->orbit_speed);
    program->fixed_color = (mote_fixed_color){.ramps = color->form == MOTE_FORM_RAMP};
    return !(program->features & ~allowed) && has_simple_drivers(emitter) && has_one_gravity(program) && simple_orbit &&
           is_straight(&program->size) && is_straight(&program->rotation) && !program->rotation.floored &&
           color->form <= MOTE_FORM_RAMP && !program->color.eased &&
           add_fixed_range(&program->fixed_color, &color->start, 0) &&
           (color->form != MOTE_FORM_RAMP || add_fixed_range(&program->fixed_color, &color->end, 16));
}

static bool keys_leave_unit_range(const mote_curve *curve) {
    bool leaves = false;
    for (int n = 0; n < 4 * curve->count; n++) {
        float channel = curve->keys[n / 4].value[n % 4];
        leaves |= channel < 0 || channel > 1;
    }
    return leaves;
}

static bool must_clamp_color(const mote_emitter *emitter) {
    mote_extremes alpha = mote_extremes_of(&emitter->alpha);
    return emitter->color_overshoot || alpha.min < 0 || alpha.max > 1 || keys_leave_unit_range(&emitter->color.low) ||
           keys_leave_unit_range(&emitter->color.high);
}

static uint32_t driver_features(const mote_driver_table *table) {
    uint32_t features = table ? MOTE_HAS_DRIVERS : 0;
    for (int n = 0; table && n < table->count; n++) {
        features |= mote_row_of(table->drivers[n].property)->drive >= MOTE_DRIVE_BIRTH ? MOTE_HAS_LIVE_DRIVERS : 0;
    }
    return features;
}

static uint32_t features_of(const mote_emitter *emitter) {
    bool rotates = IS_SET(rotation, ROTATION, emitter->rotation.min) || mote_spins(emitter);
    return driver_features(emitter->program.drivers) | (emitter->program.material.features ? MOTE_HAS_MATERIAL : 0) |
           (emitter->wrap_width > 0 || emitter->wrap_height > 0 ? MOTE_HAS_WRAP : 0) |
           (mote_has_gravity(emitter) ? MOTE_HAS_GRAVITY : 0) | (IS_SET(drag, DRAG, 0) ? MOTE_HAS_DRAG : 0) |
           (emitter->gravity_upright && mote_has_gravity(emitter) ? MOTE_HAS_UPRIGHT_GRAVITY : 0) |
           (mote_has_central_force(emitter) ? MOTE_HAS_CENTRAL_FORCE : 0) |
           (IS_SET(noise_strength, NOISE_STRENGTH, 0) ? MOTE_HAS_NOISE : 0) |
           (IS_SET(speed_limit, SPEED_LIMIT, 0) ? MOTE_HAS_SPEED_LIMIT : 0) |
           (IS_SET(orbit_radius, ORBIT_RADIUS, 0) ? MOTE_HAS_ORBIT : 0) | (mote_homes(emitter) ? MOTE_HAS_HOMING : 0) |
           (mote_changes_over_life(&emitter->pace) ? MOTE_HAS_PACE : 0) | (rotates ? MOTE_HAS_ROTATION : 0) |
           (mote_spins(emitter) ? MOTE_HAS_SPIN : 0) |
           (emitter->align == MOTE_ALIGN_LAUNCH ? MOTE_ALIGNS_TO_LAUNCH : 0) |
           (emitter->align == MOTE_ALIGN_VELOCITY ? MOTE_ALIGNS_TO_VELOCITY : 0) |
           (IS_SET(stretch, STRETCH, 0) ? MOTE_HAS_STRETCH : 0) |
           (IS_SET(width, WIDTH, 1) || IS_SET(height, HEIGHT, 1) ? MOTE_HAS_PROPORTIONS : 0) |
           (emitter->snap > 0 ? MOTE_HAS_SNAP : 0) | (IS_SET(alpha, ALPHA, 1) ? MOTE_HAS_ALPHA : 0) |
           (must_clamp_color(emitter) ? MOTE_CLAMPS_COLOR : 0);
}

static uint32_t fraction_of_turn(double turns) {
    return (uint32_t)(uint64_t)((turns - floor(turns)) * 0x1p32);
}

// No two lengths or rates are in simple ratio.
static void compile_noise(mote_program *program, const mote_emitter *emitter) {
    static const struct {
        float x, y, frequency, rate;
    } waves[MOTE_NOISE_WAVES] = {{0.9744f, 0.2250f, 0.437f, 0.311f},
                                 {0.3584f, 0.9336f, 0.613f, -0.427f},
                                 {-0.4226f, 0.9063f, 0.331f, 0.233f},
                                 {-0.8572f, 0.5150f, 0.829f, -0.571f}};
    // A wave peaks at 1/16; this makes the root mean square of the whole field 1.
    const float strength = 11;
    float size = MOTE_MAX(emitter->noise_size, 1e-6f);
    program->noise_extent = 1e6f * size;
    for (int n = 0; n < MOTE_NOISE_WAVES; n++) {
        program->noise[n] =
            (mote_noise_wave){.frequency = mote_times((mote_vec){waves[n].x, waves[n].y}, waves[n].frequency / size),
                              .push = {-strength * waves[n].y, strength * waves[n].x},
                              .phase = fraction_of_turn(0.37 * (n + 1)),
                              .phase_per_tick = fraction_of_turn((double)emitter->noise_rate * (double)waves[n].rate /
                                                                 MOTE_TICKS_PER_SECOND)};
    }
}

static mote_shape_program compile_shape(const mote_emitter *emitter) {
    const mote_shape *shape = &emitter->shape;
    const mote_outline *outline = emitter->outline;
    mote_shape_program made = {.type = (uint8_t)shape->type,
                               .spread = (uint8_t)shape->spread,
                               .outward = shape->outward,
                               .offset = {emitter->offset_x, emitter->offset_y},
                               .turn = mote_direction(shape->rotation),
                               .rotation = shape->rotation,
                               .arc = shape->type == MOTE_SHAPE_ARC ? shape->arc : 360};
    if (!mote_outline_is_empty(outline)) {
        made.kind = MOTE_SHAPE_KIND_MESH;
        made.mesh = (mote_shape_mesh){outline->pieces,   outline->thresholds, (int)outline->count,
                                      outline->segments, outline->in_turn,    outline->colors};
        bool has_size = shape->type == MOTE_SHAPE_BOX || shape->type == MOTE_SHAPE_PIXELS;
        made.width = has_size ? shape->width : 0;
        made.height = has_size ? shape->height : 0;
    } else if (shape->type == MOTE_SHAPE_LINE || shape->type == MOTE_SHAPE_BOX) {
        made.kind = shape->type == MOTE_SHAPE_LINE ? MOTE_SHAPE_KIND_LINE : MOTE_SHAPE_KIND_BOX;
        made.width = shape->width;
        made.height = shape->type == MOTE_SHAPE_LINE ? 0 : shape->height;
    } else if (shape->type >= MOTE_SHAPE_CIRCLE && shape->type <= MOTE_SHAPE_ARC) {
        made.kind = MOTE_SHAPE_KIND_ROUND;
        made.radius = shape->radius;
        made.inner_radius = shape->type == MOTE_SHAPE_CIRCLE ? 0 : shape->inner_radius;
    } else {
        // Outward from a point is any way.
        made.kind = shape->outward ? MOTE_SHAPE_KIND_ROUND : MOTE_SHAPE_KIND_POINT;
    }
    return made;
}

static void compile_values(mote_program *program, const mote_emitter *emitter) {
#define COMPILE(field, property) mote_compile_value(&program->field, emitter, &emitter->field, MOTE_PROP_##property)
    COMPILE(rate, RATE);
    COMPILE(life, LIFE);
    COMPILE(speed, SPEED);
    COMPILE(angle, ANGLE);
    COMPILE(inherit_velocity, INHERIT_VELOCITY);
    COMPILE(pace, PACE);
    COMPILE(gravity_x, GRAVITY_X);
    COMPILE(gravity_y, GRAVITY_Y);
    COMPILE(radial_acceleration, RADIAL_ACCELERATION);
    COMPILE(tangential_acceleration, TANGENTIAL_ACCELERATION);
    COMPILE(drag, DRAG);
    COMPILE(speed_limit, SPEED_LIMIT);
    COMPILE(speed_factor, SPEED_FACTOR);
    COMPILE(turn, TURN);
    COMPILE(drift_x, DRIFT_X);
    COMPILE(drift_y, DRIFT_Y);
    COMPILE(orbit_radius, ORBIT_RADIUS);
    COMPILE(orbit_angle, ORBIT_ANGLE);
    COMPILE(orbit_speed, ORBIT_SPEED);
    COMPILE(noise_strength, NOISE_STRENGTH);
    COMPILE(homing_start, HOMING_START);
    COMPILE(size, SIZE);
    COMPILE(width, WIDTH);
    COMPILE(height, HEIGHT);
    COMPILE(stretch, STRETCH);
    COMPILE(rotation, ROTATION);
    COMPILE(spin, SPIN);
    COMPILE(alpha, ALPHA);
#undef COMPILE
    mote_compile_color(&program->color, emitter, &emitter->color, MOTE_PROP_COLOR, emitter->color_overshoot);
}

void mote_emitter_compile(mote_emitter *emitter) {
    mote_program *program = &emitter->program;
    program->drivers = emitter->driver_set ? &emitter->driver_set->table : NULL;
    compile_values(program, emitter);
    mote_compile_form(&program->form, emitter);
    mote_compile_material(&program->material, emitter);
    compile_noise(program, emitter);
    mote_compile_ribbon(&program->ribbon, emitter);
    program->shape = compile_shape(emitter);
    program->forces = emitter->forces.items;
    program->force_count = emitter->forces.count;
    program->fixed_turn = mote_direction(program->rotation.start.middle);
    program->spin_acceleration = emitter->spin_acceleration;
    program->snap = MOTE_MAX(emitter->snap, 1e-6f);
    program->homing_ease = mote_ease_terms_of((mote_ease)emitter->homing_ease);
    program->homing_point = (mote_vec){emitter->homing_x, emitter->homing_y};
    program->turns = mote_turns(emitter);
    program->drifts = mote_drifts(emitter);
    program->angle_step = emitter->angle_step;
    program->launch_distance = emitter->launch_distance;

    program->features = features_of(emitter);
    program->features |= has_simple_quads(emitter) ? MOTE_SIMPLE_QUADS : 0;
    program->features |= has_simple_forces(emitter) ? MOTE_SIMPLE_FORCES : 0;
    emitter->estimate = mote_estimate_of(emitter);
}
