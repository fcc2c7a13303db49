#include "editor/model/lanes.h"

#include "editor/model/driving.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct lister {
    lane_list *list;
    const mote_effect *document;
    const emitter_set *toggled;
} lister;

// The spawns that name each emitter of one effect.
typedef struct triggers {
    slot first[MOST_EMITTERS];
    int count[MOST_EMITTERS];
} triggers;

interval lane_emission(const lane *self) {
    const mote_effect *nested = nested_effect(self->effect, self->emitter);
    if (*self->cause && !nested) {
        return self->start;
    }
    double delay = emitter_number(self->effect, self->emitter, MOTE_PROP_DELAY);
    double length;
    if (nested) {
        effect_timing timing = time_effect(nested);
        length = timing.endless ? INFINITY : timing.length;
    } else {
        emitter_timing timing = time_emitter(self->effect, self->emitter);
        length = timing.endless ? INFINITY : timing.emission;
    }
    return (interval){self->start.min + delay, self->start.max + delay + length};
}

static void find_triggers(const mote_effect *effect, triggers *found) {
    memset(found, 0, sizeof *found);
    for (int parent = 0; parent < mote_effect_emitter_count(effect); parent++) {
        for (int i = 0; i < emitter_number(effect, parent, MOTE_PROP_SPAWNS); i++) {
            slot spawn = {parent, MOTE_PROP_SPAWN_EMITTER, i};
            int child = mote_effect_find_emitter(effect, slot_value(effect, spawn).text);
            if (child >= 0 && found->count[child]++ == 0) {
                found->first[child] = spawn;
            }
        }
    }
}

static bool append(lane_list *list, lane row) {
    if (list->count == list->capacity) {
        lane *items = realloc(list->items, (size_t)(2 * list->capacity + 16) * sizeof *items);
        if (!items) {
            return false;
        }
        list->items = items;
        list->capacity = 2 * list->capacity + 16;
    }
    list->items[list->count++] = row;
    return true;
}

static lane sub_emitter_lane(const lane *parent, const triggers *causes, int child) {
    slot on = slot_beside(causes->first[child], MOTE_PROP_SPAWN_ON);
    int event = (int)slot_number(parent->effect, on);
    interval births = lane_emission(parent);
    interval life = slot_range(parent->effect, slot_beside(on, MOTE_PROP_LIFE));
    lane row = {parent->effect, child, -1, parent->owner, parent->depth + 1, .is_triggered = true};
    row.start = (interval){births.min + (event == MOTE_EVENT_DEATH ? fmax(life.min, 0) : 0),
                           births.max + (event == MOTE_EVENT_BIRTH ? 0 : fmax(life.max, 0))};
    label room;
    path others = path_format(", and by %d more", causes->count[child] - 1);
    snprintf(row.cause, sizeof row.cause, "on %s of %.40s%.24s", property_info(MOTE_PROP_SPAWN_ON).choices[event],
             emitter_title(parent->effect, parent->emitter, &room), causes->count[child] > 1 ? others.text : "");
    return row;
}

static void add_effect(const lister *self, lane like);

static void add_emitter(const lister *self, lane row, const triggers *causes) {
    const mote_effect *nested = nested_effect(row.effect, row.emitter);
    bool is_own = row.effect == self->document;
    row.owner = is_own ? row.emitter : row.owner;
    row.is_open = !is_own || !nested != self->toggled->has[row.emitter];
    int place = self->list->count;
    if (!append(self->list, row)) {
        return;
    }
    // A sub-emitter's time is not on this ruler.
    for (int driver = 0;
         is_own && !row.is_triggered && driver < emitter_number(row.effect, row.emitter, MOTE_PROP_DRIVERS); driver++) {
        if (strcmp(driver_input(row.effect, row.emitter, driver), "time") == 0) {
            append(self->list, (lane){row.effect, row.emitter, driver, row.owner, row.depth + 1, .start = row.start});
        }
    }
    for (int child = 0; child < mote_effect_emitter_count(row.effect); child++) {
        if (causes->count[child] > 0 && causes->first[child].emitter == row.emitter) {
            add_emitter(self, sub_emitter_lane(&row, causes, child), causes);
        }
    }
    if (nested && row.is_open) {
        double delay = emitter_number(row.effect, row.emitter, MOTE_PROP_DELAY);
        add_effect(self, (lane){nested, 0, -1, row.owner, row.depth + 1, .is_triggered = row.is_triggered,
                                .start = {row.start.min + delay, row.start.max + delay}});
    }
    self->list->items[place].has_children = nested || self->list->count > place + 1;
    self->list->count = row.is_open ? self->list->count : place + 1;
}

static void add_effect(const lister *self, lane like) {
    triggers causes;
    find_triggers(like.effect, &causes);
    for (like.emitter = 0; like.emitter < mote_effect_emitter_count(like.effect); like.emitter++) {
        if (causes.count[like.emitter] == 0) {
            add_emitter(self, like, &causes);
        }
    }
}

void lanes_list(lane_list *self, const mote_effect *effect, const emitter_set *toggled) {
    self->count = 0;
    add_effect(&(lister){self, effect, toggled}, (lane){.effect = effect, .driver = -1});
}

void lanes_clear(lane_list *self) {
    free(self->items);
    *self = (lane_list){0};
}
