#include "effect/estimate.h"

#include "base/limits.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
#include "effect/traits.h"

// The longest that the sum of the noise waves gets.
#define NOISE_PEAK 2.0f
#define COUNTLESS 0x1p40

static float largest(const mote_scalar *value) {
    mote_extremes extremes = mote_extremes_of(value);
    return MOTE_MAX(fabsf(extremes.min), fabsf(extremes.max));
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

int64_t mote_most_births(const mote_emitter *emitter, double seconds) {
    // Births are rounded to steps.
    seconds += 2.0 / MOTE_STEPS_PER_SECOND;
    double rate = (double)mote_extremes_of(&emitter->rate).max;
    double span =
        emitter->duration > 0 && !emitter->loop ? MOTE_MIN(seconds, (double)emitter->duration + 1e-5) : seconds;
    double most = rate > 0 ? floor(rate * span) + 1 + mote_changes_over_life(&emitter->rate) : 0;
    for (int n = 0; n < emitter->bursts.count; n++) {
        const mote_burst *burst = (const mote_burst *)emitter->bursts.items + n;
        most += mote_most_count(&burst->count) * most_firings(emitter, burst, seconds);
    }
    return (int64_t)MOTE_MIN(most, COUNTLESS);
}

// How far one unit of launch speed, and one of steady acceleration, can take a particle.
typedef struct travel {
    float by_velocity, by_acceleration;
    float speed_by_acceleration;
} travel;

// These fractions lie just above the exponential decay that drag gives.
static travel travel_of(const mote_emitter *emitter, float seconds) {
    float decay = MOTE_MAX(mote_extremes_of(&emitter->drag).min, 0) * seconds, factor = largest(&emitter->speed_factor);
    // A stepped particle goes on for its whole first tick, however strong the drag.
    float by_velocity = seconds / (1 + decay / 2) + MOTE_TICK_SECONDS;
    return (travel){factor * by_velocity, factor * seconds * (seconds / 2 / (1 + decay / 3) + MOTE_TICK_SECONDS),
                    factor * by_velocity};
}

// Of all but gravity.
static float largest_acceleration(const mote_emitter *emitter) {
    float sum = largest(&emitter->radial_acceleration) + largest(&emitter->tangential_acceleration) +
                NOISE_PEAK * largest(&emitter->noise_strength);
    for (int n = 0; n < emitter->forces.count; n++) {
        sum += fabsf(((const mote_force *)emitter->forces.items)[n].strength);
    }
    return sum;
}

static mote_bounds shape_bounds(const mote_emitter *emitter) {
    const mote_shape_program *shape = &emitter->program.shape;
    float radius = MOTE_MAX(fabsf(shape->radius), fabsf(shape->inner_radius));
    mote_bounds box =
        !mote_outline_is_empty(emitter->outline)
            ? emitter->outline->bounds
            : mote_bounds_grow((mote_bounds){0}, fabsf(shape->width) / 2 + radius, fabsf(shape->height) / 2 + radius);
    return mote_transform_bounds(&(mote_transform){shape->turn.x, shape->turn.y, -shape->turn.y, shape->turn.x,
                                                   shape->offset.x, shape->offset.y},
                                 box);
}

// From a particle's position to the farthest vertex of its quad or of its ribbon's sides.
static float quad_radius(const mote_emitter *emitter, float speed) {
    const mote_frame_set *frames = emitter->frame_set;
    float size = largest(&emitter->size), stretch = speed * largest(&emitter->stretch) / frames->least_extent;
    float quad = MOTE_MAX((size + stretch) * largest(&emitter->width), size * largest(&emitter->height));
    return frames->radius * MOTE_MAX(quad, emitter->ribbon_length > 0 ? size * largest(&emitter->ribbon_width) : 0);
}

static mote_bounds reach_of(const mote_emitter *emitter, float seconds) {
    const travel most = travel_of(emitter, seconds);
    mote_extremes gravity_x = mote_extremes_of(&emitter->gravity_x), gravity_y = mote_extremes_of(&emitter->gravity_y);
    float gravity = largest(&emitter->gravity_x) + largest(&emitter->gravity_y);
    float acceleration = largest_acceleration(emitter), launch = largest(&emitter->speed);
    float speed = launch * largest(&emitter->speed_factor) + (acceleration + gravity) * most.speed_by_acceleration;

    mote_bounds box = shape_bounds(emitter);
    if (mote_collides(emitter) || emitter->gravity_upright || mote_extremes_of(&emitter->speed_factor).min < 0) {
        acceleration += gravity;
    } else {
        box.min_x += MOTE_MIN(gravity_x.min, 0) * most.by_acceleration;
        box.min_y += MOTE_MIN(gravity_y.min, 0) * most.by_acceleration;
        box.max_x += MOTE_MAX(gravity_x.max, 0) * most.by_acceleration;
        box.max_y += MOTE_MAX(gravity_y.max, 0) * most.by_acceleration;
    }
    float radius = fabsf(emitter->launch_distance) + launch * most.by_velocity + acceleration * most.by_acceleration +
                   largest(&emitter->orbit_radius);
    box = mote_bounds_grow(box, radius, radius);
    if (mote_homes(emitter)) {
        mote_bounds_add(&box, (mote_vec){emitter->homing_x, emitter->homing_y});
    }
    radius = quad_radius(emitter, speed) + 0.01f * (box.max_x - box.min_x + box.max_y - box.min_y) + 0.1f;
    return mote_bounds_grow(box, radius, radius);
}

static bool is_bounded(const mote_emitter *emitter) {
    bool steers = emitter->program.features & (MOTE_HAS_ORBIT | MOTE_HAS_HOMING);
    bool gains_speed = mote_collides(emitter) && (largest(&emitter->bounce) > 1 || emitter->collides_with_world);
    return !gains_speed && !(steers && (emitter->program.features & MOTE_HAS_STRETCH));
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
    mote_extremes life = mote_extremes_of(&emitter->life);
    double error = 1e-6 * (double)largest(&emitter->life) + 1.0 / MOTE_STEPS_PER_SECOND;
    double longest = (double)mote_clamp(life.max, 0, MOTE_MAX_LIFE_SECONDS) + error;
    mote_estimate made = {.shortest_life = mote_steps_of((double)MOTE_MIN(life.min, MOTE_MAX_LIFE_SECONDS) - error),
                          .longest_life = mote_steps_of(longest),
                          .peak = mote_most_births(emitter, longest + 1.0 / MOTE_TICKS_PER_SECOND),
                          .reach = reach_of(emitter, (float)longest + MOTE_TICK_SECONDS)};
    made.fires_once = made.peak == mote_most_births(emitter, 1e9);
    made.endless = (emitter->duration == 0 || emitter->loop) &&
                   (mote_extremes_of(&emitter->rate).max > 0 || has_endless_bursts(emitter));
    made.bounded =
        is_bounded(emitter) && made.reach.max_x - made.reach.min_x + made.reach.max_y - made.reach.min_y < 1e9f;
    return made;
}
