// Replacing the effect of instances that are playing.
#include "base/limits.h"
#include "effect/emitter.h"
#include "sim/drive.h"
#include "sim/override.h"
#include "sim/sleep.h"

#include <string.h>

// Moves each old track to the place of the new emitter with its name or, if it was renamed, to the place it had.
static void match_tracks(mote_instance *instance, const mote_effect *effect, mote_track *tracks) {
    memset(tracks, 0, (size_t)effect->emitter_count * sizeof *tracks);
    for (int by_name = 1; by_name >= 0; by_name--) {
        for (int t = 0; t < effect->emitter_count; t++) {
            for (int old = 0; !tracks[t].emitter && old < instance->track_count; old++) {
                mote_track *track = &instance->tracks[old];
                if (track->emitter &&
                    (by_name ? strcmp(track->emitter->name, effect->emitters[t]->name) == 0 : old == t)) {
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

static bool swap_effect(mote_world *world, mote_instance *instance, mote_effect *replacement) {
    const mote_effect *effect = mote_effect_flattened(replacement);
    mote_track *tracks = mote_recycler_take(&world->recycler, (size_t)effect->emitter_count * sizeof *tracks);
    if (!tracks) {
        return false;
    }
    mote_instance_disturb(world, instance);
    if (!mote_instance_take_parameters(world, instance, effect)) {
        mote_recycler_give(&world->recycler, tracks, (size_t)effect->emitter_count * sizeof *tracks);
        return false;
    }
    instance->diverged = true;
    instance->fingerprint = 0;
    match_tracks(instance, effect, tracks);
    for (int t = 0; t < instance->track_count; t++) {
        mote_track_destroy(world, &instance->tracks[t]);
    }
    mote_recycler_give(&world->recycler, instance->tracks, (size_t)instance->track_count * sizeof *tracks);
    instance->tracks = tracks;
    instance->track_count = effect->emitter_count;

    bool ok = true;
    for (int t = 0; t < instance->track_count; t++) {
        if (tracks[t].emitter) {
            ok &= mote_override_rebase(world, instance, &tracks[t], effect->emitters[t]);
        } else {
            tracks[t] = mote_track_make(mote_emitter_retain(effect->emitters[t]), unused_salt(instance, t));
        }
    }
    mote_effect *previous = instance->effect;
    instance->effect = mote_effect_retain(replacement);
    mote_effect_release(previous);
    return mote_override_finish(world, instance) && ok;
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
