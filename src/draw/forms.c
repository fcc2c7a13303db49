// The kind of item that draws a track as strips.
#include "draw/forms.h"

#include <string.h>

static void reverse_column(void *column, int count) {
    for (char *low = column, *high = low + (ptrdiff_t)4 * count; high - low > 4; low += 4, high -= 4) {
        char kept[4];
        memcpy(kept, low, 4);
        memcpy(low, high - 4, 4);
        memcpy(high - 4, kept, 4);
    }
}

// A ring's columns are all that there are: a beam's lie over them.
static void reverse_particles(mote_form_particles *p) {
    void *const columns[] = {p->x,       p->y,    p->color, p->frame, p->right_x,
                             p->right_y, p->up_x, p->up_y,  p->inner, p->arc};
    for (size_t n = 0; n < MOTE_COUNT_OF(columns); n++) {
        reverse_column(columns[n], p->count);
    }
}

bool mote_take_form_batch(mote_form_job *job, mote_slots *rest, mote_form_batch *batch) {
    if (rest->first >= rest->end || job->strip.failed) {
        return false;
    }
    const bool newest_first = job->emitter->newest_first;
    const mote_slots run = mote_take_run(job->item->track, rest, MOTE_SLOT_BATCH, newest_first, &job->strip.frames);
    job->input.frames = &job->strip.frames->tables;
    batch->particles.count = 0;
    mote_kernels_of(job->world, job->item)
        ->inspect_forms(&job->input, run.first, run.end, &job->query, &batch->particles);
    if (newest_first) {
        reverse_particles(&batch->particles);
    }
    if (job->needs_records) {
        mote_find_records(job->world, job->item, &job->input, run, newest_first, batch->records);
        job->strip.records = batch->records;
    }
    return true;
}

static void start_job(mote_form_job *job, const mote_world *world, const mote_item *item) {
    job->world = world;
    job->item = item;
    job->emitter = item->track->emitter;
    job->query = (mote_form_query){.y_down = world->options.y_down, .jitter_rate = job->emitter->form.jitter_rate};
    job->needs_records = false;
    job->strip = (mote_strip){.kernels = world->kernels};
    mote_item_input(&job->input, world, item);
}

static void add_strips(mote_form_job *job) {
    switch (job->emitter->form.type) {
    case MOTE_FORM_TYPE_RING:
        mote_add_rings(job);
        break;
    case MOTE_FORM_TYPE_BEAM:
        mote_add_beams(job);
        break;
    default:
        mote_add_trails(job);
    }
}

static void describe(mote_item *item, const mote_draw_options *options) {
    mote_describe_track(item, options);
    item->state.layout = MOTE_LAYOUT_QUADS;
}

static uint32_t count_strips(const mote_world *world, const mote_item *item) {
    const mote_form_program *form = &item->track->emitter->program.form;
    uint64_t quads = (uint64_t)item->track->alive * (uint64_t)form->segments;
    if (form->type == MOTE_FORM_TYPE_BEAM) {
        mote_form_job job;
        start_job(&job, world, item);
        quads = mote_count_beam_quads(&job);
    } else if (form->type == MOTE_FORM_TYPE_TRAIL) {
        quads = mote_count_trail_quads(item);
    }
    return (uint32_t)MOTE_MIN(quads, MOTE_TOO_MANY_QUADS);
}

static void write_strips(const mote_world *world, const mote_item *item, mote_item_output *output) {
    mote_form_job job;
    start_job(&job, world, item);
    mote_paint_item(&job.input, item, output);
    output->vertices.newest_first = false; // batches come in drawing order
    job.query.paint = output->vertices.paint;
    job.needs_records = (output->records || output->shows_records) && item->material != 0;
    job.strip.output = output;
    job.strip.untrims = output->materials && (job.emitter->program.material.features & MOTE_SCROLLS);
    add_strips(&job);
}

static void add_to_bounds(void *context, const mote_vertex *vertices, size_t quad_count) {
    mote_bounds bounds = *(mote_bounds *)context;
    for (size_t n = 0; n < 4 * quad_count; n++) {
        mote_bounds_add(&bounds, (mote_vec){vertices[n].x, vertices[n].y});
    }
    *(mote_bounds *)context = bounds;
}

// As a renderer with materials would draw them, which is never less than one without.
static void measure_strips(const mote_world *world, const mote_item *item, const mote_bounds *view,
                           mote_bounds *bounds) {
    (void)view;
    write_strips(world, item,
                 &(mote_item_output){.vertices = {.consume = add_to_bounds, .context = bounds}, .materials = true});
}

static bool visit_pages(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context) {
    mote_form_job job;
    start_job(&job, world, item);
    job.strip.visit = visit;
    job.strip.context = context;
    add_strips(&job);
    return !job.strip.failed;
}

const mote_item_kind mote_strip_items = {describe, count_strips, write_strips, measure_strips, visit_pages};
