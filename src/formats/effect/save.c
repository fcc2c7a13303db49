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
} writer;

// An object of the file: the rows whose keys start with `prefix`, wherever they are in the table.
typedef struct object {
    const char *prefix;
    size_t prefix_length;
    int item;
} object;

static void write_members(writer *out, object parent, const char *opening, const char *separator);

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
        mote_json_raw(&out->json, count > 1 ? "\n        {" : "{");
        write_members(out, (object){prefix, length, item}, "", ", ");
        mote_json_raw(&out->json, "}");
    }
    mote_json_raw(&out->json, count > 1 ? "\n      ]" : "]");
}

static void write_property(writer *out, const mote_row *row, int item) {
    mote_value value = value_of(out, row, item);
    if (row->kind == MOTE_KIND_LIST) {
        write_list(out, row, (int)value.number);
    } else if (row->kind == MOTE_KIND_ATLAS) {
        mote_write_atlas(&out->json, value.atlas, out->path);
    } else {
        mote_write_value(&out->json, row, &value);
    }
}

static void write_members(writer *out, object parent, const char *opening, const char *separator) {
    for (int position = 0; position < MOTE_PROPERTY_COUNT; position++) {
        const mote_row *row = mote_row_at(position);
        const char *key = key_in(parent, row);
        if (!key) {
            continue;
        }
        size_t length = strcspn(key, ".");
        bool is_nested = key[length] == '.';
        object nested = {row->key, parent.prefix_length + length + 1, parent.item};
        if (is_nested ? !is_written_at(out, nested, position) : is_default(out, row, parent.item)) {
            continue;
        }
        mote_json_raw(&out->json, opening);
        mote_json_quote(&out->json, key, length);
        mote_json_raw(&out->json, is_nested ? ": {" : ": ");
        if (is_nested) {
            write_members(out, nested, "", ", ");
            mote_json_raw(&out->json, "}");
        } else {
            write_property(out, row, parent.item);
        }
        opening = separator;
    }
}

// Such a file would be refused when it is loaded.
static bool check_spawn_targets(const mote_effect *effect, const char *path, mote_report *report) {
    for (int i = 0; i < effect->emitter_count; i++) {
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

// The caller frees the text, even if it failed.
static mote_json_text write_effect(const mote_effect *effect, const char *path, mote_report *report) {
    writer out = {{.allocator = &effect->allocator, .report = report}, path, NULL};
    out.json.failed = !check_spawn_targets(effect, path, report);
    mote_json_raw(&out.json, "{\n  \"mote\": ");
    mote_json_integer(&out.json, MOTE_FORMAT_VERSION);
    mote_json_raw(&out.json, ",\n  \"emitters\": [");
    for (int i = 0; i < effect->emitter_count && !out.json.failed; i++) {
        out.emitter = effect->emitters[i];
        mote_json_raw(&out.json, i > 0 ? ",\n    {" : "\n    {");
        write_members(&out, (object){"", 0, 0}, "\n      ", ",\n      ");
        mote_json_raw(&out.json, "\n    }");
        out.json.failed = out.json.failed || !mote_check_file_size(path, out.json.length + 8, report);
    }
    mote_json_raw(&out.json, "\n  ]\n}\n");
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
