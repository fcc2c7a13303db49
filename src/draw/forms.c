// The kind of item that draws a track as strips.
#include "draw/forms.h"

void mote_visit_form_particles(mote_form_job *job, mote_slots slots, bool newest_first, mote_form_visitor *visit,
                               void *context) {
    const mote_track *track = job->item->track;
    mote_form_state states[MOTE_SLOT_BATCH];
    mote_material_record records[MOTE_SLOT_BATCH];
    while (slots.first < slots.end) {
        mote_form_particle particle = {.record = job->needs_records ? records : NULL};
        const mote_slots run = mote_take_run(track, &slots, MOTE_SLOT_BATCH, newest_first, &particle.frames);
        job->input.frames = &particle.frames->tables;
        mote_kernels_of(job->world, job->item)
            ->inspect_forms(&job->input, run.first, run.end, &job->paint, job->world->options.y_down, states);
        if (job->needs_records) {
            mote_find_records(job->world, job->item, &job->input, run, newest_first, records);
        }
        for (int step = 0; step < run.end - run.first; step++) {
            particle.slot = newest_first ? run.end - 1 - step : run.first + step;
            if (mote_is_alive(&track->pool, particle.slot, (mote_stamp)job->input.now)) {
                particle.state = &states[particle.slot - run.first];
                visit(context, &particle);
                particle.record = particle.record ? particle.record + 1 : NULL;
            }
        }
    }
}

// The strip's output and visitor are set.
static void build(mote_form_job *job, const mote_world *world, const mote_item *item) {
    const mote_emitter *emitter = item->track->emitter;
    mote_item_output *output = job->strip.output;
    job->world = world;
    job->item = item;
    job->emitter = emitter;
    job->strip.margin = emitter->program.form.margin;
    mote_item_input(&job->input, world, item);
    if (output) {
        mote_paint_item(&job->input, item, output);
        job->paint = output->vertices.paint;
        job->needs_records = item->material != 0 && (output->records || output->shows_records);
        job->strip.untrims =
            job->needs_records && output->materials && (emitter->program.material.features & MOTE_SCROLLS);
    }
    if (emitter->form.type == MOTE_FORM_TYPE_TRAIL) {
        mote_add_trails(job);
        return;
    }
    const mote_slots all = {item->track->pool.head, item->track->pool.tail};
    mote_visit_form_particles(job, all, emitter->newest_first,
                              emitter->form.type == MOTE_FORM_TYPE_RING ? mote_add_ring : mote_add_beam, job);
}

static void describe(mote_item *item, const mote_draw_options *options) {
    mote_describe_track(item, options);
    item->state.layout = MOTE_LAYOUT_QUADS;
}

// Where the count is not plain, the strips are built without being written.
static uint32_t count_strips(const mote_world *world, const mote_item *item) {
    const mote_emitter *emitter = item->track->emitter;
    const mote_form_program *form = &emitter->program.form;
    uint64_t quads = (uint64_t)item->track->alive * (uint64_t)form->segments;
    if (form->type == MOTE_FORM_TYPE_BEAM && form->repeats == 1) {
        quads = quads * MOTE_MAX(mote_beam_points_of(item->instance).count, 1) +
                (emitter->form.caps > 0 ? 2 * (uint64_t)item->track->alive : 0);
    } else if (form->type == MOTE_FORM_TYPE_TRAIL && form->repeats <= 1) {
        quads = mote_count_trail_gaps(item) * (uint64_t)form->segments;
    } else if (form->type != MOTE_FORM_TYPE_RING) {
        mote_form_job job = {0};
        build(&job, world, item);
        quads = job.strip.quads;
    }
    return (uint32_t)MOTE_MIN(quads, MOTE_TOO_MANY_QUADS);
}

static void write_strips(const mote_world *world, const mote_item *item, mote_item_output *output) {
    mote_form_job job = {.strip.output = output};
    build(&job, world, item);
}

static bool visit_pages(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context) {
    mote_form_job job = {.strip = {.visit = visit, .context = context}};
    build(&job, world, item);
    return mote_strip_finish(&job.strip);
}

const mote_item_kind mote_strip_items = {describe, count_strips, write_strips, mote_measure_vertices, visit_pages};
