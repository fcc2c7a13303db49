#include "formats/atlas/find.h"

#include "base/memory.h"
#include "base/report.h"
#include "formats/atlas/cache.h"
#include "formats/atlas/open.h"
#include "formats/atlas/picture.h"
#include "formats/image/image.h"

#include <stdio.h>

mote_lookup mote_forgive(mote_loader *loader, mote_lookup result) {
    mote_report *report = loader->report;
    if (result != MOTE_FAILED || report->status == MOTE_ERROR_MEMORY || report->status == MOTE_ERROR_LIMIT) {
        return result;
    }
    mote_warn(report, "%s", report->error);
    report->status = MOTE_OK;
    report->error[0] = '\0';
    return MOTE_MISSING;
}

static mote_lookup find_member(mote_loader *loader, const char *from, const char *name, mote_member *member) {
    *member = (mote_member){.frame_name = name};
    member->atlas = mote_atlas_retain(mote_cache_find_frame(loader->options.cache, name, &member->frame));
    if (member->atlas) {
        return MOTE_FOUND;
    }
    *member = (mote_member){0};
    return mote_search_picture(loader, from, name, mote_open_picture, (void *)&member->atlas);
}

static mote_atlas *single_frame(mote_loader *loader, const char *from, const mote_member *member) {
    const mote_origin origin = {.kind = MOTE_ORIGIN_FRAME,
                                .image_kind = mote_atlas_origin(member->atlas)->image_kind,
                                .path = member->frame_name};
    mote_builder builder;
    bool complete = mote_builder_begin(&builder, from, &loader->allocator, loader->report) &&
                    mote_builder_borrow_frame(&builder, member->frame_name, member->atlas, member->frame);
    builder.keeps_places = true;
    return mote_builder_finish(&builder, complete, &origin);
}

mote_lookup mote_find_image(mote_loader *loader, const char *from, const char *name, mote_atlas **image) {
    mote_member member;
    mote_lookup result = mote_forgive(loader, find_member(loader, from, name, &member));
    *image = member.atlas;
    if (!member.frame_name) {
        return result;
    }
    *image = single_frame(loader, from, &member);
    mote_atlas_release(member.atlas);
    return *image ? MOTE_FOUND : MOTE_FAILED;
}

mote_lookup mote_find_embedded_image(mote_loader *loader, const char *from, const char *payload, mote_atlas **image) {
    *image = NULL;
    if (!payload[0]) {
        return MOTE_MISSING;
    }
    char name[MOTE_MAX_PATH_BYTES + 32];
    snprintf(name, sizeof name, "%s%sthe embedded picture", from, from[0] ? ": " : "");
    mote_bytes file;
    if (mote_payload_decode(payload, name, &loader->allocator, &file, loader->report) &&
        mote_loader_spend(loader, name, file.size / 4)) {
        *image = mote_embedded_atlas(loader, (mote_file){file.data, file.size}, name);
    }
    mote_free(&loader->allocator, file.data);
    return mote_forgive(loader, *image ? MOTE_FOUND : MOTE_FAILED);
}

typedef struct name_list {
    const char *from;
    const char *const *names;
    mote_atlas *stand_in; // may be NULL
} name_list;

static bool find_listed(mote_loader *loader, int index, const void *context, mote_member *member) {
    const name_list *list = context;
    const char *name = list->names[index];
    mote_lookup result = find_member(loader, list->from, name, member);
    if ((list->stand_in ? mote_forgive(loader, result) : result) != MOTE_MISSING) {
        return result == MOTE_FOUND;
    }
    if (!list->stand_in) {
        return mote_fail(loader->report, MOTE_ERROR_FILE, "%s: texture not found: \"%.200s\"; put it beside the effect",
                         list->from, name);
    }
    mote_warn(loader->report, "%s: texture not found: \"%.200s\"; a soft dot stands in", list->from, name);
    member->atlas = mote_atlas_retain(list->stand_in);
    // The frame keeps its name, so that lists of frames still find it and saving does not lose it.
    mote_path path;
    bool fits = mote_path_beside(&path, list->from, mote_path_is_absolute(name) ? mote_path_name(name) : name);
    member->missing_path = mote_duplicate_text(&loader->allocator, fits ? path.text : "");
    return member->missing_path || mote_fail_memory(loader->report);
}

mote_atlas *mote_find_images(mote_loader *loader, const char *from, const char *const *names, int count,
                             bool stand_in) {
    const name_list list = {from, names, stand_in ? mote_atlas_create_dot(&loader->allocator) : NULL};
    if (stand_in && !list.stand_in) {
        mote_fail_memory(loader->report);
        return NULL;
    }
    mote_atlas *atlas = mote_gather(loader, from, count, find_listed, &list);
    mote_atlas_release(list.stand_in);
    return atlas;
}

mote_lookup mote_find_atlas(mote_loader *loader, const char *from, const char *name, mote_atlas **atlas) {
    *atlas = NULL;
    if (!mote_names_descriptor(name) && !mote_names_picture(name)) {
        mote_fail(loader->report, MOTE_ERROR_INVALID,
                  "%s: \"%.200s\" is not opened, as it is not named like an atlas or a picture; end its name in "
                  ".plist, .json, .xml, .atlas, .pack or .png",
                  from, name);
        return MOTE_FAILED;
    }
    return mote_search(loader, from, name, mote_open_atlas, (void *)atlas);
}
