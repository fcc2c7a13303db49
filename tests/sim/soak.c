// A simulated day of a busy game.
#include "support/random_effect.h"
#include "support/rig.h"

enum {
    EFFECTS = 6,
    IDS = 32,
    // Most of the day passes in long, quiet updates, so that it takes seconds.
    ROUND_SECONDS = 60,
    ROUNDS_AN_HOUR = 3600 / ROUND_SECONDS,
};

typedef struct game {
    rig *r;
    uint32_t random;
    mote_effect *effects[EFFECTS];
    mote_id ids[IDS]; // many of them stale
} game;

static mote_effect *load(const game *g, uint32_t which, uint32_t version) {
    return random_effect(which + EFFECTS * version, g->r->atlas, &g->r->effect_memory.allocator);
}

static void act(game *g) {
    mote_world *world = g->r->world;
    mote_id *id = &g->ids[random_below(&g->random, IDS)], other = g->ids[random_below(&g->random, IDS)];
    uint32_t which = random_below(&g->random, EFFECTS), action = random_below(&g->random, 40);
    float amount = (float)random_below(&g->random, 200);
    if (action < 14) {
        mote_stop(world, *id);
        *id = mote_play(world, g->effects[which], amount, 0);
    } else if (action < 20) {
        mote_move(world, *id, amount, 5);
        mote_set_rotation(world, *id, amount);
    } else if (action < 26) {
        (action % 2 ? mote_stop : mote_restart)(world, *id);
    } else if (action < 30) {
        mote_override_number(world, *id, NULL, action % 2 ? MOTE_PROP_CAPACITY : MOTE_PROP_GRAVITY_Y, action % 4 * 40);
    } else if (action < 33) {
        mote_emit(world, *id, NULL, 5, NULL);
    } else if (action < 36) {
        mote_set_parent(world, *id, other);
    } else if (action < 39) {
        mote_remove(world, *id);
    } else {
        mote_effect *reloaded = load(g, which, random_below(&g->random, 2));
        assert_true(mote_world_replace_effect(world, g->effects[which], reloaded));
        mote_effect_release(g->effects[which]);
        g->effects[which] = reloaded;
    }
}

static void play_round(game *g) {
    for (int frame = 0; frame < 8; frame++) {
        act(g);
        act(g);
        mote_world_update(g->r->world, 0.0625);
    }
    rig_draw(g->r, SIZED(mote_draw_options, .layout = (mote_layout)random_below(&g->random, 2)));
    for (int n = 0; n < IDS; n++) {
        mote_stop(g->r->world, g->ids[n]);
    }
    mote_world_update(g->r->world, ROUND_SECONDS - 0.5 - 52);
    assert_int_equal(rig_counters(g->r).instances, 1);
    mote_world_update(g->r->world, 52);
}

typedef struct memory_use {
    size_t peak, trimmed;
} memory_use;

static memory_use play_half_a_day(game *g) {
    for (int round = 0; round < 12 * ROUNDS_AN_HOUR; round++) {
        play_round(g);
    }
    mote_world_trim(g->r->world);
    return (memory_use){g->r->memory.peak_bytes + g->r->effect_memory.peak_bytes, g->r->memory.live_bytes};
}

// One particle is born each second, and flies at 144 units a second.
static void assert_smooth(rig *r) {
    rig_update(r, 0.25);
    for (int frame = 1; frame <= 72; frame++) {
        rig_update(r, 1.0 / 144);
        assert_near(rig_only(r, 0).x, 36 + frame, 1e-3);
    }
    rig_update(r, 0.25);
}

static void a_day_keeps_memory_flat_and_ends_as_smooth_as_it_began(void **state) {
    game g = {.r = *state};
    rig *r = g.r;
    rig_reset(r, SIZED(mote_world_options, .max_catch_up = ROUND_SECONDS));
    for (uint32_t n = 0; n < EFFECTS; n++) {
        g.effects[n] = load(&g, n, 0);
    }
    rig_play(r, "'rate': 1, 'life': 0.9, 'speed': 144, 'speedLimit': 999");
    rig_update(r, 1);
    assert_smooth(r);
    const memory_use morning = play_half_a_day(&g), evening = play_half_a_day(&g);
    assert_near(rig_info(r, r->id).time, 2 + 24 * 3600, 1e-8);
    assert_smooth(r);
    // The world keeps spare blocks for its busiest moments, which differ. What a trim leaves does not.
    assert_in_range(evening.peak, morning.peak, morning.peak + morning.peak / 4);
    assert_in_range(evening.trimmed, 1, morning.trimmed);
    for (int n = 0; n < EFFECTS; n++) {
        mote_effect_release(g.effects[n]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_day_keeps_memory_flat_and_ends_as_smooth_as_it_began),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
