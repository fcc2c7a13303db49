// Drawing a track's particles, and their ribbons.
#include "draw/item.h"
#include "sim/input.h"

enum {
    // Slots that are inspected, or measured against a view, at a time.
    BATCH = 4 * MOTE_WIDEST_VECTOR
};

typedef struct slots {
    int first, end;
} slots;

typedef void write_kernel(const mote_kernel_input *input, int first, int end, mote_vertex_output *output);

static inline const mote_kernels *kernels_of(const mote_world *world, const mote_item *item) {
    return mote_loading_kernels(world->kernels, &item->track->pool);
}

static inline slots slots_of(const mote_item *item) {
    const mote_pool *pool = &item->track->pool;
    int first = pool->head + MOTE_MAX(item->slice, 0) * MOTE_SLICE;
    return (slots){first, item->slice < 0 ? pool->tail : MOTE_MIN(first + MOTE_SLICE, pool->tail)};
}

// Takes the next run of one frame set in drawing order, at most `most` long, off `rest`.
static slots take_run(const mote_track *track, slots *rest, int most, const mote_frame_set **frames) {
    bool from_back = track->emitter->newest_first;
    most = MOTE_MIN(most, rest->end - rest->first);
    slots run = {from_back ? rest->end - most : rest->first, 0};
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

// In the host's coordinates.
static inline void input_of(mote_kernel_input *input, const mote_world *world, const mote_item *item) {
    mote_input_of(input, item->instance, item->track);
    if (world->options.y_down) {
        input->own_outer = mote_mirror_y(*input->outer);
        input->outer = &input->own_outer;
        input->features |= MOTE_INPUT_OUTER_MOVES | MOTE_INPUT_OUTER_TURNS;
    }
}

static uint32_t quads_per_particle(const mote_item *item) {
    return item->kind == &mote_ribbon_items ? (uint32_t)item->track->emitter->program.ribbon.quads : 1;
}

static void describe_particles(mote_item *item, const mote_draw_options *options) {
    const mote_track *track = item->track;
    mote_set_emitter_blend(&item->state, track->emitter, options->straight_alpha);
    item->state.filter = (uint8_t)track->emitter->texture.filter;
    item->page = track->old_frames ? NULL : track->emitter->frame_set->page;
    item->state.layout = (uint8_t)options->layout;
    item->quads = (uint32_t)track->alive;
}

static void describe_ribbons(mote_item *item, const mote_draw_options *options) {
    describe_particles(item, options);
    item->state.layout = MOTE_LAYOUT_QUADS;
    item->quads *= quads_per_particle(item);
}

static uint32_t count_quads(const mote_world *world, const mote_item *item, slots run) {
    int alive =
        kernels_of(world, item)->count_alive(&item->track->pool, run.first, run.end, (mote_stamp)item->instance->now);
    return (uint32_t)alive * quads_per_particle(item);
}

static uint32_t count_slice(const mote_world *world, const mote_item *item) {
    return count_quads(world, item, slots_of(item));
}

static inline void write_with(write_kernel *kernel, const mote_world *world, const mote_item *item, bool straight_alpha,
                              mote_vertex_output *output) {
    const mote_track *track = item->track;
    mote_kernel_input input;
    input_of(&input, world, item);
    output->newest_first = track->emitter->newest_first;
    mote_set_emitter_paint(&output->paint, track->emitter, &item->instance->tint, straight_alpha);
    slots rest = slots_of(item);
    if (!track->old_frames) {
        kernel(&input, rest.first, rest.end, output);
        return;
    }
    while (rest.first < rest.end) {
        const mote_frame_set *frames;
        slots run = take_run(track, &rest, INT32_MAX, &frames);
        input.frames = &frames->tables;
        kernel(&input, run.first, run.end, output);
    }
}

static void write_particles(const mote_world *world, const mote_item *item, bool straight_alpha,
                            mote_vertex_output *output) {
    write_with(kernels_of(world, item)->write_quads, world, item, straight_alpha, output);
}

static void write_ribbons(const mote_world *world, const mote_item *item, bool straight_alpha,
                          mote_vertex_output *output) {
    write_with(kernels_of(world, item)->write_ribbons, world, item, straight_alpha, output);
}

static void measure_particles(const mote_world *world, const mote_item *item, const mote_bounds *view,
                              mote_bounds *bounds) {
    mote_kernel_input input;
    input_of(&input, world, item);
    for (slots rest = slots_of(item); rest.first < rest.end && !(view && mote_bounds_overlap(view, bounds));) {
        const mote_frame_set *frames;
        slots run = take_run(item->track, &rest, view ? BATCH : INT32_MAX, &frames);
        input.frames = &frames->tables;
        kernels_of(world, item)->measure(&input, run.first, run.end, world->options.y_down, bounds);
    }
}

static bool visit_pages(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context) {
    mote_kernel_input input;
    input_of(&input, world, item);
    bool ok = true;
    for (slots rest = slots_of(item); ok && rest.first < rest.end;) {
        const mote_frame_set *frames;
        slots run = take_run(item->track, &rest, BATCH, &frames);
        if (frames->page) {
            ok = visit(context, frames->page, count_quads(world, item, run));
            continue;
        }
        mote_particle_state states[BATCH];
        input.frames = &frames->tables;
        kernels_of(world, item)->inspect(&input, run.first, run.end, states);
        for (int step = 0; ok && step < run.end - run.first; step++) {
            int n = item->track->emitter->newest_first ? run.end - run.first - 1 - step : step;
            ok = !mote_is_alive(&input.pool, run.first + n, (mote_stamp)input.now) ||
                 visit(context, mote_atlas_region(frames->atlas, frames->frames[states[n].frame].frame).page,
                       quads_per_particle(item));
        }
    }
    return ok;
}

const mote_item_kind mote_particle_items = {describe_particles, count_slice, write_particles, measure_particles,
                                            visit_pages};
const mote_item_kind mote_ribbon_items = {describe_ribbons, count_slice, write_ribbons, mote_measure_vertices,
                                          visit_pages};
