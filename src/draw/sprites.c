// Drawing sprites.
#include "draw/item.h"
#include "kernels/record.h"
#include "sim/sprite.h"

#include <string.h>

static void describe(mote_item *item, const mote_draw_options *options) {
    const mote_sprite *sprite = item->instance->sprite;
    mote_set_normal_blend(&item->state, sprite->additive, options->straight_alpha);
    item->state.layout = (uint8_t)options->layout;
    item->page = sprite->page;
    item->state.filter = sprite->nearest ? MOTE_FILTER_NEAREST : MOTE_FILTER_LINEAR;
    item->quads = (uint32_t)sprite->frame_count;
}

// Rounds the edges as the record does.
static void put_record(mote_vertex_output *output, const mote_sprite_frame *frame, mote_vec corner, mote_vec *across,
                       mote_vec *down, const uint8_t c[4]) {
    mote_record record = {corner.x, corner.y,
                          .edges = {mote_pack_edge(across->x, c[0]), mote_pack_edge(across->y, c[1]),
                                    mote_pack_edge(down->x, c[2]), mote_pack_edge(down->y, c[3])}};
    memcpy((char *)&record + offsetof(mote_record, u0), frame->compact_uv, sizeof frame->compact_uv);
    memcpy(output->next, &record, sizeof record);
    output->next += sizeof record;
    *across = (mote_vec){mote_unpack_edge(record.edges[0]), mote_unpack_edge(record.edges[1])};
    *down = (mote_vec){mote_unpack_edge(record.edges[2]), mote_unpack_edge(record.edges[3])};
}

static void put_vertices(mote_vertex_output *output, const mote_sprite_frame *frame, mote_vec corner, mote_vec across,
                         mote_vec down, const uint8_t c[4]) {
    mote_vec right = mote_add(corner, across), below = mote_add(corner, down), last = mote_add(right, down);
    const mote_vertex vertices[4] = {
        {corner.x, corner.y, frame->u0, frame->v0, c[0], c[1], c[2], c[3]},
        {right.x, right.y, frame->top_right_u, frame->top_right_v, c[0], c[1], c[2], c[3]},
        {below.x, below.y, frame->bottom_left_u, frame->bottom_left_v, c[0], c[1], c[2], c[3]},
        {last.x, last.y, frame->u1, frame->v1, c[0], c[1], c[2], c[3]}};
    if (output->consume) {
        output->consume(output->context, vertices, 1);
    } else {
        memcpy(output->next, vertices, sizeof vertices);
        output->next += sizeof vertices;
    }
}

// Each slice starts where the last one really ended, rounding and all, so that no crack opens between them.
static void write_sprite(const mote_world *world, const mote_item *item, mote_item_output *target) {
    mote_vertex_output *output = &target->vertices;
    const mote_instance *instance = item->instance;
    const mote_sprite_frame *frames = instance->sprite->frames;
    const mote_transform placed = world->options.y_down ? mote_mirror_y(instance->world) : instance->world;
    mote_paint paint;
    mote_set_normal_paint(&paint, instance->sprite->additive, &instance->tint, target->straight_alpha);
    uint8_t color[4];
    for (int n = 0; n < 4; n++) {
        color[n] = (uint8_t)((n < 3 ? paint.tint[n] * paint.color_scale : paint.alpha_scale) + 0.5f);
    }
    mote_vec next_row = mote_apply(&placed, (mote_vec){frames->left, frames->top}), corner = next_row;
    for (int n = 0; n < instance->sprite->frame_count; n++) {
        mote_vec across = mote_apply_linear(&placed, (mote_vec){frames[n].width, 0});
        mote_vec down = mote_apply_linear(&placed, (mote_vec){0, -frames[n].height});
        bool starts_row = frames[n].left == frames->left;
        corner = starts_row ? next_row : corner;
        if (output->layout == MOTE_LAYOUT_COMPACT) {
            put_record(output, &frames[n], corner, &across, &down, color);
        } else {
            put_vertices(output, &frames[n], corner, across, down, color);
        }
        next_row = starts_row ? mote_add(corner, down) : next_row;
        corner = mote_add(corner, across);
    }
}

const mote_item_kind mote_sprite_items = {
    .describe = describe, .write = write_sprite, .measure = mote_measure_vertices};
