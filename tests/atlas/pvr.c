// PVR's pixel formats, flags and refusals. pictures.c has the containers.
#include "sheets.h"

#include "base/memory.h"

#include <zlib.h>

typedef struct pvr {
    uint8_t bytes[64];
} pvr;

static void put_word(pvr *file, size_t offset, uint32_t value) {
    for (size_t i = 0; i < 4; i++) {
        file->bytes[offset + i] = (uint8_t)(value >> 8 * i);
    }
}

// Each is one pixel, whose bytes are `pixel` from its low end.
static pvr version_2(uint32_t flags, uint32_t pixel) {
    pvr file = {{52, [4] = 1, [8] = 1, [44] = 'P', 'V', 'R', '!', 1}};
    put_word(&file, 16, flags);
    put_word(&file, 52, pixel);
    return file;
}

static pvr version_3(const char format[8], uint32_t pixel) {
    pvr file = {{'P', 'V', 'R', 3, [24] = 1, [28] = 1}};
    memcpy(file.bytes + 8, format, 8);
    put_word(&file, 52, pixel);
    return file;
}

static void assert_pixel(pvr file, uint32_t wanted) {
    mote_report report;
    mote_atlas *atlas = mote_atlas_load_memory(file.bytes, sizeof file.bytes, "a.pvr", NULL, &report);
    assert_string_equal(report.error, "");
    assert_int_equal(frame_pixel(atlas, 0, 0, 0), wanted);
    mote_atlas_release(atlas);
}

static void assert_refused(const void *bytes, size_t size, mote_status status, const char *message) {
    mote_report report;
    assert_null(mote_atlas_load_memory(bytes, size, "a.pvr", NULL, &report));
    assert_contains(report.error, message);
    assert_int_equal(report.status, status);
}

static void assert_unsupported(pvr file, const char *message) {
    assert_refused(file.bytes, sizeof file.bytes, MOTE_ERROR_UNSUPPORTED, message);
}

static void each_pixel_format_reads_alike_in_both_versions(void **state) {
    (void)state;
    static const struct {
        uint32_t code;
        char format[9];
        uint32_t stored, wanted;
    } formats[] = {
        {0x10, "rgba\4\4\4\4", 0x12F4, 0x1122FF44},
        {0x11, "rgba\5\5\5\1", 0xF821, 0xFF0084FF},
        {0x12, "rgba\10\10\10\10", 0x44332211, 0x11223344},
        {0x13, "rgb\0\5\6\5", 0x0FE2, 0x08FF10FF},
        {0x15, "rgb\0\10\10\10", 0x332211, 0x112233FF},
        {0x16, "l\0\0\0\10", 0x11, 0x111111FF},
        {0x17, "la\0\0\10\10", 0x2211, 0x11111122},
        {0x1A, "bgra\10\10\10\10", 0x44332211, 0x33221144},
        {0x1B, "a\0\0\0\10", 0x11, 0xFFFFFF11},
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(formats); i++) {
        assert_pixel(version_2(formats[i].code, formats[i].stored), formats[i].wanted);
        assert_pixel(version_3(formats[i].format, formats[i].stored), formats[i].wanted);
    }
    assert_pixel(version_3("argb\1\5\5\5", 0xFC00), 0xFF0000FF);
}

static void premultiplying_is_told_by_the_file_or_its_plist(void **state) {
    (void)state;
    pvr flagged = version_3("rgba\10\10\10\10", 0x80404040);
    put_word(&flagged, 4, 2);
    pvr old = version_2(0x12, 0x80404040);
    scratch_write("old.pvr", old.bytes, sizeof old.bytes);
    const char *paths[] = {scratch_write("flagged.pvr", flagged.bytes, sizeof flagged.bytes),
                           scratch_write_text("old.plist",
                                              "<plist><dict><key>frames</key><dict><key>a</key><dict><key>frame</key>"
                                              "<string>{{0,0},{1,1}}</string></dict></dict><key>metadata</key><dict>"
                                              "<key>textureFileName</key><string>old.pvr</string>"
                                              "<key>premultiplyAlpha</key><true/></dict></dict></plist>"),
                           scratch_path("old.pvr")};
    for (int i = 0; i < 3; i++) {
        mote_atlas *atlas = load_cleanly(paths[i], NULL);
        mote_page_info page;
        assert_true(mote_page_get_info(mote_atlas_region(atlas, 0).page, &page, sizeof page));
        assert_int_equal(page.premultiplied, i < 2);
        assert_int_equal(mote_atlas_origin(atlas)->image_kind, i < 2 ? MOTE_IMAGE_RGBA : MOTE_IMAGE_STRAIGHT_PVR);
        mote_atlas_release(atlas);
    }
}

static void formats_that_are_not_read_are_named(void **state) {
    (void)state;
    assert_unsupported(version_2(0x19, 0), "a.pvr: the picture is PVRTC");
    assert_unsupported(version_2(0x36, 0), "is ETC1");
    assert_unsupported(version_3((char[8]){0}, 0), "is PVRTC");
    assert_unsupported(version_3((char[8]){11}, 0), "is DXT");
    assert_unsupported(version_3((char[8]){23}, 0), "is ETC2");
    assert_unsupported(version_3((char[8]){27}, 0), "is ASTC");
    assert_unsupported(version_3("rgba\20\20\20\20", 0), "pixel format; export it as RGBA8888");
    assert_unsupported(version_2(0x12 | 1 << 9, 0), "pixel format");
}

static void sizes_are_checked_against_limits_and_the_file(void **state) {
    (void)state;
    pvr file = version_3("rgba\10\10\10\10", 0);
    put_word(&file, 28, 8193);
    assert_refused(file.bytes, sizeof file.bytes, MOTE_ERROR_LIMIT, "8192");
    put_word(&file, 28, 8192);
    assert_refused(file.bytes, sizeof file.bytes, MOTE_ERROR_INVALID, "cut short");
    put_word(&file, 48, UINT32_MAX);
    assert_refused(file.bytes, sizeof file.bytes, MOTE_ERROR_LIMIT, "64 KiB");
}

static void a_ccz_must_hold_a_whole_pvr(void **state) {
    (void)state;
    uint8_t file[256] = "CCZ!";
    uLongf size = sizeof file - 16;
    assert_int_equal(compress(file + 16, &size, version_2(0x12, 0).bytes, 56), Z_OK);
    file[16 + size - 1] ^= 1;
    assert_refused(file, 16 + size, MOTE_ERROR_INVALID, "damaged");

    size = sizeof file - 16;
    assert_int_equal(compress(file + 16, &size, (uint8_t[60]){0}, 60), Z_OK);
    assert_refused(file, 16 + size, MOTE_ERROR_UNSUPPORTED, "no PVR picture");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_pixel_format_reads_alike_in_both_versions),
        cmocka_unit_test(premultiplying_is_told_by_the_file_or_its_plist),
        cmocka_unit_test(formats_that_are_not_read_are_named),
        cmocka_unit_test(sizes_are_checked_against_limits_and_the_file),
        cmocka_unit_test(a_ccz_must_hold_a_whole_pvr),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
