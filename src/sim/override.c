#include "sim/override.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "effect/derive.h"
#include "effect/emitter.h"
#include "effect/kind.h"
#include "effect/nesting.h"
#include "sim/drive.h"
#include "sim/world.h"

#include <string.h>

// One override, on its way to all the tracks that it names.
typedef struct change {
    mote_world *world;
    mote_instance *instance;
    const char *name;
    mote_override_key key;
    const mote_value *value;
    mote_report *report;
    mote_emitter *copies[MOTE_MAX_EMITTERS]; // changed; NULL for a track that can be changed in place, or is not named
    mote_refit refits[MOTE_MAX_EMITTERS];    // for the copies
} change;

static mote_override_key *find_key(const mote_track *track, mote_override_key key) {
    for (uint32_t n = 0; track->overrides && n < track->overrides->keys.count; n++) {
        mote_override_key *found = (mote_override_key *)track->overrides->keys.items + n;
        if (found->property == key.property && found->item == key.item) {
            return found;
        }
    }
    return NULL;
}

bool mote_is_overridden(const mote_track *track, mote_property property) {
    return find_key(track, (mote_override_key){(uint16_t)property, 0}) != NULL;
}

void mote_overrides_destroy(mote_world *world, mote_track *track) {
    if (track->overrides) {
        mote_emitter_release(track->overrides->original);
        mote_buffer_release(&world->recycler, &track->overrides->keys);
        mote_recycler_give(&world->recycler, track->overrides, sizeof *track->overrides);
        track->overrides = NULL;
    }
}

static bool make_room_for_key(mote_world *world, mote_track *track) {
    if (!track->overrides) {
        track->overrides = mote_recycler_take(&world->recycler, sizeof *track->overrides);
        if (!track->overrides) {
            return false;
        }
        *track->overrides = (mote_overrides){.original = mote_emitter_retain(track->emitter)};
    }
    mote_buffer *keys = &track->overrides->keys;
    return mote_buffer_reserve(&world->recycler, keys, (keys->count + 1) * sizeof(mote_override_key));
}

static bool is_named(const mote_track *track, const char *name) {
    return mote_host_names(name, track->emitter);
}

// Exchanges the track's emitter with `*other`. False, and no change, if its particles cannot be carried over.
static bool swap_emitter(mote_world *world, mote_instance *instance, mote_track *track, mote_emitter **other) {
    mote_emitter *previous = track->emitter;
    track->emitter = *other;
    bool ok = mote_track_fit(world, instance, track, previous);
    *(ok ? other : &track->emitter) = previous;
    return ok;
}

// Whether setting it frees and allocates nothing, so that it can be tried on a copy of the emitter's struct.
static bool is_plain(const mote_emitter *emitter, const change *c) {
    mote_property property = (mote_property)c->key.property;
    mote_property_info info;
    mote_value present;
    if (!c->value || mote_property_is_derived_from(property) || !mote_property_get_info(property, &info, sizeof info) ||
        mote_drivers_depend_on(emitter, property)) {
        return false;
    }
    if (info.kind != MOTE_KIND_VALUE && info.kind != MOTE_KIND_COLOR) {
        return info.kind < MOTE_KIND_LIST;
    }
    return !mote_value_has_keys(c->value) && mote_emitter_get(emitter, property, c->key.item, &present) &&
           !mote_value_has_keys(&present);
}

static bool set(const change *c, mote_emitter **emitter, const mote_value *value) {
    return mote_emitter_set(emitter, (mote_property)c->key.property, c->key.item, value, c->report);
}

// Finds whether the track accepts the change, and gets all that it needs, but leaves the track as it is.
static bool prepare(change *c, int index) {
    mote_track *track = &c->instance->tracks[index];
    if (!make_room_for_key(c->world, track)) {
        return mote_fail_memory(c->report);
    }
    if (mote_refs_count(&track->emitter->refs) == 1 && is_plain(track->emitter, c)) {
        // The copy shares the emitter's lists, so an item's value has to be put back.
        mote_emitter scratch = *track->emitter, *pointer = &scratch;
        mote_value before;
        mote_emitter_get(&scratch, (mote_property)c->key.property, c->key.item, &before);
        if (!set(c, &pointer, c->value)) {
            return false;
        }
        bool fits = mote_track_fits(track, &scratch) && mote_instance_observe(c->world, c->instance, &scratch);
        mote_emitter_assign(&scratch, (mote_property)c->key.property, c->key.item, &before, "", NULL);
        if (fits) {
            return true;
        }
    }
    mote_property property = (mote_property)c->key.property;
    const mote_siblings so_far = {c->copies, index + 1};
    mote_emitter **copy = &c->copies[index];
    *copy = mote_emitter_retain(track->emitter);
    bool ok = mote_emitter_set_among(copy, so_far, property, c->key.item, c->value, c->report) &&
              (!mote_property_is_derived_from(property) || mote_check_derived(so_far, c->report)) &&
              ((mote_instance_observe(c->world, c->instance, *copy) &&
                mote_refit_prepare(&c->refits[index], c->world, track, track->emitter, *copy)) ||
               mote_fail_memory(c->report));
    if (!ok) {
        mote_emitter_release(*copy);
        *copy = NULL;
    }
    return ok;
}

static bool make_room_for_links(const change *c, int track_count) {
    size_t links = 0;
    for (int t = 0; t < track_count; t++) {
        links += (size_t)(c->copies[t] ? c->copies[t] : c->instance->tracks[t].emitter)->spawns.count;
    }
    mote_observers *observers = c->instance->observers;
    return !observers || mote_buffer_reserve(&c->world->recycler, &observers->links, links * sizeof(mote_spawn_link)) ||
           mote_fail_memory(c->report);
}

static void commit(const change *c, int index) {
    mote_track *track = &c->instance->tracks[index];
    if (c->copies[index]) {
        mote_emitter *previous = track->emitter;
        track->emitter = c->copies[index];
        mote_refit_apply(&c->refits[index], c->world, c->instance, track, previous);
        mote_emitter_release(previous);
    } else {
        const mote_emitter previous = *track->emitter;
        set(c, &track->emitter, c->value);
        mote_track_fit(c->world, c->instance, track, &previous);
    }
    if (!find_key(track, c->key)) {
        ((mote_override_key *)track->overrides->keys.items)[track->overrides->keys.count++] = c->key;
    }
}

// A change of emitter may change its space, and so how it must record turns.
bool mote_override_finish(mote_world *world, mote_instance *instance) {
    world->revision++;
    bool ok = mote_instance_refresh(world, instance);
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_meet_pose(world, instance, &instance->tracks[t]);
    }
    return ok;
}

static bool apply(change *c) {
    mote_instance *instance = c->instance;
    const int count = instance->track_count;
    bool named[MOTE_MAX_EMITTERS], found = false, ok = true;
    for (int t = 0; t < count; t++) {
        c->copies[t] = NULL;
        named[t] = is_named(&instance->tracks[t], c->name);
        found |= named[t];
        ok = ok && (!named[t] || prepare(c, t));
    }
    ok = ok && make_room_for_links(c, count);
    for (int t = 0; t < count; t++) {
        if (ok && named[t]) {
            commit(c, t);
        } else if (c->copies[t]) {
            mote_refit_cancel(&c->refits[t], c->world);
            mote_emitter_release(c->copies[t]);
        }
    }
    if (!found) {
        return mote_fail(c->report, MOTE_ERROR_INVALID, "the instance has no emitter named \"%s\"",
                         c->name ? c->name : "");
    }
    // All that can still fail is a column for what a sub-emitter inherits, and it plays on without.
    if (ok) {
        mote_override_finish(c->world, instance);
    }
    return ok;
}

bool mote_override(mote_world *world, mote_id id, const char *emitter, mote_property property, int item,
                   const mote_value *value, mote_report *report) {
    mote_report_reset(report);
    mote_value whole;
    change c;
    c.world = world;
    c.instance = mote_world_edit(world, id);
    c.name = emitter;
    c.key = (mote_override_key){(uint16_t)property, (uint16_t)item};
    c.value = value ? &whole : NULL;
    c.report = report;
    if (!c.instance) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the instance is gone");
    }
    if ((int)c.key.property != (int)property || c.key.item != item) {
        return mote_fail(report, MOTE_ERROR_INVALID, "there is no item %d of property %d", item, (int)property);
    }
    if (!mote_read_sized(&whole, sizeof whole, value)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the value's size is not set; set it to sizeof(mote_value)");
    }
    if (property == MOTE_PROP_EFFECT || property == MOTE_PROP_EFFECT_SCALE || property == MOTE_PROP_EFFECT_COPIES) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "an instance's nesting cannot be overridden; use mote_world_replace_effect");
    }
    if (property == MOTE_PROP_DRIVER_BY && whole.text && mote_driver_input_of(whole.text) == MOTE_BY_PARAMETER &&
        !mote_instance_parameter(c.instance, mote_hash_name(whole.text))) {
        return mote_fail(report, MOTE_ERROR_INVALID, "drivers[].by: the instance has no parameter \"%.200s\"",
                         whole.text);
    }
    whole.size = sizeof whole;
    return apply(&c);
}

bool mote_override_number(mote_world *world, mote_id id, const char *emitter, mote_property property, double number) {
    return mote_property_takes_number(property) &&
           mote_override(world, id, emitter, property, 0, &(mote_value){.size = sizeof(mote_value), .number = number},
                         NULL);
}

// Sets those of the track's overrides that `to` accepts, and moves their keys to the front, where `*kept` counts them.
// False if memory ran out.
static bool carry_overrides(mote_emitter **to, const mote_track *track, uint32_t *kept) {
    mote_override_key *keys = track->overrides->keys.items;
    mote_report report;
    // One override may need another first, as frames need their atlas, so those that are refused get a second try.
    for (int round = 0; round < 2; round++) {
        for (uint32_t n = *kept; n < track->overrides->keys.count; n++) {
            const mote_override_key key = keys[n];
            mote_value value;
            if (!mote_emitter_get(track->emitter, (mote_property)key.property, key.item, &value)) {
                continue;
            }
            value.size = sizeof value;
            mote_report_reset(&report);
            if (mote_emitter_set_among(to, (mote_siblings){&track->emitter, 1}, (mote_property)key.property, key.item,
                                       &value, &report)) {
                memmove(keys + *kept + 1, keys + *kept, (n - *kept) * sizeof key);
                keys[(*kept)++] = key;
            } else if (report.status == MOTE_ERROR_MEMORY) {
                return false;
            }
        }
    }
    return true;
}

static bool pin_force(mote_emitter **emitter, int index, bool pinned, mote_vec place) {
    if (index < 0 || index >= (*emitter)->forces.count || !mote_emitter_unshare(emitter)) {
        return false;
    }
    mote_force *force = (mote_force *)(*emitter)->forces.items + index;
    force->pinned = pinned;
    force->pin = place;
    return true;
}

bool mote_override_rebase(mote_world *world, mote_instance *instance, mote_track *track, mote_emitter *original) {
    mote_emitter *emitter = mote_emitter_retain(original);
    uint32_t kept = 0;
    bool ok = !track->overrides || carry_overrides(&emitter, track, &kept);
    const mote_force *forces = track->emitter->forces.items;
    for (int n = 0; ok && n < MOTE_MIN(track->emitter->forces.count, emitter->forces.count); n++) {
        ok = !forces[n].pinned || pin_force(&emitter, n, true, forces[n].pin);
    }
    ok = ok && swap_emitter(world, instance, track, &emitter);
    mote_emitter_release(emitter);
    if (ok && track->overrides) {
        mote_emitter *previous = track->overrides->original;
        track->overrides->keys.count = kept;
        track->overrides->original = mote_emitter_retain(original);
        mote_emitter_release(previous);
    }
    return ok;
}

// NULL clears them all.
static bool clear(mote_world *world, mote_id id, const char *emitter, const mote_override_key *only) {
    mote_instance *instance = mote_world_edit(world, id);
    bool found = false, ok = true;
    for (int t = 0; instance && t < instance->track_count; t++) {
        mote_track *track = &instance->tracks[t];
        mote_override_key *key = only ? find_key(track, *only) : NULL;
        found |= is_named(track, emitter);
        if (!is_named(track, emitter) || !track->overrides || (only && !key)) {
            continue;
        }
        mote_buffer *keys = &track->overrides->keys;
        uint32_t count = keys->count;
        if (key) {
            mote_override_key *last = (mote_override_key *)keys->items + count - 1;
            memmove(key, key + 1, (size_t)(last - key) * sizeof *key);
            *last = *only;
        }
        keys->count = key ? count - 1 : 0;
        if (!mote_override_rebase(world, instance, track, track->overrides->original)) {
            keys->count = count;
            ok = false;
        }
    }
    return found && mote_override_finish(world, instance) && ok;
}

bool mote_clear_override(mote_world *world, mote_id id, const char *emitter, mote_property property, int item) {
    const mote_override_key key = {(uint16_t)property, (uint16_t)item};
    return (int)key.property == (int)property && key.item == item && clear(world, id, emitter, &key);
}

bool mote_clear_overrides(mote_world *world, mote_id id, const char *emitter) {
    return clear(world, id, emitter, NULL);
}

static bool pin_forces(mote_world *world, mote_id id, const char *emitter, int force, bool pinned, mote_vec place) {
    mote_instance *instance = mote_world_edit(world, id);
    bool any = false;
    for (int t = 0; instance && t < instance->track_count; t++) {
        mote_track *track = &instance->tracks[t];
        // The original is noted before the track gets its own copy. That has the same tables, so no particle changes.
        if (is_named(track, emitter) && force < track->emitter->forces.count && make_room_for_key(world, track)) {
            any |= pin_force(&track->emitter, force, pinned, mote_flip(world, place));
        }
    }
    return any;
}

bool mote_move_force(mote_world *world, mote_id id, const char *emitter, int force, float x, float y) {
    return isfinite(x) && isfinite(y) && pin_forces(world, id, emitter, force, true, (mote_vec){x, y});
}

bool mote_unpin_force(mote_world *world, mote_id id, const char *emitter, int force) {
    return pin_forces(world, id, emitter, force, false, (mote_vec){0, 0});
}
