// Each preset is fit to ship as it is.
#include "presets/presets.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdbool.h>
#include <stdio.h>

static mote_world *play(mote_effect *effect, uint64_t seed, int frames) {
    mote_world *world = mote_world_create(&(mote_world_options){.size = sizeof(mote_world_options), .seed = seed});
    assert_true(mote_play(world, effect, 0, 0) != 0);
    for (int frame = 0; frame < frames; frame++) {
        mote_world_update(world, 1.0 / 60);
    }
    return world;
}

// Makes a draw list, so that quads and batches are counted too, and destroys the world.
static mote_counters final_counters(mote_world *world) {
    mote_draw_list list;
    assert_true(mote_world_prepare_draw(world, NULL, &list, sizeof list));
    mote_counters counters;
    mote_world_get_counters(world, &counters, sizeof counters);
    mote_world_destroy(world);
    return counters;
}

static bool all_emitters_blend_alike(const mote_effect *effect) {
    effect = mote_effect_flattened(effect);
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        mote_value blend;
        assert_true(mote_effect_get(effect, emitter, MOTE_PROP_BLEND, 0, &blend, sizeof blend));
        if (blend.number != MOTE_BLEND_NORMAL && blend.number != MOTE_BLEND_ADDITIVE) {
            return false;
        }
    }
    return true;
}

static void there_are_at_least_sixteen(void **state) {
    const presets *all = *state;
    assert_true(all->count >= 16);
}

static void each_is_written_as_it_would_be_saved(void **state) {
    const presets *all = *state;
    static char text[1 << 16];
    for (size_t n = 0; n < all->count; n++) {
        const char *path = all->files.paths[n];
        assert_in_range(mote_effect_save_memory(all->effects[n], path, text, sizeof text, NULL), 1, sizeof text - 1);
        if (strcmp(text, scratch_read(path, NULL)) != 0) {
            fail_msg("%s is not in saved form; run `mote convert` on it", path);
        }
    }
}

static void each_shows_particles_at_three_tenths_of_a_second(void **state) {
    const presets *all = *state;
    for (size_t n = 0; n < all->count; n++) {
        mote_counters counters = final_counters(play(all->effects[n], 0, 18));
        if (counters.particles < 10 || counters.drawn_quads < 10) {
            fail_msg("%s has only %d particles", all->files.paths[n], (int)counters.particles);
        }
    }
}

static void all_on_the_shared_atlas_draw_in_one_call(void **state) {
    const presets *all = *state;
    mote_world *world = mote_world_create(NULL);
    for (size_t n = 0; n < all->count; n++) {
        if (all_emitters_blend_alike(all->effects[n]) && !strstr(all->files.paths[n], "pixel")) {
            mote_play(world, all->effects[n], 0, 0);
        }
    }
    mote_world_update(world, 0.3);
    mote_counters counters = final_counters(world);
    assert_true(counters.instances >= 16);
    assert_int_equal(counters.batches, 1);
}

static void none_runs_out_of_room(void **state) {
    const presets *all = *state;
    for (size_t n = 0; n < all->count; n++) {
        for (uint64_t seed = 0; seed < 3; seed++) {
            mote_counters counters = final_counters(play(all->effects[n], seed, 900));
            if (counters.skipped_births || counters.dropped_spawns || counters.dropped_events) {
                fail_msg("%s lost %d births, %d spawns and %d events", all->files.paths[n],
                         (int)counters.skipped_births, (int)counters.dropped_spawns, (int)counters.dropped_events);
            }
        }
    }
}

static void one_shots_free_themselves(void **state) {
    (void)state;
    const char *const names[] = {"barrage", "chain-lightning", "coins",     "confetti",     "explosion",
                                 "hit",     "impact",          "level-up",  "magic-circle", "pixel-blast",
                                 "poof",    "shatter",         "shockwave", "slash",        "smoke-bomb"};
    for (size_t n = 0; n < sizeof names / sizeof *names; n++) {
        char path[64];
        snprintf(path, sizeof path, "assets/presets/%s.json", names[n]);
        mote_effect *effect = mote_effect_load(path, NULL, NULL);
        assert_non_null(effect);
        if (final_counters(play(effect, 0, 300)).instances != 0) {
            fail_msg("%s still plays after five seconds", path);
        }
        mote_effect_release(effect);
    }
}

static void the_gallery_lists_each(void **state) {
    const presets *all = *state;
    const char *page = scratch_read("docs/presets.md", NULL);
    for (size_t n = 0; n < all->count; n++) {
        if (!strstr(page, all->files.paths[n])) {
            fail_msg("docs/presets.md has no link to %s", all->files.paths[n]);
        }
    }
}

// A recipe is a whole effect, or one emitter.
static mote_effect *load_recipe(const char *json, int length) {
    char text[2048];
    const char *format = strncmp(json, "{\"mote\"", 7) == 0 ? "%.*s" : "{\"mote\": 2, \"emitters\": [%.*s]}";
    assert_in_range(snprintf(text, sizeof text, format, length, json), 1, sizeof text - 1);
    mote_report report;
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), "assets/presets/recipe.json", NULL, &report);
    assert_string_equal(report.error, "");
    assert_string_equal(report.warnings, "");
    return effect;
}

static void each_recipe_plays_as_printed(void **state) {
    (void)state;
    static const char fence[] = "```json\n";
    int count = 0;
    for (const char *at = scratch_read("docs/recipes.md", NULL); (at = strstr(at, fence)) != NULL; count++) {
        at += strlen(fence);
        mote_effect *effect = load_recipe(at, (int)strcspn(at, "`"));
        assert_true(final_counters(play(effect, 0, 9)).particles > 0);
        mote_effect_release(effect);
    }
    assert_true(count >= 13);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(there_are_at_least_sixteen),
        cmocka_unit_test(each_is_written_as_it_would_be_saved),
        cmocka_unit_test(each_shows_particles_at_three_tenths_of_a_second),
        cmocka_unit_test(all_on_the_shared_atlas_draw_in_one_call),
        cmocka_unit_test(none_runs_out_of_room),
        cmocka_unit_test(one_shots_free_themselves),
        cmocka_unit_test(the_gallery_lists_each),
        cmocka_unit_test(each_recipe_plays_as_printed),
    };
    return cmocka_run_group_tests(tests, presets_load, presets_release);
}
