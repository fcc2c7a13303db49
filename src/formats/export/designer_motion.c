// Gravity mode and radius mode. Both modes' keys are always written, since Starling reads a missing one as NaN.
#include "formats/export/designer.h"

#include <math.h>

// What the engine multiplies the file's numbers by.
typedef struct signs {
    double flip; // cocos2d-x's yCoordFlipped
    double up;
} signs;

static bool is_radius_mode(const mote_export *job) {
    static const mote_property of_gravity_mode[] = {MOTE_PROP_SPEED, MOTE_PROP_GRAVITY_X, MOTE_PROP_GRAVITY_Y,
                                                    MOTE_PROP_RADIAL_ACCELERATION, MOTE_PROP_TANGENTIAL_ACCELERATION};
    for (size_t i = 0; i < sizeof of_gravity_mode / sizeof *of_gravity_mode; i++) {
        if (mote_export_is_set(job, of_gravity_mode[i])) {
            return false;
        }
    }
    // An imported file whose radii are both 0 still has its angle.
    return mote_export_is_set(job, MOTE_PROP_ORBIT_RADIUS) ||
           (job->emitter->orbit_angle.max != 0 && job->emitter->shape.type == MOTE_SHAPE_POINT);
}

static void write_position(mote_designer_writer *writer, mote_box box) {
    static const char *const keys[] = {"sourcePositionx", "sourcePositiony"};
    static const mote_property offsets[] = {MOTE_PROP_OFFSET_X, MOTE_PROP_OFFSET_Y};
    double moved[] = {writer->emitter->offset_x + box.x,
                      (writer->emitter->offset_y + box.y) * (mote_designer_is_cocos(writer) ? 1 : -1)};
    for (int i = 0; i < 2; i++) {
        double position = 0;
        mote_node_number(mote_node_find(writer->kept, keys[i]), &position);
        MOTE_CLAIM(writer->job, offsets[i]);
        if (fabs(moved[i]) > 1e-3) {
            position = mote_tidy(position + moved[i]);
            mote_export_note(writer->job, offsets[i],
                             "%.6g is added to %s, which is lost when the game places the emitter; add it there",
                             moved[i], keys[i]);
        }
        mote_designer_put(writer, keys[i], position);
    }
    mote_designer_put_span(writer, "sourcePositionVariancex", NULL, (mote_span){box.width / 2, box.width / 2});
    mote_designer_put_span(writer, "sourcePositionVariancey", NULL, (mote_span){box.height / 2, box.height / 2});
}

static mote_span launch_angle(mote_export *job) {
    const mote_emitter *emitter = job->emitter;
    mote_span angle = mote_span_ordered(mote_approximate_as_range(job, MOTE_PROP_ANGLE, &emitter->angle));
    if (mote_export_is_set(job, MOTE_PROP_ANGLE_STEP)) {
        const mote_burst *burst = emitter->bursts.items;
        double fan = fmin(fmax(emitter->angle_step * fmax(burst->count.max - 1, 0), -360), 360);
        angle = (mote_span){angle.min + fmin(fan, 0), angle.max + fmax(fan, 0)};
        mote_export_note(job, MOTE_PROP_ANGLE_STEP, "the even fan became a random one");
    }
    if (mote_export_is_set(job, MOTE_PROP_SHAPE_OUTWARD)) {
        angle = (mote_span){-180, 180};
        mote_export_note(job, MOTE_PROP_SHAPE_OUTWARD, "particles head in any direction, wherever they are born");
    }
    return angle;
}

static void write_gravity_mode(mote_designer_writer *writer, signs sign) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    write_position(writer, mote_approximate_shape(job));
    mote_designer_put_span(writer, "angle", "angleVariance", mote_span_times(launch_angle(job), sign.up));

    mote_damping damping = mote_approximate_damping(job);
    mote_scalar speed = emitter->speed;
    speed.floor = writer->dialect == MOTE_DIALECT_SOLAR2D && speed.floor == 0 ? -INFINITY : speed.floor;
    mote_designer_put_span(
        writer, "speed", "speedVariance",
        mote_span_times(mote_approximate_as_range(job, MOTE_PROP_SPEED, &speed), damping.speed * sign.flip));

    double scale = damping.acceleration * sign.flip;
    double x = mote_approximate_as_number(job, MOTE_PROP_GRAVITY_X, &emitter->gravity_x) * scale;
    double y = mote_approximate_as_number(job, MOTE_PROP_GRAVITY_Y, &emitter->gravity_y) * scale * sign.up;
    mote_designer_put_span(writer, "gravityx", NULL, (mote_span){x, x});
    mote_designer_put_span(writer, "gravityy", NULL, (mote_span){y, y});
    mote_span radial = mote_approximate_as_range(job, MOTE_PROP_RADIAL_ACCELERATION, &emitter->radial_acceleration);
    mote_span tangential =
        mote_approximate_as_range(job, MOTE_PROP_TANGENTIAL_ACCELERATION, &emitter->tangential_acceleration);
    mote_designer_put_span(writer, "radialAcceleration", "radialAccelVariance", mote_span_times(radial, scale));
    mote_designer_put_span(writer, "tangentialAcceleration", "tangentialAccelVariance",
                           mote_span_times(tangential, scale * sign.up));
    mote_export_note_if_set(job, MOTE_PROP_ORBIT_RADIUS,
                            "left out, as particles either orbit or have speed and accelerations");
}

static bool is_whole(mote_span span) {
    double middle = 0;
    double variance = 0;
    mote_split_span(span, &middle, &variance);
    return middle == trunc(middle);
}

static void write_radius_mode(mote_designer_writer *writer, signs sign) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    write_position(writer, (mote_box){0});
    double up = sign.flip < 0 ? -1 : sign.up;
    mote_span angle = mote_approximate_as_range(job, MOTE_PROP_ORBIT_ANGLE, &emitter->orbit_angle);
    // Angle 0 is on the left.
    mote_designer_put_span(writer, "angle", "angleVariance",
                           mote_span_times((mote_span){angle.min - 180, angle.max - 180}, up));
    mote_line radius = mote_designer_line(writer, MOTE_PROP_ORBIT_RADIUS, &emitter->orbit_radius, 1);
    mote_designer_put_span(writer, "maxRadius", "maxRadiusVariance", radius.start);
    mote_designer_put_span(writer, "minRadius", "minRadiusVariance", radius.end);
    mote_span speed = mote_approximate_as_range(job, MOTE_PROP_ORBIT_SPEED, &emitter->orbit_speed);
    mote_designer_put_span(writer, "rotatePerSecond", "rotatePerSecondVariance", mote_span_times(speed, up));

    bool cuts = writer->dialect == MOTE_DIALECT_COCOS2DX && writer->is_same_dialect &&
                *mote_node_find_text(writer->kept, "configName");
    if (cuts && !(is_whole(radius.start) && is_whole(radius.end) && is_whole(speed))) {
        mote_export_note(job, MOTE_PROP_ORBIT_RADIUS,
                         "cocos2d-x cuts it and orbit.speed to whole numbers, as the file has a configName");
    }
}

static void write_unused_mode(mote_designer_writer *writer) {
    static const char *const keys[] = {"speed",
                                       "speedVariance",
                                       "gravityx",
                                       "gravityy",
                                       "radialAcceleration",
                                       "radialAccelVariance",
                                       "tangentialAcceleration",
                                       "tangentialAccelVariance",
                                       "maxRadius",
                                       "maxRadiusVariance",
                                       "minRadius",
                                       "minRadiusVariance",
                                       "rotatePerSecond",
                                       "rotatePerSecondVariance"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (!mote_node_find(&writer->keys->node, keys[i])) {
            mote_designer_put(writer, keys[i], 0);
        }
    }
}

static void write_space(mote_designer_writer *writer, bool radius_mode) {
    int space = writer->emitter->space;
    int found = writer->dialect == MOTE_DIALECT_STARLING && radius_mode ? MOTE_SPACE_LOCAL : MOTE_SPACE_WORLD;
    MOTE_CLAIM(writer->job, MOTE_PROP_SPACE);
    if (writer->dialect == MOTE_DIALECT_CREATOR) {
        found = space;
        mote_designer_put(writer, "positionType", space == MOTE_SPACE_WORLD ? 0 : space == MOTE_SPACE_PARENT ? 1 : 2);
    } else if (writer->dialect == MOTE_DIALECT_SOLAR2D && space == MOTE_SPACE_LOCAL) {
        found = space;
        mote_tree_bool(&writer->job->tree, writer->keys, "absolutePosition", true);
    }
    if (found != space) {
        mote_export_note(writer->job, MOTE_PROP_SPACE, "particles %s",
                         found == MOTE_SPACE_LOCAL ? "follow the emitter, as all do in radius mode"
                         : writer->dialect == MOTE_DIALECT_COCOS2DX
                             ? "stay where they were born, unless the game calls setPositionType"
                             : "stay where they were born");
    }
}

void mote_designer_write_motion(mote_designer_writer *writer) {
    signs sign = {mote_designer_flip(writer), mote_designer_is_cocos(writer) ? 1 : -1};
    bool radius_mode = is_radius_mode(writer->job);
    mote_designer_put(writer, "emitterType", radius_mode);
    (radius_mode ? write_radius_mode : write_gravity_mode)(writer, sign);
    write_unused_mode(writer);
    write_space(writer, radius_mode);
    if (writer->dialect == MOTE_DIALECT_COCOS2DX) {
        mote_designer_put(writer, "yCoordFlipped", sign.flip);
    }
}
