#include "cli/hints.h"

#include "bake/timing.h"
#include "cli/demand.h"
#include "cli/options.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TOLERATED_EXCESS 1.1 // an import's rate is its capacity over its life, give or take

// One emitter being looked over.
typedef struct survey {
    hint_list *found;
    const mote_effect *effect;
    int emitter;
} survey;

static slot slot_of(const survey *self, mote_property property, int item) {
    return (slot){self->emitter, property, item};
}

static double number_of(const survey *self, mote_property property, int item) {
    return slot_number(self->effect, slot_of(self, property, item));
}

static bool is_driven(const survey *self, slot at) {
    return find_driver(self->effect, at, 0) >= 0;
}

// No driver can raise it, either.
static bool is_zero(const survey *self, slot at) {
    interval range = slot_range(self->effect, at);
    return range.min == 0 && range.max == 0 && !is_driven(self, at);
}

static cure cure_of(cure_kind kind, slot at, double number, const char *label) {
    cure remedy = {kind, at, number, ""};
    snprintf(remedy.label, sizeof remedy.label, "%.47s", label);
    return remedy;
}

static cure setting(slot at, double number, const char *words) {
    return cure_of(CURE_SET, at, number, path_format("%s to %.8g", words, number).text);
}

static void note(const survey *self, slot at, const char *text, cure remedy) {
    hint_list *list = self->found;
    bool is_full = (list->count & (list->count - 1)) == 0;
    hint *items = is_full ? realloc(list->items, (size_t)(2 * list->count + 1) * sizeof *items) : list->items;
    if (items) {
        list->items = items;
        items[list->count] = (hint){.at = at, .remedy = remedy};
        snprintf(items[list->count++].text, sizeof items->text, "%.159s", text);
    }
}

static void note_reset(const survey *self, slot at, const char *text) {
    mote_value plain;
    mote_property_get_default(at.property, &plain, sizeof plain);
    bool is_color = property_info(at.property).kind == MOTE_KIND_COLOR;
    note(self, at, text, is_color ? cure_of(CURE_RESET, at, 0, "Make it white") : setting(at, plain.number, "Set it"));
}

// To two digits.
static double round_up(double number) {
    double power = pow(10, floor(log10(number)) - 1);
    return ceil(number / power - 1e-6) * power;
}

static void check_capacity(const survey *self, double demand) {
    slot at = slot_of(self, MOTE_PROP_CAPACITY, 0);
    double capacity = slot_number(self->effect, at);
    // A capacity of 1 is the usual way to keep exactly one alive.
    if (demand <= capacity * TOLERATED_EXCESS || (capacity == 1 && number_of(self, MOTE_PROP_BURSTS, 0) == 0)) {
        return;
    }
    double room = property_info(MOTE_PROP_CAPACITY).max + capacity;
    const mote_effect *played = mote_effect_flattened(self->effect);
    for (int i = 0; i < mote_effect_emitter_count(played); i++) {
        room -= emitter_number(played, i, MOTE_PROP_CAPACITY);
    }
    note(self, at,
         path_format("It is full: about %.0f particles would be alive at once, so births are skipped.", ceil(demand))
             .text,
         setting(at, fmin(ceil(round_up(demand * 1.2)), room), "Raise the capacity"));
}

static void check_schedule(const survey *self) {
    slot duration = slot_of(self, MOTE_PROP_DURATION, 0);
    slot rate = slot_of(self, MOTE_PROP_RATE, 0);
    double length = slot_number(self->effect, duration);
    if (length == 0 && slot_value(self->effect, rate).form != MOTE_FORM_CONSTANT) {
        note(self, rate, "The rate changes over the duration, and there is none.",
             setting(duration, 1, "Set the duration"));
    }
    if (is_zero(self, rate) && is_zero(self, slot_of(self, MOTE_PROP_RATE_BY_DISTANCE, 0)) &&
        is_zero(self, slot_of(self, MOTE_PROP_MIN_COUNT, 0)) &&
        number_of(self, MOTE_PROP_BURSTS, 0) + number_of(self, MOTE_PROP_CUES, 0) == 0) {
        note(self, rate, "It has no rate and no burst, and no spawn names it, so it waits for the game to emit.",
             cure_of(CURE_ADD_ITEM, slot_of(self, MOTE_PROP_BURSTS, 0), 0, "Add a burst"));
    }
    for (int i = 0; i < number_of(self, MOTE_PROP_BURSTS, 0); i++) {
        double time = number_of(self, MOTE_PROP_BURST_TIME, i);
        if (length > 0 && time >= length) {
            note(self, slot_of(self, MOTE_PROP_BURST_TIME, i), "The duration is over by then, so it never fires.",
                 setting(duration, fmin(floor(time * 10 + 1.001) / 10, property_info(MOTE_PROP_DURATION).max),
                         "Lengthen the duration"));
        }
        if (is_zero(self, slot_of(self, MOTE_PROP_BURST_COUNT, i))) {
            note_reset(self, slot_of(self, MOTE_PROP_BURST_COUNT, i), "This burst has no particles.");
        }
    }
    bool loops = length > 0 && number_of(self, MOTE_PROP_LOOP, 0) != 0;
    for (int i = 0; loops && i < number_of(self, MOTE_PROP_CUES, 0); i++) {
        double time = number_of(self, MOTE_PROP_CUE_TIME, i);
        if (time > length) {
            note(self, slot_of(self, MOTE_PROP_CUE_TIME, i), "The loop starts again before this cue comes.",
                 setting(duration, round_up(time), "Lengthen the duration"));
        }
    }
}

static void check_births(const survey *self) {
    slot life = slot_of(self, MOTE_PROP_LIFE, 0);
    if (slot_range(self->effect, life).max <= 0 && !is_driven(self, life)) {
        note_reset(self, life, "Particles die as they are born.");
    }
    if (is_zero(self, slot_of(self, MOTE_PROP_CHANCE, 0))) {
        note_reset(self, slot_of(self, MOTE_PROP_CHANCE, 0), "With no chance, nothing is born.");
    }
}

static bool is_always_one(const survey *self, slot at) {
    return slot_applies(self->effect, at) && slot_range(self->effect, at).min >= 1 && !is_driven(self, at);
}

static void check_visibility(const survey *self) {
    static const struct {
        mote_property property;
        const char *text;
    } factors[] = {
        {MOTE_PROP_SIZE, "The size is 0, so nothing is drawn."},
        {MOTE_PROP_WIDTH, "The width is 0, so nothing is drawn."},
        {MOTE_PROP_HEIGHT, "The height is 0, so nothing is drawn."},
        {MOTE_PROP_ALPHA, "The alpha is 0, so nothing is seen."},
        {MOTE_PROP_COLOR, "The colour's alpha is 0, so nothing is seen."},
        {MOTE_PROP_FORM_ARC, "The arc is 0, so nothing is drawn."},
        {MOTE_PROP_FORM_WIDTH, "The strip has no width, so nothing is drawn."},
    };
    bool is_stretched = !is_zero(self, slot_of(self, MOTE_PROP_STRETCH, 0));
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        slot at = slot_of(self, factors[i].property, 0);
        if (slot_applies(self->effect, at) && is_zero(self, at) && !(at.property == MOTE_PROP_WIDTH && is_stretched)) {
            note_reset(self, at, factors[i].text);
        }
    }
    if (is_always_one(self, slot_of(self, MOTE_PROP_DISSOLVE_AMOUNT, 0))) {
        note_reset(self, slot_of(self, MOTE_PROP_DISSOLVE_AMOUNT, 0), "It is wholly dissolved from birth.");
    }
    if (is_always_one(self, slot_of(self, MOTE_PROP_FORM_INNER, 0))) {
        note_reset(self, slot_of(self, MOTE_PROP_FORM_INNER, 0), "The hole is as large as the ring.");
    }
}

static void check_beam(const survey *self) {
    slot end = slot_of(self, MOTE_PROP_FORM_TO_X, 0);
    bool has_length = !is_zero(self, slot_of(self, MOTE_PROP_SPEED, 0)) || is_driven(self, end) ||
                      is_driven(self, slot_of(self, MOTE_PROP_FORM_TO_Y, 0)) ||
                      number_of(self, MOTE_PROP_SHAPE_TYPE, 0) != MOTE_SHAPE_POINT ||
                      number_of(self, MOTE_PROP_FORM_TO_X, 0) != number_of(self, MOTE_PROP_OFFSET_X, 0) ||
                      number_of(self, MOTE_PROP_FORM_TO_Y, 0) != number_of(self, MOTE_PROP_OFFSET_Y, 0);
    if (slot_applies(self->effect, end) && !has_length) {
        note(self, end, "The beam ends where it starts, until the game sets a target.",
             setting(end, slot_number(self->effect, end) + 240, "Set it"));
    }
}

static void check_spawn(const survey *self, int spawn) {
    slot name = slot_of(self, MOTE_PROP_SPAWN_EMITTER, spawn);
    slot on = slot_of(self, MOTE_PROP_SPAWN_ON, spawn);
    int target = mote_effect_find_emitter(self->effect, slot_value(self->effect, name).text);
    if (target < 0) {
        note(self, name, "This spawn has no emitter.",
             cure_of(CURE_REMOVE_ITEM, slot_of(self, MOTE_PROP_SPAWNS, spawn), 0, "Remove the spawn"));
    } else if (emitter_number(self->effect, target, MOTE_PROP_ENABLED) == 0) {
        note(self, name, "The emitter that it sets off is muted.",
             cure_of(CURE_SET, (slot){target, MOTE_PROP_ENABLED, 0}, true, "Unmute it"));
    }
    if (slot_number(self->effect, on) == MOTE_EVENT_COLLISION &&
        !slot_applies(self->effect, slot_of(self, MOTE_PROP_COLLISION_BOUNCE, 0))) {
        note(self, on, "There is nothing to collide with.",
             cure_of(CURE_ADD_ITEM, slot_of(self, MOTE_PROP_COLLIDERS, 0), 0, "Add a collider"));
    }
    if (is_zero(self, slot_beside(on, MOTE_PROP_SPAWN_COUNT))) {
        note_reset(self, slot_beside(on, MOTE_PROP_SPAWN_COUNT), "This spawn has no particles.");
    }
    if (is_zero(self, slot_beside(on, MOTE_PROP_SPAWN_CHANCE))) {
        note_reset(self, slot_beside(on, MOTE_PROP_SPAWN_CHANCE), "With no chance, it is never set off.");
    }
}

static void check_driver(const survey *self, int driver) {
    slot name = slot_of(self, MOTE_PROP_DRIVER_PROPERTY, driver);
    slot apply = slot_of(self, MOTE_PROP_DRIVER_APPLY, driver);
    cure removal = cure_of(CURE_REMOVE_ITEM, slot_of(self, MOTE_PROP_DRIVERS, driver), 0, "Remove the driver");
    slot target;
    if (!driver_target(self->effect, self->emitter, driver, &target)) {
        note(self, name, "This driver names no property.", removal);
    } else if (!slot_applies(self->effect, target)) {
        const char *condition = property_info(target.property).condition;
        note(self, name,
             *condition ? path_format("What it drives applies only when %s.", condition).text
                        : "What it drives is not there.",
             removal);
    } else if (slot_number(self->effect, apply) == MOTE_APPLY_MULTIPLY &&
               find_driver(self->effect, target, 0) == driver && slot_range(self->effect, target).min == 0 &&
               slot_range(self->effect, target).max == 0) {
        note(self, apply, "It multiplies 0, which stays 0.", cure_of(CURE_SET, apply, MOTE_APPLY_ADD, "Add instead"));
    }
}

static void check_emitter(const survey *self, double demand) {
    int spawns = (int)number_of(self, MOTE_PROP_SPAWNS, 0);
    check_capacity(self, demand);
    if (slot_applies(self->effect, slot_of(self, MOTE_PROP_RATE, 0))) {
        check_schedule(self);
    }
    check_births(self);
    // One that only carries others, or events, is hidden on purpose.
    if (spawns == 0 && !slot_applies(self->effect, slot_of(self, MOTE_PROP_EVENTS_CAPACITY, 0))) {
        check_visibility(self);
    }
    check_beam(self);
    for (int i = 0; i < spawns; i++) {
        check_spawn(self, i);
    }
    for (int i = 0; i < number_of(self, MOTE_PROP_DRIVERS, 0); i++) {
        check_driver(self, i);
    }
}

void hints_find(hint_list *self, const mote_effect *effect) {
    double demand[MOST_EMITTERS];
    hints_clear(self);
    estimate_demand(effect, demand);
    for (survey part = {self, effect, 0}; part.emitter < mote_effect_emitter_count(effect); part.emitter++) {
        if (number_of(&part, MOTE_PROP_ENABLED, 0) != 0 &&
            !slot_value(effect, slot_of(&part, MOTE_PROP_EFFECT, 0)).effect) {
            check_emitter(&part, demand[part.emitter]);
        }
    }
}

void hints_clear(hint_list *self) {
    free(self->items);
    *self = (hint_list){0};
}
