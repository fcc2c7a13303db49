// Writing a draw list's vertices.
#include "base/memory.h"
#include "draw/materials.h"

#include <string.h>

enum {
    // Less work than this is not worth a task.
    QUADS_PER_TASK = 2048,
    // About where particles and their vertices outgrow the second cache. Below it, fetching ahead only costs.
    COLD_QUADS = 16384,
    // About where vertices outgrow a core's part of the last cache.
    VAST_BYTES = 10 << 20,
};

typedef struct write_job {
    const mote_prepared_list *list;
    char *vertices;
    int task_count;
} write_job;

typedef struct format_writer {
    const mote_vertex_format *format;
    mote_item_output *output;
    char *next;
} format_writer;

// From 0 at `start` to 1 at `end`, which differ in u or in v.
static float fraction_along(mote_vec uv, mote_vec start, mote_vec end) {
    const mote_vec way = mote_sub(end, start);
    return mote_dot(way, way) > 0 ? mote_dot(mote_sub(uv, start), way) / mote_dot(way, way) : 0;
}

static void put_custom(format_writer *writer, const mote_vertex *vertices, size_t quad_count) {
    mote_item_output *output = writer->output;
    char *to = writer->next + writer->format->custom_offset;
    for (size_t n = 0; n < 4 * quad_count; n++, to += writer->format->stride) {
        const mote_material_record *record = &output->shown[(output->quads_shown + n / 4) / output->quads_per_record];
        const mote_sprite_frame *frame = &output->shown_frames[record->frame];
        const mote_bounds trim = mote_trim_of(frame);
        const mote_vec uv = {vertices[n].u, vertices[n].v}, corner = {frame->u0, frame->v0};
        const float across = fraction_along(uv, corner, (mote_vec){frame->top_right_u, frame->top_right_v});
        const float down = fraction_along(uv, corner, (mote_vec){frame->bottom_left_u, frame->bottom_left_v});
        const float custom[6] = {record->custom_x,
                                 record->custom_y,
                                 record->age,
                                 (float)record->random / 65535,
                                 trim.min_x + (trim.max_x - trim.min_x) * across,
                                 trim.min_y + (trim.max_y - trim.min_y) * down};
        memcpy(to, custom, sizeof custom);
    }
    output->quads_shown += (uint32_t)quad_count;
}

static void put_in_format(void *context, const mote_vertex *vertices, size_t quad_count) {
    format_writer *writer = context;
    const mote_vertex_format *format = writer->format;
    if (writer->output->shown) {
        put_custom(writer, vertices, quad_count);
    }
    for (const mote_vertex *vertex = vertices; vertex < vertices + 4 * quad_count;
         vertex++, writer->next += format->stride) {
        char *to = writer->next;
        memcpy(to + format->position_offset, (float[]){vertex->x, vertex->y}, 2 * sizeof(float));
        if (format->has_z) {
            memcpy(to + format->position_offset + 2 * sizeof(float), &format->z, sizeof(float));
        }
        memcpy(to + format->uv_offset, (float[]){vertex->u, vertex->v}, 2 * sizeof(float));
        const uint8_t bytes[4] = {vertex->r, vertex->g, vertex->b, vertex->a};
        if (format->float_color) {
            const float color[4] = {(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255,
                                    (float)bytes[3] / 255};
            memcpy(to + format->color_offset, color, sizeof color);
        } else {
            memcpy(to + format->color_offset, bytes, sizeof bytes);
        }
    }
}

// Tasks take equal parts of the bytes. This is the first item of one.
static size_t first_item_of(const write_job *job, int index) {
    const mote_prepared_list *list = job->list;
    if (index == 0 || index == job->task_count) {
        return index == 0 ? 0 : list->item_count;
    }
    return mote_first_item_from(list, list->quad_bytes / (size_t)job->task_count * (size_t)index);
}

// Many small instances are bound by waiting for memory, so each is fetched in two stages while earlier ones are
// written.
static void fetch_ahead(const mote_prepared_list *list, size_t place, size_t end) {
    if (place + 3 < end && mote_item_at(list, place + 3)->track) {
        mote_prefetch(mote_item_at(list, place + 3)->instance, offsetof(mote_instance, next_birth));
        mote_prefetch(mote_item_at(list, place + 3)->track, offsetof(mote_track, pose));
    }
    const mote_track *track = place + 1 < end ? mote_item_at(list, place + 1)->track : NULL;
    if (track) {
        mote_pool_prefetch_motion(&track->pool);
    }
}

// For an item that has a material, or shares a batch with one.
static void write_with_material(const write_job *job, size_t place, mote_item_output *output) {
    const mote_prepared_list *list = job->list;
    const mote_item *item = mote_item_at(list, place);
    output->record_bytes = (ptrdiff_t)mote_record_bytes(item);
    output->records = output->record_bytes > 0 ? job->vertices + list->record_offsets[place] : NULL;
    if (item->material == 0) {
        memset(job->vertices + list->record_offsets[place], 0, item->quads * mote_record_bytes(item));
        output->records = NULL;
    }
    output->materials = output->records != NULL;
    output->shows_records = list->options.format && list->format.has_custom;
    item->kind->write(list->world, item, output);
    output->records = NULL;
    output->materials = output->shows_records = false;
}

static void write_part(void *context, int index) {
    const write_job *job = context;
    const mote_prepared_list *list = job->list;
    size_t end = first_item_of(job, index + 1);
    mote_item_output output = {.straight_alpha = list->options.straight_alpha};
    format_writer writer = {list->options.format, &output, NULL};
    output.vertices = (mote_vertex_output){
        .end = job->vertices + (end < list->item_count ? mote_item_at(list, end)->offset : list->quad_bytes),
        .consume = writer.format ? put_in_format : NULL,
        .context = &writer,
        .y_down = list->world->options.y_down,
        .cold = list->totals.quad_count >= COLD_QUADS,
        .vast = list->totals.vertex_bytes >= VAST_BYTES};
    for (size_t n = first_item_of(job, index); n < end; n++) {
        const mote_item *item = mote_item_at(list, n);
        if (output.vertices.cold) {
            fetch_ahead(list, n, end);
        }
        if (item->quads == 0) {
            continue;
        }
        output.vertices.next = writer.next = job->vertices + item->offset;
        output.vertices.layout = (mote_layout)item->state.layout;
        if (item->material != 0 || item->state.group != 0) {
            write_with_material(job, n, &output);
        } else {
            item->kind->write(list->world, item, &output);
        }
    }
}

bool mote_world_write_vertices(mote_world *world, void *vertices, size_t capacity) {
    const mote_prepared_list *list = mote_current_list(world);
    if (!list || capacity < list->totals.vertex_bytes || (!vertices && list->totals.vertex_bytes > 0)) {
        return false;
    }
    write_job job = {
        list, vertices,
        mote_world_task_count(world, MOTE_MIN(list->item_count, list->totals.quad_count / QUADS_PER_TASK))};
    if (list->totals.vertex_bytes > 0) {
        mote_world_run_tasks(world, write_part, &job, job.task_count);
    }
    return true;
}
