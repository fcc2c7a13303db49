// Writing a draw list's vertices.
#include "base/memory.h"
#include "draw/list.h"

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
    char *next;
} format_writer;

static void put_in_format(void *context, const mote_vertex *vertices, size_t quad_count) {
    format_writer *writer = context;
    const mote_vertex_format *format = writer->format;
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
    size_t offset = list->totals.vertex_bytes / (size_t)job->task_count * (size_t)index;
    size_t low = index == job->task_count ? list->item_count : 0, high = index == 0 ? 0 : list->item_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (mote_item_at(list, middle)->offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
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

static void write_part(void *context, int index) {
    const write_job *job = context;
    const mote_prepared_list *list = job->list;
    size_t end = first_item_of(job, index + 1);
    format_writer writer = {list->options.format, NULL};
    mote_vertex_output output = {
        .end = job->vertices + (end < list->item_count ? mote_item_at(list, end)->offset : list->totals.vertex_bytes),
        .consume = writer.format ? put_in_format : NULL,
        .context = &writer,
        .y_down = list->world->options.y_down,
        .cold = list->totals.quad_count >= COLD_QUADS,
        .vast = list->totals.vertex_bytes >= VAST_BYTES};
    for (size_t n = first_item_of(job, index); n < end; n++) {
        const mote_item *item = mote_item_at(list, n);
        if (output.cold) {
            fetch_ahead(list, n, end);
        }
        if (item->quads > 0) {
            output.next = writer.next = job->vertices + item->offset;
            output.layout = (mote_layout)item->state.layout;
            item->kind->write(list->world, item, list->options.straight_alpha, &output);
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
