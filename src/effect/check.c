#include "effect/check.h"

#include "base/limits.h"
#include "base/report.h"
#include "effect/derive.h"
#include "effect/drivers.h"
#include "effect/material.h"
#include "effect/nesting.h"
#include "effect/parameters.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SHORTEST_LOOP 1e-3F
#define LARGEST_INPUT 1e9F

typedef struct checker {
    const mote_row *row;
    const char *label;
    mote_report *report;
    char part[48]; // such as ".curve[2]"
} checker;

static bool refuse(const checker *check, const char *why) {
    return mote_fail(check->report, MOTE_ERROR_INVALID, "%s%s: %s", check->label, check->part, why);
}

static bool check_between(const checker *check, double number, double min, double max) {
    if (!isfinite(number)) {
        return refuse(check, "the number is not finite");
    }
    if (number < min || number > max) {
        bool counts = check->row->kind == MOTE_KIND_LIST || check->row == mote_row_of(MOTE_PROP_CAPACITY);
        return mote_fail(check->report, counts && number > max ? MOTE_ERROR_LIMIT : MOTE_ERROR_INVALID,
                         "%s%s: %.8g is past the limit; use %.8g to %.8g", check->label, check->part, number, min, max);
    }
    return true;
}

static bool check_whole(const checker *check, double number) {
    return number == floor(number) || refuse(check, "it must be a whole number");
}

// Numbers are judged as they will be kept, so that a limit such as 0.01 is itself accepted.
static bool check_number(const checker *check, double number) {
    const mote_row *row = check->row;
    if (fabs(number) <= fmax(fabs(row->min), row->max)) {
        number = (float)number;
    }
    if (number > 0 && number < row->least_positive) {
        return mote_fail(check->report, MOTE_ERROR_INVALID, "%s: %.6g is too small; use 0, or at least %.6g",
                         check->label, number, row->least_positive);
    }
    return check_between(check, number, row->min, row->max);
}

static int channel_count(const checker *check) {
    return check->row->kind == MOTE_KIND_COLOR ? 4 : 1;
}

static bool check_channels(const checker *check, const float *channels, double min, double max) {
    for (int i = 0; i < channel_count(check); i++) {
        if (!check_between(check, channels[i], min, max)) {
            return false;
        }
    }
    return true;
}

static bool check_range(checker *check, const mote_range *range, const char *part) {
    memcpy(check->part, part, strlen(part) + 1);
    return check_channels(check, range->min, check->row->min, check->row->max) &&
           check_channels(check, range->max, check->row->min, check->row->max);
}

static bool check_floor(checker *check, const mote_value *value) {
    strcpy(check->part, ".floor");
    return !value->has_floor || check->row->kind == MOTE_KIND_COLOR || check_number(check, value->floor);
}

static bool check_ease(const checker *check, mote_ease ease) {
    return (unsigned)ease <= MOTE_EASE_OUT_CUBIC || refuse(check, "the ease is not one of mote_ease");
}

static bool check_key(const checker *check, const mote_key *key, float earliest, bool timed) {
    if (check->row->has_free_keys && !(fabsf(key->time) <= LARGEST_INPUT)) {
        return refuse(check, "a key's input must be from -1e9 to 1e9");
    }
    if (timed && !check->row->has_free_keys && !(key->time >= 0 && key->time <= 1)) {
        return refuse(check, "a key's time must be from 0 to 1");
    }
    if (timed && key->time < earliest) {
        return refuse(check, "this key's time is before the one ahead of it; put the keys in order");
    }
    // Only ranges of colours may overshoot.
    bool is_color = check->row->kind == MOTE_KIND_COLOR;
    return check_ease(check, key->ease) &&
           check_channels(check, key->value, is_color ? 0 : check->row->min, is_color ? 1 : check->row->max);
}

static bool check_keys(checker *check, const mote_key *keys, int count, bool timed, const char *part) {
    memcpy(check->part, part, strlen(part) + 1);
    if (count > MOTE_MAX_KEYS) {
        return mote_fail(check->report, MOTE_ERROR_LIMIT, "%s%s: %d keys are past the limit of %d", check->label, part,
                         count, MOTE_MAX_KEYS);
    }
    if (!keys || count < 1) {
        return refuse(check, "it needs at least one key");
    }
    const checker quiet = {check->row, check->label, NULL, ""};
    for (int i = 0; i < count; i++) {
        const float earliest = i > 0 ? keys[i - 1].time : -LARGEST_INPUT;
        if (!check_key(&quiet, &keys[i], earliest, timed)) {
            snprintf(check->part, sizeof check->part, "%s[%d]", part, i);
            return check_key(check, &keys[i], earliest, timed);
        }
    }
    return true;
}

static bool check_ramp_ease(checker *check, const mote_value *value) {
    if (value->ease != MOTE_EASE_CURVE) {
        return check_ease(check, value->ease);
    }
    if (check->row->kind == MOTE_KIND_COLOR) {
        return refuse(check, "a colour's ease cannot be a curve; use a gradient");
    }
    static const mote_row fractions = {.kind = MOTE_KIND_VALUE, .max = 1};
    checker of_ease = {&fractions, check->label, check->report, ""};
    return check_keys(&of_ease, value->keys, value->key_count, true, ".ease");
}

static bool check_form(const checker *check, mote_form form) {
    static const char *const names[] = {"a constant", "a range", "start and end", "a curve", "two curves", "a palette"};
    if ((unsigned)form > MOTE_FORM_PALETTE) {
        return refuse(check, "the form is not one of mote_form");
    }
    if (check->row->forms >> form & 1) {
        return true;
    }
    char accepted[96] = "";
    size_t used = 0;
    for (int i = 0; i <= MOTE_FORM_PALETTE; i++) {
        if (check->row->forms >> i & 1) {
            const char *joint = check->row->forms >> i == 1 ? " or " : ", ";
            used += (size_t)snprintf(accepted + used, sizeof accepted - used, "%s%s", used ? joint : "", names[i]);
        }
    }
    return mote_fail(check->report, MOTE_ERROR_INVALID, "%s: it cannot take %s; use %s", check->label, names[form],
                     accepted);
}

static bool check_formed(checker *check, const mote_value *value) {
    if (!check_form(check, value->form)) {
        return false;
    }
    bool is_color = check->row->kind == MOTE_KIND_COLOR;
    switch (value->form) {
    case MOTE_FORM_CONSTANT:
        return is_color ? check_channels(check, value->start.min, check->row->min, check->row->max)
                        : check_number(check, value->number);
    case MOTE_FORM_RANGE:
        return check_range(check, &value->start, "") && check_floor(check, value);
    case MOTE_FORM_RAMP:
        return check_ramp_ease(check, value) && check_range(check, &value->start, ".start") &&
               check_range(check, &value->end, ".end") && check_floor(check, value);
    case MOTE_FORM_CURVE:
        return check_keys(check, value->keys, value->key_count, true, is_color ? ".gradient" : ".curve");
    case MOTE_FORM_CURVES:
        return check_keys(check, value->keys, value->key_count, true, is_color ? ".gradients[0]" : ".curves[0]") &&
               check_keys(check, value->high_keys, value->high_key_count, true,
                          is_color ? ".gradients[1]" : ".curves[1]");
    default:
        return check_keys(check, value->keys, value->key_count, false, ".palette");
    }
}

static bool check_count(const checker *check, const void *items, size_t count) {
    size_t stride = check->row->kind == MOTE_KIND_POINTS ? 2 : 1;
    if (count > (size_t)check->row->max_count) {
        return mote_fail(check->report, MOTE_ERROR_LIMIT, "%s: %zu entries are past the limit of %zu", check->label,
                         count / stride, (size_t)check->row->max_count / stride);
    }
    if (count % stride != 0) {
        return refuse(check, "each point needs an x and a y");
    }
    return items || count == 0 || refuse(check, "the value has a count but no entries");
}

static bool check_names(const checker *check, const mote_value *value) {
    if (!check_count(check, value->names, value->count)) {
        return false;
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!value->names[i]) {
            return refuse(check, "a name is NULL");
        }
    }
    return true;
}

static bool check_entry(const checker *check, double number, bool whole) {
    return check_number(check, number) && (!whole || check_whole(check, number));
}

static bool check_numbers(checker *check, const mote_value *value) {
    if (!check_count(check, value->numbers, value->count)) {
        return false;
    }
    bool whole = check->row == mote_row_of(MOTE_PROP_SHAPE_INDICES);
    // Writing out each number's place would cost far more than checking it, so only a wrong one's is.
    const checker quiet = {check->row, check->label, NULL, ""};
    for (size_t i = 0; i < value->count; i++) {
        if (!check_entry(&quiet, value->numbers[i], whole)) {
            snprintf(check->part, sizeof check->part, "[%zu]", check->row->kind == MOTE_KIND_POINTS ? i / 2 : i);
            return check_entry(check, value->numbers[i], whole);
        }
    }
    return true;
}

bool mote_check_value(const mote_row *row, const mote_value *value, const char *label, mote_report *report) {
    checker check = {row, label, report, ""};
    switch (row->kind) {
    case MOTE_KIND_SWITCH:
    case MOTE_KIND_INTEGER:
    case MOTE_KIND_CHOICE:
    case MOTE_KIND_LIST:
        return check_between(&check, value->number, row->min, row->max) && check_whole(&check, value->number);
    case MOTE_KIND_NUMBER:
        return check_number(&check, value->number);
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        return check_formed(&check, value);
    case MOTE_KIND_NAMES:
        return check_names(&check, value);
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return check_numbers(&check, value);
    default:
        return true;
    }
}

bool mote_check_emitter(const mote_emitter *emitter, mote_report *report) {
    if (emitter->loop && emitter->duration > 0 && emitter->duration < SHORTEST_LOOP) {
        return mote_fail(report, MOTE_ERROR_INVALID, "duration: one that loops must be at least 0.001");
    }
    if (emitter->pace.form == MOTE_FORM_CONSTANT && emitter->pace.min != 1) {
        return mote_fail(report, MOTE_ERROR_INVALID, "pace: use a curve, or 1 for none");
    }
    int corners = emitter->shape.points.count / 2;
    if (emitter->shape.type == MOTE_SHAPE_POLYGON && corners > MOTE_MAX_POLYGON_POINTS) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "shape.points: %d are past a polygon's limit of %d; use a mesh",
                         corners, MOTE_MAX_POLYGON_POINTS);
    }
    if (emitter->effect && emitter->rotation.form != MOTE_FORM_CONSTANT) {
        return mote_fail(report, MOTE_ERROR_INVALID, "rotation: that of a nested effect must be one number");
    }
    return mote_check_drivers(emitter, report) && mote_check_material(emitter, report);
}

// A spawn feeds every emitter of its name. Returns whether there is one.
static bool deepen_targets(const mote_effect *effect, const mote_emitter *parent, const mote_spawn *spawn, int depth,
                           int *depths) {
    bool found = false;
    for (int i = 0; i < effect->emitter_count; i++) {
        if (mote_spawn_names(parent, spawn, effect->emitters[i])) {
            depths[i] = depth;
            found = true;
        }
    }
    return found;
}

// depths[i] grows to the longest chain of spawns that ends in emitter i. A cycle is a chain without end.
static bool check_spawn_chains(const mote_effect *effect, mote_report *report) {
    int depths[MOTE_MAX_EMITTERS] = {0};
    for (int depth = 0; depth <= MOTE_MAX_SPAWN_DEPTH; depth++) {
        for (int i = 0; i < effect->emitter_count; i++) {
            const mote_list *list = &effect->emitters[i]->spawns;
            const mote_spawn *spawns = list->items;
            for (int k = 0; depths[i] >= depth && k < list->count; k++) {
                if (deepen_targets(effect, effect->emitters[i], &spawns[k], depth + 1, depths) &&
                    depth == MOTE_MAX_SPAWN_DEPTH) {
                    return mote_fail(report, MOTE_ERROR_LIMIT,
                                     "emitters[%d].spawns[%d]: spawning \"%s\" makes a cycle of sub-emitters, or a "
                                     "chain past the limit of %d; remove a spawn",
                                     i, k, spawns[k].emitter, MOTE_MAX_SPAWN_DEPTH);
                }
            }
        }
    }
    return true;
}

static bool check_totals(const mote_effect *effect, mote_report *report) {
    long long capacity = 0;
    for (int i = 0; i < effect->emitter_count; i++) {
        capacity += effect->emitters[i]->capacity;
    }
    if (capacity > MOTE_MAX_PARTICLES) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "capacity: %lld particles in all are past an effect's limit of %d",
                         capacity, MOTE_MAX_PARTICLES);
    }
    return check_spawn_chains(effect, report) && mote_check_derived(mote_emitters_of(effect), report);
}

bool mote_check_effect(mote_effect *effect, mote_report *report) {
    return mote_effect_flatten(effect, report) && mote_check_parameters(effect, report) &&
           check_totals(mote_effect_flattened(effect), report);
}
