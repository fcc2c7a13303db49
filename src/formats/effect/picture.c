#include "formats/effect/picture.h"

#include "base/memory.h"
#include "base/report.h"

#include <math.h>

bool mote_is_plain_picture(const mote_atlas *atlas) {
    mote_region region = mote_atlas_region(atlas, 0);
    return mote_atlas_frame_count(atlas) == 1 && region.pivot_x == 0.5F && region.pivot_y == 0.5F && region.scale == 1;
}

bool mote_encode_picture(const mote_atlas *atlas, const char *name, const mote_allocator *allocator, mote_bytes *png,
                         mote_report *report) {
    mote_region region = mote_atlas_region(atlas, 0);
    int width = (int)ceilf(region.source_width);
    int height = (int)ceilf(region.source_height);
    uint8_t *pixels = mote_allocate(allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) {
        return mote_fail_memory(report);
    }
    bool done =
        mote_atlas_copy_frame(atlas, 0, false, pixels) ||
        mote_fail(report, MOTE_ERROR_UNSUPPORTED,
                  "%s: a texture's pixels are not in memory, so it cannot be written; load it with its pixels", name);
    done = done && (mote_png_encode(pixels, width, height, allocator, png) || mote_fail_memory(report));
    mote_free(allocator, pixels);
    return done;
}
