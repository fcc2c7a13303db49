// Rings, beams and trails: each is a strip of quads. kernels/strips.h shows the steps that make one.
#ifndef MOTE_DRAW_FORMS_H
#define MOTE_DRAW_FORMS_H

#include "draw/strip.h"
#include "draw/track_view.h"

// One track on its way into strips. Everything is in the host's coordinates.
typedef struct mote_form_job {
    const mote_world *world;
    const mote_item *item;
    const mote_emitter *emitter;
    mote_kernel_input input;
    mote_form_query query;
    bool needs_records;
    mote_strip strip;
} mote_form_job;

// Rings or beams that share a frame set, in drawing order.
typedef struct mote_form_batch {
    mote_form_particles particles;
    mote_material_record records[MOTE_SLOT_BATCH];
} mote_form_batch;

// Takes the next batch off `rest`, and readies the job's strip for it. False when none is left.
bool mote_take_form_batch(mote_form_job *job, mote_slots *rest, mote_form_batch *batch);

static inline mote_slots mote_all_slots(const mote_form_job *job) {
    return (mote_slots){job->input.pool.head, job->input.pool.tail};
}

void mote_add_rings(mote_form_job *job);
void mote_add_beams(mote_form_job *job);
void mote_add_trails(mote_form_job *job);

// The quads that those add, found without building them.
uint64_t mote_count_beam_quads(mote_form_job *job);
uint64_t mote_count_trail_quads(const mote_item *item);

// The way from one point of a path to the next. Points that all but coincide give none.
typedef struct mote_chord {
    mote_vec normal; // to the left
    float length;
} mote_chord;

// The normal at one end of a chord, on the circle that has this one at the other.
static inline mote_vec mote_mirror_normal(mote_vec normal, mote_chord chord) {
    return chord.length > 0 ? mote_sub(mote_times(chord.normal, 2 * mote_dot(normal, chord.normal)), normal) : normal;
}

#endif
