#include "sheets.h"

#include "atlas/page.h"
#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

mote_atlas *load_cleanly(const char *path, const mote_load_options *options) {
    mote_report report;
    mote_atlas *atlas = mote_atlas_load(path, options, &report);
    assert_string_equal(report.error, "");
    assert_string_equal(report.warnings, "");
    assert_non_null(atlas);
    return atlas;
}

mote_atlas *load_descriptor(const char *text, mote_report *report) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    mote_atlas *atlas = mote_atlas_load_memory(copy, strlen(copy), SHEETS "page.in", NULL, report);
    free(copy);
    return atlas;
}

void assert_descriptor_refused(const char *text, mote_status status, const char *message) {
    mote_report report;
    assert_null(load_descriptor(text, &report));
    assert_contains(report.error, message);
    assert_int_equal(report.status, status);
}

mote_atlas *plain_picture(int width, int height, uint8_t red, const mote_allocator *allocator) {
    uint8_t *pixels = malloc((size_t)width * height * 4);
    assert_non_null(pixels);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(pixels + 4 * i, (const uint8_t[]){red, 0, 0, 255}, 4);
    }
    const mote_picture picture = {.size = sizeof picture, .pixels = pixels, .width = width, .height = height};
    mote_atlas *atlas = mote_atlas_create(&picture, NULL, 0, allocator, NULL);
    free(pixels);
    return atlas;
}

mote_frame frame_named(const mote_atlas *atlas, const char *name) {
    mote_frame frame;
    assert_true(mote_atlas_get_frame(atlas, mote_atlas_find_frame(atlas, name), &frame, sizeof frame));
    return frame;
}

const char *selected(const mote_atlas *atlas, const char *name) {
    static char names[1024];
    mote_allocator allocator = mote_allocator_or_default(NULL);
    mote_selection selection = {0};
    assert_true(mote_atlas_select(atlas, name, &allocator, &selection));
    names[0] = '\0';
    for (size_t i = 0, used = 0; i < selection.count; i++, used = strlen(names)) {
        snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? " " : "",
                 mote_atlas_region(atlas, selection.frames[i]).name);
    }
    mote_free(&allocator, selection.frames);
    return names;
}

static uint32_t packed(const uint8_t *pixel) {
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

uint32_t frame_pixel(const mote_atlas *atlas, int frame, int x, int y) {
    static uint8_t pixels[128 * 128 * 4];
    mote_region region = mote_atlas_region(atlas, frame);
    assert_true(region.source_width * region.source_height <= 128 * 128);
    assert_true(mote_atlas_copy_frame(atlas, frame, false, pixels));
    return packed(pixels + 4 * (y * (int)region.source_width + x));
}

uint32_t page_pixel(const mote_page *page, int x, int y) {
    assert_in_range(x, 0, page->width - 1);
    assert_in_range(y, 0, page->height - 1);
    return packed(mote_page_pixel(page, x, y));
}

uint32_t fixture_pixel(int x, int y) {
    return packed((const uint8_t[]){(uint8_t)(8 * x), (uint8_t)(8 * y), 128, 255});
}

void assert_same_pictures(const mote_atlas *a, int a_frame, const mote_atlas *b, int b_frame) {
    mote_region first = mote_atlas_region(a, a_frame);
    mote_region second = mote_atlas_region(b, b_frame);
    assert_true(first.source_width == second.source_width && first.source_height == second.source_height);
    assert_true(first.pivot_x == second.pivot_x && first.pivot_y == second.pivot_y);
    for (int y = 0; y < (int)first.source_height; y++) {
        for (int x = 0; x < (int)first.source_width; x++) {
            assert_int_equal(frame_pixel(a, a_frame, x, y), frame_pixel(b, b_frame, x, y));
        }
    }
}
