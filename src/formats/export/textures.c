#include "formats/export/textures.h"

#include "atlas/builder.h"
#include "base/memory.h"
#include "effect/frame_set.h"
#include "formats/file/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static mote_region region_of(const mote_export *job, int index) {
    const mote_frame_set *set = job->emitter->frame_set;
    return mote_atlas_region(set->atlas, set->frames[index].frame);
}

mote_frame_size mote_export_frame_size(const mote_export *job, int index) {
    const mote_emitter *emitter = job->emitter;
    mote_region region = region_of(job, index);
    double width = fmax(region.source_width, 1);
    double height = fmax(region.source_height, 1);
    int fit = emitter->frame_set->atlas == emitter->texture.image ? emitter->texture.fit : MOTE_FIT_LONGER_SIDE;
    if (emitter->size_unit == MOTE_SIZE_IN_FRAMES) {
        return (mote_frame_size){width / region.scale, height / region.scale, width, region.scale};
    }
    double unit = fit == MOTE_FIT_LONGER_SIDE ? fmax(width, height) : width;
    return (mote_frame_size){width / unit, fit == MOTE_FIT_SQUARE ? 1 : height / unit, width, region.scale};
}

void mote_export_claim_texture(mote_export *job) {
    MOTE_CLAIM(job, MOTE_PROP_TEXTURE_TYPE, MOTE_PROP_TEXTURE_IMAGE, MOTE_PROP_TEXTURE_FIT, MOTE_PROP_TEXTURE_ATLAS,
               MOTE_PROP_TEXTURE_FRAMES, MOTE_PROP_TEXTURE_MODE, MOTE_PROP_SIZE_UNIT);
    const mote_emitter *emitter = job->emitter;
    if (emitter->texture.mode == MOTE_MODE_SHUFFLE) {
        mote_export_note_if_set(job, MOTE_PROP_TEXTURE_MODE, "shuffle became random");
    }
    mote_export_note_if_set(job, MOTE_PROP_TEXTURE_FILTER, "left out; set it on the texture in the game");
    for (int i = 0; i < emitter->frame_set->frame_count; i++) {
        mote_region region = region_of(job, i);
        if (region.pivot_x != 0.5F || region.pivot_y != 0.5F) {
            bool is_image = emitter->frame_set->atlas == emitter->texture.image;
            mote_export_note(job, is_image ? MOTE_PROP_TEXTURE_IMAGE : MOTE_PROP_TEXTURE_ATLAS,
                             "the engine ignores pivots, and centres each picture on its particle");
            break;
        }
    }
}

const char *mote_export_missing_texture(const mote_export *job, const mote_node *name) {
    const mote_texture *texture = &job->emitter->texture;
    return name && !texture->image && !texture->atlas ? name->text : NULL;
}

bool mote_export_picture_is_opaque(const mote_export *job) {
    const mote_frame_set *set = job->emitter->frame_set;
    mote_region region = region_of(job, 0);
    mote_alpha_view alpha = mote_atlas_alpha(set->atlas, set->frames[0].frame);
    bool is_opaque =
        alpha.first && (float)alpha.width >= region.source_width && (float)alpha.height >= region.source_height;
    for (int y = 0; is_opaque && y < alpha.height; y++) {
        for (int x = 0; is_opaque && x < alpha.width; x++) {
            is_opaque = alpha.first[y * alpha.row_stride + x * alpha.column_stride] == 255;
        }
    }
    return is_opaque;
}

// OUT-plist.png, so that exports of one name to several formats do not share a file.
static const char *side_path(mote_export *job, const char *ending, mote_path *path) {
    static const char *const formats[] = {
        [MOTE_FORMAT_PLIST] = "-plist", [MOTE_FORMAT_PEX] = "-pex", [MOTE_FORMAT_PIXI] = "-pixi"};
    *path = job->path;
    if (!mote_path_set_ending(path, formats[job->format]) || !mote_path_add_ending(path, ending)) {
        mote_refuse_long_path(job->path.text, job->outputs->report);
        return NULL;
    }
    const char *name = mote_arena_text(&job->tree.arena, mote_path_name(path->text));
    job->tree.failed |= !name;
    return name;
}

static void change_alpha(uint8_t *pixels, size_t count, mote_picture_changes changes) {
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        for (int i = 0; i < 3 * changes.alpha_power; i++) {
            pixel[i % 3] = (uint8_t)((pixel[i % 3] * pixel[3] + 127) / 255);
        }
        pixel[3] = changes.make_opaque ? 255 : pixel[3];
    }
}

// Spreads the rows at the start of the buffer over its middle, last first so that none is overwritten.
static void centre_in_square(uint8_t *pixels, size_t width, size_t height, size_t side) {
    size_t first = (side - height) / 2 * side + (side - width) / 2;
    size_t end = side * side;
    for (size_t y = height; y-- > 0;) {
        size_t start = first + y * side;
        memmove(pixels + 4 * start, pixels + 4 * y * width, 4 * width);
        memset(pixels + 4 * (start + width), 0, 4 * (end - start - width));
        end = start;
    }
    memset(pixels, 0, 4 * end);
}

static bool encode_picture(const mote_export *job, mote_picture_changes changes, mote_bytes *png) {
    const mote_frame_set *set = job->emitter->frame_set;
    const mote_allocator *allocator = &job->outputs->allocator;
    mote_region region = region_of(job, 0);
    size_t width = (size_t)ceilf(region.source_width);
    size_t height = (size_t)ceilf(region.source_height);
    size_t side = width > height ? width : height;
    size_t count = changes.pad_to_square ? side * side : width * height;
    uint8_t *pixels = mote_allocate(allocator, count, 4);
    if (!pixels) {
        return mote_fail_memory(job->outputs->report);
    }
    bool done = mote_atlas_copy_frame(set->atlas, set->frames[0].frame, false, pixels) ||
                mote_fail(job->outputs->report, MOTE_ERROR_UNSUPPORTED,
                          "%s: a texture's pixels are not in memory, so it cannot be written; load it with its pixels",
                          job->path.text);
    if (done && changes.pad_to_square) {
        centre_in_square(pixels, width, height, side);
        width = height = side;
    }
    if (done) {
        change_alpha(pixels, count, changes);
        done =
            mote_png_encode(pixels, (int)width, (int)height, allocator, png) || mote_fail_memory(job->outputs->report);
    }
    mote_free(allocator, pixels);
    return done;
}

const char *mote_export_picture(mote_export *job, mote_picture_changes changes) {
    mote_path path;
    mote_bytes png = {0};
    const char *name = side_path(job, ".png", &path);
    return name && encode_picture(job, changes, &png) && mote_outputs_add_side_picture(job->outputs, path.text, png)
               ? name
               : "";
}

const char *mote_export_sheet(mote_export *job, const int *frames, const char *const *names, int count) {
    mote_path path;
    const char *name = side_path(job, "-sheet.json", &path);
    if (!name) {
        return "";
    }
    mote_builder builder;
    bool done = mote_builder_begin(&builder, path.text, &job->outputs->allocator, job->outputs->report);
    builder.keeps_order = true;
    builder.keeps_places = true; // saving packs them
    for (int i = 0; done && i < count; i++) {
        done = mote_builder_borrow_frame(&builder, names[i], job->emitter->frame_set->atlas, frames[i]);
    }
    mote_atlas *sheet = mote_builder_finish(&builder, done, &(mote_origin){.kind = MOTE_ORIGIN_MEMORY});
    done = sheet && mote_outputs_add_atlas(job->outputs, sheet, path.text, MOTE_NAMED_AFTER_OTHER);
    mote_atlas_release(sheet);
    return done ? name : "";
}
