// When particles are born: rates, bursts and the cycles of a looping emitter.
#ifndef MOTE_SIM_SCHEDULE_H
#define MOTE_SIM_SCHEDULE_H

#include "sim/instance.h"

// Works out the births to come after the instance's present time. Nothing that is past is made up for.
void mote_schedule_plan(const mote_instance *instance, mote_track *track);
// The same, forgetting any fraction of a birth that was owed.
void mote_schedule_restart(const mote_instance *instance, mote_track *track);
// Called at each tick while the track `emits_on_ticks`.
void mote_schedule_tick(const mote_instance *instance, mote_track *track);
// After a parameter has changed.
void mote_schedule_follow_rate(const mote_instance *instance, mote_track *track);
// Makes the track's schedule that of a copy whose timeline starts at `when`.
void mote_schedule_start_copy(const mote_instance *instance, mote_track *track, mote_time when);
// The same as mote_schedule_plan, for a copy's, which keeps its start.
void mote_schedule_plan_copy(const mote_instance *instance, mote_track *track);
// Spreads births by distance over a pass.
void mote_schedule_follow_path(const mote_pass *pass, mote_track *track);

// Emits what is due up to and including `until`, which lies within the present tick.
void mote_schedule_run(const mote_pass *pass, mote_track *track, mote_time until);
// The same, leaving mote_birth_flush to the caller.
void mote_schedule_add_births(const mote_pass *pass, mote_track *track, mote_time until);
// Passes over the births up to `until`, however far ahead, numbering them as if they all found room.
void mote_schedule_discard(const mote_pass *pass, mote_track *track, mote_time until);
bool mote_schedule_is_over(const mote_instance *instance, const mote_track *track);

// How many of the track's next `count` births the quality scale keeps.
uint64_t mote_schedule_thin(const mote_world *world, mote_track *track, uint64_t count);

// When the cycle that contains `time` began.
mote_time mote_schedule_cycle_start(const mote_track *track, mote_time time);
// MOTE_NEVER if it does not loop.
mote_time mote_schedule_loop_length(const mote_track *track);
// The first time after `after` that is `offset` seconds into a cycle of the track, or MOTE_NEVER.
mote_time mote_schedule_next_cue(const mote_track *track, float offset, mote_time after);

// Works out when the next births are, for a schedule that was restored without that.
void mote_schedule_resume(mote_track *track);

#endif
