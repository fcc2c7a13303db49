#include "support/random_effect.h"
#include "support/rig.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 7,
    // What docs/simulation.md asks of the host's threads.
    STACK_BYTES = 128 << 10,
};

typedef struct crew {
    const rig *r;
    size_t thread_count;
    pthread_t threads[MOST_THREADS];
    mote_task *task;
    void *context;
    int count;
    atomic_int next;
    size_t batches, requests;
} crew;

// Last first, so that nothing can lean on the order.
static void *work(void *user) {
    crew *team = user;
    for (int n; (n = atomic_fetch_add(&team->next, 1)) < team->count;) {
        team->task(team->context, team->count - 1 - n);
    }
    return NULL;
}

static void *start_tasks(void *user, mote_task *task, void *context, int count) {
    crew *team = user;
    assert_null(team->task);
    team->task = task;
    team->context = context;
    team->count = count;
    team->batches++;
    team->requests = team->r->memory.requests + team->r->effect_memory.requests;
    atomic_store(&team->next, 0);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
#endif
    for (size_t n = 0; n < team->thread_count; n++) {
        assert_int_equal(pthread_create(&team->threads[n], &attributes, work, team), 0);
    }
    pthread_attr_destroy(&attributes);
    return &team->task;
}

static void finish_tasks(void *user, void *handle) {
    crew *team = user;
    assert_ptr_equal(handle, &team->task);
    for (size_t n = 0; n < team->thread_count; n++) {
        pthread_join(team->threads[n], NULL);
    }
    team->task = NULL;
    assert_int_equal(team->r->memory.requests + team->r->effect_memory.requests, team->requests);
}

static void assert_same_at_any_thread_count(rig *r, void (*populate)(rig *)) {
    const size_t counts[] = {1, 2, 3, MOST_THREADS};
    uint64_t wanted = 0;
    for (size_t n = 0; n < COUNT_OF(counts); n++) {
        crew team = {.r = r, .thread_count = counts[n]};
        rig_reset(r, SIZED(mote_world_options, .start_tasks = start_tasks, .finish_tasks = finish_tasks,
                           .task_user = &team, .thread_count = counts[n]));
        populate(r);
        for (int frame = 0; frame < 8; frame++) {
            mote_move(r->world, r->id, (float)frame * 9, 0);
            mote_set_rotation(r->world, r->id, (float)frame * 5);
            rig_update(r, 0.04);
        }
        size_t update_batches = team.batches;
        mote_counters counters = rig_counters(r);
        uint64_t hash = rig_hash(r) + rig_hash_events(r) + counters.skipped_births + counters.dropped_for_budget;
        assert_true(r->list.quad_count > 10000);
        wanted = n == 0 ? hash : wanted;
        assert_int_equal(hash, wanted);
        assert_int_equal(update_batches > 0 && team.batches > update_batches, counts[n] > 1);
        rig_reset(r, NULL);
    }
}

static void play_many(rig *r) {
    for (uint32_t seed = 0; seed < 40; seed++) {
        mote_id parent = rig_play_effect(r, random_effect(seed, r->atlas, &r->effect_memory.allocator));
        for (int copy = 0; copy < 8; copy++) {
            mote_play_with(r->world, r->effect, SIZED(mote_play_options, .x = (float)copy, .parent = parent));
        }
    }
    mote_world_set_budget(r->world, 6000);
}

static void play_one_big(rig *r) {
    rig_play(r, "'capacity': 30001, 'rate': 150000, 'life': [0.1, 0.4], 'speed': [50, 400], 'angle': [0, 360], "
                "'tangentialAcceleration': [0, 90], 'noise': {'strength': 50}, 'colliders': [{'y': -20}], "
                "'events': {'collision': true}, 'newestFirst': true, 'texture': {'mode': 'random'}");
}

static void play_big_ribbons(rig *r) {
    rig_play(r, BURST(17003) "'speed': [50, 400], 'life': [0.2, 2], 'ribbon': {'length': 0.05, 'points': 2}, "
                             "'size': {'curves': [[[0, 1], [1, 4]], [[0, 5], [1, 9]]]}");
}

static void many_instances_give_the_same_bits(void **state) {
    assert_same_at_any_thread_count(*state, play_many);
}

static void one_big_emitter_gives_the_same_bits(void **state) {
    assert_same_at_any_thread_count(*state, play_one_big);
}

static void big_ribbons_give_the_same_bits(void **state) {
    assert_same_at_any_thread_count(*state, play_big_ribbons);
}

typedef struct player {
    mote_effect *effect;
    uint64_t particles;
} player;

static void *play_alone(void *user) {
    player *alone = user;
    mote_world *world = mote_world_create(NULL);
    for (int n = 0; n < 50; n++) {
        mote_override_number(world, mote_play(world, alone->effect, 0, 0), NULL, MOTE_PROP_LIFE, 9);
        mote_world_update(world, TICK);
    }
    mote_counters counters;
    mote_world_get_counters(world, &counters, sizeof counters);
    alone->particles = counters.particles;
    mote_world_destroy(world);
    return NULL;
}

static void worlds_on_different_threads_share_an_effect(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_RATE, 60));
    player players[2] = {{effect, 0}, {effect, 0}};
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, play_alone, &players[0]), 0);
    play_alone(&players[1]);
    pthread_join(thread, NULL);
    mote_effect_release(effect);
    assert_int_equal(players[0].particles, 50 * 51 / 2);
    assert_int_equal(players[1].particles, 50 * 51 / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(many_instances_give_the_same_bits),
        RIG_TEST(one_big_emitter_gives_the_same_bits),
        RIG_TEST(big_ribbons_give_the_same_bits),
        RIG_TEST(worlds_on_different_threads_share_an_effect),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
