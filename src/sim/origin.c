// Shifting the origin of a large world, so that the action stays where floats are precise.
#include "sim/copies.h"
#include "sim/events.h"
#include "sim/input.h"
#include "sim/world.h"

static void shift_column_pair(const mote_pool *pool, float *x, mote_vec by) {
    for (int slot = pool->head; slot < pool->tail; slot++) {
        x[slot] += by.x;
        x[slot + pool->stride] += by.y;
    }
}

static void shift_track(const mote_instance *instance, const mote_track *track, mote_vec by) {
    const mote_pool *pool = &track->pool;
    mote_force *forces = track->emitter->forces.items;
    // An emitter with a pinned force is the instance's own copy.
    for (int n = 0; n < track->emitter->forces.count; n++) {
        if (forces[n].pinned) {
            forces[n].pin = mote_add(forces[n].pin, by);
        }
    }
    for (uint32_t n = 0; n < track->copies.count && mote_is_in_world_space(instance, track); n++) {
        mote_vec *origin = &((mote_copy *)track->copies.items)[n].inheritance.origin;
        *origin = mote_add(*origin, by);
    }
    if (!mote_track_is_empty(track) && mote_is_in_world_space(instance, track)) {
        shift_column_pair(pool, mote_floats(pool, MOTE_ANCHOR_X), by);
        for (int point = 0; point < pool->history; point++) {
            shift_column_pair(pool, mote_history(pool, point), by);
        }
    }
}

static void shift_transform(mote_transform *transform, mote_vec by) {
    transform->x += by.x;
    transform->y += by.y;
}

// Its parent has been shifted.
static void shift_instance(mote_instance *instance, mote_vec by) {
    for (int t = 0; t < instance->track_count; t++) {
        shift_track(instance, &instance->tracks[t], by);
    }
    if (instance->parent) {
        instance->base = instance->parent->world;
    } else if (!instance->has_base) {
        shift_transform(&instance->local, by);
        shift_transform(&instance->from_local, by);
    } else {
        shift_transform(&instance->base, by);
    }
    instance->world = mote_compose(&instance->base, &instance->local);
    shift_transform(&instance->from_world, by);
    instance->from_world = instance->moving ? instance->from_world : instance->world;
    instance->target = mote_add(instance->target, by);
    for (uint32_t n = 0; n < mote_beam_points_of(instance).count; n++) {
        mote_vec *point = (mote_vec *)mote_beam_points_of(instance).items + n;
        *point = mote_add(*point, by);
    }
    instance->noise_origin[0] += (double)by.x;
    instance->noise_origin[1] += (double)by.y;
    instance->has_noise_origin = instance->diverged = true;
    instance->has_reach = false;
}

// Events are in the host's coordinates.
static void shift_events(mote_raised_event *events, size_t count, float x, float y) {
    for (size_t n = 0; n < count; n++) {
        events[n].event.x -= x;
        events[n].event.y -= y;
    }
}

void mote_world_shift_origin(mote_world *world, float x, float y) {
    if (!world || !isfinite(x) || !isfinite(y)) {
        return;
    }
    world->revision++;
    for (size_t n = 0; n < world->order_count; n++) {
        mote_instance *root = world->order[n] && !world->order[n]->parent ? world->order[n] : NULL;
        for (mote_instance *instance = root; instance; instance = mote_next_in_family(root, instance)) {
            shift_instance(instance, mote_flip(world, (mote_vec){-x, -y}));
            if (instance->has_events) {
                shift_events(instance->observers->events.items, instance->observers->events.count, x, y);
            }
        }
    }
    shift_events(world->events, world->event_count, x, y);
    for (size_t n = 0; n < world->solid_count; n++) {
        world->solids[n].centre = mote_sub(world->solids[n].centre, (mote_vec){x, y});
    }
    world->grid.x -= x;
    world->grid.y -= y;
}
