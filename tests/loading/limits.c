// Files past a limit are refused by name, in little memory. The whole program runs under a cap of 1 GiB.
#include "base/limits.h"
#include "base/memory.h"
#include "formats/image/image.h"
#include "support/allocator.h"
#include "support/archive.h"
#include "support/scratch.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MIB = 1 << 20
};

static archive files;
static test_allocator counter;
static mote_report report;

static int prepare(void **state) {
    (void)state;
    archive_init(&files);
    test_allocator_init(&counter);
    files.options.allocator = &counter.allocator;
    archive_add_fixture(&files, "page.png", "sheets/page.png");
    return 0;
}

static void assert_past_limit(const void *loaded, const char *message, size_t most_bytes) {
    assert_null(loaded);
    assert_contains(report.error, message);
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    assert_in_range(counter.peak_bytes, 0, most_bytes);
    assert_int_equal(counter.live_blocks + files.open_now, 0);
}

static mote_atlas *load(const void *bytes, size_t size) {
    return mote_atlas_load_memory(bytes, size, "page.atlas", &files.options, &report);
}

// `item` may hold a %d, for its number.
static mote_atlas *load_repeated(const char *head, const char *item, int count, const char *tail) {
    char *text = malloc(strlen(head) + (strlen(item) + (strchr(item, '%') ? 8 : 0)) * (size_t)count + strlen(tail) + 1);
    assert_non_null(text);
    char *end = stpcpy(text, head);
    for (int i = 0; i < count; i++) {
        end = strchr(item, '%') ? end + sprintf(end, item, i) : stpcpy(end, item);
    }
    end = stpcpy(end, tail);
    mote_atlas *atlas = load(text, (size_t)(end - text));
    free(text);
    return atlas;
}

static void a_file_of_more_than_64_mib(void **state) {
    (void)state;
    const char *path = scratch_write_text("huge.json", "{");
    assert_int_equal(truncate(path, MOTE_MAX_FILE_BYTES + 1), 0);
    const mote_load_options options = {.size = sizeof options, .allocator = &counter.allocator};
    assert_past_limit(mote_atlas_load(path, &options, &report), "64 MiB", 0);
    assert_past_limit(mote_effect_load(path, &options, &report), "64 MiB", 0);
    archive_add(&files, "huge.png", "", MOTE_MAX_FILE_BYTES + 1);
    assert_past_limit(mote_atlas_load("huge.png", &files.options, &report), "64 MiB", 0);
}

static void nesting_deeper_than_64(void **state) {
    (void)state;
    assert_past_limit(load_repeated("", "[", 65, ""), "nesting", MIB);
    assert_past_limit(load_repeated("", "{\"a\":", 1000000, ""), "nesting", MIB);
    assert_past_limit(load_repeated("", "<a>", 1000000, ""), "nesting", MIB);
    assert_past_limit(load_repeated("<plist>", "<array>", 65, ""), "nesting", MIB);
    char deepest[129] = {0};
    memset(deepest, '[', 64);
    memset(deepest + 64, ']', 64);
    assert_null(load(deepest, 128));
    assert_contains(report.error, "not an atlas");
}

static void millions_of_values(void **state) {
    (void)state;
    assert_past_limit(load_repeated("[", "0,", 5000000, "0]"), "values", MIB);
    assert_past_limit(load_repeated("<plist><array>", "<true/>", 5000000, "</array></plist>"), "values", MIB);
    assert_past_limit(load_repeated("<a", " b=''", 5000000, "/>"), "values", MIB);
}

static void xml_entities(void **state) {
    (void)state;
    const char *text = "<!DOCTYPE a [<!ENTITY b 'ha'><!ENTITY c '&b;&b;&b;'>]><a>&c;</a>";
    assert_past_limit(load(text, strlen(text)), "entity", MIB);
}

// Each object is an array of two references to the next, and the last refers to `last_target` or holds nothing.
static mote_atlas *load_binary_chain(int count, int last_target) {
    uint8_t plist[512] = "bplist00";
    uint8_t *table = plist + 8 + 3 * count;
    for (int i = 0; i < count; i++) {
        uint8_t target = (uint8_t)(i + 1 < count ? i + 1 : last_target);
        memcpy(plist + 8 + 3 * i, (const uint8_t[]){i + 1 < count || last_target >= 0 ? 0xA2 : 0xA0, target, target},
               3);
        table[i] = (uint8_t)(8 + 3 * i);
    }
    uint8_t *trailer = table + count;
    trailer[6] = trailer[7] = 1;
    trailer[15] = (uint8_t)count;
    trailer[31] = (uint8_t)(table - plist);
    return load(plist, (size_t)(trailer + 32 - plist));
}

static void binary_plists_that_loop_or_multiply(void **state) {
    (void)state;
    assert_null(load_binary_chain(3, 1));
    assert_contains(report.error, "cycle");
    assert_past_limit(load_binary_chain(70, -1), "nesting", MIB);
    assert_past_limit(load_binary_chain(60, -1), "values", 300 * MIB);
}

static void pictures_wider_than_8192(void **state) {
    (void)state;
    static const struct {
        const char *path;
        size_t width_offset; // of its high byte
    } pictures[] = {{"pictures/rgba.png", 18}, {"pictures/strips.tif", 170}, {"pictures/baseline.jpg", 161}};
    for (size_t i = 0; i < MOTE_COUNT_OF(pictures); i++) {
        archive_file *file = archive_add_fixture(&files, "wide.png", pictures[i].path);
        ((uint8_t *)file->bytes)[pictures[i].width_offset] = 0x20;
        assert_past_limit(load(file->bytes, file->size), "8200 x 4, past the limit of 8192", MIB);
    }
}

// zlib data of this many MiB of zeros.
static size_t make_bomb(uint8_t *bomb, size_t capacity, int mebibytes) {
    static uint8_t zeros[MIB];
    z_stream stream = {.avail_out = (uInt)capacity};
    stream.next_out = bomb;
    assert_int_equal(deflateInit(&stream, Z_BEST_SPEED), Z_OK);
    for (int i = 0; i < mebibytes; i++) {
        stream.next_in = zeros;
        stream.avail_in = sizeof zeros;
        deflate(&stream, i + 1 < mebibytes ? Z_NO_FLUSH : Z_FINISH);
    }
    assert_int_equal(deflateEnd(&stream), Z_OK);
    return stream.total_out;
}

static void compression_bombs(void **state) {
    (void)state;
    enum {
        IDAT = 33 // where the fixture's data chunk starts
    };
    static uint8_t png[MIB];
    memcpy(png, files.files[0].bytes, IDAT + 8);
    size_t size = make_bomb(png + IDAT + 8, sizeof png - 64, 65);
    for (int i = 0; i < 4; i++) {
        png[IDAT + i] = (uint8_t)(size >> (24 - 8 * i));
    }
    assert_past_limit(load(png, IDAT + 12 + size), "inflates past the limit", MIB);

    static char effect[MIB];
    mote_allocator allocator = mote_allocator_or_default(NULL);
    char *payload = mote_base64_encode(png + IDAT + 8, size, &allocator);
    int length = snprintf(effect, sizeof effect, "{\"maxParticles\": 1, \"textureImageData\": \"%s\"}", payload);
    mote_free(&allocator, payload);
    assert_past_limit(mote_effect_load_memory(effect, (size_t)length, NULL, &files.options, &report),
                      "inflates past the limit of 64 MiB", 2 * MIB);
}

static void more_than_65535_frames(void **state) {
    (void)state;
    assert_past_limit(load_repeated("page.png\n", "f%d\nbounds:0,0,1,1\n", 65536, ""), "65535 frames", 40 * MIB);
    assert_past_limit(mote_atlas_load_pictures((const char *[]){""}, 65536, &files.options, &report), "65535 frames",
                      40 * MIB);
    mote_atlas *atlas = load_repeated("page.png\n", "f%d\nbounds:0,0,1,1\n", 65535, "");
    assert_int_equal(mote_atlas_find_frame(atlas, "f65534"), 65534);
    mote_atlas_release(atlas);
}

static void pages_and_animations_without_end(void **state) {
    (void)state;
    files.options.skip_pixels = true;
    assert_past_limit(load_repeated("", "page.png\na\nbounds:0,0,1,1\n", 4097, ""), "4096 pages", 8 * MIB);
    assert_past_limit(load_repeated("{\"frames\": [], \"animations\": {\"a\": [", "\"\",", 1 << 20, "\"\"]}}"),
                      "animations", 200 * MIB);
}

static void frames_that_overlap_many_times_over(void **state) {
    (void)state;
    static uint8_t pixels[512 * 512 * 4];
    mote_allocator allocator = mote_allocator_or_default(NULL);
    mote_bytes png;
    assert_true(mote_png_encode(pixels, 512, 512, &allocator, &png));
    archive_add(&files, "large.png", png.data, png.size);
    static char text[MIB] = "large.png\n";
    char *end = text + strlen(text);
    for (int i = 0; i < 10000; i++) {
        end += sprintf(end, "a\nbounds:%d,%d,400,400\n", i % 100, i / 100);
    }
    assert_past_limit(load(text, strlen(text)), "the frames cover more than the limit", 10 * MIB);
    mote_free(&allocator, png.data);
}

// Sanitizers reserve far more address space than the cap.
static void cap_memory(void) {
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
    setrlimit(RLIMIT_AS, &(struct rlimit){1024 * MIB, 1024 * MIB});
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_file_of_more_than_64_mib, prepare),
        cmocka_unit_test_setup(nesting_deeper_than_64, prepare),
        cmocka_unit_test_setup(millions_of_values, prepare),
        cmocka_unit_test_setup(xml_entities, prepare),
        cmocka_unit_test_setup(binary_plists_that_loop_or_multiply, prepare),
        cmocka_unit_test_setup(pictures_wider_than_8192, prepare),
        cmocka_unit_test_setup(compression_bombs, prepare),
        cmocka_unit_test_setup(more_than_65535_frames, prepare),
        cmocka_unit_test_setup(pages_and_animations_without_end, prepare),
        cmocka_unit_test_setup(frames_that_overlap_many_times_over, prepare),
    };
    cap_memory();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
