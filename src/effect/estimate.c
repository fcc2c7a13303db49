#include "effect/estimate.h"

#include "base/limits.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
#include "effect/traits.h"

// The longest that the sum of the noise waves gets.
#define NOISE_PEAK 2.0f
#define COUNTLESS 0x1p40

static float largest_at(const mote_emitter *emitter, mote_property property, int item) {
    mote_extremes extremes = mote_extremes_at(emitter, property, item);
    return MOTE_MAX(fabsf(extremes.min), fabsf(extremes.max));
}

static float largest(const mote_emitter *emitter, mote_property property) {
    return largest_at(emitter, property, 0);
}

static mote_bounds box_of(const mote_emitter *emitter, mote_property x, mote_property y) {
    const mote_extremes across = mote_extremes_at(emitter, x, 0), up = mote_extremes_at(emitter, y, 0);
    return (mote_bounds){across.min, up.min, across.max, up.max};
}

// From the origin.
static float radius_of(mote_bounds box) {
    return mote_length((mote_vec){MOTE_MAX(-box.min_x, box.max_x), MOTE_MAX(-box.min_y, box.max_y)});
}

static mote_bounds square(float radius) {
    return (mote_bounds){-radius, -radius, radius, radius};
}

static bool loops(const mote_emitter *emitter) {
    return emitter->loop && emitter->duration > 0;
}

static double most_firings(const mote_emitter *emitter, const mote_burst *burst, double seconds) {
    double span = emitter->duration > 0 ? MOTE_MIN(seconds, (double)emitter->duration) : seconds;
    double in_cycle = burst->interval > 0 ? floor(span / (double)burst->interval) + 1 : 1;
    in_cycle = burst->cycles > 0 ? MOTE_MIN(in_cycle, burst->cycles) : in_cycle;
    // Each firing comes again a cycle later, give or take the rounding of the cycle to steps.
    double cycle = MOTE_MAX((double)emitter->duration - 1.0 / MOTE_STEPS_PER_SECOND, 1.0 / MOTE_STEPS_PER_SECOND);
    bool once_a_cycle = burst->interval == 0 || burst->cycles == 1;
    return loops(emitter) ? in_cycle * (floor(seconds / cycle) + (once_a_cycle ? 1 : 2)) : in_cycle;
}

static int64_t most_by_rate_and_bursts(const mote_emitter *emitter, double seconds) {
    // Births are rounded to steps.
    seconds += 2.0 / MOTE_STEPS_PER_SECOND;
    double rate = (double)mote_extremes_at(emitter, MOTE_PROP_RATE, 0).max;
    double span =
        emitter->duration > 0 && !emitter->loop ? MOTE_MIN(seconds, (double)emitter->duration + 1e-5) : seconds;
    double most = rate > 0 ? floor(rate * span) + 1 +
                                 (mote_changes_over_life(&emitter->rate) || mote_is_driven(emitter, MOTE_PROP_RATE))
                           : 0;
    for (int n = 0; n < emitter->bursts.count; n++) {
        const mote_burst *burst = (const mote_burst *)emitter->bursts.items + n;
        most += mote_most_count(emitter, MOTE_PROP_BURST_COUNT, n) * most_firings(emitter, burst, seconds);
    }
    return (int64_t)MOTE_MIN(most, COUNTLESS);
}

static int64_t most_refilled(const mote_emitter *emitter) {
    return mote_has_min_count(emitter) ? mote_round_count(largest(emitter, MOTE_PROP_MIN_COUNT)) : 0;
}

int64_t mote_most_births(const mote_emitter *emitter, double seconds) {
    const double refills = floor(seconds * MOTE_TICKS_PER_SECOND) + 2;
    return most_by_rate_and_bursts(emitter, seconds) +
           (int64_t)MOTE_MIN((double)most_refilled(emitter) * refills, COUNTLESS);
}

// How far one unit of launch speed, and one of steady acceleration, can take a particle.
typedef struct travel {
    float by_velocity, by_acceleration;
    float speed_by_acceleration;
} travel;

// These fractions lie just above the exponential decay that drag gives.
static travel travel_of(const mote_emitter *emitter, float seconds) {
    float decay = MOTE_MAX(mote_extremes_at(emitter, MOTE_PROP_DRAG, 0).min, 0) * seconds,
          factor = largest(emitter, MOTE_PROP_SPEED_FACTOR);
    // A stepped particle goes on for its whole first tick, however strong the drag.
    float by_velocity = seconds / (1 + decay / 2) + MOTE_TICK_SECONDS;
    return (travel){factor * by_velocity, factor * seconds * (seconds / 2 / (1 + decay / 3) + MOTE_TICK_SECONDS),
                    factor * by_velocity};
}

// Of all but gravity.
static float largest_acceleration(const mote_emitter *emitter) {
    float sum = largest(emitter, MOTE_PROP_RADIAL_ACCELERATION) + largest(emitter, MOTE_PROP_TANGENTIAL_ACCELERATION) +
                NOISE_PEAK * largest(emitter, MOTE_PROP_NOISE_STRENGTH);
    for (int n = 0; n < emitter->forces.count; n++) {
        sum += largest_at(emitter, MOTE_PROP_FORCE_STRENGTH, n);
    }
    return sum;
}

static float largest_drift(const mote_emitter *emitter) {
    return largest(emitter, MOTE_PROP_DRIFT_X) + largest(emitter, MOTE_PROP_DRIFT_Y);
}

float mote_sharpest_acceleration(const mote_emitter *emitter) {
    const float turning = largest(emitter, MOTE_PROP_ORBIT_SPEED) * (3.14159265f / 180);
    float sum = largest_acceleration(emitter) + largest(emitter, MOTE_PROP_ORBIT_RADIUS) * turning * turning +
                largest(emitter, MOTE_PROP_GRAVITY_X) + largest(emitter, MOTE_PROP_GRAVITY_Y);
    if (mote_turns(emitter) || mote_drifts(emitter)) {
        // This takes either to go through its whole range in one life.
        const float radians = largest(emitter, MOTE_PROP_TURN) * (3.14159265f / 180);
        sum += (largest(emitter, MOTE_PROP_SPEED) * radians + largest_drift(emitter)) /
               MOTE_MAX(mote_extremes_at(emitter, MOTE_PROP_LIFE, 0).min, 0.1f);
    }
    if (mote_homes(emitter)) {
        // The target is the host's to set, so this takes it to be a screen away.
        const float seconds = mote_extremes_at(emitter, MOTE_PROP_LIFE, 0).min *
                              (1 - mote_extremes_at(emitter, MOTE_PROP_HOMING_START, 0).min);
        sum += 1000 / MOTE_MAX(seconds * seconds, 0.01f);
    }
    return sum;
}

// Before it is turned and moved.
static mote_bounds own_shape_bounds(const mote_emitter *emitter) {
    const mote_shape_program *shape = &emitter->program.shape;
    const float width = largest(emitter, MOTE_PROP_SHAPE_WIDTH), height = largest(emitter, MOTE_PROP_SHAPE_HEIGHT);
    switch (shape->kind) {
    case MOTE_SHAPE_KIND_MESH: {
        const mote_transform stretch = {.a = shape->width > 1e-6f ? width / shape->width : 1,
                                        .d = shape->height > 1e-6f ? height / shape->height : 1};
        const mote_bounds box = mote_transform_bounds(&stretch, emitter->outline->bounds);
        return emitter->driver_set ? mote_bounds_join(box, (mote_bounds){0}) : box;
    }
    case MOTE_SHAPE_KIND_ROUND:
        return square(
            shape->type < MOTE_SHAPE_CIRCLE || shape->type > MOTE_SHAPE_ARC
                ? 0
                : MOTE_MAX(largest(emitter, MOTE_PROP_SHAPE_RADIUS),
                           shape->type == MOTE_SHAPE_CIRCLE ? 0 : largest(emitter, MOTE_PROP_SHAPE_INNER_RADIUS)));
    case MOTE_SHAPE_KIND_POINT:
        return square(0);
    default:
        return mote_bounds_grow((mote_bounds){0}, width / 2, shape->kind == MOTE_SHAPE_KIND_LINE ? 0 : height / 2);
    }
}

static mote_bounds shape_bounds(const mote_emitter *emitter) {
    const mote_vec turn = emitter->program.shape.turn;
    mote_bounds box = own_shape_bounds(emitter);
    box = mote_is_driven(emitter, MOTE_PROP_SHAPE_ROTATION)
              ? square(radius_of(box))
              : mote_transform_bounds(&(mote_transform){turn.x, turn.y, -turn.y, turn.x, 0, 0}, box);
    const mote_bounds offset = box_of(emitter, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
    return (mote_bounds){box.min_x + offset.min_x, box.min_y + offset.min_y, box.max_x + offset.max_x,
                         box.max_y + offset.max_y};
}

// From a strip's particles, or the line that joins them, to its farthest vertex.
static float strip_radius(const mote_emitter *emitter, float quad, mote_bounds particles) {
    const mote_frame_set *frames = emitter->frame_set;
    const float half = quad * frames->most_extent / 2, profile = largest(emitter, MOTE_PROP_FORM_WIDTH);
    if (emitter->form.type == MOTE_FORM_TYPE_RING) {
        return half;
    }
    if (emitter->form.type == MOTE_FORM_TYPE_TRAIL) {
        // A curve through the points swings wide of them.
        return half * profile + (particles.max_x - particles.min_x + particles.max_y - particles.min_y) / 3;
    }
    // A mitre is up to twice the width.
    return 2 * half * profile * (1 + frames->most_aspect * emitter->form.caps) +
           largest(emitter, MOTE_PROP_FORM_JITTER);
}

// From a particle's position to the farthest vertex of its quad or of its ribbon's sides.
static float quad_radius(const mote_emitter *emitter, float speed, mote_bounds particles) {
    const mote_frame_set *frames = emitter->frame_set;
    float size = largest(emitter, MOTE_PROP_SIZE),
          stretch = speed * largest(emitter, MOTE_PROP_STRETCH) / frames->least_extent;
    float quad =
        MOTE_MAX((size + stretch) * largest(emitter, MOTE_PROP_WIDTH), size * largest(emitter, MOTE_PROP_HEIGHT));
    if (emitter->form.type != MOTE_FORM_TYPE_QUAD) {
        return strip_radius(emitter, MOTE_MAX(quad, size), particles);
    }
    float radius = emitter->program.material.features & MOTE_SCROLLS ? frames->untrimmed_radius : frames->radius;
    return radius * MOTE_MAX(quad, mote_has_ribbons(emitter) ? size * largest(emitter, MOTE_PROP_RIBBON_WIDTH) : 0);
}

// Round the origin and the unit vectors along which a launch can take a particle.
static mote_bounds launch_directions(const mote_emitter *emitter) {
    const mote_extremes angle = mote_extremes_at(emitter, MOTE_PROP_ANGLE, 0);
    bool reverses = mote_extremes_at(emitter, MOTE_PROP_SPEED, 0).min < 0 ||
                    mote_extremes_at(emitter, MOTE_PROP_SPEED_FACTOR, 0).min < 0 || mote_collides(emitter);
    if (reverses || mote_turns(emitter) || emitter->program.shape.outward ||
        largest(emitter, MOTE_PROP_ANGLE_STEP) > 0 || angle.max - angle.min >= 360 ||
        largest(emitter, MOTE_PROP_ANGLE) > 3600) {
        return square(1);
    }
    mote_bounds box = {0};
    mote_bounds_add(&box, mote_direction(angle.min));
    mote_bounds_add(&box, mote_direction(angle.max));
    for (int axis = (int)ceilf(angle.min / 90); (float)axis * 90 < angle.max; axis++) {
        mote_bounds_add(&box, mote_direction((float)axis * 90));
    }
    return box;
}

static mote_bounds reach_of(const mote_emitter *emitter, float seconds) {
    const travel most = travel_of(emitter, seconds);
    mote_extremes gravity_x = mote_extremes_at(emitter, MOTE_PROP_GRAVITY_X, 0),
                  gravity_y = mote_extremes_at(emitter, MOTE_PROP_GRAVITY_Y, 0);
    float gravity = largest(emitter, MOTE_PROP_GRAVITY_X) + largest(emitter, MOTE_PROP_GRAVITY_Y);
    float acceleration = largest_acceleration(emitter), launch = largest(emitter, MOTE_PROP_SPEED);
    float speed = launch * largest(emitter, MOTE_PROP_SPEED_FACTOR) +
                  (acceleration + gravity) * most.speed_by_acceleration + largest_drift(emitter);

    mote_bounds box = shape_bounds(emitter);
    if (mote_collides(emitter) || emitter->gravity_upright || mote_turns(emitter) ||
        mote_extremes_at(emitter, MOTE_PROP_SPEED_FACTOR, 0).min < 0) {
        acceleration += gravity;
    } else {
        box.min_x += MOTE_MIN(gravity_x.min, 0) * most.by_acceleration;
        box.min_y += MOTE_MIN(gravity_y.min, 0) * most.by_acceleration;
        box.max_x += MOTE_MAX(gravity_x.max, 0) * most.by_acceleration;
        box.max_y += MOTE_MAX(gravity_y.max, 0) * most.by_acceleration;
    }
    const mote_bounds ways = launch_directions(emitter);
    const float flight = launch * most.by_velocity;
    box = (mote_bounds){box.min_x + ways.min_x * flight, box.min_y + ways.min_y * flight,
                        box.max_x + ways.max_x * flight, box.max_y + ways.max_y * flight};
    float radius = largest(emitter, MOTE_PROP_LAUNCH_DISTANCE) + acceleration * most.by_acceleration +
                   largest(emitter, MOTE_PROP_ORBIT_RADIUS) + largest_drift(emitter) * seconds;
    box = mote_bounds_grow(box, radius, radius);
    if (mote_homes(emitter)) {
        box = mote_bounds_join(box, box_of(emitter, MOTE_PROP_HOMING_X, MOTE_PROP_HOMING_Y));
    }
    if (emitter->form.type == MOTE_FORM_TYPE_BEAM) {
        box = mote_bounds_join(box, square(radius_of(box_of(emitter, MOTE_PROP_FORM_TO_X, MOTE_PROP_FORM_TO_Y))));
    }
    if (emitter->program.features & MOTE_HAS_WRAP) {
        // The wrap box does not turn with the instance, and a ribbon or a beam is carried along whole.
        bool carries = mote_has_ribbons(emitter) || emitter->form.type == MOTE_FORM_TYPE_BEAM;
        box = square(mote_length((mote_vec){emitter->wrap_width, emitter->wrap_height}) / 2 +
                     (carries ? 2 * radius_of(box) : 0));
    }
    if (mote_has_ribbons(emitter) && emitter->program.ribbon.subdivisions > 1) {
        const float between = (float)emitter->program.ribbon.period * MOTE_STEP_SECONDS;
        radius = mote_sharpest_acceleration(emitter) * between * between + speed * between;
        box = mote_bounds_grow(box, radius, radius);
    }
    radius = quad_radius(emitter, speed, box) + 0.01f * (box.max_x - box.min_x + box.max_y - box.min_y) + 0.1f;
    return mote_bounds_grow(box, radius, radius);
}

static bool is_bounded(const mote_emitter *emitter) {
    bool steers = emitter->program.features & (MOTE_HAS_ORBIT | MOTE_HAS_HOMING);
    bool gains_speed =
        mote_collides(emitter) && (largest(emitter, MOTE_PROP_COLLISION_BOUNCE) > 1 || emitter->collides_with_world);
    bool half_wraps = (emitter->wrap_width > 0) != (emitter->wrap_height > 0);
    return !gains_speed && !half_wraps && !(steers && (emitter->program.features & MOTE_HAS_STRETCH));
}

static bool has_endless_bursts(const mote_emitter *emitter) {
    bool endless = false;
    for (int n = 0; n < emitter->bursts.count; n++) {
        const mote_burst *burst = (const mote_burst *)emitter->bursts.items + n;
        endless |=
            loops(emitter) ? burst->time < emitter->duration - 1e-3f : burst->cycles == 0 && burst->interval >= 1e-3f;
    }
    return endless;
}

mote_estimate mote_estimate_of(const mote_emitter *emitter) {
    // A sample may miss its range by a rounding error.
    mote_extremes life = mote_extremes_at(emitter, MOTE_PROP_LIFE, 0);
    double error = 1e-6 * (double)largest(emitter, MOTE_PROP_LIFE) + 1.0 / MOTE_STEPS_PER_SECOND;
    double longest = (double)mote_clamp(life.max, 0, MOTE_MAX_LIFE_SECONDS) + error;
    mote_estimate made = {.shortest_life = mote_steps_of((double)MOTE_MIN(life.min, MOTE_MAX_LIFE_SECONDS) - error),
                          .longest_life = mote_steps_of(longest),
                          .peak = most_by_rate_and_bursts(emitter, longest + 1.0 / MOTE_TICKS_PER_SECOND) +
                                  most_refilled(emitter),
                          .reach = reach_of(emitter, (float)longest + MOTE_TICK_SECONDS)};
    if (emitter->nesting.placed) {
        made.reach = mote_transform_bounds(&emitter->nesting.placement, made.reach);
    }
    made.fires_once = made.peak == mote_most_births(emitter, 1e9);
    made.endless =
        (emitter->duration == 0 || emitter->loop) && (mote_extremes_at(emitter, MOTE_PROP_RATE, 0).max > 0 ||
                                                      has_endless_bursts(emitter) || most_refilled(emitter) > 0);
    made.bounded =
        is_bounded(emitter) && made.reach.max_x - made.reach.min_x + made.reach.max_y - made.reach.min_y < 1e9f;
    return made;
}
