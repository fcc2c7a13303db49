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

// One entry on its way into a flattened effect.
typedef struct expansion {
    const mote_emitter *entry;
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
           mote_fail(job->report, MOTE_ERROR_LIMIT, "scale: nested scales and offsets are together past %g",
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
                         "copies: %d of a capacity of %d are past an effect's limit of %d particles",
                         entry->effect_copies, emitter->capacity, MOTE_MAX_PARTICLES);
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

static bool add_entries(const mote_effect *effect, mote_effect *flat, mote_report *report) {
    bool ok = mote_adopt_parameters(flat, effect, NULL, report);
    for (int n = 0, scopes = 1; ok && n < effect->emitter_count; n++) {
        mote_emitter *entry = effect->emitters[n];
        if (!entry->effect) {
            ok = mote_effect_append(flat, mote_emitter_retain(entry), report);
            continue;
        }
        const expansion job = {entry,
                               mote_effect_flattened(entry->effect),
                               placement_of(entry),
                               mote_is_sub_emitter(effect, entry),
                               scopes,
                               report};
        ok = mote_adopt_parameters(flat, job.inner, NULL, report);
        for (int e = 0; ok && e < job.inner->emitter_count; e++) {
            ok = add_nested_emitter(&job, flat, job.inner->emitters[e]);
            scopes = MOTE_MAX(scopes, job.first_scope + job.inner->emitters[e]->nesting.scope + 1);
        }
    }
    return ok;
}

bool mote_effect_flatten(mote_effect *effect, mote_report *report) {
    mote_effect_release(effect->flattened);
    effect->flattened = NULL;
    effect->depth = 0;
    for (int n = 0; n < effect->emitter_count; n++) {
        const mote_effect *inner = effect->emitters[n]->effect;
        effect->depth = MOTE_MAX(effect->depth, inner ? inner->depth + 1 : 0);
    }
    if (effect->depth > MOTE_MAX_EFFECT_DEPTH) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "effect: effects are nested past the limit of %d deep",
                         MOTE_MAX_EFFECT_DEPTH);
    }
    if (effect->depth == 0) {
        return true;
    }
    effect->flattened = mote_effect_begin(&effect->allocator);
    return effect->flattened ? add_entries(effect, effect->flattened, report) : mote_fail_memory(report);
}
