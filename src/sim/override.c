// Changing the emitters of instances that are playing: overrides, pinned forces and hot swaps.
#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "effect/derive.h"
#include "effect/emitter.h"
#include "effect/kind.h"
#include "sim/world.h"

#include <string.h>

// Takes over the hold on `emitter`. If the particles cannot be carried over, the track keeps its old one.
static bool swap_emitter(mote_world *world, mote_instance *instance, mote_track *track, mote_emitter *emitter) {
    mote_emitter *previous = track->emitter;
    track->emitter = emitter;
    bool ok = mote_track_fit(world, instance, track, previous);
    track->emitter = ok ? emitter : previous;
    mote_emitter_release(ok ? previous : emitter);
    return ok;
}

// Whether setting it frees and allocates nothing, so that a copy of the emitter's struct can undo it.
static bool is_plain(const mote_emitter *emitter, mote_property property, int item, const mote_value *value) {
    mote_property_info info;
    mote_value present;
    if (!value || mote_property_is_derived_from(property) || !mote_property_get_info(property, &info, sizeof info)) {
        return false;
    }
    if (info.kind != MOTE_KIND_VALUE && info.kind != MOTE_KIND_COLOR) {
        return info.kind < MOTE_KIND_LIST;
    }
    return value->form <= MOTE_FORM_RAMP && mote_emitter_get(emitter, property, item, &present) &&
           present.form <= MOTE_FORM_RAMP;
}

static bool override_track(mote_world *world, mote_instance *instance, mote_track *track, mote_property property,
                           int item, const mote_value *value, mote_report *report) {
    if (mote_refs_count(&track->emitter->refs) == 1 && is_plain(track->emitter, property, item, value)) {
        mote_emitter previous = *track->emitter;
        if (!mote_emitter_set(&track->emitter, property, item, value, report)) {
            return false;
        }
        if (!mote_track_fit(world, instance, track, &previous)) {
            *track->emitter = previous;
            return mote_fail_memory(report);
        }
    } else {
        mote_emitter *changed = mote_emitter_retain(track->emitter);
        if (!mote_emitter_set(&changed, property, item, value, report) || !mote_emitter_unshare(&changed)) {
            mote_emitter_release(changed);
            return mote_fail_memory(report);
        }
        if (!swap_emitter(world, instance, track, changed)) {
            return mote_fail_memory(report);
        }
    }
    track->emitter->overridden[property / 8] |= (uint8_t)(1u << property % 8);
    return true;
}

static bool is_named(const mote_track *track, const char *name) {
    return !name || strcmp(track->emitter->name, name) == 0;
}

// A change of emitter may move its layer, or its space.
static bool finish_change(mote_world *world, mote_instance *instance) {
    world->revision++;
    world->structure++;
    world->moved = true;
    return mote_instance_refresh(world, instance);
}

bool mote_override(mote_world *world, mote_id id, const char *emitter, mote_property property, int item,
                   const mote_value *value, mote_report *report) {
    mote_report_reset(report);
    mote_instance *instance = mote_world_edit(world, id);
    mote_value whole;
    if (!instance) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the instance is gone");
    }
    if (!mote_read_sized(&whole, sizeof whole, value)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the value's size is not set; set it to sizeof(mote_value)");
    }
    whole.size = sizeof whole;
    bool found = false, ok = true;
    for (mote_track *track = instance->tracks; ok && track < instance->tracks + instance->track_count; track++) {
        if (is_named(track, emitter)) {
            found = true;
            ok = override_track(world, instance, track, property, item, value ? &whole : NULL, report);
        }
    }
    if (!found) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the instance has no emitter named \"%s\"",
                         emitter ? emitter : "");
    }
    return (finish_change(world, instance) || mote_fail_memory(report)) && ok;
}

bool mote_override_number(mote_world *world, mote_id id, const char *emitter, mote_property property, double number) {
    return mote_property_takes_number(property) &&
           mote_override(world, id, emitter, property, 0, &(mote_value){.size = sizeof(mote_value), .number = number},
                         NULL);
}

static bool pin_force(mote_emitter **emitter, int index, mote_vec place) {
    if (index < 0 || index >= (*emitter)->forces.count || !mote_emitter_unshare(emitter)) {
        return false;
    }
    mote_force *force = (mote_force *)(*emitter)->forces.items + index;
    force->x = place.x;
    force->y = place.y;
    force->pinned = true;
    return true;
}

bool mote_move_force(mote_world *world, mote_id id, const char *emitter, int force, float x, float y) {
    mote_instance *instance = mote_world_edit(world, id);
    bool moved = false;
    for (int t = 0; instance && isfinite(x) && isfinite(y) && t < instance->track_count; t++) {
        mote_track *track = &instance->tracks[t];
        if (is_named(track, emitter)) {
            // Unsharing makes a copy with the same frame set, so the particles need no refitting.
            moved |= pin_force(&track->emitter, force, mote_flip(world, (mote_vec){x, y}));
        }
    }
    return moved;
}

// An override that the new emitter refuses, such as a frame that its atlas lacks, lapses.
static void carry_overrides(mote_emitter **to, const mote_emitter *from) {
    for (int number = 0; number < MOTE_PROPERTY_COUNT; number++) {
        mote_property property = (mote_property)number;
        mote_property_info info;
        mote_value value;
        if (!(from->overridden[number / 8] >> number % 8 & 1) ||
            !mote_property_get_info(property, &info, sizeof info)) {
            continue;
        }
        for (int item = 0; (item == 0 || info.list >= 0) && mote_emitter_get(from, property, item, &value); item++) {
            value.size = sizeof value;
            if (mote_emitter_set(to, property, item, &value, NULL) && mote_emitter_unshare(to)) {
                (*to)->overridden[number / 8] |= (uint8_t)(1u << number % 8);
            }
        }
    }
    const mote_force *forces = from->forces.items;
    for (int n = 0; n < from->forces.count; n++) {
        if (forces[n].pinned) {
            pin_force(to, n, (mote_vec){forces[n].x, forces[n].y});
        }
    }
}

// Moves each old track to the place of the new emitter with its name or, if it was renamed, to the place it had.
static void match_tracks(mote_instance *instance, const mote_effect *effect, mote_track *tracks) {
    memset(tracks, 0, (size_t)effect->emitter_count * sizeof *tracks);
    for (int by_name = 1; by_name >= 0; by_name--) {
        for (int t = 0; t < effect->emitter_count; t++) {
            for (int old = 0; !tracks[t].emitter && old < instance->track_count; old++) {
                mote_track *track = &instance->tracks[old];
                if (track->emitter && (by_name ? is_named(track, effect->emitters[t]->name) : old == t)) {
                    tracks[t] = *track;
                    *track = (mote_track){0};
                }
            }
        }
    }
}

// An emitter that has moved down the list took the salt of its old place with it.
static mote_salt unused_salt(const mote_instance *instance, int place) {
    for (;; place += MOTE_MAX_EMITTERS) {
        mote_salt salt = mote_salt_for(instance->seed, place);
        int t = 0;
        while (t < instance->track_count && memcmp(&instance->tracks[t].salt, &salt, sizeof salt) != 0) {
            t++;
        }
        if (t == instance->track_count) {
            return salt;
        }
    }
}

static bool swap_effect(mote_world *world, mote_instance *instance, mote_effect *effect) {
    mote_track *tracks = mote_recycler_take(&world->recycler, (size_t)effect->emitter_count * sizeof *tracks);
    if (!tracks) {
        return false;
    }
    match_tracks(instance, effect, tracks);
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_destroy(world, &instance->tracks[t]);
    }
    mote_recycler_give(&world->recycler, instance->tracks, (size_t)instance->track_count * sizeof *tracks);
    instance->tracks = tracks;
    instance->track_count = effect->emitter_count;

    bool ok = true;
    for (int t = 0; t < instance->track_count; t++) {
        mote_emitter *emitter = mote_emitter_retain(effect->emitters[t]);
        if (tracks[t].emitter) {
            carry_overrides(&emitter, tracks[t].emitter);
            ok &= swap_emitter(world, instance, &tracks[t], emitter);
        } else {
            // It must be able to idle, should there be no memory for its pool.
            tracks[t] = (mote_track){.emitter = emitter,
                                     .salt = unused_salt(instance, t),
                                     .pose = MOTE_IDENTITY,
                                     .next_birth = MOTE_NEVER,
                                     .next_burst = MOTE_NEVER,
                                     .by_time.next = MOTE_NEVER,
                                     .by_distance.next = MOTE_NEVER};
        }
    }
    mote_effect *previous = instance->effect;
    instance->effect = mote_effect_retain(effect);
    mote_effect_release(previous);
    return finish_change(world, instance) && ok;
}

bool mote_world_replace_effect(mote_world *world, const mote_effect *effect, mote_effect *replacement) {
    bool ok = world && effect && replacement;
    for (size_t n = 0; world && effect && replacement && n < world->order_count; n++) {
        if (world->order[n] && world->order[n]->effect == effect) {
            ok &= swap_effect(world, world->order[n], replacement);
        }
    }
    return ok;
}
