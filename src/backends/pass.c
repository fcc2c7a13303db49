#include "backends/pass.h"

#include "base/memory.h"
#include "base/report.h"

bool mote_pass_begin(mote_draw_pass *pass, const mote_world *world, const mote_draw_options *options,
                     mote_report *report) {
    pass->ready = false;
    if (!world || !mote_read_sized(&pass->options, sizeof pass->options, options)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "drawing needs a world, and options whose `size` is set");
    }
    if (pass->options.view) {
        pass->view = *pass->options.view;
        pass->options.view = &pass->view;
    }
    pass->options.size = sizeof pass->options;
    pass->options.format = NULL;
    pass->options.short_indices = false;
    return true;
}

void mote_pass_center_view(mote_draw_pass *pass, const mote_world *world, int width, int height) {
    // A minimised window may have no area.
    mote_camera camera = {
        .size = sizeof camera, .width = (float)(width > 0 ? width : 1), .height = (float)(height > 0 ? height : 1)};
    mote_world_make_view(world, &camera, &pass->view);
    pass->options.view = &pass->view;
}

bool mote_pass_make_list(mote_draw_pass *pass, mote_world *world, mote_list_maker *make, mote_report *report) {
    if ((unsigned)pass->options.layout > MOTE_LAYOUT_COMPACT) {
        return mote_fail(report, MOTE_ERROR_INVALID, "there is no layout %d", (int)pass->options.layout);
    }
    return make(world, &pass->options, &pass->list, sizeof pass->list) || mote_fail_memory(report);
}

bool mote_pass_record(mote_draw_pass *pass, const mote_world *world, mote_textures *textures, mote_report *report) {
    if (!mote_reserve(&textures->allocator, &pass->commands, &pass->command_capacity, pass->list.batch_count,
                      sizeof *pass->commands)) {
        return mote_fail_memory(report);
    }
    bool complete = true;
    for (size_t i = 0; i < pass->list.batch_count; i++) {
        mote_draw_command *command = &pass->commands[i];
        mote_world_get_batch(world, i, &command->batch, sizeof command->batch);
        complete &= mote_textures_find(textures, &command->batch, &command->page, report);
    }
    pass->ready = true;
    return complete;
}

bool mote_pass_clamp_range(const mote_draw_pass *pass, size_t first, size_t *count, mote_report *report) {
    if (!pass->ready) {
        return mote_fail(
            report, MOTE_ERROR_INVALID,
            "no batches are prepared; prepare them again after drawing a whole world or losing the device");
    }
    size_t rest = first < pass->list.batch_count ? pass->list.batch_count - first : 0;
    *count = *count < rest ? *count : rest;
    return true;
}
