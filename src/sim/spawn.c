#include "sim/spawn.h"

#include "base/limits.h"
#include "base/sort.h"
#include "effect/nesting.h"
#include "effect/traits.h"
#include "sim/copies.h"
#include "sim/drive.h"
#include "sim/input.h"
#include "sim/schedule.h"
#include "sim/watch.h"
#include "sim/world.h"

static const mote_spawn *spawn_of(const mote_instance *instance, mote_spawn_link link) {
    return (const mote_spawn *)instance->tracks[link.parent].emitter->spawns.items + link.spawn;
}

// Moves `link` to the first spawn, from where it is, that names its child.
static bool find_link(const mote_instance *instance, mote_spawn_link *link) {
    const mote_emitter *child = instance->tracks[link->child].emitter;
    for (; link->parent < instance->track_count; link->parent++, link->spawn = 0) {
        for (; link->spawn < instance->tracks[link->parent].emitter->spawns.count; link->spawn++) {
            if (mote_spawn_names(instance->tracks[link->parent].emitter, spawn_of(instance, *link), child)) {
                return true;
            }
        }
    }
    return false;
}

// Overrides can make a loop, which files cannot. Depths then stop at the limit, and links that lead no deeper are dead.
static int find_depths(mote_instance *instance) {
    int deepest = 0;
    for (int depth = 0; depth == deepest && depth < MOTE_MAX_SPAWN_DEPTH; depth++) {
        for (int t = 0; t < instance->track_count; t++) {
            mote_track *child = &instance->tracks[t];
            for (mote_spawn_link link = {.child = (uint16_t)t}; child->depth == depth && find_link(instance, &link);
                 link.spawn++) {
                if (instance->tracks[link.parent].depth >= depth) {
                    child->is_spawned = true;
                    child->depth++;
                    deepest = depth + 1;
                }
            }
        }
    }
    return deepest;
}

static bool link_child(mote_world *world, mote_instance *instance, int index) {
    mote_track *child = &instance->tracks[index];
    mote_buffer *links = &instance->observers->links;
    for (mote_spawn_link link = {.child = (uint16_t)index}; find_link(instance, &link); link.spawn++) {
        const mote_spawn *spawn = spawn_of(instance, link);
        if (instance->tracks[link.parent].depth >= child->depth) {
            continue;
        }
        if (!mote_buffer_reserve(&world->recycler, links, (links->count + 1) * sizeof link)) {
            return false;
        }
        ((mote_spawn_link *)links->items)[links->count++] = link;
        child->extra_columns |=
            (spawn->inherit_color ? 1u << MOTE_TINT : 0) | (spawn->inherit_size ? 1u << MOTE_SCALE : 0);
    }
    return true;
}

bool mote_spawn_link_tracks(mote_world *world, mote_instance *instance) {
    bool any_spawns = false, ok = true;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        any_spawns |= track->emitter->spawns.count > 0;
        track->depth = 0;
        track->is_spawned = false;
    }
    instance->observers->links.count = 0;
    for (int depth = 1, deepest = any_spawns ? find_depths(instance) : 0; depth <= deepest; depth++) {
        for (int t = 0; ok && t < instance->track_count; t++) {
            ok = instance->tracks[t].depth != depth || link_child(world, instance, t);
        }
    }
    instance->observers->links.count = ok ? instance->observers->links.count : 0;
    // Copies are played by way of their links.
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        track->copies.count = ok && track->is_spawned ? track->copies.count : 0;
    }
    return ok;
}

// A trigger is a sort key: steps into the tick, then the link, then the parent's slot.
static void collect_triggers(const mote_pass *pass, uint32_t link_index, mote_time until) {
    mote_instance *instance = pass->instance;
    mote_spawn_link link = ((const mote_spawn_link *)instance->observers->links.items)[link_index];
    const mote_track *parent = &instance->tracks[link.parent];
    mote_event_type type = (mote_event_type)spawn_of(instance, link)->on;
    mote_buffer *triggers = &instance->observers->triggers;
    mote_time when = 0;
    for (int slot = parent->pool.head;
         (slot = mote_watch_next(pass, parent, type, slot, until, &when)) < parent->pool.tail; slot++) {
        // Where it may, it makes room for every parent at once, so that a busier tick does not have to allocate.
        uint64_t room = pass->in_task ? triggers->count + 1 : MOTE_MAX(triggers->count + 1, (uint64_t)parent->occupied);
        if (mote_pass_reserve(pass, triggers, room * sizeof(uint64_t))) {
            ((uint64_t *)triggers->items)[triggers->count++] =
                (uint64_t)(when - instance->tick) << 48 | (uint64_t)link_index << 32 | (uint32_t)slot;
        } else {
            instance->observers->dropped_spawns++;
            instance->diverged = true;
        }
    }
}

// The child's frame of the same name or, if it has none, the one in the same place in its list.
static int matching_choice(const mote_frame_set *own, const mote_frame_set *parents, int frame,
                           uint32_t parent_choice) {
    if (own->atlas != parents->atlas) {
        frame = mote_atlas_find_frame(own->atlas, mote_atlas_region(parents->atlas, frame).name);
    }
    int choice = frame >= 0 ? mote_frame_set_find(own, frame) : -1;
    return choice >= 0 ? choice : (int)(parent_choice % (uint32_t)own->tables.choice_count);
}

// A number of a spawn, after its drivers.
static float drive_spawn(const mote_instance *instance, mote_spawn_link link, int slot, mote_time when,
                         mote_property property, float value) {
    const mote_track *parent = &instance->tracks[link.parent];
    return mote_is_driven(parent->emitter, property)
               ? mote_drive_emitter(instance, parent, property, link.spawn,
                                    mote_particle_seconds(instance, parent, slot, when), value)
               : value;
}

static mote_vec frame_origin(const mote_pass *pass, const mote_track *track, int slot, mote_time when) {
    mote_kernel_input input;
    mote_input_at(&input, pass, track, when);
    return mote_apply(input.outer, (mote_vec){mote_floats(&track->pool, MOTE_ANCHOR_X)[slot],
                                              mote_floats(&track->pool, MOTE_ANCHOR_Y)[slot]});
}

static mote_inheritance inherit(const mote_pass *pass, mote_spawn_link link, int slot, mote_time when) {
    const mote_track *parent = &pass->instance->tracks[link.parent], *child = &pass->instance->tracks[link.child];
    const mote_spawn *spawn = spawn_of(pass->instance, link);
    const mote_frame_set *frames = mote_track_frames_at(parent, slot, &(int){slot + 1});
    mote_particle_state state = mote_watch_inspect(pass, parent, (mote_event_type)spawn->on, slot, when);
    mote_inheritance inheritance = MOTE_NO_INHERITANCE;
    inheritance.has_position = true;
    inheritance.position = state.position;
    inheritance.velocity =
        mote_times(state.velocity, drive_spawn(pass->instance, link, slot, when, MOTE_PROP_SPAWN_INHERIT_VELOCITY,
                                               spawn->inherit_velocity));
    if (child->emitter->nesting.in_copy) {
        inheritance.has_origin = true;
        inheritance.origin = frame_origin(pass, parent, slot, when);
        inheritance.start = mote_copies_start_of_child(pass->instance, parent, slot, child, when);
    }
    if (spawn->inherit_color) {
        // Not its alpha: a parent has usually faded out by the time it dies.
        inheritance.tint = (mote_color){state.color.r, state.color.g, state.color.b, 1};
    }
    if (spawn->inherit_size) {
        // Sizes multiply down a chain, and must stay finite.
        inheritance.scale = mote_clamp(state.size * frames->frames[state.frame].extent, -1e7f, 1e7f);
    }
    if (spawn->inherit_frame) {
        inheritance.choice = matching_choice(child->emitter->frame_set, frames, frames->frames[state.frame].frame,
                                             mote_ints(&parent->pool, MOTE_CHOICE)[slot]);
    }
    return inheritance;
}

static void add_children(const mote_pass *pass, mote_spawn_link link, int slot, mote_time when) {
    mote_instance *instance = pass->instance;
    mote_track *parent = &instance->tracks[link.parent], *child = &instance->tracks[link.child];
    const mote_spawn *spawn = spawn_of(instance, link);
    uint64_t hash = mote_hash64(mote_hash64(mote_ints(&parent->pool, MOTE_KEY)[slot], link.spawn), (uint64_t)when);
    if (mote_unit(hash) >= drive_spawn(instance, link, slot, when, MOTE_PROP_SPAWN_CHANCE, spawn->chance)) {
        return;
    }
    int wanted = mote_sample_count(&spawn->count, mote_unit(hash << 24));
    if (mote_is_driven(parent->emitter, MOTE_PROP_SPAWN_COUNT)) {
        wanted = mote_round_count(drive_spawn(instance, link, slot, when, MOTE_PROP_SPAWN_COUNT, (float)wanted));
    }
    if (mote_track_plays_copies(child)) {
        const mote_inheritance inheritance = inherit(pass, link, slot, when);
        mote_copies_add_births(pass, child, when);
        while (wanted > 0 && mote_copies_start(pass, child, when, &inheritance)) {
            wanted--;
        }
        instance->observers->dropped_spawns += (uint64_t)wanted;
        return;
    }
    // The children of a parent that has been thinned are fewer already.
    if (parent->emitter->essential) {
        wanted = (int)mote_schedule_thin(pass->world, child, (uint64_t)wanted);
    }
    int born = mote_birth_add(pass, child, when, wanted, 0);
    instance->observers->dropped_spawns += (uint64_t)(wanted - born);
    if (born > 0) {
        mote_inheritance inheritance = inherit(pass, link, slot, when);
        mote_birth_inherit(pass, child, born, &inheritance);
    }
}

void mote_spawn_run(const mote_pass *pass, mote_time until) {
    mote_instance *instance = pass->instance;
    const mote_spawn_link *links = instance->observers->links.items;
    mote_buffer *triggers = &instance->observers->triggers;
    for (uint32_t n = 0; n < instance->observers->links.count; n++) {
        mote_track *child = &instance->tracks[links[n].child];
        if (child->emitter->enabled) {
            collect_triggers(pass, n, until);
        }
        if ((triggers->count == 0 && child->copies.count == 0) ||
            (n + 1 < instance->observers->links.count && links[n + 1].child == links[n].child)) {
            continue;
        }
        uint64_t *keys = triggers->items;
        mote_sort_keys(keys, triggers->count);
        for (uint32_t k = 0; k < triggers->count; k++) {
            add_children(pass, links[keys[k] >> 32 & 0xFFFF], (int)(uint32_t)keys[k],
                         instance->tick + (mote_time)(keys[k] >> 48));
        }
        triggers->count = 0;
        if (child->copies.count > 0) {
            mote_copies_add_births(pass, child, until);
            mote_copies_raise_cues(pass, child, until);
        }
        mote_birth_flush(pass, child, MOTE_BIRTHS_ADD_VELOCITY);
    }
}

bool mote_spawn_reserve(const mote_pass *pass, int64_t *births) {
    mote_instance *instance = pass->instance;
    const mote_spawn_link *links = instance->observers->links.items;
    uint64_t triggers = 0;
    for (uint32_t n = 0; n < instance->observers->links.count; n++) {
        const mote_track *parent = &instance->tracks[links[n].parent];
        const mote_spawn *spawn = spawn_of(instance, links[n]);
        // What copies will need is not worth working out: the world's thread plays them.
        if (mote_track_plays_copies(&instance->tracks[links[n].child])) {
            return false;
        }
        int64_t most = mote_watch_most(pass, parent, (mote_event_type)spawn->on, births[links[n].parent]);
        births[links[n].child] += (int64_t)MOTE_MIN(
            (double)most * mote_most_count(parent->emitter, MOTE_PROP_SPAWN_COUNT, links[n].spawn), 0x1p40);
        // No more than this many fall in one stretch.
        triggers += (uint64_t)MOTE_MIN(most, MOTE_MAX(parent->occupied, parent->emitter->capacity));
    }
    return mote_pass_reserve(pass, &instance->observers->triggers, triggers * sizeof(uint64_t));
}
