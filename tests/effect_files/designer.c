// Particle Designer's keys, and each thing that the four engines read differently.
#include "effect_files/loading.h"

#define COCOS MOTE_DIALECT_COCOS2DX
#define CREATOR MOTE_DIALECT_CREATOR
#define SOLAR MOTE_DIALECT_SOLAR2D
#define STARLING MOTE_DIALECT_STARLING

// Later keys replace these.
static loaded load(mote_dialect dialect, const char *keys) {
    const char *base = "{'maxParticles': 100, 'particleLifespan': 2, 'duration': -1, 'startParticleSize': 20, "
                       "'finishParticleSize': 20,"
                       "'blendFuncSource': 770, 'blendFuncDestination': 771, 'textureFileName': 'rgba.png', %s}";
    return load_text(fill_in(base, keys), &(mote_load_options){.size = sizeof(mote_load_options), .dialect = dialect});
}

// What the converted file has in each dialect, in the order of mote_dialect. "-key" lacks it, "!text" fails with it.
typedef struct difference {
    const char *keys, *expected[4];
} difference;

static void check_differences(const difference *rows, size_t count) {
    for (const difference *row = rows; row < rows + count; row++) {
        for (int i = 0; i < 4; i++) {
            loaded result = load((mote_dialect)(COCOS + i), row->keys);
            const char *expected = row->expected[i];
            const char *where = expected[0] == '!' ? result.report.error : result.saved;
            bool is_there = strstr(where, fill_in(expected + (expected[0] == '-' || expected[0] == '!'), "")) != NULL;
            if (!*where || is_there == (expected[0] == '-')) {
                fail_msg("%s in dialect %d: expected %s, got %s%s", row->keys, COCOS + i, expected, result.saved,
                         result.report.error);
            }
        }
    }
}

#define CHECK(...)                                                                                                     \
    do {                                                                                                               \
        const difference rows[] = {__VA_ARGS__};                                                                       \
        check_differences(rows, sizeof rows / sizeof rows[0]);                                                         \
    } while (0)
#define ALL(expected)                                                                                                  \
    { expected, expected, expected, expected }
#define UP_DOWN(up, down)                                                                                              \
    { up, up, down, down }

static void two_engines_have_y_down_and_all_spin_clockwise(void **state) {
    (void)state;
    CHECK({"'angle': 90, 'angleVariance': -10", UP_DOWN("'angle': [80, 100]", "'angle': [-100, -80]")},
          {"'gravityx': 3, 'gravityy': 5", UP_DOWN("{'x': 3, 'y': 5}", "{'x': 3, 'y': -5}")},
          {"'tangentialAcceleration': 7", UP_DOWN("'tangentialAcceleration': 7", "'tangentialAcceleration': -7")},
          {"'radialAcceleration': 7, 'radialAccelVariance': 1", ALL("'radialAcceleration': [6, 8]")},
          {"'emitterType': 1, 'angle': 90, 'rotatePerSecond': 30",
           UP_DOWN("'angle': 270, 'speed': 30", "'angle': 90, 'speed': -30")},
          {"'rotationStart': 10, 'rotationEnd': 50, 'rotationEndVariance': 5",
           ALL("'rotation': {'start': 10, 'end': [45, 55]}")},
          {"'sourcePositionx': 160, 'sourcePositiony': 240", ALL("-offset")},
          {"'sourcePositionVariancex': -7", ALL("'shape': {'type': 'box', 'width': 14}")},
          {"'emitterType': 1, 'sourcePositionVariancex': 7", ALL("-shape")});
}

static void only_cocos2dx_multiplies_by_y_coord_flipped(void **state) {
    (void)state;
    CHECK({"'yCoordFlipped': -1, 'speed': 50", {"'speed': -50", "'speed': 50", "'speed': 50", "'speed': 50"}},
          {"'yCoordFlipped': -1, 'gravityx': 2", {"'x': -2", "'x': 2", "'x': 2", "'x': 2"}},
          {"'yCoordFlipped': -1, 'radialAcceleration': 4", {"tion': -4", "tion': 4", "tion': 4", "tion': 4"}},
          {"'yCoordFlipped': 0, 'speed': 50", {"-speed", "'speed': 50", "'speed': 50", "'speed': 50"}},
          {"'yCoordFlipped': -1, 'emitterType': 1, 'angle': 90",
           {"'angle': 90", "'angle': 270", "'angle': 90", "'angle': 90"}});
}

static void rate_life_and_capacity_differ(void **state) {
    (void)state;
    CHECK(
        {"'particleLifespanVariance': 3", ALL("'life': [-1, 5]")},
        {"'maxParticles': 100.9", {"'rate': 50,", "'rate': 50,", "'rate': 50,", "'rate': 49.5,"}},
        {"'emissionRate': 7", {"'rate': 50,", "'rate': 7,", "'rate': 50,", "'rate': 49.5,"}},
        {"'particleLifespan': 0", {"'rate': 6000,", "'rate': 6000,", "'life': 0.05", "'life': 0.01"}},
        {"'particleLifespan': 0, 'emissionRate': 7", {"'rate': 6000,", "'rate': 7,", "'rate': 2000,", "'rate': 9900,"}},
        {"'maxParticles': 0", {"'capacity': 0", "'capacity': 0", "'capacity': 1,", "'capacity': 0"}},
        {"'maxParticles': 20000", {"'capacity': 20000", "'capacity': 20000", "'capacity': 20000", "'capacity': 16383"}},
        {"'duration': -1", ALL("-duration")}, {"'duration': 0.49", ALL("'duration': 0.5,")},
        {"'duration': 0", ALL("'duration': 0.016666668")},
        {"'duration': -2", {"'duration': 0.016", "'duration': 0.016", "'duration': 0.016", "-duration"}});
    loaded capped = load(STARLING, "'maxParticles': 20000");
    assert_warned(capped, "16383");
    loaded ignored = load(COCOS, "'emissionRate': 7");
    assert_warned(ignored, "emissionRate: ignored, as in cocos2d-x");
}

static void sentinels_and_floors_differ(void **state) {
    (void)state;
    CHECK({"'startParticleSizeVariance': 5, 'finishParticleSize': -1",
           {"'size': [15, 25]", "'size': [15, 25]", "'end': -1}", "'end': -1, 'floor': 0.1}"}},
          {"'emitterType': 1, 'maxRadius': 40, 'minRadius': -1",
           {"'radius': 40,", "'radius': 40,", "'end': -1, 'floor': 0}", "'end': -1}"}},
          {"'speed': 10, 'speedVariance': 30",
           {"'speed': [-20, 40]", "'speed': [-20, 40]", "{'range': [-20, 40], 'floor': 0}", "'speed': [-20, 40]"}},
          {"'speed': -10", {"'speed': -10", "'speed': -10", "-speed", "'speed': -10"}},
          {"'emitterType': 1, 'configName': 'a', 'maxRadius': 4.5",
           {"'start': 4,", "'start': 4.5", "'start': 4.5", "'start': 4.5"}},
          {"'emitterType': 2, 'speed': 5", UP_DOWN("!emitterType: 2", "'speed': 5")},
          {"'rotationIsDir': true", UP_DOWN("'align': 'launch'", "-align")},
          {"'rotationIsDir': true, 'rotationStart': 30, 'rotationEnd': 50",
           UP_DOWN("{'start': 0, 'end': 20}", "{'start': 30, 'end': 50}")});
}

static void colours_are_clamped_at_different_times(void **state) {
    (void)state;
    CHECK({"'startColorRed': 1, 'startColorVarianceRed': 1",
           {"-Overshoot", "-Overshoot", "-Overshoot", "'colorOvershoot': true"}},
          {"'startColorRed': 1, 'startColorVarianceRed': 1", ALL("'start': ['#00000000', [2, 0, 0, 0]]")},
          {"'startColorRed': 0.5", {"[0.5, 0, 0, 0]", "'#7f000000'", "[0.5, 0, 0, 0]", "[0.5, 0, 0, 0]"}});
}

static void pictures_are_sized_and_particles_follow_differently(void **state) {
    (void)state;
    CHECK({"'angle': 0", {"'fit': 'square'", "-fit", "'fit': 'square'", "'fit': 'width'"}},
          {"'angle': 0", {"-space", "'space': 'parent'", "-space", "-space"}}, {"'positionType': 0", ALL("-space")},
          {"'positionType': 2", {"-space", "'space': 'local'", "-space", "-space"}},
          {"'absolutePosition': true", {"-space", "'parent'", "'space': 'local'", "-space"}},
          {"'emitterType': 1", {"-space", "'parent'", "-space", "'space': 'local'"}});
}

#define PAIR(source, destination) "'blendFuncSource': " #source ", 'blendFuncDestination': " #destination
// One white pixel with straight alpha.
#define EMBEDDED_TIFF                                                                                                  \
    ", 'textureFileName': '', 'textureImageData': 'TU0AKgAAAAz///+AAAkBAAADAAAAAQABAAABAQADAAAAAQABAAABAgADAAAA"       \
    "AQAIAAABAwADAAAAAQABAAABBgADAAAAAQACAAABEQADAAAAAQAIAAABFQADAAAAAQAEAAABFwADAAAAAQAEAAABUgADAAAAAQACAAAAAAAA'"
#define BOTH_ALPHAS_TWICE "{'source': 'srcAlpha', 'destination': 'one'}"
#define ALPHA_TWICE "{'source': 'srcAlpha', 'destination': 'one', 'premultiplyColor': false}"

static void blends_keep_their_engines_premultiplying(void **state) {
    (void)state;
    write_picture("grey.png", 4, 4, 2);
    write_picture("opaque.png", 4, 4, 3);
    CHECK(
        {PAIR(770, 1), {ALPHA_TWICE, "'blend': 'additive'", ALPHA_TWICE, BOTH_ALPHAS_TWICE}},
        {PAIR(770, 772), {ALPHA_TWICE, "'blend': 'additive'", ALPHA_TWICE, BOTH_ALPHAS_TWICE}},
        {PAIR(1, 771),
         {"-blend", "{'premultiplyColor': false, 'premultiplyTexture': false}", "{'premultiplyColor': false}",
          "-blend"}},
        {PAIR(770, 1) ", 'textureFileName': 'opaque.png'",
         {"'additive'", "'additive'", "'additive'", BOTH_ALPHAS_TWICE}},
        {PAIR(1, 1), {"'custom'", "'custom'", "'custom'", "'additive'"}},
        {PAIR(770, 1) ", 'textureFileName': 'grey.png'", {"'additive'", "'additive'", ALPHA_TWICE, BOTH_ALPHAS_TWICE}},
        {PAIR(1, 771) ", 'textureFileName': 'grey.png'", {"-blend", "'custom'", "'custom'", "-blend"}},
        {PAIR(1, 1) ", 'startColorAlpha': 1, 'finishColorAlpha': 1",
         {"'additive'", "'custom'", "'additive'", "'additive'"}},
        {PAIR(770, 1) EMBEDDED_TIFF, {ALPHA_TWICE, "'additive'", ALPHA_TWICE, BOTH_ALPHAS_TWICE}},
        {PAIR(1, 771) EMBEDDED_TIFF, {"-blend", "'custom'", "'custom'", "-blend"}},
        {PAIR(770, 1) EMBEDDED_TIFF, ALL("'data': 'TU0A")},
        {PAIR(0, 0), {"'source': 'zero'", "-blend", "'source': 'zero'", "'source': 'zero'"}},
        {PAIR(2, 4),
         {"'destination': 'one',", "-blend", "'source': 'zero', 'destination': 'zero'", "!blendFuncSource: 2"}},
        {PAIR(776, 773), {"'zero', 'destination': 'zero'", "'source': 'zero'", "'source': 'zero'", "!776"}},
        {PAIR('SOURCE_ALPHA', 'ONE'), {ALPHA_TWICE, "'additive'", ALPHA_TWICE, BOTH_ALPHAS_TWICE}});
}

static void creator_3_particles_are_free_unless_told(void **state) {
    (void)state;
    static const char *const marks[] = {"'spriteFrameUuid': 'ea7c@f9941'", "'textureUuid': 'ea7c@6c48a'", PAIR(2, 1),
                                        PAIR(1, 4)};
    for (size_t i = 0; i < sizeof marks / sizeof marks[0]; i++) {
        loaded absent = load(CREATOR, marks[i]);
        assert_lacks(absent, "'space'");
        loaded relative = load(CREATOR, fill_in("'positionType': 1, %s", marks[i]));
        assert_has(relative, "'space': 'parent'");
    }
    loaded creator_2 = load(CREATOR, "'spriteFrameUuid': 'ea7c', " PAIR(1, 1));
    assert_has(creator_2, "'space': 'parent'");
}

static const char *dialect_of(const char *text, const char *insert) {
    return load_text(fill_in(text, insert), NULL).format;
}

static void the_dialect_is_told_from_the_file(void **state) {
    (void)state;
    const char *plist =
        "<plist><dict><key>maxParticles</key><integer>5</integer><key>%s</key><string>-1</string></dict></plist>";
    assert_string_equal(dialect_of(plist, "yCoordFlipped"), "cocos2d-x");
    assert_string_equal(dialect_of(plist, "emissionRate"), "creator");
    assert_string_equal(dialect_of(plist, "spriteFrameUuid"), "creator");
    assert_string_equal(dialect_of(plist, "textureUuid"), "creator");
    assert_string_equal(dialect_of("{'maxParticles': 5, 'yCoordFlipped': %s}", "1"), "cocos2d-x");
    assert_string_equal(dialect_of("{'maxParticles': 5, 'yCoordFlipped': %s}", "-1"), "solar2d");
    assert_string_equal(dialect_of("<particleEmitterConfig/>", ""), "starling");
}

static void a_pex_is_the_same_keys_in_its_own_spellings(void **state) {
    (void)state;
    loaded pex = load_text(
        fill_in("<particleEmitterConfig><texture name='rgba.png'/><maxParticles value='11'/>"
                "<particleLifeSpan value='2'/><particleLifespan value='9'/><particleLifeSpanVariance value='0.5'/>"
                "<gravity x='1' y='2'/><sourcePositionVariance x='3' y='4'/><duration value='-1.00'/>"
                "<startColor red='1' green='0' blue='0' alpha='1'/><finishColorVariance red='0' green='0' blue='0.25' "
                "alpha='0'/>"
                "<FinishParticleSizeVariance value='2'/><finishParticleSizeVariance value='7'/><finishParticleSize "
                "value='10'/>"
                "<animation><isAnimated value='1'/><loops value='2'/></animation></particleEmitterConfig>",
                ""),
        NULL);
    assert_has(pex, "'rate': 5,");
    assert_has(pex, "'life': [1.5, 2.5]");
    assert_has(pex, "'gravity': {'x': 1, 'y': -2}");
    assert_has(pex, "'width': 6, 'height': 8");
    assert_has(pex, "'end': [8, 12]");
    assert_has(pex, "{'start': '#ff0000', 'end': [[0, 0, -0.25, 0], [0, 0, 0.25, 0]]}");
    assert_has(pex, "'image': 'rgba.png'");
    assert_warned(pex, "animation: this key is not read");
    assert_int_equal(pex.report.warning_count, 1);
}

static void the_named_file_comes_before_the_embedded_picture(void **state) {
    (void)state;
    for (mote_dialect dialect = COCOS; dialect <= STARLING; dialect++) {
        loaded named = load(dialect, fill_in("'textureFileName': 'Images\\\\RGBA.png', 'textureImageData': '%s'",
                                             picture_data(2, 2, 4)));
        assert_has(named, scratch_ignores_case() ? "'image': 'RGBA.png'" : "'image': 'rgba.png'");
        loaded embedded =
            load(dialect, fill_in("'textureFileName': 'gone.png', 'textureImageData': '%s'", picture_data(2, 2, 4)));
        assert_has(embedded, fill_in("'image': {'data': '%s'}", picture_data(2, 2, 4)));
        assert_int_equal(embedded.report.warning_count, 0);
        loaded neither = load(dialect, "'textureFileName': 'gone.png', 'textureImageData': 'H4sIAAAA'");
        assert_warned(neither, "texture not found: gone.png");
        assert_lacks(neither, "image");
    }
}

static void a_uuid_finds_its_picture_through_the_meta_files(void **state) {
    (void)state;
    const char *plist = fill_in("<plist><dict><key>maxParticles</key><integer>5</integer><key>spriteFrameUuid</key>"
                                "<string>472df5d3-35e7-4184-9e6c-7f41bee65ee3</string></dict></plist>",
                                "");
    write_picture("assets/fx/star.png", 4, 4, 4);
    scratch_write_text("assets/fx/star.png.meta",
                       fill_in("{'uuid': '11111111-35e7-4184-9e6c-7f41bee65ee3', 'subMetas': {'star': {'uuid': "
                               "'472df5d3-35e7-4184-9e6c-7f41bee65ee3'}}}",
                               ""));
    loaded found = load_text(
        plist, &(mote_load_options){.size = sizeof(mote_load_options), .meta_folder = scratch_path("assets")});
    loaded lost = load_text(plist, NULL);
    assert_has(found, "'image': 'assets/fx/star.png'");
    assert_warned(lost, "texture not found");
}

static void three_extra_keys_give_it_an_atlas(void **state) {
    (void)state;
    write_sheet();
    CHECK({"'atlas': 'sheet.json', 'textureType': 'MULTI', 'textureMode': 'random'",
           ALL("'atlas': 'sheet.json', 'mode': 'random'")},
          {"'atlas': 'sheet.json', 'textureType': 1, 'textureMode': 0", ALL("'type': 'multi'")},
          {"'atlas': 'sheet.json'", ALL("'type': 'single'")},
          {"'textureType': 'MANY'", ALL("!textureType: use SINGLE")});
    scratch_write_text("broken.json", "{\"frames\": {");
    loaded broken = load(COCOS, "'atlas': 'broken.json', 'textureType': 1");
    assert_warned(broken, "texture not found");
    assert_has(broken, "'image': 'rgba.png'");
}

static void only_keys_that_are_used_must_be_numbers(void **state) {
    (void)state;
    CHECK({"'maxRadius': '__maxRadius__', 'speed': ' 12.5 '", ALL("'speed': 12.5")},
          {"'emitterType': 1, 'maxRadius': '__maxRadius__'", ALL("!maxRadius")}, {"'speed': 1e999", ALL("!speed")},
          {"'maxParticles': -1", ALL("!maxParticles")},
          {"'maxParticles': 16777217", {"!16777216", "!16777216", "!16777216", "'capacity': 16383"}});
}

static void what_is_repaired_or_ignored_is_reported(void **state) {
    (void)state;
    loaded result = load(COCOS, "'particleLifespan': 99999, 'speedVariation': 3, 'gravitiy': 1");
    assert_has(result, "'life': 3600");
    assert_warned(result, "life: 99999");
    assert_warned(result, "gravitiy: this key is not read; did you mean");
    assert_int_equal(result.report.warning_count, 3);
    loaded null = load(COCOS, "'duration': null");
    assert_warned(null, "duration: null");
    assert_int_equal(load(COCOS, "'metaData': {'a': 1}, 'blendAdditive': 0").report.warning_count, 0);
}

static int write_texture(void **state) {
    (void)state;
    return write_picture("rgba.png", 8, 4, 4) == NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_engines_have_y_down_and_all_spin_clockwise),
        cmocka_unit_test(only_cocos2dx_multiplies_by_y_coord_flipped),
        cmocka_unit_test(rate_life_and_capacity_differ),
        cmocka_unit_test(sentinels_and_floors_differ),
        cmocka_unit_test(colours_are_clamped_at_different_times),
        cmocka_unit_test(pictures_are_sized_and_particles_follow_differently),
        cmocka_unit_test(blends_keep_their_engines_premultiplying),
        cmocka_unit_test(creator_3_particles_are_free_unless_told),
        cmocka_unit_test(the_dialect_is_told_from_the_file),
        cmocka_unit_test(a_pex_is_the_same_keys_in_its_own_spellings),
        cmocka_unit_test(the_named_file_comes_before_the_embedded_picture),
        cmocka_unit_test(a_uuid_finds_its_picture_through_the_meta_files),
        cmocka_unit_test(three_extra_keys_give_it_an_atlas),
        cmocka_unit_test(only_keys_that_are_used_must_be_numbers),
        cmocka_unit_test(what_is_repaired_or_ignored_is_reported),
    };
    return cmocka_run_group_tests(tests, write_texture, NULL);
}
