#include "draw/item.h"

#include "draw/ribbon.h"
#include "kernels/record.h"
#include "sim/sprite.h"

#include <string.h>

enum {
    // For a host's own layout, this many quads are staged at a time.
    STAGED_QUADS = 64,
    // About where particles and their vertices outgrow the second cache. Below it, fetching ahead only costs.
    COLD_QUADS = 16384,
    // About where vertices outgrow a share of the last cache.
    VAST_BYTES = 10 << 20,
};

typedef struct slots {
    int first, end;
} slots;

static bool visit_slices(mote_item item, mote_item_kind kind, mote_item_visitor *visit, void *context) {
    int count = (item.track->pool.slots + MOTE_SLICE - 1) / MOTE_SLICE;
    item.kind = (uint8_t)kind;
    for (int n = 0; n < count; n++) {
        item.slice = item.track->emitter->newest_first ? count - 1 - n : n;
        if (!visit(context, &item)) {
            return false;
        }
    }
    return true;
}

bool mote_visit_items(const mote_instance *instance, mote_item_visitor *visit, void *context) {
    mote_item item = {.instance = instance, .layer = instance->layer, .kind = MOTE_ITEM_SPRITE};
    bool ok = !instance->sprite || visit(context, &item);
    for (int t = 0; ok && t < instance->track_count; t++) {
        item.track = &instance->tracks[t];
        int64_t layer = (int64_t)instance->layer + item.track->emitter->layer;
        item.layer = (int)MOTE_MAX(MOTE_MIN(layer, INT32_MAX), INT32_MIN);
        bool ribbons = item.track->pool.layout.history > 0;
        ok =
            (!ribbons || visit_slices(item, MOTE_ITEM_RIBBONS, visit, context)) &&
            ((ribbons && !item.track->emitter->ribbon_head) || visit_slices(item, MOTE_ITEM_PARTICLES, visit, context));
    }
    return ok;
}

static slots slots_of(const mote_item *item) {
    const mote_pool *pool = &item->track->pool;
    int first = MOTE_MIN(pool->head + item->slice * MOTE_SLICE, pool->tail);
    return (slots){first, MOTE_MIN(first + MOTE_SLICE, pool->tail)};
}

// Takes the next run of one frame set, at most `most` long, off the front or the back of `rest`.
static inline slots take_run(const mote_track *track, slots *rest, int most, bool from_back, mote_scene *scene) {
    slots run = {from_back ? MOTE_MAX(rest->first, rest->end - most) : rest->first, 0};
    for (;;) {
        run.end = MOTE_MIN(rest->end, run.first + most);
        scene->frame_set =
            track->old_frame_sets ? mote_track_frame_set_at(track, run.first, &run.end) : track->emitter->frame_set;
        if (!from_back || run.end == rest->end) {
            break;
        }
        run.first = run.end;
    }
    *(from_back ? &rest->end : &rest->first) = from_back ? run.first : run.end;
    return run;
}

static void scene_of(mote_scene *scene, const mote_world *world, const mote_item *item) {
    mote_scene_of(scene, item->instance, item->track);
    if (world->options.y_down) {
        scene->outer = mote_mirror_y(scene->outer);
    }
}

static void put_in_format(char *to, const mote_vertex_format *format, const mote_vertex *vertex) {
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

void mote_sink_quad(mote_sink *sink, const mote_vertex vertices[4]) {
    for (int n = 0; n < 4; n++) {
        if (!sink->next) {
            mote_bounds_add(&sink->bounds, (mote_vec){vertices[n].x, vertices[n].y});
        } else if (sink->format) {
            put_in_format(sink->next, sink->format, &vertices[n]);
            sink->next += sink->format->stride;
        } else {
            memcpy(sink->next, &vertices[n], sizeof *vertices);
            sink->next += sizeof *vertices;
        }
    }
}

static void put_record(mote_sink *sink, const mote_sprite_frame *cel, mote_vec corner, mote_vec *across, mote_vec *down,
                       const uint8_t c[4]) {
    mote_record record = {corner.x, corner.y,
                          .edges = {mote_pack_edge(across->x, c[0]), mote_pack_edge(across->y, c[1]),
                                    mote_pack_edge(down->x, c[2]), mote_pack_edge(down->y, c[3])}};
    memcpy((char *)&record + offsetof(mote_record, u0), cel->compact_uv, sizeof cel->compact_uv);
    memcpy(sink->next, &record, sizeof record);
    sink->next += sizeof record;
    *across = (mote_vec){mote_unpack_edge(record.edges[0]), mote_unpack_edge(record.edges[1])};
    *down = (mote_vec){mote_unpack_edge(record.edges[2]), mote_unpack_edge(record.edges[3])};
}

static void put_vertices(mote_sink *sink, const mote_sprite_frame *cel, mote_vec corner, mote_vec across, mote_vec down,
                         const uint8_t c[4]) {
    mote_vec right = mote_add(corner, across), below = mote_add(corner, down), last = mote_add(right, down);
    mote_sink_quad(sink, (mote_vertex[]){mote_vertex_at(corner, (mote_vec){cel->u0, cel->v0}, c),
                                         mote_vertex_at(right, (mote_vec){cel->top_right_u, cel->top_right_v}, c),
                                         mote_vertex_at(below, (mote_vec){cel->bottom_left_u, cel->bottom_left_v}, c),
                                         mote_vertex_at(last, (mote_vec){cel->u1, cel->v1}, c)});
}

// Each slice starts where the last one really ended, rounding and all, so that no crack opens between them.
static void draw_sprite(const mote_world *world, const mote_item *item, mote_sink *sink) {
    const mote_instance *instance = item->instance;
    mote_transform frame = world->options.y_down ? mote_mirror_y(instance->world) : instance->world;
    const mote_sprite_frame *cels = instance->sprite->frames;
    uint8_t color[4];
    mote_paint_color(&item->paint, (mote_color){1, 1, 1, 1}, color);
    mote_vec next_row = mote_apply(&frame, (mote_vec){cels->left, cels->top}), corner = next_row;
    for (int n = 0; n < instance->sprite->frame_count; n++) {
        mote_vec across = mote_apply_linear(&frame, (mote_vec){cels[n].width, 0});
        mote_vec down = mote_apply_linear(&frame, (mote_vec){0, -cels[n].height});
        bool starts_row = cels[n].left == cels->left;
        corner = starts_row ? next_row : corner;
        if (sink->layout == MOTE_LAYOUT_COMPACT) {
            put_record(sink, &cels[n], corner, &across, &down, color);
        } else {
            put_vertices(sink, &cels[n], corner, across, down, color);
        }
        next_row = starts_row ? mote_add(corner, down) : next_row;
        corner = mote_add(corner, across);
    }
}

static void draw_ribbons(const mote_world *world, const mote_item *item, mote_sink *sink) {
    mote_scene scene;
    scene_of(&scene, world, item);
    for (slots rest = slots_of(item); rest.first < rest.end;) {
        slots run = take_run(item->track, &rest, MOTE_CHUNK, scene.emitter->newest_first, &scene);
        mote_ribbons_draw(world->kernels, &scene, run.first, run.end - run.first, &item->paint, sink);
    }
}

static void draw_particles_in_format(const mote_world *world, const mote_item *item, mote_sink *sink) {
    mote_scene scene;
    scene_of(&scene, world, item);
    bool backwards = scene.emitter->newest_first;
    mote_vertex staged[STAGED_QUADS][4];
    for (slots rest = slots_of(item); rest.first < rest.end;) {
        slots run = take_run(item->track, &rest, STAGED_QUADS, backwards, &scene);
        mote_output output = {.next = (char *)staged,
                              .end = (char *)staged + sizeof staged,
                              .y_down = world->options.y_down,
                              .layout = MOTE_LAYOUT_QUADS,
                              .paint = &item->paint};
        world->kernels->write(&scene, run.first, run.end - run.first, &output);
        ptrdiff_t count = (output.next - (char *)staged) / MOTE_QUAD_BYTES;
        for (ptrdiff_t n = 0; n < count; n++) {
            mote_sink_quad(sink, staged[backwards ? count - 1 - n : n]);
        }
    }
}

static void draw_particles(const mote_world *world, const mote_item *item, char *to, char *limit) {
    mote_scene scene;
    scene_of(&scene, world, item);
    mote_output output = {.backwards = scene.emitter->newest_first,
                          .y_down = world->options.y_down,
                          .layout = (mote_layout)item->state.layout,
                          .paint = &item->paint};
    size_t quad_bytes = output.layout == MOTE_LAYOUT_COMPACT ? sizeof(mote_record) : MOTE_QUAD_BYTES;
    output.cold = world->counters.drawn_quads >= COLD_QUADS;
    output.vast = world->counters.drawn_quads * quad_bytes >= VAST_BYTES;
    output.next = to;
    output.end = output.backwards ? to + item->quads * quad_bytes : limit;
    for (slots rest = slots_of(item); rest.first < rest.end;) {
        slots run = take_run(item->track, &rest, MOTE_SLICE, false, &scene);
        world->kernels->write(&scene, run.first, run.end - run.first, &output);
    }
}

static uint32_t quads_per_particle(const mote_item *item) {
    return item->kind == MOTE_ITEM_RIBBONS ? (uint32_t)mote_ribbon_quads(item->track->emitter) : 1;
}

void mote_item_count(const mote_world *world, const mote_draw_options *options, mote_item *item) {
    const mote_track *track = item->track;
    item->state.layout = (uint8_t)(item->kind == MOTE_ITEM_RIBBONS ? MOTE_LAYOUT_QUADS : options->layout);
    if (!track) {
        const mote_sprite *sprite = item->instance->sprite;
        mote_blend_normal(sprite->additive, &item->instance->tint, options->straight_alpha, &item->state, &item->paint);
        item->state.page = sprite->page;
        item->state.filter = sprite->nearest ? MOTE_FILTER_NEAREST : MOTE_FILTER_LINEAR;
        item->quads = (uint32_t)sprite->frame_count;
        return;
    }
    mote_blend_emitter(track->emitter, &item->instance->tint, options->straight_alpha, &item->state, &item->paint);
    item->state.page = track->old_frame_sets ? NULL : track->emitter->frame_set->page;
    item->state.filter = (uint8_t)track->emitter->texture.filter;
    slots range = slots_of(item);
    mote_stamp now = (mote_stamp)item->instance->now;
    int alive = range.first < range.end
                    ? world->kernels->count_alive(&track->pool, range.first, range.end - range.first, now)
                    : 0;
    item->quads = (uint32_t)alive * quads_per_particle(item);
}

void mote_item_write(const mote_world *world, const mote_draw_options *options, const mote_item *item, char *to,
                     char *limit) {
    mote_sink sink = {.next = to, .layout = (mote_layout)item->state.layout, .format = options->format};
    if (item->kind == MOTE_ITEM_SPRITE) {
        draw_sprite(world, item, &sink);
    } else if (item->kind == MOTE_ITEM_RIBBONS) {
        draw_ribbons(world, item, &sink);
    } else if (sink.format) {
        draw_particles_in_format(world, item, &sink);
    } else {
        draw_particles(world, item, to, limit);
    }
}

void mote_item_measure(const mote_world *world, const mote_item *item, const mote_bounds *view, mote_bounds *bounds) {
    if (item->kind != MOTE_ITEM_PARTICLES) {
        mote_sink sink = {.bounds = *bounds};
        (item->kind == MOTE_ITEM_SPRITE ? draw_sprite : draw_ribbons)(world, item, &sink);
        *bounds = sink.bounds;
        return;
    }
    mote_scene scene;
    scene_of(&scene, world, item);
    for (slots rest = slots_of(item); rest.first < rest.end && !(view && mote_bounds_overlap(view, bounds));) {
        slots run = take_run(item->track, &rest, view ? MOTE_CHUNK : MOTE_SLICE, false, &scene);
        world->kernels->measure(&scene, run.first, run.end - run.first, world->options.y_down, bounds);
    }
}

bool mote_item_visit_pages(const mote_world *world, const mote_item *item, mote_page_visitor *visit, void *context) {
    mote_scene scene;
    scene_of(&scene, world, item);
    bool backwards = scene.emitter->newest_first;
    mote_chunk chunk;
    for (slots rest = slots_of(item); rest.first < rest.end;) {
        slots run = take_run(item->track, &rest, MOTE_CHUNK, backwards, &scene);
        int count = run.end - run.first;
        if (scene.frame_set->page) {
            int alive = world->kernels->count_alive(scene.pool, run.first, count, (mote_stamp)scene.now);
            if (!visit(context, scene.frame_set->page, (uint32_t)alive * quads_per_particle(item))) {
                return false;
            }
            continue;
        }
        world->kernels->inspect(&scene, run.first, count, &chunk);
        for (int step = 0; step < count; step++) {
            int n = backwards ? count - 1 - step : step;
            if (mote_is_alive(scene.pool, run.first + n, (mote_stamp)scene.now) &&
                !visit(context,
                       mote_atlas_region(scene.frame_set->atlas, scene.frame_set->frames[chunk.cel[n]].frame).page,
                       quads_per_particle(item))) {
                return false;
            }
        }
    }
    return true;
}
