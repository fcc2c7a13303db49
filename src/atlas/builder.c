#include "atlas/builder.h"

#include "atlas/repack.h"
#include "base/limits.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool mote_builder_begin(mote_builder *builder, const char *name, const mote_allocator *allocator, mote_report *report) {
    *builder = (mote_builder){.report = report, .name = name, .scratch = {.allocator = *allocator}};
    builder->atlas = mote_atlas_allocate(allocator);
    return builder->atlas || mote_fail_memory(report);
}

static bool reserve_one(mote_builder *builder, void *items_pointer, size_t *capacity, size_t count, size_t size) {
    return mote_reserve(&builder->scratch.allocator, items_pointer, capacity, count + 1, size) ||
           mote_fail_memory(builder->report);
}

static bool keep_text(mote_builder *builder, const char **text) {
    *text = mote_arena_text(&builder->atlas->catalog->arena, *text);
    return *text || mote_fail_memory(builder->report);
}

bool mote_builder_add_page(mote_builder *builder, mote_page *page) {
    bool added = page && mote_atlas_add_page(builder->atlas, page);
    mote_page_release(page);
    return added || mote_fail_memory(builder->report);
}

mote_draft mote_builder_draft(const mote_builder *builder, const char *name) {
    int page = (int)builder->atlas->page_count - 1;
    return (mote_draft){.frame = {.name = name, .page = page, .pivot_x = 0.5F, .pivot_y = 0.5F, .index = -1},
                        .scale = 1};
}

static bool refuse_frame(const mote_builder *builder, const mote_draft *draft, mote_status status, const char *why) {
    char line[16] = "";
    if (draft->line > 0) {
        (void)snprintf(line, sizeof line, ":%d", draft->line);
    }
    return mote_fail(builder->report, status, "%s%s: frame \"%.200s\" %s", builder->name, line, draft->frame.name, why);
}

static bool check_frame(const mote_builder *builder, const mote_draft *draft) {
    const mote_frame *frame = &draft->frame;
    const float figures[] = {
        frame->x,         frame->y,        frame->width,   frame->height, frame->source_width, frame->source_height,
        frame->trim_left, frame->trim_top, frame->pivot_x, frame->pivot_y};
    for (size_t i = 0; i < MOTE_COUNT_OF(figures); i++) {
        if (!(fabsf(figures[i]) <= MOTE_MAX_IMAGE_SIDE)) {
            return refuse_frame(builder, draft, MOTE_ERROR_LIMIT,
                                "has a position or size past the limit of 8192 pixels; pack it smaller");
        }
    }
    if (frame->width < 0 || frame->height < 0 || frame->source_width < 0 || frame->source_height < 0) {
        return refuse_frame(builder, draft, MOTE_ERROR_INVALID, "has a negative size; export the atlas again");
    }
    if (!isfinite(frame->duration) || frame->duration < 0 || (unsigned)frame->turn > MOTE_TURN_CCW) {
        return refuse_frame(builder, draft, MOTE_ERROR_INVALID, "has a duration or a turn that is out of range");
    }
    return true;
}

static bool append_draft(mote_builder *builder, mote_draft draft) {
    if (builder->draft_count == MOTE_MAX_FRAMES) {
        return refuse_frame(builder, &draft, MOTE_ERROR_LIMIT, "is past the limit of 65535 frames; split the atlas");
    }
    const mote_draft *last = builder->draft_count > 0 ? &builder->drafts[builder->draft_count - 1] : NULL;
    if (last && strcmp(last->frame.picture, draft.frame.picture) == 0) {
        draft.frame.picture = last->frame.picture;
    } else if (!keep_text(builder, &draft.frame.picture)) {
        return false;
    }
    if (!keep_text(builder, &draft.frame.name) ||
        !reserve_one(builder, (void *)&builder->drafts, &builder->draft_capacity, builder->draft_count, sizeof draft)) {
        return false;
    }
    draft.number = (int)builder->draft_count;
    builder->drafts[builder->draft_count++] = draft;
    return true;
}

bool mote_builder_add_frame(mote_builder *builder, const mote_draft *draft) {
    if (!check_frame(builder, draft)) {
        return false;
    }
    mote_draft own = *draft;
    mote_frame *frame = &own.frame;
    mote_page *page = builder->atlas->pages[frame->page];
    if (frame->source_width == 0 || frame->source_height == 0) {
        frame->source_width = frame->width > 0 ? frame->width : 1;
        frame->source_height = frame->height > 0 ? frame->height : 1;
    }
    frame->picture = page->path;
    own.place = (mote_place){page,          frame->turn,      frame->x,        frame->y, frame->width,
                             frame->height, frame->trim_left, frame->trim_top, false};
    if (page->pixels && !mote_place_fit_page(&own.place)) {
        mote_warn(builder->report,
                  "%s: frame \"%.200s\" reaches outside its %d x %d picture and is cut short; check that the two "
                  "belong together",
                  builder->name, frame->name, page->width, page->height);
    }
    if (own.mask.count > 0) {
        size_t bytes = (size_t)own.mask.count * 6 * sizeof(float);
        own.mask.triangles = (const void *)mote_arena_copy(&builder->scratch, own.mask.triangles, bytes);
        if (!own.mask.triangles) {
            return mote_fail_memory(builder->report);
        }
    }
    return append_draft(builder, own);
}

bool mote_builder_borrow_frame(mote_builder *builder, const char *name, mote_atlas *source, int frame) {
    const mote_entry *entry = &source->catalog->entries[frame];
    mote_draft draft = {.frame = entry->frame, .scale = entry->scale, .place = source->places[frame]};
    draft.frame.name = name;
    return (mote_atlas_add_source(builder->atlas, source) || mote_fail_memory(builder->report)) &&
           append_draft(builder, draft);
}

static bool add_label(mote_builder *builder, mote_label label) {
    if (!keep_text(builder, &label.name) ||
        !reserve_one(builder, (void *)&builder->labels, &builder->label_capacity, builder->label_count, sizeof label)) {
        return false;
    }
    builder->labels[builder->label_count++] = label;
    return true;
}

bool mote_builder_add_alias(mote_builder *builder, const char *name) {
    return add_label(builder, (mote_label){name, false, (int)builder->draft_count - 1});
}

bool mote_builder_add_animation(mote_builder *builder, const char *name) {
    return add_label(builder, (mote_label){name, true, builder->atlas->catalog->animation_count++});
}

bool mote_builder_add_step(mote_builder *builder, const char *name, int number) {
    if (builder->step_count == MOTE_MAX_ANIMATION_STEPS) {
        return mote_fail(builder->report, MOTE_ERROR_LIMIT,
                         "%s: the animations show more than the limit of %d frames; split the atlas", builder->name,
                         MOTE_MAX_ANIMATION_STEPS);
    }
    mote_step step = {name ? mote_arena_text(&builder->scratch, name) : NULL, number,
                      builder->atlas->catalog->animation_count - 1};
    if (name && !step.name) {
        return mote_fail_memory(builder->report);
    }
    if (!reserve_one(builder, (void *)&builder->steps, &builder->step_capacity, builder->step_count, sizeof step)) {
        return false;
    }
    builder->steps[builder->step_count++] = step;
    return true;
}

static int compare_drafts(const void *first, const void *second) {
    const mote_draft *a = first;
    const mote_draft *b = second;
    int order = mote_compare_names(a->frame.name, b->frame.name);
    if (order == 0 && a->frame.index != b->frame.index) {
        return (unsigned)a->frame.index < (unsigned)b->frame.index ? -1 : 1; // -1 goes last, as in libGDX
    }
    return order != 0 ? order : a->number - b->number;
}

// Fills the catalog's frames and labels. `renumbered` takes the order of adding to the order of play.
static void list_frames(mote_builder *builder, int *renumbered) {
    mote_catalog *catalog = builder->atlas->catalog;
    if (!builder->keeps_order) {
        qsort(builder->drafts, builder->draft_count, sizeof *builder->drafts, compare_drafts);
    }
    for (int i = 0; i < catalog->frame_count; i++) {
        const mote_draft *draft = &builder->drafts[i];
        catalog->entries[i] = (mote_entry){draft->frame, draft->scale};
        catalog->labels[catalog->label_count++] = (mote_label){draft->frame.name, false, i};
        builder->atlas->places[i] = draft->place;
        renumbered[draft->number] = i;
    }
    for (size_t i = 0; i < builder->label_count; i++) {
        mote_label label = builder->labels[i];
        if (label.is_animation) {
            catalog->animations[label.number].name = label.name;
        } else {
            label.number = renumbered[label.number];
        }
        catalog->labels[catalog->label_count++] = label;
    }
    mote_sort_labels(catalog);
}

static void list_animations(mote_builder *builder, const int *renumbered, int *frames) {
    for (size_t i = 0; i < builder->step_count; i++) {
        const mote_step *step = &builder->steps[i];
        mote_animation *animation = &builder->atlas->catalog->animations[step->animation];
        int frame = step->name ? mote_atlas_find_frame(builder->atlas, step->name) : renumbered[step->number];
        if (frame < 0) {
            mote_warn(builder->report, "%s: animation \"%.200s\" skips \"%.200s\", which is no frame of the atlas",
                      builder->name, animation->name, step->name);
            continue;
        }
        if (animation->count++ == 0) {
            animation->frames = frames;
        }
        *frames++ = frame;
    }
}

static bool make_catalog(mote_builder *builder) {
    mote_atlas *atlas = builder->atlas;
    mote_catalog *catalog = atlas->catalog;
    mote_arena *arena = &catalog->arena;
    size_t count = builder->draft_count;
    catalog->frame_count = (int)count;
    catalog->entries = mote_arena_allocate(arena, count, sizeof(mote_entry));
    catalog->labels = mote_arena_allocate(arena, count + builder->label_count, sizeof(mote_label));
    catalog->animations = mote_arena_allocate(arena, (size_t)catalog->animation_count, sizeof(mote_animation));
    atlas->places = mote_allocate(&atlas->allocator, count, sizeof(mote_place));
    int *step_frames = mote_arena_allocate(arena, builder->step_count, sizeof(int));
    int *renumbered = mote_arena_allocate(&builder->scratch, count, sizeof(int));
    if (!catalog->entries || !catalog->labels || !catalog->animations || !atlas->places || !step_frames ||
        !renumbered) {
        return mote_fail_memory(builder->report);
    }
    list_frames(builder, renumbered);
    list_animations(builder, renumbered, step_frames);
    return true;
}

static bool keep_origin(mote_builder *builder, mote_origin *origin) {
    mote_arena *arena = &builder->atlas->catalog->arena;
    bool has_bytes = origin->bytes != NULL;
    origin->bytes = has_bytes ? (const void *)mote_arena_copy(arena, origin->bytes, origin->byte_count) : NULL;
    origin->path = mote_arena_text(arena, origin->path ? origin->path : "");
    mote_origin *items = mote_arena_allocate(arena, (size_t)origin->item_count, sizeof *items);
    if ((has_bytes && !origin->bytes) || !origin->path || !items) {
        return mote_fail_memory(builder->report);
    }
    for (int i = 0; i < origin->item_count; i++) {
        items[i] = origin->items[i];
        if (!keep_text(builder, &items[i].path)) {
            return false;
        }
    }
    origin->items = items;
    return true;
}

static bool is_whole_page(const mote_draft *draft) {
    const mote_place *place = &draft->place;
    return place->turn == MOTE_TURN_NONE && draft->mask.count == 0 && place->width == (float)place->page->width &&
           place->height == (float)place->page->height && place->width == draft->frame.source_width &&
           place->height == draft->frame.source_height;
}

static int choose_page_size(const mote_builder *builder) {
    if (builder->packing.max_page_size > 0) {
        return MOTE_MIN(builder->packing.max_page_size, MOTE_MAX_IMAGE_SIDE);
    }
    int side = MOTE_DEFAULT_PAGE_SIZE;
    for (size_t i = 0; i < builder->draft_count; i++) {
        const mote_page *page = builder->drafts[i].place.page;
        side = MOTE_MAX(side, MOTE_MAX(page->width, page->height));
    }
    return side;
}

static bool repack_frames(mote_builder *builder) {
    mote_mask *masks = mote_arena_allocate(&builder->scratch, builder->draft_count, sizeof *masks);
    if (!masks) {
        return mote_fail_memory(builder->report);
    }
    for (size_t i = 0; i < builder->draft_count; i++) {
        masks[i] = builder->drafts[i].mask;
    }
    mote_packing packing = {.max_page_size = builder->atlas->catalog->max_page_size,
                            .max_mip_level = builder->packing.max_mip_level};
    return mote_atlas_check_fit(builder->atlas, packing, builder->name, builder->report) &&
           mote_repack(builder->atlas, masks, packing, builder->name, builder->report);
}

static bool finish_pages(mote_builder *builder) {
    mote_atlas *atlas = builder->atlas;
    atlas->catalog->max_page_size = choose_page_size(builder);
    bool single_picture = builder->draft_count == 1 && is_whole_page(builder->drafts);
    if (!builder->keeps_places && !single_picture && mote_atlas_has_pixels(atlas) && !repack_frames(builder)) {
        return false;
    }
    for (size_t i = 0; i < atlas->page_count; i++) {
        mote_page *page = atlas->pages[i];
        if (single_picture && page->pixels) {
            page->max_mip_level = mote_page_last_mip_level(page);
        }
        mote_page_seal(page);
    }
    return true;
}

static bool assemble(mote_builder *builder, const mote_origin *origin) {
    if (builder->draft_count == 0) {
        return mote_fail(builder->report, MOTE_ERROR_INVALID,
                         "%s: the atlas has no frames; add pictures and export it again", builder->name);
    }
    builder->atlas->catalog->origin = *origin;
    return keep_origin(builder, &builder->atlas->catalog->origin) && make_catalog(builder) && finish_pages(builder);
}

mote_atlas *mote_builder_finish(mote_builder *builder, bool complete, const mote_origin *origin) {
    mote_atlas *atlas = builder->atlas;
    if (!complete || !assemble(builder, origin)) {
        mote_atlas_release(atlas);
        atlas = NULL;
    }
    mote_free(&builder->scratch.allocator, builder->drafts);
    mote_free(&builder->scratch.allocator, builder->labels);
    mote_free(&builder->scratch.allocator, builder->steps);
    mote_arena_free(&builder->scratch);
    return atlas;
}
