// Reading instances and particles back.
#include "base/memory.h"
#include "sim/world.h"

// Reading changes nothing, so an instance whose parent may have moved is brought up to date in a copy.
static mote_instance resolved(const mote_world *world, const mote_instance *instance) {
    mote_instance copy = *instance;
    mote_instance_resolve(world, &copy);
    return copy;
}

bool mote_get_info(const mote_world *world, mote_id id, mote_instance_info *info, size_t size) {
    const mote_instance *instance = mote_world_find(world, id);
    if (!instance) {
        return false;
    }
    mote_instance_info whole = {
        .time = (double)instance->units / ((double)MOTE_STEPS_PER_SECOND * MOTE_UNITS_PER_STEP),
        .seed = instance->seed,
        .particles = mote_instance_count_particles(world, instance),
        .parent = mote_world_find(world, instance->parent) ? instance->parent : 0,
        .user = instance->user,
        .transform = mote_flip_transform(world, resolved(world, instance).world),
    };
    mote_write_sized(info, size, &whole, sizeof whole);
    return true;
}

// Adding 0 turns -0 into 0.
static mote_particle particle_at(const mote_world *world, const mote_track *track, const mote_scene *scene,
                                 const mote_chunk *chunk, int n) {
    const mote_pool *pool = scene->pool;
    const mote_sprite_frame *cel = &scene->frame_set->frames[chunk->cel[n]];
    int slot = chunk->first + n;
    mote_stamp birth = mote_ints(pool, MOTE_BIRTH)[slot];
    return (mote_particle){
        .frame = mote_atlas_region(scene->frame_set->atlas, cel->frame).name,
        .id = mote_number_of_key(chunk->key[n], track->salt),
        .age = (float)((double)mote_steps_between(birth, (mote_stamp)scene->now) / MOTE_STEPS_PER_SECOND),
        .life = (float)((double)mote_steps_between(birth, mote_ints(pool, MOTE_DEATH)[slot]) / MOTE_STEPS_PER_SECOND),
        .x = chunk->x[n] + 0.0f,
        .y = mote_flip(world, (mote_vec){0, chunk->y[n]}).y + 0.0f,
        .velocity_x = chunk->vx[n] + 0.0f,
        .velocity_y = mote_flip(world, (mote_vec){0, chunk->vy[n]}).y + 0.0f,
        .extent = chunk->size[n] * cel->extent + 0.0f,
        .rotation = chunk->rotation[n] + 0.0f,
        .color = {chunk->color[0][n], chunk->color[1][n], chunk->color[2][n], chunk->color[3][n]},
    };
}

size_t mote_get_particles(const mote_world *world, mote_id id, int emitter, mote_particle *particles, size_t capacity,
                          size_t size) {
    const mote_instance *found = mote_world_find(world, id);
    if (!found || emitter < 0 || emitter >= found->track_count || found->tracks[emitter].pool.tail == 0) {
        return 0;
    }
    const mote_instance instance = resolved(world, found);
    const mote_track *track = &instance.tracks[emitter];
    const mote_pool *pool = &track->pool;
    mote_scene scene;
    mote_scene_of(&scene, &instance, track);
    size_t total =
        (size_t)world->kernels->count_alive(pool, pool->head, pool->tail - pool->head, (mote_stamp)scene.now);

    mote_chunk chunk;
    size_t seen = 0;
    for (int first = pool->head; particles && capacity > 0 && first < pool->tail; first += chunk.count) {
        int end = pool->tail;
        scene.frame_set = mote_track_frame_set_at(track, first, &end);
        world->kernels->inspect(&scene, first, end - first, &chunk);
        for (int n = 0; n < chunk.count; n++) {
            if (!mote_is_alive(pool, first + n, (mote_stamp)scene.now)) {
                continue;
            }
            size_t place = track->emitter->newest_first ? total - 1 - seen : seen;
            seen++;
            if (place < capacity) {
                mote_particle particle = particle_at(world, track, &scene, &chunk, n);
                mote_write_sized((char *)particles + place * size, size, &particle, sizeof particle);
            }
        }
    }
    return total;
}
