#include "editor/model/clipboard.h"

#include "cli/output.h"
#include "editor/model/driving.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"

#include <cjson/cJSON.h>

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SOURCE_NAME "clipboard"
#define FORMAT_VERSION 2

// A file has a driver's keys bare. On the clipboard they are written as any other curve is, so that the two mix.
static bool is_driver_keys(mote_property property) {
    return property == MOTE_PROP_DRIVER_CURVE || property == MOTE_PROP_DRIVER_GRADIENT;
}

bool can_copy_value(mote_property property) {
    mote_kind kind = property_info(property).kind;
    return kind != MOTE_KIND_ATLAS && kind != MOTE_KIND_NAMES && kind != MOTE_KIND_EFFECT &&
           property != MOTE_PROP_NAME && property != MOTE_PROP_SPAWNS && property != MOTE_PROP_SPAWN_EMITTER &&
           property != MOTE_PROP_CLIPS && property != MOTE_PROP_SHAPE_TYPE &&
           (property_info(property).list != MOTE_PROP_DRIVERS || is_driver_keys(property));
}

// ---- Copying

// As saved in the root folder, so that a slash before each of its paths makes them absolute.
static cJSON *effect_as_json(const mote_effect *effect, mote_report *report) {
    size_t length = mote_effect_save_memory(effect, "/" SOURCE_NAME, NULL, 0, report);
    char *text = length > 0 ? malloc(length + 1) : NULL;
    bool saved = text && mote_effect_save_memory(effect, "/" SOURCE_NAME, text, length + 1, report);
    cJSON *root = saved ? cJSON_Parse(text) : NULL;
    free(text);
    if (report->status == MOTE_ERROR_UNSUPPORTED) {
        cli_fail(report, report->status, "Save the effect first: art that came from a bundle has no files yet");
    }
    return root;
}

static void make_paths_absolute(cJSON *parent) {
    cJSON *node;
    cJSON_ArrayForEach(node, parent) {
        const char *key = node->string ? node->string : parent->string ? parent->string : "";
        path whole = path_format("/%s", cJSON_IsString(node) ? node->valuestring : "");
        bool names_file = strstr(" image atlas file mask effect ", path_format(" %s ", key).text) != NULL;
        if (names_file && cJSON_IsString(node) && disk_stamp(whole.text)) {
            cJSON_SetValuestring(node, whole.text);
        }
        make_paths_absolute(node);
    }
}

// Follows a key such as "bursts[].count". NULL if the file leaves it out.
static cJSON *find_value(const cJSON *root, slot at) {
    cJSON *node = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "emitters"), at.emitter);
    for (const char *key = property_info(at.property).key; *key; key += strspn(key, "[].")) {
        int length = (int)strcspn(key, "[.");
        node = cJSON_GetObjectItem(node, path_format("%.*s", length, key).text);
        key += length;
        node = *key == '[' ? cJSON_GetArrayItem(node, at.item) : node;
    }
    return node;
}

static path spell_default(mote_property property) {
    mote_property_info info = property_info(property);
    mote_value value;
    mote_property_get_default(property, &value, sizeof value);
    const float *color = value.start.min;
    switch (info.kind) {
    case MOTE_KIND_SWITCH:
        return path_format(value.number != 0 ? "true" : "false");
    case MOTE_KIND_CHOICE:
        return path_format("\"%s\"", info.choices[(int)value.number]);
    case MOTE_KIND_COLOR:
        return path_format("\"#%02lx%02lx%02lx%02lx\"", lroundf(color[0] * 255), lroundf(color[1] * 255),
                           lroundf(color[2] * 255), lroundf(color[3] * 255));
    case MOTE_KIND_TEXT:
        return path_format("\"\"");
    case MOTE_KIND_LIST:
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return path_format("[]");
    default:
        return path_format("%.7g", value.number);
    }
}

char *copy_value(document *self, slot at) {
    cJSON *root = effect_as_json(self->effect, &self->report);
    cJSON *node = find_value(root, at);
    cJSON *wrapper = cJSON_IsArray(node) && is_driver_keys(at.property) ? cJSON_CreateObject() : NULL;
    node = wrapper && cJSON_AddItemReferenceToObject(wrapper, node->string, node) ? wrapper : node;
    char *text = node ? cJSON_PrintUnformatted(node) : root ? strdup(spell_default(at.property).text) : NULL;
    cJSON_Delete(wrapper);
    cJSON_Delete(root);
    return text;
}

char *copy_emitters(document *self) {
    emitter_set wanted = with_sub_emitters(self->effect, selection_set(self));
    mote_effect *scratch = mote_effect_copy(self->effect);
    bool done = scratch && declare_followed_parameters(scratch, &self->report);
    for (int i = mote_effect_emitter_count(self->effect) - 1; done && i >= 0; i--) {
        done = wanted.has[i] || mote_effect_remove_emitter(scratch, i, &self->report);
    }
    cJSON *root = done ? effect_as_json(scratch, &self->report) : NULL;
    make_paths_absolute(root);
    char *text = cJSON_Print(root);
    cJSON_Delete(root);
    mote_effect_release(scratch);
    return text;
}

// ---- Pasting

typedef struct excerpt {
    const char *text;
    int length;
} excerpt;

// Without the space round it, a key before it or a comma after it.
static excerpt bare(const char *text) {
    static const char space[] = " \t\r\n";
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text += strspn(text, space);
    const char *quote = *text == '"' ? strchr(text + 1, '"') : NULL;
    const char *colon = quote ? quote + 1 + strspn(quote + 1, space) : "";
    text = *colon == ':' ? colon + 1 + strspn(colon + 1, space) : text;
    size_t length = strlen(text);
    while (length > 0 && strchr(" \t\r\n,", text[length - 1])) {
        length--;
    }
    return (excerpt){text, (int)length};
}

// The first key of an object, or of a list's first object. Empty if there is none.
static path first_key(excerpt json) {
    const char *brace = json.text + strspn(json.text, "[ \t\r\n");
    const char *quote = *brace == '{' ? strchr(brace, '"') : NULL;
    return path_format("%.*s", quote ? (int)strcspn(quote + 1, "\"") : 0, quote ? quote + 1 : "");
}

static bool is_emitter_key(const char *key) {
    size_t length = strlen(key);
    for (int property = 0; length > 0 && property < mote_property_count(); property++) {
        const char *whole = property_info(property).key;
        if (strcspn(whole, ".[") == length && strncmp(whole, key, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_whole_effect(excerpt json) {
    static const char *const signs[] = {"\"emitters\"", "\"maxParticles\"", "\"behaviors\""};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (*json.text == '{' && strstr(json.text, signs[i])) {
            return true;
        }
    }
    return *json.text == '<';
}

bool is_emitter_text(const char *text) {
    excerpt json = bare(text);
    // A list of cues has names too.
    bool is_cues = *json.text == '[' && strcmp(first_key(json).text, "name") == 0 && !strstr(json.text, "\"life\"") &&
                   !strstr(json.text, "\"rate\"");
    return is_whole_effect(json) || (is_emitter_key(first_key(json).text) && !is_cues);
}

// Loads `before`, the excerpt and `after` as one file that lies beside the document's.
static mote_effect *load_between(document *self, const char *before, excerpt json, const char *after) {
    size_t size = strlen(before) + (size_t)json.length + strlen(after) + 1;
    char *text = malloc(size);
    if (!text) {
        cli_fail(&self->report, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    snprintf(text, size, "%s%.*s%s", before, json.length, json.text, after);
    path file = path_join(path_folder(self->file.text).text, SOURCE_NAME);
    mote_load_options options = document_load_options(self);
    mote_effect *effect = mote_effect_load_memory(text, size - 1, file.text, &options, &self->report);
    free(text);
    const char *cause = effect ? NULL : strstr(self->report.error, SOURCE_NAME ":");
    if (cause) {
        cli_fail(&self->report, self->report.status, "Cannot paste. %s", path_format("%s", cause).text);
    }
    return effect;
}

// An effect whose one emitter has this value at the property's key.
static mote_effect *load_value(document *self, mote_property property, excerpt json) {
    const char *key = property_info(property).key;
    bool is_word =
        *json.text == '#' || (isalpha((unsigned char)*json.text) && property_info(property).kind != MOTE_KIND_SWITCH);
    path before = path_format("{\"mote\": %d, \"emitters\": [", FORMAT_VERSION);
    path after = path_format("]}");
    for (; *key; key += strspn(key, "[].")) {
        int length = (int)strcspn(key, "[.");
        bool is_list = key[length] == '[';
        before = path_format("%s{\"%.*s\": %s", before.text, length, key, is_list ? "[" : "");
        after = path_format("%s}%s", is_list ? "]" : "", after.text);
        key += length;
    }
    return load_between(self, path_format("%s%s", before.text, is_word ? "\"" : "").text, json,
                        path_format("%s%s", is_word ? "\"" : "", after.text).text);
}

static mote_effect *load_driver_keys(document *self, mote_property property, excerpt json) {
    bool is_color = property == MOTE_PROP_DRIVER_GRADIENT;
    bool is_wrapped = *json.text == '{';
    path before = path_format("{\"mote\": %d, \"emitters\": [{\"drivers\": [{\"property\": \"%s\", %s", FORMAT_VERSION,
                              is_color ? "color" : "size",
                              is_wrapped ? ""
                              : is_color ? "\"gradient\": "
                                         : "\"curve\": ");
    return load_between(self, before.text, (excerpt){json.text + is_wrapped, json.length - is_wrapped},
                        is_wrapped ? "]}]}" : "}]}]}");
}

// Text such as `1, "life": 2` would make a good file, but is not one value.
static bool is_one_value(excerpt json) {
    const char *end = NULL;
    cJSON *node = cJSON_ParseWithLengthOpts(json.text, (size_t)json.length, &end, false);
    bool has_more = node ? end < json.text + json.length : !strchr("[{", *json.text) && strchr(json.text, '"');
    cJSON_Delete(node);
    return json.length > 0 && !has_more;
}

bool paste_value(document *self, slot at, const char *text) {
    excerpt json = bare(text);
    label name = property_label(at.property);
    if (!can_copy_value(at.property) || !is_one_value(json)) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID, "The clipboard holds no value for %s; copy one first",
                        name.text);
    }
    mote_effect *scratch = (is_driver_keys(at.property) ? load_driver_keys : load_value)(self, at.property, json);
    bool fits = scratch && (!strstr(self->report.warnings, "unknown key") ||
                            cli_fail(&self->report, MOTE_ERROR_INVALID,
                                     "The clipboard holds another kind of value than %s takes", name.text));
    bool done = fits && edit_copy_value(self, at, scratch, (slot){0, at.property, 0});
    if (done) {
        selection_share_value(self, at);
    }
    mote_effect_release(scratch);
    return done;
}

bool paste_emitters(document *self, const char *text) {
    excerpt json = bare(text);
    if (!is_emitter_text(text)) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID,
                        "The clipboard holds no emitter. To paste a value, point at its property.");
    }
    bool is_list = *json.text == '[';
    path before = path_format("{\"mote\": %d, \"emitters\": %s", FORMAT_VERSION, is_list ? "" : "[");
    mote_effect *source = is_whole_effect(json) ? load_between(self, "", json, "")
                                                : load_between(self, before.text, json, is_list ? "}" : "]}");
    if (source && self->report.warning_count > 0) {
        self->notes = self->report;
        self->notes_seen = false;
    }
    bool done = source && edit_insert_emitters(self, source, every_emitter(source), "Paste emitters");
    mote_effect_release(source);
    return done;
}
