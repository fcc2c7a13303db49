// Scale, colour, alpha and blend. Only scale can differ from particle to particle, and only by one factor.
#include "formats/export/pixi.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A negative scale would flip the picture.
static mote_span size_at(const mote_emitter *emitter, double progress) {
    return mote_span_clamped(mote_scalar_at(&emitter->size, progress), fmax(emitter->size.floor, 0), INFINITY);
}

static void write_scale(mote_pixi_writer *writer, double scale) {
    const mote_emitter *emitter = writer->emitter;
    mote_pixi_times times = mote_pixi_times_begin();
    mote_pixi_times_add_scalar(&times, &emitter->size);
    mote_span sum = {0};
    bool is_exact = true;
    for (int i = 0; i < times.count; i++) {
        mote_span size = size_at(emitter, times.at[i]);
        mote_span unclamped = mote_scalar_at(&emitter->size, times.at[i]);
        sum = (mote_span){sum.min + size.min, sum.max + size.max};
        is_exact = is_exact && size.min == unclamped.min && size.max == unclamped.max &&
                   (emitter->size.form != MOTE_FORM_RAMP || size.min == size.max);
    }
    double least_factor = sum.max > 0 ? sum.min / sum.max : 1;
    double values[MOTE_MAX_KEYS] = {0};
    for (int i = 0; i < times.count; i++) {
        mote_span size = size_at(emitter, times.at[i]);
        values[i] = scale * (size.min + size.max) / (1 + least_factor);
        is_exact = is_exact && fabs(size.min - least_factor * size.max) <= 1e-4 * (size.min + size.max);
    }
    MOTE_CLAIM(writer->job, MOTE_PROP_SIZE);
    if (!is_exact) {
        mote_export_note(writer->job, MOTE_PROP_SIZE,
                         "became one curve, times a factor from %.2f to 1 for each particle", least_factor);
    }
    if (mote_pixi_is_level(&times, values)) {
        mote_pixi_put_span(writer, mote_pixi_behavior(writer, "scaleStatic"), "min", "max",
                           (mote_span){values[0] * least_factor, values[0]});
    } else {
        mote_tree_node *config = mote_pixi_behavior(writer, "scale");
        mote_pixi_put_list(writer, config, "scale", &times, values);
        mote_pixi_put(writer, config, "minMult", least_factor);
    }
}

static double channel_at(const mote_color_value *color, int channel, double progress, bool *varies) {
    mote_span span = mote_span_clamped(mote_channel_at(color, channel, progress), 0, 1);
    *varies = *varies || span.min != span.max;
    return mote_span_middle(span);
}

// Returns whether the colour's own alpha differs between particles.
static bool write_alpha(mote_pixi_writer *writer) {
    const mote_emitter *emitter = writer->emitter;
    mote_pixi_times times = mote_pixi_times_begin();
    mote_pixi_times_add_color(&times, &emitter->color);
    double values[MOTE_MAX_KEYS] = {0};
    bool color_varies = false;
    for (int i = 0; i < times.count; i++) {
        values[i] = channel_at(&emitter->color, 3, times.at[i], &color_varies);
    }
    if (mote_pixi_is_level(&times, values)) {
        times = mote_pixi_times_begin();
    } else if (!mote_scalar_is_steady(&emitter->alpha)) {
        mote_pixi_times_add_grid(&times);
    }
    mote_pixi_times_add_scalar(&times, &emitter->alpha);
    bool varies = false;
    for (int i = 0; i < times.count; i++) {
        mote_span factor = mote_scalar_at(&emitter->alpha, times.at[i]);
        varies = varies || factor.min != factor.max;
        values[i] = channel_at(&emitter->color, 3, times.at[i], &color_varies) * mote_span_middle(factor);
    }
    MOTE_CLAIM(writer->job, MOTE_PROP_ALPHA);
    if (varies) {
        mote_export_note(writer->job, MOTE_PROP_ALPHA, "all particles follow its mean");
    }
    if (!mote_pixi_is_level(&times, values)) {
        mote_pixi_put_list(writer, mote_pixi_behavior(writer, "alpha"), "alpha", &times, values);
    } else if (values[0] != 1) {
        mote_pixi_put(writer, mote_pixi_behavior(writer, "alphaStatic"), "alpha", values[0]);
    }
    return color_varies;
}

static void write_color(mote_pixi_writer *writer, bool varies) {
    const mote_color_value *color = &writer->emitter->color;
    mote_pixi_times times = mote_pixi_times_begin();
    mote_pixi_times_add_color(&times, color);
    char hex[MOTE_MAX_KEYS][8] = {""};
    bool is_level = true;
    for (int i = 0; i < times.count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            uint8_t byte = (uint8_t)lround(255 * channel_at(color, channel, times.at[i], &varies));
            snprintf(hex[i] + 2 * channel, 3, "%02x", byte);
        }
        is_level = is_level && strcmp(hex[i], hex[0]) == 0;
    }
    MOTE_CLAIM(writer->job, MOTE_PROP_COLOR);
    if (varies) {
        mote_export_note(writer->job, MOTE_PROP_COLOR, "all particles follow its mean");
    }
    if (is_level && strcmp(hex[0], "ffffff") != 0) {
        mote_tree_text(writer->tree, mote_pixi_behavior(writer, "colorStatic"), "color", hex[0]);
    } else if (!is_level) {
        mote_tree_node *value = mote_tree_object(writer->tree, mote_pixi_behavior(writer, "color"), "color");
        mote_tree_node *list = mote_tree_array(writer->tree, value, "list");
        for (int i = 0; i < times.count; i++) {
            mote_tree_node *step = mote_tree_object(writer->tree, list, "");
            mote_pixi_put(writer, step, "time", times.at[i]);
            mote_tree_text(writer->tree, step, "value", hex[i]);
        }
    }
}

static mote_blend nearest_blend(const mote_emitter *emitter) {
    if (emitter->blend_source == MOTE_FACTOR_DST_COLOR || emitter->blend_destination == MOTE_FACTOR_SRC_COLOR) {
        return MOTE_BLEND_MULTIPLY;
    }
    if (emitter->blend_destination == MOTE_FACTOR_ONE_MINUS_SRC_COLOR) {
        return MOTE_BLEND_SCREEN;
    }
    return emitter->blend_destination == MOTE_FACTOR_ONE ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_NORMAL;
}

static void write_blend(mote_pixi_writer *writer) {
    static const char *const names[] = {[MOTE_BLEND_NORMAL] = "normal",
                                        [MOTE_BLEND_ADDITIVE] = "add",
                                        [MOTE_BLEND_MULTIPLY] = "multiply",
                                        [MOTE_BLEND_SCREEN] = "screen"};
    mote_blend blend = mote_approximate_blend(writer->job);
    if (blend >= MOTE_BLEND_CUSTOM) {
        blend = nearest_blend(writer->emitter);
        MOTE_CLAIM(writer->job, MOTE_PROP_BLEND_SOURCE, MOTE_PROP_BLEND_DESTINATION, MOTE_PROP_BLEND_PREMULTIPLY_COLOR,
                   MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE);
        mote_export_note(writer->job, MOTE_PROP_BLEND, "the custom blend became \"%s\", the nearest mode",
                         names[blend]);
    }
    const char *name =
        blend == MOTE_BLEND_NORMAL ? mote_node_find_text(writer->job->imported, "blendMode") : names[blend];
    if (*name) {
        mote_tree_text(writer->tree, mote_pixi_behavior(writer, "blendMode"), "blendMode", name);
    }
}

void mote_pixi_write_appearance(mote_pixi_writer *writer) {
    write_scale(writer, mote_pixi_write_texture(writer));
    write_color(writer, write_alpha(writer));
    write_blend(writer);
}
