#include "editor/model/thumbnail.h"

#include "mote/load.h"

#include <math.h>
#include <stdlib.h>

// The source pixels that one of `parts` covers: one at least.
static int span_end(int part, int parts, int length) {
    int start = (int)((int64_t)part * length / parts);
    int end = (int)((int64_t)(part + 1) * length / parts);
    return end > start ? end : start + 1;
}

void shrink_pixels(const uint8_t *pixels, int width, int height, uint8_t *into, int stride, mote_page_rect part) {
    for (int y = 0; y < part.height; y++) {
        int top = (int)((int64_t)y * height / part.height);
        int bottom = span_end(y, part.height, height);
        for (int x = 0; x < part.width; x++) {
            int left = (int)((int64_t)x * width / part.width);
            int right = span_end(x, part.width, width);
            uint64_t sums[4] = {0};
            for (int row = top; row < bottom; row++) {
                for (int i = left * 4; i < right * 4; i++) {
                    sums[i % 4] += pixels[(size_t)row * (size_t)width * 4 + (size_t)i];
                }
            }
            uint8_t *pixel = into + ((size_t)(part.y + y) * (size_t)stride + (size_t)(part.x + x)) * 4;
            for (int c = 0; c < 4; c++) {
                pixel[c] = (uint8_t)(sums[c] / ((uint64_t)(bottom - top) * (uint64_t)(right - left)));
            }
        }
    }
}

static void shrink_first_frame(thumbnail *self, const mote_atlas *atlas) {
    mote_frame frame;
    if (!atlas || !mote_atlas_get_frame(atlas, 0, &frame, sizeof frame)) {
        return;
    }
    self->width = (int)ceilf(frame.source_width);
    self->height = (int)ceilf(frame.source_height);
    double scale = fmin(THUMBNAIL_SIDE / fmax(self->width, self->height), 1);
    mote_page_rect small = {0, 0, (int)fmax(self->width * scale, 1), (int)fmax(self->height * scale, 1)};
    uint8_t *pixels = malloc((size_t)self->width * (size_t)self->height * 4);
    uint8_t *shrunk = malloc((size_t)small.width * (size_t)small.height * 4);
    if (pixels && shrunk && mote_atlas_copy_frame(atlas, 0, true, pixels)) {
        shrink_pixels(pixels, self->width, self->height, shrunk, small.width, small);
        mote_picture picture = {.size = sizeof picture,
                                .pixels = shrunk,
                                .width = small.width,
                                .height = small.height,
                                .premultiplied = true};
        self->picture = mote_atlas_create(&picture, NULL, 0, NULL, NULL);
    }
    free(pixels);
    free(shrunk);
}

thumbnail thumbnail_load(const char *file) {
    thumbnail self = {.is_tried = true};
    mote_atlas *described =
        mote_atlas_load(file, &(mote_load_options){.size = sizeof(mote_load_options), .skip_pixels = true}, NULL);
    mote_frame first;
    if (described && mote_atlas_get_frame(described, 0, &first, sizeof first)) {
        self.frame_count = mote_atlas_frame_count(described);
        mote_atlas *page = mote_atlas_load(first.picture, NULL, NULL);
        shrink_first_frame(&self, page);
        mote_atlas_release(page);
    }
    mote_atlas_release(described);
    return self;
}
