// Where pixi's particles are born: `pos`, and the spawn behaviours.
#include "effect/outline.h"
#include "formats/export/pixi.h"

#include <math.h>

enum {
    ARC_SEGMENTS = 24
};

static mote_tree_node *add_shape(mote_pixi_writer *writer, const char *type, bool is_list) {
    mote_tree_node *config = mote_pixi_behavior(writer, "spawnShape");
    mote_tree_text(writer->tree, config, "type", type);
    return (is_list ? mote_tree_array : mote_tree_object)(writer->tree, config, "data");
}

static void write_rectangle(mote_pixi_writer *writer) {
    mote_box box = mote_approximate_shape(writer->job);
    mote_tree_node *data = add_shape(writer, "rect", false);
    mote_pixi_put_xy(writer, data, writer->emitter->offset_x + box.x - box.width / 2,
                     writer->emitter->offset_y + box.y + box.height / 2);
    mote_pixi_put(writer, data, "w", box.width);
    mote_pixi_put(writer, data, "h", box.height);
}

static void write_torus(mote_pixi_writer *writer) {
    const mote_shape *shape = &writer->emitter->shape;
    double inner = shape->type == MOTE_SHAPE_CIRCLE ? 0 : shape->inner_radius;
    MOTE_CLAIM(writer->job, MOTE_PROP_SHAPE_OUTWARD);
    if (shape->spread == MOTE_SPREAD_EDGE && inner == 0) {
        inner = shape->radius;
    } else if (shape->spread != MOTE_SPREAD_RADIUS && inner != shape->radius) {
        mote_export_note(writer->job, MOTE_PROP_SHAPE_SPREAD, "became even in radius, which is denser in the middle");
    }
    mote_tree_node *data = add_shape(writer, "torus", false);
    mote_pixi_put_xy(writer, data, writer->emitter->offset_x, writer->emitter->offset_y);
    mote_pixi_put_span(writer, data, "innerRadius", "radius", (mote_span){inner, shape->radius});
    mote_tree_bool(writer->tree, data, "affectRotation", shape->outward);
}

static void add_point(mote_pixi_writer *writer, mote_tree_node *chain, double x, double y) {
    double turn = writer->emitter->shape.rotation * MOTE_RADIANS_PER_DEGREE;
    mote_pixi_put_xy(writer, mote_tree_object(writer->tree, chain, ""), x * cos(turn) - y * sin(turn),
                     x * sin(turn) + y * cos(turn));
}

static void add_corner(mote_pixi_writer *writer, mote_tree_node *chain, int index) {
    const float *points = writer->emitter->shape.points.items;
    add_point(writer, chain, points[2 * index], points[2 * index + 1]);
}

// Segments that join end to end share a chain.
static void add_segments(mote_pixi_writer *writer, mote_tree_node *data) {
    const mote_numbers *indices = &writer->emitter->shape.indices;
    mote_tree_node *chain = NULL;
    for (int i = 0; i + 1 < indices->count; i += 2) {
        if (i == 0 || indices->items[i] != indices->items[i - 1]) {
            chain = mote_tree_array(writer->tree, data, "");
            add_corner(writer, chain, (int)indices->items[i]);
        }
        add_corner(writer, chain, (int)indices->items[i + 1]);
    }
}

static void add_arc(mote_pixi_writer *writer, mote_tree_node *data) {
    const mote_shape *shape = &writer->emitter->shape;
    double radius = shape->spread == MOTE_SPREAD_EDGE ? shape->radius : (shape->inner_radius + shape->radius) / 2;
    for (int i = 0; i <= ARC_SEGMENTS; i++) {
        double angle = shape->arc * MOTE_RADIANS_PER_DEGREE * i / ARC_SEGMENTS;
        add_point(writer, data, radius * cos(angle), radius * sin(angle));
    }
    mote_export_note(writer->job, MOTE_PROP_SHAPE_TYPE, "the arc became a chain of lines at a radius of %.4g", radius);
}

static void write_chain(mote_pixi_writer *writer) {
    const mote_shape *shape = &writer->emitter->shape;
    mote_tree_node *data = add_shape(writer, "polygonalChain", true);
    if (shape->type == MOTE_SHAPE_ARC) {
        add_arc(writer, data);
    } else if (shape->type == MOTE_SHAPE_LINE) {
        add_point(writer, data, -shape->width / 2, 0);
        add_point(writer, data, shape->width / 2, 0);
    } else if (shape->type == MOTE_SHAPE_BOX) {
        for (int i = 0; i <= 4; i++) {
            add_point(writer, data, shape->width * ((i + 1) & 2 ? 0.5 : -0.5), shape->height * (i & 2 ? 0.5 : -0.5));
        }
    } else if (shape->type == MOTE_SHAPE_PATH && shape->indices.count > 0) {
        add_segments(writer, data);
    } else {
        int count = shape->points.count / 2;
        for (int i = 0; i < count + (shape->type == MOTE_SHAPE_POLYGON); i++) {
            add_corner(writer, data, i % count);
        }
    }
}

// One of no length would crash pixi.
static bool is_chain(const mote_emitter *emitter) {
    const mote_shape *shape = &emitter->shape;
    switch (shape->type) {
    case MOTE_SHAPE_LINE:
        return shape->width > 0;
    case MOTE_SHAPE_ARC:
        return shape->arc > 0 && shape->arc < 360 && shape->radius > 0;
    case MOTE_SHAPE_BOX:
    case MOTE_SHAPE_POLYGON:
        return shape->spread == MOTE_SPREAD_EDGE && !mote_outline_is_empty(emitter->outline);
    default:
        return shape->type == MOTE_SHAPE_PATH && !mote_outline_is_empty(emitter->outline);
    }
}

// Returns whether the shape has taken the offset, where it outlasts a game's call of updateSpawnPos.
static bool write_shape(mote_pixi_writer *writer) {
    const mote_shape *shape = &writer->emitter->shape;
    MOTE_CLAIM(writer->job, MOTE_PROP_SHAPE_TYPE, MOTE_PROP_SHAPE_WIDTH, MOTE_PROP_SHAPE_HEIGHT, MOTE_PROP_SHAPE_RADIUS,
               MOTE_PROP_SHAPE_INNER_RADIUS, MOTE_PROP_SHAPE_ARC, MOTE_PROP_SHAPE_ROTATION, MOTE_PROP_SHAPE_POINTS,
               MOTE_PROP_SHAPE_INDICES, MOTE_PROP_SHAPE_SPREAD);
    if (shape->type == MOTE_SHAPE_POINT) {
        return false;
    }
    if (is_chain(writer->emitter)) {
        write_chain(writer);
        return false;
    }
    bool is_round = shape->type == MOTE_SHAPE_CIRCLE || shape->type == MOTE_SHAPE_RING ||
                    (shape->type == MOTE_SHAPE_ARC && shape->arc == 360);
    (is_round ? write_torus : write_rectangle)(writer);
    return true;
}

// A spacing of 0 means random to pixi, and a whole turn means none.
static mote_span write_burst(mote_pixi_writer *writer, mote_span heading) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    bool fans = mote_export_is_set(job, MOTE_PROP_ANGLE_STEP);
    bool has_distance = emitter->launch_distance != 0 && emitter->shape.type == MOTE_SHAPE_POINT;
    if (!fans && !has_distance) {
        return heading;
    }
    bool is_random = !fans && heading.max - heading.min >= 360;
    double start = is_random ? 0 : mote_span_middle(heading);
    mote_tree_node *config = mote_pixi_behavior(writer, "spawnBurst");
    mote_pixi_put(writer, config, "start", start);
    mote_pixi_put(writer, config, "spacing", fans ? -emitter->angle_step : is_random ? 0 : 360);
    mote_pixi_put(writer, config, "distance", has_distance ? emitter->launch_distance : 0);
    MOTE_CLAIM(job, MOTE_PROP_ANGLE_STEP);
    job->claimed[MOTE_PROP_LAUNCH_DISTANCE] = has_distance;
    if (has_distance && !is_random && heading.min != heading.max) {
        mote_export_note(job, MOTE_PROP_LAUNCH_DISTANCE, "counts along the middle of the angle's range");
    }
    return is_random ? (mote_span){0} : (mote_span){heading.min - start, heading.max - start};
}

mote_span mote_pixi_write_spawn(mote_pixi_writer *writer) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    mote_span angle = mote_approximate_as_range(job, MOTE_PROP_ANGLE, &emitter->angle);
    mote_span heading = write_burst(writer, mote_span_ordered(mote_span_times(angle, -1)));
    double share = write_shape(writer) ? 0 : 1;
    mote_pixi_put_xy(writer, mote_tree_object(writer->tree, writer->root, "pos"), emitter->offset_x * share,
                     emitter->offset_y * share);
    MOTE_CLAIM(job, MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y);
    if (!job->claimed[MOTE_PROP_SHAPE_OUTWARD] && mote_export_is_set(job, MOTE_PROP_SHAPE_OUTWARD)) {
        mote_export_note(job, MOTE_PROP_SHAPE_OUTWARD, "particles head in any direction, wherever they are born");
        return (mote_span){0, 360};
    }
    return heading;
}
