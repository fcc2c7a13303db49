// A trail: one strip through the particles, from the oldest to the emitter. Each is a knot, and each gap a span.
//
// A knot depends on the particles on either side. So a long trail slides through a window, which keeps that much
// context behind the first knot still to draw; at the trail's ends, the context is copies of the end.
#include "draw/forms.h"
#include "draw/repeats.h"
#include "draw/trail_search.h"
#include "sim/drive.h"

#include <string.h>

enum {
    FIRST_KNOT = MOTE_KNOT_CONTEXT,
    // Leaves room for the head, and for the context after it.
    FULL_WINDOW = MOTE_STRIP_BATCH - MOTE_KNOT_CONTEXT - 1,
};

typedef struct trail {
    mote_form_particles window;
    mote_knots knots;
    // Of each particle in the window, where the track has any.
    mote_material_record records[MOTE_STRIP_BATCH];
    const mote_frame_set *frame_sets[MOTE_STRIP_BATCH];

    mote_form_job *job;
    mote_trail_shape shape;
    mote_repeats repeats;
    bool at_tail;    // nothing has been drawn yet
    float retreat;   // how far the tail has moved towards the second particle, as the first nears its death
    mote_vec normal; // of the first knot still to draw, unless that is the tail
} trail;

static mote_vec normal_at(const mote_knots *knots, int at) {
    return (mote_vec){knots->normal_x[at], knots->normal_y[at]};
}

static void set_normal(mote_knots *knots, int at, mote_vec normal) {
    knots->normal_x[at] = normal.x;
    knots->normal_y[at] = normal.y;
}

static mote_chord chord_after(const mote_knots *knots, int at) {
    return (mote_chord){{knots->chord_normal_x[at], knots->chord_normal_y[at]}, knots->chord_length[at]};
}

// The tail is square to its chord. The second knot is about to be the tail, and turns to that as the tail nears it.
static void turn_second_knot(mote_knots *knots, float retreat) {
    const int second = FIRST_KNOT + 1;
    const mote_chord chord = chord_after(knots, second);
    if (chord.length > 0) {
        set_normal(knots, second, mote_mix(normal_at(knots, second), chord.normal, retreat));
    }
}

// The head goes on round the circle that its neighbour is on. Several knots may lie there.
static void find_head_normals(mote_knots *knots, int end) {
    int head = end - 1;
    while (head > FIRST_KNOT + 1 && chord_after(knots, head - 1).length == 0) {
        head--;
    }
    const mote_vec normal = mote_mirror_normal(normal_at(knots, head - 1), chord_after(knots, head - 1));
    for (; head < end; head++) {
        set_normal(knots, head, normal);
    }
}

static void find_knots(trail *t, int end, bool at_head) {
    mote_knots *knots = &t->knots;
    const bool all_known = t->job->strip.kernels->find_trail_knots(&t->window, FIRST_KNOT, end, &t->shape, knots);
    if (!t->at_tail) {
        set_normal(knots, FIRST_KNOT, t->normal);
    }
    // While the emitter stands still the strip keeps its heading.
    for (int at = FIRST_KNOT + 1; !all_known && at < end; at++) {
        if (knots->normal_x[at] == 0 && knots->normal_y[at] == 0) {
            set_normal(knots, at, normal_at(knots, at - 1));
        }
    }
    if (at_head) {
        find_head_normals(knots, end);
    }
    if (t->at_tail && FIRST_KNOT + 2 < end) {
        turn_second_knot(knots, t->retreat);
    }
    t->normal = normal_at(knots, end - 1);
}

// The gaps that start at knots `first` up to `end`.
static void add_gaps(trail *t, int first, int end, bool at_head) {
    const mote_form_program *form = &t->job->emitter->program.form;
    const mote_spans spans = {.form = form,
                              .knots = &t->knots,
                              .first = first,
                              .count = end - first,
                              .reach = 1,
                              .start = t->at_tail ? t->retreat : 0,
                              .margin = form->margin,
                              .segments = form->segments,
                              .shape = MOTE_SPAN_CURVED,
                              .is_trail = true,
                              .frame_per_span = form->repeats == 0};
    if (form->repeats > 1) {
        mote_strip_add_repeated(&t->job->strip, spans, &t->repeats, 1, at_head);
    } else {
        mote_strip_add_spans(&t->job->strip, &spans);
    }
    t->at_tail = false;
}

static void copy_as_context(mote_form_particles *window, int from, int first) {
    const float x = window->x[from], y = window->y[from], age = window->age[from];
    for (int n = 0; n < MOTE_KNOT_CONTEXT; n++) {
        window->x[first + n] = x;
        window->y[first + n] = y;
        window->age[first + n] = age;
    }
}

// Draws the gaps between the knots before `end`.
static void draw_window(trail *t, int end, bool at_head) {
    if (t->at_tail) {
        copy_as_context(&t->window, FIRST_KNOT, 0);
    }
    if (at_head) {
        copy_as_context(&t->window, end - 1, end);
    }
    find_knots(t, end, at_head);
    int first = FIRST_KNOT;
    if (t->job->item->track->old_frames) {
        for (int at = first + 1; at < end - 1; at++) {
            if (t->frame_sets[at] != t->frame_sets[first]) {
                t->job->strip.frames = t->frame_sets[first];
                add_gaps(t, first, at, false);
                first = at;
            }
        }
        t->job->strip.frames = t->frame_sets[first];
    }
    add_gaps(t, first, end - 1, at_head);
}

// Draws as much as has its context, and moves the rest to the front.
static void slide_window(trail *t) {
    mote_form_particles *window = &t->window;
    const int end = window->count - MOTE_KNOT_CONTEXT, dropped = end - 1 - FIRST_KNOT;
    draw_window(t, end, false);
    window->count -= dropped;
    t->shape.tail_index -= (float)dropped;
    const size_t kept = (size_t)window->count;
    void *const columns[] = {window->x, window->y, window->color, window->frame, window->half_width, window->age};
    for (size_t n = 0; n < MOTE_COUNT_OF(columns); n++) {
        memmove(columns[n], (const float *)columns[n] + dropped, kept * sizeof(float));
    }
    memmove(t->records, t->records + dropped, kept * sizeof *t->records);
    memmove((void *)t->frame_sets, (const void *)(t->frame_sets + dropped), kept * sizeof(mote_frame_set *));
}

// Keeps the records of the run's particles that are in this trail, from `at` on.
static void add_records(trail *t, mote_slots run, int at) {
    const mote_form_job *job = t->job;
    const mote_pool *pool = &job->input.pool;
    const uint32_t *strips = mote_ints(pool, MOTE_STRIP);
    mote_material_record found[MOTE_SLOT_BATCH];
    mote_find_records(job->world, job->item, &job->input, run, false, found);
    for (int slot = run.first, living = 0; slot < run.end; slot++) {
        if (mote_is_alive(pool, slot, (mote_stamp)job->input.now)) {
            t->records[at] = found[living++];
            at += strips[slot] == job->query.strip;
        }
    }
}

static void add_particles(trail *t, mote_slots rest) {
    mote_form_job *job = t->job;
    while (rest.first < rest.end) {
        if (t->window.count + MOTE_MIN(rest.end - rest.first, MOTE_SLOT_BATCH) > FULL_WINDOW) {
            slide_window(t);
        }
        const int before = t->window.count;
        const mote_slots run = mote_take_run(job->item->track, &rest, MOTE_SLOT_BATCH, false, &job->strip.frames);
        job->input.frames = &job->strip.frames->tables;
        mote_kernels_of(job->world, job->item)->inspect_forms(&job->input, run.first, run.end, &job->query, &t->window);
        if (job->needs_records && t->window.count > before) {
            add_records(t, run, before);
        }
        for (int at = before; job->item->track->old_frames && at < t->window.count; at++) {
            t->frame_sets[at] = job->strip.frames;
        }
    }
}

// The head is where a particle born now would be, and looks as the newest did at its birth.
static void add_head(trail *t, int newest) {
    const mote_form_job *job = t->job;
    const mote_instance *instance = job->item->instance;
    const mote_track *track = job->item->track;
    mote_kernel_input input = job->input;
    input.now = mote_time_of(instance, mote_ints(&input.pool, MOTE_BIRTH)[newest]);
    const int at = t->window.count;
    mote_scalar_kernels.inspect_forms(&input, newest, newest + 1, &job->query, &t->window);
    if (job->needs_records) {
        mote_material_record found[MOTE_SLOT_BATCH];
        mote_find_records(job->world, job->item, &input, (mote_slots){newest, newest + 1}, false, found);
        t->records[at] = found[0];
    }

    const mote_transform pose =
        mote_birth_pose(&(mote_pass){.instance = (mote_instance *)instance, .end = 1}, track, 1);
    const mote_vec offset = {
        mote_drive_at(instance, track, MOTE_PROP_OFFSET_X, 0, instance->now, job->emitter->offset_x),
        mote_drive_at(instance, track, MOTE_PROP_OFFSET_Y, 0, instance->now, job->emitter->offset_y)};
    const mote_vec place = mote_apply(job->input.outer, mote_apply(&pose, offset));
    t->window.x[at] = place.x;
    t->window.y[at] = place.y;
}

// The tail glides to the second point as the first nears its death, instead of jumping there. The frame is spread by
// age from there to the head; or evenly over particles that were all born at once.
static void measure_trail(trail *t, const mote_trail_members *members) {
    const mote_pool *pool = &t->job->input.pool;
    const mote_stamp now = (mote_stamp)t->job->input.now, *births = mote_ints(pool, MOTE_BIRTH);
    const mote_stamp first = births[members->first], second = members->count > 1 ? births[members->second] : now,
                     last = members->reaches_emitter ? now : births[members->last];
    const int32_t between = mote_steps_between(first, second);
    const int32_t left = mote_steps_between(now, mote_ints(pool, MOTE_DEATH)[members->first]);
    const int32_t passed = left < between ? between - left : 0, length = mote_steps_between(first, last) - passed;
    t->retreat = passed > 0 ? (float)passed / (float)between : 0;
    t->shape = (mote_trail_shape){.smoothing = t->job->emitter->form.smoothing,
                                  .tail_age = (float)(mote_steps_between(first, now) - passed) * MOTE_STEP_SECONDS,
                                  .tail_index = FIRST_KNOT};
    if (length > 0) {
        t->shape.per_second = 1 / ((float)length * MOTE_STEP_SECONDS);
    } else {
        t->shape.per_knot = 1 / (float)(members->count + members->reaches_emitter - 1);
    }
}

static void add_trail(void *context, const mote_trail_members *members) {
    trail *t = context;
    t->job->query.strip = members->strip;
    t->window.count = FIRST_KNOT;
    t->repeats = (mote_repeats){.count = (float)t->job->emitter->program.form.repeats};
    t->at_tail = true;
    measure_trail(t, members);
    add_particles(t, (mote_slots){members->first, members->last + 1});
    if (members->reaches_emitter) {
        add_head(t, members->last);
    }
    draw_window(t, t->window.count, true);
}

void mote_add_trails(mote_form_job *job) {
    _Alignas(MOTE_LINE_BYTES) trail t;
    t.job = job;
    job->strip.records = job->needs_records ? t.records : NULL;
    job->strip.trail_knots = &t.knots;
    mote_visit_trails(job->item, add_trail, &t);
}

typedef struct trail_tally {
    uint64_t trails, gaps;
} trail_tally;

static void count_trail(void *context, const mote_trail_members *members) {
    trail_tally *tally = context;
    tally->trails++;
    tally->gaps += (uint64_t)members->count + members->reaches_emitter - 1;
}

uint64_t mote_count_trail_quads(const mote_item *item) {
    const mote_form_program *form = &item->track->emitter->program.form;
    trail_tally tally = {0};
    mote_visit_trails(item, count_trail, &tally);
    return tally.gaps * (uint64_t)form->segments + tally.trails * (uint64_t)MOTE_MAX(form->repeats - 1, 0);
}
