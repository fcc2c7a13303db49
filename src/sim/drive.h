// What drivers follow while an instance plays: its parameters, and each emitter's time.
#ifndef MOTE_SIM_DRIVE_H
#define MOTE_SIM_DRIVE_H

#include "effect/drivers.h"
#include "sim/instance.h"

typedef struct mote_parameter_value {
    uint64_t name; // its hash, since the effect may change while the instance plays
    float value;
    uint32_t is_set; // by the host, so that it outlasts a hot reload
} mote_parameter_value;

// Takes the parameters of a flattened effect, keeping what the host has set. False, and no change, if memory ran out.
bool mote_instance_take_parameters(mote_world *world, mote_instance *instance, const mote_effect *effect);
// NULL if it has none of that name.
mote_parameter_value *mote_instance_parameter(const mote_instance *instance, uint64_t name);

void mote_set_driver_inputs(mote_driver_inputs *inputs, const mote_instance *instance, const mote_track *track);

// A value that concerns no one particle, after its drivers. `seconds` is the emitter's time.
float mote_drive_emitter(const mote_instance *instance, const mote_track *track, mote_property property, int item,
                         float seconds, float value);
float mote_emitter_seconds(const mote_track *track, mote_time time);
// The same, on the timeline of the copy that a particle belongs to.
float mote_particle_seconds(const mote_instance *instance, const mote_track *track, int slot, mote_time time);

static inline float mote_drive_at(const mote_instance *instance, const mote_track *track, mote_property property,
                                  int item, mote_time time, float value) {
    return mote_is_driven(track->emitter, property)
               ? mote_drive_emitter(instance, track, property, item, mote_emitter_seconds(track, time), value)
               : value;
}

// Gives live particles what they would have kept from birth, had the track's present drivers been there.
void mote_fill_driver_columns(const mote_instance *instance, const mote_track *track);

#endif
