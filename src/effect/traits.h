// Which features an emitter uses, so that it pays for no others.
#ifndef MOTE_EFFECT_TRAITS_H
#define MOTE_EFFECT_TRAITS_H

#include "effect/drivers.h"

#include <float.h>
#include <math.h>

static inline bool mote_is_always(const mote_scalar *value, float number) {
    return value->form <= MOTE_FORM_RANGE && value->min == number && value->max == number && value->floor <= number;
}

static inline bool mote_changes_over_life(const mote_scalar *value) {
    return value->form > MOTE_FORM_RANGE;
}

// Whether a property may be anything but this number.
static inline bool mote_departs_from(const mote_emitter *emitter, mote_property property, const mote_scalar *value,
                                     float number) {
    return !mote_is_always(value, number) || mote_is_driven(emitter, property);
}

// It applies to each sampled end. A size is cut off at 0 even without one.
static inline float mote_floor_of(const mote_scalar *value, mote_property property) {
    return property == MOTE_PROP_SIZE && value->floor < 0 ? 0 : value->floor;
}

typedef struct mote_extremes {
    float min, max;
} mote_extremes;

static inline mote_extremes mote_extremes_with(mote_extremes so_far, float number) {
    return (mote_extremes){MOTE_MIN(so_far.min, number), MOTE_MAX(so_far.max, number)};
}

// The least and the most that a value can be. No ease overshoots.
static inline mote_extremes mote_extremes_of(const mote_scalar *value) {
    mote_extremes found = {FLT_MAX, -FLT_MAX};
    if (value->form > MOTE_FORM_RAMP) {
        for (int n = 0; n < value->low.count + value->high.count; n++) {
            found = mote_extremes_with(
                found, (n < value->low.count ? value->low.keys[n] : value->high.keys[n - value->low.count]).value[0]);
        }
        return found;
    }
    found = mote_extremes_with(mote_extremes_with(found, value->min), value->max);
    if (value->form == MOTE_FORM_RAMP) {
        found = mote_extremes_with(mote_extremes_with(found, value->end_min), value->end_max);
    }
    return (mote_extremes){MOTE_MAX(found.min, value->floor), MOTE_MAX(found.max, value->floor)};
}

// The same for a number or a value of the emitter, whatever its drivers do.
mote_extremes mote_extremes_at(const mote_emitter *emitter, mote_property property, int item);

// The value of a constant or range at `unit`, from 0 to 1.
static inline float mote_sample_range(const mote_scalar *value, float unit) {
    return MOTE_MAX(value->min + (value->max - value->min) * unit, value->floor);
}

// The same for a count, where each whole number of the range is as likely as the next.
static inline int mote_sample_count(const mote_scalar *value, float unit) {
    double low = floor((double)MOTE_MIN(value->min, value->max) + 0.5);
    double high = floor((double)MOTE_MAX(value->min, value->max) + 0.5);
    double count = MOTE_MAX(low + (high + 1 - low) * (double)unit, (double)value->floor);
    return count > 0 ? (int)MOTE_MIN(count, 1e9) : 0;
}

static inline int mote_round_count(float count) {
    return (int)(mote_clamp(count, 0, 1e9f) + 0.5f);
}

// Of a burst or a spawn.
int mote_most_count(const mote_emitter *emitter, mote_property property, int item);

static inline bool mote_has_gravity(const mote_emitter *emitter) {
    return mote_departs_from(emitter, MOTE_PROP_GRAVITY_X, &emitter->gravity_x, 0) ||
           mote_departs_from(emitter, MOTE_PROP_GRAVITY_Y, &emitter->gravity_y, 0);
}

static inline bool mote_has_central_force(const mote_emitter *emitter) {
    return mote_departs_from(emitter, MOTE_PROP_RADIAL_ACCELERATION, &emitter->radial_acceleration, 0) ||
           mote_departs_from(emitter, MOTE_PROP_TANGENTIAL_ACCELERATION, &emitter->tangential_acceleration, 0);
}

static inline bool mote_homes(const mote_emitter *emitter) {
    return emitter->homing_start.min < 1 || mote_is_driven(emitter, MOTE_PROP_HOMING_START);
}

static inline bool mote_collides(const mote_emitter *emitter) {
    return emitter->collides_with_world || emitter->colliders.count > 0;
}

static inline bool mote_spins(const mote_emitter *emitter) {
    return mote_departs_from(emitter, MOTE_PROP_SPIN, &emitter->spin, 0) || emitter->spin_acceleration != 0 ||
           mote_is_driven(emitter, MOTE_PROP_SPIN_ACCELERATION);
}

static inline bool mote_has_speed_factor(const mote_emitter *emitter) {
    return mote_departs_from(emitter, MOTE_PROP_SPEED_FACTOR, &emitter->speed_factor, 1);
}

static inline bool mote_turns(const mote_emitter *emitter) {
    return mote_departs_from(emitter, MOTE_PROP_TURN, &emitter->turn, 0);
}

static inline bool mote_drifts(const mote_emitter *emitter) {
    return mote_departs_from(emitter, MOTE_PROP_DRIFT_X, &emitter->drift_x, 0) ||
           mote_departs_from(emitter, MOTE_PROP_DRIFT_Y, &emitter->drift_y, 0);
}

// Whether more than forces decide its velocity.
static inline bool mote_needs_momentum(const mote_emitter *emitter) {
    return mote_has_speed_factor(emitter) || mote_turns(emitter) || mote_drifts(emitter);
}

static inline bool mote_has_min_count(const mote_emitter *emitter) {
    return emitter->min_count > 0 || mote_is_driven(emitter, MOTE_PROP_MIN_COUNT);
}

static inline bool mote_has_ribbons(const mote_emitter *emitter) {
    return emitter->ribbon_length > 0 && emitter->form.type == MOTE_FORM_TYPE_QUAD;
}

static inline bool mote_emits_by_distance(const mote_emitter *emitter) {
    return emitter->rate_by_distance > 0 || mote_is_driven(emitter, MOTE_PROP_RATE_BY_DISTANCE);
}

// Whether its births must be followed tick by tick.
static inline bool mote_rate_varies(const mote_emitter *emitter) {
    return mote_changes_over_life(&emitter->rate) ||
           (emitter->driver_set && (mote_is_driven_by(emitter, MOTE_PROP_RATE, MOTE_BY_TIME) ||
                                    mote_is_driven_by(emitter, MOTE_PROP_RATE_BY_DISTANCE, MOTE_BY_TIME)));
}

static inline bool mote_drives_gravity_or_drag(const mote_emitter *emitter) {
    return mote_is_driven(emitter, MOTE_PROP_GRAVITY_X) || mote_is_driven(emitter, MOTE_PROP_GRAVITY_Y) ||
           mote_is_driven(emitter, MOTE_PROP_DRAG);
}

// The closed form divides by the drag twice, so a slight one would lose its precision.
static inline bool mote_has_closed_form_drag(const mote_emitter *emitter) {
    return mote_is_always(&emitter->drag, 0) ||
           (!mote_changes_over_life(&emitter->drag) && mote_extremes_of(&emitter->drag).min >= 0.25f);
}

// Whether motion must be stepped tick by tick. Otherwise it is worked out from the age alone.
static inline bool mote_needs_steps(const mote_emitter *emitter) {
    const uint32_t forces = MOTE_HAS_UPRIGHT_GRAVITY | MOTE_HAS_CENTRAL_FORCE | MOTE_HAS_NOISE | MOTE_HAS_SPEED_LIMIT;
    return (emitter->program.features & forces) || mote_changes_over_life(&emitter->gravity_x) ||
           mote_changes_over_life(&emitter->gravity_y) || !mote_has_closed_form_drag(emitter) ||
           mote_drives_gravity_or_drag(emitter) || mote_needs_momentum(emitter) || emitter->forces.count > 0 ||
           mote_collides(emitter);
}

static inline bool mote_raises_events(const mote_emitter *emitter) {
    return emitter->birth_events || emitter->death_events || emitter->collision_events;
}

#endif
