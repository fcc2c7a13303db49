#include "effect_files/loading.h"

#include "base/memory.h"
#include "formats/image/image.h"

#include <stb_image_write.h>
#include <stdio.h>

const char *fill_in(const char *text, const char *insert) {
    // Results are nested in each other, and last for a few calls.
    static char buffers[8][8192];
    static int turn;
    char *filled = buffers[turn++ % 8];
    const char *mark = strstr(text, "%s");
    int before = mark ? (int)(mark - text) : (int)strlen(text);
    int length =
        snprintf(filled, sizeof buffers[0], "%.*s%s%s", before, text, mark ? insert : "", mark ? mark + 2 : "");
    assert_true(length < (int)sizeof buffers[0]);
    for (char *quote = filled; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return filled;
}

loaded load_text(const char *text, const mote_load_options *options) {
    loaded result = {.format = NULL};
    const char *path = scratch_path("effect");
    mote_effect *effect = mote_effect_load_memory(text, strlen(text), path, options, &result.report);
    assert_int_equal(effect != NULL, result.report.status == MOTE_OK);
    if (effect) {
        size_t length = mote_effect_save_memory(effect, path, result.saved, sizeof result.saved, NULL);
        assert_in_range(length, 1, sizeof result.saved - 1);
        result.format = mote_effect_imported_from(effect);
    }
    mote_effect_release(effect);
    return result;
}

const char *write_picture(const char *name, int width, int height, int channels) {
    uint8_t pixels[64 * 64 * 4];
    assert_true(width * height <= 64 * 64);
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(100 + i * 7 % 150);
    }
    const char *path = scratch_path(name);
    assert_true(stbi_write_png(path, width, height, channels, pixels, width * channels));
    return path;
}

const char *picture_data(int width, int height, int channels) {
    size_t size = 0;
    const char *bytes = scratch_read(write_picture("to embed.png", width, height, channels), &size);
    mote_allocator allocator = mote_allocator_or_default(NULL);
    char *base64 = mote_base64_encode(bytes, size, &allocator);
    const char *kept = fill_in(base64, "");
    mote_free(&allocator, base64);
    return kept;
}

const char *write_sheet(void) {
    write_picture("sheet.png", 64, 16, 4);
    return scratch_write_text("sheet.json",
                              fill_in("{'frames': {"
                                      "'leaf10': {'frame': {'x': 2, 'y': 2, 'w': 12, 'h': 8}}, 'leaf2': {'frame': "
                                      "{'x': 18, 'y': 2, 'w': 6, 'h': 12}},"
                                      "'leaf1': {'frame': {'x': 34, 'y': 2, 'w': 9, 'h': 9}}, 'spark': {'frame': {'x': "
                                      "50, 'y': 2, 'w': 4, 'h': 4}}},"
                                      "'animations': {'fall': ['leaf10', 'leaf1']}, 'meta': {'image': 'sheet.png'}}",
                                      ""));
}
