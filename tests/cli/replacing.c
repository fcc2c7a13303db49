// What the commands that write may replace: never an input, a file of another kind or a stranger's side file.
#include "cli/save.h"
#include "support/command.h"
#include "support/scratch.h"
#include "support/test.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define PLAIN "{\"mote\": 1, \"emitters\": [{}]}"
#define TEXTURED "{\"mote\": 1, \"emitters\": [{\"texture\": {\"image\": \"spark.png\"}}]}"
#define WITH_ATLAS "{\"mote\": 1, \"emitters\": [{\"texture\": {\"atlas\": \"sheet.json\"}}]}"
#define FOREIGN_ATLAS "{\"meta\": {\"image\": \"page.png\"}, \"frames\": {\"a\": {\"frame\": {\"w\": 2, \"h\": 2}}}}"
#define SMALL "--size", "8x8", "--fps", "2"

static char folder[32];

static const char *name_in_folder(const char *name) {
    static char text[512];
    snprintf(text, sizeof text, "%s/%s", folder, name);
    return text;
}

static const char *at(const char *name) {
    return scratch_path(name_in_folder(name));
}

static const char *text_file(const char *name, const char *text) {
    return scratch_write_text(name_in_folder(name), text);
}

static const char *picture(const char *name, uint8_t grey) {
    uint8_t pixels[2 * 2 * 4];
    memset(pixels, grey, sizeof pixels);
    mote_report report;
    assert_true(cli_save_png(at(name), pixels, 2, 2, NULL, &report));
    return at(name);
}

// Each test has a folder of its own, with a picture and an effect that uses it.
static int enter_new_folder(void **state) {
    static int count;
    (void)state;
    snprintf(folder, sizeof folder, "%d", count++);
    picture("spark.png", 255);
    text_file("fire.json", TEXTURED);
    return 0;
}

static unsigned long checksum(const char *file) {
    size_t size;
    const char *bytes = scratch_read(file, &size);
    return crc32(0, (const uint8_t *)bytes, (uInt)size);
}

// Changes when any file in the folder comes, goes or changes.
static unsigned long folder_checksum(void) {
    unsigned long sum = 0;
    DIR *entries = opendir(at("."));
    assert_non_null(entries);
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        struct stat status;
        bool is_file = stat(at(entry->d_name), &status) == 0 && S_ISREG(status.st_mode);
        sum += crc32(is_file ? checksum(at(entry->d_name)) : 0, (const uint8_t *)entry->d_name, strlen(entry->d_name));
    }
    closedir(entries);
    return sum;
}

#define assert_refused(cause, ...)                                                                                     \
    do {                                                                                                               \
        const char *const arguments[] = {MOTE_COMMAND, __VA_ARGS__, NULL};                                             \
        unsigned long before = folder_checksum();                                                                      \
        command_result result = run_program(arguments);                                                                \
        assert_contains(result.err, cause);                                                                            \
        assert_int_equal(result.status, 1);                                                                            \
        assert_int_equal(folder_checksum(), before);                                                                   \
    } while (0)

#define assert_runs(...) assert_int_equal(run_mote(__VA_ARGS__).status, 0)

static void a_texture_is_kept_under_every_name(void **state) {
    (void)state;
    assert_int_equal(symlink("spark.png", at("soft.png")), 0);
    assert_int_equal(link(at("spark.png"), at("hard.png")), 0);
    assert_int_equal(symlink(".", at("here")), 0);
    char through_nothing[512];
    snprintf(through_nothing, sizeof through_nothing, "%s/missing/../spark.png", at("."));
    const char *const names[] = {at("spark.png"),   at("soft.png"),       at("hard.png"),
                                 at("./spark.png"), at("here/spark.png"), through_nothing};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_refused("an input", "render", at("fire.json"), SMALL, "-o", names[i]);
        assert_refused("an input", "bake", at("fire.json"), SMALL, "-o", names[i]);
    }
    assert_refused("an input", "pack", at("soft.png"), "-o", at("spark.json"));
}

static void the_pages_of_an_atlas_are_inputs_too(void **state) {
    (void)state;
    picture("page.png", 9);
    text_file("sheet.json", FOREIGN_ATLAS);
    assert_refused("an input", "render", text_file("atlas-user.json", WITH_ATLAS), SMALL, "-o", at("page.png"));
    assert_refused("an input", "bake", at("fire.json"), "--atlas", at("sheet.json"), SMALL, "-o", at("page.png"));
}

// The next load would take the new picture for its texture.
static void a_missing_texture_is_not_made_by_a_render(void **state) {
    (void)state;
    const char *effect = text_file("designer.json", "{\"maxParticles\": 5, \"textureFileName\": \"Gone.PNG\"}");
    assert_refused("loading looks for", "render", effect, SMALL, "-o", at("gone.png"));
}

static void the_effect_itself_is_kept(void **state) {
    (void)state;
    assert_refused("an input", "convert", at("fire.json"), "--mode", "random", "-o", at("fire.json"));
    assert_refused("an input", "bake", at("fire.json"), SMALL, "-o", at("book.png"), "--flipbook", at("fire.json"));
    assert_refused("an input", "bake", at("fire.json"), SMALL, "-o", at("fire.png"));
}

static void a_file_of_another_kind_is_kept(void **state) {
    (void)state;
    const char *effect = text_file("other.json", PLAIN);
    const char *notes = text_file("notes.json", "{\"todo\": 1}");
    const char *foreign = text_file("foreign.json", FOREIGN_ATLAS);
    assert_refused("was not named", "bake", at("fire.json"), SMALL, "-o", at("other.png"));
    assert_refused("not a PNG", "render", at("fire.json"), SMALL, "-o", effect);
    assert_refused("not a GIF", "bake", at("fire.json"), SMALL, "-o", picture("really-png.gif", 1));
    assert_refused("not a WebP", "bake", at("fire.json"), SMALL, "-o", text_file("text.webp", "RIFF"));
    assert_refused("not an atlas", "pack", at("spark.png"), "-o", effect);
    assert_refused("not an atlas", "pack", at("spark.png"), "-o", foreign);
    assert_refused("not an effect", "convert", effect, "-o", notes);
    assert_refused("not an effect", "convert", effect, "-o", at("spark.png"));
    assert_refused("not an effect", "convert", at("fire.json"), "--export", "-o", foreign);
    assert_refused("not an effect", "bake", effect, SMALL, "-o", at("book.png"), "--flipbook", notes);

    assert_runs("pack", at("spark.png"), "-o", at("packed.json"));
    assert_refused("was not named", "bake", effect, SMALL, "-o", at("packed.png"));
    assert_runs("bake", effect, SMALL, "-o", at("baked.png"));
    assert_refused("not an atlas", "pack", at("spark.png"), "-o", at("baked.json"));
}

static void a_side_file_that_is_not_ours_is_kept(void **state) {
    (void)state;
    picture("art.png", 1);
    assert_refused("was not named", "pack", at("spark.png"), "-o", at("art.json"));
    picture("out-texture1.png", 1);
    assert_refused("was not named", "convert", at("fire.json"), "--export", "-o", at("out.json"));

    // Ours, but written for another name.
    assert_runs("pack", at("spark.png"), "-o", at("packed.json"));
    assert_int_equal(rename(at("packed.json"), at("art.json")), 0);
    assert_refused("was not named", "pack", at("spark.png"), "-o", at("art.json"));
    assert_runs("bake", at("fire.json"), SMALL, "-o", at("first.png"));
    assert_int_equal(rename(at("first.json"), at("second.json")), 0);
    assert_refused("was not named", "bake", at("fire.json"), SMALL, "-o", at("second.png"));
}

static void two_outputs_cannot_be_one_file(void **state) {
    (void)state;
    assert_int_equal(symlink(".", at("here")), 0);
    assert_refused("two of", "bake", at("fire.json"), SMALL, "-o", at("book.png"), "--flipbook", at("here/book.json"));
    assert_refused("two of", "bake", at("fire.json"), SMALL, "-o", at("book.png"), "--flipbook", at("book.png"));
}

static void one_output_that_cannot_be_written_stops_them_all(void **state) {
    (void)state;
    at("folder.json/inside");
    assert_refused("is a folder", "pack", at("spark.png"), "-o", at("folder.json"));
    assert_refused("is a folder", "bake", at("fire.json"), SMALL, "-o", at("folder.png"));
    assert_refused("is a folder", "convert", at("fire.json"), "--export", "-o", at("folder.json"));
    assert_refused("no such folder", "bake", at("fire.json"), SMALL, "-o", at("book.png"), "--flipbook",
                   "no/such.json");
}

static void run_every_command(void) {
    assert_runs("render", at("fire.json"), SMALL, "-o", at("still.png"));
    assert_runs("pack", at("spark.png"), "-o", at("sheet.json"));
    assert_runs("bake", at("fire.json"), SMALL, "-o", at("book.png"), "--flipbook", at("flipbook.json"));
    assert_runs("bake", at("fire.json"), SMALL, "-o", at("fire.gif"));
    assert_runs("bake", at("fire.json"), SMALL, "-o", at("fire.webp"));
    assert_runs("convert", at("fire.json"), "--export", "--atlas", at("sheet.json"), "-o", at("out.json"));
}

static void every_command_replaces_its_own_earlier_output(void **state) {
    (void)state;
    const char *const files[] = {"still.png", "sheet.png",        "book.png",        "fire.gif",
                                 "fire.webp", "out-texture1.png", "out-texture2.png"};
    unsigned long before[sizeof files / sizeof *files];
    run_every_command();
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        before[i] = checksum(at(files[i]));
    }
    picture("spark.png", 90);
    run_every_command();
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        assert_int_not_equal(checksum(at(files[i])), before[i]);
    }
}

static void side_files_that_nothing_references_any_more_are_still_ours(void **state) {
    (void)state;
    text_file("atlas-user.json", WITH_ATLAS);
    for (int round = 0; round < 2; round++) {
        assert_runs("pack", picture(round == 0 ? "a.png" : "b.png", (uint8_t)(50 + round)), "-o", at("sheet.json"));
        assert_runs("convert", at("atlas-user.json"), "--export", "-o", at("out.json"));
        assert_runs("convert", text_file("plain.json", PLAIN), "--export", "-o", at("out.json"));
        assert_int_equal(remove(at("sheet.json")), 0);
    }
    assert_int_equal(rename(at("sheet.png"), at("renamed.png")), 0);
    assert_refused("was not named", "pack", at("spark.png"), "-o", at("renamed.json"));
}

// Its side files had no mark.
static void what_release_1_0_wrote_is_replaced(void **state) {
    (void)state;
    picture("out-texture1.png", 1);
    text_file("out-texture1.json", "{\"frames\": {}, \"meta\": {\"app\": \"mote\", \"image\": \"out-texture1.png\"}}");
    text_file("out.json", "{\"mote\": 1, \"emitters\": [{\"texture\": {\"atlas\": \"out-texture1.json\"}}]}");
    assert_runs("convert", at("fire.json"), "--export", "-o", at("out.json"));
    picture("out-texture1.png", 1);
    assert_runs("pack", at("spark.png"), "-o", at("out-texture1.json"));
}

static void a_render_goes_to_an_empty_file_a_device_or_a_pipe(void **state) {
    (void)state;
    assert_runs("render", at("fire.json"), SMALL, "-o", text_file("empty", ""));
    assert_memory_equal(scratch_read(at("empty"), NULL), "\x89PNG", 4);
    assert_memory_equal(run_mote("render", at("fire.json"), SMALL, "-o", "/dev/stdout").out, "\x89PNG", 4);
    const char *script = "\"$0\" render \"$1\" --size 8x8 -o /dev/stdout | cat";
    command_result piped = run_program((const char *const[]){"sh", "-c", script, MOTE_COMMAND, at("fire.json"), NULL});
    assert_memory_equal(piped.out, "\x89PNG", 4);
}

#define FOLDER_TEST(name) cmocka_unit_test_setup(name, enter_new_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        FOLDER_TEST(a_texture_is_kept_under_every_name),
        FOLDER_TEST(the_pages_of_an_atlas_are_inputs_too),
        FOLDER_TEST(a_missing_texture_is_not_made_by_a_render),
        FOLDER_TEST(the_effect_itself_is_kept),
        FOLDER_TEST(a_file_of_another_kind_is_kept),
        FOLDER_TEST(a_side_file_that_is_not_ours_is_kept),
        FOLDER_TEST(two_outputs_cannot_be_one_file),
        FOLDER_TEST(one_output_that_cannot_be_written_stops_them_all),
        FOLDER_TEST(every_command_replaces_its_own_earlier_output),
        FOLDER_TEST(side_files_that_nothing_references_any_more_are_still_ours),
        FOLDER_TEST(what_release_1_0_wrote_is_replaced),
        FOLDER_TEST(a_render_goes_to_an_empty_file_a_device_or_a_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
