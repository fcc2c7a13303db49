// Putting an atlas together: pages, frames and animations in any order, then mote_builder_finish.
// Text and arrays are copied. A call that fails has said why in the report.
#ifndef MOTE_ATLAS_BUILDER_H
#define MOTE_ATLAS_BUILDER_H

#include "atlas/catalog.h"

typedef struct mote_draft {
    mote_frame frame; // a source size of 0 means untrimmed
    float scale;
    mote_mask mask;
    int line; // for messages, or 0
    // The builder fills these in.
    int number;
    mote_place place;
} mote_draft;

// A frame of an animation: by name, or if that is NULL by the order of adding.
typedef struct mote_step {
    const char *name;
    int number;
    int animation;
} mote_step;

typedef struct mote_builder {
    mote_atlas *atlas;
    mote_report *report;
    const char *name;  // for messages; not copied
    bool keeps_order;  // frames are not sorted by name
    bool keeps_places; // they are not repacked
    mote_packing packing;
    mote_arena scratch;
    mote_draft *drafts;
    mote_label *labels; // aliases and animations
    mote_step *steps;
    size_t draft_count, label_count, step_count;
    size_t draft_capacity, label_capacity, step_capacity;
} mote_builder;

// Even if this fails, end with mote_builder_finish.
bool mote_builder_begin(mote_builder *builder, const char *name, const mote_allocator *allocator, mote_report *report);
// With `complete` false, frees everything and returns NULL.
mote_atlas *mote_builder_finish(mote_builder *builder, bool complete, const mote_origin *origin);

// Takes over the caller's reference; NULL stands for memory having run out. Pages are numbered in the order of adding.
bool mote_builder_add_page(mote_builder *builder, mote_page *page);
// An untrimmed frame with every default, on the latest page.
mote_draft mote_builder_draft(const mote_builder *builder, const char *name);
bool mote_builder_add_frame(mote_builder *builder, const mote_draft *draft);
// A frame of another atlas, where it lies.
bool mote_builder_borrow_frame(mote_builder *builder, const char *name, mote_atlas *source, int frame);
// Another name for the latest frame.
bool mote_builder_add_alias(mote_builder *builder, const char *name);
bool mote_builder_add_animation(mote_builder *builder, const char *name);
// Appends to the latest animation.
bool mote_builder_add_step(mote_builder *builder, const char *name, int number);

// The whole of a page as one frame. Takes over the reference to the page, as mote_builder_add_page does.
mote_atlas *mote_atlas_from_page(mote_page *page, const char *frame_name, const mote_origin *origin,
                                 const mote_allocator *allocator, mote_report *report);

// Refuses a picture with no area or past the limit.
bool mote_check_image_size(const char *name, int64_t width, int64_t height, mote_report *report);

#endif
