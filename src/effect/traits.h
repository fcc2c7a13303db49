// Which features an emitter uses, so that it pays for no others.
#ifndef MOTE_EFFECT_TRAITS_H
#define MOTE_EFFECT_TRAITS_H

#include "effect/model.h"

#include <float.h>
#include <math.h>

static inline bool mote_is_always(const mote_scalar *value, float number) {
    return value->form <= MOTE_FORM_RANGE && value->min == number && value->max == number && value->floor <= number;
}

static inline bool mote_changes_over_life(const mote_scalar *value) {
    return value->form > MOTE_FORM_RANGE;
}

// It holds for each drawn end. A size is cut off at 0 even without one.
static inline float mote_floor_of(const mote_scalar *value, mote_property property) {
    return property == MOTE_PROP_SIZE && value->floor < 0 ? 0 : value->floor;
}

// The value of a constant or range at `unit`, from 0 to 1.
static inline float mote_draw_range(const mote_scalar *value, float unit) {
    float drawn = value->min + (value->max - value->min) * unit;
    return drawn > value->floor ? drawn : value->floor;
}

// The same for a count, where each whole number of the range is as likely as the next.
static inline int mote_draw_count(const mote_scalar *value, float unit) {
    double low = (double)(value->min < value->max ? value->min : value->max) + 0.5;
    double high = (double)(value->min < value->max ? value->max : value->min) + 0.5;
    double drawn = floor(low) + (floor(high) + 1 - floor(low)) * (double)unit;
    drawn = drawn > (double)value->floor ? drawn : (double)value->floor;
    return drawn > 0 ? (int)(drawn < 1e9 ? drawn : 1e9) : 0;
}

static inline bool mote_has_gravity(const mote_emitter *emitter) {
    return !mote_is_always(&emitter->gravity_x, 0) || !mote_is_always(&emitter->gravity_y, 0);
}

static inline bool mote_has_central_force(const mote_emitter *emitter) {
    return !mote_is_always(&emitter->radial_acceleration, 0) || !mote_is_always(&emitter->tangential_acceleration, 0);
}

static inline bool mote_orbits(const mote_emitter *emitter) {
    return !mote_is_always(&emitter->orbit_radius, 0);
}

static inline bool mote_homes(const mote_emitter *emitter) {
    return emitter->homing_start.min < 1;
}

static inline bool mote_collides(const mote_emitter *emitter) {
    return emitter->collides_with_world || emitter->colliders.count > 0;
}

static inline bool mote_spins(const mote_emitter *emitter) {
    return !mote_is_always(&emitter->spin, 0) || emitter->spin_acceleration != 0;
}

static inline bool mote_rotates(const mote_emitter *emitter) {
    return !mote_is_always(&emitter->rotation, 0) || mote_spins(emitter) || emitter->align != MOTE_ALIGN_NONE;
}

static inline bool mote_has_one_gravity(const mote_emitter *emitter) {
    return mote_is_always(&emitter->gravity_x, emitter->gravity_x.min) &&
           mote_is_always(&emitter->gravity_y, emitter->gravity_y.min);
}

// Anything but fixed gravity and central forces.
static inline bool mote_has_other_forces(const mote_emitter *emitter) {
    return mote_changes_over_life(&emitter->gravity_x) || mote_changes_over_life(&emitter->gravity_y) ||
           (emitter->gravity_upright && mote_has_gravity(emitter)) || !mote_is_always(&emitter->drag, 0) ||
           !mote_is_always(&emitter->speed_limit, 0) || !mote_is_always(&emitter->speed_factor, 1) ||
           !mote_is_always(&emitter->noise_strength, 0) || emitter->forces.count > 0 || mote_collides(emitter);
}

static inline bool mote_is_plain_range(const mote_scalar *value) {
    return !mote_changes_over_life(value) && value->floor == -FLT_MAX;
}

static inline bool mote_has_plain_forces(const mote_emitter *emitter) {
    return mote_has_one_gravity(emitter) && mote_is_plain_range(&emitter->radial_acceleration) &&
           mote_is_plain_range(&emitter->tangential_acceleration) && !mote_has_other_forces(emitter);
}

// Whether motion must be stepped tick by tick. Otherwise it is a parabola, worked out from the age alone.
static inline bool mote_needs_steps(const mote_emitter *emitter) {
    return mote_has_central_force(emitter) || mote_has_other_forces(emitter);
}

#endif
