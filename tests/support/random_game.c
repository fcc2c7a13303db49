#include "support/random_game.h"

#include "base/random.h"
#include "support/random_effect.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_INSTANCES = 24,
    MOST_PARTICLES = 512,
    MOST_VERTEX_BYTES = 4 << 20,
    TILES = 16,
    ONE_SHOTS = 4, // of the effects
};

typedef struct caller {
    const random_game *game;
    mote_world *world;
    uint64_t state;
} caller;

static int pick(caller *c, int count) {
    c->state = mote_hash64(c->state, 0);
    return (int)(c->state >> 33) % count;
}

static float coordinate(caller *c) {
    return (float)(pick(c, 801) - 400) / 4;
}

static mote_effect *pick_effect(caller *c) {
    return c->game->effects[pick(c, RANDOM_GAME_EFFECTS)];
}

static mote_id pick_instance(caller *c) {
    mote_id ids[MOST_INSTANCES];
    size_t count = mote_world_get_instances(c->world, ids, MOST_INSTANCES);
    return count > 0 ? ids[pick(c, count < MOST_INSTANCES ? (int)count : MOST_INSTANCES)] : 0;
}

random_game random_game_load(uint32_t seed, const mote_allocator *allocator) {
    random_game game = {.seed = seed, .atlas = random_effect_atlas()};
    for (uint32_t n = 0; n + 1 < RANDOM_GAME_EFFECTS; n++) {
        game.effects[n] = random_effect(seed * RANDOM_GAME_EFFECTS + n, game.atlas, allocator);
    }
    for (int n = 0; n < ONE_SHOTS; n++) {
        mote_effect_set_number(game.effects[n], MOTE_ALL_EMITTERS, MOTE_PROP_LOOP, 0);
        mote_effect_set_number(game.effects[n], MOTE_ALL_EMITTERS, MOTE_PROP_DURATION, 0.3 + 0.6 * n);
        mote_effect_set_number(game.effects[n], MOTE_ALL_EMITTERS, MOTE_PROP_PREWARM, 0);
    }
    game.effects[RANDOM_GAME_EFFECTS - 1] = mote_effect_create(allocator);
    return game;
}

void random_game_release(random_game *game) {
    for (int n = 0; n < RANDOM_GAME_EFFECTS; n++) {
        mote_effect_release(game->effects[n]);
    }
    mote_atlas_release(game->atlas);
}

mote_restore_options random_game_assets(const random_game *game) {
    return (mote_restore_options){.size = sizeof(mote_restore_options),
                                  .effects = game->effects,
                                  .effect_count = RANDOM_GAME_EFFECTS,
                                  .atlases = &game->atlas,
                                  .atlas_count = 1};
}

mote_world *random_game_create_world(const random_game *game, const mote_world_options *options) {
    static const uint8_t tiles[TILES * TILES] = {[20] = 1, 1, 1, [100] = 1, 1, 1, 1, [170] = 1, 1, [240] = 1, 1, 1, 1};
    mote_world_options chosen = options ? *options : (mote_world_options){.size = sizeof chosen};
    chosen.y_down = game->seed % 3 == 2;
    mote_world *world = mote_world_create(&chosen);
    mote_world_set_tiles(world, &(mote_tile_grid){sizeof(mote_tile_grid), tiles, TILES, TILES, -120, -120, 15, 15});
    return world;
}

static void add_instance(caller *c, float x, float y) {
    if (mote_world_get_instances(c->world, NULL, 0) >= MOST_INSTANCES) {
        mote_remove(c->world, pick_instance(c));
    } else if (pick(c, 8) == 0) {
        const mote_sprite_options options = {.size = sizeof options,
                                             .frame = pick(c, 2) ? "spark2" : NULL,
                                             .width = x + 100,
                                             .left = 1,
                                             .nearest = y > 0};
        mote_teleport(c->world, mote_add_sprite(c->world, c->game->atlas, &options), x, y);
    } else if (pick(c, 6) == 0) {
        mote_play(c->world, c->game->effects[RANDOM_GAME_EFFECTS - 1], 1e5f, y);
    } else {
        const mote_play_options options = {.size = sizeof options, .x = x, .y = y, .keep = pick(c, 4) == 0};
        mote_id id = mote_play_with(c->world, pick_effect(c), &options);
        mote_set_rotation(c->world, pick(c, 3) == 0 ? id : 0, x);
    }
}

// Another effect's value is one that is likely to be accepted.
static void override(caller *c, mote_id id) {
    const mote_effect *source = pick_effect(c);
    for (int n = 0; n < 6; n++) {
        mote_property property = (mote_property)pick(c, mote_property_count());
        int item = pick(c, 4) == 0;
        mote_value value;
        if (mote_effect_get(source, 0, property, item, &value, sizeof value)) {
            mote_override(c->world, id, NULL, property, item, &value, NULL);
        }
    }
}

static void change_world(caller *c, float x, float y) {
    const mote_collider colliders[] = {
        {.size = sizeof(mote_collider), .type = MOTE_COLLIDER_BOX, .x = x, .y = y, .width = 90, .height = 9},
        {.size = sizeof(mote_collider), .type = MOTE_COLLIDER_CIRCLE, .kill = true, .x = y, .radius = 20}};
    mote_effect *replaced = pick_effect(c);
    switch (pick(c, 6)) {
    case 0:
        mote_world_set_quality(c->world, pick(c, 2) ? 1 : 0.6f);
        break;
    case 1:
        mote_world_set_budget(c->world, pick(c, 3) ? 0 : 150);
        break;
    case 2:
        mote_world_shift_origin(c->world, x, y);
        break;
    case 3:
        mote_world_set_colliders(c->world, colliders, pick(c, 3));
        break;
    case 4:
        mote_world_trim(c->world);
        break;
    default:
        mote_world_replace_effect(c->world, replaced, pick_effect(c));
    }
}

static void place(caller *c, mote_id id, float x, float y) {
    switch (pick(c, 10)) {
    case 0:
        mote_teleport(c->world, id, x, y);
        break;
    case 1:
        mote_set_rotation(c->world, id, x);
        break;
    case 2:
        mote_set_scale(c->world, id, x / 50, y / 50);
        break;
    case 3:
        mote_set_velocity(c->world, id, x, y);
        break;
    case 4:
        mote_set_parent(c->world, id, pick_instance(c));
        break;
    case 5:
        mote_set_target(c->world, id, x, y);
        break;
    case 6:
        mote_move_force(c->world, id, NULL, pick(c, 2), x, y);
        break;
    default:
        mote_move(c->world, id, x, y);
    }
}

static void control(caller *c, mote_id id, float x, float y) {
    const mote_emit_options emitted = {
        .size = sizeof emitted, .has_position = x > 0, .has_color = y > 0, .x = x, .y = y, .color = {1, 0.5f, 0, 1}};
    switch (pick(c, 14)) {
    case 0:
        mote_stop(c->world, id);
        break;
    case 1:
        mote_restart(c->world, id);
        break;
    case 2:
        mote_clear(c->world, id);
        break;
    case 3:
        mote_seek(c->world, id, (double)x / 100);
        break;
    case 4:
        mote_set_paused(c->world, id, x > 50);
        mote_set_visible(c->world, id, y < 50);
        break;
    case 5:
        mote_set_time_scale(c->world, id, 1 + (double)x / 100);
        break;
    case 6:
        mote_set_tint(c->world, id, (mote_color){x / 100, y / 100, 1, 0.5f});
        break;
    case 7:
        mote_set_layer(c->world, id, pick(c, 3));
        mote_set_priority(c->world, id, pick(c, 3));
        mote_set_sort_key(c->world, id, y);
        break;
    case 8:
        mote_clear_overrides(c->world, id, NULL);
        break;
    case 9:
        mote_remove(c->world, id);
        break;
    case 10:
        mote_emit(c->world, mote_play(c->world, pick_effect(c), x, y), NULL, 2, NULL);
        break;
    default:
        mote_emit(c->world, id, NULL, 3, &emitted);
    }
}

static void make_call(caller *c) {
    mote_id id = pick_instance(c);
    float x = coordinate(c), y = coordinate(c);
    int kind = pick(c, 20);
    if (kind < 4 || id == 0) {
        add_instance(c, x, y);
    } else if (kind < 10) {
        place(c, id, x, y);
    } else if (kind < 15) {
        control(c, id, x, y);
    } else if (kind < 19) {
        override(c, id);
    } else {
        change_world(c, x, y);
    }
}

static uint64_t add_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t at = 0; at < count; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, count - at < sizeof word ? count - at : sizeof word);
        hash = mote_hash64(hash, word);
    }
    return hash;
}

#define ADD_FIELDS(hash, type, value, first, end)                                                                      \
    add_bytes(hash, (const char *)&(value) + offsetof(type, first), offsetof(type, end) - offsetof(type, first))

static uint64_t add_events_and_counters(uint64_t hash, const mote_world *world) {
    mote_event event;
    for (int n = 0; mote_world_get_event(world, n, &event, sizeof event); n++) {
        hash = ADD_FIELDS(hash, mote_event, event, type, user);
        hash = ADD_FIELDS(add_bytes(hash, event.cue, strlen(event.cue)), mote_event, event, time, reserved);
    }
    mote_counters counters;
    mote_world_get_counters(world, &counters, sizeof counters);
    counters.bytes = 0;
    return ADD_FIELDS(hash, mote_counters, counters, instances, simd);
}

static uint64_t add_vertices(uint64_t hash, mote_world *world, const mote_draw_options *options) {
    mote_draw_list list;
    if (!mote_world_prepare_draw(world, options, &list, sizeof list) || list.vertex_bytes > MOST_VERTEX_BYTES) {
        return hash;
    }
    void *vertices = calloc(list.vertex_bytes + !list.vertex_bytes, 1);
    if (!vertices || !mote_world_write_vertices(world, vertices, list.vertex_bytes)) {
        abort();
    }
    hash = add_bytes(mote_hash64(hash, list.batch_count), vertices, list.vertex_bytes);
    free(vertices);
    return hash;
}

uint64_t random_game_frame(const random_game *game, mote_world *world, int frame) {
    static const double steps[] = {1. / 60, 1. / 60, 1. / 144, 1. / 30, 0.0123, 0};
    const mote_transform view = {0.002f, 0, 0, 0.002f, 0, 0};
    const mote_draw_options options = {
        .size = sizeof options, .view = &view, .layout = (mote_layout)(frame % 2), .sort_by_key = frame % 3 == 0};
    caller c = {game, world, mote_hash64(game->seed, (uint64_t)frame)};
    mote_world_update(world, steps[pick(&c, sizeof steps / sizeof *steps)]);
    uint64_t hash = add_events_and_counters(add_vertices(0, world, &options), world);
    for (int calls = pick(&c, 4); calls > 0; calls--) {
        make_call(&c);
    }
    return hash;
}

static uint64_t add_instance_state(uint64_t hash, const mote_world *world, mote_id id) {
    mote_instance_info info;
    mote_get_info(world, id, &info, sizeof info);
    hash = ADD_FIELDS(mote_hash64(hash, id + mote_is_finished(world, id)), mote_instance_info, info, time, user);
    hash = add_bytes(hash, &info.transform, sizeof info.transform);
    for (int emitter = 0; emitter < 8; emitter++) {
        mote_particle particles[MOST_PARTICLES];
        size_t count = mote_get_particles(world, id, emitter, particles, MOST_PARTICLES, sizeof *particles);
        for (size_t n = 0; n < count && n < MOST_PARTICLES; n++) {
            hash = add_bytes(hash, particles[n].frame, strlen(particles[n].frame));
            hash = ADD_FIELDS(hash, mote_particle, particles[n], id, reserved);
        }
    }
    return hash;
}

uint64_t hash_world(mote_world *world) {
    mote_id ids[4 * MOST_INSTANCES];
    const size_t most = sizeof ids / sizeof *ids, count = mote_world_get_instances(world, ids, most);
    uint64_t hash = add_events_and_counters(count, world);
    for (size_t n = 0; n < count && n < most; n++) {
        hash = add_instance_state(hash, world, ids[n]);
    }
    return add_vertices(hash, world, NULL);
}
