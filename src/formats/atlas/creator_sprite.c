// Creator draws a particle with the trimmed rectangle of its sprite frame, as if that were the whole picture.
#include "atlas/builder.h"
#include "formats/atlas/creator_meta.h"
#include "formats/atlas/open.h"
#include "formats/file/search.h"

static bool is_whole_picture(const mote_asset *frame, const mote_atlas *picture) {
    mote_region whole = mote_atlas_region(picture, 0);
    bool has_rectangle = frame->width > 0 && frame->height > 0;
    return !has_rectangle || (!frame->rotated && frame->x == 0 && frame->y == 0 && frame->width == whole.width &&
                              frame->height == whole.height);
}

// No file holds just these pixels, so a saved effect embeds them.
static mote_atlas *cut_out(mote_loader *loader, const mote_asset *frame, const mote_atlas *picture) {
    mote_region whole = mote_atlas_region(picture, 0);
    mote_builder builder;
    bool complete = mote_builder_begin(&builder, frame->path, &loader->allocator, loader->report) &&
                    mote_builder_add_page(&builder, mote_page_retain(whole.page));
    if (complete) {
        mote_draft draft =
            mote_builder_draft(&builder, mote_names_picture(frame->path) ? whole.name : frame->frame_name);
        draft.frame.turn = frame->rotated ? MOTE_TURN_CW : MOTE_TURN_NONE;
        draft.frame.x = frame->x;
        draft.frame.y = frame->y;
        draft.frame.width = frame->width;
        draft.frame.height = frame->height;
        complete = mote_builder_add_frame(&builder, &draft);
    }
    builder.packing = loader->packing;
    const mote_origin origin = {.kind = MOTE_ORIGIN_MEMORY, .image_kind = mote_atlas_origin(picture)->image_kind};
    return mote_builder_finish(&builder, complete, &origin);
}

static mote_lookup load_image(mote_loader *loader, mote_asset *frame, const char *picture_path) {
    mote_atlas *picture = NULL;
    mote_lookup lookup = mote_open_picture(loader, picture_path, (void *)&picture);
    if (lookup != MOTE_FOUND) {
        return lookup;
    }
    frame->image = is_whole_picture(frame, picture) ? mote_atlas_retain(picture) : cut_out(loader, frame, picture);
    mote_atlas_release(picture);
    return frame->image ? MOTE_FOUND : MOTE_FAILED;
}

mote_lookup mote_assets_find_sprite(mote_assets *assets, const char *uuid, mote_sprite *sprite) {
    *sprite = (mote_sprite){0};
    mote_asset *frame = NULL;
    mote_lookup lookup = mote_assets_find(assets, uuid, &frame);
    mote_asset *picture = frame;
    if (lookup == MOTE_FOUND && !mote_names_picture(frame->path)) {
        lookup = mote_assets_find(assets, frame->texture, &picture);
    }
    if (lookup != MOTE_FOUND || !mote_names_picture(picture->path)) {
        return lookup == MOTE_FAILED ? MOTE_FAILED : MOTE_MISSING;
    }
    if (!frame->image) {
        lookup = mote_forgive(assets->loader, load_image(assets->loader, frame, picture->path));
    }
    if (lookup == MOTE_FOUND) {
        *sprite = (mote_sprite){mote_atlas_retain(frame->image), picture->nearest, picture->premultiplied};
    }
    return lookup;
}
