#include "bake/player.h"

#include "cli/output.h"

#include <math.h>

// A period runs from this much before a frame, so that a burst on its boundary falls in exactly one.
#define LEAD 1e-4

// Its place in the draw order of a flattened effect.
static int rank_of(const mote_effect *flat, int emitter) {
    int rank = 0;
    for (int other = 0; other < mote_effect_emitter_count(flat); other++) {
        double above = emitter_number(flat, emitter, MOTE_PROP_LAYER) - emitter_number(flat, other, MOTE_PROP_LAYER);
        rank += above > 0 || (above == 0 && other < emitter);
    }
    return rank;
}

// Each copy starts with an empty pool, so an emitter limited by its capacity is limited by its rate instead.
static void cap_rate(mote_effect *effect, int emitter) {
    mote_value life;
    mote_value rate;
    mote_effect_get(effect, emitter, MOTE_PROP_LIFE, 0, &life, sizeof life);
    mote_effect_get(effect, emitter, MOTE_PROP_RATE, 0, &rate, sizeof rate);
    double mean = life.form == MOTE_FORM_CONSTANT ? life.number : (life.start.min[0] + life.start.max[0]) / 2;
    double alive = rate.number * mean * emitter_number(effect, emitter, MOTE_PROP_CHANCE);
    double capacity = emitter_number(effect, emitter, MOTE_PROP_CAPACITY);
    if (rate.form == MOTE_FORM_CONSTANT && emitter_number(effect, emitter, MOTE_PROP_DURATION) == 0 &&
        alive > capacity) {
        mote_effect_set_number(effect, emitter, MOTE_PROP_RATE, rate.number * capacity / alive);
    }
}

// Gives each emitter a layer to itself, so that a newer copy's smoke stays behind an older copy's fire. `first` is the
// number in `flat` of this effect's first emitter. False if memory ran out.
static bool adapt_to_loop(mote_effect *effect, const mote_effect *flat, int first) {
    bool done = true;
    for (int i = 0; done && i < mote_effect_emitter_count(effect); i++) {
        if (!nested_effect(effect, i)) {
            cap_rate(effect, i);
            done = mote_effect_set_number(effect, i, MOTE_PROP_LAYER, rank_of(flat, first++));
            continue;
        }
        mote_effect *nested = mote_effect_copy(nested_effect(effect, i));
        const mote_value entry = {.size = sizeof entry, .effect = nested};
        done = nested && adapt_to_loop(nested, flat, first) &&
               mote_effect_set(effect, i, MOTE_PROP_EFFECT, 0, &entry, NULL) &&
               mote_effect_set_number(effect, i, MOTE_PROP_LAYER, 0);
        first += mote_effect_emitter_count(mote_effect_flattened(nested));
        mote_effect_release(nested);
    }
    return done;
}

static float place(const bake_player *self, int axis) {
    return (float)(self->plan.settings.velocity[axis] * self->time);
}

static void run_for(bake_player *self, double seconds) {
    const bake_settings *settings = &self->plan.settings;
    self->time += seconds;
    for (int i = 0; i < self->copy_count; i++) {
        mote_move(self->world, self->copies[i], place(self, 0), place(self, 1));
        if (settings->has_target) {
            mote_set_target(self->world, self->copies[i], (float)settings->target[0] + bake_player_camera(self, 0),
                            (float)settings->target[1] + bake_player_camera(self, 1));
        }
    }
    mote_world_update(self->world, seconds);
}

static void start_copy(bake_player *self) {
    mote_play_options options = {
        .size = sizeof options,
        .x = place(self, 0),
        .y = place(self, 1),
        .has_seed = true,
        .seed = self->plan.settings.seed,
    };
    self->copies[self->copy_count++] = mote_play_with(self->world, self->effect, &options);
}

// An endless effect's period is cut from its steady state: past every delay, without the particles emitted before.
static void start_period(bake_player *self) {
    bool endless = self->timing.endless;
    if (endless && self->copy_count > 0) {
        mote_stop(self->world, self->copies[self->copy_count - 1]);
    }
    start_copy(self);
    if (endless) {
        double period = self->plan.settings.duration;
        mote_id copy = self->copies[self->copy_count - 1];
        mote_prewarm(self->world, copy, period * (ceil(self->timing.delay / period) + 1) - LEAD);
        mote_clear(self->world, copy);
    }
    run_for(self, LEAD);
}

void bake_player_advance(bake_player *self) {
    double step = 1 / self->plan.settings.fps;
    self->frame++;
    if (self->plan.settings.loop && self->frame % self->plan.frame_count == 0) {
        run_for(self, step - LEAD);
        start_period(self);
    } else {
        run_for(self, step);
    }
}

static bool warm_up_loop(bake_player *self, mote_report *report) {
    const bake_settings *settings = &self->plan.settings;
    double tail = self->timing.endless ? self->timing.life : self->timing.length - settings->duration;
    double periods = ceil(fmax(tail, 0) / settings->duration);
    if (periods + 3 > BAKE_MAX_COPIES) {
        return cli_fail(report, MOTE_ERROR_LIMIT, "particles last %g s, too long for a loop of %g s; make it longer",
                        tail, settings->duration);
    }
    start_period(self);
    long frames =
        (long)periods * self->plan.frame_count + lround(fmod(settings->start, settings->duration) * settings->fps);
    while (self->frame < frames) {
        bake_player_advance(self);
    }
    return true;
}

bool bake_player_open(bake_player *self, const mote_effect *effect, const bake_plan *plan, mote_report *report) {
    mote_world_options options = {.size = sizeof options, .max_catch_up = 1e6};
    *self = (bake_player){.plan = *plan, .timing = time_effect(effect)};
    self->effect = mote_effect_copy(effect);
    self->world = mote_world_create(&options);
    if (!self->effect || !self->world ||
        (plan->settings.loop && !adapt_to_loop(self->effect, mote_effect_flattened(effect), 0))) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
    }
    if (plan->settings.loop) {
        return warm_up_loop(self, report);
    }
    start_copy(self);
    run_for(self, plan->settings.start);
    return true;
}

float bake_player_camera(const bake_player *self, int axis) {
    return self->plan.settings.loop ? place(self, axis) : 0;
}

void bake_player_close(bake_player *self) {
    mote_world_destroy(self->world);
    mote_effect_release(self->effect);
}
