// Effects and atlases.
#include "atlas/catalog.h"
#include "bake/timing.h"
#include "base/report.h"
#include "web.h"

#include <math.h>
#include <stdlib.h>

double web_effect_duration(const mote_effect *effect) {
    const effect_timing timing = time_effect(mote_effect_flattened(effect));
    return timing.endless ? INFINITY : timing.length;
}

bool web_get_parameter(const mote_effect *effect, int index) {
    mote_parameter found;
    return mote_effect_get_parameter(mote_effect_flattened(effect), index, &found, sizeof found) &&
           WEB_RETURN(WEB_ADDRESS(found.name), found.initial, found.min, found.max);
}

// NULL past the last.
const char *web_emitter_name(const mote_effect *effect, int emitter) {
    mote_value name;
    return mote_effect_get(mote_effect_flattened(effect), emitter, MOTE_PROP_NAME, 0, &name, sizeof name) ? name.text
                                                                                                          : NULL;
}

static bool set_on_all(mote_effect *effect, mote_property property, const mote_value *value) {
    return mote_effect_set(effect, MOTE_ALL_EMITTERS, property, 0, value, &web_report);
}

// A copy whose particles take these frames, or all. A negative `mode` leaves the effect's own.
mote_effect *web_effect_with_atlas(const mote_effect *effect, mote_atlas *atlas, const char *frames, int mode) {
    mote_effect *copy = mote_effect_copy(mote_effect_flattened(effect));
    mote_report_reset(&web_report);
    if (!copy) {
        mote_fail_memory(&web_report);
        return NULL;
    }
    if (set_on_all(copy, MOTE_PROP_CLIPS, NULL) && set_on_all(copy, MOTE_PROP_TEXTURE_WEIGHTS, NULL) &&
        set_on_all(copy, MOTE_PROP_TEXTURE_FRAMES, NULL) &&
        set_on_all(copy, MOTE_PROP_TEXTURE_ATLAS, WEB_SIZED(mote_value, .atlas = atlas)) &&
        set_on_all(copy, MOTE_PROP_TEXTURE_TYPE, WEB_SIZED(mote_value, .number = MOTE_TEXTURE_MULTI)) &&
        (!frames || set_on_all(copy, MOTE_PROP_TEXTURE_FRAMES, WEB_SIZED(mote_value, .names = &frames, .count = 1))) &&
        (mode < 0 || set_on_all(copy, MOTE_PROP_TEXTURE_MODE, WEB_SIZED(mote_value, .number = mode)))) {
        return copy;
    }
    mote_effect_release(copy);
    return NULL;
}

// For free.
mote_frame *web_allocate_frames(int count) {
    return calloc((size_t)count + 1, sizeof(mote_frame));
}

void web_set_frame(mote_frame *frames, int index, const char *name, mote_turn_kind turn, float x, float y, float width,
                   float height, float source_width, float source_height, float trim_left, float trim_top,
                   float pivot_x, float pivot_y) {
    frames[index] = *WEB_SIZED(mote_frame, .name = name, .turn = turn, .x = x, .y = y, .width = width, .height = height,
                               .source_width = source_width, .source_height = source_height, .trim_left = trim_left,
                               .trim_top = trim_top, .pivot_x = pivot_x, .pivot_y = pivot_y);
}

// `scale` is pixels to a unit, which only files can state through the public interface.
mote_atlas *web_create_atlas(const uint8_t *pixels, int width, int height, float scale, const mote_frame *frames,
                             int count) {
    mote_atlas *atlas = mote_atlas_create(WEB_SIZED(mote_picture, .pixels = pixels, .width = width, .height = height),
                                          frames, count, NULL, &web_report);
    for (int i = 0; atlas && i < mote_atlas_frame_count(atlas); i++) {
        atlas->catalog->entries[i].scale = scale;
    }
    return atlas;
}

// NULL past the last.
const char *web_frame_name(const mote_atlas *atlas, int index) {
    mote_frame frame;
    return mote_atlas_get_frame(atlas, index, &frame, sizeof frame) ? frame.name : NULL;
}
