// Writes mote's own format: keys in the table's order, no defaults, and a line for each key of an emitter.
#include "base/memory.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "formats/effect/native.h"
#include "formats/effect/write.h"

#include <string.h>

typedef struct writer {
    mote_json_text json;
    const char *path;
    const mote_emitter *emitter;
} writer;

// The properties from `first` to before `end`, whose keys share their first `prefix_length` bytes.
typedef struct group {
    mote_property first, end;
    size_t prefix_length;
    int item;
} group;

static void write_members(writer *out, group members, const char *opening, const char *separator);

static mote_value value_of(const writer *out, mote_property property, int item) {
    mote_value value = {0};
    mote_emitter_get(out->emitter, property, item, &value);
    return value;
}

static bool is_default(const mote_row *row, const mote_value *value) {
    mote_value initial = mote_default_value(row);
    return value->number == initial.number && value->form == initial.form && value->count == 0 && !value->atlas &&
           (!value->text || !*value->text) && memcmp(&value->start, &initial.start, sizeof initial.start) == 0;
}

// The properties that make up one member of an object: a single one, a list with its members, or a nested object.
static group member_at(group object, mote_property first) {
    const char *key = mote_row_of(first)->key;
    size_t length = object.prefix_length + strcspn(key + object.prefix_length, ".");
    group member = {first, first + 1, length, object.item};
    for (; member.end < object.end; member.end++) {
        const char *next = mote_row_of(member.end)->key;
        if (strncmp(next, key, length) != 0 || (next[length] != '.' && next[length] != '[')) {
            break;
        }
    }
    return member;
}

static bool is_all_default(const writer *out, group member) {
    for (mote_property property = member.first; property < member.end; property++) {
        const mote_row *row = mote_row_of(property);
        mote_value value = value_of(out, property, member.item);
        if (!is_default(row, &value)) {
            return false;
        }
        property = row->kind == MOTE_KIND_LIST ? mote_list_end(property) - 1 : property;
    }
    return true;
}

static void write_list(writer *out, group list, int count) {
    for (int item = 0; item < count; item++) {
        mote_json_raw(&out->json, item > 0 ? "," : "[");
        mote_json_raw(&out->json, count > 1 ? "\n        {" : "{");
        write_members(out, (group){list.first + 1, list.end, list.prefix_length + strlen("[]."), item}, "", ", ");
        mote_json_raw(&out->json, "}");
    }
    mote_json_raw(&out->json, count > 1 ? "\n      ]" : "]");
}

static void write_member(writer *out, group member) {
    const mote_row *row = mote_row_of(member.first);
    mote_value value = value_of(out, member.first, member.item);
    if (row->key[member.prefix_length] == '.') {
        member.prefix_length++;
        mote_json_raw(&out->json, "{");
        write_members(out, member, "", ", ");
        mote_json_raw(&out->json, "}");
    } else if (row->kind == MOTE_KIND_LIST) {
        write_list(out, member, (int)value.number);
    } else if (row->kind == MOTE_KIND_ATLAS) {
        mote_write_atlas(&out->json, value.atlas, out->path);
    } else {
        mote_write_value(&out->json, row, &value);
    }
}

static void write_members(writer *out, group members, const char *opening, const char *separator) {
    for (mote_property first = members.first; first < members.end;) {
        group member = member_at(members, first);
        if (!is_all_default(out, member)) {
            mote_json_raw(&out->json, opening);
            mote_json_quote(&out->json, mote_row_of(first)->key + members.prefix_length,
                            member.prefix_length - members.prefix_length);
            mote_json_raw(&out->json, ": ");
            write_member(out, member);
            opening = separator;
        }
        first = member.end;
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
        write_members(&out, (group){MOTE_PROP_NAME, (mote_property)MOTE_PROPERTY_COUNT, 0, 0}, "\n      ", ",\n      ");
        mote_json_raw(&out.json, "\n    }");
        out.json.failed = out.json.failed || !mote_check_file_size(path, out.json.length + 8, report);
    }
    mote_json_raw(&out.json, "\n  ]\n}\n");
    return out.json;
}

bool mote_effect_save(const mote_effect *effect, const char *path, mote_report *report) {
    mote_report_reset(report);
    if (!effect || !path) {
        return mote_fail(report, MOTE_ERROR_INVALID, "saving needs an effect and a path");
    }
    mote_json_text json = write_effect(effect, path, report);
    bool saved = !json.failed && mote_file_save(path, json.text, json.length, report);
    mote_free(&effect->allocator, json.text);
    return saved;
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
