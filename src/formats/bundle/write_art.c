// Writes a bundle's pages and atlases: the counterpart of bundle/read_pages.c and bundle/read_atlases.c.
#include "base/maths.h"
#include "base/memory.h"
#include "base/report.h"
#include "base/sort.h"
#include "formats/bundle/writer.h"
#include "formats/image/image.h"

#include <string.h>

static void append_png_page(mote_bundle_writer *writer, const mote_page *page) {
    mote_bytes png;
    if (!mote_png_encode(page->pixels, page->width, page->height, &writer->allocator, &png)) {
        mote_fail_memory(writer->report);
        return;
    }
    mote_append_whole(writer, MOTE_STORED_AS_PNG);
    mote_append_whole(writer, page->premultiplied);
    mote_append_whole(writer, (size_t)page->max_mip_level);
    mote_append_whole(writer, png.size);
    mote_append_bytes(writer, png.data, png.size);
    mote_free(&writer->allocator, png.data);
}

static bool repeats_in_next(const mote_place *place, int u, int v) {
    return u + 1 < (int)place->width &&
           memcmp(mote_place_pixel(place, u, v), mote_place_pixel(place, u + 1, v), 4) == 0;
}

// Returns how many pixels it took.
static int append_run(mote_bundle_writer *writer, const mote_place *place, int u, int v) {
    const bool repeats = repeats_in_next(place, u, v);
    const int most = MOTE_MIN((int)place->width - u, MOTE_BUNDLE_LONGEST_RUN);
    int length = 1;
    while (length < most && repeats_in_next(place, u + length - repeats, v) == repeats) {
        length++;
    }
    uint8_t run[1 + 4 * MOTE_BUNDLE_LONGEST_RUN] = {(uint8_t)(length - 1 + (repeats ? MOTE_BUNDLE_LONGEST_RUN : 0))};
    const int stored = repeats ? 1 : length;
    mote_place_copy_span(place, u, v, stored, run + 1);
    mote_append_bytes(writer, run, 1 + 4 * (size_t)stored);
    return length;
}

static void append_shape_page(mote_bundle_writer *writer, const mote_place *place) {
    mote_append_whole(writer, MOTE_STORED_AS_RUNS);
    mote_append_whole(writer, place->page->premultiplied);
    mote_append_whole(writer, (size_t)place->width);
    mote_append_whole(writer, (size_t)place->height);
    for (int v = 0; v < (int)place->height; v++) {
        for (int u = 0; u < (int)place->width;) {
            u += append_run(writer, place, u, v);
        }
    }
}

// All but its aliases.
static void append_frame(mote_bundle_writer *writer, const char *name, const mote_entry *entry, size_t page,
                         const mote_place *place) {
    const mote_frame *frame = &entry->frame;
    const float numbers[] = {place->left,    place->top,     frame->source_width, frame->source_height,
                             frame->pivot_x, frame->pivot_y, entry->scale,        frame->duration};
    mote_append_text(writer, name);
    mote_append_whole(writer, page);
    mote_append_whole(writer, (size_t)place->x);
    mote_append_whole(writer, (size_t)place->y);
    mote_append_whole(writer, (size_t)place->width);
    mote_append_whole(writer, (size_t)place->height);
    mote_append_floats(writer, numbers, MOTE_COUNT_OF(numbers));
    mote_append_integer(writer, frame->index);
}

static size_t number_of_page(const mote_atlas *packed, const mote_page *page) {
    size_t number = 0;
    while (packed->pages[number] != page) {
        number++;
    }
    return number;
}

// Keys of a kept frame's number and a label's, in order, and a last one that is no frame's. NULL if memory ran out.
static uint64_t *list_aliases(const mote_used_atlas *used, const mote_allocator *allocator) {
    const mote_catalog *catalog = used->source->catalog;
    uint64_t *keys = mote_allocate(allocator, catalog->label_count + 1, sizeof *keys);
    size_t count = 0;
    for (size_t n = 0; keys && n < catalog->label_count; n++) {
        const mote_label *label = &catalog->labels[n];
        if (!label->is_animation && used->numbers[label->number] >= 0 &&
            label->name != catalog->entries[label->number].frame.name) {
            keys[count++] = (uint64_t)label->number << 32 | n;
        }
    }
    if (keys) {
        mote_sort_keys(keys, count);
        keys[count] = UINT64_MAX;
    }
    return keys;
}

static void append_frames(mote_bundle_writer *writer, const mote_used_atlas *used, const mote_atlas *packed) {
    const mote_catalog *catalog = used->source->catalog;
    uint64_t *aliases = list_aliases(used, &writer->allocator);
    if (!aliases) {
        mote_fail_memory(writer->report);
        return;
    }
    mote_append_whole(writer, (size_t)used->kept_count);
    const uint64_t *next = aliases;
    for (int n = 0; n < catalog->frame_count; n++) {
        if (used->numbers[n] < 0) {
            continue;
        }
        const mote_entry *entry = &catalog->entries[n];
        const mote_place *place = &packed->places[used->first_packed + used->numbers[n]];
        append_frame(writer, entry->frame.name, entry, number_of_page(packed, place->page), place);
        size_t count = 0;
        while (next[count] >> 32 == (uint64_t)n) {
            count++;
        }
        mote_append_whole(writer, count);
        for (; count > 0; count--) {
            mote_append_text(writer, catalog->labels[(uint32_t)*next++].name);
        }
    }
    mote_free(&writer->allocator, aliases);
}

static bool is_whole(const mote_used_atlas *used, const mote_animation *animation) {
    bool whole = true;
    for (int n = 0; whole && n < animation->count; n++) {
        whole = used->numbers[animation->frames[n]] >= 0;
    }
    return whole;
}

// Those whose frames were all kept.
static void append_animations(mote_bundle_writer *writer, const mote_used_atlas *used) {
    const mote_catalog *catalog = used->source->catalog;
    size_t count = 0;
    for (int n = 0; n < catalog->animation_count; n++) {
        count += is_whole(used, &catalog->animations[n]);
    }
    mote_append_whole(writer, count);
    for (int n = 0; n < catalog->animation_count; n++) {
        const mote_animation *animation = &catalog->animations[n];
        if (!is_whole(used, animation)) {
            continue;
        }
        mote_append_text(writer, animation->name);
        mote_append_whole(writer, (size_t)animation->count);
        for (int step = 0; step < animation->count; step++) {
            mote_append_whole(writer, (size_t)used->numbers[animation->frames[step]]);
        }
    }
}

static void append_origin(mote_bundle_writer *writer, const mote_atlas *source) {
    mote_append_whole(writer, mote_atlas_is_dot(source));
    mote_append_whole(writer, mote_atlas_origin(source)->image_kind);
}

static void append_shape_atlas(mote_bundle_writer *writer, const mote_shape_frame *shape, size_t page) {
    const mote_entry *entry = &shape->source->catalog->entries[shape->frame];
    mote_place place = shape->source->places[shape->frame];
    place.x = place.y = 0;
    append_origin(writer, shape->source);
    mote_append_whole(writer, 1); // frames
    append_frame(writer, *shape->name ? shape->name : entry->frame.name, entry, page, &place);
    mote_append_whole(writer, 0); // aliases
    mote_append_whole(writer, 0); // animations
}

void mote_append_art(mote_bundle_writer *writer, const mote_bundle_art *art) {
    const mote_atlas *packed = art->packed;
    mote_append_whole(writer, packed->page_count + art->shape_count);
    for (size_t n = 0; n < packed->page_count && writer->report->status == MOTE_OK; n++) {
        append_png_page(writer, packed->pages[n]);
    }
    for (size_t n = 0; n < art->shape_count; n++) {
        append_shape_page(writer, &art->shapes[n].source->places[art->shapes[n].frame]);
    }

    mote_append_whole(writer, art->atlas_count + art->shape_count);
    for (size_t n = 0; n < art->atlas_count; n++) {
        append_origin(writer, art->atlases[n].source);
        append_frames(writer, &art->atlases[n], packed);
        append_animations(writer, &art->atlases[n]);
    }
    for (size_t n = 0; n < art->shape_count; n++) {
        append_shape_atlas(writer, &art->shapes[n], packed->page_count + n);
    }
}
