// WebP and GIF, decoded and compared with a sheet of the same frames.
#include "bake/baked.h"
#include "bake/palette.h"

#include <stb_image.h>
#include <stdlib.h>
#include <webp/demux.h>

static const char *bake_fire(const char *name, const char *fps, const char *background) {
    must_run("bake", effect_file("fire.json", FIRE), "--fps", fps, "--start", "1", "--duration", "0.5", "--background",
             background, "-o", scratch_path(name));
    return scratch_path(name);
}

static void webp_keeps_colour_alpha_and_time(void **state) {
    (void)state;
    frame_list sheet = read_sheet(bake_fire("frames.png", "30", "00000000"));
    WebPData data;
    data.bytes = (const uint8_t *)scratch_read(bake_fire("fire.WEBP", "30", "00000000"), &data.size);
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    assert_non_null(decoder);
    int ends_at = 0;
    for (int i = 0; i < sheet.count; i++) {
        uint8_t *pixels;
        assert_true(WebPAnimDecoderGetNext(decoder, &pixels, &ends_at));
        assert_int_equal(difference(pixels, frame_of(&sheet, i), &sheet, 4), 0);
    }
    assert_int_equal(ends_at, 500);
    WebPAnimDecoderDelete(decoder);
    free(sheet.pixels);
}

static void webp_has_no_frame_so_short_that_browsers_prolong_it(void **state) {
    (void)state;
    const char *const rates[] = {"90", "95", "120", "1000"};
    frame_list sheet = read_sheet(bake_fire("frames.png", "90", "00000000"));
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        WebPData data;
        data.bytes = (const uint8_t *)scratch_read(bake_fire("fast.webp", rates[i], "00000000"), &data.size);
        WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
        int starts_at = 0;
        int ends_at = 0;
        uint8_t *pixels;
        for (int frame = 0; WebPAnimDecoderGetNext(decoder, &pixels, &ends_at); frame++, starts_at = ends_at) {
            assert_in_range(ends_at - starts_at, 11, 12);
            assert_int_equal(difference(pixels, frame_of(&sheet, frame), &sheet, 4), 0);
        }
        assert_int_equal(starts_at, 500);
        WebPAnimDecoderDelete(decoder);
    }
    free(sheet.pixels);
}

static frame_list read_gif(const char *file, int *milliseconds) {
    size_t size;
    const char *bytes = scratch_read(file, &size);
    frame_list frames;
    int *delays;
    int channels;
    frames.pixels = stbi_load_gif_from_memory((const stbi_uc *)bytes, (int)size, &delays, &frames.width, &frames.height,
                                              &frames.count, &channels, 4);
    assert_non_null(frames.pixels);
    *milliseconds = 0;
    for (int i = 0; i < frames.count; i++) {
        assert_true(delays[i] >= 20);
        *milliseconds += delays[i];
    }
    free(delays);
    return frames;
}

static void gif_is_close_in_colour_and_exact_in_time(void **state) {
    (void)state;
    frame_list sheet = read_sheet(bake_fire("frames.png", "30", "203040"));
    int milliseconds;
    frame_list gif = read_gif(bake_fire("fire.gif", "30", "203040"), &milliseconds);
    assert_int_equal(gif.count, 15);
    assert_int_equal(milliseconds, 500);
    for (int i = 0; i < gif.count; i++) {
        assert_in_range(difference(frame_of(&gif, i), frame_of(&sheet, i), &sheet, 3), 0, 12);
        assert_memory_equal(frame_of(&gif, i), "\x20\x30\x40\xff", 4);
    }
    free(gif.pixels);
    free(sheet.pixels);
}

static void gif_runs_no_faster_than_viewers_play_and_may_be_clear(void **state) {
    (void)state;
    int milliseconds;
    frame_list gif = read_gif(bake_fire("fast.gif", "60", "00000000"), &milliseconds);
    assert_int_equal(gif.count, 25);
    assert_int_equal(milliseconds, 500);
    assert_int_equal(gif.pixels[3], 0);
    free(gif.pixels);
}

static void few_colours_stay_exact(void **state) {
    (void)state;
    uint8_t pixels[1000][4];
    for (int i = 0; i < 1000; i++) {
        memcpy(pixels[i], (uint8_t[]){(uint8_t)(i % 250), (uint8_t)(i % 250 * 37), 7, 255}, 4);
    }
    uint8_t palette[PALETTE_COLORS][3];
    uint8_t indices[1000];
    assert_int_equal(palette_reduce(pixels[0], 1000, (const uint8_t[]){0, 0, 0, 255}, palette, indices), 251);
    for (int i = 0; i < 1000; i++) {
        assert_memory_equal(palette[indices[i]], pixels[i], 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(webp_keeps_colour_alpha_and_time),
        cmocka_unit_test(webp_has_no_frame_so_short_that_browsers_prolong_it),
        cmocka_unit_test(gif_is_close_in_colour_and_exact_in_time),
        cmocka_unit_test(gif_runs_no_faster_than_viewers_play_and_may_be_clear),
        cmocka_unit_test(few_colours_stay_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
