// Rings, beams and trails: each is a strip, built from what the kernels say of its particles.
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
    mote_paint paint;
    bool needs_records;
    mote_strip strip;
} mote_form_job;

typedef struct mote_form_particle {
    const mote_form_state *state;
    const mote_frame_set *frames;
    const mote_material_record *record; // or NULL
    int slot;
} mote_form_particle;

typedef void mote_form_visitor(void *context, const mote_form_particle *particle);

// Calls `visit` for each that lives.
void mote_visit_form_particles(mote_form_job *job, mote_slots slots, bool newest_first, mote_form_visitor *visit,
                               void *context);

// Their context is the job.
mote_form_visitor mote_add_ring, mote_add_beam;
void mote_add_trails(mote_form_job *job);
// The pairs of points that the track's trails join.
uint64_t mote_count_trail_gaps(const mote_item *item);

// What the width is multiplied by, from 0 to 1 along the strip.
static inline float mote_profile_at(const mote_form_program *form, float fraction) {
    if (!form->has_profile) {
        return 1;
    }
    const float steps = mote_clamp(fraction, 0, 1) * MOTE_PROFILE_STEPS;
    const int step = MOTE_MIN((int)steps, MOTE_PROFILE_STEPS - 1);
    return form->profile[step] + (form->profile[step + 1] - form->profile[step]) * (steps - (float)step);
}

// The way from one point of a path to the next. Points that all but coincide give none.
typedef struct mote_chord {
    mote_vec direction;
    float length;
} mote_chord;

static inline mote_chord mote_chord_between(mote_vec from, mote_vec to) {
    const mote_vec way = mote_sub(to, from);
    const float length = mote_length(way);
    return length > 1e-3f ? (mote_chord){mote_times(way, 1 / length), length} : (mote_chord){{0, 0}, 0};
}

// That of the circle through the point and its neighbours; or the one chord's, or zero.
static inline mote_vec mote_tangent_between(mote_chord before, mote_chord after) {
    if (before.length == 0 || after.length == 0) {
        return mote_add(before.direction, after.direction);
    }
    return mote_normalize(
        mote_add(mote_times(before.direction, after.length), mote_times(after.direction, before.length)));
}

// The tangent at the far end of a chord, on the circle that has this one at the near end.
static inline mote_vec mote_mirror_tangent(mote_vec tangent, mote_chord chord) {
    return chord.length > 0 ? mote_sub(mote_times(chord.direction, 2 * mote_dot(tangent, chord.direction)), tangent)
                            : tangent;
}

// A cubic Hermite curve, as the line between its ends and how it bends away from that.
typedef struct mote_arc {
    mote_vec start, chord, leaving, arriving;
} mote_arc;

static inline mote_arc mote_arc_between(mote_vec from, mote_vec from_tangent, mote_vec to, mote_vec to_tangent,
                                        float length) {
    const mote_vec chord = mote_sub(to, from);
    return (mote_arc){from, chord, mote_sub(mote_times(from_tangent, length), chord),
                      mote_sub(chord, mote_times(to_tangent, length))};
}

static inline mote_vec mote_arc_at(const mote_arc *arc, float f) {
    const mote_vec bend = mote_times(mote_mix(arc->leaving, arc->arriving, f), 1 - f);
    return mote_add(arc->start, mote_times(mote_add(arc->chord, bend), f));
}

static inline mote_vec mote_left_of(mote_vec direction) {
    return (mote_vec){-direction.y, direction.x};
}

#endif
