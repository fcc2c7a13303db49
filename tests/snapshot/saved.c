#include "snapshot/saved.h"

static size_t take(const mote_world *world, mote_id id, void *bytes, size_t capacity) {
    return id ? mote_snapshot_instance(world, id, bytes, capacity) : mote_world_snapshot(world, bytes, capacity);
}

saved save(const mote_world *world, mote_id id) {
    saved snapshot = {.size = take(world, id, NULL, 0)};
    assert_true(snapshot.size > 0);
    snapshot.bytes = malloc(snapshot.size);
    assert_non_null(snapshot.bytes);
    assert_int_equal(take(world, id, snapshot.bytes, snapshot.size), snapshot.size);
    return snapshot;
}

void assert_restores(mote_world *world, saved snapshot, const mote_restore_options *options) {
    mote_report report;
    if (!mote_world_restore(world, snapshot.bytes, snapshot.size, options, &report)) {
        fail_msg("%s", report.error);
    }
    assert_string_equal(report.warnings, "");
}

void assert_state(const mote_world *world, saved snapshot) {
    saved now = save(world, 0);
    assert_int_equal(now.size, snapshot.size);
    assert_true(memcmp(now.bytes, snapshot.bytes, now.size) == 0);
    free(now.bytes);
}

mote_world *play_until(const random_game *game, const mote_world_options *options, int frame) {
    mote_world *world = random_game_create_world(game, options);
    assert_non_null(world);
    for (int n = 0; n < frame; n++) {
        random_game_frame(game, world, n);
    }
    return world;
}
