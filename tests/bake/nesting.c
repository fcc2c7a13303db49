// Baking nested effects, driven ones, and beams with a target.
#include "bake/baked.h"
#include "bake/player.h"

#include <stdlib.h>

#define ONE "'rate': 0, 'bursts': [{'count': 1}]"
#define NESTS(emitters) "'effect': {'emitters': [" emitters "]}"

// Single quotes stand for double ones.
static const char *write_effect(const char *emitters) {
    path text = path_format("{'mote': 2, 'parameters': [{'name': 'power'}], 'emitters': [%s]}", emitters);
    for (char *quote = text.text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return scratch_write_text("effect.json", text.text);
}

static effect_timing timing_of(const char *emitters) {
    mote_effect *effect = mote_effect_load(write_effect(emitters), NULL, NULL);
    assert_non_null(effect);
    effect_timing timing = time_effect(effect);
    mote_effect_release(effect);
    return timing;
}

static void a_nested_one_shot_ends_after_its_delay(void **state) {
    (void)state;
    effect_timing timing = timing_of("{'delay': 0.5, " NESTS("{'delay': 0.25, 'duration': 1, 'life': 2}") "}");
    assert_false(timing.endless);
    assert_float_equal(timing.length, 3.75, 1e-6);
}

static void a_spawned_effect_lengthens_its_parent(void **state) {
    (void)state;
    effect_timing timing = timing_of("{" ONE ", 'life': 1.5, 'spawns': [{'emitter': 'boom'}]}, "
                                     "{'name': 'boom', 'delay': 0.25, " NESTS("{'duration': 1, 'life': 2}") "}");
    assert_false(timing.endless);
    assert_float_equal(timing.length, 4.75, 1e-6);
}

static void drivers_may_lengthen_lives_and_give_a_rate(void **state) {
    (void)state;
    effect_timing timing =
        timing_of("{" ONE ", 'life': 2, 'drivers': [{'property': 'life', 'curve': [[0, 3], [1, 1]]}]}");
    assert_float_equal(timing.length, 6, 1e-6);
    assert_true(timing_of("{" ONE ", 'drivers': [{'property': 'rate', 'curve': [[0, 3]], 'apply': 'add'}]}").endless);
}

static void a_minimum_count_never_ends(void **state) {
    (void)state;
    assert_true(timing_of("{'rate': 0, 'minCount': 3}").endless);
}

static void a_loop_keeps_nested_emitters_in_their_order(void **state) {
    (void)state;
    const char *file =
        write_effect("{'size': 3}, {'layer': -1, " NESTS("{'size': 1}, {'size': 4, 'layer': 2}, {'size': 2}") "}");
    mote_effect *effect = mote_effect_load(file, NULL, NULL);
    const bake_settings settings = {.fps = 20, .duration = 0.5, .loop = true};
    bake_plan plan;
    mote_report report;
    bake_player player;
    assert_true(bake_make_plan(effect, &settings, &plan, &report) && bake_player_open(&player, effect, &plan, &report));
    mote_vertex vertices[4 * 64];
    mote_draw_list list;
    assert_true(mote_world_prepare_draw(player.world, NULL, &list, sizeof list));
    assert_true(mote_world_write_vertices(player.world, vertices, sizeof vertices));
    assert_in_range(list.quad_count, 36, 44);
    for (size_t quad = 0; quad < list.quad_count; quad++) {
        const size_t size = 1 + quad / (list.quad_count / 4);
        assert_float_equal(vertices[4 * quad + 1].x - vertices[4 * quad].x, (float)size, 1e-3);
    }
    bake_player_close(&player);
    mote_effect_release(effect);
}

// A frame has two clear pixels on each side.
static void a_bake_takes_set_and_target(void **state) {
    (void)state;
    const char *beam = write_effect("{'size': 10, 'form': {'type': 'beam'}, "
                                    "'drivers': [{'property': 'size', 'by': 'power', 'curve': [[0, 1], [9, 10]]}]}");
    const char *sheet = scratch_path("beam.png");
    must_run("bake", beam, "--set", "power=2", "--target", "120,0", "--move", "50,0", "--loop", "--fps", "2", "-o",
             sheet);
    frame_list frames = read_sheet(sheet);
    free(frames.pixels);
    assert_in_range(frames.height, 34, 36);
    assert_in_range(frames.width, 164, 178);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_nested_one_shot_ends_after_its_delay),
        cmocka_unit_test(a_spawned_effect_lengthens_its_parent),
        cmocka_unit_test(drivers_may_lengthen_lives_and_give_a_rate),
        cmocka_unit_test(a_minimum_count_never_ends),
        cmocka_unit_test(a_loop_keeps_nested_emitters_in_their_order),
        cmocka_unit_test(a_bake_takes_set_and_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
