// Drawing a track's particles, and their ribbons.
#include "draw/track_view.h"

typedef void write_kernel(const mote_kernel_input *input, int first, int end, mote_vertex_output *output);

static inline mote_slots slots_of(const mote_item *item) {
    const mote_pool *pool = &item->track->pool;
    int first = pool->head + MOTE_MAX(item->slice, 0) * MOTE_SLICE;
    return (mote_slots){first, item->slice < 0 ? pool->tail : MOTE_MIN(first + MOTE_SLICE, pool->tail)};
}

static mote_slots take_run(const mote_item *item, mote_slots *rest, int most, const mote_frame_set **frames) {
    return mote_take_run(item->track, rest, most, item->track->emitter->newest_first, frames);
}

static uint32_t quads_per_particle(const mote_item *item) {
    return item->kind == &mote_ribbon_items ? (uint32_t)item->track->emitter->program.ribbon.quads : 1;
}

static void describe_ribbons(mote_item *item, const mote_draw_options *options) {
    mote_describe_track(item, options);
    item->state.layout = MOTE_LAYOUT_QUADS;
    item->quads *= quads_per_particle(item);
}

static int count_alive(const mote_world *world, const mote_item *item, mote_slots run) {
    return mote_kernels_of(world, item)
        ->count_alive(&item->track->pool, run.first, run.end, (mote_stamp)item->instance->now);
}

static uint32_t count_slice(const mote_world *world, const mote_item *item) {
    return (uint32_t)count_alive(world, item, slots_of(item)) * quads_per_particle(item);
}

static void write_particle_records(const mote_world *world, const mote_item *item, const mote_kernel_input *input,
                                   mote_slots run, mote_item_output *output, char *end) {
    mote_vertex_output records = {.next = output->records, .newest_first = output->vertices.newest_first};
    records.end = end;
    const uint16_t untrims = input->program->material.features & MOTE_SCROLLS ? MOTE_MATERIAL_UNTRIMS : 0;
    mote_kernels_of(world, item)
        ->write_materials(input, run.first, run.end, item->material | untrims, output->record_bytes, &records);
    output->records = records.next;
}

// For what the straight path leaves: several frame sets, or material records.
static void write_in_runs(write_kernel *kernel, const mote_world *world, const mote_item *item,
                          mote_kernel_input *input, mote_item_output *output) {
    const uint32_t repeats = quads_per_particle(item);
    const bool staged = output->shows_records || (output->records && item->kind == &mote_ribbon_items);
    char *records_end = output->records ? output->records + (ptrdiff_t)item->quads * output->record_bytes : NULL;
    mote_material_record records[MOTE_SLOT_BATCH];
    for (mote_slots rest = slots_of(item); rest.first < rest.end;) {
        const mote_frame_set *frames;
        // Short enough that the second pass finds the columns still in the cache.
        const mote_slots run = take_run(item, &rest, staged ? MOTE_SLOT_BATCH : MOTE_SLICE, &frames);
        input->frames = &frames->tables;
        if (staged) {
            mote_find_records(world, item, input, run, output->vertices.newest_first, records);
            output->shown = records;
            output->shown_frames = frames->frames;
            output->quads_per_record = repeats;
            output->quads_shown = 0;
        }
        kernel(input, run.first, run.end, &output->vertices);
        if (output->records && !staged) {
            write_particle_records(world, item, input, run, output, records_end);
        }
        for (uint32_t n = 0, count = output->records && staged ? (uint32_t)count_alive(world, item, run) * repeats : 0;
             n < count; n++) {
            memcpy(output->records, &records[n / repeats], (size_t)output->record_bytes);
            output->records += output->record_bytes;
        }
    }
    output->shown = NULL;
}

static inline void write_with(write_kernel *kernel, const mote_world *world, const mote_item *item,
                              mote_item_output *output) {
    mote_kernel_input input;
    mote_item_input(&input, world, item);
    output->vertices.newest_first = item->track->emitter->newest_first;
    mote_paint_item(&input, item, output);
    if (item->track->old_frames || item->material != 0) {
        write_in_runs(kernel, world, item, &input, output);
        return;
    }
    const mote_slots all = slots_of(item);
    kernel(&input, all.first, all.end, &output->vertices);
}

static void write_particles(const mote_world *world, const mote_item *item, mote_item_output *output) {
    write_with(mote_kernels_of(world, item)->write_quads, world, item, output);
}

static void write_ribbons(const mote_world *world, const mote_item *item, mote_item_output *output) {
    const mote_kernels *kernels = mote_kernels_of(world, item);
    kernels = kernels->width > 8 && quads_per_particle(item) > MOTE_MAX_RIBBON_POINTS ? kernels->narrower : kernels;
    write_with(kernels->write_ribbons, world, item, output);
}

static void measure_particles(const mote_world *world, const mote_item *item, const mote_bounds *view,
                              mote_bounds *bounds) {
    mote_kernel_input input;
    mote_item_input(&input, world, item);
    for (mote_slots rest = slots_of(item); rest.first < rest.end && !(view && mote_bounds_overlap(view, bounds));) {
        const mote_frame_set *frames;
        mote_slots run = take_run(item, &rest, view ? MOTE_SLOT_BATCH : INT32_MAX, &frames);
        input.frames = &frames->tables;
        mote_kernels_of(world, item)->measure(&input, run.first, run.end, world->options.y_down, bounds);
    }
}

static bool visit_pages(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context) {
    mote_kernel_input input;
    mote_item_input(&input, world, item);
    bool ok = true;
    for (mote_slots rest = slots_of(item); ok && rest.first < rest.end;) {
        const mote_frame_set *frames;
        mote_slots run = take_run(item, &rest, MOTE_SLOT_BATCH, &frames);
        if (frames->page) {
            ok = visit(context, frames->page, (uint32_t)count_alive(world, item, run) * quads_per_particle(item));
            continue;
        }
        mote_particle_state states[MOTE_SLOT_BATCH];
        input.frames = &frames->tables;
        mote_kernels_of(world, item)->inspect(&input, run.first, run.end, states);
        for (int step = 0; ok && step < run.end - run.first; step++) {
            int n = item->track->emitter->newest_first ? run.end - run.first - 1 - step : step;
            ok = !mote_is_alive(&input.pool, run.first + n, (mote_stamp)input.now) ||
                 visit(context, mote_atlas_region(frames->atlas, frames->frames[states[n].frame].frame).page,
                       quads_per_particle(item));
        }
    }
    return ok;
}

const mote_item_kind mote_particle_items = {mote_describe_track, count_slice, write_particles, measure_particles,
                                            visit_pages};
const mote_item_kind mote_ribbon_items = {describe_ribbons, count_slice, write_ribbons, mote_measure_vertices,
                                          visit_pages};
