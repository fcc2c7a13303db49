// A beam: the frame runs from the particle to the far end, with its top on the left. A leg is the part between two of
// the host's points.
#include "draw/forms.h"

typedef struct beam {
    mote_form_job *job;
    const mote_form_program *form;
    const mote_form_state *state;
    int legs;
    mote_vec knots[MOTE_MAX_BEAM_POINTS + 1];
    mote_chord chords[MOTE_MAX_BEAM_POINTS + 2]; // into each knot; the first and the last have no length
    float length, repeats;
    uint64_t shape; // the seed of its jitter
} beam;

static void find_knots(beam *b) {
    const mote_world *world = b->job->world;
    const mote_instance *instance = b->job->item->instance;
    b->knots[0] = b->state->position;
    b->knots[1] = instance->has_target ? mote_flip(world, instance->target) : b->state->end;
    b->legs = (int)MOTE_MAX(mote_beam_points_of(instance).count, 1);
    for (uint32_t n = 0; n < mote_beam_points_of(instance).count; n++) {
        b->knots[n + 1] = mote_flip(world, ((const mote_vec *)mote_beam_points_of(instance).items)[n]);
    }
    b->chords[0] = b->chords[b->legs + 1] = (mote_chord){{0, 0}, 0};
    b->length = 0;
    for (int n = 1; n <= b->legs; n++) {
        b->chords[n] = mote_chord_between(b->knots[n - 1], b->knots[n]);
        b->length += b->chords[n].length;
    }
}

static mote_vec tangent_at(const beam *b, int knot) {
    if (b->legs > 1 && (knot == 0 || knot == b->legs)) {
        const int inner = knot == 0 ? 1 : knot - 1;
        return mote_mirror_tangent(mote_tangent_between(b->chords[inner], b->chords[inner + 1]),
                                   b->chords[MOTE_MAX(knot, 1)]);
    }
    return mote_tangent_between(b->chords[knot], b->chords[knot + 1]);
}

// From -1 to 1: a slow wander with sharp kinks on it, pinched towards the ends of the leg.
static float stray(uint64_t seed, int point, int segments) {
    enum {
        WANDER_POINTS = 4
    };
    const uint32_t mixed = (uint32_t)seed, stride = (uint32_t)(seed >> 32) | 1;
    float values[3];
    const uint32_t places[3] = {(uint32_t)point + 1000, (uint32_t)point / WANDER_POINTS,
                                (uint32_t)point / WANDER_POINTS + 1};
    for (int n = 0; n < 3; n++) {
        uint32_t bits = (mixed + places[n] * stride) * MOTE_KEY_FACTOR_1;
        values[n] = (float)(int32_t)((bits ^ bits >> 15) * MOTE_KEY_FACTOR_2) * 0x1p-31f;
    }
    const float wander = values[1] + (values[2] - values[1]) * (float)(point % WANDER_POINTS) / WANDER_POINTS;
    const float pinch = MOTE_MIN((float)MOTE_MIN(point, segments - point) * 4 / (float)segments, 1);
    return (0.6f * wander + 0.4f * values[0]) * pinch;
}

// Points `first` to `last` of a leg.
static void trace_leg(const beam *b, int leg, int first, int last, mote_vec *places) {
    const mote_chord chord = b->chords[leg + 1];
    const bool curved = b->job->emitter->form.curved;
    const mote_arc arc =
        mote_arc_between(b->knots[leg], curved ? tangent_at(b, leg) : chord.direction, b->knots[leg + 1],
                         curved ? tangent_at(b, leg + 1) : chord.direction, chord.length);
    const mote_vec sideways = mote_times(mote_left_of(chord.direction), b->state->jitter);
    const uint64_t seed = mote_hash64(b->shape, (uint64_t)leg);
    const float step = 1 / (float)b->form->segments;
    for (int n = first; n <= last; n++, places++) {
        *places = n == b->form->segments ? b->knots[leg + 1] : mote_arc_at(&arc, (float)n * step);
        if (b->state->jitter != 0) {
            *places = mote_add(*places, mote_times(sideways, stray(seed, n, b->form->segments)));
        }
    }
}

// Sides are mitred, so that the width holds round a corner, up to a point.
static void find_sides(const beam *b, const mote_vec *places, float start, float part, mote_strip_point *points) {
    const int segments = b->form->segments;
    const float step = part / (float)segments;
    mote_vec before = mote_chord_between(places[0], places[1]).direction;
    for (int n = 0; n <= segments; n++) {
        mote_vec after = mote_chord_between(places[n + 1], places[n + 2]).direction;
        const float fraction = MOTE_MIN(start + (float)n * step, 1);
        const float half = b->state->half_width * mote_profile_at(b->form, fraction);
        const mote_vec side =
            mote_times(mote_left_of(mote_add(before, after)), half / MOTE_MAX(1 + mote_dot(before, after), 0.5f));
        points[n] = (mote_strip_point){mote_add(places[n + 1], side), mote_sub(places[n + 1], side),
                                       fraction * b->repeats, b->state->color};
        before = after;
    }
}

// `way` is -1 for the one before the particle, and 1 for the one past the far end.
static void add_cap(const beam *b, const mote_form_particle *particle, mote_strip_point end, float way) {
    const float caps = b->job->emitter->form.caps;
    const float length =
        way * caps * mote_aspect_of(particle->frames, (int)b->state->frame) * (b->state->half_width < 0 ? -1 : 1);
    const mote_vec beyond = mote_times(mote_left_of(mote_sub(end.bottom, end.top)), length);
    const mote_strip_point tip = {mote_add(end.top, beyond), mote_add(end.bottom, beyond), way > 0 ? 1 : 0, end.color};
    end.along = way > 0 ? 0 : 1;
    mote_strip_show_part(&b->job->strip, way > 0 ? 1 - caps : 0, way > 0 ? 1 : caps);
    mote_strip_add(&b->job->strip, (mote_strip_point[]){way > 0 ? end : tip, way > 0 ? tip : end}, 1);
}

static float count_repeats(const beam *b, const mote_form_particle *particle) {
    if (b->form->repeats > 0) {
        return (float)b->form->repeats;
    }
    const float middle = 1 - 2 * b->job->emitter->form.caps;
    const float one = 2 * fabsf(b->state->half_width) * mote_aspect_of(particle->frames, (int)b->state->frame) * middle;
    return one > 0 && b->length > 0 && b->length < INFINITY ? MOTE_MIN(b->length / one, MOTE_MAX_REPEATS) : 1;
}

void mote_add_beam(void *context, const mote_form_particle *particle) {
    beam b;
    b.job = context;
    b.form = &b.job->emitter->program.form;
    b.state = particle->state;
    const mote_form_settings *settings = &b.job->emitter->form;
    const int segments = b.form->segments;
    find_knots(&b);
    b.repeats = count_repeats(&b, particle);
    b.shape = mote_hash64(b.state->key, (uint64_t)mote_clamp(b.state->age * settings->jitter_rate, 0, 1e9f));
    mote_strip_set_frame(&b.job->strip, particle->frames, b.state->frame, particle->record);

    mote_vec places[MOTE_MAX_SEGMENTS + 3]; // of one leg, with a point of the leg on either side
    mote_strip_point points[MOTE_MAX_SEGMENTS + 1];
    float start = 0;
    for (int leg = 0; leg < b.legs; leg++) {
        places[0] = leg > 0 ? places[segments] : b.knots[0];
        trace_leg(&b, leg, 0, segments, places + 1);
        places[segments + 2] = b.knots[leg + 1];
        if (leg + 1 < b.legs) {
            trace_leg(&b, leg + 1, 1, 1, places + segments + 2);
        }
        const float part = b.length > 0 && b.length < INFINITY ? b.chords[leg + 1].length / b.length : 0;
        find_sides(&b, places, start, part, points);
        start += part;
        if (settings->caps > 0 && leg == 0) {
            add_cap(&b, particle, points[0], -1);
            mote_strip_show_part(&b.job->strip, settings->caps, 1 - settings->caps);
        }
        mote_strip_add(&b.job->strip, points, segments);
    }
    if (settings->caps > 0) {
        add_cap(&b, particle, points[segments], 1);
    }
}
