// A world whose instances sleep must not be told from one that is kept awake.
#include "sim/sleep.h"
#include "support/random_effect.h"
#include "support/thread_pool.h"

#define FIRE "'rate': 50, 'life': [0.4, 1], 'speed': [20, 60], 'angle': [0, 360], 'noise': {'strength': 40}"

enum {
    SEEDS = 150,
    // Enough instances for an update to be cut into tasks.
    BYSTANDERS = 16,
};

// Two worlds that get the same calls. The first is read before every update, which keeps it awake.
typedef struct twins {
    rig *rigs[2];
    thread_pool pool;
    mote_id parent;
    uint32_t seed;
    int slept; // updates
} twins;

static int open_twins(void **state) {
    twins *t = *state = test_calloc(1, sizeof *t);
    return rig_open((void **)&t->rigs[0]) || rig_open((void **)&t->rigs[1]);
}

static int close_twins(void **state) {
    twins *t = *state;
    int failed = rig_close((void **)&t->rigs[0]) || rig_close((void **)&t->rigs[1]);
    test_free(t);
    return failed;
}

static bool is_asleep(const rig *r, mote_id id) {
    return mote_world_find(r->world, id)->asleep;
}

// Without what rules sleep out.
static mote_effect *endless_effect(const rig *r, uint32_t seed) {
    static const mote_property off[] = {MOTE_PROP_SPAWNS,           MOTE_PROP_CUES,         MOTE_PROP_EVENTS_BIRTH,
                                        MOTE_PROP_EVENTS_COLLISION, MOTE_PROP_EVENTS_DEATH, MOTE_PROP_COLLISION_WORLD,
                                        MOTE_PROP_MIN_COUNT};
    mote_effect *effect = random_effect(seed, r->atlas, NULL);
    for (size_t n = 0; n < COUNT_OF(off); n++) {
        set_everywhere(effect, off[n], 0);
    }
    set_everywhere(effect, MOTE_PROP_CAPACITY, 3000);
    set_everywhere(effect, MOTE_PROP_RATE, 3.7 + seed % 23);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_LOOP, 1));
    // A box that wraps one way only leaves the reach unknown.
    set_everywhere(effect, MOTE_PROP_WRAP_WIDTH, seed % 5 == 0 ? 150 : 0);
    set_everywhere(effect, MOTE_PROP_WRAP_HEIGHT, seed % 5 == 0 ? 90 : 0);
    // Together with an orbit or homing, it leaves the reach unknown.
    if (seed % 3 != 0) {
        set_everywhere(effect, MOTE_PROP_STRETCH, 0);
    }
    return effect;
}

static void start(twins *t, uint32_t seed, bool threaded) {
    t->seed = seed;
    rig_reset(t->rigs[0], NULL);
    rig_reset_with_threads(t->rigs[1], &t->pool, threaded ? 2 : 1);
    for (int twin = 0; twin < 2; twin++) {
        rig *r = t->rigs[twin];
        for (int n = 0; n < (threaded ? BYSTANDERS : 1); n++) {
            t->parent = mote_add_sprite(r->world, r->atlas, NULL);
            mote_set_visible(r->world, t->parent, false);
        }
    }
}

static void assert_same(const twins *t, uint64_t awake, uint64_t sleeping, const char *what) {
    if (awake != sleeping) {
        fail_msg("%s differ for seed %u at %g s", what, t->seed, rig_info(t->rigs[0], t->rigs[0]->id).time);
    }
}

static bool has_colliders(const rig *r) {
    bool any = false;
    for (int n = 0; n < mote_effect_emitter_count(mote_effect_flattened(r->effect)); n++) {
        mote_value colliders;
        any |=
            mote_effect_get(r->effect, n, MOTE_PROP_COLLIDERS, 0, &colliders, sizeof colliders) && colliders.number > 0;
    }
    return any;
}

// Counting wakes only what collides, so the rest is counted after every update.
static void run(twins *t, int frames, double dt) {
    rig *awake = t->rigs[0], *sleeping = t->rigs[1];
    bool counts = !has_colliders(awake);
    for (int frame = 0; frame < frames; frame++) {
        mote_get_particles(awake->world, awake->id, 0, NULL, 0, sizeof(mote_particle));
        rig_update(awake, dt);
        rig_update(sleeping, dt);
        assert_false(is_asleep(awake, awake->id));
        if (counts) {
            assert_same(t, rig_count(awake, awake->id), rig_count(sleeping, sleeping->id), "counts");
        }
        t->slept += is_asleep(sleeping, sleeping->id);
    }
}

static void compare(twins *t) {
    mote_bounds bounds[2];
    mote_counters counters[2];
    for (int n = 0; n < 2; n++) {
        counters[n] = rig_counters(t->rigs[n]);
        mote_get_bounds(t->rigs[n]->world, t->rigs[n]->id, &bounds[n]);
    }
    assert_same(t, counters[0].particles, counters[1].particles, "counters");
    assert_same(t, counters[0].skipped_births, counters[1].skipped_births, "skipped births");
    assert_same(t, counters[0].dropped_for_budget, counters[1].dropped_for_budget, "losses to the budget");
    assert_same(t, rig_hash(t->rigs[0]), rig_hash(t->rigs[1]), "particles");
    assert_same(t, rig_hash_events(t->rigs[0]), rig_hash_events(t->rigs[1]), "events");
    assert_memory_equal(&bounds[0], &bounds[1], sizeof *bounds);
}

// From the first update; for a moment; for about a life; for many lives.
static bool sleeps_like_its_twin(twins *t) {
    static const double rates[] = {60, 144, 23.976, 7.3};
    double dt = 1 / rates[t->seed % COUNT_OF(rates)];
    const int naps[] = {1 + (int)t->seed % 40, MOTE_UPDATES_BEFORE_SLEEP + 1, MOTE_UPDATES_BEFORE_SLEEP + 25};
    t->slept = 0;
    for (size_t n = 0; n < COUNT_OF(naps); n++) {
        run(t, naps[n], dt);
        compare(t);
    }
    run(t, MOTE_UPDATES_BEFORE_SLEEP, 0.001);
    run(t, 14, 0.93);
    compare(t);
    return t->slept == naps[0] + 1 + 25 + 14;
}

static void random_effects_wake_as_if_they_had_played(void **state) {
    twins *t = *state;
    int sleepers = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        start(t, seed, seed % 25 == 0);
        for (int twin = 0; twin < 2; twin++) {
            rig *r = t->rigs[twin];
            mote_world_set_quality(r->world, seed % 3 ? 1 : 0.6F);
            rig_play_effect(r, endless_effect(r, seed));
        }
        sleepers += sleeps_like_its_twin(t);
    }
    assert_true(sleepers > SEEDS * 2 / 3);
}

static void presets_wake_as_if_they_had_played(void **state) {
    twins *t = *state;
    int sleepers = 0;
    for (uint32_t n = 0;; n++) {
        mote_effect *effect = load_preset(n);
        if (!effect) {
            break;
        }
        start(t, n, false);
        rig_play_effect(t->rigs[0], mote_effect_retain(effect));
        rig_play_effect(t->rigs[1], effect);
        sleepers += sleeps_like_its_twin(t);
    }
    assert_true(sleepers >= 8);
}

typedef enum change {
    MOVE,
    TELEPORT,
    TURN,
    SCALE,
    OVERRIDE_LIFE,
    OVERRIDE_RATE,
    OVERRIDE_GRAVITY,
    CLEAR_OVERRIDES,
    EMIT,
    RESTART,
    CLEAR,
    PAUSE,
    TIME_SCALE,
    HIDE,
    ADOPT,
    MOVE_PARENT,
    SPEED_PARENT,
    REMOVE_PARENT,
    TARGET,
    PIN,
    SWAP,
    BUDGET,
    TRIM,
    PREWARM,
    SEEK,
    CHANGE_COUNT,
} change;

// `on` tells apart the calls that come in pairs. `amount` is from 0 to 100.
static void make_change(twins *t, rig *r, change what, bool on, float amount) {
    mote_world *world = r->world;
    mote_id id = r->id;
    switch (what) {
    case MOVE:
    case MOVE_PARENT:
        mote_move(world, what == MOVE ? id : t->parent, 9 * amount, -amount);
        break;
    case TELEPORT:
        mote_teleport(world, id, -9 * amount, amount);
        break;
    case TURN:
        mote_set_rotation(world, on ? id : t->parent, 3 * amount);
        break;
    case SCALE:
        mote_set_scale(world, id, 0.2F + amount / 30, on ? -1 : 2);
        break;
    case OVERRIDE_LIFE:
        mote_override_number(world, id, NULL, MOTE_PROP_LIFE, amount / 40);
        break;
    case OVERRIDE_RATE:
        mote_override_number(world, id, NULL, MOTE_PROP_RATE, amount / 2);
        break;
    case OVERRIDE_GRAVITY:
        mote_override_number(world, id, NULL, MOTE_PROP_GRAVITY_Y, on ? 9 * amount : 0);
        break;
    case CLEAR_OVERRIDES:
        mote_clear_overrides(world, id, NULL);
        break;
    case EMIT:
        mote_emit(world, id, NULL, (int)amount,
                  SIZED(mote_emit_options, .has_position = true, .x = 2000, .has_color = on, .color = {1, 0, 0, 1}));
        break;
    case RESTART:
        mote_restart(world, id);
        break;
    case CLEAR:
        mote_clear(world, id);
        break;
    case PAUSE:
        mote_set_paused(world, id, on);
        break;
    case TIME_SCALE:
        mote_set_time_scale(world, id, 0.5 + amount / 50);
        break;
    case HIDE:
        mote_set_visible(world, id, !on);
        break;
    case ADOPT:
        mote_set_parent(world, id, on ? 0 : t->parent);
        break;
    case SPEED_PARENT:
        on ? mote_set_velocity(world, t->parent, 9 * amount, 0) : mote_clear_velocity(world, t->parent);
        break;
    case REMOVE_PARENT:
        mote_remove(world, on ? t->parent : 0);
        break;
    case TARGET:
        on ? mote_set_target(world, id, 3000, amount) : mote_clear_target(world, id);
        break;
    case PIN:
        on ? mote_move_force(world, id, NULL, 0, amount, 0) : mote_unpin_force(world, id, NULL, 0);
        break;
    case SWAP: {
        mote_effect *next = endless_effect(r, t->seed + (uint32_t)amount);
        assert_true(mote_world_replace_effect(world, r->effect, next));
        mote_effect_release(r->effect);
        r->effect = next;
        break;
    }
    case BUDGET:
        mote_world_set_budget(world, on ? (size_t)amount : 0);
        break;
    case TRIM:
        mote_world_trim(world);
        break;
    case PREWARM:
        mote_prewarm(world, id, amount / 20);
        break;
    default:
        mote_seek(world, id, amount / 20);
    }
}

// What an instance is culled by must contain it, and what the budget takes for its count must not be too few.
static void check_estimates(const twins *t) {
    const rig *r = t->rigs[0];
    mote_instance *instance = mote_world_find(r->world, r->id);
    mote_bounds box, reach = mote_instance_reach(instance);
    if (mote_instance_is_steady(instance) && mote_get_bounds(r->world, r->id, &box)) {
        bool inside = box.min_x >= reach.min_x && box.min_y >= reach.min_y && box.max_x <= reach.max_x &&
                      box.max_y <= reach.max_y;
        assert_same(t, inside, true, "reach and bounds");
    }
    size_t most = mote_instance_most_particles(mote_world_find(t->rigs[1]->world, r->id));
    assert_same(t, rig_count(r, r->id) <= most, true, "peak and count");
}

static void any_change_finds_a_sleeper_as_it_would_have_been(void **state) {
    twins *t = *state;
    int met_asleep[CHANGE_COUNT] = {0};
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint32_t random = seed;
        start(t, seed, false);
        for (int twin = 0; twin < 2; twin++) {
            rig *r = t->rigs[twin];
            mote_set_parent(r->world, rig_play_effect(r, endless_effect(r, seed)), t->parent);
        }
        for (int round = 0; round < 16; round++) {
            change what = (change)random_below(&random, CHANGE_COUNT);
            bool on = random_below(&random, 3) == 0;
            float amount = (float)random_below(&random, 101);
            met_asleep[what] += is_asleep(t->rigs[1], t->rigs[1]->id);
            for (int twin = 0; twin < 2; twin++) {
                rig *r = t->rigs[twin];
                make_change(t, r, what, on, amount);
            }
            if (random_below(&random, 4) == 0) {
                continue;
            }
            run(t, 1, TICK);
            run(t, MOTE_UPDATES_BEFORE_SLEEP, 0.0001);
            for (uint32_t frames = random_below(&random, 20); frames > 0; frames--) {
                run(t, 1, 0.23);
                check_estimates(t);
            }
        }
        compare(t);
    }
    for (int what = 0; what < CHANGE_COUNT; what++) {
        assert_true(met_asleep[what] >= 10);
    }
}

// The twin that is awake is drawn whole. Of its quads, the other may leave out only those that are out of view.
static void a_passing_camera_misses_nothing(void **state) {
    twins *t = *state;
    size_t seen = 0;
    for (uint32_t seed = 0; seed < 64; seed++) {
        start(t, seed, false);
        for (int twin = 0; twin < 2; twin++) {
            rig *r = t->rigs[twin];
            mote_set_scale(r->world, rig_play_effect(r, endless_effect(r, seed)), seed % 2 ? -2 : 1, 1);
        }
        for (int frame = 0; frame < 260; frame++) {
            const float half = 150, x = 6000 * cosf((float)frame / 40);
            mote_transform view;
            run(t, 1, 0.03);
            size_t in_view[2] = {0, 0};
            for (int n = 0; n < 2; n++) {
                rig *r = t->rigs[n];
                mote_world_make_view(r->world, SIZED(mote_camera, .x = x, .width = 2 * half, .height = 2 * half),
                                     &view);
                for (size_t k = 0, count = 4 * rig_draw(r, SIZED(mote_draw_options, .view = n ? &view : NULL));
                     k < count; k++) {
                    in_view[n] += fabsf(r->vertices[k].x - x) < half && fabsf(r->vertices[k].y) < half;
                }
            }
            assert_same(t, in_view[0], in_view[1], "vertices in view");
            seen += in_view[0];
        }
    }
    assert_true(seen > 10000 && t->slept > 2000);
}

static size_t draw_from(rig *r, float x) {
    mote_transform view;
    rig_update(r, TICK);
    mote_world_make_view(r->world, SIZED(mote_camera, .x = x, .width = 4000, .height = 4000), &view);
    return rig_draw(r, SIZED(mote_draw_options, .view = &view));
}

static void only_what_a_camera_is_heading_for_wakes_early(void **state) {
    rig *r = *state;
    const mote_id ahead = rig_play(r, FIRE), behind = rig_play_effect(r, r->effect);
    mote_teleport(r->world, ahead, 2600, 0);
    mote_teleport(r->world, behind, -2600, 0);
    for (int frame = 0; frame < 200; frame++) {
        draw_from(r, 0);
    }
    assert_true(is_asleep(r, ahead) && is_asleep(r, behind));
    assert_int_equal(draw_from(r, 30), 0);
    assert_true(!is_asleep(r, ahead) && is_asleep(r, behind));
}

static void a_hidden_instance_sleeps_in_view_and_a_visible_one_does_not(void **state) {
    rig *r = *state;
    mote_id hidden = rig_play(r, FIRE), visible = rig_play_effect(r, r->effect);
    mote_set_visible(r->world, hidden, false);
    for (int frame = 0; frame < 200; frame++) {
        rig_update(r, TICK);
        assert_true(is_asleep(r, hidden) && (frame == 0 || !is_asleep(r, visible)));
        rig_draw(r, NULL);
    }
    mote_set_visible(r->world, hidden, true);
    size_t quads = r->list.quad_count;
    assert_int_equal(rig_draw(r, NULL), 2 * quads);
    assert_memory_equal(r->vertices, r->vertices + 4 * quads, 4 * quads * sizeof(mote_vertex));
}

// Played tick by tick, this year would be two billion ticks of fifty particles.
static void a_year_asleep_costs_one_life_to_wake(void **state) {
    rig *r = *state;
    const double day = 86400;
    rig_reset(r, SIZED(mote_world_options, .max_catch_up = day));
    rig_play(r, FIRE ", 'ribbon': {'length': 0.2}");
    rig_update(r, 1);
    rig_draw(r, NULL);
    rig_run(r, 2, 60);
    rig_run(r, 365 * day, 1 / day);
    assert_true(is_asleep(r, r->id));
    size_t count = rig_count(r, r->id);
    assert_int_equal(rig_read(r, 0), count);
    assert_int_equal(r->particles[count - 1].id, (3 + 365 * day) * 50 - 1);
    uint64_t woken = rig_hash(r);
    mote_seek(r->world, r->id, 3 + 365 * day);
    assert_int_equal(rig_hash(r), woken);
}

static void a_sleeper_gives_up_its_pool(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 5000, 'capacity': 6000");
    rig_run(r, 1, 60);
    rig_read(r, 0);
    assert_true(r->world->recycler.used_bytes > 5000 * 32);
    rig_run(r, 5, 60);
    assert_true(r->world->recycler.used_bytes < 1024);
    assert_int_equal(rig_count(r, r->id), 5000);
}

static void what_must_come_on_time_never_sleeps(void **state) {
    rig *r = *state;
    const char *const reasons[] = {
        "'events': {'death': true}",
        "'cues': [{'name': 'late', 'time': 2.5}]",
        ("'spawns': [{'emitter': 'b'}]" AND "'name': 'b', 'events': {'birth': true}"),
        "'duration': 2",
        "'capacity': 5",
        "'collision': {'world': true}",
    };
    const size_t events[] = {30, 1, 30, 0, 0, 0};
    for (size_t n = 0; n < COUNT_OF(reasons); n++) {
        rig_reset(r, NULL);
        mote_set_visible(r->world, rig_play(r, "%s", reasons[n]), false);
        for (int frame = 1; frame <= 240; frame++) {
            size_t before = r->event_count;
            rig_update(r, TICK);
            assert_false(is_asleep(r, r->id));
            assert_int_equal(mote_is_finished(r->world, r->id), n == 3 && frame >= 180);
            for (; before < r->event_count; before++) {
                assert_near(r->events[before].time, frame * TICK, TICK + 1e-5);
            }
        }
        assert_int_equal(r->event_count, events[n]);
    }
}

static void a_sleeper_that_is_stopped_or_given_events_acts_on_time(void **state) {
    rig *r = *state;
    mote_id stopped = mote_play(r->world, rig_effect(r, "'rate': 10"), 0, 0), watched = rig_play_effect(r, r->effect);
    rig_run(r, 9.05, 60);
    assert_true(is_asleep(r, stopped) && is_asleep(r, watched));
    mote_stop(r->world, stopped);
    assert_true(mote_override_number(r->world, watched, NULL, MOTE_PROP_EVENTS_DEATH, 1));
    rig_run(r, 0.94, 60);
    assert_false(mote_is_finished(r->world, stopped));
    rig_run(r, 0.02, 60);
    assert_int_equal(rig_counters(r).instances, 1);
    assert_int_equal(r->event_count, 10);
    assert_near(r->events[0].time, 9.1, 1e-5);
}

#define TWIN_TEST(test) cmocka_unit_test_setup_teardown(test, open_twins, close_twins)

int main(void) {
    const struct CMUnitTest tests[] = {
        TWIN_TEST(random_effects_wake_as_if_they_had_played),
        TWIN_TEST(presets_wake_as_if_they_had_played),
        TWIN_TEST(any_change_finds_a_sleeper_as_it_would_have_been),
        TWIN_TEST(a_passing_camera_misses_nothing),
        RIG_TEST(only_what_a_camera_is_heading_for_wakes_early),
        RIG_TEST(a_hidden_instance_sleeps_in_view_and_a_visible_one_does_not),
        RIG_TEST(a_year_asleep_costs_one_life_to_wake),
        RIG_TEST(a_sleeper_gives_up_its_pool),
        RIG_TEST(what_must_come_on_time_never_sleeps),
        RIG_TEST(a_sleeper_that_is_stopped_or_given_events_acts_on_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
