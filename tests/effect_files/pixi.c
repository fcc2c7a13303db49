#include "effect_files/loading.h"

#include <math.h>

static loaded load_keys(const char *keys) {
    return load_text(fill_in("{'lifetime': {'min': 1, 'max': 2}, 'frequency': 0.25, %s}", keys), NULL);
}

static loaded load_behaviors(const char *behaviors) {
    return load_keys(fill_in("'behaviors': [%s]", behaviors));
}

typedef struct translation {
    const char *from, *to;
} translation;

static void check(loaded (*load)(const char *), const translation *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        loaded result = load(rows[i].from);
        assert_has(result, rows[i].to);
    }
}

#define CHECK(load, ...)                                                                                               \
    do {                                                                                                               \
        const translation rows[] = {__VA_ARGS__};                                                                      \
        check(load, rows, sizeof rows / sizeof rows[0]);                                                               \
    } while (0)
#define BEHAVIOR(type, config) "{'type': '" type "', 'config': {" config "}}"
#define LIST(a, b) "{'list': [{'time': 0, 'value': " #a "}, {'time': 1, 'value': " #b "}]"
#define THREE_KEYS "{'list': [{'time': 0, 'value': 1}, {'time': 0.5, 'value': 0.25}, {'time': 1, 'value': 0}]"

static void waves_are_bursts_from_time_zero(void **state) {
    (void)state;
    CHECK(load_keys, {"'particlesPerWave': 8", "'bursts': [{'count': 8, 'interval': 0.25, 'cycles': 0}]"},
          {"'frequency': 0", "'interval': 1,"}, {"'emitterLifetime': 1", "'cycles': 3}"},
          {"'emitterLifetime': 1.01", "'cycles': 4}"}, {"'frequency': 0.00002", "{'count': 5, 'interval': 0.0001,"},
          {"'spawnChance': 0.05", "'chance': 0.05"}, {"'addAtBack': true", "'newestFirst': true"},
          {"'pos': {'x': 3, 'y': 4}", "'offset': {'x': 3, 'y': -4}"});
    loaded sentinels = load_keys("'spawnChance': 0, 'emitterLifetime': 0, 'maxParticles': 0");
    assert_lacks(sentinels, "chance");
    assert_lacks(sentinels, "duration");
    assert_lacks(sentinels, "capacity");
    loaded too_short = load_keys("'emitterLifetime': 0.25");
    assert_lacks(too_short, "bursts");
    assert_warned(too_short, "nothing is emitted");
}

static void lists_become_curves(void **state) {
    (void)state;
    CHECK(load_behaviors,
          {BEHAVIOR("alpha", "'alpha': " LIST(1, 0) ", 'isStepped': true}"), "'alpha': {'start': 1, 'end': 0}"},
          {BEHAVIOR("alpha", "'alpha': " THREE_KEYS "}"), "'alpha': {'curve': [[0, 1], [0.5, 0.25], [1, 0]]}"},
          {BEHAVIOR("alpha", "'alpha': " THREE_KEYS ", 'isStepped': true}"),
           "[[0, 1], [0.5, 0.25], [1, 0.25]], 'ease': 'step'}"},
          {BEHAVIOR("alpha", "'alpha': " LIST(0, 1) ", 'ease': [{'s': 0, 'cp': 0, 'e': 1}]}"), "[0.5, 0.25], "},
          {BEHAVIOR("scale", "'minMult': 0.5, 'scale': " LIST(2, 4) "}"),
           "'size': {'curves': [[[0, 1], [1, 2]], [[0, 2], [1, 4]]]}"},
          {BEHAVIOR("scaleStatic", "'min': 1, 'max': 3"), "'size': [1, 3],\n      'sizeUnit': 'frames'"},
          {BEHAVIOR("color", "'color': " LIST('0xff8000', '#400000ff') "}"), "{'start': '#ff8000', 'end': '#0000ff'}"},
          {BEHAVIOR("colorStatic", "'color': 'FFCC66'"), "'color': '#ffcc66'"},
          {BEHAVIOR("alphaStatic", "'alpha': 0.5"), "'alpha': 0.5"},
          {BEHAVIOR("blendMode", "'blendMode': 'ADD'"), "'blend': 'additive'"});
    loaded eased = load_keys("'ease': [{'s': 0, 'cp': 0.5, 'e': 0.5}, {'s': 0.5, 'cp': 0.5, 'e': 1}]");
    assert_has(eased, "[0.25, 0.375], ");
    assert_has(eased, "[0.75, 0.625], ");
}

static void motion_is_mirrored_and_rotation_keeps_its_sign(void **state) {
    (void)state;
    CHECK(load_behaviors,
          {BEHAVIOR("rotation", "'minStart': 260, 'maxStart': 280, 'minSpeed': 5, 'maxSpeed': 9, 'accel': 2"),
           "'angle': [-280, -260]"},
          {BEHAVIOR("rotation", "'minSpeed': 5, 'maxSpeed': 9, 'accel': 2"),
           "'spin': [5, 9],\n      'spinAcceleration': 2,\n      'align': 'launch'"},
          {BEHAVIOR("noRotation", "'rotation': 45"), "'rotation': 45\n"},
          {BEHAVIOR("moveSpeed", "'minMult': 0.5, 'speed': " LIST(100, 200) "}"),
           "'speed': [100, 200],\n      'speedFactor': {'start': 0.5, 'end': 1}"},
          {BEHAVIOR("moveSpeedStatic", "'min': -5, 'max': -5"), "'rotation': 180"},
          {BEHAVIOR("moveAcceleration", "'accel': {'x': 1, 'y': 9}, 'maxSpeed': 50"),
           "{'x': 1, 'y': -9, 'upright': true},\n      'speedLimit': 50"},
          {BEHAVIOR("moveAcceleration", "'rotate': true"), "'align': 'velocity'"},
          {BEHAVIOR("spawnBurst", "'start': 10, 'spacing': 45"), "'angle': -10,\n      'angleStep': -45"},
          {BEHAVIOR("spawnBurst", "'spacing': 0"), "'angle': [-360, 0]"});
}

// With and without acceleration, since the simulator keeps places in two ways.
static void a_burst_starts_as_an_even_ring(void **state) {
    (void)state;
    const char *const movers[] = {BEHAVIOR("moveSpeedStatic", "'min': 100, 'max': 100"),
                                  BEHAVIOR("moveAcceleration", "'minStart': 100, 'maxStart': 100, 'maxSpeed': 500")};
    for (int i = 0; i < 2; i++) {
        const char *text =
            fill_in("{'lifetime': {'min': 1, 'max': 1}, 'particlesPerWave': 12, 'pos': {'x': 7, 'y': 0}, 'behaviors': "
                    "[%s, " BEHAVIOR("spawnBurst", "'start': 15, 'spacing': 30, 'distance': 40") "]}",
                    movers[i]);
        mote_effect *effect = mote_effect_load_memory(text, strlen(text), NULL, NULL, NULL);
        mote_world *world = mote_world_create(NULL);
        mote_id id = mote_play(world, effect, 0, 0);
        mote_world_update(world, 0.5);
        mote_particle particles[12];
        assert_int_equal(mote_get_particles(world, id, 0, particles, 12, sizeof particles[0]), 12);
        for (int n = 0; n < 12; n++) {
            double clockwise = (15 + 30 * n) * atan(1) / 45;
            assert_float_equal(particles[n].x, 7 + 90 * cos(clockwise), 0.01);
            assert_float_equal(particles[n].y, -90 * sin(clockwise), 0.01);
            assert_float_equal(remainder(particles[n].rotation - (15.0 + 30 * n), 360), 0, 0.01);
        }
        mote_world_destroy(world);
        mote_effect_release(effect);
    }
}

static void shapes_are_centred_on_the_offset(void **state) {
    (void)state;
    CHECK(load_behaviors,
          {BEHAVIOR("spawnShape", "'type': 'rect', 'data': {'x': 10, 'y': 20, 'w': 4, 'h': 8}"),
           "'offset': {'x': 12, 'y': -24}"},
          {BEHAVIOR("spawnShape", "'type': 'torus', 'data': {'radius': 40, 'innerRadius': 30, 'affectRotation': true}"),
           "{'type': 'ring', 'radius': 40, 'innerRadius': 30, 'spread': 'radius', 'outward': true}"},
          {BEHAVIOR("spawnShape", "'type': 'polygonalChain', 'data': [{'x': 1, 'y': 2}, {'x': 3, 'y': 4}]"),
           "{'type': 'path', 'points': [[1, -2], [3, -4]]}"},
          {BEHAVIOR("spawnShape", "'type': 'polygonalChain', 'data': [[{}, {'x': 1}, {'x': 2}], [{'x': 5}, {'x': 6}]]"),
           "'indices': [0, 1, 1, 2, 3, 4]"});
}

static void old_keys_mean_what_version_5_makes_of_them(void **state) {
    (void)state;
    CHECK(load_keys, {"'scale': {'start': 2, 'end': 2, 'minimumScaleMultiplier': 0.5}", "'size': [1, 2]"},
          {"'minimumSpeedMultiplier': 0.5, 'speed': " LIST(8, 8) "}", "'speed': [4, 8]"},
          {"'speed': {'start': 8, 'end': 2}, 'acceleration': {'x': 0, 'y': 1}",
           "'speed': 8,\n      'gravity': {'y': -1, 'upright': true},\n      'size'"},
          {"'acceleration': {'x': 1, 'y': 0}", "'align': 'velocity'"},
          {"'spawnType': 'ring', 'spawnCircle': {'r': 9, 'minR': 4}",
           "'innerRadius': 4, 'spread': 'radius', 'outward': true"},
          {"'spawnType': 'circle', 'spawnCircle': {'r': 9, 'minR': 4}",
           "{'type': 'circle', 'radius': 9, 'spread': 'radius'}"},
          {"'spawnType': 'burst', 'angleStart': 5, 'particleSpacing': 30", "'angleStep': -30"});
    loaded old = load_keys("'maxSpeed': 5, 'noRotation': true");
    assert_lacks(old, "speedLimit");
    assert_lacks(old, "align");
    assert_warned(old, "texture not found");
    loaded both = load_keys("'behaviors': [], 'alpha': {'start': 1, 'end': 0}");
    assert_lacks(both, "alpha");
}

static void textures_are_loose_pictures_or_frames_of_a_sheet_beside_it(void **state) {
    (void)state;
    write_picture("a.png", 4, 4, 4);
    write_picture("b.png", 8, 4, 4);
    write_sheet();
    CHECK(load_behaviors, {BEHAVIOR("textureSingle", "'texture': 'a.png'"), "'texture': {'image': 'a.png'}"},
          {BEHAVIOR("textureOrdered", "'textures': ['b.png', 'a.png', 'b.png']"),
           "{'atlas': ['a.png', 'b.png'], 'frames': ['b.png', 'a.png', 'b.png']}"},
          {BEHAVIOR("textureRandom", "'textures': ['spark', 'leaf2']"),
           "{'atlas': 'sheet.json', 'frames': ['spark', 'leaf2'], 'mode': 'random'}"},
          {BEHAVIOR("animatedSingle",
                    "'anim': {'framerate': -1, 'loop': true, 'textures': [{'texture': 'leaf1', 'count': 2}, 'spark']}"),
           "'clips': [{'frames': ['leaf1', 'leaf1', 'spark'], 'repeat': 'once'}]"},
          {BEHAVIOR(
               "animatedRandom",
               "'anims': [{'textures': ['a.png']}, {'framerate': 12, 'loop': true, 'textures': ['b.png', 'a.png']}]"),
           "{'frames': 'a.png', 'fps': 60, 'repeat': 'once'},\n        {'frames': ['b.png', 'a.png'], 'fps': 12}"});
    loaded partly = load_behaviors(BEHAVIOR("textureRandom", "'textures': ['lost.png', 'a.png', 'gone.png']"));
    assert_has(partly, "{'atlas': ['a.png', 'gone.png', 'lost.png'], 'frames': ['lost.png', 'a.png', 'gone.png']");
    assert_warned(partly, "texture not found");
    loaded again = load_text(partly.saved, NULL);
    assert_string_equal(again.saved, partly.saved);
}

static void a_name_may_be_a_frame_of_a_registered_atlas(void **state) {
    (void)state;
    mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    mote_atlas *atlas = mote_atlas_load_grid(write_picture("far/away.png", 8, 8, 4), 2, 2, NULL, NULL);
    assert_true(mote_cache_register(options.cache, atlas));
    loaded result = load_text(fill_in("{'lifetime': {'min': 1, 'max': 1}, 'behaviors': [%s]}",
                                      BEHAVIOR("textureOrdered", "'textures': ['3', '1']")),
                              &options);
    assert_int_equal(result.report.warning_count, 0);
    assert_has(result, "'frames': ['3', '1']");
    loaded again = load_text(result.saved, &options);
    assert_int_equal(again.report.warning_count, 0);
    assert_string_equal(again.saved, result.saved);
    mote_atlas_release(atlas);
    mote_cache_destroy(options.cache);
}

static void what_cannot_carry_over_is_named(void **state) {
    (void)state;
    loaded result = load_behaviors(BEHAVIOR("movePath", "'path': 'sin(x)', 'speed': " LIST(5, 5) "}") ", " BEHAVIOR(
        "wobble", "") ", " BEHAVIOR("blendMode", "'blendMode': 'overlay'"));
    assert_has(result, "'speed': 5");
    assert_warned(result, "movePath");
    assert_warned(result, "wobble");
    assert_warned(result, "overlay");
}

static void bad_files_name_the_key(void **state) {
    (void)state;
    const translation rows[] = {
        {"'lifetime': 3", "lifetime"},
        {"'lifetime': {'min': null, 'max': 1}", "lifetime"},
        {"'alpha': {'start': 1, 'end': null}", "alpha"},
        {"'frequency': 'often'", "frequency"},
        {"'color': {'start': 'red', 'end': 'blue'}", "color"},
        {"'alpha': {'list': []}", "alpha"},
        {"'behaviors': {}", "behaviors"},
        {"'behaviors': [" BEHAVIOR("spawnShape", "'type': 'star'") "]", "star"},
        {"'maxParticles': 1e9", "16777216"},
        {"'behaviors': [" BEHAVIOR("animatedSingle", "'anim': {'textures': [{'texture': 'a', 'count': 1e9}]}") "]",
         "65535"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        loaded result = load_keys(rows[i].from);
        assert_contains(result.report.error, rows[i].to);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waves_are_bursts_from_time_zero),
        cmocka_unit_test(lists_become_curves),
        cmocka_unit_test(motion_is_mirrored_and_rotation_keeps_its_sign),
        cmocka_unit_test(a_burst_starts_as_an_even_ring),
        cmocka_unit_test(shapes_are_centred_on_the_offset),
        cmocka_unit_test(old_keys_mean_what_version_5_makes_of_them),
        cmocka_unit_test(textures_are_loose_pictures_or_frames_of_a_sheet_beside_it),
        cmocka_unit_test(a_name_may_be_a_frame_of_a_registered_atlas),
        cmocka_unit_test(what_cannot_carry_over_is_named),
        cmocka_unit_test(bad_files_name_the_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
