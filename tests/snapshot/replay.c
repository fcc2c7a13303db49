// After a restore, the same calls give the same bits.
#include "snapshot/saved.h"

enum {
    GAMES = 24,
    FRAMES = 240,
};

// In reverse, as no single thread would.
static void *run_tasks(void *user, mote_task *task, void *context, int count) {
    while (count-- > 0) {
        task(context, count);
    }
    return user;
}

static void finish_tasks(void *user, void *handle) {
    (void)user, (void)handle;
}

// Any state that a snapshot loses shows as soon as it matters, since one world never has anything else.
static void a_world_restored_every_frame_keeps_step_with_one_that_never_is(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < GAMES; seed++) {
        random_game game = random_game_load(seed, NULL);
        const mote_restore_options assets = random_game_assets(&game);
        mote_world *plain = play_until(&game, NULL, 0), *restored = play_until(&game, NULL, 0);
        for (int frame = 0; frame < FRAMES; frame++) {
            if (random_game_frame(&game, plain, frame) != random_game_frame(&game, restored, frame)) {
                fail_msg("game %u differs in frame %d", seed, frame);
            }
            saved snapshot = save(restored, 0);
            assert_state(plain, snapshot);
            assert_restores(restored, snapshot, &assets);
            assert_state(restored, snapshot);
            free(snapshot.bytes);
        }
        assert_int_equal(hash_world(plain), hash_world(restored));
        mote_world_destroy(plain);
        mote_world_destroy(restored);
        random_game_release(&game);
    }
}

static uint64_t play_on(const random_game *game, mote_world *world, int first, int end) {
    uint64_t hash = hash_world(world);
    for (int frame = first; frame < end; frame++) {
        hash = hash * 31 + random_game_frame(game, world, frame);
    }
    return hash * 31 + hash_world(world);
}

static void a_rollback_undoes_another_future(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < GAMES; seed++) {
        random_game game = random_game_load(seed, NULL);
        const mote_restore_options assets = random_game_assets(&game);
        mote_world *world = play_until(&game, NULL, 90);
        saved snapshot = save(world, 0);
        uint64_t first_time = play_on(&game, world, 90, 150);
        assert_restores(world, snapshot, &assets);
        assert_true(play_on(&game, world, 1000, 1060) != first_time);
        assert_restores(world, snapshot, &assets);
        assert_int_equal(play_on(&game, world, 90, 150), first_time);
        free(snapshot.bytes);
        mote_world_destroy(world);
        random_game_release(&game);
    }
}

// As in another process, no pointer is shared: the effects and the atlas are made again, and listed in another order.
static void a_saved_game_goes_on_with_other_assets_vectors_and_threads(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < GAMES; seed++) {
        random_game game = random_game_load(seed, NULL), later = random_game_load(seed, NULL), shuffled = later;
        shuffled.effects[0] = later.effects[3];
        shuffled.effects[3] = later.effects[0];
        const mote_restore_options assets = random_game_assets(&shuffled);
        mote_world *world = play_until(&game, NULL, 120);
        saved snapshot = save(world, 0);
        uint64_t expected = play_on(&game, world, 120, 160);
        mote_world_destroy(world);
        random_game_release(&game);
        for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
            const mote_world_options options = {.size = sizeof options,
                                                .seed = 99,
                                                .simd = simd,
                                                .start_tasks = run_tasks,
                                                .finish_tasks = finish_tasks,
                                                .thread_count = (size_t)simd};
            if ((world = random_game_create_world(&later, &options)) != NULL) {
                assert_restores(world, snapshot, &assets);
                assert_int_equal(play_on(&later, world, 120, 160), expected);
                mote_world_destroy(world);
            }
        }
        free(snapshot.bytes);
        random_game_release(&later);
    }
}

static void equal_states_give_equal_bytes_with_any_vectors_and_threads(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < GAMES; seed++) {
        random_game game = random_game_load(seed, NULL), other = random_game_load(seed, NULL);
        const mote_world_options narrow = {.size = sizeof narrow,
                                           .simd = MOTE_SIMD_SCALAR,
                                           .start_tasks = run_tasks,
                                           .finish_tasks = finish_tasks,
                                           .thread_count = 4};
        mote_world *first = play_until(&game, NULL, 0), *second = play_until(&other, &narrow, 0);
        for (int frame = 0; frame < FRAMES / 2; frame++) {
            random_game_frame(&game, first, frame);
            random_game_frame(&other, second, frame);
            saved snapshot = save(first, 0);
            assert_state(second, snapshot);
            free(snapshot.bytes);
        }
        mote_world_destroy(first);
        mote_world_destroy(second);
        random_game_release(&game);
        random_game_release(&other);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_restored_every_frame_keeps_step_with_one_that_never_is),
        cmocka_unit_test(a_rollback_undoes_another_future),
        cmocka_unit_test(a_saved_game_goes_on_with_other_assets_vectors_and_threads),
        cmocka_unit_test(equal_states_give_equal_bytes_with_any_vectors_and_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
