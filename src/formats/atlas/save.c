// Saving an atlas as TexturePacker's JSON hash, or with several pages as Phaser's list of them.
#include "atlas/repack.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/document/json_text.h"
#include "formats/file/file.h"
#include "formats/file/platform.h"
#include "formats/file/search.h"
#include "formats/image/image.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct writer {
    mote_atlas *packed;
    mote_place *trimmed; // each frame before it was packed
    int *copies;         // for each frame, its place among those with its name, or -1 if it has the name alone
    mote_path path;
    mote_json_text json;
} writer;

static bool page_path(const writer *out, size_t page, mote_path *path) {
    char ending[32] = ".png";
    if (out->packed->page_count > 1) {
        snprintf(ending, sizeof ending, "-%d.png", (int)page);
    }
    *path = out->path;
    return mote_path_set_ending(path, ending) ||
           mote_fail(out->json.report, MOTE_ERROR_LIMIT, "%.80s...: the path is too long", out->path.text);
}

static void number_copies(const mote_catalog *catalog, int *copies) {
    for (int i = 0; i < catalog->frame_count; i++) {
        copies[i] = -1;
    }
    int last = -1;
    for (const mote_label *label = catalog->labels; label < catalog->labels + catalog->label_count; label++) {
        if (label->is_animation || label->name != catalog->entries[label->number].frame.name) {
            continue;
        }
        if (last >= 0 && strcmp(label->name, catalog->entries[last].frame.name) == 0) {
            copies[last] += copies[last] < 0;
            copies[label->number] = copies[last] + 1;
        }
        last = label->number;
    }
}

// Keys must differ, so frames that share a name, as libGDX's do, are numbered.
static void write_name(writer *out, int frame) {
    mote_json_text *json = &out->json;
    mote_json_string(json, out->packed->catalog->entries[frame].frame.name);
    if (out->copies[frame] >= 0 && !json->failed) {
        json->length--; // back inside the quotes
        mote_json_raw(json, "_");
        mote_json_integer(json, out->copies[frame]);
        mote_json_raw(json, "\"");
    }
}

// `keys` has one letter for each number.
static void write_numbers(mote_json_text *json, const char *before, const char *keys, const float *numbers) {
    mote_json_raw(json, before);
    for (size_t i = 0; keys[i]; i++) {
        mote_json_raw(json, i == 0 ? "{" : ", ");
        mote_json_quote(json, keys + i, 1);
        mote_json_raw(json, ": ");
        mote_json_float(json, numbers[i]);
    }
    mote_json_raw(json, "}");
}

static void write_frame(writer *out, int index) {
    mote_json_text *json = &out->json;
    const mote_frame *frame = &out->packed->catalog->entries[index].frame;
    const mote_place *tight = &out->trimmed[index];
    const mote_place *bordered = &out->packed->places[index];
    float x = bordered->x + roundf(tight->left - bordered->left);
    float y = bordered->y + roundf(tight->top - bordered->top);
    bool whole = tight->width == frame->source_width && tight->height == frame->source_height && tight->left == 0 &&
                 tight->top == 0;
    write_numbers(json, "\"frame\": ", "xywh", (const float[]){x, y, tight->width, tight->height});
    mote_json_raw(json, whole ? ", \"rotated\": false, \"trimmed\": false" : ", \"rotated\": false, \"trimmed\": true");
    write_numbers(json, ", \"spriteSourceSize\": ", "xywh",
                  (const float[]){tight->left, tight->top, tight->width, tight->height});
    write_numbers(json, ", \"sourceSize\": ", "wh", (const float[]){frame->source_width, frame->source_height});
    write_numbers(json, ", \"pivot\": ", "xy", (const float[]){frame->pivot_x, frame->pivot_y});
    if (frame->pivot_x != 0.5F || frame->pivot_y != 0.5F) {
        write_numbers(json, ", \"anchor\": ", "xy", (const float[]){frame->pivot_x, frame->pivot_y}); // Pixi's word
    }
    if (frame->duration > 0) {
        mote_json_raw(json, ", \"duration\": ");
        mote_json_float(json, (float)(round(fmin(frame->duration, 1e9) * 1e6) / 1000));
    }
}

// Returns the scale of the page's frames.
static float write_frames(writer *out, const mote_page *page, bool as_array) {
    mote_json_text *json = &out->json;
    const char *separator = "\n    ";
    float scale = 1;
    mote_json_raw(json, as_array ? "\"frames\": [" : "\"frames\": {");
    for (int i = 0; i < out->packed->catalog->frame_count; i++) {
        if (out->packed->places[i].page != page) {
            continue;
        }
        mote_json_raw(json, separator);
        mote_json_raw(json, as_array ? "{\"filename\": " : "");
        write_name(out, i);
        mote_json_raw(json, as_array ? ", " : ": {");
        write_frame(out, i);
        mote_json_raw(json, "}");
        separator = ",\n    ";
        scale = out->packed->catalog->entries[i].scale;
    }
    mote_json_raw(json, as_array ? "\n  ]" : "\n  }");
    return scale;
}

static void write_page(writer *out, size_t index) {
    mote_json_text *json = &out->json;
    const mote_page *page = out->packed->pages[index];
    bool alone = out->packed->page_count == 1;
    mote_path picture;
    json->failed |= !page_path(out, index, &picture);
    float scale = write_frames(out, page, !alone);
    mote_json_raw(json, alone ? ",\n  \"meta\": {\"app\": \"mote\", \"image\": " : ", \"image\": ");
    mote_json_string(json, mote_path_name(picture.text));
    write_numbers(json, ", \"format\": \"RGBA8888\", \"size\": ", "wh",
                  (const float[]){(float)page->width, (float)page->height});
    mote_json_raw(json, ", \"scale\": ");
    mote_json_float(json, scale);
    mote_json_raw(json, page->premultiplied ? ", \"premultiplyAlpha\": true}" : "}");
}

static void write_animation(writer *out, const char *name, const int *frames, size_t count, int *written) {
    mote_json_raw(&out->json, (*written)++ == 0 ? ",\n  \"animations\": {\n    " : ",\n    ");
    mote_json_string(&out->json, name);
    mote_json_raw(&out->json, ": [");
    for (size_t i = 0; i < count; i++) {
        mote_json_raw(&out->json, i > 0 ? ", " : "");
        write_name(out, frames[i]);
    }
    mote_json_raw(&out->json, "]");
}

// A name that several frames shared goes on choosing them all, as an animation.
static void write_animations(writer *out) {
    const mote_catalog *catalog = out->packed->catalog;
    mote_selection namesakes = {0};
    int written = 0;
    for (const mote_animation *item = catalog->animations; item < catalog->animations + catalog->animation_count;
         item++) {
        write_animation(out, item->name, item->frames, (size_t)item->count, &written);
    }
    for (int i = 0; i < catalog->frame_count && !out->json.failed; i++) {
        const char *name = catalog->entries[i].frame.name;
        namesakes.count = 0;
        if (out->copies[i] == 0) {
            out->json.failed = !mote_atlas_select(out->packed, name, out->json.allocator, &namesakes) &&
                               !mote_fail_memory(out->json.report);
            write_animation(out, name, namesakes.frames, namesakes.count, &written);
        }
    }
    mote_json_raw(&out->json, written > 0 ? "\n  }" : "");
    mote_free(out->json.allocator, namesakes.frames);
}

static bool write_descriptor(writer *out) {
    size_t page_count = out->packed->page_count;
    mote_json_raw(&out->json, page_count == 1 ? "{\n  " : "{\n  \"textures\": [{");
    for (size_t i = 0; i < page_count; i++) {
        mote_json_raw(&out->json, i > 0 ? ", {" : "");
        write_page(out, i);
    }
    mote_json_raw(&out->json, page_count == 1 ? "" : "],\n  \"meta\": {\"app\": \"mote\"}");
    write_animations(out);
    mote_json_raw(&out->json, "\n}\n");
    return !out->json.failed;
}

// `mote pack fire.png -o fire.json` must not cost anyone their fire.png.
static bool spares_sources(const writer *out, const char *target) {
    const mote_origin *origin = mote_atlas_origin(out->packed);
    const mote_origin *sources = origin->kind == MOTE_ORIGIN_LIST ? origin->items : origin;
    int count = origin->kind == MOTE_ORIGIN_LIST ? origin->item_count : 1;
    mote_path written;
    mote_path source;
    bool exists = mote_platform_real_path(&written, target);
    for (int i = 0; exists && i < count; i++) {
        if (sources[i].kind == MOTE_ORIGIN_PICTURE && mote_platform_real_path(&source, sources[i].path) &&
            strcmp(source.text, written.text) == 0) {
            return mote_fail(out->json.report, MOTE_ERROR_INVALID,
                             "%s: saving would overwrite one of the pictures being packed; save under another name",
                             target);
        }
    }
    return true;
}

static bool save_page(const writer *out, size_t index, const char *path) {
    const mote_page *page = out->packed->pages[index];
    mote_bytes png;
    bool saved = mote_png_encode(page->pixels, page->width, page->height, out->json.allocator, &png)
                     ? mote_file_save(path, png.data, png.size, out->json.report)
                     : mote_fail_memory(out->json.report);
    mote_free(out->json.allocator, png.data);
    return saved;
}

static bool save_files(const writer *out) {
    mote_path picture;
    bool saved = true;
    for (size_t i = 0; saved && i < out->packed->page_count; i++) {
        saved = page_path(out, i, &picture) && spares_sources(out, picture.text);
    }
    for (size_t i = 0; saved && i < out->packed->page_count; i++) {
        saved = page_path(out, i, &picture) && save_page(out, i, picture.text);
    }
    return saved && mote_file_save(out->path.text, out->json.text, out->json.length, out->json.report);
}

static bool pack(writer *out, const mote_atlas *atlas) {
    size_t count = (size_t)atlas->catalog->frame_count;
    out->packed = mote_atlas_borrow(atlas, &atlas->allocator);
    out->trimmed = out->packed ? mote_allocate(&atlas->allocator, count, sizeof *out->trimmed) : NULL;
    out->copies = out->trimmed ? mote_allocate(&atlas->allocator, count, sizeof *out->copies) : NULL;
    if (!out->copies) {
        mote_fail_memory(out->json.report);
        return false;
    }
    number_copies(atlas->catalog, out->copies);
    for (size_t i = 0; i < count; i++) {
        mote_place_trim(&out->packed->places[i]);
        out->trimmed[i] = out->packed->places[i];
    }
    return mote_repack(out->packed, NULL, (mote_packing){atlas->catalog->max_page_size, 0}, out->path.text, out->json.report);
}

bool mote_atlas_save(const mote_atlas *atlas, const char *path, mote_report *report) {
    mote_report_reset(report);
    writer out = {.json = {.report = report}};
    if (!atlas || !path || !*mote_path_name(path) || !mote_path_set(&out.path, path)) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "saving needs an atlas, and the path of a file such as atlas.json");
    }
    if (mote_names_picture(path)) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "%s: name the descriptor, ending in .json; its picture is written beside it", path);
    }
    if (!mote_atlas_has_pixels(atlas)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: the atlas has no pixels to save; load it with its pictures",
                         path);
    }
    out.json.allocator = &atlas->allocator;
    bool saved = pack(&out, atlas) && write_descriptor(&out) && save_files(&out);
    mote_free(&atlas->allocator, out.json.text);
    mote_free(&atlas->allocator, out.copies);
    mote_free(&atlas->allocator, out.trimmed);
    mote_atlas_release(out.packed);
    return saved;
}
