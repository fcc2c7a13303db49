// Lossless animated WebP.
#include "bake/encoder.h"
#include "cli/output.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include <math.h>
#include <stdlib.h>

// Of 9. The levels above it take several times as long, for a few percent.
#define EFFORT 2

typedef struct webp {
    const bake_plan *plan;
    WebPAnimEncoder *animation;
    WebPConfig config;
} webp;

static void *open_webp(const bake_plan *plan) {
    webp *self = calloc(1, sizeof *self);
    if (self && WebPConfigInit(&self->config) && WebPConfigLosslessPreset(&self->config, EFFORT)) {
        self->plan = plan;
        self->animation = WebPAnimEncoderNew(plan->settings.width, plan->settings.height, NULL);
    }
    if (self && !self->animation) {
        free(self);
        return NULL;
    }
    return self;
}

static int milliseconds_at(const webp *self, int frame) {
    return (int)lround(frame * 1000 / self->plan->settings.fps);
}

static bool add_picture(void *state, int frame, const uint8_t *pixels) {
    webp *self = state;
    WebPPicture picture;
    if (!WebPPictureInit(&picture)) {
        return false;
    }
    picture.use_argb = true;
    picture.width = self->plan->settings.width;
    picture.height = self->plan->settings.height;
    bool added = WebPPictureImportRGBA(&picture, pixels, picture.width * 4) &&
                 WebPAnimEncoderAdd(self->animation, &picture, milliseconds_at(self, frame), &self->config);
    WebPPictureFree(&picture);
    return added;
}

static bool finish_webp(void *state, byte_buffer *file, mote_report *report) {
    webp *self = state;
    WebPData data = {0};
    if (!WebPAnimEncoderAdd(self->animation, NULL, milliseconds_at(self, self->plan->frame_count), NULL) ||
        !WebPAnimEncoderAssemble(self->animation, &data)) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "cannot encode the WebP: %s",
                        WebPAnimEncoderGetError(self->animation));
    }
    bool kept = buffer_append(file, data.bytes, data.size);
    WebPDataClear(&data);
    return kept || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
}

static void close_webp(void *state) {
    WebPAnimEncoderDelete(((webp *)state)->animation);
    free(state);
}

const encoder webp_encoder = {"RIFFsizeWEBP", open_webp, add_picture, finish_webp, close_webp};
