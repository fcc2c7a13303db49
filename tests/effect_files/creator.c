// Cocos Creator's prefabs and scenes, in a small project in the scratch folder.
#include "effect_files/loading.h"

#include "atlas/atlas.h"
#include "support/allocator.h"

#include <stdio.h>

#define PREFAB(root) "[{'__type__': 'cc.Prefab', 'data': " root "}]"
#define SCENE(nodes) "[{'__type__': 'cc.SceneAsset', 'scene': {'__type__': 'cc.Scene', '_children': [" nodes "]}}]"
#define PARTICLES(keys) "{'__type__': 'cc.ParticleSystem2D', '_custom': true, " keys "}"
#define PARTICLES_2(keys) "{'__type__': 'cc.ParticleSystem', 'totalParticles': 7, '_custom': true, " keys "}"
#define NODE(keys, component) "{" keys ", '_components': [" component "]}"
#define INSTANCE(uuid, keys) "{'_prefab': {'asset': {'__uuid__': '" uuid "'}, 'instance': {" keys "}}}"
#define OVERRIDE(ids, path, value)                                                                                     \
    "{'targetInfo': {'localID': [" ids "]}, 'propertyPath': [" path "], 'value': " value "}"

static const char *write_file(const char *name, const char *text) {
    return scratch_write_text(name, fill_in(text, ""));
}

static loaded load_node(const char *text, const char *node) {
    loaded result = {.format = NULL};
    const char *path = write_file("assets/fx/test.prefab", text);
    mote_effect *effect = mote_effect_load_node(path, node, NULL, &result.report);
    assert_int_equal(effect != NULL, result.report.status == MOTE_OK);
    if (effect) {
        assert_in_range(mote_effect_save_memory(effect, path, result.saved, sizeof result.saved, NULL), 1,
                        sizeof result.saved - 1);
        result.format = mote_effect_imported_from(effect);
    }
    mote_effect_release(effect);
    return result;
}

static loaded load(const char *text) {
    return load_node(text, NULL);
}

static loaded load_component(const char *component) {
    return load(fill_in(PREFAB(NODE("'_name': 'Fire'", "%s")), component));
}

static int write_project(void **state) {
    (void)state;
    size_t size;
    const char *page = scratch_read("tests/atlas/fixtures/sheets/page.png", &size);
    scratch_write("assets/art/page.png", page, size);
    write_file("assets/art/page.png.meta",
               "{'uuid': 'page', 'subMetas': {'6c48a': {'uuid': 'page@6c48a', 'userData': {'magfilter': 'nearest'}},"
               " 'f9941': {'uuid': 'page@f9941', 'userData': {'trimX': 1, 'trimY': 2, 'width': 4, 'height': 6}}}}");
    write_file(
        "assets/art/three.plist.meta",
        "{'uuid': 'three', 'subMetas': {'1': {'uuid': 'three@1', 'name': 'leaf', 'userData': {'trimX': 8, 'trimY': 2,"
        " 'width': 5, 'height': 3, 'rotated': true, 'imageUuidOrDatabaseUri': 'page@6c48a'}}}}");
    write_file("assets/art/two.plist.meta",
               "{'uuid': 'two', 'subMetas': {'leaf.png': {'uuid': 'fc991dd7-0033-4b80-9d41-c8a86a702e59', 'trimX': 3,"
               " 'trimY': 4, 'width': 2, 'height': 7, 'rawTextureUuid': 'page'}}}");
    write_picture("assets/art/glow.png", 4, 4, 4);
    write_file("assets/art/glow.png.meta", "{'uuid': 'glow', 'premultiplyAlpha': true}");
    write_file("assets/art/fire.plist", "<plist><dict><key>maxParticles</key><integer>33</integer>"
                                        "<key>textureFileName</key><string>glow.png</string></dict></plist>");
    write_file("assets/art/fire.plist.meta", "{'uuid': 'fire'}");
    write_file(
        "assets/spark.prefab",
        PREFAB(NODE("'_name': 'Spark', '_prefab': {'fileId': 'node'}",
                    PARTICLES("'__prefab': {'fileId': 'system'}, 'gravity': {'x': 3, 'y': 4}, 'tangentialAccel': 0,"
                              " '_spriteFrame': {'__uuid__': 'three@1'}"))));
    write_file("assets/spark.prefab.meta", "{'uuid': 'spark'}");
#define LONGER OVERRIDE("'system'", "'life'", "2")
#define FEWER OVERRIDE("'system'", "'_totalParticles'", "11")
#define FIRST INSTANCE("spark", "'fileId': 'first', 'propertyOverrides': [" LONGER ", " FEWER "]")
#define SECOND INSTANCE("spark", "'fileId': 'second'")
    write_file("assets/torch.prefab",
               PREFAB("{'_name': 'Torch', '_prefab': {'fileId': 'torch'}, '_children': [" FIRST ", " SECOND "]}"));
    write_file("assets/torch.prefab.meta", "{'uuid': 'torch'}");
    return 0;
}

static void absent_keys_take_creators_defaults(void **state) {
    (void)state;
    loaded result = load_component("{'__type__': 'cc.ParticleSystem2D'}");
    assert_string_equal(result.format, "creator");
    assert_has(result, "'name': 'Fire'");
    assert_has(result, "'capacity': 150");
    assert_has(result, "'angle': [70, 110]");
    assert_has(result, "'speed': [130, 230]");
    assert_has(result, "'tangentialAcceleration': 80");
    assert_has(result, "'color': {'start': '#ffffff', 'end': '#ffffff00'}");
    assert_lacks(result, "'space'");
    assert_warned(result, "texture not found");
}

static void zero_means_zero_unlike_in_a_plist(void **state) {
    (void)state;
    loaded result = load_component(PARTICLES("'emissionRate': 0, '_srcBlendFactor': 0, '_dstBlendFactor': 6"));
    assert_has(result, "'rate': 0");
    assert_has(result, "'source': 'zero', 'destination': 'srcColor'");
    assert_has(load_component(PARTICLES_2("'_srcBlendFactor': 770, '_dstBlendFactor': 1")), "'blend': 'additive'");
}

static void custom_decides_between_the_plist_and_the_inspector(void **state) {
    (void)state;
    const char *component = "{'__type__': 'cc.ParticleSystem', 'totalParticles': 7, 'sourcePos': {'x': 9}, %s}";
    loaded custom = load_component(fill_in(component, "'_custom': true, '_file': {'__uuid__': 'fire'}"));
    assert_has(custom, "'capacity': 7");
    assert_has(custom, "'offset': {'x': 9}");
    assert_has(custom, "'image': '../art/glow.png'");
    loaded plist = load_component(fill_in(component, "'_file': {'__uuid__': 'fire'}"));
    assert_has(plist, "'capacity': 33");
    assert_has(plist, "'space': 'parent'");
    assert_has(plist, "'image': '../art/glow.png'");
    assert_lacks(plist, "'offset'");
    assert_lacks(load_component("{'__type__': 'cc.ParticleSystem2D', '_file': {'__uuid__': 'fire'}}"), "'space'");
    loaded lost = load_component(fill_in(component, "'_file': {'__uuid__': 'gone'}"));
    assert_has(lost, "'capacity': 7");
    assert_warned(lost, "plist not found");
}

// Each pixel of the page is (8 x, 8 y, 128, 255).
static void assert_frame(const char *text, const char *uuid, int width, int height, int first_x, int first_y) {
    mote_report report;
    mote_effect *effect = mote_effect_load(write_file("assets/fx/frame", fill_in(text, uuid)), NULL, &report);
    assert_string_equal(report.warnings, "");
    mote_value image;
    assert_true(mote_effect_get(effect, 0, MOTE_PROP_TEXTURE_IMAGE, 0, &image, sizeof image));
    mote_region region = mote_atlas_region(image.atlas, 0);
    assert_int_equal((int)region.source_width, width);
    assert_int_equal((int)region.source_height, height);
    uint8_t pixels[32 * 32 * 4];
    assert_true(mote_atlas_copy_frame(image.atlas, 0, false, pixels));
    assert_int_equal(pixels[0], 8 * first_x);
    assert_int_equal(pixels[1], 8 * first_y);
    mote_effect_release(effect);
}

static void a_uuid_gives_the_trimmed_frame_of_a_picture_or_an_atlas(void **state) {
    (void)state;
    const char *files[] = {PREFAB(NODE("'_name': 'a'", PARTICLES("'_spriteFrame': {'__uuid__': '%s'}"))),
                           "<plist><dict><key>maxParticles</key><integer>5</integer>"
                           "<key>spriteFrameUuid</key><string>%s</string></dict></plist>"};
    for (int i = 0; i < 2; i++) {
        assert_frame(files[i], "page@6c48a", 32, 32, 0, 0);
        assert_frame(files[i], "page@f9941", 4, 6, 1, 2);
        assert_frame(files[i], "three@1", 5, 3, 10, 2);
        assert_frame(files[i], "fc991dd7-0033-4b80-9d41-c8a86a702e59", 2, 7, 3, 4);
        assert_frame(files[i], "fcmR3XADNLgJ1ByKhqcC5Z", 2, 7, 3, 4);
    }
    assert_has(load_component(PARTICLES("'_spriteFrame': {'__uuid__': 'three@1'}")), "'filter': 'nearest'");
    assert_lacks(load_component(PARTICLES_2("'_texture': {'__uuid__': 'glow'}")), "'premultiplyTexture': false");
    assert_has(load_component(PARTICLES_2("'_texture': {'__uuid__': 'glow'}")), "'blend': 'custom'");
}

static void the_project_is_the_assets_folder_with_no_meta_file(void **state) {
    (void)state;
    const char *prefab = PREFAB(NODE("'_name': 'a'", PARTICLES("'_spriteFrame': {'__uuid__': 'glow'}")));
    write_file("assets/fx/assets.meta", "{}");
    write_picture("loose/glow.png", 4, 4, 4);
    write_file("loose/glow.png.meta", "{'uuid': 'glow'}");
    const char *paths[] = {"assets/fx/assets/a.prefab", "loose/a.prefab", "a.prefab"};
    for (int i = 0; i < 3; i++) {
        mote_report report;
        mote_effect_release(mote_effect_load(write_file(paths[i], prefab), NULL, &report));
        assert_int_equal(report.status, MOTE_OK);
        assert_int_equal(report.warning_count, i == 2);
    }
}

// A parent that doubles and turns a quarter, and a node 10 along it that turns a quarter more.
static loaded load_placed(const char *keys) {
    return load(
        fill_in(PREFAB("{'_lpos': {'x': 500}, '_euler': {'z': 90}, '_lscale': {'x': 2, 'y': 2}, '_children': [" NODE(
                    "'_lpos': {'x': 10}, '_lrot': {'z': 0.70710678118654752, 'w': 0.70710678118654752}",
                    PARTICLES("'angle': 0, 'angleVar': 0, 'speed': 5, 'speedVar': 0, 'gravity': {'x': 1},"
                              " 'tangentialAccel': 0, 'endSize': -1, %s")) "]}"),
                keys));
}

static void each_position_type_takes_its_part_of_the_transform(void **state) {
    (void)state;
    const char *wanted[][3] = {{"'speed': 5,", "'gravity': {'x': 1}", "'size': 50,"},
                               {"'speed': 10,", "'gravity': {'y': 2}", "'rotation': -90,"},
                               {"'size': 100,", "'gravity': {'x': -2}", "'rotation': -180,"}};
    const char *types[] = {"'_positionType': 0", "'_positionType': 1", "'_positionType': 2"};
    for (int type = 0; type < 3; type++) {
        loaded result = load_placed(types[type]);
        assert_has(result, "'offset': {'y': 20}");
        assert_has(result, "'angle': 180,");
        for (int i = 0; i < 3; i++) {
            assert_has(result, wanted[type][i]);
        }
    }
    assert_has(load_placed("'_positionType': 1, 'emitterMode': 1, 'startRadius': 3, 'endRadius': -1"),
               "'orbit': {'radius': 6, 'angle': 360}");
}

static void accelerations_stay_about_the_node(void **state) {
    (void)state;
    loaded result = load_placed("'radialAccel': -30, 'radialAccelVar': 5, 'tangentialAccel': 7");
    assert_has(result, "{'y': 20, 'strength': 30}");
    assert_has(result, "{'type': 'vortex', 'y': 20, 'strength': 7}");
    assert_lacks(result, "Acceleration");
    assert_warned(result, "radialAccelVar");
}

static void a_flipped_node_mirrors_its_particles(void **state) {
    (void)state;
    const char *flips[] = {"'_lscale': {'x': -1}", "'_lrot': {'y': 1, 'w': 0}"};
    const char *prefab = PREFAB(NODE("%s", PARTICLES("'_positionType': 2, 'angle': 30, 'angleVar': 0")));
    for (int i = 0; i < 2; i++) {
        loaded result = load(fill_in(prefab, flips[i]));
        assert_has(result, "'angle': 150");
        assert_has(result, "'tangentialAcceleration': -80");
        assert_has(result, "'height': -1");
    }
    assert_warned(load(fill_in(prefab, "'_lscale': {'x': 4}")),
                  "scaled unevenly; speeds and sizes take the mean scale, 2");
}

static void creator_2_has_three_ways_to_write_a_transform(void **state) {
    (void)state;
    const char *ways[] = {"'_trs': {'array': [3, 4, 0, 0, 0, 0, 1, 2, 2, 1]}, '_eulerAngles': {'z': 90}",
                          "'_trs': {'array': [0, 3, 4, 0, 0, 0, 0.70710678118654752, 0.70710678118654752, 2, 2, 1]}",
                          "'_position': {'x': 3, 'y': 4}, '_rotationX': -90, '_scaleX': 2, '_scaleY': 2"};
    for (int i = 0; i < 3; i++) {
        loaded result = load(fill_in(SCENE(NODE("%s", PARTICLES_2("'positionType': 2"))), ways[i]));
        assert_has(result, "'offset': {'x': 3, 'y': 4}");
        assert_has(result, "'angle': [160, 200]");
        assert_has(result, "'speed': [260, 460]");
    }
}

static void instances_are_expanded_with_outer_changes_last(void **state) {
    (void)state;
    const char *scene = SCENE(INSTANCE("torch", "%s"));
#define MORE OVERRIDE("'first', 'system'", "'totalParticles'", "12")
#define FALLING OVERRIDE("'first', 'system'", "'gravity', 'y'", "-9")
#define MOVED OVERRIDE("'torch'", "'_lpos'", "{'x': 6}")
    loaded changed = load(fill_in(scene, "'propertyOverrides': [" MORE ", " FALLING ", " MOVED "],"
                                         " 'removedComponents': [{'localID': ['second', 'system']}]"));
    assert_has(changed, "'capacity': 12");
    assert_has(changed, "'life': 2");
    assert_has(changed, "'gravity': {'x': 3, 'y': -9}");
    assert_has(changed, "'offset': {'x': 6}");
    assert_lacks(changed, "'capacity': 150");

#define SMOKE NODE("'_name': 'Smoke'", PARTICLES("'life': 3"))
#define EMBERS PARTICLES("'life': 4")
    loaded mounted = load(
        fill_in(scene, "'mountedChildren': [{'targetInfo': {'localID': ['torch']}, 'nodes': [" SMOKE "]}],"
                       " 'mountedComponents': [{'targetInfo': {'localID': ['torch']}, 'components': [" EMBERS "]}]"));
    assert_has(mounted, "'name': 'Smoke'");
    assert_has(mounted, "'name': 'Torch'");
    assert_has(mounted, "'capacity': 11");

    loaded synced = load(
        "[{'__type__': 'cc.Prefab', 'data': {'_children': [{'__id__': 1}]}}, {'_name': 'Mine', '_parent': {},"
        " '_position': {'x': 8}, '_prefab': {'sync': true, 'root': {'__id__': 1}, 'asset': {'__uuid__': 'spark'}}}]");
    assert_has(synced, "'name': 'Mine'");
    assert_has(synced, "'offset': {'x': 8}");
}

static void a_node_is_chosen_by_the_end_of_its_path(void **state) {
    (void)state;
#define NEAR_DUST NODE("'_name': 'Dust', '_lpos': {'x': 5}", PARTICLES("'life': 2"))
#define PLAYERS_DUST NODE("'_name': 'Dust', '_lpos': {'x': 1}", PARTICLES("'life': 3"))
#define PLAYER "{'_name': 'Player', '_active': false, '_lpos': {'x': 20}, '_children': [" PLAYERS_DUST "]}"
    const char *scene = SCENE("{'_name': 'Canvas', '_lpos': {'x': 640}, '_components': [{'__type__': 'cc.Canvas'}],"
                              " '_children': [" NEAR_DUST ", " PLAYER "]}");
    loaded whole = load(scene);
    assert_has(whole, "'offset': {'x': 5}");
    assert_has(whole, "'offset': {'x': 21}");
    assert_has(whole, "'enabled': false");
    assert_warned(whole, "'Dust' is switched off");
    assert_has(load_node(scene, "Player"), "'offset': {'x': 1}");
    const char *names[] = {"Player/Dust", "Dust#2"};
    for (int i = 0; i < 2; i++) {
        loaded part = load_node(scene, names[i]);
        assert_has(part, "'life': 3");
        assert_lacks(part, "'life': 2");
        assert_lacks(part, "'offset'");
        assert_lacks(part, "'enabled'");
    }
    assert_failed(load_node(scene, "Dust"), MOTE_ERROR_INVALID, "2 nodes are called 'Dust'");
    assert_failed(load_node(scene, "ayer/Dust"), MOTE_ERROR_INVALID, "choose from 'Dust'");
    assert_failed(load_node(scene, "Dust#3"), MOTE_ERROR_INVALID, "no node 'Dust#3'");
    assert_failed(load_node("{'mote': 1, 'emitters': [{}]}", "Dust"), MOTE_ERROR_INVALID, "has nodes");
}

static void what_is_ignored_is_reported(void **state) {
    (void)state;
    loaded result = load(SCENE(INSTANCE("gone", "") ",\n" NODE(
        "'_name': 'Snow'",
        "{'__type__': 'cc.ParticleSystem'},\n" PARTICLES("'_customMaterial': {'__uuid__': 'm'},\n'lifevar': 1"))));
    assert_warned(result, "test.prefab:1: prefab not found");
    assert_warned(result, "test.prefab:2: 'Snow' has a 3D particle system");
    assert_warned(result, "test.prefab:3: the material is not read");
    assert_warned(result, "test.prefab:4: lifevar: this key is not read; did you mean 'lifeVar'?");
}

static void faults_are_named_with_their_line(void **state) {
    (void)state;
    assert_failed(load_component(PARTICLES("\n'gravity': {'x': '1,5'}")), MOTE_ERROR_INVALID,
                  "test.prefab:2: gravity is '1,5'");
    assert_failed(load_component(PARTICLES("\n'_totalParticles': 1e9")), MOTE_ERROR_LIMIT, ":2: totalParticles");
    assert_failed(load_component(PARTICLES("'emitterMode': 2")), MOTE_ERROR_INVALID, "emitterMode");
    assert_failed(load_component("{'__id__': 1}"), MOTE_ERROR_INVALID, ":1: __id__");
    assert_failed(load_component("{'__type__': 'cc.Sprite'}"), MOTE_ERROR_UNSUPPORTED, "no 2D particle component");
    assert_failed(load(SCENE(NODE("'_trs': {'array': [1]}", PARTICLES("'life': 1")))), MOTE_ERROR_INVALID, "_trs");
    write_file("assets/fx/test.prefab.meta", "{'uuid': 'test'}");
    assert_failed(load(PREFAB(INSTANCE("test", ""))), MOTE_ERROR_INVALID, "inside that prefab itself");
    assert_failed(load("[{'__type__': 'cc.Prefab', 'data': {'__id__': 1}}, {'_children': [{'__id__': 1}]}]"),
                  MOTE_ERROR_LIMIT, "inside itself");
}

// Each node has the next as both its children.
static loaded load_doubling(int levels) {
    char nodes[4096];
    int used = 0;
    for (int i = 2; i < levels + 2; i++) {
        used += snprintf(nodes + used, sizeof nodes - (size_t)used, "{'_children': [{'__id__': %d}, {'__id__': %d}]},",
                         i, i);
    }
    return load(fill_in(
        "[{'__type__': 'cc.Prefab', 'data': {'__id__': 1}}, %s" NODE("'_name': 'a'", PARTICLES("'life': 1")) "]",
        nodes));
}

static void growth_is_limited(void **state) {
    (void)state;
    assert_failed(load_doubling(9), MOTE_ERROR_LIMIT, "512 particle components are past the limit of 256");
    assert_failed(load_doubling(50), MOTE_ERROR_LIMIT, "100,000 nodes");
}

static bool load_with(const mote_allocator *allocator, void *path) {
    mote_report report;
    mote_effect *effect = mote_effect_load(
        path, &(mote_load_options){.size = sizeof(mote_load_options), .allocator = allocator}, &report);
    assert_int_equal(report.status, effect ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_effect_release(effect);
    return report.status == MOTE_OK;
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    const char *path =
        write_file("assets/all.scene",
                   SCENE(INSTANCE("torch", "") ", " NODE(
                       "'_lpos': {'x': 1}",
                       PARTICLES("'life': 1") ", {'__type__': 'cc.ParticleSystem2D', '_file': {'__uuid__': 'fire'}}")));
    test_each_allocation_failing(load_with, (void *)path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_keys_take_creators_defaults),
        cmocka_unit_test(zero_means_zero_unlike_in_a_plist),
        cmocka_unit_test(custom_decides_between_the_plist_and_the_inspector),
        cmocka_unit_test(a_uuid_gives_the_trimmed_frame_of_a_picture_or_an_atlas),
        cmocka_unit_test(the_project_is_the_assets_folder_with_no_meta_file),
        cmocka_unit_test(each_position_type_takes_its_part_of_the_transform),
        cmocka_unit_test(accelerations_stay_about_the_node),
        cmocka_unit_test(a_flipped_node_mirrors_its_particles),
        cmocka_unit_test(creator_2_has_three_ways_to_write_a_transform),
        cmocka_unit_test(instances_are_expanded_with_outer_changes_last),
        cmocka_unit_test(a_node_is_chosen_by_the_end_of_its_path),
        cmocka_unit_test(what_is_ignored_is_reported),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(growth_is_limited),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, write_project, NULL);
}
