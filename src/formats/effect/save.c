// Writes mote's own format: keys in the table's order, no defaults, and a line for each key of an emitter.
#include "base/memory.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "formats/effect/native.h"
#include "formats/effect/write.h"
#include "formats/output/outputs.h"

#include <string.h>

typedef struct writer {
    mote_json_text json;
    const char *path;
    const mote_emitter *emitter;
    int indent; // of the braces of the effect that is being written
} writer;

// An object of the file: the rows whose keys start with `prefix`, wherever they are in the table.
typedef struct object {
    const char *prefix;
    size_t prefix_length;
    int item;
} object;

static void write_members(writer *out, object parent);
static void write_nested_effect(writer *out, const mote_effect *effect);

// Writes `before`, and starts a line that is indented this much more than the effect.
static void new_line(writer *out, const char *before, int indent) {
    mote_json_raw(&out->json, before);
    mote_json_raw(&out->json, "\n");
    for (int n = 0; n < out->indent + indent; n += 2) {
        mote_json_raw(&out->json, "  ");
    }
}

static mote_value value_of(const writer *out, const mote_row *row, int item) {
    mote_value value = {0};
    mote_emitter_get(out->emitter, row->property, item, &value);
    return value;
}

// The row's key within the object, or NULL if it is outside it or belongs to the items of a list in it.
static const char *key_in(object parent, const mote_row *row) {
    const char *key = mote_row_key_after(row, parent.prefix, parent.prefix_length);
    return key && !strchr(key, '[') ? key : NULL;
}

static bool is_default(const writer *out, const mote_row *row, int item) {
    mote_value value = value_of(out, row, item);
    return mote_is_default_value(row, &value);
}

// A nested object is written once, at the place of its first row, if any of its rows is set.
static bool is_written_at(const writer *out, object nested, int position) {
    for (int i = 0; i < MOTE_PROPERTY_COUNT; i++) {
        if (key_in(nested, mote_row_at(i)) && (i < position || !is_default(out, mote_row_at(i), nested.item))) {
            return i >= position;
        }
    }
    return false;
}

static void write_list(writer *out, const mote_row *list, int count) {
    char prefix[MOTE_MAX_KEY_BYTES];
    size_t length = mote_item_prefix(list, prefix);
    for (int item = 0; item < count; item++) {
        mote_json_raw(&out->json, item > 0 ? "," : "[");
        if (count > 1) {
            new_line(out, "", 8);
        }
        mote_json_raw(&out->json, "{");
        write_members(out, (object){prefix, length, item});
        mote_json_raw(&out->json, "}");
    }
    if (count > 1) {
        new_line(out, "", 6);
    }
    mote_json_raw(&out->json, "]");
}

static void write_property(writer *out, const mote_row *row, int item) {
    mote_value value = value_of(out, row, item);
    if (row->kind == MOTE_KIND_LIST) {
        write_list(out, row, (int)value.number);
    } else if (row->kind == MOTE_KIND_ATLAS) {
        mote_write_atlas(&out->json, value.atlas, out->path);
    } else if (row->kind == MOTE_KIND_EFFECT) {
        write_nested_effect(out, value.effect);
    } else {
        mote_write_value(&out->json, row, &value);
    }
}

// A material's picture needs no object round it unless it names a frame.
static bool is_bare_overlay(const writer *out, const mote_row *row) {
    const mote_material *material = &out->emitter->material;
    return (row->property == MOTE_PROP_DISSOLVE_IMAGE && !*material->dissolve_image.frame) ||
           (row->property == MOTE_PROP_MASK_IMAGE && !*material->mask.frame);
}

// An emitter's own keys have a line each.
static void write_members(writer *out, object parent) {
    bool first = true;
    for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
        const mote_row *row = mote_row_at(position);
        const char *key = key_in(parent, row);
        if (!key) {
            continue;
        }
        size_t length = strcspn(key, ".");
        bool is_nested = key[length] == '.' && !(strcmp(key + length, ".atlas") == 0 && is_bare_overlay(out, row));
        object nested = {row->key, parent.prefix_length + length + 1, parent.item};
        if (is_nested ? !is_written_at(out, nested, position) : is_default(out, row, parent.item)) {
            continue;
        }
        if (parent.prefix_length == 0) {
            new_line(out, first ? "" : ",", 6);
        } else {
            mote_json_raw(&out->json, first ? "" : ", ");
        }
        mote_json_quote(&out->json, key, length);
        mote_json_raw(&out->json, is_nested ? ": {" : ": ");
        if (is_nested) {
            write_members(out, nested);
            mote_json_raw(&out->json, "}");
        } else {
            write_property(out, row, parent.item);
        }
        first = false;
    }
}

// Such a file would be refused when it is loaded.
static bool check_emitters(const mote_effect *effect, const char *path, mote_report *report) {
    for (int i = 0; i < effect->emitter_count; i++) {
        if (effect->emitters[i]->nesting.scope > 0) {
            return mote_fail(report, MOTE_ERROR_INVALID, "%s: a flattened effect cannot be saved; save its source",
                             path);
        }
        const mote_list *list = &effect->emitters[i]->spawns;
        const mote_spawn *spawns = list->items;
        for (int k = 0; k < list->count; k++) {
            if (mote_effect_find_emitter(effect, spawns[k].emitter) < 0) {
                return mote_fail(
                    report, MOTE_ERROR_INVALID,
                    "%s: emitters[%d].spawns[%d].emitter: no emitter is named \"%s\"; name one, or remove the spawn",
                    path, i, k, spawns[k].emitter);
            }
        }
    }
    return true;
}

static void write_number_key(writer *out, const char *key, float number, float usual) {
    if (number != usual) {
        mote_json_raw(&out->json, key);
        mote_json_float(&out->json, number);
    }
}

static void write_parameters(writer *out, const mote_effect *effect) {
    for (int n = 0; n < effect->parameter_count; n++) {
        const mote_effect_parameter *parameter = &effect->parameters[n];
        new_line(out, n > 0 ? "," : "\"parameters\": [", 4);
        mote_json_raw(&out->json, "{\"name\": ");
        mote_json_string(&out->json, parameter->name);
        write_number_key(out, ", \"default\": ", parameter->initial, 0);
        write_number_key(out, ", \"min\": ", parameter->min, 0);
        write_number_key(out, ", \"max\": ", parameter->max, 1);
        mote_json_raw(&out->json, "}");
    }
    if (effect->parameter_count > 0) {
        new_line(out, "", 2);
        new_line(out, "],", 2);
    }
}

// From its first key to its closing brace.
static void write_contents(writer *out, const mote_effect *effect) {
    out->json.failed = out->json.failed || !check_emitters(effect, out->path, out->json.report);
    write_parameters(out, effect);
    mote_json_raw(&out->json, "\"emitters\": [");
    for (int i = 0; i < effect->emitter_count && !out->json.failed; i++) {
        out->emitter = effect->emitters[i];
        new_line(out, i > 0 ? "," : "", 4);
        mote_json_raw(&out->json, "{");
        write_members(out, (object){"", 0, 0});
        new_line(out, "", 4);
        mote_json_raw(&out->json, "}");
        out->json.failed = out->json.failed || !mote_check_file_size(out->path, out->json.length + 8, out->json.report);
    }
    new_line(out, "", 2);
    new_line(out, "]", 0);
    mote_json_raw(&out->json, "}");
}

static bool is_one_file(const char *a, const char *b) {
    mote_path from_b, name;
    return mote_path_relative(&from_b, b, a) && mote_path_relative(&name, b, b) && strcmp(from_b.text, name.text) == 0;
}

// Whether loading the effect would open this file.
static bool refers_to(const mote_effect *effect, const char *path) {
    bool found = effect->path && is_one_file(effect->path, path);
    for (int i = 0; !found && i < effect->emitter_count; i++) {
        found = effect->emitters[i]->effect && refers_to(effect->emitters[i]->effect, path);
    }
    return found;
}

// One that has no file, or whose file is about to be replaced, is written out in place.
static void write_nested_effect(writer *out, const mote_effect *effect) {
    if (effect->path && !refers_to(effect, out->path)) {
        mote_write_path(&out->json, effect->path, out->path);
        return;
    }
    const mote_emitter *entry = out->emitter;
    out->indent += 6;
    new_line(out, "{", 2);
    write_contents(out, effect);
    out->indent -= 6;
    out->emitter = entry;
}

// The lowest that holds the effect, so that earlier releases read it where they can.
static int version_for(const mote_effect *effect) {
    int version = effect->parameter_count > 0 ? 2 : 1;
    for (int i = 0; i < effect->emitter_count; i++) {
        for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
            const mote_row *row = mote_row_at(position);
            mote_value value;
            for (int item = 0; version < 2 && mote_emitter_get(effect->emitters[i], row->property, item, &value);
                 item++) {
                if (!mote_is_default_value(row, &value)) {
                    version = mote_has_curved_ease(&value) ? 2 : mote_format_version_of(row->property);
                }
            }
        }
    }
    return version;
}

// The caller frees the text, even if it failed.
static mote_json_text write_effect(const mote_effect *effect, const char *path, mote_report *report) {
    writer out = {.json = {.allocator = &effect->allocator, .report = report}, .path = path};
    mote_json_raw(&out.json, "{\n  \"mote\": ");
    mote_json_integer(&out.json, version_for(effect));
    new_line(&out, ",", 2);
    write_contents(&out, effect);
    mote_json_raw(&out.json, "\n");
    return out.json;
}

bool mote_outputs_add_effect(mote_outputs *outputs, const mote_effect *effect, const char *path, mote_naming naming) {
    mote_json_text json = write_effect(effect, path, outputs->report);
    char *text = json.failed ? NULL : mote_duplicate(&outputs->allocator, json.text, json.length, 1);
    mote_free(&effect->allocator, json.text);
    return text ? mote_outputs_add_owned(outputs, path, naming, text, json.length) : mote_fail_memory(outputs->report);
}

size_t mote_effect_save_memory(const mote_effect *effect, const char *path, char *text, size_t capacity,
                               mote_report *report) {
    mote_report_reset(report);
    if (!effect) {
        mote_fail(report, MOTE_ERROR_INVALID, "saving needs an effect");
        return 0;
    }
    mote_json_text json = write_effect(effect, path ? path : "effect", report);
    if (!json.failed && text && capacity > json.length) {
        memcpy(text, json.text, json.length + 1);
    }
    mote_free(&effect->allocator, json.text);
    return json.failed ? 0 : json.length;
}
