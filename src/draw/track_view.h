// What the kinds of item that draw a track share.
#ifndef MOTE_DRAW_TRACK_VIEW_H
#define MOTE_DRAW_TRACK_VIEW_H

#include "draw/item.h"
#include "sim/input.h"

enum {
    // Slots that are inspected, or measured against a view, at a time.
    MOTE_SLOT_BATCH = 4 * MOTE_WIDEST_VECTOR
};

typedef struct mote_slots {
    int first, end;
} mote_slots;

static inline const mote_kernels *mote_kernels_of(const mote_world *world, const mote_item *item) {
    return mote_loading_kernels(world->kernels, &item->track->pool);
}

// Takes the next run of one frame set, at most `most` long, off the front or the back of `rest`.
mote_slots mote_take_run(const mote_track *track, mote_slots *rest, int most, bool from_back,
                         const mote_frame_set **frames);

// In the host's coordinates.
static inline void mote_item_input(mote_kernel_input *input, const mote_world *world, const mote_item *item) {
    mote_input_of(input, item->instance, item->track);
    if (world->options.y_down) {
        input->own_outer = mote_mirror_y(*input->outer);
        input->outer = &input->own_outer;
        input->features |= MOTE_INPUT_OUTER_MOVES | MOTE_INPUT_OUTER_TURNS;
    }
}

static inline void mote_describe_track(mote_item *item, const mote_draw_options *options) {
    const mote_track *track = item->track;
    mote_set_emitter_blend(&item->state, track->emitter, options->straight_alpha);
    item->state.filter = (uint8_t)track->emitter->texture.filter;
    item->page = track->old_frames ? NULL : track->emitter->frame_set->page;
    item->state.layout = (uint8_t)options->layout;
    item->quads = (uint32_t)track->alive;
}

void mote_paint_material(mote_kernel_input *input, const mote_item *item, mote_item_output *output);

// Sets the output's paint, and for a material's plain picture the input's features too.
static inline void mote_paint_item(mote_kernel_input *input, const mote_item *item, mote_item_output *output) {
    if (input->features & MOTE_HAS_MATERIAL) {
        mote_paint_material(input, item, output);
    } else {
        mote_set_emitter_paint(&output->vertices.paint, item->track->emitter, &item->instance->tint,
                               output->straight_alpha);
    }
}

// Whole records for the living of a run of at most MOTE_SLOT_BATCH.
void mote_find_records(const mote_world *world, const mote_item *item, const mote_kernel_input *input, mote_slots run,
                       bool newest_first, mote_material_record *records);

#endif
