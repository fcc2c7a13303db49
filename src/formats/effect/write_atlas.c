// Writes how to get a texture back: the counterpart of native_atlas.c.
#include "base/memory.h"
#include "base/report.h"
#include "formats/effect/picture.h"
#include "formats/effect/write.h"
#include "formats/file/path.h"

void mote_write_path(mote_json_text *json, const char *name, const char *path) {
    mote_path relative;
    if (mote_path_relative(&relative, path, name)) {
        mote_json_string(json, relative.text);
    } else {
        mote_fail(json->report, MOTE_ERROR_LIMIT, "%s: the path to %s is too long", path, name);
        json->failed = true;
    }
}

static void write_name(mote_json_text *json, const mote_origin *origin, const char *path) {
    const char *name = origin->path ? origin->path : "";
    if (origin->kind == MOTE_ORIGIN_FRAME || !*name) {
        mote_json_string(json, name);
    } else {
        mote_write_path(json, name, path);
    }
}

static void write_data(mote_json_text *json, const uint8_t *bytes, size_t size) {
    char *base64 = mote_base64_encode(bytes, size, json->allocator);
    if (!base64) {
        mote_fail_memory(json->report);
        json->failed = true;
        return;
    }
    mote_json_raw(json, "{\"data\": ");
    mote_json_string(json, base64);
    mote_free(json->allocator, base64);
}

static void write_pixels(mote_json_text *json, const mote_atlas *atlas, const char *path) {
    mote_bytes png = {0};
    if (!mote_is_plain_picture(atlas)) {
        mote_fail(json->report, MOTE_ERROR_UNSUPPORTED,
                  "%s: an atlas that was made in memory has no file to name; use mote_effect_export", path);
        json->failed = true;
    } else if (mote_encode_picture(atlas, path, json->allocator, &png, json->report)) {
        write_data(json, png.data, png.size);
    } else {
        json->failed = true;
    }
    mote_free(json->allocator, png.data);
}

void mote_write_atlas(mote_json_text *json, const mote_atlas *atlas, const char *path) {
    const mote_origin *origin = mote_atlas_origin(atlas);
    bool is_grid = origin->columns > 0;
    switch (origin->kind) {
    case MOTE_ORIGIN_LIST:
        for (int i = 0; i < origin->item_count; i++) {
            mote_json_raw(json, i > 0 ? ", " : "[");
            write_name(json, &origin->items[i], path);
        }
        mote_json_raw(json, "]");
        return;
    case MOTE_ORIGIN_DOT:
        mote_json_raw(json, "{\"builtin\": \"dot\"");
        break;
    case MOTE_ORIGIN_EMBEDDED:
        write_data(json, origin->bytes, origin->byte_count);
        break;
    case MOTE_ORIGIN_MEMORY:
        write_pixels(json, atlas, path);
        break;
    default:
        mote_json_raw(json, is_grid ? "{\"file\": " : "");
        write_name(json, origin, path);
        if (!is_grid) {
            return;
        }
    }
    if (is_grid) {
        mote_json_raw(json, ", \"columns\": ");
        mote_json_integer(json, origin->columns);
        mote_json_raw(json, ", \"rows\": ");
        mote_json_integer(json, origin->rows);
    }
    mote_json_raw(json, "}");
}
