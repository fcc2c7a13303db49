#include "sim/spawn.h"

#include "base/limits.h"
#include "base/sort.h"
#include "effect/traits.h"
#include "sim/birth.h"
#include "sim/watch.h"
#include "sim/world.h"

#include <string.h>

typedef struct spawn_link {
    int32_t parent, spawn;
} spawn_link;

// A trigger is a sort key: steps into the tick, then the link, then the parent's slot. There is room for every parent
// to trigger at once, since dropping any would depend on where a frame ended.
struct mote_nursery {
    size_t bytes;
    size_t link_count, trigger_capacity;
    spawn_link *links;
    uint64_t triggers[];
};

static const mote_spawn *spawn_of(const mote_instance *instance, spawn_link link) {
    return (const mote_spawn *)instance->tracks[link.parent].emitter->spawns.items + link.spawn;
}

// Steps `link` on to the next spawn that names the child. Start with a spawn of -1.
static bool next_link(const mote_instance *instance, const mote_track *child, spawn_link *link) {
    const char *name = child->emitter->name;
    for (link->spawn++; name[0] != '\0' && link->parent < instance->track_count; link->parent++, link->spawn = 0) {
        for (; link->spawn < instance->tracks[link->parent].emitter->spawns.count; link->spawn++) {
            if (strcmp(spawn_of(instance, *link)->emitter, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

// Overrides can make a loop, which files cannot. Depths then stop at the limit, and links that lead no deeper are dead.
static void find_depths(mote_instance *instance, bool any_spawns) {
    mote_track *end = instance->tracks + instance->track_count;
    instance->depth = 0;
    for (mote_track *track = instance->tracks; track < end; track++) {
        track->depth = 0;
        track->is_spawned = false;
    }
    for (int depth = 0; any_spawns && depth == instance->depth && depth < MOTE_MAX_SPAWN_DEPTH; depth++) {
        for (mote_track *child = instance->tracks; child < end; child++) {
            for (spawn_link link = {0, -1}; child->depth == depth && next_link(instance, child, &link);) {
                if (instance->tracks[link.parent].depth >= depth) {
                    child->is_spawned = true;
                    child->depth++;
                    instance->depth = depth + 1;
                }
            }
        }
    }
}

void mote_nursery_destroy(mote_world *world, mote_track *track) {
    if (track->nursery) {
        mote_recycler_give(&world->recycler, track->nursery, track->nursery->bytes);
        track->nursery = NULL;
    }
}

static bool fit_nursery(mote_world *world, const mote_instance *instance, mote_track *child) {
    uint64_t links = 0, triggers = 0;
    for (spawn_link link = {0, -1}; child->is_spawned && next_link(instance, child, &link); links++) {
        const mote_track *parent = &instance->tracks[link.parent];
        triggers += (uint64_t)MOTE_MAX(parent->emitter->capacity, parent->pool.count);
    }
    uint64_t bytes = sizeof(mote_nursery) + triggers * sizeof(uint64_t) + links * sizeof(spawn_link);
    if (child->nursery && (links == 0 || child->nursery->bytes < bytes)) {
        mote_nursery_destroy(world, child);
    }
    if (links == 0) {
        return true;
    }
    if (!child->nursery) {
        child->nursery = bytes < SIZE_MAX / 2 ? mote_recycler_take(&world->recycler, (size_t)bytes) : NULL;
        if (!child->nursery) {
            return false;
        }
        child->nursery->bytes = (size_t)bytes;
    }
    mote_nursery *nursery = child->nursery;
    nursery->link_count = 0;
    nursery->trigger_capacity = (size_t)triggers;
    nursery->links = (spawn_link *)(void *)(nursery->triggers + triggers);
    for (spawn_link link = {0, -1}; next_link(instance, child, &link);) {
        const mote_spawn *spawn = spawn_of(instance, link);
        if (instance->tracks[link.parent].depth < child->depth) {
            nursery->links[nursery->link_count++] = link;
            child->extra_columns |= (uint32_t)spawn->inherit_color << MOTE_TINT | (uint32_t)spawn->inherit_size
                                                                                      << MOTE_SCALE;
        }
    }
    return true;
}

bool mote_spawn_link(mote_world *world, mote_instance *instance) {
    bool any_spawns = false, ok = true;
    for (int t = 0; t < instance->track_count; t++) {
        any_spawns |= instance->tracks[t].emitter->spawns.count > 0;
    }
    find_depths(instance, any_spawns);
    for (int t = 0; t < instance->track_count; t++) {
        ok &= fit_nursery(world, instance, &instance->tracks[t]);
    }
    return ok;
}

static size_t collect_triggers(const mote_instance *instance, mote_nursery *nursery, mote_time until) {
    size_t count = 0;
    for (size_t n = 0; n < nursery->link_count; n++) {
        const mote_track *parent = &instance->tracks[nursery->links[n].parent];
        mote_event_type type = (mote_event_type)spawn_of(instance, nursery->links[n])->on;
        mote_time when = 0;
        int slot = mote_watch_next(instance, parent, type, parent->pool.head, until, &when);
        while (slot < parent->pool.tail && count < nursery->trigger_capacity) {
            nursery->triggers[count++] = (uint64_t)(when - instance->tick) << 48 | (uint64_t)n << 32 | (uint32_t)slot;
            slot = mote_watch_next(instance, parent, type, slot + 1, until, &when);
        }
    }
    mote_sort_keys(nursery->triggers, count);
    return count;
}

// The child's frame of the same name or, if it has none, the one in the same place in its list.
static int matching_choice(const mote_frame_set *frame_set, const mote_sighting *parent, uint32_t parent_choice) {
    int frame = parent->frame;
    if (frame_set->atlas != parent->frame_set->atlas) {
        frame = mote_atlas_find_frame(frame_set->atlas, mote_atlas_region(parent->frame_set->atlas, frame).name);
    }
    int choice = frame >= 0 ? mote_frame_set_find(frame_set, frame) : -1;
    return choice >= 0 ? choice : (int)(parent_choice % (uint32_t)frame_set->choice_count);
}

static void bear_children(const mote_pass *pass, mote_track *child, spawn_link link, int slot, mote_time when) {
    const mote_track *parent = &pass->instance->tracks[link.parent];
    const mote_spawn *spawn = spawn_of(pass->instance, link);
    uint64_t hash =
        mote_hash64(mote_hash64(mote_ints(&parent->pool, MOTE_KEY)[slot], (uint64_t)link.spawn), (uint64_t)when);
    if (mote_unit(hash) >= spawn->chance) {
        return;
    }
    int wanted = mote_draw_count(&spawn->count, mote_unit(hash << 24));
    int first = child->pool.tail, born = mote_birth_reserve(child, when, wanted, 0);
    pass->instance->losses.spawns += (uint64_t)(wanted - born);
    if (born == 0) {
        return;
    }
    mote_sighting seen = mote_watch_sight(pass, parent, (mote_event_type)spawn->on, slot, when);
    mote_heritage heritage = MOTE_NO_HERITAGE;
    heritage.has_position = true;
    heritage.position = seen.position;
    heritage.velocity = mote_times(seen.velocity, spawn->inherit_velocity);
    if (spawn->inherit_color) {
        // Not its alpha: a parent has usually faded out by the time it dies.
        heritage.tint = (mote_color){seen.color.r, seen.color.g, seen.color.b, 1};
    }
    if (spawn->inherit_size) {
        // Sizes multiply down a chain, and must stay finite.
        heritage.scale = mote_clamp(seen.extent, -1e7f, 1e7f);
    }
    if (spawn->inherit_frame) {
        heritage.choice =
            matching_choice(child->emitter->frame_set, &seen, mote_ints(&parent->pool, MOTE_CHOICE)[slot]);
    }
    mote_birth_complete(pass, child, first, &heritage);
}

void mote_spawn_run(const mote_pass *pass, mote_time until) {
    const mote_instance *instance = pass->instance;
    for (int depth = 1; depth <= instance->depth; depth++) {
        for (mote_track *child = instance->tracks; child < instance->tracks + instance->track_count; child++) {
            bool due = child->depth == depth && child->nursery && child->emitter->enabled;
            size_t count = due ? collect_triggers(instance, child->nursery, until) : 0;
            for (size_t n = 0; n < count; n++) {
                uint64_t trigger = child->nursery->triggers[n];
                bear_children(pass, child, child->nursery->links[trigger >> 32 & 0xFFFF], (int)(uint32_t)trigger,
                              instance->tick + (mote_time)(trigger >> 48));
            }
        }
    }
}
