#include "cli/save.h"

#include "cli/output.h"

#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static bool save(mote_output *outputs, int count, const watch *inputs, bool check_only, mote_report *report) {
    size_t input_count = inputs ? inputs->count : 0;
    const char **paths = (const char **)calloc(input_count + 1, sizeof *paths);
    if (!paths) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
    }
    for (size_t i = 0; i < input_count; i++) {
        paths[i] = inputs->files[i].path;
    }
    for (int i = 0; i < count; i++) {
        outputs[i].size = sizeof *outputs;
    }
    const mote_save_options options = {
        .size = sizeof options, .inputs = paths, .input_count = input_count, .check_only = check_only};
    bool saved = mote_save(outputs, count, &options, report);
    free((void *)paths);
    return saved;
}

bool cli_save(mote_output *outputs, int count, const watch *inputs, mote_report *report) {
    return save(outputs, count, inputs, false, report);
}

bool cli_check_save(mote_output *outputs, int count, const watch *inputs, mote_report *report) {
    return save(outputs, count, inputs, true, report);
}

bool buffer_append(byte_buffer *buffer, const void *bytes, size_t size) {
    if (buffer->size + size > buffer->capacity) {
        size_t capacity = 2 * buffer->size + size;
        uint8_t *grown = realloc(buffer->data, capacity);
        if (!grown) {
            return false;
        }
        buffer->data = grown;
        buffer->capacity = capacity;
    }
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    return true;
}

// stb hands over a whole PNG in one call.
static void keep_png(void *buffer, void *bytes, int size) {
    buffer_append(buffer, bytes, (size_t)size);
}

bool encode_png(const uint8_t *pixels, int width, int height, byte_buffer *png) {
    return stbi_write_png_to_func(keep_png, png, width, height, 4, pixels, width * 4) && png->data;
}

bool cli_save_png(const char *file, const uint8_t *pixels, int width, int height, const watch *inputs,
                  mote_report *report) {
    byte_buffer png = {0};
    bool saved =
        encode_png(pixels, width, height, &png)
            ? cli_save(&(mote_output){.path = file, .bytes = png.data, .byte_count = png.size}, 1, inputs, report)
            : cli_fail(report, MOTE_ERROR_MEMORY, "%s: out of memory; ask for a smaller size", file);
    free(png.data);
    return saved;
}
