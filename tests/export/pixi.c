// Writing for @pixi/particle-emitter.
#include "export/exported.h"

#define PIXI(keys, behaviors)                                                                                          \
    "{'lifetime': {'min': 0.5, 'max': 1}, 'frequency': 0.05, 'particlesPerWave': 3, " keys "'behaviors': [" behaviors  \
    "]}"
#define DO(type, config) "{'type': '" type "', 'config': {" config "}}"
#define LIST(key, a, b, c)                                                                                             \
    "'" key "': {'list': [{'time': 0, 'value': " a "}, {'time': 0.3, 'value': " b "}, {'time': 1, 'value': " c "}]}"

// clang-format off
static const char *const sources[] = {
    PIXI("'emitterLifetime': 0.5, 'spawnChance': 0.8, 'addAtBack': true, 'pos': {'x': 3, 'y': 4},",
         DO("moveSpeed", LIST("speed", "200", "50", "10") ", 'minMult': 0.5") ","
         DO("scale", LIST("scale", "0.1", "1", "0.5") ", 'minMult': 0.25") ","
         DO("alpha", LIST("alpha", "0", "1", "0")) ","
         DO("color", LIST("color", "'ff0000'", "'00ff80'", "'102030'")) ","
         DO("rotation", "'minStart': 10, 'maxStart': 80, 'minSpeed': -20, 'maxSpeed': 90, 'accel': 5") ","
         DO("spawnShape", "'type': 'torus', 'data': {'x': 9, 'radius': 30, 'innerRadius': 10, 'affectRotation': true}")),
    PIXI("'ease': [{'s': 0, 'cp': 0.9, 'e': 1}],",
         DO("moveAcceleration", "'minStart': 50, 'maxStart': 90, 'accel': {'x': 5, 'y': 200}, 'maxSpeed': 120, 'rotate': true") ","
         DO("alpha", LIST("alpha", "0", "1", "0")) ","
         DO("spawnShape", "'type': 'rect', 'data': {'x': -5, 'y': 2, 'w': 30, 'h': 8}")),
    PIXI("", DO("moveSpeedStatic", "'min': -90, 'max': -40") ","
             DO("scaleStatic", "'min': 1, 'max': 2") ","
             DO("spawnBurst", "'start': 15, 'spacing': 40, 'distance': 12")),
    PIXI("", DO("noRotation", "'rotation': 30") ","
             DO("spawnShape", "'type': 'polygonalChain', 'data': [[{'x': 0, 'y': 0}, {'x': 9, 'y': 0}, {'x': 9, 'y': 5}],"
                              "[{'x': 20, 'y': 1}, {'x': 30, 'y': 2}]]")),
    ("{'lifetime': {'min': 1, 'max': 1}, 'frequency': 0.01, 'speed': {'start': 100, 'end': 0}, 'noRotation': true,"
     "'startRotation': {'min': 260, 'max': 280}, 'spawnType': 'circle', 'spawnCircle': {'x': 0, 'y': 0, 'r': 9}}"),
};
// clang-format on

static void an_import_goes_back_unchanged(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        exported result = export_to(reopened(effect_from(sources[i])), "back.json");
        assert_lossless(result);
        assert_plays_alike(effect_from(sources[i]), mote_effect_load(result.path, NULL, NULL), 0.02);
    }
}

static void rates_and_bursts_become_waves(void **state) {
    (void)state;
    exported result = export_to(native_effect("'rate': 40, 'duration': 2"), "rate.json");
    assert_lossless(result);
    assert_has(read_back(&result), "'bursts': [{'count': 1, 'interval': 0.025, 'cycles': 80}]");
    result = export_to(native_effect("'rate': 0, 'bursts': [{'count': 30}]"), "once.json");
    assert_lossless(result);
    assert_has(read_back(&result), "'bursts': [{'count': 30, 'interval': 0.01}]");
    result = export_to(native_effect("'rate': 0, 'bursts': [{'count': 30}], 'duration': 2, 'loop': true"), "loop.json");
    assert_has(read_back(&result), "'bursts': [{'count': 30, 'interval': 2, 'cycles': 0}]");
    result = export_to(native_effect("'chance': 0"), "never.json");
    assert_lacks(read_back(&result), "bursts");
}

// Each of these throws, or freezes particles, in version 5.0.10.
static void what_pixi_cannot_play_is_avoided(void **state) {
    (void)state;
    exported result = export_to(native_effect("'alpha': {'start': 0.5, 'end': 0.5}, 'speed': -10,"
                                              "'color': {'start': [0.5, 0.5, 0.5, 1], 'end': [0.501, 0.5, 0.5, 1]},"
                                              "'speedFactor': {'start': 0, 'end': 1}"),
                                "safe.json");
    assert_has(result.text, "'alphaStatic'");
    assert_has(result.text, "'colorStatic'");
    assert_has(result.text, "[{'time': 0, 'value': 0.001}, {'time': 1, 'value': 10}]");
    assert_has(result.text, "{'min': 180, 'max': 180}");
    assert_has(export_to(native_effect("'speed': 10, 'speedFactor': 2"), "level.json").text,
               "{'time': 0.5, 'value': 20}");
}

static void eases_and_steps_become_straight_pieces(void **state) {
    (void)state;
    exported result = export_to(native_effect("'alpha': {'start': 0, 'end': 1, 'ease': 'in'},"
                                              "'size': {'curve': [[0, 32, 'step'], [0.5, 64]]}"),
                                "eased.json");
    assert_has(result.text, "{'time': 0.5, 'value': 0.25}");
    assert_has(result.text, "{'time': 0.4999, 'value': 1}, {'time': 0.5, 'value': 2}, {'time': 1, 'value': 2}");
}

static void frames_keep_their_names_in_a_sheet(void **state) {
    (void)state;
    write_sheet();
    exported result = export_to(native_effect("'size': 8, 'texture': {'atlas': 'sheet.json', 'clips': "
                                              "[{'frames': 'leaf*', 'fps': 12, 'repeat': 'pingPong'}]}"),
                                "zebra.json");
    assert_lossless(result);
    assert_has(result.text, "'framerate': 12, 'loop': true, 'textures': ['leaf1', 'leaf2', 'leaf10', 'leaf2']");
    assert_has(result.text, "{'min': 2, 'max': 2}");
    assert_has(read_back(&result), "'atlas': 'zebra-pixi-sheet.json'");
    assert_noted(export_to(native_effect("'texture': {'atlas': 'sheet.json'}"), "mixed.json"),
                 "larger frames draw larger");

    result =
        export_to(native_effect("'texture': {'atlas': {'file': 'sheet.png', 'columns': 2, 'rows': 1}}"), "grid.json");
    assert_has(result.text, "'textureOrdered', 'config': {'textures': ['grid-pixi-0', 'grid-pixi-1']}");
}

static void approximations_say_what_was_done(void **state) {
    (void)state;
    exported result =
        export_to(native_effect("'shape': {'type': 'circle'}, 'speed': 50, 'drag': 2, 'additive': 0.7,"
                                "'rotation': {'start': 0, 'end': 90}, 'color': {'palette': ['#ff0000', '#0000ff']}"),
                  "near.json");
    assert_noted(result, "shape.spread: became even in radius");
    assert_noted(result, "drag: became a speed curve");
    assert_noted(result, "additive: rounded to an additive blend");
    assert_noted(result, "color: all particles follow its mean");
    assert_has(result.text, "'minSpeed': 90, 'maxSpeed': 90");
    assert_has(result.text, "{'time': 0.5, 'value': 18.394}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_goes_back_unchanged),      cmocka_unit_test(rates_and_bursts_become_waves),
        cmocka_unit_test(what_pixi_cannot_play_is_avoided),   cmocka_unit_test(eases_and_steps_become_straight_pieces),
        cmocka_unit_test(frames_keep_their_names_in_a_sheet), cmocka_unit_test(approximations_say_what_was_done),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
