// Shifting a world's origin.
#include "sim/world.h"
#include "support/rig.h"

#include <stdlib.h>

#define DRIFT "'rate': 30, 'speed': [20, 90], 'angle': [0, 360], 'life': 1.5, 'ribbon': {'length': 0.2, 'points': 4}, "
#define RICH DRIFT "'noise': {'strength': 90, 'size': 70}, 'forces': [{'strength': 30}], 'homing': {'start': 0.5}, "

typedef struct origin {
    float x, y;
} origin;

static const origin SHIFT = {1024, -512};

typedef enum family {
    ALONE,
    CHILD,
    ORPHAN,
    ORPHAN_AT_THE_NEW_ORIGIN,
    FAMILY_COUNT,
} family;

typedef struct script {
    const char *keys, *space;
    family family;
    bool y_down, moves, sleeps;
} script;

static void set_obstacles(const rig *r, float up) {
    static const uint8_t tiles[] = {1, 1, 1};
    assert_true(
        mote_world_set_colliders(r->world, SIZED(mote_collider, .x = 1000, .y = -500 + 30 * up, .width = 900), 1));
    assert_true(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 1, .rows = 3, .x = 1040,
                                                     .y = -800, .tile_width = 50, .tile_height = 200)));
}

// Leaves the vertices in the rig. The game moves its own positions with the origin, as it must.
static void play(rig *r, const script *s, int frames, bool shifts) {
    origin at = {0, 0};
    rig_reset(r, SIZED(mote_world_options, .y_down = s->y_down));
    set_obstacles(r, s->y_down ? 1 : -1);
    mote_id sprite = mote_add_sprite(r->world, r->atlas, NULL), parent = s->family == ALONE ? 0 : sprite;
    mote_teleport(r->world, sprite, SHIFT.x, s->family == ORPHAN_AT_THE_NEW_ORIGIN ? SHIFT.y : -500);
    mote_set_rotation(r->world, sprite, s->family == ORPHAN_AT_THE_NEW_ORIGIN ? 0 : 25);
    mote_set_parent(r->world, rig_play(r, "%s 'space': '%s'", s->keys, s->space), parent);
    origin home = parent ? (origin){-20, 5} : (origin){1000, -500};
    mote_teleport(r->world, r->id, home.x, home.y);
    if (mote_move_force(r->world, r->id, NULL, 0, 900, -400)) {
        mote_set_target(r->world, r->id, 950, -450);
    }
    for (int frame = 0; frame < frames; frame++) {
        mote_remove(r->world, frame == 5 && s->family >= ORPHAN ? sprite : 0);
        if (s->moves) {
            mote_move(r->world, r->id, home.x - (float)frame - (parent ? 0 : at.x), home.y - (parent ? 0 : at.y));
        }
        if (shifts && (frame == 20 || frame == 27)) {
            origin by = frame == 20 ? SHIFT : (origin){-64, 32};
            mote_world_shift_origin(r->world, by.x, by.y);
            mote_world_shift_origin(r->world, NAN, 1);
            at = (origin){at.x + by.x, at.y + by.y};
        }
        if (!s->sleeps) {
            rig_read(r, 0);
        }
        rig_update(r, 1.0 / 30);
        assert_int_equal(mote_world_find(r->world, r->id)->asleep, s->sleeps);
    }
    for (size_t n = 0, count = 4 * rig_draw(r, NULL); n < count; n++) {
        r->vertices[n].x += at.x;
        r->vertices[n].y += at.y;
    }
}

static void assert_unseen(rig *r, const script *s, int frames) {
    play(r, s, frames, false);
    const size_t count = 4 * r->list.quad_count;
    mote_vertex *wanted = r->vertices;
    r->vertices = NULL;
    play(r, s, frames, true);
    assert_true(count > 80);
    float worst = 4 * r->list.quad_count == count ? 0 : INFINITY;
    for (size_t n = 0; n < count && isfinite(worst); n++) {
        worst = fmaxf(worst, hypotf(r->vertices[n].x - wanted[n].x, r->vertices[n].y - wanted[n].y));
    }
    free(wanted);
    if (!(worst < 0.25F)) {
        fail_msg("off by %g at frame %d: %s space, family %d, y down %d, moving %d, %s", worst, frames, s->space,
                 s->family, s->y_down, s->moves, s->keys);
    }
}

static void assert_unseen_anywhere(rig *r, const char *keys) {
    const char *const spaces[] = {"world", "parent", "local"};
    for (int n = 0; n < 3 * FAMILY_COUNT * 4; n++) {
        const script s = {
            keys, spaces[n % 3], (family)(n / 3 % FAMILY_COUNT), n / 3 / FAMILY_COUNT % 2, n / 3 / FAMILY_COUNT / 2,
            false};
        // A moving space carries its particles through obstacles, where rounding decides which side they end up on.
        if (s.moves && n % 3 > 0 && strstr(keys, "collision")) {
            continue;
        }
        assert_unseen(r, &s, 21);
        assert_unseen(r, &s, 45);
    }
}

static void particles_and_ribbons_stay_where_they_were_seen(void **state) {
    assert_unseen_anywhere(*state, DRIFT "'inheritVelocity': 0.5, 'rateByDistance': 0.13, ");
}

static void noise_targets_and_pinned_forces_move_with_the_rest(void **state) {
    assert_unseen_anywhere(*state, RICH);
}

static void colliders_and_tiles_move_with_the_rest(void **state) {
    assert_unseen_anywhere(*state, "'rate': 30, 'speed': 200, 'angle': [-90, 0], 'life': 1.5, "
                                   "'collision': {'world': true}, ");
}

static void a_sleeper_wakes_in_the_shifted_world(void **state) {
    const script s = {DRIFT "'noise': {'strength': 90, 'size': 70}, ", "world", ALONE, false, false, true};
    assert_unseen(*state, &s, 30);
    rig *r = *state;
    mote_transform view;
    mote_world_make_view(r->world, SIZED(mote_camera, .width = 100, .height = 100), &view);
    mote_teleport(r->world, r->id, 9000, 0);
    rig_run(r, 5, 60);
    size_t sprite_alone = rig_draw(r, SIZED(mote_draw_options, .view = &view));
    mote_world_shift_origin(r->world, 9060, 0);
    assert_true(sprite_alone <= 1 && rig_draw(r, SIZED(mote_draw_options, .view = &view)) > 40);
}

static void events_that_are_still_to_be_read_are_shifted(void **state) {
    rig *r = *state;
    rig_reset(r, SIZED(mote_world_options, .y_down = true));
    mote_teleport(r->world, rig_play(r, "'rate': 0, 'cues': [{}]"), 10, 20);
    rig_update(r, TICK);
    // Emitting starts an instance, and its first cue then waits for the next update.
    mote_emit(r->world, mote_play(r->world, r->effect, 30, 40), NULL, 1, NULL);
    mote_world_shift_origin(r->world, 100, 200);
    mote_event event;
    assert_true(mote_world_get_event(r->world, 0, &event, sizeof event));
    assert_at(event, -90, -180, 0);
    rig_update(r, TICK);
    assert_int_equal(r->event_count, 2);
    assert_at(r->events[1], -70, -160, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(particles_and_ribbons_stay_where_they_were_seen),
        RIG_TEST(noise_targets_and_pinned_forces_move_with_the_rest),
        RIG_TEST(colliders_and_tiles_move_with_the_rest),
        RIG_TEST(a_sleeper_wakes_in_the_shifted_world),
        RIG_TEST(events_that_are_still_to_be_read_are_shifted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
