// Writing a plist or a .pex.
#include "export/exported.h"

#include <stdio.h>

#define KEY(name, tag, value) "<key>" name "</key>\n\t<" tag ">" value "</" tag ">"
#define WHOLE(name, value) KEY(name, "integer", value)
#define PLIST(keys) "<plist><dict>" keys "</dict></plist>"
#define COMMON                                                                                                         \
    "'maxParticles': 60, 'particleLifespan': 0.9, 'particleLifespanVariance': 0.3, 'duration': 0.6, 'angle': 70.5,"    \
    "'angleVariance': 20, 'startParticleSize': 20, 'startParticleSizeVariance': 7.25, 'finishParticleSize': -1,"       \
    "'rotationStart': 10, 'rotationEnd': 200, 'rotationEndVariance': 45, 'startColorRed': 0.9,"                        \
    "'startColorVarianceRed': 0.3, 'startColorAlpha': 1, 'finishColorBlue': 0.4, 'blendFuncSource': 770,"              \
    "'blendFuncDestination': 1, 'textureFileName': 'wide.png',"
#define GRAVITY                                                                                                        \
    "'speed': 100, 'speedVariance': 30, 'gravityx': 5, 'gravityy': -80.1, 'radialAcceleration': 20,"                   \
    "'tangentialAcceleration': -15, 'tangentialAccelVariance': 5, 'sourcePositionVariancex': 12"
#define RADIUS "'emitterType': 1, 'maxRadius': 90.5, 'maxRadiusVariance': 10, 'minRadius': 5, 'rotatePerSecond': 120"

static mote_effect *load_as(const char *path, mote_dialect dialect) {
    return mote_effect_load(path, &(mote_load_options){.size = sizeof(mote_load_options), .dialect = dialect}, NULL);
}

static void an_import_goes_back_to_its_engine_unchanged(void **state) {
    (void)state;
    static const char *const sources[] = {"{" COMMON GRAVITY "}", "{" COMMON RADIUS "}"};
    write_picture("wide.png", 8, 4);
    for (mote_dialect dialect = MOTE_DIALECT_COCOS2DX; dialect <= MOTE_DIALECT_STARLING; dialect++) {
        for (int i = 0; i < 4; i++) {
            const char *source = scratch_write_text("source.json", quoted(sources[i % 2]));
            exported result =
                export_for(reopened(load_as(source, dialect)), i < 2 ? "back.plist" : "back.pex", dialect);
            if (i < 2) {
                assert_lossless(result);
            }
            assert_plays_alike(load_as(source, dialect), load_as(result.path, dialect), 1e-4);
        }
    }
}

static void a_flipped_file_that_faces_its_heading_goes_back(void **state) {
    (void)state;
    const char *source =
        scratch_write_text("flipped.json", quoted("{" COMMON GRAVITY ", 'yCoordFlipped': -1, 'rotationIsDir': true}"));
    exported result = export_to(load_as(source, MOTE_DIALECT_COCOS2DX), "flipped.plist");
    assert_lossless(result);
    assert_has(result.text, WHOLE("yCoordFlipped", "-1"));
    assert_plays_alike(load_as(source, MOTE_DIALECT_COCOS2DX), load_as(result.path, MOTE_DIALECT_AUTO), 1e-4);
}

static void a_creator_file_keeps_its_dialect_and_a_missing_picture_its_name(void **state) {
    (void)state;
    const char *source = PLIST(WHOLE("maxParticles", "30") WHOLE("particleLifespan", "1") WHOLE(
        "emissionRate", "200") KEY("spriteFrameUuid", "string", "u-1") KEY("textureFileName", "string", "lost.png"));
    exported result = export_to(reopened(effect_from(source)), "creator.plist");
    assert_has(result.text, WHOLE("emissionRate", "200"));
    assert_has(result.text, WHOLE("positionType", "1"));
    assert_has(result.text, "u-1");
    assert_has(result.text, "lost.png");

    write_picture("new.png", 4, 4);
    mote_effect *effect = effect_from(source);
    mote_value picture = {.size = sizeof picture, .atlas = mote_atlas_load(scratch_path("new.png"), NULL, NULL)};
    assert_true(mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_IMAGE, 0, &picture, NULL));
    mote_atlas_release(picture.atlas);
    result = export_to(effect, "creator.plist");
    assert_has(result.text, "creator-plist.png");
    assert_lacks(result.text, "u-1");
}

static void the_rate_becomes_a_capacity(void **state) {
    (void)state;
    exported result = export_to(native_effect("'rate': 50, 'life': [1, 3], 'duration': 2, 'loop': true"), "rate.plist");
    assert_lossless(result);
    assert_has(result.text, WHOLE("maxParticles", "100"));
    assert_has(result.text, WHOLE("duration", "-1"));
    assert_has(export_to(native_effect("'rate': 50, 'life': 2"), "rate.pex").text, "<maxParticles value='101'/>");
    assert_noted(export_to(native_effect("'rate': 50, 'life': 2, 'capacity': 20"), "rate.plist"),
                 "capacity: the rate is 10 a second in place of 50");

    result = export_to(native_effect("'rate': 0, 'bursts': [{'count': 40}]"), "burst.plist");
    assert_noted(result, "bursts: spread evenly");
    assert_has(result.text, KEY("duration", "real", "0.06"));
    assert_has(read_back(&result), "'rate': 600");
}

static void a_curve_becomes_its_nearest_line(void **state) {
    (void)state;
    exported result = export_to(native_effect("'alpha': {'curve': [[0, 0], [0.5, 1], [1, 0]]},"
                                              "'size': {'curve': [[0, 10], [0.5, 20], [1, 30]]}"),
                                "curve.plist");
    assert_noted(result, "alpha: opacity became the nearest straight line, from 0.49 to 0.49");
    assert_lacks(result.report.warnings, "size");
    assert_has(read_back(&result), "'size': {'start': 10, 'end': 30}");
}

static void approximations_say_what_was_done(void **state) {
    (void)state;
    exported result = export_to(native_effect("'shape': {'type': 'circle', 'radius': 30}, 'offset': {'y': 7},"
                                              "'speed': 100, 'drag': 1, 'spin': 90, 'space': 'local'"),
                                "near.pex");
    assert_noted(result, "near.pex: shape.type: became the filled, upright box round it, 60 by 60");
    assert_noted(result, "offset.y: -7 is added to sourcePositiony");
    assert_noted(result, "drag: speed and accelerations are scaled");
    assert_noted(result, "space: particles stay where they were born");
    assert_has(result.text, "<speed value='63.2121'/>");
    assert_has(result.text, "<rotationEnd value='90'/>");
}

static void read_pixels(const char *name, int side, uint8_t *pixels) {
    mote_atlas *picture = mote_atlas_load(scratch_path(name), NULL, NULL);
    mote_frame frame;
    assert_true(mote_atlas_get_frame(picture, 0, &frame, sizeof frame));
    assert_true(frame.source_width == (float)side && frame.source_height == (float)side);
    assert_true(mote_atlas_copy_frame(picture, 0, false, pixels));
    mote_atlas_release(picture);
}

static void the_picture_is_changed_so_that_cocos_draws_it_as_mote_does(void **state) {
    (void)state;
    uint8_t pixels[4][4][4];
    write_picture("flat.png", 4, 2);
    exported result = export_to(native_effect("'texture': {'image': 'flat.png'}"), "padded.plist");
    assert_lossless(result);
    read_pixels("padded-plist.png", 4, &pixels[0][0][0]);
    for (int y = 0; y < 4; y++) {
        assert_int_equal(pixels[y][3][3], y == 1 || y == 2 ? 128 : 0);
    }

    // SRC_ALPHA is needed for the fade, and would apply the picture's alpha a second time.
    result =
        export_to(native_effect("'texture': {'image': 'flat.png'}, 'blend': 'additive', 'alpha': 0.5"), "add.plist");
    assert_lossless(result);
    assert_has(result.text, WHOLE("blendFuncSource", "770"));
    read_pixels("add-plist.png", 4, &pixels[0][0][0]);
    assert_memory_equal(pixels[1][0], ((uint8_t[]){128, 128, 128, 255}), 4);
}

static void each_engine_gets_its_own_blend_pair(void **state) {
    (void)state;
    static const char *const blends[] = {"normal", "additive", "multiply", "screen"};
    for (int i = 0; i < 4; i++) {
        char keys[64];
        snprintf(keys, sizeof keys, "'alpha': 0.5, 'blend': '%s'", blends[i]);
        exported result = export_to(native_effect(keys), "blend.pex");
        assert_lossless(result);
        assert_contains(read_back(&result), i > 0 ? blends[i] : "emitters");
        assert_lacks(read_back(&result), "custom");
    }
    assert_has(export_to(native_effect("'alpha': 0.5"), "blend.plist").text, WHOLE("blendFuncSource", "1"));
    assert_has(export_for(native_effect("'alpha': 0.5"), "blend.plist", MOTE_DIALECT_CREATOR).text,
               WHOLE("blendFuncSource", "770"));
    assert_noted(export_to(native_effect("'alpha': 0.5, 'blend': 'screen'"), "blend.plist"), "colours are darkened");
}

static void an_atlas_goes_in_the_keys_that_mote_reads(void **state) {
    (void)state;
    write_sheet();
    exported result =
        export_to(native_effect("'texture': {'atlas': 'sheet.json', 'frames': ['spark', 'leaf1'], 'mode': 'random'}"),
                  "many.plist");
    assert_noted(result, "texture.atlas: the engine draws its first frame");
    assert_has(read_back(&result), "'atlas': 'many-plist-sheet.json', 'mode': 'random'");
    mote_atlas *sheet = mote_atlas_load(scratch_path("many-plist-sheet.json"), NULL, NULL);
    mote_frame first;
    assert_int_equal(mote_atlas_frame_count(sheet), 2);
    assert_true(mote_atlas_get_frame(sheet, 0, &first, sizeof first) && first.source_width == 8);
    mote_atlas_release(sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_import_goes_back_to_its_engine_unchanged),
        cmocka_unit_test(a_flipped_file_that_faces_its_heading_goes_back),
        cmocka_unit_test(a_creator_file_keeps_its_dialect_and_a_missing_picture_its_name),
        cmocka_unit_test(the_rate_becomes_a_capacity),
        cmocka_unit_test(a_curve_becomes_its_nearest_line),
        cmocka_unit_test(approximations_say_what_was_done),
        cmocka_unit_test(the_picture_is_changed_so_that_cocos_draws_it_as_mote_does),
        cmocka_unit_test(each_engine_gets_its_own_blend_pair),
        cmocka_unit_test(an_atlas_goes_in_the_keys_that_mote_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
