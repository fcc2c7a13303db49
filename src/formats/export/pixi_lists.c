// pixi's value lists join their keys by straight lines, so eases are cut into pieces and steps made steep.
#include "base/memory.h"
#include "formats/export/pixi.h"

#include <math.h>
#include <string.h>

// The share of a life that a step takes.
#define STEP_WIDTH 1e-4

enum {
    PIECES_PER_EASE = 8,
    GRID_PIECES = 16,
};

mote_pixi_times mote_pixi_times_begin(void) {
    return (mote_pixi_times){{0, 1}, 2};
}

// A list that fills up is spaced evenly instead, and takes no more.
static void add_time(mote_pixi_times *times, double time) {
    const int most = (int)MOTE_COUNT_OF(times->at);
    if (time <= 0 || time >= 1 || times->count == most) {
        return;
    }
    int index = 1;
    while (times->at[index] < time) {
        index++;
    }
    // pixi divides by the time between two keys.
    if (fmin(times->at[index] - time, time - times->at[index - 1]) < STEP_WIDTH / 10) {
        return;
    }
    memmove(&times->at[index + 1], &times->at[index], (size_t)(times->count++ - index) * sizeof *times->at);
    times->at[index] = time;
    for (int i = 0; times->count == most && i < most; i++) {
        times->at[i] = i / (most - 1.0);
    }
}

static void add_segment(mote_pixi_times *times, double start, double end, mote_ease ease) {
    add_time(times, start);
    add_time(times, end);
    if (ease == MOTE_EASE_STEP || end == start) {
        add_time(times, end - STEP_WIDTH);
    } else if (ease != MOTE_EASE_LINEAR) {
        for (int i = 1; i < PIECES_PER_EASE; i++) {
            add_time(times, start + (end - start) * i / PIECES_PER_EASE);
        }
    }
}

static void add_curve(mote_pixi_times *times, mote_curve curve) {
    for (int i = 1; i < curve.count; i++) {
        add_segment(times, curve.keys[i - 1].time, curve.keys[i].time, curve.keys[i - 1].ease);
    }
}

static void add_value(mote_pixi_times *times, mote_form form, mote_ease ease, mote_curve low, mote_curve high) {
    if (form == MOTE_FORM_RAMP && ease != MOTE_EASE_CURVE) {
        add_segment(times, 0, 1, ease);
    }
    if (form == MOTE_FORM_CURVE || form == MOTE_FORM_CURVES || ease == MOTE_EASE_CURVE) {
        add_curve(times, low);
    }
    if (form == MOTE_FORM_CURVES) {
        add_curve(times, high);
    }
}

void mote_pixi_times_add_scalar(mote_pixi_times *times, const mote_scalar *value) {
    add_value(times, value->form, value->ease, value->low, value->high);
}

void mote_pixi_times_add_color(mote_pixi_times *times, const mote_color_value *color) {
    add_value(times, color->form, color->ease, color->low, color->high);
}

void mote_pixi_times_add_grid(mote_pixi_times *times) {
    for (int i = 1; i < GRID_PIECES; i++) {
        add_time(times, (double)i / GRID_PIECES);
    }
}

bool mote_pixi_is_level(const mote_pixi_times *times, const double *values) {
    for (int i = 1; i < times->count; i++) {
        if (mote_tidy(values[i]) != mote_tidy(values[0])) {
            return false;
        }
    }
    return true;
}

void mote_pixi_put_list(mote_pixi_writer *writer, mote_tree_node *config, const char *key, const mote_pixi_times *times,
                        const double *values) {
    mote_tree_node *list = mote_tree_array(writer->tree, mote_tree_object(writer->tree, config, key), "list");
    bool needs_third_key = times->count == 2 && mote_pixi_is_level(times, values);
    for (int i = 0; i < times->count + needs_third_key; i++) {
        mote_tree_node *step = mote_tree_object(writer->tree, list, "");
        mote_pixi_put(writer, step, "time", needs_third_key ? i / 2.0 : times->at[i]);
        mote_pixi_put(writer, step, "value", values[needs_third_key ? 0 : i]);
    }
}
