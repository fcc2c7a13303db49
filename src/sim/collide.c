#include "sim/collide.h"

#include "base/limits.h"
#include "base/memory.h"
#include "effect/traits.h"
#include "sim/world.h"

typedef struct surroundings {
    const mote_world *world; // NULL unless its obstacles count
    const mote_scene *scene;
    int solid_count;
    mote_solid solids[MOTE_MAX_ITEMS];
} surroundings;

// One particle during one tick. Vectors are in its birth frame.
typedef struct body {
    int slot;
    mote_vec place, velocity, momentum;
    mote_vec kick;          // what this tick's forces added to the momentum
    float time;             // seconds into the tick
    mote_transform outward; // to the host's coordinates
    bool newborn, has_struck;
} body;

typedef struct impact {
    mote_contact contact;
    float skin;
    bool in_world;
} impact;

static mote_vec load_pair(const mote_pool *pool, mote_column x, int slot) {
    return (mote_vec){mote_floats(pool, x)[slot], mote_floats(pool, (mote_column)(x + 1))[slot]};
}

static void store_pair(const mote_pool *pool, mote_column x, int slot, mote_vec value) {
    mote_floats(pool, x)[slot] = value.x;
    mote_floats(pool, (mote_column)(x + 1))[slot] = value.y;
}

// Some dozens of times the rounding error of a point this far out.
static float skin_at(mote_vec place) {
    return 1e-4f + 4e-6f * (fabsf(place.x) + fabsf(place.y));
}

// `skin` is that of the start. The ray's own must also do for wherever it ends.
static mote_ray ray_of(const body *particle, mote_vec start, mote_vec move, float skin) {
    return (mote_ray){start, move, skin + 2 * skin_at(move), particle->newborn ? skin / 2 : 0};
}

static bool find_impact(const surroundings *around, const body *particle, impact *found) {
    mote_vec move = mote_times(particle->velocity, MOTE_TICK_SECONDS - particle->time);
    mote_ray ray = ray_of(particle, particle->place, move, skin_at(particle->place));
    *found = (impact){.contact.share = 1, .skin = ray.skin};
    bool hit = false;
    for (int n = 0; n < around->solid_count; n++) {
        hit |= mote_sweep_solid(&around->solids[n], &ray, &found->contact);
    }
    const mote_world *world = around->world;
    if (!world) {
        return hit;
    }
    mote_vec start = mote_apply(&particle->outward, particle->place);
    ray = ray_of(particle, start, mote_apply_linear(&particle->outward, move),
                 skin_at(mote_apply_linear(&particle->outward, particle->place)) + skin_at(start));
    for (size_t n = 0; n < world->solid_count; n++) {
        found->in_world |= mote_sweep_solid(&world->solids[n], &ray, &found->contact);
    }
    found->in_world |= world->grid.tiles && mote_sweep_grid(&world->grid, &ray, &found->contact);
    found->skin = found->in_world ? ray.skin : found->skin;
    return hit || found->in_world;
}

static float draw_for(const mote_scene *scene, int slot, const mote_scalar *value, mote_property property) {
    uint32_t thrown = mote_ints(scene->pool, MOTE_KEY)[slot] * mote_dice(property, 0);
    return mote_draw_range(value, (float)(thrown >> 8) * 0x1p-24f);
}

static mote_vec rebound(mote_vec v, mote_vec normal, float bounce, float slide) {
    mote_vec along_normal = mote_times(normal, mote_dot(v, normal));
    return mote_sub(mote_times(mote_sub(v, along_normal), slide), mote_times(along_normal, bounce));
}

// Returns false for a mere touch: a particle that this tick's forces alone press against the surface is at rest on it.
static bool bounce_off(const mote_scene *scene, body *particle, const impact *hit) {
    const mote_transform frame = hit->in_world ? particle->outward : MOTE_IDENTITY, inward = mote_invert(&frame);
    mote_vec normal = hit->contact.normal, momentum = mote_apply_linear(&frame, particle->momentum);
    float closing = fabsf(mote_dot(momentum, normal));
    bool strikes = closing > 1.5f * fabsf(mote_dot(mote_apply_linear(&frame, particle->kick), normal));

    float friction =
        mote_clamp(draw_for(scene, particle->slot, &scene->emitter->friction, MOTE_PROP_COLLISION_FRICTION), 0, 1);
    float bounce = MOTE_MAX(draw_for(scene, particle->slot, &scene->emitter->bounce, MOTE_PROP_COLLISION_BOUNCE), 0);
    float slide = 1 - friction;
    if (!strikes) {
        float sliding = fabsf(mote_cross(momentum, normal));
        slide = sliding > friction * closing ? 1 - friction * closing / sliding : 0;
        bounce = 0;
    }
    // A bounce over 1 would otherwise grow without end.
    bounce = closing < 1e9f ? bounce : 0;
    mote_vec velocity = rebound(mote_apply_linear(&frame, particle->velocity), normal, bounce, slide);
    // A slight lift, which the momentum does not keep, stops rounding from working it into the surface.
    velocity = mote_add(velocity, mote_times(normal, hit->skin * MOTE_TICKS_PER_SECOND / 4));
    particle->velocity = mote_apply_linear(&inward, velocity);
    particle->momentum = mote_apply_linear(&inward, rebound(momentum, normal, bounce, slide));
    return strikes;
}

// Records the hit for events and sub-emitters, and takes its toll.
static void strike(const mote_scene *scene, body *particle, float life_loss) {
    const mote_pool *pool = scene->pool;
    mote_stamp *death = &mote_ints(pool, MOTE_DEATH)[particle->slot],
               birth = mote_ints(pool, MOTE_BIRTH)[particle->slot];
    uint32_t *span = &mote_ints(pool, MOTE_SPAN)[particle->slot];
    mote_stamp when = (mote_stamp)scene->tick +
                      (mote_stamp)mote_clamp(particle->time * MOTE_STEPS_PER_SECOND, 0, MOTE_STEPS_PER_TICK - 1);
    when = mote_steps_between(birth, when) < 0 ? birth : when;
    int32_t left = mote_steps_between(when, *death);
    if (left <= 0) {
        return;
    }
    if (!particle->has_struck) {
        mote_ints(pool, MOTE_HIT)[particle->slot] = when;
        particle->has_struck = true;
    }
    double loss = (double)life_loss * *span;
    if (loss >= left || life_loss >= 1) {
        *death = when + 1;
    } else {
        *death -= (uint32_t)loss;
        *span -= (uint32_t)loss;
    }
}

// Carries the particle to its next impact, if it has one in this tick, or else to the tick's end.
static void fly(const surroundings *around, body *particle) {
    impact hit;
    if (particle->time >= MOTE_TICK_SECONDS || !find_impact(around, particle, &hit)) {
        particle->time = MOTE_TICK_SECONDS;
        return;
    }
    float flight = (MOTE_TICK_SECONDS - particle->time) * hit.contact.share;
    particle->place = mote_add(particle->place, mote_times(particle->velocity, flight));
    particle->time += flight;
    if (hit.contact.kill) {
        strike(around->scene, particle, 1);
    } else if (bounce_off(around->scene, particle, &hit) || around->scene->emitter->life_loss >= 1) {
        strike(around->scene, particle, around->scene->emitter->life_loss);
    }
}

static mote_transform outward_frame(const surroundings *around, int slot) {
    const mote_pool *pool = around->scene->pool;
    mote_transform frame = around->scene->pose;
    if (mote_pool_has(pool, MOTE_POSE_A)) {
        mote_vec across = load_pair(pool, MOTE_POSE_A, slot), up = load_pair(pool, MOTE_POSE_C, slot);
        frame = (mote_transform){across.x, across.y, up.x, up.y, 0, 0};
    }
    frame.x = mote_floats(pool, MOTE_ANCHOR_X)[slot];
    frame.y = mote_floats(pool, MOTE_ANCHOR_Y)[slot];
    frame = mote_compose(&around->scene->outer, &frame);
    return around->world->options.y_down ? mote_mirror_y(frame) : frame;
}

static void collide_particle(const surroundings *around, int slot) {
    const mote_pool *pool = around->scene->pool;
    int32_t late = mote_steps_between((mote_stamp)around->scene->tick, mote_ints(pool, MOTE_BIRTH)[slot]);
    body particle = {.slot = slot,
                     .velocity = load_pair(pool, MOTE_VX, slot),
                     .momentum = load_pair(pool, MOTE_MOMENTUM_X, slot),
                     .kick = load_pair(pool, MOTE_LEG_X, slot),
                     .time = (float)MOTE_MAX(late, 0) * MOTE_STEP_SECONDS,
                     .newborn = late >= 0};
    particle.place = mote_add(load_pair(pool, MOTE_X, slot), mote_times(particle.velocity, particle.time));
    if (around->world) {
        particle.outward = outward_frame(around, slot);
    }
    fly(around, &particle);
    mote_floats(pool, MOTE_BEND)[slot] = particle.time;
    store_pair(pool, MOTE_LEG_X, slot, particle.velocity);
    // At a second impact it waits for the next tick, already turned round.
    fly(around, &particle);
    mote_floats(pool, MOTE_STOP)[slot] = particle.time;
    store_pair(pool, MOTE_MOMENTUM_X, slot, particle.momentum);
}

void mote_collide(const mote_world *world, const mote_scene *scene, int first, int count) {
    const mote_pool *pool = scene->pool;
    if (!mote_pool_has(pool, MOTE_BEND)) {
        return;
    }
    surroundings around;
    around.world = scene->emitter->collides_with_world ? world : NULL;
    around.scene = scene;
    around.solid_count = scene->emitter->colliders.count;
    for (int n = 0; n < around.solid_count; n++) {
        around.solids[n] = mote_solid_of((const mote_obstacle *)scene->emitter->colliders.items + n);
    }
    for (int slot = first; slot < first + count; slot++) {
        if (mote_is_alive(pool, slot, (mote_stamp)scene->tick)) {
            collide_particle(&around, slot);
        }
    }
}

// The host's solids stay in the host's coordinates, so with y down it is their turn and their "above" that flip.
static bool read_collider(const mote_world *world, const void *given, mote_solid *solid) {
    mote_collider collider;
    if (!mote_read_sized(&collider, sizeof collider, given) || (unsigned)collider.type > MOTE_COLLIDER_BOX ||
        !isfinite(collider.x + collider.y + collider.width + collider.height + collider.radius + collider.rotation)) {
        return false;
    }
    *solid = mote_solid_of(
        &(mote_obstacle){(int)collider.type, collider.x, collider.y, collider.width, collider.height, collider.radius,
                         world->options.y_down ? 180 - collider.rotation : collider.rotation, collider.kill});
    return true;
}

bool mote_world_set_colliders(mote_world *world, const mote_collider *colliders, int count) {
    if (!world || count < 0 || (count > 0 && !colliders)) {
        return false;
    }
    // The host's structs may be of another release's size.
    const char *bytes = (const char *)colliders;
    for (size_t n = 0; n < (size_t)count; n++) {
        if (!read_collider(world, bytes + n * colliders->size, &(mote_solid){0})) {
            return false;
        }
    }
    if (!mote_reserve(mote_allocator_of(world), &world->solids, &world->solid_capacity, (size_t)count,
                      sizeof(mote_solid))) {
        return false;
    }
    for (world->solid_count = 0; world->solid_count < (size_t)count; world->solid_count++) {
        read_collider(world, bytes + world->solid_count * colliders->size, &world->solids[world->solid_count]);
    }
    return true;
}

bool mote_world_set_tiles(mote_world *world, const mote_tile_grid *grid) {
    const int most = 1 << 24;
    mote_tile_grid chosen;
    if (!world || !mote_read_sized(&chosen, sizeof chosen, grid)) {
        return false;
    }
    if (grid && !(chosen.tiles && chosen.columns > 0 && chosen.rows > 0 && chosen.columns <= most &&
                  chosen.rows <= most && chosen.tile_width > 0 && chosen.tile_height > 0 &&
                  isfinite(chosen.x + chosen.y + chosen.tile_width + chosen.tile_height))) {
        return false;
    }
    world->grid = chosen;
    return true;
}
