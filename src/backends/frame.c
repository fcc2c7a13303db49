#include "backends/frame.h"

#include "base/memory.h"
#include "base/report.h"

bool mote_frame_begin(mote_draw_frame *frame, mote_world *world, const mote_draw_options *options, int width,
                      int height, mote_report *report) {
    *frame = (mote_draw_frame){.world = world};
    if (!world || !mote_read_sized(&frame->options, sizeof frame->options, options)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "drawing needs a world, and options whose `size` is set");
    }
    if (frame->options.view) {
        frame->view = *frame->options.view;
    } else {
        // A minimised window may have no area.
        mote_camera camera = {
            .size = sizeof camera, .width = (float)(width > 0 ? width : 1), .height = (float)(height > 0 ? height : 1)};
        mote_world_make_view(world, &camera, &frame->view);
    }
    frame->options.size = sizeof frame->options;
    frame->options.view = &frame->view;
    frame->options.format = NULL;
    frame->options.short_indices = false;
    return true;
}

bool mote_frame_prepare(mote_draw_frame *frame, mote_report *report) {
    if ((unsigned)frame->options.layout > MOTE_LAYOUT_COMPACT) {
        return mote_fail(report, MOTE_ERROR_INVALID, "there is no layout %d", (int)frame->options.layout);
    }
    return mote_world_prepare_draw(frame->world, &frame->options, &frame->list, sizeof frame->list) ||
           mote_fail_memory(report);
}
