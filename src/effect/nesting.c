#include "effect/nesting.h"

#include "base/memory.h"
#include "base/report.h"
#include "effect/compile.h"
#include "effect/emitter.h"
#include "effect/parameters.h"
#include "effect/table.h"

#include <stdio.h>

// Placements multiply down the nesting, and must stay well within a float.
#define LARGEST_PLACEMENT 1e7f

enum {
    BYTES_OF_BLOCK = 32 // about what an allocation takes, beside its contents
};

// One entry on its way into a flattened effect.
typedef struct expansion {
    const mote_emitter *entry;
    int index;
    const mote_effect *inner; // flattened
    mote_transform placement;
    bool spawned;
    int first_scope;
    mote_report *report;
} expansion;

const mote_effect *mote_effect_flattened(const mote_effect *effect) {
    return effect && effect->flattened ? effect->flattened : effect;
}

bool mote_is_sub_emitter(const mote_effect *effect, const mote_emitter *emitter) {
    for (int i = 0; i < effect->emitter_count; i++) {
        const mote_emitter *parent = effect->emitters[i];
        for (int k = 0; k < parent->spawns.count; k++) {
            if (mote_spawn_names(parent, (const mote_spawn *)parent->spawns.items + k, emitter)) {
                return true;
            }
        }
    }
    return false;
}

static bool add_prefix(const expansion *job, mote_emitter *emitter, mote_property property, int item,
                       const char *name) {
    size_t size = strlen(job->entry->name) + strlen(name) + 2;
    char *text = mote_allocate(&emitter->allocator, size, 1);
    if (!text) {
        return mote_fail_memory(job->report);
    }
    snprintf(text, size, "%s/%s", job->entry->name, name);
    bool ok = mote_emitter_assign(emitter, property, item, &(mote_value){.text = text}, "name", job->report);
    mote_free(&emitter->allocator, text);
    return ok;
}

static bool rename_emitter(const expansion *job, mote_emitter *emitter) {
    mote_nesting *nesting = &emitter->nesting;
    nesting->scope += job->first_scope;
    nesting->spawn_scope += job->first_scope;
    nesting->spawn_name_length += nesting->spawn_name_length > 0 ? (int)strlen(job->entry->name) + 1 : 0;
    bool ok = add_prefix(job, emitter, MOTE_PROP_NAME, 0, emitter->name);
    for (int k = 0; ok && k < emitter->spawns.count; k++) {
        const char *name = ((const mote_spawn *)emitter->spawns.items)[k].emitter;
        ok = !*name || add_prefix(job, emitter, MOTE_PROP_SPAWN_EMITTER, k, name);
    }
    return ok;
}

static bool place_emitter(const expansion *job, mote_nesting *nesting) {
    const mote_transform *t = &nesting->placement;
    nesting->placement = nesting->placed ? mote_compose(&job->placement, t) : job->placement;
    nesting->rotation += job->entry->rotation.min;
    nesting->placed = !mote_is_identity(t);
    nesting->copy_offset = mote_apply_linear(&job->placement, nesting->copy_offset);
    return MOTE_MAX(mote_length((mote_vec){t->a, t->b}), MOTE_MAX(fabsf(t->x), fabsf(t->y))) <= LARGEST_PLACEMENT ||
           mote_fail(job->report, MOTE_ERROR_LIMIT,
                     "emitters[%d]: nested scales and offsets are together past the limit of %g", job->index,
                     (double)LARGEST_PLACEMENT);
}

// `has_parent` tells that a spawn within the nested effect names it, and so says when it emits.
static bool time_emitter(const expansion *job, mote_emitter *emitter, bool has_parent) {
    const mote_emitter *entry = job->entry;
    mote_nesting *nesting = &emitter->nesting;
    if (nesting->copies == 0) {
        emitter->delay = MOTE_MIN(emitter->delay + entry->delay, (float)mote_row_of(MOTE_PROP_DELAY)->max);
    }
    // A prewarm would show it before its time.
    emitter->prewarm = entry->delay > 0 || job->spawned ? 0 : emitter->prewarm;
    if (!job->spawned) {
        return true;
    }
    if (!has_parent) {
        nesting->copies = 1;
        nesting->spawn_scope = 0;
        nesting->spawn_name_length = (int)strlen(entry->name);
        nesting->copy_offset = (mote_vec){nesting->placement.x, nesting->placement.y};
    }
    nesting->in_copy = nesting->copies == 0;
    int64_t capacity = (int64_t)emitter->capacity * entry->effect_copies;
    if (capacity > MOTE_MAX_PARTICLES) {
        return mote_fail(job->report, MOTE_ERROR_LIMIT,
                         "emitters[%d].copies: %d of a capacity of %d are past an effect's limit of %d particles",
                         job->index, entry->effect_copies, emitter->capacity, MOTE_MAX_PARTICLES);
    }
    emitter->capacity = (int)capacity;
    nesting->copies = MOTE_MIN(nesting->copies * entry->effect_copies, MOTE_MAX_COPIES);
    return true;
}

static bool add_nested_emitter(const expansion *job, mote_effect *flat, mote_emitter *original) {
    if (!mote_effect_append(flat, mote_emitter_retain(original), job->report)) {
        return false;
    }
    if (!mote_emitter_unshare(&flat->emitters[flat->emitter_count - 1])) {
        return mote_fail_memory(job->report);
    }
    mote_emitter *emitter = flat->emitters[flat->emitter_count - 1];
    const mote_row *layers = mote_row_of(MOTE_PROP_LAYER);
    emitter->enabled &= job->entry->enabled;
    emitter->essential |= job->entry->essential;
    emitter->layer =
        (int)mote_clamp((float)(emitter->layer + job->entry->layer), (float)layers->min, (float)layers->max);
    if (!rename_emitter(job, emitter) || !place_emitter(job, &emitter->nesting) ||
        !time_emitter(job, emitter, mote_is_sub_emitter(job->inner, original))) {
        return false;
    }
    mote_emitter_compile(emitter);
    return true;
}

static mote_transform placement_of(const mote_emitter *entry) {
    mote_vec across = mote_times(mote_direction(entry->rotation.min), entry->effect_scale);
    return (mote_transform){across.x, across.y, 0 - across.y, across.x, entry->offset_x, entry->offset_y};
}

static size_t bytes_of(const mote_row *row, const mote_value *value) {
    size_t bytes = (size_t)(value->key_count + value->high_key_count) * sizeof(mote_key) +
                   (value->text ? strlen(value->text) : 0) + (value->numbers ? value->count * sizeof(float) : 0) +
                   (row->kind == MOTE_KIND_LIST ? (size_t)value->number * row->item_size : 0);
    for (size_t n = 0; value->names && n < value->count; n++) {
        bytes += strlen(value->names[n]) + BYTES_OF_BLOCK;
    }
    return bytes;
}

// What a renamed copy of it would hold, beside its struct.
static uint64_t bytes_of_copy(const expansion *job, const mote_emitter *emitter) {
    uint64_t bytes = (uint64_t)strlen(job->entry->name) * (uint64_t)(1 + emitter->spawns.count);
    for (int property = 0; property < MOTE_PROPERTY_COUNT; property++) {
        mote_value value;
        for (int item = 0; mote_emitter_get(emitter, (mote_property)property, item, &value); item++) {
            bytes += bytes_of(mote_row_of((mote_property)property), &value);
        }
    }
    return bytes;
}

static bool count_bytes(const expansion *job, uint64_t *total) {
    for (int n = 0; *total <= MOTE_MAX_NESTED_BYTES && n < job->inner->emitter_count; n++) {
        *total += bytes_of_copy(job, job->inner->emitters[n]);
    }
    return *total <= MOTE_MAX_NESTED_BYTES ||
           mote_fail(job->report, MOTE_ERROR_LIMIT,
                     "emitters[%d]: the names, points and keys of nested emitters are together past the limit of %d "
                     "MiB; nest fewer",
                     job->index, MOTE_MAX_NESTED_BYTES >> 20);
}

// Returns the first scope that is still free, or 0 on failure.
static int add_nested_effect(const expansion *job, mote_effect *flat) {
    int next_scope = job->first_scope;
    bool ok = mote_adopt_parameters(flat, job->inner, NULL, job->report);
    for (int n = 0; ok && n < job->inner->emitter_count; n++) {
        ok = add_nested_emitter(job, flat, job->inner->emitters[n]);
        next_scope = MOTE_MAX(next_scope, job->first_scope + job->inner->emitters[n]->nesting.scope + 1);
    }
    return ok ? next_scope : 0;
}

static bool add_entries(const mote_effect *effect, mote_effect *flat, int *index, mote_report *report) {
    uint64_t bytes = 0;
    int next_scope = 1;
    bool ok = mote_adopt_parameters(flat, effect, NULL, report);
    for (int n = 0; ok && n < effect->emitter_count; n++) {
        mote_emitter *entry = effect->emitters[n];
        *index = n;
        if (!entry->effect) {
            ok = mote_effect_append(flat, mote_emitter_retain(entry), report);
            continue;
        }
        const expansion job = {.entry = entry,
                               .index = n,
                               .inner = mote_effect_flattened(entry->effect),
                               .placement = placement_of(entry),
                               .spawned = mote_is_sub_emitter(effect, entry),
                               .first_scope = next_scope,
                               .report = report};
        next_scope = count_bytes(&job, &bytes) ? add_nested_effect(&job, flat) : 0;
        ok = next_scope > 0;
    }
    return ok;
}

bool mote_effect_flatten_entries(mote_effect *effect, int *entry, mote_report *report) {
    mote_effect_release(effect->flattened);
    effect->flattened = NULL;
    effect->depth = *entry = 0;
    for (int n = 0; n < effect->emitter_count; n++) {
        const mote_effect *inner = effect->emitters[n]->effect;
        effect->depth = MOTE_MAX(effect->depth, inner ? inner->depth + 1 : 0);
        if (effect->depth > MOTE_MAX_EFFECT_DEPTH) {
            *entry = n;
            return mote_fail(report, MOTE_ERROR_LIMIT,
                             "emitters[%d].effect: effects are nested past the limit of %d deep", n,
                             MOTE_MAX_EFFECT_DEPTH);
        }
    }
    if (effect->depth == 0) {
        return true;
    }
    effect->flattened = mote_effect_begin(&effect->allocator);
    return effect->flattened ? add_entries(effect, effect->flattened, entry, report) : mote_fail_memory(report);
}

bool mote_effect_flatten(mote_effect *effect, mote_report *report) {
    return mote_effect_flatten_entries(effect, &(int){0}, report);
}
