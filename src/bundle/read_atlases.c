// A bundle's atlases: frames where they lie on its pages, their other names, and animations.
#include "atlas/builder.h"
#include "base/memory.h"
#include "bundle/reader.h"

#define LEAST_SCALE 1e-3F
#define MOST_SCALE 1e3F

enum {
    LEAST_FRAME_BYTES = 40,
};

// Its number among the atlas's own pages, or -1 if memory ran out.
static int number_page(mote_builder *builder, mote_page *page) {
    int number = (int)builder->atlas->page_count - 1;
    while (number >= 0 && builder->atlas->pages[number] != page) {
        number--;
    }
    if (number < 0 && mote_builder_add_page(builder, mote_page_retain(page))) {
        number = (int)builder->atlas->page_count - 1;
    }
    return number;
}

static void read_geometry(mote_bundle_reader *reader, const mote_page *page, mote_frame *frame) {
    const uint32_t x = mote_next_whole(reader, (uint32_t)page->width, "a frame's place");
    const uint32_t y = mote_next_whole(reader, (uint32_t)page->height, "a frame's place");
    frame->x = (float)x;
    frame->y = (float)y;
    frame->width = (float)mote_next_whole(reader, (uint32_t)page->width - x, "a frame's size");
    frame->height = (float)mote_next_whole(reader, (uint32_t)page->height - y, "a frame's size");
    frame->trim_left = mote_next_float(reader);
    frame->trim_top = mote_next_float(reader);
    frame->source_width = mote_next_float(reader);
    frame->source_height = mote_next_float(reader);
    frame->pivot_x = mote_next_float(reader);
    frame->pivot_y = mote_next_float(reader);
}

static bool read_stored_frame(mote_bundle_reader *reader, mote_builder *builder) {
    const mote_bundle *bundle = reader->bundle;
    mote_draft draft = mote_builder_draft(builder, mote_next_text(reader));
    mote_page *page = bundle->pages[mote_next_whole(reader, (uint32_t)bundle->page_count - 1, "a frame's page")].page;
    read_geometry(reader, page, &draft.frame);
    draft.scale = mote_next_float(reader);
    draft.frame.duration = mote_next_float(reader);
    draft.frame.index = mote_next_integer(reader);
    draft.frame.page = number_page(builder, page);
    if (!mote_bundle_require(reader, draft.scale >= LEAST_SCALE && draft.scale <= MOST_SCALE, "a frame's scale") ||
        !mote_builder_add_frame(builder, &draft)) {
        return false;
    }
    // It was stored as it is drawn.
    builder->drafts[builder->draft_count - 1].place.bordered = true;
    bool read = true;
    for (int aliases = mote_next_count(reader, 1); read && aliases > 0; aliases--) {
        read = mote_bundle_spend(reader, &reader->totals.frames, 1, MOTE_MAX_PACKED_FRAMES, "the frames") &&
               mote_builder_add_alias(builder, mote_next_text(reader));
    }
    return read;
}

static bool read_stored_animation(mote_bundle_reader *reader, mote_builder *builder) {
    bool read = mote_bundle_spend(reader, &reader->totals.frames, 1, MOTE_MAX_PACKED_FRAMES, "the frames") &&
                mote_builder_add_animation(builder, mote_next_text(reader));
    for (int steps = mote_next_count(reader, 1); read && steps > 0; steps--) {
        const uint32_t frame = mote_next_whole(reader, (uint32_t)builder->draft_count - 1, "an animation's frame");
        read = mote_builder_add_step(builder, NULL, (int)frame);
    }
    return read;
}

static mote_atlas *read_stored_atlas(mote_bundle_reader *reader) {
    mote_origin origin = {0};
    origin.kind = mote_next_whole(reader, 1, "a switch") ? MOTE_ORIGIN_DOT : MOTE_ORIGIN_MEMORY;
    origin.image_kind = (mote_image_kind)mote_next_whole(reader, MOTE_IMAGE_STRAIGHT_PVR, "a picture's kind");
    const int frame_count = mote_next_count(reader, LEAST_FRAME_BYTES);
    mote_builder builder;
    bool read =
        mote_builder_begin(&builder, "an atlas", &reader->bundle->allocator, reader->report) &&
        mote_bundle_require(reader, frame_count > 0 && reader->bundle->page_count > 0, "a count") &&
        mote_bundle_spend(reader, &reader->totals.frames, (size_t)frame_count, MOTE_MAX_PACKED_FRAMES, "the frames");
    builder.keeps_order = builder.keeps_places = true;
    for (int n = 0; read && n < frame_count; n++) {
        read = read_stored_frame(reader, &builder);
    }
    for (int animations = mote_next_count(reader, 2); read && animations > 0; animations--) {
        read = read_stored_animation(reader, &builder);
    }
    return mote_builder_finish(&builder, read && mote_bundle_is_good(reader), &origin);
}

bool mote_read_atlases(mote_bundle_reader *reader) {
    mote_bundle *bundle = reader->bundle;
    const int count = mote_next_count(reader, LEAST_FRAME_BYTES);
    bundle->atlases = mote_allocate(&bundle->allocator, (size_t)count, sizeof(mote_atlas *));
    if (!bundle->atlases) {
        return mote_fail_memory(reader->report);
    }
    bool read = true;
    while (read && bundle->atlas_count < count) {
        bundle->atlases[bundle->atlas_count] = read_stored_atlas(reader);
        read = bundle->atlases[bundle->atlas_count++] != NULL;
    }
    return read && mote_bundle_is_good(reader);
}
