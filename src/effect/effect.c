#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "effect/check.h"
#include "effect/condition.h"
#include "effect/emitter.h"
#include "effect/kind.h"
#include "effect/parameters.h"

#include <string.h>

mote_effect *mote_effect_begin(const mote_allocator *allocator) {
    mote_allocator chosen = mote_allocator_or_default(allocator);
    mote_effect *effect = mote_allocate_zeroed(&chosen, 1, sizeof *effect);
    if (effect) {
        effect->refs.count = 1;
        effect->allocator = chosen;
    }
    return effect;
}

bool mote_effect_append(mote_effect *effect, mote_emitter *emitter, mote_report *report) {
    if (effect->emitter_count == MOTE_MAX_EMITTERS) {
        mote_emitter_release(emitter);
        return mote_fail(report, MOTE_ERROR_LIMIT, "an effect is limited to %d emitters, nested ones included",
                         MOTE_MAX_EMITTERS);
    }
    if (!mote_reserve(&effect->allocator, &effect->emitters, &effect->emitter_capacity,
                      (size_t)effect->emitter_count + 1, sizeof(mote_emitter *))) {
        mote_emitter_release(emitter);
        return mote_fail_memory(report);
    }
    effect->emitters[effect->emitter_count++] = emitter;
    return true;
}

static bool append_default(mote_effect *effect, mote_report *report) {
    mote_emitter *emitter = mote_emitter_begin(&effect->allocator);
    if (!emitter || !mote_emitter_finish(emitter, effect, report)) {
        mote_emitter_release(emitter);
        return mote_fail_memory(report);
    }
    return mote_effect_append(effect, emitter, report);
}

mote_effect *mote_effect_create(const mote_allocator *allocator) {
    mote_effect *effect = mote_effect_begin(allocator);
    if (effect && !append_default(effect, NULL)) {
        mote_effect_release(effect);
        return NULL;
    }
    return effect;
}

mote_effect *mote_effect_copy(const mote_effect *effect) {
    mote_effect *copy = effect ? mote_effect_begin(&effect->allocator) : NULL;
    if (!copy) {
        return NULL;
    }
    copy->imported_from = effect->imported_from;
    copy->flattened = mote_effect_retain(effect->flattened);
    copy->depth = effect->depth;
    copy->path = effect->path ? mote_duplicate_text(&copy->allocator, effect->path) : NULL;
    bool ok = (copy->path || !effect->path) && mote_adopt_parameters(copy, effect, NULL, NULL);
    for (int i = 0; ok && i < effect->emitter_count; i++) {
        ok = mote_effect_append(copy, mote_emitter_retain(effect->emitters[i]), NULL);
    }
    if (!ok) {
        mote_effect_release(copy);
    }
    return ok ? copy : NULL;
}

mote_effect *mote_effect_retain(mote_effect *effect) {
    if (effect) {
        mote_refs_retain(&effect->refs);
    }
    return effect;
}

void mote_effect_release(mote_effect *effect) {
    if (effect && mote_refs_release(&effect->refs)) {
        for (int i = 0; i < effect->emitter_count; i++) {
            mote_emitter_release(effect->emitters[i]);
        }
        mote_effect_release(effect->flattened);
        mote_free(&effect->allocator, effect->path);
        mote_free(&effect->allocator, effect->parameters);
        mote_free(&effect->allocator, effect->emitters);
        mote_free(&effect->allocator, effect);
    }
}

int mote_effect_emitter_count(const mote_effect *effect) {
    return effect ? effect->emitter_count : 0;
}

int mote_effect_find_emitter(const mote_effect *effect, const char *name) {
    // An empty name is no name, or a new spawn would point at every new emitter.
    for (int i = 0; name && *name && i < mote_effect_emitter_count(effect); i++) {
        if (strcmp(effect->emitters[i]->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool has_emitter(const mote_effect *effect, int emitter, mote_report *report) {
    if (emitter >= 0 && emitter < mote_effect_emitter_count(effect)) {
        return true;
    }
    mote_fail(report, MOTE_ERROR_INVALID, "the effect has no emitter %d", emitter);
    return false;
}

int mote_effect_add_emitter(mote_effect *effect, const mote_effect *source, int emitter, mote_report *report) {
    mote_report_reset(report);
    if (!has_emitter(effect, 0, report) || (source && !has_emitter(source, emitter, report))) {
        return -1;
    }
    if (source && source->emitters[emitter]->nesting.scope > 0) {
        mote_fail(report, MOTE_ERROR_INVALID, "that emitter belongs to a nested effect; copy it from that effect");
        return -1;
    }
    mote_effect *copy = mote_effect_copy(effect);
    bool done = copy && (source ? mote_effect_append(copy, mote_emitter_retain(source->emitters[emitter]), report) &&
                                      mote_adopt_parameters(copy, mote_effect_flattened(source),
                                                            source->emitters[emitter], report)
                                : append_default(copy, report));
    return mote_effect_commit(effect, copy, done, report) ? effect->emitter_count - 1 : -1;
}

// It is no longer what its file has, so an effect that nests it cannot save a mere reference.
static bool forget_path(mote_effect *effect) {
    mote_free(&effect->allocator, effect->path);
    effect->path = NULL;
    return true;
}

// Without nesting there is nothing that could fail, and no copy is needed.
static mote_effect *open_for_reordering(mote_effect *effect) {
    return effect->flattened ? mote_effect_copy(effect) : effect;
}

static bool finish_reordering(mote_effect *effect, mote_effect *changed, mote_report *report) {
    return changed == effect ? forget_path(effect) : mote_effect_commit(effect, changed, true, report);
}

static void shift_emitter(mote_effect *effect, int from, int to) {
    mote_emitter *moved = effect->emitters[from];
    int step = to > from ? 1 : -1;
    for (int i = from; i != to; i += step) {
        effect->emitters[i] = effect->emitters[i + step];
    }
    effect->emitters[to] = moved;
}

bool mote_effect_remove_emitter(mote_effect *effect, int emitter, mote_report *report) {
    mote_report_reset(report);
    if (!has_emitter(effect, emitter, report)) {
        return false;
    }
    int last = effect->emitter_count - 1;
    if (last == 0) {
        return mote_fail(report, MOTE_ERROR_INVALID, "an effect needs one emitter; add another before removing this");
    }
    mote_effect *changed = open_for_reordering(effect);
    if (changed) {
        shift_emitter(changed, emitter, last);
        changed->emitter_count--;
        mote_emitter_release(changed->emitters[last]);
    }
    return finish_reordering(effect, changed, report);
}

bool mote_effect_move_emitter(mote_effect *effect, int from, int to, mote_report *report) {
    mote_report_reset(report);
    if (!has_emitter(effect, from, report) || !has_emitter(effect, to, report)) {
        return false;
    }
    mote_effect *changed = open_for_reordering(effect);
    if (changed) {
        shift_emitter(changed, from, to);
    }
    return finish_reordering(effect, changed, report);
}

bool mote_effect_get(const mote_effect *effect, int emitter, mote_property property, int item, mote_value *value,
                     size_t size) {
    mote_value ours;
    if (!has_emitter(effect, emitter, NULL) || !mote_emitter_get(effect->emitters[emitter], property, item, &ours)) {
        return false;
    }
    mote_write_sized(value, size, &ours, sizeof ours);
    return true;
}

bool mote_effect_property_applies(const mote_effect *effect, int emitter, mote_property property, int item) {
    mote_value value;
    if (!mote_effect_get(effect, emitter, property, item, &value, sizeof value)) {
        return false;
    }
    if (effect->emitters[emitter]->effect && !mote_row_of(property)->of_entries) {
        return false;
    }
    const mote_condition *condition = mote_row_of(property)->condition;
    return !condition || condition->is_met(&(mote_condition_context){effect, effect->emitters[emitter], item});
}

bool mote_effect_commit(mote_effect *effect, mote_effect *copy, bool done, mote_report *report) {
    if (!copy) {
        return mote_fail_memory(report);
    }
    done = done && mote_check_effect(copy, report);
    if (done) {
        // Another thread may be changing the count of references, so that is left alone.
        const size_t start = offsetof(mote_effect, allocator);
        char old[sizeof *effect];
        memcpy(old, (char *)effect + start, sizeof *effect - start);
        memcpy((char *)effect + start, (char *)copy + start, sizeof *effect - start);
        memcpy((char *)copy + start, old, sizeof *effect - start);
        forget_path(effect);
    }
    mote_effect_release(copy);
    return done;
}

static bool set_through_copy(mote_effect *effect, int first, int end, mote_property property, int item,
                             const mote_value *value, mote_report *report) {
    mote_effect *copy = mote_effect_copy(effect);
    bool done = copy != NULL, derives = mote_property_is_derived_from(property);
    for (int i = first; done && i < end; i++) {
        done = mote_emitter_set_among(&copy->emitters[i], mote_emitters_of(copy), property, item, value, report) &&
               (!derives || mote_check_derived((mote_siblings){copy->emitters, i + 1}, report));
    }
    return mote_effect_commit(effect, copy, done, report);
}

bool mote_effect_set(mote_effect *effect, int emitter, mote_property property, int item, const mote_value *value,
                     mote_report *report) {
    mote_report_reset(report);
    if (effect && emitter == MOTE_ALL_EMITTERS) {
        return set_through_copy(effect, 0, effect->emitter_count, property, item, value, report);
    }
    if (!has_emitter(effect, emitter, report)) {
        return false;
    }
    if (property == MOTE_PROP_NAME || property == MOTE_PROP_CAPACITY || property == MOTE_PROP_SPAWN_EMITTER ||
        property == MOTE_PROP_DRIVER_BY || property == MOTE_PROP_EFFECT || effect->flattened ||
        mote_property_is_derived_from(property)) {
        return set_through_copy(effect, emitter, emitter + 1, property, item, value, report);
    }
    return mote_emitter_set(&effect->emitters[emitter], property, item, value, report) && forget_path(effect);
}

bool mote_effect_set_number(mote_effect *effect, int emitter, mote_property property, double number) {
    mote_value value = {.size = sizeof value, .number = number};
    return mote_property_takes_number(property) && mote_effect_set(effect, emitter, property, 0, &value, NULL);
}

bool mote_effect_remove_item(mote_effect *effect, int emitter, mote_property list, int item, mote_report *report) {
    mote_report_reset(report);
    if (!has_emitter(effect, emitter, report)) {
        return false;
    }
    mote_effect *copy = mote_effect_copy(effect);
    bool done = copy && mote_emitter_remove_item(&copy->emitters[emitter], mote_emitters_of(copy), list, item, report);
    return mote_effect_commit(effect, copy, done, report);
}
