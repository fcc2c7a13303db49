// Atlases that need no descriptor: a picture, the host's frames, a grid and the soft dot.
#include "atlas/builder.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"

#include <math.h>
#include <stdio.h>

enum {
    DOT_SIDE = 32
};

bool mote_check_image_size(const char *name, int64_t width, int64_t height, mote_report *report) {
    if (width > MOTE_MAX_IMAGE_SIDE || height > MOTE_MAX_IMAGE_SIDE) {
        return mote_fail(report, MOTE_ERROR_LIMIT,
                         "%s: the picture is %.0f x %.0f, past the limit of %d x %d; scale it down", name,
                         (double)width, (double)height, MOTE_MAX_IMAGE_SIDE, MOTE_MAX_IMAGE_SIDE);
    }
    return (width > 0 && height > 0) ||
           mote_fail(report, MOTE_ERROR_INVALID, "%s: the picture has no width or no height", name);
}

mote_atlas *mote_atlas_from_page(mote_page *page, const char *frame_name, const mote_origin *origin,
                                 const mote_allocator *allocator, mote_report *report) {
    if (!page) {
        mote_fail_memory(report);
        return NULL;
    }
    mote_builder builder;
    bool complete = mote_builder_begin(&builder, frame_name, allocator, report);
    if (!complete) {
        mote_page_release(page);
    }
    complete = complete && mote_builder_add_page(&builder, page);
    if (complete) {
        mote_draft draft = mote_builder_draft(&builder, frame_name);
        draft.frame.width = (float)page->width;
        draft.frame.height = (float)page->height;
        complete = mote_builder_add_frame(&builder, &draft);
    }
    return mote_builder_finish(&builder, complete, origin);
}

static mote_page *page_from_picture(const mote_picture *picture, const mote_allocator *allocator) {
    mote_page *page = mote_page_create(allocator, "", picture->width, picture->height);
    if (!page) {
        return NULL;
    }
    page->premultiplied = picture->premultiplied;
    page->texture = picture->texture;
    if (!picture->texture) {
        page->pixels = mote_duplicate(allocator, picture->pixels, (size_t)page->width * (size_t)page->height, 4);
        if (!page->pixels) {
            mote_page_release(page);
            return NULL;
        }
    }
    return page;
}

// The host's array is as far apart as its own idea of a mote_frame is long.
static bool add_host_frames(mote_builder *builder, const mote_frame *frames, int count) {
    for (int i = 0; i < count; i++) {
        mote_draft draft = mote_builder_draft(builder, "");
        mote_frame *frame = &draft.frame;
        if (!mote_read_sized(frame, sizeof *frame, (const char *)frames + (size_t)i * frames->size)) {
            return mote_fail(builder->report, MOTE_ERROR_INVALID, "set `size` in each mote_frame to its sizeof");
        }
        frame->name = frame->name ? frame->name : "";
        frame->page = 0;
        frame->index = -1;
        if (frame->pivot_x == 0 && frame->pivot_y == 0) {
            frame->pivot_x = frame->pivot_y = 0.5F;
        }
        if (!mote_builder_add_frame(builder, &draft)) {
            return false;
        }
    }
    return true;
}

mote_atlas *mote_atlas_create(const mote_picture *picture, const mote_frame *frames, int frame_count,
                              const mote_allocator *allocator, mote_report *report) {
    mote_report_reset(report);
    mote_picture given;
    if (!mote_read_sized(&given, sizeof given, picture) || (!given.pixels && !given.texture)) {
        mote_fail(report, MOTE_ERROR_INVALID, "a mote_picture needs its `size`, and pixels or a texture");
        return NULL;
    }
    if (!mote_check_image_size(__func__, given.width, given.height, report)) {
        return NULL;
    }
    mote_allocator memory = mote_allocator_or_default(allocator);
    const mote_origin origin = {.kind = MOTE_ORIGIN_MEMORY};
    if (!frames || frame_count <= 0) {
        return mote_atlas_from_page(page_from_picture(&given, &memory), "", &origin, &memory, report);
    }
    mote_builder builder;
    bool complete = mote_builder_begin(&builder, __func__, &memory, report) &&
                    mote_builder_add_page(&builder, page_from_picture(&given, &memory)) &&
                    add_host_frames(&builder, frames, frame_count);
    builder.keeps_order = true;
    return mote_builder_finish(&builder, complete, &origin);
}

// The untrimmed, upright picture on a page of its own, and the host's texture as it is.
static mote_page *page_to_cut(const mote_atlas *picture, const mote_allocator *allocator) {
    const mote_frame *frame = &picture->catalog->entries->frame;
    mote_page *from = picture->places->page;
    if (!from->pixels) {
        return mote_page_retain(from);
    }
    mote_page *page =
        mote_page_create(allocator, frame->picture, (int)ceilf(frame->source_width), (int)ceilf(frame->source_height));
    if (page) {
        page->premultiplied = from->premultiplied;
        page->pixels = mote_allocate(allocator, (size_t)page->width * (size_t)page->height, 4);
    }
    if (page && !mote_atlas_copy_frame(picture, 0, page->premultiplied, page->pixels)) {
        mote_page_release(page);
        return NULL;
    }
    return page;
}

static bool add_cells(mote_builder *builder, const mote_atlas *picture, int columns, int rows) {
    const mote_entry *whole = picture->catalog->entries;
    int width = (int)whole->frame.source_width;
    int height = (int)whole->frame.source_height;
    if (columns < 1 || rows < 1 || columns > width || rows > height) {
        return mote_fail(builder->report, MOTE_ERROR_INVALID,
                         "%s: a picture of %d x %d cannot be cut into %d columns and %d rows", builder->name, width,
                         height, columns, rows);
    }
    if (width % columns != 0 || height % rows != 0) {
        mote_warn(builder->report,
                  "%s: %d x %d does not divide into %d columns and %d rows; the right and bottom edges are left out",
                  builder->name, width, height, columns, rows);
    }
    width /= columns;
    height /= rows;
    mote_place corner = picture->places->page->pixels ? (mote_place){0} : *picture->places;
    for (int i = 0; i < columns * rows; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "%d", i);
        int row = i / columns;
        mote_draft draft = mote_builder_draft(builder, name);
        draft.scale = whole->scale;
        draft.frame.x = corner.x + (float)(i % columns * width);
        draft.frame.y = corner.y + (float)(row * height);
        draft.frame.width = (float)width;
        draft.frame.height = (float)height;
        if (!mote_builder_add_frame(builder, &draft)) {
            return false;
        }
    }
    return true;
}

mote_atlas *mote_atlas_create_grid(mote_atlas *picture, int columns, int rows, mote_packing packing,
                                   const mote_allocator *allocator, mote_report *report) {
    mote_origin origin = picture->catalog->origin;
    origin.columns = columns;
    origin.rows = rows;
    const char *name = origin.path[0] ? origin.path : "grid";
    if (picture->catalog->frame_count != 1) {
        mote_fail(report, MOTE_ERROR_INVALID,
                  "%s: this atlas has frames already; only a plain picture can be cut into a grid", name);
        return NULL;
    }
    mote_allocator memory = mote_allocator_or_default(allocator);
    mote_builder builder;
    bool complete = mote_builder_begin(&builder, name, &memory, report) &&
                    mote_builder_add_page(&builder, page_to_cut(picture, &memory)) &&
                    add_cells(&builder, picture, columns, rows);
    builder.packing = packing;
    return mote_builder_finish(&builder, complete, &origin);
}

mote_atlas *mote_atlas_create_dot(const mote_allocator *allocator) {
    mote_allocator memory = mote_allocator_or_default(allocator);
    mote_page *page = mote_page_create_clear(&memory, DOT_SIDE, DOT_SIDE, false);
    for (int y = 0; page && y < DOT_SIDE; y++) {
        for (int x = 0; x < DOT_SIDE; x++) {
            int across = 2 * x + 1 - DOT_SIDE;
            int down = 2 * y + 1 - DOT_SIDE;
            float inside = fmaxf(0, 1 - sqrtf((float)(across * across + down * down)) / DOT_SIDE);
            uint8_t *pixel = mote_page_pixel(page, x, y);
            pixel[0] = pixel[1] = pixel[2] = 255;
            pixel[3] = (uint8_t)lroundf(255 * inside * inside * (3 - 2 * inside));
        }
    }
    const mote_origin origin = {.kind = MOTE_ORIGIN_DOT};
    return mote_atlas_from_page(page, "dot", &origin, &memory, NULL);
}
