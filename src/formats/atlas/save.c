// Saving an atlas as TexturePacker's JSON hash. With several pages it is both kinds of multi-pack at once: Phaser reads
// the list `textures`, and pixi reads the first page and follows `related_multi_packs` to a descriptor for each other.
#include "atlas/repack.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/document/json_text.h"
#include "formats/file/search.h"
#include "formats/image/image.h"
#include "formats/output/outputs.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct writer {
    mote_atlas *packed;
    mote_place *trimmed; // each frame before it was packed
    int *copies;         // for each frame, its place among those with its name, or -1 if it has the name alone
    mote_path path;
    mote_json_text json; // the descriptor being written
    mote_outputs *outputs;
} writer;

// OUT.png for a single page, else OUT-0.png, OUT-1.png, ...
static bool side_path(const writer *out, size_t page, const char *extension, mote_path *path) {
    char number[32] = "";
    if (out->packed->page_count > 1) {
        snprintf(number, sizeof number, "-%d", (int)page);
    }
    *path = out->path;
    return (mote_path_set_ending(path, number) && mote_path_add_ending(path, extension)) ||
           mote_fail(out->json.report, MOTE_ERROR_LIMIT, "%.80s...: the path is too long", out->path.text);
}

static bool descriptor_path(const writer *out, size_t page, mote_path *path) {
    *path = out->path;
    return page == 0 || side_path(out, page, ".json", path);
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
    // Pixi reads only this key, and without it takes the top left corner.
    write_numbers(json, ", \"anchor\": ", "xy", (const float[]){frame->pivot_x, frame->pivot_y});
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

static void write_page_keys(writer *out, size_t index, float scale) {
    mote_json_text *json = &out->json;
    const mote_page *page = out->packed->pages[index];
    mote_path picture;
    json->failed |= !side_path(out, index, ".png", &picture);
    mote_json_raw(json, "\"image\": ");
    mote_json_string(json, mote_path_name(picture.text));
    write_numbers(json, ", \"format\": \"RGBA8888\", \"size\": ", "wh",
                  (const float[]){(float)page->width, (float)page->height});
    mote_json_raw(json, ", \"scale\": ");
    mote_json_float(json, scale);
    mote_json_raw(json, page->premultiplied ? ", \"premultiplyAlpha\": true" : "");
}

static void write_links(writer *out, size_t index) {
    const char *separator = ", \"related_multi_packs\": [";
    for (size_t i = 0; i < out->packed->page_count; i++) {
        mote_path link;
        if (i != index) {
            out->json.failed |= !descriptor_path(out, i, &link);
            mote_json_raw(&out->json, separator);
            mote_json_string(&out->json, mote_path_name(link.text));
            separator = ", ";
        }
    }
    mote_json_raw(&out->json, out->packed->page_count > 1 ? "]" : "");
}

static void write_phaser_pages(writer *out) {
    for (size_t i = 0; i < out->packed->page_count; i++) {
        mote_json_raw(&out->json, i == 0 ? ",\n  \"textures\": [{" : "}, {");
        float scale = write_frames(out, out->packed->pages[i], true);
        mote_json_raw(&out->json, ", ");
        write_page_keys(out, i, scale);
    }
    mote_json_raw(&out->json, "}]");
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
    mote_selection same_name = {0};
    int written = 0;
    for (const mote_animation *item = catalog->animations; item < catalog->animations + catalog->animation_count;
         item++) {
        write_animation(out, item->name, item->frames, (size_t)item->count, &written);
    }
    for (int i = 0; i < catalog->frame_count && !out->json.failed; i++) {
        const char *name = catalog->entries[i].frame.name;
        same_name.count = 0;
        if (out->copies[i] == 0) {
            out->json.failed = !mote_atlas_select(out->packed, name, out->json.allocator, &same_name) &&
                               !mote_fail_memory(out->json.report);
            write_animation(out, name, same_name.frames, same_name.count, &written);
        }
    }
    mote_json_raw(&out->json, written > 0 ? "\n  }" : "");
    mote_free(out->json.allocator, same_name.frames);
}

// The first page's descriptor is the one that was asked for, and describes the whole atlas too.
static bool add_descriptor(writer *out, size_t index, mote_naming naming) {
    mote_json_text *json = &out->json;
    mote_path path;
    if (!descriptor_path(out, index, &path)) {
        return false;
    }
    *json = (mote_json_text){.allocator = json->allocator, .report = json->report};
    mote_json_raw(json, "{\n  ");
    float scale = write_frames(out, out->packed->pages[index], false);
    mote_json_raw(json, ",\n  \"meta\": {\"app\": \"mote\", ");
    write_page_keys(out, index, scale);
    write_links(out, index);
    if (naming == MOTE_NAMED_AFTER_OTHER) {
        mote_json_raw(json, ", \"" MOTE_SIDE_FILE_KEY "\": ");
        mote_json_string(json, mote_path_name(path.text));
    }
    mote_json_raw(json, "}");
    if (index == 0 && out->packed->page_count > 1) {
        write_phaser_pages(out);
    }
    if (index == 0) {
        write_animations(out);
    }
    mote_json_raw(json, "\n}\n");
    if (json->failed) {
        mote_free(json->allocator, json->text);
        return false;
    }
    return mote_outputs_add_owned(out->outputs, path.text, naming, json->text, json->length);
}

static bool add_page(const writer *out, size_t index) {
    const mote_page *page = out->packed->pages[index];
    mote_path path;
    mote_bytes png;
    if (!side_path(out, index, ".png", &path)) {
        return false;
    }
    if (page->premultiplied) {
        mote_warn(out->json.report,
                  "%s: it stays premultiplied, to keep its added light; pixi and Phaser must be told to load it so",
                  path.text);
    }
    return mote_png_encode(page->pixels, page->width, page->height, out->json.allocator, &png)
               ? mote_outputs_add_side_picture(out->outputs, path.text, png)
               : mote_fail_memory(out->json.report);
}

// mote_atlas_save is told of no inputs, but the atlas knows the pictures that it was made from.
static bool add_source_pictures(mote_outputs *outputs, const mote_atlas *atlas) {
    const mote_origin *origin = mote_atlas_origin(atlas);
    const mote_origin *sources = origin->kind == MOTE_ORIGIN_LIST ? origin->items : origin;
    int count = origin->kind == MOTE_ORIGIN_LIST ? origin->item_count : 1;
    bool added = true;
    for (int i = 0; added && i < count; i++) {
        added = sources[i].kind != MOTE_ORIGIN_PICTURE || mote_outputs_add_input(outputs, sources[i].path);
    }
    return added;
}

// Colour above its alpha, which straight alpha cannot store.
static bool has_added_light(const mote_page *page) {
    const uint8_t *end = mote_page_pixel(page, 0, page->height);
    for (const uint8_t *pixel = page->pixels; pixel < end; pixel += 4) {
        if (pixel[0] > pixel[3] || pixel[1] > pixel[3] || pixel[2] > pixel[3]) {
            return true;
        }
    }
    return false;
}

static bool straighten_page(mote_atlas *atlas, const mote_page *page) {
    mote_page *straight = mote_page_create_clear(&atlas->allocator, page->width, page->height, false);
    bool done =
        straight && mote_page_copy_pixels(page, false, straight->pixels) && mote_atlas_add_page(atlas, straight);
    for (mote_place *place = atlas->places; done && place < atlas->places + atlas->catalog->frame_count; place++) {
        place->page = place->page == page ? straight : place->page;
    }
    mote_page_release(straight);
    return done;
}

// Pixi and Phaser ignore `premultiplyAlpha`, and would multiply a second time.
static bool straighten_pages(mote_atlas *atlas) {
    for (int i = 0; i < atlas->catalog->frame_count; i++) {
        const mote_page *page = atlas->places[i].page;
        if (page->premultiplied && has_added_light(page)) {
            break;
        }
        if (page->premultiplied && !straighten_page(atlas, page)) {
            return false;
        }
    }
    return true;
}

static bool pack(writer *out, const mote_atlas *atlas) {
    size_t count = (size_t)atlas->catalog->frame_count;
    out->packed = mote_atlas_borrow(atlas, &atlas->allocator);
    out->trimmed = out->packed ? mote_allocate(&atlas->allocator, count, sizeof *out->trimmed) : NULL;
    out->copies = out->trimmed ? mote_allocate(&atlas->allocator, count, sizeof *out->copies) : NULL;
    if (!out->copies || !straighten_pages(out->packed)) {
        mote_fail_memory(out->json.report);
        return false;
    }
    number_copies(atlas->catalog, out->copies);
    for (size_t i = 0; i < count; i++) {
        mote_place_trim(&out->packed->places[i]);
        out->trimmed[i] = out->packed->places[i];
    }
    mote_packing packing = {.max_page_size = atlas->catalog->max_page_size, .one_scale_a_page = true};
    return mote_repack(out->packed, NULL, packing, out->path.text, out->json.report);
}

bool mote_outputs_add_atlas(mote_outputs *outputs, const mote_atlas *atlas, const char *path, mote_naming naming) {
    mote_report *report = outputs->report;
    writer out = {.json = {.allocator = &outputs->allocator, .report = report}, .outputs = outputs};
    if (!mote_path_set(&out.path, path)) {
        return mote_refuse_long_path(path, report);
    }
    if (mote_names_picture(path)) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "%s: name the descriptor, ending in .json; its picture is written beside it", path);
    }
    if (!mote_atlas_has_pixels(atlas)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: the atlas has no pixels to save; load it with its pictures",
                         path);
    }
    bool added = add_source_pictures(outputs, atlas) && pack(&out, atlas);
    for (size_t i = added ? out.packed->page_count : 0; added && i-- > 0;) {
        added = add_page(&out, i) && add_descriptor(&out, i, i == 0 ? naming : MOTE_NAMED_AFTER_OTHER);
    }
    mote_free(&atlas->allocator, out.copies);
    mote_free(&atlas->allocator, out.trimmed);
    mote_atlas_release(out.packed);
    return added;
}
