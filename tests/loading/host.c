// Loading through the host: its archive, its textures, its cache and its bounds.
#include "atlas/page.h"
#include "base/memory.h"
#include "support/allocator.h"
#include "support/archive.h"
#include "support/test.h"

#include <stdio.h>

static archive files;
static mote_report report;

static int fill_archive(void **state) {
    (void)state;
    archive_init(&files);
    archive_add_fixture(&files, "art/page.png", "sheets/page.png");
    archive_add_fixture(&files, "art/hash.json", "sheets/hash.json");
    archive_add_fixture(&files, "mod/fx/Images/Fire Ball.PNG", "pictures/rgba.png");
    archive_add_fixture(&files, "mod/fx/火.png", "pictures/rgb.png");
    archive_add_text(&files, "mod/fx/broken.png", "\x89PNG");
    archive_add_text(&files, "mod/fx/saved.db", "secret");
    return 0;
}

// The texture of a Particle Designer effect in mod/fx with this key, or NULL. The caller releases it.
static mote_atlas *load_texture(const char *key, const char *name) {
    char text[512];
    int length = snprintf(text, sizeof text,
                          "{\"maxParticles\": 1, \"particleLifespan\": 1, \"textureType\": %d, \"%s\": \"%s\"}",
                          strcmp(key, "atlas") == 0, key, name);
    files.asked[0] = '\0';
    mote_effect *effect =
        mote_effect_load_memory(text, (size_t)length, "./mod\\fx/effect.json", &files.options, &report);
    assert_int_equal(files.open_now, 0);
    mote_value value = {0};
    mote_effect_get(effect, 0, strcmp(key, "atlas") == 0 ? MOTE_PROP_TEXTURE_ATLAS : MOTE_PROP_TEXTURE_IMAGE, 0, &value,
                    sizeof value);
    mote_atlas *texture = mote_atlas_retain(value.atlas);
    mote_effect_release(effect);
    return texture;
}

// An empty path is none.
static void assert_finds(const char *key, const char *name, const char *path) {
    mote_atlas *texture = load_texture(key, name);
    assert_string_equal(texture ? mote_atlas_origin(texture)->path : "", path);
    mote_atlas_release(texture);
}

static void names_from_another_machine_find_their_pictures(void **state) {
    (void)state;
    const char *names[] = {"Images/Fire Ball.PNG",       "Images\\\\Fire Ball.PNG",
                           "images/fire ball.png",       "D:\\\\old\\\\game\\\\Images\\\\Fire Ball.png",
                           "/Users/me/Images/Fire Ball", "../fx/./Images//Fire Ball.PNG"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        assert_finds("textureFileName", names[i], "mod/fx/Images/Fire Ball.PNG");
    }
    assert_finds("textureFileName", "particles/火.png", "mod/fx/火.png");
    assert_finds("atlas", "..\\\\..\\\\ART\\\\Hash.JSON", "art/hash.json");
}

static void a_damaged_picture_is_a_warning(void **state) {
    (void)state;
    assert_finds("textureFileName", "broken.png", "");
    assert_int_equal(report.status, MOTE_OK);
    assert_contains(report.warnings, "mod/fx/broken.png: the picture is damaged");
    assert_contains(report.warnings, "texture not found");
}

static void an_effect_opens_only_pictures_and_descriptors(void **state) {
    (void)state;
    assert_finds("textureFileName", "saved.db", "");
    assert_string_equal(files.asked, "mod/fx/saved.db.png\n");
    assert_finds("atlas", "saved.db", "");
    assert_string_equal(files.asked, "");
    assert_finds("textureFileName", "\\\\\\\\server\\\\a.png", "");
    assert_string_equal(files.asked, "mod/fx/server/a.png\nmod/fx/a.png\n");
}

static void a_root_confines_an_effect_even_with_a_cache(void **state) {
    (void)state;
    files.options.cache = mote_cache_create(NULL);
    assert_finds("atlas", "../../art/hash.json", "art/hash.json");
    files.options.root = "mod/";
    assert_finds("atlas", "../../art/hash.json", "");
    const char *names[] = {"../../art/page.png", "/art/page.png", "..\\\\..\\\\ART\\\\page.png",
                           "a/../../../art/page.png"};
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        assert_finds("textureFileName", names[i], "");
        for (const char *path = files.asked; *path; path = strchr(path, '\n') + 1) {
            assert_memory_equal(path, "mod/", 4);
        }
    }
    assert_finds("textureFileName", "火.png", "mod/fx/火.png");
    mote_cache_destroy(files.options.cache);
}

static void forty_effects_load_their_atlas_once(void **state) {
    (void)state;
    test_allocator counter;
    test_allocator_init(&counter);
    files.options.allocator = &counter.allocator;
    files.options.cache = mote_cache_create(NULL);
    mote_atlas *first = load_texture("atlas", "../../art/hash.json");
    for (int i = 1; i < 40; i++) {
        mote_cache_trim(files.options.cache);
        mote_atlas *again = load_texture("atlas", i % 2 ? "../../art/hash.json" : "..\\\\..\\\\art\\\\HASH.json");
        assert_ptr_equal(again, first);
        mote_atlas_release(again);
    }
    assert_true(files.files[0].opened == 1 && files.files[1].opened == 1);
    mote_atlas_release(first);
    assert_true(counter.live_blocks > 0);
    mote_cache_trim(files.options.cache);
    assert_int_equal(counter.live_blocks, 0);
    mote_cache_destroy(files.options.cache);
}

static void a_texture_name_may_be_a_registered_frame(void **state) {
    (void)state;
    mote_atlas *atlas = mote_atlas_load("art/hash.json", &files.options, NULL);
    mote_region leaf = mote_atlas_region(atlas, 1);
    files.options.cache = mote_cache_create(NULL);
    assert_true(mote_cache_register(files.options.cache, atlas));
    mote_atlas_release(atlas);
    const char *pixi = "{\"lifetime\": {\"min\": 1, \"max\": 1}, \"behaviors\": [{\"type\": \"textureRandom\", "
                       "\"config\": {\"textures\": [\"leaf10\", \"leaf2\"]}}]}";
    mote_effect *effect = mote_effect_load_memory(pixi, strlen(pixi), NULL, &files.options, &report);
    mote_value list;
    assert_true(mote_effect_get(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0, &list, sizeof list));
    mote_atlas *image = load_texture("textureFileName", "images/leaf10.png");
    assert_string_equal(files.asked, "");
    mote_cache_destroy(files.options.cache);

    const mote_atlas *users[] = {image, list.atlas};
    for (size_t i = 0; i < MOTE_COUNT_OF(users); i++) {
        mote_region region = mote_atlas_region(users[i], 0);
        assert_true(region.page == leaf.page && region.x == leaf.x && region.y == leaf.y && region.pivot_x == 0.25F);
        assert_true(mote_page_is_alive(region.page));
    }
    mote_atlas_release(image);
    mote_effect_release(effect);
}

static void a_uuid_finds_its_picture_through_meta_files(void **state) {
    (void)state;
    archive_add_text(&files, "mod/fx/broken.png.meta", "{");
    archive_add_text(&files, "mod/fx/saved.db.meta", "{\"uuid\": \"b2\"}");
    archive_add_text(&files, "mod/fx/火.png.meta", "{\"uuid\": \"a1\", \"subMetas\": {\"火\": {\"uuid\": \"a2\"}}}");
    archive_add_text(&files, "mod/fx/Images/Fire Ball.PNG.meta", "{\"uuid\": \"c3\"}");
    assert_finds("spriteFrameUuid", "a2", "");
    files.options.meta_folder = "mod";
    assert_finds("spriteFrameUuid", "a2", "mod/fx/火.png");
    assert_finds("textureUuid", "a1", "mod/fx/火.png");
    assert_finds("spriteFrameUuid", "c3@f9941", "mod/fx/Images/Fire Ball.PNG");
    assert_finds("spriteFrameUuid", "b2", "");
    assert_null(strstr(files.asked, "saved.db"));
}

static bool find_texture(void *user, const char *path, mote_picture *picture) {
    picture->texture = user;
    picture->width = picture->height = 32;
    picture->premultiplied = true;
    return strcmp(path, "art/page.png") == 0;
}

static void the_host_may_supply_a_texture(void **state) {
    (void)state;
    files.options.find_texture = find_texture;
    mote_atlas *atlas = load_texture("atlas", "../../art/hash.json");
    mote_region region = mote_atlas_region(atlas, 1);
    assert_true(region.page->texture == &files && region.page->premultiplied && !region.page->pixels);
    assert_true(region.x == 8 && region.y == 2 && region.turn == MOTE_TURN_CW);
    assert_int_equal(files.files[0].opened, 0);
    mote_atlas_release(atlas);
    assert_finds("textureFileName", "火.png", "mod/fx/火.png");
}

static void note_file(void *user, const char *path) {
    strncat(user, path, 100);
    strncat(user, ";", 2);
}

static void the_host_hears_of_files_found_or_not(void **state) {
    (void)state;
    char noted[1024] = "";
    const mote_load_options options = {.size = sizeof options, .user = noted, .note_file = note_file};
    const char *text = "lost.png\na\nbounds:0,0,1,1";
    mote_atlas_release(
        mote_atlas_load_memory(text, strlen(text), "tests/atlas/fixtures/sheets/page.atlas.txt", &options, NULL));
    assert_string_equal(noted, "tests/atlas/fixtures/sheets/lost.png;tests/atlas/fixtures/sheets/page.png;");
    assert_null(mote_atlas_load("art/page.png", &(mote_load_options){.skip_pixels = true}, &report));
    assert_contains(report.error, "`size`");
}

static void a_pixels_shape_is_decoded_whatever_is_skipped(void **state) {
    (void)state;
    const char *text = "{\"mote\": 1, \"emitters\": [{\"shape\": {\"type\": \"pixels\", \"atlas\": \"page.png\"}}]}";
    files.options.skip_pixels = true;
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), "art/effect.json", &files.options, &report);
    assert_string_equal(report.error, "");
    mote_effect_release(effect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_pixels_shape_is_decoded_whatever_is_skipped, fill_archive),
        cmocka_unit_test_setup(names_from_another_machine_find_their_pictures, fill_archive),
        cmocka_unit_test_setup(a_damaged_picture_is_a_warning, fill_archive),
        cmocka_unit_test_setup(an_effect_opens_only_pictures_and_descriptors, fill_archive),
        cmocka_unit_test_setup(a_root_confines_an_effect_even_with_a_cache, fill_archive),
        cmocka_unit_test_setup(forty_effects_load_their_atlas_once, fill_archive),
        cmocka_unit_test_setup(a_texture_name_may_be_a_registered_frame, fill_archive),
        cmocka_unit_test_setup(a_uuid_finds_its_picture_through_meta_files, fill_archive),
        cmocka_unit_test_setup(the_host_may_supply_a_texture, fill_archive),
        cmocka_unit_test_setup(the_host_hears_of_files_found_or_not, fill_archive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
