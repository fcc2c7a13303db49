// Movement and rotation, which are one matter in pixi: a particle heads where its picture points at birth.
#include "formats/export/pixi.h"

#include <math.h>

// pixi keeps the heading in the velocity, and a particle that stops never moves again.
#define LEAST_SPEED 1e-3

typedef struct movement {
    bool is_still;       // so that the heading is free for the picture to use
    bool is_reversed;    // the speed is negative, and the picture points against it
    bool faces_velocity; // pixi sets the rotation at every update
} movement;

static bool has_drag_or_factor(const mote_export *job) {
    return mote_export_is_set(job, MOTE_PROP_DRAG) || mote_export_is_set(job, MOTE_PROP_SPEED_FACTOR);
}

// The share of its launch speed that drag leaves a particle of the mean life.
static double after_drag(const mote_emitter *emitter, double progress) {
    double sum = 0;
    for (int i = 0; i < MOTE_LIFE_SAMPLES; i++) {
        sum += mote_span_middle(mote_scalar_at(&emitter->drag, progress * (i + 0.5) / MOTE_LIFE_SAMPLES));
    }
    return exp(-sum / MOTE_LIFE_SAMPLES * progress * mote_mean_life(emitter));
}

static void write_speed_curve(mote_pixi_writer *writer, mote_span speed, const mote_node *path) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    mote_pixi_times times = mote_pixi_times_begin();
    mote_pixi_times_add_scalar(&times, &emitter->speed_factor);
    if (mote_export_is_set(job, MOTE_PROP_DRAG)) {
        mote_pixi_times_add_grid(&times);
        mote_export_note(job, MOTE_PROP_DRAG, "became a speed curve, as for a particle of the mean life");
    }
    bool is_max_larger = fabs(speed.max) >= fabs(speed.min);
    double peak = is_max_larger ? speed.max : speed.min;
    double values[MOTE_MAX_KEYS] = {0};
    bool varies = false;
    bool reverses = false;
    for (int i = 0; i < times.count; i++) {
        mote_span factor = mote_scalar_at(&emitter->speed_factor, times.at[i]);
        values[i] = peak * mote_span_middle(factor) * after_drag(emitter, times.at[i]);
        varies = varies || factor.min != factor.max;
        reverses = reverses || (values[i] < 0 && !path);
        // Stopping at the end of life does no harm.
        values[i] = path ? values[i] : fmax(values[i], i + 1 < times.count ? LEAST_SPEED : 0);
    }
    MOTE_CLAIM(job, MOTE_PROP_SPEED_FACTOR);
    if (varies || reverses) {
        mote_export_note(job, MOTE_PROP_SPEED_FACTOR,
                         reverses ? "particles stop where they would go backwards" : "all particles follow its mean");
    }
    mote_tree_node *config = mote_pixi_behavior(writer, path ? "movePath" : "moveSpeed");
    if (path) {
        mote_tree_borrow(writer->tree, config, "path", path);
    }
    mote_pixi_put_list(writer, config, "speed", &times, values);
    mote_pixi_put(writer, config, "minMult", peak != 0 ? (is_max_larger ? speed.min : speed.max) / peak : 1);
}

static void write_acceleration(mote_pixi_writer *writer, mote_span speed) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    mote_damping damping = mote_approximate_damping(job);
    mote_tree_node *config = mote_pixi_behavior(writer, "moveAcceleration");
    mote_pixi_put_span(writer, config, "minStart", "maxStart", mote_span_times(speed, damping.speed));
    double x = mote_approximate_as_number(job, MOTE_PROP_GRAVITY_X, &emitter->gravity_x);
    double y = mote_approximate_as_number(job, MOTE_PROP_GRAVITY_Y, &emitter->gravity_y);
    mote_pixi_put_xy(writer, mote_tree_object(writer->tree, config, "accel"), x * damping.acceleration,
                     y * damping.acceleration);
    mote_pixi_put(writer, config, "maxSpeed",
                  mote_approximate_as_number(job, MOTE_PROP_SPEED_LIMIT, &emitter->speed_limit));
    mote_tree_bool(writer->tree, config, "rotate", emitter->align == MOTE_ALIGN_VELOCITY);
    MOTE_CLAIM(job, MOTE_PROP_GRAVITY_UPRIGHT);
}

static movement write_movement(mote_pixi_writer *writer, mote_span *heading) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    const mote_node *path = mote_node_find(job->imported, "path");
    mote_span speed = mote_approximate_as_range(job, MOTE_PROP_SPEED, &emitter->speed);
    movement result = {.is_still = speed.min == 0 && speed.max == 0, .is_reversed = speed.min + speed.max < 0};
    bool has_gravity = mote_export_is_set(job, MOTE_PROP_GRAVITY_X) || mote_export_is_set(job, MOTE_PROP_GRAVITY_Y);
    bool changes_speed = has_drag_or_factor(job);
    bool follows = emitter->align == MOTE_ALIGN_VELOCITY;
    if (has_gravity || (!changes_speed && !path && (follows || mote_export_is_set(job, MOTE_PROP_SPEED_LIMIT)))) {
        write_acceleration(writer, speed);
        result.faces_velocity = follows;
        if (path) {
            mote_export_note(job, MOTE_PROP_IMPORTED_KEYS, "the path is left out, as pixi has no gravity on a path");
        }
    } else if (changes_speed || path) {
        // moveSpeed takes no negative speed, so the heading is turned round instead.
        if (result.is_reversed && !path) {
            *heading = (mote_span){heading->min + 180, heading->max + 180};
            speed = mote_span_times(speed, -1);
            result.is_reversed = false;
        }
        write_speed_curve(writer, speed, path);
    } else if (!result.is_still) {
        mote_pixi_put_span(writer, mote_pixi_behavior(writer, "moveSpeedStatic"), "min", "max", speed);
    }
    return result;
}

// pixi has a spin and no rotation over life.
static mote_span spin_of(mote_export *job, mote_line rotation) {
    const mote_emitter *emitter = job->emitter;
    mote_span spin = mote_approximate_as_range(job, MOTE_PROP_SPIN, &emitter->spin);
    MOTE_CLAIM(job, MOTE_PROP_SPIN_ACCELERATION);
    if (mote_scalar_is_steady(&emitter->rotation)) {
        return spin;
    }
    double life = fmax(mote_mean_life(emitter), 1e-3);
    double start_width = rotation.start.max - rotation.start.min;
    double end_width = rotation.end.max - rotation.end.min;
    double width = emitter->rotation.form == MOTE_FORM_RAMP ? hypot(start_width, end_width) : end_width - start_width;
    double middle = mote_span_middle(spin) + (mote_span_middle(rotation.end) - mote_span_middle(rotation.start)) / life;
    double variance = hypot(spin.max - spin.min, width / life) / 2;
    mote_export_note(job, MOTE_PROP_ROTATION, "its change over life became a steady spin");
    return (mote_span){middle - variance, middle + variance};
}

static void write_rotation(mote_pixi_writer *writer, mote_span heading, mote_span spin, double acceleration) {
    if (spin.min != 0 || spin.max != 0 || acceleration != 0) {
        mote_tree_node *config = mote_pixi_behavior(writer, "rotation");
        mote_pixi_put_span(writer, config, "minStart", "maxStart", heading);
        mote_pixi_put_span(writer, config, "minSpeed", "maxSpeed", spin);
        mote_pixi_put(writer, config, "accel", acceleration);
    } else if (heading.min != 0 || heading.max != 0) {
        mote_pixi_put_span(writer, mote_pixi_behavior(writer, "rotationStatic"), "min", "max", heading);
    }
}

// Whether the spawn behaviours add to the heading.
static bool spawn_turns(const mote_export *job) {
    return mote_export_is_set(job, MOTE_PROP_SHAPE_OUTWARD) || mote_export_is_set(job, MOTE_PROP_ANGLE_STEP) ||
           mote_export_is_set(job, MOTE_PROP_LAUNCH_DISTANCE);
}

// The picture can start along the heading, or at one fixed angle.
static void write_start_angle(mote_pixi_writer *writer, movement moves, mote_span start, mote_span *heading) {
    mote_export *job = writer->job;
    double middle = mote_span_middle(start);
    bool is_fixed = start.min == start.max;
    bool is_aligned = writer->emitter->align != MOTE_ALIGN_NONE;
    double from_heading = middle - (moves.is_reversed ? 180 : 0);
    if (is_aligned && is_fixed && fmod(from_heading, 360) == 0) {
        return;
    }
    if (is_aligned && is_fixed && heading->min == heading->max && !spawn_turns(job)) {
        mote_pixi_put(writer, mote_pixi_behavior(writer, "noRotation"), "rotation", heading->min + from_heading);
    } else if (is_aligned) {
        mote_export_note(job, MOTE_PROP_ROTATION, "its start is left out: pictures point along the heading");
    } else if (!is_fixed && moves.is_still && !spawn_turns(job)) {
        *heading = start;
    } else if (start.max - start.min > 90 && (heading->max - heading->min > 90 || spawn_turns(job))) {
        mote_export_note(job, MOTE_PROP_ROTATION, "pictures start along their heading, in place of a random angle");
    } else {
        mote_pixi_put(writer, mote_pixi_behavior(writer, "noRotation"), "rotation", middle);
        if (!is_fixed) {
            mote_export_note(job, MOTE_PROP_ROTATION, "every picture starts at %.6g degrees, the middle of its range",
                             middle);
        }
    }
}

void mote_pixi_write_motion(mote_pixi_writer *writer, mote_span heading) {
    mote_export *job = writer->job;
    const mote_emitter *emitter = writer->emitter;
    movement moves = write_movement(writer, &heading);
    MOTE_CLAIM(job, MOTE_PROP_ALIGN);
    if (moves.faces_velocity) {
        write_rotation(writer, heading, (mote_span){0}, 0);
        return;
    }
    MOTE_CLAIM(job, MOTE_PROP_ROTATION);
    mote_samples samples = mote_sample_scalar(&emitter->rotation);
    mote_line rotation = mote_fit_line(&samples);
    write_start_angle(writer, moves, mote_span_ordered(rotation.start), &heading);
    write_rotation(writer, heading, spin_of(job, rotation), emitter->spin_acceleration);
}
