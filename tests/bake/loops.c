// A seamless loop: the frame after the last is the first, and it is as full as the live effect.
#include "bake/baked.h"
#include "bake/player.h"

typedef struct picture {
    mote_vertex vertices[4 * 512];
    size_t count;
} picture;

static void take_picture(bake_player *player, picture *into) {
    mote_draw_list list;
    assert_true(mote_world_prepare_draw(player->world, NULL, &list, sizeof list));
    assert_true(mote_world_write_vertices(player->world, into->vertices, sizeof into->vertices));
    into->count = 4 * list.quad_count;
    for (size_t i = 0; i < into->count; i++) {
        into->vertices[i].x -= bake_player_camera(player, 0);
    }
}

static void check_loop(const char *emitters, double duration, double velocity, size_t fewest, size_t most) {
    mote_effect *effect = mote_effect_load(effect_file("loop.json", emitters), NULL, NULL);
    assert_non_null(effect);
    bake_settings settings = {.fps = 20, .duration = duration, .loop = true, .velocity = {velocity}};
    bake_plan plan;
    mote_report report;
    bake_player player;
    assert_true(bake_make_plan(effect, &settings, &plan, &report) && bake_player_open(&player, effect, &plan, &report));
    static picture first;
    static picture later;
    take_picture(&player, &first);
    for (int i = 0; i < plan.frame_count; i++) {
        bake_player_advance(&player);
        take_picture(&player, &later);
        assert_in_range(later.count / 4, fewest, most);
    }
    assert_int_equal(later.count, first.count);
    for (size_t i = 0; i < first.count; i++) {
        assert_float_equal(later.vertices[i].x, first.vertices[i].x, 0.01);
        assert_float_equal(later.vertices[i].y, first.vertices[i].y, 0.01);
    }
    bake_player_close(&player);
    mote_effect_release(effect);
}

#define SPRAY "\"speed\": [10, 90], \"angle\": [0, 360]"

static void particles_may_outlive_the_loop(void **state) {
    (void)state;
    check_loop("{\"rate\": 20, \"life\": 2.5, " SPRAY "}", 1, 0, 49, 52);
}

static void delay_and_prewarm_leave_no_gap_or_pile(void **state) {
    (void)state;
    check_loop("{\"rate\": 20, \"delay\": 1.5, " SPRAY "}, {\"rate\": 20, \"prewarm\": 3, " SPRAY "}", 1, 0, 39, 43);
}

static void a_burst_on_the_seam_fires_once(void **state) {
    (void)state;
    check_loop("{\"rate\": 0, \"duration\": 0.5, \"loop\": true, \"bursts\": [{}], \"life\": 0.99, " SPRAY "}", 0, 0,
               20, 20);
}

static void a_one_shot_overlaps_its_own_tail(void **state) {
    (void)state;
    check_loop("{\"rate\": 0, \"bursts\": [{}], \"life\": 1.49, " SPRAY "}", 0.5, 0, 30, 30);
}

static void a_full_emitter_is_no_fuller(void **state) {
    (void)state;
    check_loop("{\"rate\": 500, \"capacity\": 40, \"life\": 2, " SPRAY "}", 1, 0, 39, 42);
}

static void the_camera_follows_a_moving_emitter(void **state) {
    (void)state;
    check_loop("{\"rate\": 20, " SPRAY "}", 1, 100, 19, 22);
}

static void a_nested_emitter_is_delayed_and_capped_as_any_other(void **state) {
    (void)state;
    check_loop("{\"delay\": 2.5, \"effect\": {\"emitters\": [{\"rate\": 500, \"capacity\": 40, \"life\": 2, " SPRAY
               "}]}}",
               1, 0, 39, 42);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(particles_may_outlive_the_loop),
        cmocka_unit_test(delay_and_prewarm_leave_no_gap_or_pile),
        cmocka_unit_test(a_burst_on_the_seam_fires_once),
        cmocka_unit_test(a_one_shot_overlaps_its_own_tail),
        cmocka_unit_test(a_full_emitter_is_no_fuller),
        cmocka_unit_test(the_camera_follows_a_moving_emitter),
        cmocka_unit_test(a_nested_emitter_is_delayed_and_capped_as_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
