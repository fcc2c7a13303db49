// A beam runs from its particle to the far end. Each leg, the part between two of the host's points, is a span.
#include "draw/forms.h"
#include "draw/repeats.h"
#include "effect/traits.h"

enum {
    // The legs' first knots fill one half of the columns, and their last knots the other.
    FAR_KNOTS = MOTE_STRIP_ROOM / 2,
    MOST_SPANS = MOTE_STRIP_BATCH / 2,
    // Unless the effect says otherwise: enough that a mitre leans only the picture near it.
    JOINED_SEGMENTS = 16,
    // Between the seeds of two legs: more than the points of one.
    SEEDS_PER_LEG = 2 * MOTE_MAX_SEGMENTS,
};

// Of one beam at a time. What lies past the host's first point is the same for all.
typedef struct beam_path {
    int legs, segments; // of each leg
    bool has_own_end;
    mote_vec points[MOTE_MAX_BEAM_POINTS + 1];
    mote_chord chords[MOTE_MAX_BEAM_POINTS];
    float shared_length, length;
} beam_path;

static inline mote_chord chord_between(mote_vec from, mote_vec to) {
    const mote_vec left = {from.y - to.y, to.x - from.x};
    const float length = mote_length(left), least = 1e-3f + 1e-5f * (fabsf(from.x) + fabsf(from.y));
    return length > least && length < INFINITY ? (mote_chord){mote_times(left, 1 / length), length}
                                               : (mote_chord){{0, 0}, 0};
}

static void start_path(beam_path *path, const mote_form_job *job) {
    const mote_instance *instance = job->item->instance;
    const mote_buffer given = mote_beam_points_of(instance);
    path->legs = (int)MOTE_MAX(given.count, 1);
    path->segments = job->emitter->program.form.segments;
    if (path->legs > 1 && job->emitter->form.segments == 0) {
        path->segments = MOTE_MAX(path->segments, JOINED_SEGMENTS);
    }
    path->has_own_end = given.count == 0 && !instance->has_target;
    path->points[1] = mote_flip(job->world, instance->target);
    for (uint32_t n = 0; n < given.count; n++) {
        path->points[n + 1] = mote_flip(job->world, ((const mote_vec *)given.items)[n]);
    }
    path->shared_length = 0;
    for (int leg = 1; leg < path->legs; leg++) {
        path->chords[leg] = chord_between(path->points[leg], path->points[leg + 1]);
        path->shared_length += path->chords[leg].length;
    }
}

static inline void aim_path(beam_path *path, const mote_form_particles *beams, int beam) {
    path->points[0] = (mote_vec){beams->x[beam], beams->y[beam]};
    if (path->has_own_end) {
        path->points[1] = (mote_vec){beams->end_x[beam], beams->end_y[beam]};
    }
    path->chords[0] = chord_between(path->points[0], path->points[1]);
    path->length = path->chords[0].length + path->shared_length;
}

// That of the circle through a point and its neighbours.
static mote_vec normal_between(mote_chord before, mote_chord after) {
    return mote_normalize(mote_add(mote_times(before.normal, after.length > 0 ? after.length : 1),
                                   mote_times(after.normal, before.length > 0 ? before.length : 1)));
}

// A mitre keeps the width round a corner. Past 120 degrees it would grow into a spike, so the strip narrows instead.
static mote_vec mitre_between(mote_vec own, mote_vec other) {
    return mote_times(mote_add(own, other), 1 / MOTE_MAX(1 + mote_dot(own, other), 0.5f));
}

// At the leg's start if `way` is -1, and at its end if it is 1.
static mote_vec normal_of_joined_leg(const beam_path *path, int leg, int way, bool curved) {
    const mote_chord own = path->chords[leg];
    if (leg + way < 0 || leg + way == path->legs) {
        return curved ? mote_mirror_normal(normal_between(own, path->chords[leg - way]), own) : own.normal;
    }
    const mote_chord other = path->chords[leg + way];
    return curved ? normal_between(own, other) : mitre_between(own.normal, other.normal);
}

static inline void set_knot(mote_knots *knots, int at, mote_vec place, mote_vec normal, float fraction) {
    knots->x[at] = place.x;
    knots->y[at] = place.y;
    knots->normal_x[at] = normal.x;
    knots->normal_y[at] = normal.y;
    knots->fraction[at] = fraction;
}

// Sets the knots of the spans from `first` on.
static inline void set_legs(mote_knots *knots, int first, const beam_path *path, bool curved) {
    if (path->legs == 1) {
        set_knot(knots, first, path->points[0], path->chords[0].normal, 0);
        set_knot(knots, first + FAR_KNOTS, path->points[1], path->chords[0].normal, 1);
        return;
    }
    float reached = 0;
    for (int leg = 0; leg < path->legs; leg++) {
        set_knot(knots, first + leg, path->points[leg], normal_of_joined_leg(path, leg, -1, curved), reached);
        knots->chord_normal_x[first + leg] = path->chords[leg].normal.x;
        knots->chord_normal_y[first + leg] = path->chords[leg].normal.y;
        knots->chord_length[first + leg] = path->chords[leg].length;
        reached = path->length > 0 ? MOTE_MIN(reached + path->chords[leg].length / path->length, 1) : 0;
        set_knot(knots, first + leg + FAR_KNOTS, path->points[leg + 1], normal_of_joined_leg(path, leg, 1, curved),
                 reached);
    }
}

static inline void set_looks(mote_knots *knots, int first, int legs, const mote_form_particles *beams, int beam) {
    for (int at = first; at < first + legs; at++) {
        knots->half_width[at] = beams->half_width[beam];
        knots->color[at] = beams->color[beam];
        knots->frame[at] = beams->frame[beam];
        knots->owner[at] = (uint32_t)beam;
        knots->seed[at] = beams->seed[beam] + (uint32_t)(at - first) * SEEDS_PER_LEG;
        knots->jitter[at] = beams->jitter[beam];
    }
}

static mote_repeats repeats_of(const mote_form_job *job, const beam_path *path, const mote_form_particles *beams,
                               int beam) {
    const float caps = job->emitter->form.caps, half_width = beams->half_width[beam];
    const float aspect = mote_aspect_of(job->strip.frames, (int)beams->frame[beam]);
    mote_repeats repeats = {.count = (float)job->emitter->program.form.repeats,
                            .has_caps = caps > 0,
                            .cap_length = half_width < 0 ? -caps * aspect : caps * aspect};
    if (repeats.count == 0) {
        const float one = 2 * fabsf(half_width) * aspect * (1 - 2 * caps);
        repeats.count = one > 0 ? mote_clamp(path->length / one, 1e-6f, MOTE_MAX_REPEATS) : 1;
    }
    return repeats;
}

void mote_add_beams(mote_form_job *job) {
    const mote_form_program *form = &job->emitter->program.form;
    _Alignas(MOTE_LINE_BYTES) mote_form_batch batch;
    _Alignas(MOTE_LINE_BYTES) mote_knots knots;
    const mote_form_particles *beams = &batch.particles;
    beam_path path;
    start_path(&path, job);
    mote_repeats repeats[MOTE_SLOT_BATCH];
    int waiting = 0; // beams whose spans have not been added
    const bool is_cut = form->repeats != 1 || job->emitter->form.caps > 0;
    mote_spans spans = {.form = form,
                        .knots = &knots,
                        .reach = FAR_KNOTS,
                        .margin = form->margin,
                        .segments = path.segments,
                        .shape = path.legs == 1              ? MOTE_SPAN_STRAIGHT
                                 : job->emitter->form.curved ? MOTE_SPAN_CURVED
                                                             : MOTE_SPAN_MITRED,
                        .jitters =
                            mote_departs_from(job->emitter, MOTE_PROP_FORM_JITTER, &job->emitter->form.jitter, 0)};
    for (mote_slots rest = mote_all_slots(job); mote_take_form_batch(job, &rest, &batch);) {
        for (int beam = 0; beam < beams->count; beam++) {
            aim_path(&path, beams, beam);
            set_legs(&knots, spans.count, &path, spans.shape == MOTE_SPAN_CURVED);
            set_looks(&knots, spans.count, path.legs, beams, beam);
            if (is_cut) {
                repeats[waiting] = repeats_of(job, &path, beams, beam);
            }
            spans.count += path.legs;
            waiting++;
            if (beam + 1 < beams->count && spans.count + path.legs <= MOST_SPANS) {
                continue;
            }
            if (is_cut) {
                mote_strip_add_repeated(&job->strip, spans, repeats, waiting, true);
            } else {
                mote_strip_add_spans(&job->strip, &spans);
            }
            spans.count = waiting = 0;
        }
    }
}

uint64_t mote_count_beam_quads(mote_form_job *job) {
    const mote_form_program *form = &job->emitter->program.form;
    beam_path path;
    start_path(&path, job);
    const int each = path.legs * path.segments + (job->emitter->form.caps > 0 ? 2 : 0) + MOTE_MAX(form->repeats - 1, 0);
    uint64_t quads = (uint64_t)job->item->track->alive * (uint64_t)each;
    mote_form_batch batch;
    for (mote_slots rest = mote_all_slots(job); form->repeats == 0 && mote_take_form_batch(job, &rest, &batch);) {
        for (int beam = 0; beam < batch.particles.count; beam++) {
            aim_path(&path, &batch.particles, beam);
            quads += (uint64_t)mote_count_cuts(repeats_of(job, &path, &batch.particles, beam).count);
        }
    }
    return quads;
}
