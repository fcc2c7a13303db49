#include "sheets.h"

#include "base/memory.h"
#include "base/report.h"
#include "formats/image/image.h"

#include <stdlib.h>

static void assert_fixture(const mote_atlas *atlas, int alpha, int tolerance) {
    for (int n = 0; n < 8 * 4; n++) {
        uint32_t got = frame_pixel(atlas, 0, n % 8, n / 8);
        uint32_t wanted = fixture_pixel(n % 8, n / 8);
        assert_int_equal(got & 255, alpha);
        for (int shift = 8; shift < 32; shift += 8) {
            assert_in_range(abs((int)(got >> shift & 255) - (int)(wanted >> shift & 255)), 0, tolerance);
        }
    }
}

static void each_format_decodes_and_tells_its_kind(void **state) {
    (void)state;
    static const struct {
        const char *path;
        mote_image_kind kind;
        int alpha, tolerance;
    } pictures[] = {
        {PICTURES "rgba.png", MOTE_IMAGE_RGBA, 200, 0},
        {PICTURES "rgba16.png", MOTE_IMAGE_RGBA, 200, 0},
        {PICTURES "palette.png", MOTE_IMAGE_RGBA, 200, 0},
        {PICTURES "interlaced.png", MOTE_IMAGE_RGBA, 200, 0},
        {PICTURES "xcode.png", MOTE_IMAGE_RGBA, 200, 1},
        {PICTURES "rgb.png", MOTE_IMAGE_OPAQUE, 255, 0},
        {PICTURES "baseline.jpg", MOTE_IMAGE_OPAQUE, 255, 3},
        {PICTURES "progressive.jpg", MOTE_IMAGE_OPAQUE, 255, 3},
        {PICTURES "strips.tif", MOTE_IMAGE_TIFF, 200, 0},
        {PICTURES "little-endian.tif", MOTE_IMAGE_TIFF, 255, 0},
        {PICTURES "version3.pvr", MOTE_IMAGE_STRAIGHT_PVR, 200, 0},
        {PICTURES "bgra.pvr.ccz", MOTE_IMAGE_STRAIGHT_PVR, 200, 0},
        {PICTURES "rgb565.pvr.gz", MOTE_IMAGE_OPAQUE, 255, 4},
        {PICTURES "lossless.webp", MOTE_IMAGE_RGBA, 200, 0},
        {PICTURES "lossy.webp", MOTE_IMAGE_OPAQUE, 255, 8},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(pictures); i++) {
        print_message("%s\n", pictures[i].path);
        mote_atlas *atlas = load_cleanly(pictures[i].path, NULL);
        assert_int_equal(mote_atlas_origin(atlas)->image_kind, pictures[i].kind);
        assert_fixture(atlas, pictures[i].alpha, pictures[i].tolerance);
        mote_atlas_release(atlas);
    }
    mote_atlas *grey = load_cleanly(PICTURES "grey-alpha.png", NULL);
    assert_int_equal(mote_atlas_origin(grey)->image_kind, MOTE_IMAGE_GREY_ALPHA);
    assert_int_equal(frame_pixel(grey, 0, 2, 0), 0x101010C8);
    mote_atlas_release(grey);
}

static void a_picture_cut_short_is_refused(void **state) {
    (void)state;
    const char *paths[] = {PICTURES "rgba.png",     PICTURES "baseline.jpg", PICTURES "strips.tif",
                           PICTURES "version3.pvr", PICTURES "bgra.pvr.ccz", PICTURES "rgb565.pvr.gz",
                           PICTURES "lossless.webp"};
    for (size_t i = 0; i < MOTE_COUNT_OF(paths); i++) {
        size_t size;
        const char *bytes = scratch_read(paths[i], &size);
        for (size_t length = 4; length < size * 2 / 3; length++) {
            mote_report report;
            assert_null(mote_atlas_load_memory(bytes, length, "cut.png", NULL, &report));
            assert_contains(report.error, "cut.png: ");
        }
    }
}

static void formats_that_are_not_read_are_named(void **state) {
    (void)state;
    assert_descriptor_refused("PKM 10..........", MOTE_ERROR_UNSUPPORTED, "is ETC1");
    assert_descriptor_refused("GIF89a..........", MOTE_ERROR_UNSUPPORTED, "GIF");
}

static void an_animated_webp_is_refused(void **state) {
    (void)state;
    static const char file[] = "RIFF\x16\0\0\0WEBPVP8X\x0A\0\0\0\x02\0\0\0\x07\0\0\x07\0\0";
    mote_report report;
    assert_null(mote_atlas_load_memory(file, sizeof file - 1, "fire.webp", NULL, &report));
    assert_contains(report.error, "fire.webp: the picture is an animated WebP");
}

static void payloads_may_be_gzip_zlib_or_plain(void **state) {
    (void)state;
    mote_allocator allocator = mote_allocator_or_default(NULL);
    size_t size;
    const char *png = scratch_read(PICTURES "rgba.png", &size);
    char *plain = mote_base64_encode(png, size, &allocator);
    const char *payloads[] = {scratch_read(PICTURES "gzip.base64", NULL), scratch_read(PICTURES "zlib.base64", NULL),
                              plain};
    for (size_t i = 0; i < MOTE_COUNT_OF(payloads); i++) {
        mote_bytes file;
        assert_true(mote_payload_decode(payloads[i], "payload", &allocator, &file, NULL));
        mote_atlas *atlas = mote_atlas_load_memory(file.data, file.size, NULL, NULL, NULL);
        assert_fixture(atlas, 200, 0);
        assert_memory_equal(mote_atlas_origin(atlas)->bytes, file.data, file.size);
        mote_atlas_release(atlas);
        mote_free(&allocator, file.data);
    }
    mote_free(&allocator, plain);
}

static void base64_pads_and_refuses_other_text(void **state) {
    (void)state;
    mote_allocator allocator = mote_allocator_or_default(NULL);
    const char *encoded[] = {"", "bQ==", "bW8=", "bW90", "bW90ZQ=="};
    for (size_t length = 0; length < MOTE_COUNT_OF(encoded); length++) {
        char *text = mote_base64_encode("mote", length, &allocator);
        assert_string_equal(text, encoded[length]);
        mote_free(&allocator, text);
    }
    mote_bytes file;
    mote_report report;
    mote_report_reset(&report);
    assert_false(mote_payload_decode("not base64!", "payload", &allocator, &file, &report));
    assert_contains(report.error, "not base64");
    mote_report_reset(&report);
    assert_false(mote_payload_decode("H4sIAAAAAAACA+sM8HPn", "payload", &allocator, &file, &report));
    assert_contains(report.error, "does not inflate");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_decodes_and_tells_its_kind),
        cmocka_unit_test(a_picture_cut_short_is_refused),
        cmocka_unit_test(an_animated_webp_is_refused),
        cmocka_unit_test(formats_that_are_not_read_are_named),
        cmocka_unit_test(payloads_may_be_gzip_zlib_or_plain),
        cmocka_unit_test(base64_pads_and_refuses_other_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
