// A restore that is refused, or fails, says why and leaves the world as it was.
#include "snapshot/envelope.h"
#include "snapshot/saved.h"
#include "support/fuzz_snapshot.h"
#include "support/rig.h"

typedef struct fixture {
    test_allocator memory;
    random_game game;
    mote_restore_options assets;
    mote_world *world;
    saved earlier, present;
} fixture;

static fixture *open_fixture(uint32_t seed, int frames) {
    fixture *f = calloc(1, sizeof *f);
    assert_non_null(f);
    test_allocator_init(&f->memory);
    f->game = random_game_load(seed, &f->memory.allocator);
    f->assets = random_game_assets(&f->game);
    f->world = play_until(&f->game, SIZED(mote_world_options, .allocator = &f->memory.allocator), frames);
    f->earlier = save(f->world, 0);
    for (int frame = 0; frame < 8; frame++) {
        random_game_frame(&f->game, f->world, frames + frame);
    }
    f->present = save(f->world, 0);
    return f;
}

static int set_up(void **state) {
    *state = open_fixture(1, 20);
    return 0;
}

static int tear_down(void **state) {
    fixture *f = *state;
    assert_state(f->world, f->present);
    mote_world_destroy(f->world);
    random_game_release(&f->game);
    size_t leaks = f->memory.live_blocks;
    free(f->earlier.bytes);
    free(f->present.bytes);
    free(f);
    assert_int_equal(leaks, 0);
    return 0;
}

static void assert_refused(fixture *f, const void *bytes, size_t size, mote_status status, const char *reason) {
    mote_report report;
    assert_false(mote_world_restore(f->world, bytes, size, &f->assets, &report));
    assert_int_equal(report.status, status);
    assert_contains(report.error, reason);
}

static void other_bytes_are_not_a_snapshot(void **state) {
    const char text[] = "{\"mote\": 1, \"emitters\": [{\"rate\": 10, \"life\": 2}]}";
    assert_refused(*state, text, sizeof text, MOTE_ERROR_INVALID, "not a snapshot");
    assert_refused(*state, text, 0, MOTE_ERROR_INVALID, "not a snapshot");
    assert_refused(*state, NULL, 100, MOTE_ERROR_INVALID, "not a snapshot");
}

static void every_truncation_is_refused_even_with_its_checksum_repaired(void **state) {
    fixture *f = *state;
    for (size_t size = 8; size < f->earlier.size; size++) {
        uint8_t *cut = malloc(size);
        assert_non_null(cut);
        assert_refused(f, memcpy(cut, f->earlier.bytes, size), size, MOTE_ERROR_INVALID, "cut short");
        if (size >= sizeof(mote_snapshot_header)) {
            mote_snapshot_seal(cut, size);
            assert_refused(f, cut, size, MOTE_ERROR_INVALID, "did not write these bytes");
        }
        free(cut);
    }
}

static void every_flipped_bit_is_noticed(void **state) {
    fixture *f = *state;
    for (size_t bit = 0; bit < 8 * f->earlier.size; bit++) {
        mote_report report;
        f->earlier.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_false(mote_world_restore(f->world, f->earlier.bytes, f->earlier.size, &f->assets, &report));
        assert_true(bit / 8 < offsetof(mote_snapshot_header, checksum) || strstr(report.error, "damaged"));
        f->earlier.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

static void another_release_or_format_is_unsupported(void **state) {
    fixture *f = *state;
    mote_snapshot_header *header = (void *)f->earlier.bytes;
    header->format++;
    assert_refused(f, header, f->earlier.size, MOTE_ERROR_UNSUPPORTED, "another version");
    header->format--;
    header->release = 70203;
    assert_refused(f, header, f->earlier.size, MOTE_ERROR_UNSUPPORTED, "mote 7.2.3");
}

static void worlds_and_instances_are_not_mistaken_for_each_other(void **state) {
    fixture *f = *state;
    mote_id id;
    assert_true(mote_world_get_instances(f->world, &id, 1) > 0);
    saved instance = save(f->world, id);
    assert_refused(f, instance.bytes, instance.size, MOTE_ERROR_INVALID, "use mote_restore_instance");
    mote_report report;
    assert_int_equal(mote_restore_instance(f->world, id, f->earlier.bytes, f->earlier.size, &f->assets, &report), 0);
    assert_contains(report.error, "use mote_world_restore");
    assert_int_equal(mote_restore_instance(f->world, id + 1000, instance.bytes, instance.size, &f->assets, &report), 0);
    assert_contains(report.error, "is gone");
    assert_int_equal(mote_snapshot_instance(f->world, id + 1000, instance.bytes, instance.size), 0);
    free(instance.bytes);
}

static void y_must_point_the_same_way(void **state) {
    mote_world *down = mote_world_create(SIZED(mote_world_options, .y_down = true));
    saved snapshot = save(down, 0);
    assert_refused(*state, snapshot.bytes, snapshot.size, MOTE_ERROR_INVALID, "y_down set");
    free(snapshot.bytes);
    mote_world_destroy(down);
}

static void wrong_arguments_are_refused(void **state) {
    fixture *f = *state;
    assert_int_equal(mote_world_snapshot(NULL, f->earlier.bytes, f->earlier.size), 0);
    assert_false(mote_world_restore(NULL, f->earlier.bytes, f->earlier.size, &f->assets, NULL));
    f->assets.effects = NULL;
    assert_refused(f, f->earlier.bytes, f->earlier.size, MOTE_ERROR_INVALID, "a count but no entries");
    f->assets.size = 0;
    assert_refused(f, f->earlier.bytes, f->earlier.size, MOTE_ERROR_INVALID, "sizeof(mote_restore_options)");
}

static void a_restore_without_memory_changes_nothing(void **state) {
    for (uint32_t seed = 0; seed < 6; seed++) {
        fixture *f = *state = open_fixture(seed, 110);
        size_t failures = 0;
        for (size_t request = 1;; request++) {
            mote_report report;
            mote_world_trim(f->world);
            f->memory.fail_at = f->memory.requests + request;
            f->memory.fail_once = seed % 2;
            size_t refusals = f->memory.refusals;
            bool restored = mote_world_restore(f->world, f->earlier.bytes, f->earlier.size, &f->assets, &report);
            f->memory.fail_at = 0;
            assert_int_equal(report.status, restored ? MOTE_OK : MOTE_ERROR_MEMORY);
            assert_state(f->world, restored ? f->earlier : f->present);
            failures += !restored;
            if (restored) {
                assert_restores(f->world, f->present, &f->assets);
            }
            if (f->memory.refusals == refusals) {
                break;
            }
        }
        assert_true(failures > 20);
        tear_down(state);
    }
}

// A short run of what `make fuzz/snapshots` does.
static void forged_content_is_refused_or_safe_to_play(void **state) {
    (void)state;
    enum {
        RECIPES = 1500
    };
    int restored = 0;
    for (uint64_t n = 0; n < RECIPES; n++) {
        const uint64_t recipe[] = {mote_hash64(n, 0), mote_hash64(n, 1)};
        restored += fuzz_snapshot((const uint8_t *)recipe, 7 + n % 3 * 4);
    }
    assert_in_range(restored, RECIPES / 10, RECIPES * 9 / 10);
}

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(other_bytes_are_not_a_snapshot),
        FIXTURE_TEST(every_truncation_is_refused_even_with_its_checksum_repaired),
        FIXTURE_TEST(every_flipped_bit_is_noticed),
        FIXTURE_TEST(another_release_or_format_is_unsupported),
        FIXTURE_TEST(worlds_and_instances_are_not_mistaken_for_each_other),
        FIXTURE_TEST(y_must_point_the_same_way),
        FIXTURE_TEST(wrong_arguments_are_refused),
        cmocka_unit_test(a_restore_without_memory_changes_nothing),
        cmocka_unit_test(forged_content_is_refused_or_safe_to_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
