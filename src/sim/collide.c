#include "sim/collide.h"

#include "base/limits.h"
#include "effect/traits.h"
#include "sim/sweep.h"
#include "sim/world.h"

enum {
    // The broad phase lists this many slots at a time.
    BATCH = 256
};

typedef struct surroundings {
    const mote_emitter *emitter;
    const mote_kernel_input *input;
    mote_obstacles obstacles;
    bool has_host; // any of the host's obstacles count
} surroundings;

// One particle during one tick. Vectors are in its birth frame.
typedef struct body {
    int slot;
    mote_vec place, velocity, momentum;
    mote_vec kick;          // what this tick's forces added to the momentum
    float time;             // seconds into the tick
    float speed;            // at the latest impact
    mote_transform outward; // to the host's coordinates
    bool newborn, has_struck;
} body;

typedef struct impact {
    mote_contact contact;
    float margin;
    bool in_world;
} impact;

static mote_vec load_pair(const mote_pool *pool, mote_column x, int slot) {
    const float *cell = mote_floats(pool, x) + slot;
    return (mote_vec){cell[0], cell[pool->stride]};
}

static void store_pair(const mote_pool *pool, mote_column x, int slot, mote_vec value) {
    float *cell = mote_floats(pool, x) + slot;
    cell[0] = value.x;
    cell[pool->stride] = value.y;
}

// Some dozens of times the rounding error of a point this far out.
static float margin_at(mote_vec place) {
    return 1e-4f + 4e-6f * (fabsf(place.x) + fabsf(place.y));
}

// `margin` is that of the start. The ray's own must also do for wherever it ends.
static mote_ray ray_of(const body *particle, mote_vec start, mote_vec move, float margin) {
    return (mote_ray){start, move, margin + 2 * margin_at(move), particle->newborn ? margin / 2 : 0};
}

static bool find_impact(const surroundings *around, const body *particle, impact *found) {
    const mote_obstacles *obstacles = &around->obstacles;
    mote_vec move = mote_times(particle->velocity, MOTE_TICK_SECONDS - particle->time);
    mote_ray ray = ray_of(particle, particle->place, move, margin_at(particle->place));
    *found = (impact){.contact.fraction = 1, .margin = ray.margin};
    bool hit = false;
    for (int n = 0; n < obstacles->own_count; n++) {
        hit |= mote_sweep_solid(&obstacles->own[n], &ray, &found->contact);
    }
    if (!around->has_host) {
        return hit;
    }
    mote_vec start = mote_apply(&particle->outward, particle->place);
    ray = ray_of(particle, start, mote_apply_linear(&particle->outward, move),
                 margin_at(mote_apply_linear(&particle->outward, particle->place)) + margin_at(start));
    for (size_t n = 0; n < obstacles->solid_count; n++) {
        found->in_world |= mote_sweep_solid(&obstacles->solids[n], &ray, &found->contact);
    }
    found->in_world |= obstacles->grid && mote_sweep_grid(obstacles->grid, &ray, &found->contact);
    found->margin = found->in_world ? ray.margin : found->margin;
    return hit || found->in_world;
}

static float sample_for(const mote_pool *pool, int slot, const mote_scalar *value, uint32_t multiplier) {
    return mote_sample_range(value, (float)(mote_ints(pool, MOTE_KEY)[slot] * multiplier >> 8) * 0x1p-24f);
}

static float driven(const surroundings *around, const body *particle, mote_property property, float value) {
    return around->input->features & MOTE_HAS_LIVE_DRIVERS
               ? mote_drive_particle(around->input, particle->slot, particle->speed, property, value)
               : value;
}

static mote_vec rebound(mote_vec v, mote_vec normal, float bounce, float slide) {
    mote_vec along_normal = mote_times(normal, mote_dot(v, normal));
    return mote_sub(mote_times(mote_sub(v, along_normal), slide), mote_times(along_normal, bounce));
}

// Returns false for a mere touch: a particle that this tick's forces alone press against the surface is at rest on it.
static bool bounce_off(const surroundings *around, body *particle, const impact *hit) {
    const mote_pool *pool = &around->input->pool;
    const mote_transform frame = hit->in_world ? particle->outward : MOTE_IDENTITY;
    mote_vec normal = hit->contact.normal, momentum = mote_apply_linear(&frame, particle->momentum);
    float closing = fabsf(mote_dot(momentum, normal));
    bool strikes = closing > 1.5f * fabsf(mote_dot(mote_apply_linear(&frame, particle->kick), normal));

    float friction = mote_clamp(
        sample_for(pool, particle->slot, &around->emitter->friction, mote_multiplier(MOTE_PROP_COLLISION_FRICTION, 0)),
        0, 1);
    float bounce =
        sample_for(pool, particle->slot, &around->emitter->bounce, mote_multiplier(MOTE_PROP_COLLISION_BOUNCE, 0));
    friction = driven(around, particle, MOTE_PROP_COLLISION_FRICTION, friction);
    bounce = driven(around, particle, MOTE_PROP_COLLISION_BOUNCE, bounce);
    // A bounce over 1 would otherwise grow without end.
    bounce = strikes && closing < 1e9f ? MOTE_MAX(bounce, 0) : 0;
    float slide = 1 - friction;
    if (!strikes) {
        float sliding = fabsf(mote_cross(momentum, normal));
        slide = sliding > friction * closing ? 1 - friction * closing / sliding : 0;
    }
    mote_vec velocity = rebound(mote_apply_linear(&frame, particle->velocity), normal, bounce, slide);
    // A slight lift, which the momentum does not keep, stops rounding from working it into the surface. One that would
    // do no more than that stands still, and so keeps its heading.
    float lift = hit->margin * MOTE_TICKS_PER_SECOND / 4;
    bool moves = mote_dot(velocity, velocity) > 64 * lift * lift;
    velocity = moves ? mote_add(velocity, mote_times(normal, lift)) : (mote_vec){0, 0};
    particle->velocity = mote_unapply_linear(&frame, velocity);
    particle->momentum = mote_unapply_linear(&frame, rebound(momentum, normal, bounce, slide));
    return strikes;
}

// Records the hit for events and sub-emitters, and shortens the particle's life.
static void strike(const mote_kernel_input *input, body *particle, float life_loss) {
    const mote_pool *pool = &input->pool;
    mote_stamp birth = mote_ints(pool, MOTE_BIRTH)[particle->slot],
               *death = &mote_ints(pool, MOTE_DEATH)[particle->slot];
    uint32_t *span = &mote_ints(pool, MOTE_SPAN)[particle->slot];
    mote_stamp when = (mote_stamp)input->tick +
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

// Carries the particle to its next impact, if it has one in this tick, or else to the tick's end. Returns whether it
// only touched a surface.
static bool fly(const surroundings *around, body *particle) {
    impact hit;
    bool still = particle->time > 0 && particle->velocity.x == 0 && particle->velocity.y == 0 && !particle->newborn;
    if (particle->time >= MOTE_TICK_SECONDS || still || !find_impact(around, particle, &hit)) {
        particle->time = MOTE_TICK_SECONDS;
        return false;
    }
    float flight = (MOTE_TICK_SECONDS - particle->time) * hit.contact.fraction;
    particle->place = mote_add(particle->place, mote_times(particle->velocity, flight));
    particle->time += flight;
    particle->speed = mote_length(particle->velocity);
    const float life_loss =
        hit.contact.kill ? 1 : driven(around, particle, MOTE_PROP_COLLISION_LIFE_LOSS, around->emitter->life_loss);
    bool strikes = hit.contact.kill || bounce_off(around, particle, &hit) || life_loss >= 1;
    if (strikes) {
        strike(around->input, particle, life_loss);
    }
    return !strikes;
}

static mote_transform outward_frame(const surroundings *around, int slot) {
    const mote_kernel_input *input = around->input;
    mote_transform frame = *input->pose;
    if (mote_pool_has(&input->pool, MOTE_POSE_A)) {
        mote_vec across = load_pair(&input->pool, MOTE_POSE_A, slot), up = load_pair(&input->pool, MOTE_POSE_C, slot);
        frame = (mote_transform){across.x, across.y, up.x, up.y, 0, 0};
    }
    frame.x = mote_floats(&input->pool, MOTE_ANCHOR_X)[slot];
    frame.y = mote_floats(&input->pool, MOTE_ANCHOR_Y)[slot];
    frame = input->features & MOTE_INPUT_OUTER_MOVES ? mote_compose(input->outer, &frame) : frame;
    return around->obstacles.y_down ? mote_mirror_y(frame) : frame;
}

static void collide_particle(const surroundings *around, int slot) {
    const mote_pool *pool = &around->input->pool;
    int32_t late = mote_steps_between((mote_stamp)around->input->tick, mote_ints(pool, MOTE_BIRTH)[slot]);
    body particle = {.slot = slot,
                     .velocity = load_pair(pool, MOTE_VX, slot),
                     .momentum = load_pair(pool, MOTE_MOMENTUM_X, slot),
                     .kick = load_pair(pool, MOTE_LEG_X, slot),
                     .time = (float)MOTE_MAX(late, 0) * MOTE_STEP_SECONDS,
                     .newborn = late >= 0};
    particle.place = mote_add(load_pair(pool, MOTE_X, slot), mote_times(particle.velocity, particle.time));
    if (around->has_host) {
        particle.outward = outward_frame(around, slot);
    }
    float start = particle.time;
    // One that was already lying on the surface slides or rests all through the tick, with no fall to point along.
    if (fly(around, &particle) && particle.time - start < MOTE_TICK_SECONDS / 8) {
        store_pair(pool, MOTE_X, slot, mote_sub(particle.place, mote_times(particle.velocity, particle.time)));
        store_pair(pool, MOTE_VX, slot, particle.velocity);
    }
    float bend = particle.time;
    store_pair(pool, MOTE_LEG_X, slot, particle.velocity);
    // At a second impact it waits for the next tick, already turned round.
    fly(around, &particle);
    store_pair(pool, MOTE_BEND, slot, (mote_vec){bend, particle.time});
    store_pair(pool, MOTE_MOMENTUM_X, slot, particle.momentum);
}

void mote_collide(const mote_world *world, const mote_emitter *emitter, const mote_kernel_input *input, int first,
                  int end) {
    mote_solid own[MOTE_MAX_ITEMS];
    // Newborns come in runs that depend on the frame rate, so drivers go by the tick.
    mote_kernel_input at_tick;
    if (input->features & MOTE_HAS_LIVE_DRIVERS) {
        at_tick = *input;
        at_tick.now = input->tick;
        input = &at_tick;
    }
    surroundings around = {emitter, input, {.own = own, .own_count = emitter->colliders.count}, false};
    for (int n = 0; n < emitter->colliders.count; n++) {
        own[n] = mote_solid_of((const mote_obstacle *)emitter->colliders.items + n);
    }
    if (emitter->collides_with_world) {
        around.obstacles.solids = world->solids;
        around.obstacles.solid_count = world->solid_count;
        around.obstacles.grid = world->grid.tiles ? &world->grid : NULL;
        around.obstacles.y_down = world->options.y_down;
        around.has_host = world->solid_count > 0 || world->grid.tiles;
    }
    for (; first < end; first += BATCH) {
        int slots[BATCH];
        int count = mote_storing_kernels(world->kernels, &input->pool)
                        ->find_contacts(input, &around.obstacles, first, MOTE_MIN(first + BATCH, end), slots);
        for (int n = 0; n < count; n++) {
            collide_particle(&around, slots[n]);
        }
    }
}
