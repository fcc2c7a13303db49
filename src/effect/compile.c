// From an emitter's properties to the kernels' program.
#include "effect/compile.h"

#include "base/clock.h"
#include "base/random.h"
#include "effect/curves.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
#include "effect/table.h"
#include "effect/traits.h"
#include "kernels/kernels.h"

static inline mote_random_range range_of(uint32_t multiplier, float min, float max) {
    return (mote_random_range){multiplier, min * 0.5f + max * 0.5f, (max - min) * 0x1p-32f};
}

static void bake_value(mote_baked_value *baked, const mote_scalar *value, float floor, uint32_t start_multiplier,
                       uint32_t end_multiplier) {
    bool ramps = value->form == MOTE_FORM_RAMP;
    bool random = value->min != value->max || (ramps && value->end_min != value->end_max);
    baked->floor = floor;
    baked->start = range_of(start_multiplier, value->min, value->max);
    baked->end = ramps ? range_of(end_multiplier, value->end_min, value->end_max) : baked->start;
    if (!random) {
        baked->start.middle = MOTE_MAX(value->min, floor);
        baked->end.middle = MOTE_MAX(ramps ? value->end_min : value->min, floor);
    }
    baked->floored = random && (MOTE_MIN(value->min, value->max) < floor ||
                                (ramps && MOTE_MIN(value->end_min, value->end_max) < floor));
    baked->fixed_end = baked->end.scale == 0;
    baked->eased = ramps && value->ease != MOTE_EASE_LINEAR;
    baked->ease = mote_ease_terms_of(ramps ? value->ease : MOTE_EASE_LINEAR);
    baked->kind = (uint8_t)((ramps ? MOTE_BAKED_RAMP : MOTE_BAKED_CONSTANT) + random);
}

// Inline, so that the multipliers are constants.
static inline void compile_value(mote_baked_value *baked, const mote_emitter *emitter, const mote_scalar *value,
                                 mote_property property) {
    bake_value(baked, value, mote_floor_of(value, property), mote_multiplier(property, 0),
               mote_multiplier(property, 4));
    baked->splines = value->low.count > 0 ? mote_curves_find(emitter->curves, property) : NULL;
    if (baked->splines) {
        baked->kind = value->form == MOTE_FORM_RAMP     ? MOTE_BAKED_CURVED_RAMP
                      : value->form == MOTE_FORM_CURVES ? MOTE_BAKED_CURVES
                                                        : MOTE_BAKED_CURVE;
    }
}

// Whether a gradient is no more than a ramp, which costs less.
static bool is_ramp(const mote_color_value *value) {
    const mote_key *keys = value->low.keys;
    return value->form == MOTE_FORM_CURVE && value->low.count == 2 && keys[0].time == 0 && keys[1].time == 1 &&
           keys[0].ease != MOTE_EASE_STEP;
}

static void compile_color(mote_baked_color *baked, const mote_emitter *emitter, const mote_color_value *value,
                          mote_property property, bool overshoots) {
    mote_color_value ramp = {.form = MOTE_FORM_RAMP};
    if (is_ramp(value)) {
        const mote_key *keys = value->low.keys;
        for (int n = 0; n < 4; n++) {
            ramp.start.min[n] = ramp.start.max[n] = keys[0].value[n];
            ramp.end.min[n] = ramp.end.max[n] = keys[1].value[n];
        }
        ramp.ease = keys[0].ease;
        value = &ramp;
    }
    bool ramps = value->form == MOTE_FORM_RAMP, random = false;
    *baked = (mote_baked_color){.eased = ramps && value->ease != MOTE_EASE_LINEAR,
                                .overshoots = overshoots,
                                .multiplier = mote_multiplier(property, 0),
                                .ease = mote_ease_terms_of(value->ease)};
    if (value->form > MOTE_FORM_RAMP) {
        baked->splines = mote_curves_find(emitter->curves, property);
        baked->kind = value->form == MOTE_FORM_PALETTE  ? MOTE_BAKED_PALETTE
                      : value->form == MOTE_FORM_CURVES ? MOTE_BAKED_CURVES
                                                        : MOTE_BAKED_CURVE;
        return;
    }
    for (int n = 0; n < 4; n++) {
        baked->start[n] = range_of(mote_color_multiplier(property, n), value->start.min[n], value->start.max[n]);
        baked->end[n] = range_of(mote_color_multiplier(property, n), value->end.min[n], value->end.max[n]);
        random |= baked->start[n].scale != 0 || (ramps && baked->end[n].scale != 0);
    }
    for (int n = overshoots ? 3 : 0; !random && n < 4; n++) {
        baked->start[n].middle = mote_clamp(baked->start[n].middle, 0, 1);
        baked->end[n].middle = mote_clamp(baked->end[n].middle, 0, 1);
    }
    baked->kind = (uint8_t)((ramps ? MOTE_BAKED_RAMP : MOTE_BAKED_CONSTANT) + random);
}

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

#define IS_SET(field, property, usual) mote_departs_from(emitter, MOTE_PROP_##property, &emitter->field, usual)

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

// A ribbon is subdivided only if its corners could be seen, and then until they are well out of sight. One that bounces
// keeps its corners.
static int ribbon_subdivisions(const mote_emitter *emitter, float seconds, int segments) {
    // A chord's distance from the true path, in units, and the turn between two chords of an orbit, in degrees.
    const float visible_sag = 0.5f, visible_turn = 15, margin = 1.5f;
    if (!mote_has_ribbons(emitter) || mote_collides(emitter)) {
        return 1;
    }
    const mote_extremes orbit = mote_extremes_at(emitter, MOTE_PROP_ORBIT_SPEED, 0);
    const float turn = IS_SET(orbit_radius, ORBIT_RADIUS, 0) ? MOTE_MAX(-orbit.min, orbit.max) * seconds : 0;
    const float sag = mote_sharpest_acceleration(emitter) * seconds * seconds / 8;
    const float needed = MOTE_MAX(sqrtf(sag / visible_sag), turn / visible_turn);
    return needed > 1 ? MOTE_MIN((int)ceilf(MOTE_MIN(needed * margin, 8)), MOTE_MOST_RIBBON_QUADS / segments) : 1;
}

static void compile_ribbon(mote_ribbon_program *ribbon, const mote_emitter *emitter) {
    float ticks = emitter->ribbon_length * MOTE_TICKS_PER_SECOND;
    float period = ceilf(mote_clamp(ticks / (float)(emitter->ribbon_points - 1) - 1e-3f, 1, 2e5f));
    ribbon->period = (int)period * MOTE_STEPS_PER_TICK;
    ribbon->quads = (int)MOTE_MIN(ceilf(ticks / period) + 1, (float)emitter->ribbon_points);
    ribbon->subdivisions = ribbon_subdivisions(emitter, period * MOTE_TICK_SECONDS, ribbon->quads);
    ribbon->quads *= ribbon->subdivisions;
    ribbon->length = emitter->ribbon_length * MOTE_STEPS_PER_SECOND;
    ribbon->stretches = emitter->ribbon_stretch;
    compile_value(&ribbon->width, emitter, &emitter->ribbon_width, MOTE_PROP_RIBBON_WIDTH);
    compile_color(&ribbon->color, emitter, &emitter->ribbon_color, MOTE_PROP_RIBBON_COLOR, false);
}

// As many whole frames as keep their proportions best, half way through the ring's life.
static int ring_repeats(const mote_emitter *emitter, float arc) {
    const mote_extremes range = mote_extremes_at(emitter, MOTE_PROP_FORM_INNER, 0);
    const float inner = mote_clamp((range.min + range.max) / 2, 0, 0.99f);
    const float length = arc * (3.14159265f / 180) * (1 + inner) / 2;
    return (int)mote_clamp(length / ((1 - inner) * mote_aspect_of(emitter->frame_set, 0)) + 0.5f, 1, MOTE_MAX_REPEATS);
}

static void count_segments(mote_form_program *form, const mote_emitter *emitter) {
    const mote_form_settings *settings = &emitter->form;
    int enough = 4;
    form->repeats = settings->repeat;
    if (settings->type == MOTE_FORM_TYPE_RING) {
        const mote_extremes range = mote_extremes_at(emitter, MOTE_PROP_FORM_ARC, 0);
        const float arc = MOTE_MAX(-range.min, range.max);
        form->repeats = settings->repeat > 0 ? settings->repeat : ring_repeats(emitter, arc);
        enough = MOTE_MAX((int)ceilf(arc / 5), 16);
    } else if (settings->type == MOTE_FORM_TYPE_BEAM) {
        enough = IS_SET(form.jitter, FORM_JITTER, 0) || settings->curved || form->has_profile ? 16 : 1;
    }
    form->segments = settings->segments > 0 ? settings->segments : enough;
    // So that no quad of a ring straddles two frames.
    if (settings->type == MOTE_FORM_TYPE_RING) {
        form->segments = (form->segments + form->repeats - 1) / form->repeats * form->repeats;
    }
}

static void compile_form(mote_form_program *form, const mote_emitter *emitter) {
    const mote_form_settings *settings = &emitter->form;
    form->type = (mote_form_type)settings->type;
    if (form->type == MOTE_FORM_TYPE_QUAD) {
        return;
    }
    compile_value(&form->inner, emitter, &settings->inner, MOTE_PROP_FORM_INNER);
    compile_value(&form->arc, emitter, &settings->arc, MOTE_PROP_FORM_ARC);
    compile_value(&form->jitter, emitter, &settings->jitter, MOTE_PROP_FORM_JITTER);
    form->to = (mote_vec){settings->to_x, settings->to_y};
    // Stretched whole, the soft dot would fade the strip out at both ends.
    const bool is_soft_dot = mote_atlas_is_dot(emitter->frame_set->atlas);
    form->margin = settings->caps == 0 && is_soft_dot ? 0.5f : settings->caps;
    form->has_profile = settings->taper > 0 || !mote_is_always(&settings->width, 1);
    mote_baked_value width;
    compile_value(&width, emitter, &settings->width, MOTE_PROP_FORM_WIDTH);
    for (int n = 0; form->has_profile && n <= MOTE_PROFILE_STEPS; n++) {
        const float along = (float)n / MOTE_PROFILE_STEPS, bulge = 4 * along * (1 - along);
        form->profile[n] = MOTE_MAX(mote_evaluate(&width, 0, along), 0) * (1 + (bulge - 1) * settings->taper);
    }
    count_segments(form, emitter);
}

static bool is_white(const mote_color_value *color) {
    const float *channels = color->start.min;
    return color->form == MOTE_FORM_CONSTANT && channels[0] == 1 && channels[1] == 1 && channels[2] == 1 &&
           channels[3] == 1;
}

static void compile_material(mote_material_program *program, const mote_emitter *emitter) {
    // Most of what shows of a grey sheet is near its bright end.
    const float typical_red = 0.75f;
    const mote_material *material = &emitter->material;
    const bool scrolls = material->scroll_x != 0 || material->scroll_y != 0 ||
                         mote_is_driven(emitter, MOTE_PROP_SCROLL_X) || mote_is_driven(emitter, MOTE_PROP_SCROLL_Y);
    program->features = (IS_SET(material.dissolve, DISSOLVE_AMOUNT, 0) ? MOTE_DISSOLVES : 0) |
                        (scrolls ? MOTE_SCROLLS : 0) | (material->mask.atlas ? MOTE_HAS_MASK : 0) |
                        (is_white(&material->color_map) ? 0 : MOTE_HAS_COLOR_MAP) |
                        (IS_SET(material.distortion, DISTORTION, 0) ? MOTE_DISTORTS : 0) |
                        (IS_SET(material.glow, GLOW, 0) ? MOTE_GLOWS : 0) | (*material->shader ? MOTE_HAS_SHADER : 0);
    if (program->features == 0) {
        return;
    }
    program->scroll = (mote_vec){material->scroll_x, material->scroll_y};
    compile_value(&program->dissolve, emitter, &material->dissolve, MOTE_PROP_DISSOLVE_AMOUNT);
    compile_value(&program->glow, emitter, &material->glow, MOTE_PROP_GLOW);
    compile_value(&program->distortion, emitter, &material->distortion, MOTE_PROP_DISTORTION);
    compile_value(&program->custom_x, emitter, &material->custom_x, MOTE_PROP_CUSTOM_X);
    compile_value(&program->custom_y, emitter, &material->custom_y, MOTE_PROP_CUSTOM_Y);
    compile_color(&program->color_map, emitter, &material->color_map, MOTE_PROP_COLOR_MAP, false);
    program->plain_tint = mote_evaluate_color(&program->color_map, 0, typical_red);
}

static void compile_values(mote_program *program, const mote_emitter *emitter) {
#define COMPILE(field, property) compile_value(&program->field, emitter, &emitter->field, MOTE_PROP_##property)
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
    compile_color(&program->color, emitter, &emitter->color, MOTE_PROP_COLOR, emitter->color_overshoot);
}

void mote_emitter_compile(mote_emitter *emitter) {
    mote_program *program = &emitter->program;
    program->drivers = emitter->driver_set ? &emitter->driver_set->table : NULL;
    compile_values(program, emitter);
    compile_form(&program->form, emitter);
    compile_material(&program->material, emitter);
    compile_noise(program, emitter);
    compile_ribbon(&program->ribbon, emitter);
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
