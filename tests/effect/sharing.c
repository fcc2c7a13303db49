// Emitters share equal outlines and frame sets, and an effect that asks for too many different ones is refused as soon
// as it passes a limit.
#include "base/limits.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
#include "mote/load.h"
#include "sim/world.h"
#include "support/allocator.h"
#include "support/scratch.h"
#include "support/test.h"

#include <math.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 1024
};

static mote_report report;

// Clear, but for every `period`th pixel of a row; all clear for 0.
static void write_picture(const char *name, int period) {
    static uint8_t pixels[SIDE * SIDE * 4];
    for (int n = 0; n < SIDE * SIDE; n++) {
        memset(pixels + 4 * (size_t)n, period > 0 && n % period == 0 ? 255 : 0, 4);
    }
    assert_true(stbi_write_png(scratch_path(name), SIDE, SIDE, 4, pixels, SIDE * 4));
}

static int write_pictures(void **state) {
    (void)state;
    write_picture("clear.png", 0);
    write_picture("line.png", SIDE);
    write_picture("stripes.png", 2);
    return 0;
}

// `keys` has single quotes for double ones, and each # in it becomes the emitter's number, counting from 1.
static mote_effect *load(int emitters, const char *keys) {
    char *text = malloc((size_t)emitters * (3 * strlen(keys) + 4) + 64), *end = text;
    assert_non_null(text);
    end += sprintf(end, "{\"mote\": 1, \"emitters\": [");
    for (int n = 1; n <= emitters; n++) {
        *end++ = '{';
        for (const char *at = keys; *at; at++) {
            end += *at == '#' ? sprintf(end, "%d", n) : sprintf(end, "%c", *at == '\'' ? '"' : *at);
        }
        end += sprintf(end, n < emitters ? "}," : "}]}");
    }
    mote_effect *effect = mote_effect_load_memory(text, (size_t)(end - text), scratch_path("effect"), NULL, &report);
    free(text);
    return effect;
}

static mote_effect *must_load(int emitters, const char *keys) {
    mote_effect *effect = load(emitters, keys);
    assert_string_equal(report.error, "");
    assert_non_null(effect);
    return effect;
}

// `head`, then `count` of `item` with commas between, then `tail`. An item may print its number twice.
static const char *with_list(const char *head, const char *item, int count, const char *tail) {
    static char keys[1 << 17];
    char *end = keys + sprintf(keys, "%s", head);
    for (int n = 0; n < count; n++) {
        end += sprintf(end, item, n, n % 2);
        *end++ = ',';
    }
    sprintf(end - 1, "%s", tail);
    return keys;
}

static void assert_all_share(const mote_effect *effect) {
    assert_non_null(effect->emitters[0]->outline);
    for (int n = 1; n < effect->emitter_count; n++) {
        assert_ptr_equal(effect->emitters[n]->outline, effect->emitters[0]->outline);
        assert_ptr_equal(effect->emitters[n]->frame_set, effect->emitters[0]->frame_set);
    }
}

static void equal_shapes_and_textures_are_made_once(void **state) {
    (void)state;
    static const char *const cases[] = {
        "'shape': {'type': 'pixels', 'atlas': 'stripes.png', 'rotation': #}, 'offset': {'x': #}",
        "'shape': {'type': 'pixels', 'atlas': 'clear.png'}",
        "'shape': {'type': 'pixels', 'spread': 'edge'}, 'texture': {'image': 'line.png'}",
        "'shape': {'type': 'pixels'}, 'texture': {'atlas': {'file': 'line.png', 'columns': 64, 'rows': 64}}",
        "'shape': {'type': 'pixels', 'atlas': ['line.png', 'clear.png']}",
        "'shape': {'type': 'polygon', 'points': [[0, 0], [9, 0], [0, 9]]}",
        "'shape': {'type': 'mesh', 'points': [[0, 0], [9, 0], [0, 9]], 'indices': [0, 1, 2]}",
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        mote_effect *effect = must_load(MOTE_MAX_EMITTERS, cases[n]);
        assert_all_share(effect);
        mote_effect_release(effect);
    }
}

#define GRID "'atlas': {'file': 'line.png', 'columns': 2, 'rows': 2}"

static void what_differs_is_not_shared(void **state) {
    (void)state;
    static const struct {
        const char *keys;
        bool same_outline, same_frame_set;
    } cases[] = {
        {"'shape': {'type': 'pixels', 'width': #}", false, true},
        {"'shape': {'type': 'pixels', 'frame': '#', " GRID "}", false, true},
        {"'shape': {'type': 'path', 'points': [[0, 0], [9, #]]}", false, true},
        {"'shape': {'type': 'path', 'points': [[0, 0], [9, 0], [0, 9]], 'indices': [0, #]}", false, true},
        {"'shape': {'type': 'pixels'}, 'texture': {'frames': ['#'], " GRID "}", false, false},
        {"'shape': {'type': 'pixels'}, 'texture': {'atlas': {'file': 'line.png', 'rows': #}}", false, false},
        {"'shape': {'type': 'pixels', 'frame': '0'}, 'texture': {'frames': ['#'], " GRID "}", true, false},
        {"'shape': {'type': 'pixels'}, 'texture': {'weights': [#], " GRID "}", true, false},
        {"'shape': {'type': 'pixels'}, 'texture': {'clips': [{'fps': 1}, {'fps': #}], " GRID "}", true, false},
    };
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        mote_effect *effect = must_load(2, cases[n].keys);
        assert_int_equal(effect->emitters[0]->outline == effect->emitters[1]->outline, cases[n].same_outline);
        assert_int_equal(effect->emitters[0]->frame_set == effect->emitters[1]->frame_set, cases[n].same_frame_set);
        mote_effect_release(effect);
    }
}

static void setting_and_overriding_share_too(void **state) {
    (void)state;
    mote_effect *effect = must_load(MOTE_MAX_EMITTERS, "'texture': {'image': 'line.png'}");
    assert_true(mote_effect_set_number(effect, MOTE_ALL_EMITTERS, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_PIXELS));
    assert_all_share(effect);
    assert_true(mote_effect_set_number(effect, 7, MOTE_PROP_SHAPE_WIDTH, 5));
    assert_ptr_not_equal(effect->emitters[7]->outline, effect->emitters[0]->outline);
    assert_true(mote_effect_set_number(effect, 7, MOTE_PROP_SHAPE_WIDTH, 0));
    assert_all_share(effect);

    mote_world *world = mote_world_create(NULL);
    mote_id id = mote_play(world, effect, 0, 0);
    assert_true(mote_override_number(world, id, NULL, MOTE_PROP_SHAPE_WIDTH, 5));
    const mote_track *tracks = mote_world_edit(world, id)->tracks;
    assert_ptr_not_equal(tracks[0].emitter->outline, effect->emitters[0]->outline);
    for (int reloads = 0; reloads < 2; reloads++) {
        tracks = mote_world_edit(world, id)->tracks;
        assert_ptr_equal(tracks[MOTE_MAX_EMITTERS - 1].emitter->outline, tracks[0].emitter->outline);
        assert_true(mote_world_replace_effect(world, effect, effect));
    }
    mote_world_destroy(world);
    mote_effect_release(effect);
}

static void a_table_does_not_outlive_its_allocator(void **state) {
    (void)state;
    test_allocator memory;
    test_allocator_init(&memory);
    mote_effect *effect = mote_effect_create(NULL), *source = mote_effect_create(&memory.allocator);
    assert_true(mote_effect_set_number(source, 0, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_PIXELS));
    assert_int_equal(mote_effect_add_emitter(effect, source, 0, NULL), 1);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_SHAPE_TYPE, MOTE_SHAPE_PIXELS));
    assert_true(mote_effect_remove_emitter(effect, 1, NULL));
    mote_effect_release(source);
    assert_int_equal(memory.live_bytes, 0);
    mote_effect_release(effect);
}

// The error names the first emitter past the limit, so those before it passed and none after it was made.
static void assert_refused_after(int accepted, const char *cause, const char *keys) {
    char place[32];
    snprintf(place, sizeof place, "emitters[%d].", accepted);
    assert_null(load(MOTE_MAX_EMITTERS, keys));
    assert_contains(report.error, cause);
    assert_contains(report.error, place);
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
}

static void too_many_different_shapes_are_refused(void **state) {
    (void)state;
    assert_refused_after(MOTE_MAX_EFFECT_SHAPE_PIXELS / (SIDE * SIDE), "the pixels of the different shapes",
                         "'shape': {'type': 'pixels', 'atlas': 'clear.png', 'width': #}");
    assert_refused_after(MOTE_MAX_EFFECT_PIECES / (SIDE * SIDE / 2), "the pieces of the different shapes",
                         "'shape': {'type': 'pixels', 'atlas': 'stripes.png', 'width': #}");
    assert_refused_after(MOTE_MAX_EFFECT_POLYGON_POINTS / 512, "the points of the different polygons",
                         with_list("'shape': {'type': 'polygon', 'points': [", "[%d,%d]", 511, ", [0, -#]]}"));
}

#define LARGE_GRID "'atlas': {'file': 'line.png', 'columns': 128, 'rows': 128}"

static void too_many_different_frames_are_refused(void **state) {
    (void)state;
    const int frames = 128 * 128;
    assert_refused_after(MOTE_MAX_EFFECT_FRAMES / (16 * frames), "the frames of the different textures",
                         with_list("'texture': {" LARGE_GRID ", 'weights': [#], 'frames': [", "'*'", 16, "]}"));
    assert_refused_after(MOTE_MAX_EFFECT_PATTERN_TESTS / (512 * frames), "patterns times",
                         with_list("'texture': {" LARGE_GRID ", 'weights': [#], 'frames': [", "'9999*'", 512, "]}"));
    assert_refused_after(0, "patterns times",
                         with_list("'texture': {" LARGE_GRID ", 'frames': [", "'9999*'", 8192, "]}"));
    // The unknown key makes each grid another.
    assert_refused_after(MOTE_MAX_PACKED_FRAMES / frames, "grids and lists",
                         "'texture': {'atlas': {'file': 'line.png', 'columns': 128, 'rows': 128, 'n': #}}");
    assert_refused_after(MOTE_MAX_PACKED_PIXELS / (SIDE * SIDE), "grids and lists",
                         "'texture': {'atlas': {'file': 'line.png', 'columns': 1, 'n': #}}");
}

// What can be made can be saved and loaded again.
static void an_edit_past_a_limit_changes_nothing(void **state) {
    (void)state;
    const int most = MOTE_MAX_EFFECT_SHAPE_PIXELS / (SIDE * SIDE);
    mote_effect *effect = must_load(most + 1, "'shape': {'atlas': 'line.png', 'width': #}");
    const mote_value pixels = {.size = sizeof pixels, .number = MOTE_SHAPE_PIXELS};
    assert_false(mote_effect_set(effect, MOTE_ALL_EMITTERS, MOTE_PROP_SHAPE_TYPE, 0, &pixels, &report));
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    assert_null(effect->emitters[0]->outline);

    for (int n = 0; n <= most; n++) {
        assert_int_equal(mote_effect_set(effect, n, MOTE_PROP_SHAPE_TYPE, 0, &pixels, &report), n < most);
    }
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    assert_null(effect->emitters[most]->outline);

    mote_effect *other = must_load(1, "'shape': {'type': 'pixels'}");
    assert_int_equal(mote_effect_add_emitter(effect, other, 0, &report), -1);
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    mote_effect_release(other);
    mote_effect_release(effect);
}

static void pixels_are_read_upright_however_the_frame_is_stored(void **state) {
    (void)state;
    enum {
        PAGE = 16,
        WIDTH = 12,
        HEIGHT = 10
    };
    uint8_t page[PAGE * PAGE * 4], upright[WIDTH * HEIGHT * 4];
    for (size_t n = 0; n < sizeof page; n++) {
        page[n] = (uint8_t)(n * n * 37 >> 3);
    }
    const mote_picture picture = {.size = sizeof picture, .pixels = page, .width = PAGE, .height = PAGE};
    for (mote_turn_kind turn = 0; turn < 4; turn++) {
        const mote_frame frame = {.size = sizeof frame,
                                  .name = "a",
                                  .x = 3,
                                  .y = 2,
                                  .width = 7,
                                  .height = 5,
                                  .turn = turn,
                                  .trim_left = 2,
                                  .trim_top = 1,
                                  .source_width = WIDTH,
                                  .source_height = HEIGHT};
        mote_value atlas = {.size = sizeof atlas, .atlas = mote_atlas_create(&picture, &frame, 1, NULL, NULL)};
        mote_effect *effect = must_load(1, "'shape': {'type': 'pixels'}");
        assert_true(mote_effect_set(effect, 0, MOTE_PROP_SHAPE_ATLAS, 0, &atlas, NULL));
        assert_true(mote_atlas_copy_frame(atlas.atlas, 0, false, upright));

        const mote_region region = mote_atlas_region(atlas.atlas, 0);
        const mote_outline *outline = effect->emitters[0]->outline;
        assert_true(outline->count > 3);
        int covered[HEIGHT][WIDTH] = {0};
        for (const mote_piece *run = outline->pieces; run < outline->pieces + outline->count; run++) {
            int x = (int)lroundf(run->start.x + region.pivot_x * WIDTH);
            int y = (int)lroundf(region.pivot_y * HEIGHT - run->start.y);
            for (int n = 0; n < (int)run->across.x; n++) {
                covered[y][x + n]++;
            }
        }
        for (int n = 0; n < WIDTH * HEIGHT; n++) {
            assert_int_equal(covered[n / WIDTH][n % WIDTH], upright[4 * n + 3] >= 128);
        }
        mote_atlas_release(atlas.atlas);
        mote_effect_release(effect);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_shapes_and_textures_are_made_once),
        cmocka_unit_test(what_differs_is_not_shared),
        cmocka_unit_test(setting_and_overriding_share_too),
        cmocka_unit_test(a_table_does_not_outlive_its_allocator),
        cmocka_unit_test(too_many_different_shapes_are_refused),
        cmocka_unit_test(too_many_different_frames_are_refused),
        cmocka_unit_test(an_edit_past_a_limit_changes_nothing),
        cmocka_unit_test(pixels_are_read_upright_however_the_frame_is_stored),
    };
    return cmocka_run_group_tests(tests, write_pictures, NULL);
}
