// A pass is a world's draw list, prepared for one renderer: its batches, each with its texture. It needs the world only
// while it is being prepared.
#ifndef MOTE_BACKENDS_PASS_H
#define MOTE_BACKENDS_PASS_H

#include "backends/textures.h"

typedef struct mote_draw_command {
    mote_batch batch;
    mote_page_info page; // as mote_textures_find gave it; with no texture, the batch is skipped
} mote_draw_command;

typedef struct mote_draw_pass {
    mote_draw_options options;
    mote_transform view;
    mote_draw_list list;
    mote_draw_command *commands; // one for each batch
    size_t command_capacity;
    bool ready; // to be drawn
} mote_draw_pass;

// Copies the host's options, less those about the form of vertices and indices.
bool mote_pass_begin(mote_draw_pass *pass, const mote_world *world, const mote_draw_options *options,
                     mote_report *report);
// For options with no view: the origin at the centre of a viewport of this size.
void mote_pass_center_view(mote_draw_pass *pass, const mote_world *world, int width, int height);
// mote_world_prepare_draw, or its like.
typedef bool mote_list_maker(mote_world *world, const mote_draw_options *options, mote_draw_list *list, size_t size);
// Makes the list, by the pass's options as they now are.
bool mote_pass_make_list(mote_draw_pass *pass, mote_world *world, mote_list_maker *make, mote_report *report);
// Records the batches, uploads their pages and makes the pass ready. It may be ready even if this fails, less the
// batches whose pages could not be uploaded.
bool mote_pass_record(mote_draw_pass *pass, const mote_world *world, mote_textures *textures, mote_report *report);
// Cuts `*count` to the batches that there are from `first` on. False unless the pass is ready.
bool mote_pass_clamp_range(const mote_draw_pass *pass, size_t first, size_t *count, mote_report *report);

// Whether a batch hides what is behind it, and so adds to the target's alpha. One that only adds light leaves that
// alone. Either way an opaque target stays opaque.
static inline bool mote_batch_covers(const mote_batch *batch) {
    return batch->destination != MOTE_FACTOR_ONE && batch->destination != MOTE_FACTOR_ONE_MINUS_SRC_COLOR;
}

#endif
