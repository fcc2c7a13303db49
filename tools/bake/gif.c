// Animated GIF, with a palette for each frame.
#include "bake/encoder.h"
#include "bake/palette.h"
#include "cli/output.h"

#include <cgif.h>

#include <math.h>
#include <stdlib.h>

typedef struct gif {
    const bake_settings *settings;
    CGIF *stream;
    byte_buffer file;
    uint8_t indices[];
} gif;

static int append(void *state, const uint8_t *bytes, const size_t size) {
    return buffer_append(&((gif *)state)->file, bytes, size) ? 0 : -1;
}

static void close_gif(void *state) {
    gif *self = state;
    if (self->stream) {
        cgif_close(self->stream);
    }
    free(self->file.data);
    free(self);
}

static void *open_gif(const bake_plan *plan) {
    const bake_settings *settings = &plan->settings;
    gif *self = calloc(1, sizeof *self + (size_t)settings->width * (size_t)settings->height);
    if (!self) {
        return NULL;
    }
    CGIF_Config config = {
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE |
                     (settings->background[3] < 255 ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
        .width = (uint16_t)settings->width,
        .height = (uint16_t)settings->height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = append,
        .pContext = self,
    };
    self->settings = settings;
    self->stream = cgif_newgif(&config);
    if (!self->stream) {
        close_gif(self);
        return NULL;
    }
    return self;
}

static bool add_picture(void *state, int frame, const uint8_t *pixels) {
    gif *self = state;
    const bake_settings *settings = self->settings;
    uint8_t palette[PALETTE_COLORS][3] = {{0}};
    int colors = palette_reduce(pixels, (size_t)settings->width * (size_t)settings->height, settings->background,
                                palette, self->indices);
    CGIF_FrameConfig config = {
        .pLocalPalette = palette[0],
        .pImageData = self->indices,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
        // In hundredths of a second. Rounding the moments, not the delays, keeps the whole to its length.
        .delay = (uint16_t)(lround((frame + 1) * 100 / settings->fps) - lround(frame * 100 / settings->fps)),
        .numLocalPaletteEntries = (uint16_t)colors,
    };
    return colors > 0 && cgif_addframe(self->stream, &config) == CGIF_OK;
}

static bool finish_gif(void *state, byte_buffer *file, mote_report *report) {
    gif *self = state;
    bool closed = cgif_close(self->stream) == CGIF_OK;
    self->stream = NULL;
    *file = self->file;
    self->file = (byte_buffer){0};
    return closed || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
}

const encoder gif_encoder = {"GIF89a", open_gif, add_picture, finish_gif, close_gif};
