#include "draw/track_view.h"

mote_slots mote_take_run(const mote_track *track, mote_slots *rest, int most, bool from_back,
                         const mote_frame_set **frames) {
    most = MOTE_MIN(most, rest->end - rest->first);
    mote_slots run = {from_back ? rest->end - most : rest->first, 0};
    for (;;) {
        run.end = MOTE_MIN(rest->end, run.first + most);
        *frames = mote_track_frames_at(track, run.first, &run.end);
        if (!from_back || run.end == rest->end) {
            break;
        }
        run.first = run.end;
    }
    *(from_back ? &rest->end : &rest->first) = from_back ? run.first : run.end;
    return run;
}

void mote_paint_material(mote_kernel_input *input, const mote_item *item, mote_item_output *output) {
    const mote_material_program *material = &input->program->material;
    mote_color tint = item->instance->tint;
    if (output->materials && (material->features & MOTE_DISTORTS)) {
        mote_set_normal_paint(&output->vertices.paint, 0, &tint, false);
        return;
    }
    if (!output->materials) {
        const mote_color *map = &material->plain_tint;
        tint = (mote_color){tint.r * map->r, tint.g * map->g, tint.b * map->b, tint.a * map->a};
        input->features |= material->features & MOTE_DISSOLVES ? MOTE_INPUT_FADES : 0;
    }
    mote_set_emitter_paint(&output->vertices.paint, item->track->emitter, &tint, output->straight_alpha);
}

void mote_find_records(const mote_world *world, const mote_item *item, const mote_kernel_input *input, mote_slots run,
                       bool newest_first, mote_material_record *records) {
    mote_vertex_output output = {
        .next = (char *)records, .end = (char *)(records + MOTE_SLOT_BATCH), .newest_first = newest_first};
    mote_kernels_of(world, item)->write_materials(input, run.first, run.end, item->material, sizeof *records, &output);
}
