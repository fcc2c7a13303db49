#include "bake/baked.h"

#include <stb_image.h>
#include <stdlib.h>

void must_succeed(command_result result) {
    if (result.status != 0) {
        fail_msg("%s", result.err);
    }
}

const char *effect_file(const char *name, const char *emitters) {
    return scratch_write_text(name, path_format("{\"mote\": 2, \"emitters\": [%s]}", emitters).text);
}

frame_list read_picture(const char *file) {
    frame_list picture = {.count = 1};
    picture.pixels = stbi_load(file, &picture.width, &picture.height, NULL, 4);
    assert_non_null(picture.pixels);
    return picture;
}

frame_list read_sheet(const char *file) {
    frame_list whole = read_picture(file);
    mote_atlas *atlas = mote_atlas_load(path_with_extension(file, ".json").text, NULL, NULL);
    mote_frame frame;
    assert_true(mote_atlas_get_frame(atlas, 0, &frame, sizeof frame));
    frame_list frames = {NULL, (int)frame.width, (int)frame.height, mote_atlas_frame_count(atlas)};
    size_t row_bytes = (size_t)frames.width * 4;
    frames.pixels = malloc(row_bytes * frames.height * frames.count);
    assert_non_null(frames.pixels);
    for (int i = 0; mote_atlas_get_frame(atlas, i, &frame, sizeof frame); i++) {
        for (int y = 0; y < frames.height; y++) {
            memcpy(frames.pixels + (i * frames.height + y) * row_bytes,
                   whole.pixels + (((size_t)frame.y + y) * whole.width + (size_t)frame.x) * 4, row_bytes);
        }
    }
    mote_atlas_release(atlas);
    free(whole.pixels);
    return frames;
}

const uint8_t *frame_of(const frame_list *frames, int index) {
    return frames->pixels + (size_t)index * frames->width * frames->height * 4;
}

int difference(const uint8_t *a, const uint8_t *b, const frame_list *size, int channels) {
    int most = 0;
    for (int i = 0; i < size->width * size->height * 4; i++) {
        bool is_seen = channels < 4 || a[i | 3] > 0 || b[i | 3] > 0;
        most = is_seen && i % 4 < channels && abs(a[i] - b[i]) > most ? abs(a[i] - b[i]) : most;
    }
    return most;
}
