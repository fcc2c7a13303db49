// A list of pictures and registered frames, as one atlas.
#include "atlas/builder.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/atlas/open.h"

#include <string.h>

static mote_origin origin_of(const mote_member *member) {
    mote_origin origin = *mote_atlas_origin(member->atlas);
    if (member->frame_name) {
        return (mote_origin){.kind = MOTE_ORIGIN_FRAME, .image_kind = origin.image_kind, .path = member->frame_name};
    }
    if (member->missing_path) {
        return (mote_origin){.kind = MOTE_ORIGIN_PICTURE, .path = member->missing_path};
    }
    return origin;
}

// The length of the folders that every picture's path starts with. Names without them stay the same wherever an
// effect and its pictures are moved.
static size_t shared_folders(const mote_origin *items, int count) {
    const char *first = NULL;
    size_t length = 0;
    for (int i = 0; i < count; i++) {
        if (items[i].kind != MOTE_ORIGIN_PICTURE) {
            continue;
        }
        if (!first) {
            first = items[i].path;
            length = strlen(first);
        }
        while (length > 0 && (first[length - 1] != '/' || strncmp(first, items[i].path, length) != 0)) {
            length--;
        }
    }
    return length;
}

static mote_atlas *combine(mote_loader *loader, const char *name, const mote_member *members, mote_origin *items,
                           int count) {
    for (int i = 0; i < count; i++) {
        items[i] = origin_of(&members[i]);
    }
    size_t shared = shared_folders(items, count);
    mote_builder builder;
    bool complete = mote_builder_begin(&builder, name, &loader->allocator, loader->report);
    builder.packing = loader->packing;
    builder.keeps_order = true;
    builder.keeps_places = true; // if all are registered frames, they go on sharing a page with the host's sprites
    for (int i = 0; complete && i < count; i++) {
        const char *frame_name = items[i].path;
        builder.keeps_places &= items[i].kind == MOTE_ORIGIN_FRAME;
        frame_name += items[i].kind == MOTE_ORIGIN_PICTURE ? shared : 0;
        complete = mote_builder_borrow_frame(&builder, frame_name, members[i].atlas, members[i].frame);
    }
    const mote_origin origin = {
        .kind = MOTE_ORIGIN_LIST, .image_kind = items->image_kind, .items = items, .item_count = count};
    return mote_builder_finish(&builder, complete, &origin);
}

static bool find_members(mote_loader *loader, mote_member *members, int count, mote_member_finder *find,
                         const void *context) {
    mote_cache *own_cache = NULL;
    if (!loader->options.cache) {
        loader->options.cache = own_cache = mote_cache_create(&loader->allocator);
    }
    bool found = loader->options.cache || mote_fail_memory(loader->report);
    for (int i = 0; found && i < count; i++) {
        found = find(loader, i, context, &members[i]);
    }
    if (own_cache) {
        mote_cache_destroy(own_cache);
        loader->options.cache = NULL;
    }
    return found;
}

mote_atlas *mote_gather(mote_loader *loader, const char *name, int count, mote_member_finder *find,
                        const void *context) {
    if (count < 1) {
        mote_fail(loader->report, MOTE_ERROR_INVALID, "%s: no picture is listed; name one at least", name);
        return NULL;
    }
    if (count > MOTE_MAX_FRAMES) {
        mote_fail(loader->report, MOTE_ERROR_LIMIT, "%s: %d pictures are past the limit of %d frames; list fewer", name,
                  count, MOTE_MAX_FRAMES);
        return NULL;
    }
    mote_member *members = mote_allocate_zeroed(&loader->allocator, (size_t)count, sizeof *members);
    mote_origin *items = members ? mote_allocate(&loader->allocator, (size_t)count, sizeof *items) : NULL;
    mote_atlas *atlas = NULL;
    if (!items) {
        mote_fail_memory(loader->report);
    } else if (find_members(loader, members, count, find, context)) {
        atlas = combine(loader, name, members, items, count);
    }
    for (int i = 0; members && i < count; i++) {
        mote_atlas_release(members[i].atlas);
        mote_free(&loader->allocator, members[i].missing_path);
    }
    mote_free(&loader->allocator, items);
    mote_free(&loader->allocator, members);
    return atlas;
}
