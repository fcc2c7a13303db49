#include "formats/effect/import.h"

#include "effect/emitter.h"
#include "effect/table.h"
#include "formats/atlas/find.h"
#include "formats/effect/suggest.h"
#include "formats/output/outputs.h"

#include <math.h>
#include <string.h>

enum {
    MOST_KEY_WARNINGS = 100
};

bool mote_import_begin(mote_import *import, mote_reading *reading, const char *format) {
    *import = (mote_import){reading, reading->document, mote_emitter_begin(&reading->loader->allocator)};
    reading->effect->imported_from = format;
    return import->emitter ? mote_effect_append(reading->effect, import->emitter, reading->loader->report)
                           : mote_fail_memory(reading->loader->report);
}

bool mote_import_failed(const mote_import *import) {
    return import->document->report->status != MOTE_OK;
}

bool mote_import_end(mote_import *import) {
    return !mote_import_failed(import) &&
           (mote_emitter_finish(import->emitter, import->reading->effect, import->document->report) ||
            mote_reading_locate_error(import->reading, NULL, ""));
}

double mote_import_number(mote_import *import, const mote_node *object, const char *key, double fallback) {
    double number = fallback;
    return mote_document_number(import->document, object, key, &number) ? number : fallback;
}

bool mote_import_switch(mote_import *import, const mote_node *object, const char *key, bool fallback) {
    bool on = fallback;
    return mote_document_bool(import->document, object, key, &on) ? on : fallback;
}

double mote_import_required(mote_import *import, const mote_node *object, const char *owner, const char *key) {
    double number = mote_import_number(import, object, key, NAN);
    if (isnan(number)) {
        mote_document_fail(import->document, object, MOTE_ERROR_INVALID, "%s: it needs a number for \"%s\"", owner,
                           key);
    }
    return isnan(number) ? 0 : number;
}

static bool says_nothing(const mote_node *node) {
    double number = 0;
    return mote_node_number(node, &number) ? number == 0 : node->count == 0 && !node->text[0];
}

bool mote_is_listed(const char *key, const char *const *list) {
    while (*list && strcmp(*list, key) != 0) {
        list++;
    }
    return *list != NULL;
}

void mote_import_warn_of_other_keys(mote_import *import, const mote_node *object, const char *const *known) {
    int left = MOST_KEY_WARNINGS;
    for (const mote_node *member = object->first; member && left > 0; member = member->next) {
        if (mote_is_listed(member->key, known) || says_nothing(member) ||
            strcmp(member->key, MOTE_EXPORTED_SIDE_FILE_KEY) == 0) {
            continue;
        }
        mote_suggestion suggestion = {.typed = member->key};
        for (const char *const *key = known; *key; key++) {
            mote_suggestion_offer(&suggestion, *key, strlen(*key));
        }
        bool is_near = suggestion.distance <= 2;
        mote_document_warn(import->document, member, "%.80s: this key is not read%s%s%s", member->key,
                           is_near ? "; did you mean \"" : "", is_near ? suggestion.best : "", is_near ? "\"?" : "");
        left--;
    }
}

float mote_import_fit(mote_import *import, mote_property property, double number) {
    const mote_row *row = mote_row_of(property);
    double fitted = fmin(fmax(number, row->min), row->max);
    fitted = fitted > 0 ? fmax(fitted, row->least_positive) : fitted;
    if (fitted != number) {
        mote_document_warn(import->document, NULL, "%s: %.6g is past what mote takes, and became %.6g", row->key,
                           number, fitted);
    }
    return (float)fitted + 0.0F;
}

void mote_import_value(mote_import *import, mote_property property, int item, const mote_value *value) {
    if (!mote_import_failed(import) && !mote_emitter_assign(import->emitter, property, item, value,
                                                            mote_row_of(property)->key, import->document->report)) {
        mote_reading_locate_error(import->reading, NULL, "");
    }
}

void mote_import_item(mote_import *import, mote_property property, int item, double number) {
    mote_import_value(import, property, item, &(mote_value){.number = mote_import_fit(import, property, number)});
}

void mote_import_set(mote_import *import, mote_property property, double number) {
    mote_import_item(import, property, 0, number);
}

static mote_range fit_span(mote_import *import, mote_property property, mote_span span) {
    float min = mote_import_fit(import, property, span.min);
    return (mote_range){{min}, {span.max == span.min ? min : mote_import_fit(import, property, span.max)}};
}

void mote_import_range(mote_import *import, mote_property property, mote_span span) {
    mote_value value = {.start = fit_span(import, property, span)};
    value.form = value.start.min[0] == value.start.max[0] ? MOTE_FORM_CONSTANT : MOTE_FORM_RANGE;
    value.number = value.start.min[0];
    mote_import_value(import, property, 0, &value);
}

void mote_import_ramp(mote_import *import, mote_property property, mote_span start, mote_span end) {
    if (start.min == start.max && end.min == start.min && end.max == start.min) {
        mote_import_set(import, property, start.min);
        return;
    }
    mote_value value = {.form = MOTE_FORM_RAMP};
    value.start = fit_span(import, property, start);
    value.end = fit_span(import, property, end);
    mote_import_value(import, property, 0, &value);
}

void mote_import_floor(mote_import *import, mote_property property, float floor) {
    mote_value value = {0};
    mote_emitter_get(import->emitter, property, 0, &value);
    value.number = fmax(value.number, floor);
    value.has_floor = value.start.min[0] < floor || (value.form == MOTE_FORM_RAMP && value.end.min[0] < floor);
    value.floor = floor;
    mote_import_value(import, property, 0, &value);
}

void mote_import_atlas(mote_import *import, mote_property property, mote_atlas *atlas) {
    mote_import_value(import, property, 0, &(mote_value){.atlas = atlas});
    mote_atlas_release(atlas);
}

mote_atlas *mote_import_find_atlas(const mote_reading *reading, const mote_node *node, const char *name) {
    mote_report *report = reading->loader->report;
    mote_atlas *atlas = NULL;
    mote_lookup lookup = mote_find_atlas(reading->loader, reading->path, name, &atlas);
    if (lookup == MOTE_MISSING) {
        mote_document_warn(reading->document, node,
                           "texture not found: the atlas %.400s; its path counts from the effect's folder", name);
    } else if (lookup == MOTE_FAILED && report->status != MOTE_ERROR_MEMORY && report->status != MOTE_ERROR_LIMIT) {
        mote_document_warn(reading->document, node, "texture not found: %s", report->error);
        report->status = MOTE_OK;
        report->error[0] = '\0';
    }
    return lookup == MOTE_FOUND ? atlas : NULL;
}

void mote_import_warn_of_no_texture(mote_import *import, const mote_node *node, const char *name) {
    if (*name) {
        mote_document_warn(import->document, node,
                           "texture not found: %.400s; a soft dot stands in until the picture is put beside the effect",
                           name);
    } else {
        mote_document_warn(import->document, node,
                           "texture not found: the file names none that can be read; a soft dot stands in");
    }
}
