// A grid of frames as PNG, and beside it TexturePacker JSON whose pivots are the effect's origin.
#include "bake/encoder.h"
#include "bake/layout.h"
#include "cli/output.h"
#include "cli/path.h"

#include <cjson/cJSON.h>

#include <stdlib.h>
#include <string.h>

typedef struct sheet {
    const bake_plan *plan;
    int width, height;
    uint8_t pixels[];
} sheet;

static void *open_sheet(const bake_plan *plan) {
    int width = plan->sheet_width;
    int height = plan->sheet_height;
    sheet *self = calloc(1, sizeof *self + (size_t)width * (size_t)height * 4);
    if (self) {
        *self = (sheet){plan, width, height};
    }
    return self;
}

static bool add_cell(void *state, int frame, const uint8_t *pixels) {
    sheet *self = state;
    mote_page_rect cell = layout_cell(self->plan, frame);
    size_t row_bytes = (size_t)cell.width * 4;
    for (int y = 0; y < cell.height; y++) {
        size_t corner = (size_t)(cell.y + y) * (size_t)self->width + (size_t)cell.x;
        memcpy(self->pixels + corner * 4, pixels + (size_t)y * row_bytes, row_bytes);
    }
    return true;
}

static cJSON *add_point(cJSON *parent, const char *key, double x, double y) {
    cJSON *point = cJSON_AddObjectToObject(parent, key);
    return cJSON_AddNumberToObject(point, "x", x) && cJSON_AddNumberToObject(point, "y", y) ? point : NULL;
}

static bool add_size(cJSON *object, int width, int height) {
    return cJSON_AddNumberToObject(object, "w", width) && cJSON_AddNumberToObject(object, "h", height);
}

static bool describe_frame(cJSON *entry, const bake_plan *plan, int frame) {
    int width = plan->settings.width;
    int height = plan->settings.height;
    mote_page_rect cell = layout_cell(plan, frame);
    double origin_x = 0.5 - plan->center_x * plan->settings.scale / width;
    double origin_y = 0.5 + plan->center_y * plan->settings.scale / height;
    // TexturePacker's key is "pivot", but pixi reads only "anchor".
    return add_size(add_point(entry, "frame", cell.x, cell.y), width, height) &&
           cJSON_AddFalseToObject(entry, "rotated") && cJSON_AddFalseToObject(entry, "trimmed") &&
           add_size(add_point(entry, "spriteSourceSize", 0, 0), width, height) &&
           add_size(cJSON_AddObjectToObject(entry, "sourceSize"), width, height) &&
           add_point(entry, "pivot", origin_x, origin_y) && add_point(entry, "anchor", origin_x, origin_y) &&
           cJSON_AddNumberToObject(entry, "duration", 1000 / plan->settings.fps);
}

// mote_save knows a baked sheet's atlas by "app" and "bakedFps".
static bool describe_frames(cJSON *root, const bake_plan *plan, const char *file) {
    path stem = path_stem(file);
    cJSON *frames = cJSON_AddObjectToObject(root, "frames");
    cJSON *order = cJSON_AddArrayToObject(cJSON_AddObjectToObject(root, "animations"), stem.text);
    for (int frame = 0; frame < plan->frame_count; frame++) {
        path name = path_format("%s_%04d", stem.text, frame);
        if (!describe_frame(cJSON_AddObjectToObject(frames, name.text), plan, frame) ||
            !cJSON_AddItemToArray(order, cJSON_CreateString(name.text))) {
            return false;
        }
    }
    cJSON *meta = cJSON_AddObjectToObject(root, "meta");
    return cJSON_AddStringToObject(meta, "app", "mote") && cJSON_AddStringToObject(meta, "image", path_name(file)) &&
           cJSON_AddStringToObject(meta, "format", "RGBA8888") &&
           add_size(cJSON_AddObjectToObject(meta, "size"), plan->sheet_width, plan->sheet_height) &&
           cJSON_AddStringToObject(meta, "scale", path_format("%.9g", plan->settings.scale).text) &&
           cJSON_AddBoolToObject(meta, "premultiplyAlpha", plan->settings.premultiplied) &&
           cJSON_AddNumberToObject(meta, "bakedFps", plan->settings.fps);
}

char *describe_sheet(const bake_plan *plan, const char *file) {
    cJSON *root = cJSON_CreateObject();
    char *text = describe_frames(root, plan, file) ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    return text;
}

static bool finish_sheet(void *state, byte_buffer *file, mote_report *report) {
    const sheet *self = state;
    return encode_png(self->pixels, self->width, self->height, file) ||
           cli_fail(report, MOTE_ERROR_MEMORY, "out of memory; ask for a smaller size");
}

const encoder sheet_encoder = {"\x89PNG", open_sheet, add_cell, finish_sheet, free};
