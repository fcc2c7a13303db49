// Still WebP, through libwebp. MOTE_NO_WEBP leaves that library out.
#include "atlas/builder.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/image/codecs.h"

#ifdef MOTE_NO_WEBP

bool mote_read_webp(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    (void)allocator;
    (void)image;
    return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                     "%s: the picture is WebP, and this mote was built without libwebp; export it as PNG, or build "
                     "mote with WebP",
                     file->name);
}

#else

#include <webp/decode.h>

static bool read_pixels(const mote_image_file *file, WebPDecoderConfig *config, const mote_allocator *allocator,
                        mote_image *image) {
    size_t size = 4 * (size_t)image->width * (size_t)image->height;
    uint8_t *pixels = mote_allocate(allocator, size, 1);
    if (!pixels) {
        return mote_fail_memory(file->report);
    }
    config->output.colorspace = MODE_RGBA;
    config->output.is_external_memory = 1;
    config->output.u.RGBA = (WebPRGBABuffer){.rgba = pixels, .stride = 4 * image->width, .size = size};
    VP8StatusCode status = WebPDecode(file->bytes, file->size, config);
    WebPFreeDecBuffer(&config->output);
    if (status != VP8_STATUS_OK) {
        mote_free(allocator, pixels);
        return status == VP8_STATUS_OUT_OF_MEMORY ? mote_fail_memory(file->report) : mote_image_damaged(file);
    }
    image->pixels = pixels;
    return true;
}

bool mote_read_webp(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config) || WebPGetFeatures(file->bytes, file->size, &config.input) != VP8_STATUS_OK) {
        return mote_image_damaged(file);
    }
    if (config.input.has_animation) {
        return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                         "%s: the picture is an animated WebP; export its frames as a sprite sheet", file->name);
    }
    image->width = config.input.width;
    image->height = config.input.height;
    image->kind = config.input.has_alpha ? MOTE_IMAGE_RGBA : MOTE_IMAGE_OPAQUE;
    return mote_check_image_size(file->name, image->width, image->height, file->report) &&
           (!allocator || read_pixels(file, &config, allocator, image));
}

#endif
