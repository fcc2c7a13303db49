// A trail: one strip through the particles, from the oldest to the emitter, with the frame's top on the left. Points
// stream through a ring: each is smoothed once enough have come after it, and each gap drawn once its tangents are
// known.
#include "draw/forms.h"
#include "sim/drive.h"

enum {
    // The most points on either side that smoothing takes in.
    REACH = 16,
    RING = 64,
};

typedef struct knot {
    mote_vec place, smoothed;
    float time; // seconds after the first
    float half_width;
    uint32_t color, frame;
    const mote_frame_set *frames;
    mote_material_record record;
} knot;

typedef struct trail {
    mote_form_job *job;
    const mote_form_program *form;
    uint32_t strip;
    int points; // in all
    mote_stamp first_birth;
    float seconds;   // from the first to the last
    float retreat;   // how far the first has moved towards the second, as it nears its death
    float tail_time; // that this takes it to
    int added, smoothed, drawn;
    mote_chord chord; // from the last knot drawn to the next
    mote_vec tangent; // at that knot
    knot knots[RING];
} trail;

// The living particles of one strip.
typedef struct members {
    uint32_t strip;
    int count, first, second, last;
} members;

static knot *knot_at(trail *t, int number) {
    return &t->knots[number % RING];
}

// A weighted mean over a window that shrinks towards the ends, so that those stay where they are.
static void smooth(trail *t, int number) {
    knot *middle = knot_at(t, number);
    const int first = MOTE_MAX(number - REACH, 0), last = MOTE_MIN(number + REACH, t->points - 1);
    const float window = MOTE_MIN(t->job->emitter->form.smoothing, MOTE_MIN(middle->time - knot_at(t, first)->time,
                                                                            knot_at(t, last)->time - middle->time));
    mote_vec sum = {0, 0};
    float total = window;
    for (int way = -1; way <= 1; way += 2) {
        for (int n = number + way; n >= first && n <= last; n += way) {
            const float weight = window - fabsf(knot_at(t, n)->time - middle->time);
            if (!(weight > 0)) {
                break;
            }
            sum = mote_add(sum, mote_times(mote_sub(knot_at(t, n)->place, middle->place), weight));
            total += weight;
        }
    }
    middle->smoothed = total > 0 ? mote_add(middle->place, mote_times(sum, 1 / total)) : middle->place;
}

// From the tail as it is drawn, to the head.
static float fraction_at(const trail *t, const knot *at, int number) {
    return t->seconds > t->tail_time ? mote_clamp((at->time - t->tail_time) / (t->seconds - t->tail_time), 0, 1)
                                     : (float)number / (float)(t->points - 1);
}

typedef struct gap {
    const knot *from, *to;
    mote_arc arc;
    mote_vec from_side, to_side;
    float start;                      // where in the gap the strip begins
    float from_fraction, to_fraction; // of the whole strip, at `start` and at the end
} gap;

static void add_gap(trail *t, const gap *g) {
    const int segments = t->form->segments;
    const float step = 1 / (float)segments, repeats = (float)t->form->repeats;
    mote_strip_point points[MOTE_MAX_SEGMENTS + 1];
    for (int n = 0; n <= segments; n++) {
        const float part = n < segments ? (float)n * step : 1, f = g->start + (1 - g->start) * part;
        const float fraction = MOTE_MIN(g->from_fraction + (g->to_fraction - g->from_fraction) * part, 1);
        const mote_vec place = mote_arc_at(&g->arc, f);
        const mote_vec side = mote_times(mote_mix(g->from_side, g->to_side, f), mote_profile_at(t->form, fraction));
        points[n] = (mote_strip_point){mote_add(place, side), mote_sub(place, side),
                                       repeats > 0 ? fraction * repeats : MOTE_MIN(f, 1),
                                       mote_mix_colors(g->from->color, g->to->color, f)};
    }
    mote_strip_set_frame(&t->job->strip, g->from->frames, g->from->frame,
                         t->job->needs_records ? &g->from->record : NULL);
    mote_strip_add(&t->job->strip, points, segments);
}

// The gap after this knot.
static void draw_gap(trail *t, int number) {
    const knot *from = knot_at(t, number), *to = knot_at(t, number + 1);
    const bool is_last = number + 2 == t->points;
    const mote_chord chord = number > 0 ? t->chord : mote_chord_between(from->smoothed, to->smoothed);
    t->chord = is_last ? (mote_chord){{0, 0}, 0} : mote_chord_between(to->smoothed, knot_at(t, number + 2)->smoothed);
    mote_vec arriving =
        is_last && number > 0 ? mote_mirror_tangent(t->tangent, chord) : mote_tangent_between(chord, t->chord);
    // While the emitter stands still the strip keeps its heading.
    arriving = arriving.x != 0 || arriving.y != 0 ? arriving : t->tangent;
    const mote_vec leaving = number > 0 ? t->tangent : mote_mirror_tangent(arriving, chord);
    t->tangent = arriving;
    t->tail_time = number > 0 ? t->tail_time : to->time * t->retreat;
    add_gap(t, &(gap){from, to, mote_arc_between(from->smoothed, leaving, to->smoothed, arriving, chord.length),
                      mote_times(mote_left_of(leaving), from->half_width),
                      mote_times(mote_left_of(arriving), to->half_width), number > 0 ? 0 : t->retreat,
                      fraction_at(t, from, number), fraction_at(t, to, number + 1)});
}

static void add_knot(trail *t, const mote_form_particle *particle, mote_stamp birth) {
    knot *added = knot_at(t, t->added++);
    added->place = particle->state->position;
    added->time = (float)mote_steps_between(t->first_birth, birth) * MOTE_STEP_SECONDS;
    added->half_width = particle->state->half_width;
    added->color = particle->state->color;
    added->frame = particle->state->frame;
    added->frames = particle->frames;
    if (particle->record) {
        added->record = *particle->record;
    }
    const bool whole = t->added == t->points;
    while (t->smoothed < (whole ? t->points : t->added - REACH)) {
        smooth(t, t->smoothed++);
    }
    while (t->drawn < (whole ? t->points - 1 : t->smoothed - 2)) {
        draw_gap(t, t->drawn++);
    }
}

static void add_particle(void *context, const mote_form_particle *particle) {
    trail *t = context;
    const mote_pool *pool = &t->job->input.pool;
    if (mote_ints(pool, MOTE_STRIP)[particle->slot] == t->strip) {
        add_knot(t, particle, mote_ints(pool, MOTE_BIRTH)[particle->slot]);
    }
}

// The head is where a particle born now would be, and looks as the newest did at its birth.
static void add_head(trail *t, int newest) {
    mote_form_job *job = t->job;
    const mote_instance *instance = job->item->instance;
    const mote_track *track = job->item->track;
    const mote_frame_set *frames = mote_track_frames_at(track, newest, &(int){newest + 1});
    mote_kernel_input input = job->input;
    input.now = mote_time_of(instance, mote_ints(&input.pool, MOTE_BIRTH)[newest]);
    input.frames = &frames->tables;
    mote_form_state state;
    mote_scalar_kernels.inspect_forms(&input, newest, newest + 1, &job->paint, job->world->options.y_down, &state);

    const mote_transform pose =
        mote_birth_pose(&(mote_pass){.instance = (mote_instance *)instance, .end = 1}, track, 1);
    const mote_vec offset = {
        mote_drive_at(instance, track, MOTE_PROP_OFFSET_X, 0, instance->now, job->emitter->offset_x),
        mote_drive_at(instance, track, MOTE_PROP_OFFSET_Y, 0, instance->now, job->emitter->offset_y)};
    state.position = mote_apply(job->input.outer, mote_apply(&pose, offset));
    add_knot(t, &(mote_form_particle){&state, frames, NULL, newest}, (mote_stamp)instance->now);
}

static bool reaches_emitter(const mote_item *item, uint32_t strip) {
    const mote_track *track = item->track;
    return strip == track->strip && track->emitter->enabled && !track->is_spawned && !item->instance->stopped &&
           item->instance->now <= track->schedule.end;
}

// The strip that comes after `found`, which starts zeroed; its count is 0 after the last. The strips of an effect's
// spawned copies are mingled in the pool, and others follow one another.
static void find_next_strip(const mote_item *item, members *found) {
    const mote_pool *pool = &item->track->pool;
    const uint32_t *strips = mote_ints(pool, MOTE_STRIP), latest = item->track->strip;
    const bool mingled = item->track->emitter->nesting.copies > 0;
    const uint64_t done = found->count > 0 ? latest - found->strip : UINT64_MAX; // in strips ago
    int slot = mingled || found->count == 0 ? pool->head : found->last + 1;
    for (found->count = 0; slot < pool->tail; slot++) {
        if (!mote_is_alive(pool, slot, (mote_stamp)item->instance->now) || (mingled && latest - strips[slot] >= done)) {
            continue;
        }
        if (found->count == 0 || (mingled && latest - strips[slot] > latest - found->strip)) {
            *found = (members){strips[slot], 1, slot, slot, slot};
        } else if (strips[slot] == found->strip) {
            found->second = found->count++ == 1 ? slot : found->second;
            found->last = slot;
        } else if (!mingled) {
            return;
        }
    }
}

uint64_t mote_count_trail_gaps(const mote_item *item) {
    uint64_t gaps = 0;
    for (members found = {0}; find_next_strip(item, &found), found.count > 0;) {
        gaps += (uint64_t)found.count - 1 + reaches_emitter(item, found.strip);
    }
    return gaps;
}

// The tail glides to the second point as the first nears its death, instead of jumping there.
static float retreat_of(const mote_pool *pool, const members *found, mote_stamp now) {
    const mote_stamp *births = mote_ints(pool, MOTE_BIRTH);
    const int32_t between = mote_steps_between(births[found->first], found->count > 1 ? births[found->second] : now);
    const int32_t left = mote_steps_between(now, mote_ints(pool, MOTE_DEATH)[found->first]);
    return left < between ? 1 - (float)left / (float)between : 0;
}

void mote_add_trails(mote_form_job *job) {
    const mote_pool *pool = &job->input.pool;
    const mote_stamp now = (mote_stamp)job->input.now, *births = mote_ints(pool, MOTE_BIRTH);
    trail t;
    t.job = job;
    t.form = &job->emitter->program.form;
    for (members found = {0}; find_next_strip(job->item, &found), found.count > 0;) {
        const bool has_head = reaches_emitter(job->item, found.strip);
        t.strip = found.strip;
        t.points = found.count + has_head;
        t.first_birth = births[found.first];
        t.seconds = (float)mote_steps_between(t.first_birth, has_head ? now : births[found.last]) * MOTE_STEP_SECONDS;
        t.retreat = retreat_of(pool, &found, now);
        t.added = t.smoothed = t.drawn = 0;
        t.tangent = (mote_vec){0, 0};
        mote_visit_form_particles(job, (mote_slots){found.first, found.last + 1}, false, add_particle, &t);
        if (has_head) {
            add_head(&t, found.last);
        }
    }
}
