// Reads parameters from mote's own format, and says where in a file a driver is at fault.
#include "effect/drivers.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "effect/parameters.h"
#include "formats/effect/native.h"

#include <stdio.h>
#include <string.h>

static bool read_optional(const mote_place *object, const char *key, float *number) {
    const mote_place place = mote_place_find(object, key);
    return !place.node || place.node->kind == MOTE_NODE_NULL || mote_place_float(&place, number);
}

static bool read_parameter(const mote_place *place) {
    static const char *const keys[] = {"name", "default", "min", "max", NULL};
    const mote_reading *reading = place->reading;
    if (place->node->kind != MOTE_NODE_OBJECT) {
        return mote_place_expected(place, "an object, {\"name\": \"power\", \"default\": 0.5}");
    }
    mote_place_warn_of_other_keys(place, keys);
    mote_parameter parameter = {.name = mote_node_find_text(place->node, "name"), .max = 1};
    if (mote_find_parameter(reading->effect, parameter.name) >= 0) {
        return mote_document_fail(reading->document, place->node, MOTE_ERROR_INVALID,
                                  "%s: an earlier parameter is named \"%s\" too; keep one", place->path,
                                  parameter.name);
    }
    return read_optional(place, "default", &parameter.initial) && read_optional(place, "min", &parameter.min) &&
           read_optional(place, "max", &parameter.max) &&
           (mote_put_parameter(reading->effect, &parameter, place->path, reading->loader->report) ||
            mote_reading_locate_error(reading, place->node, ""));
}

bool mote_native_parameters(const mote_place *list) {
    if (!list->node || list->node->kind == MOTE_NODE_NULL) {
        return true;
    }
    if (list->node->kind != MOTE_NODE_ARRAY) {
        return mote_place_expected(list, "a list, [{\"name\": \"power\", \"default\": 0.5}]");
    }
    bool ok = mote_place_check_count(list, MOTE_MAX_PARAMETERS);
    int index = 0;
    for (const mote_node *node = list->node->first; ok && node; node = node->next) {
        const mote_place place = mote_place_item(list, node, index++);
        ok = read_parameter(&place);
    }
    return ok;
}

// It is the emitter's own place if a repeated key has hidden the list.
static mote_place place_of_driver(const mote_place *emitter, int index) {
    const mote_place list = mote_place_find(emitter, "drivers");
    const mote_node *node = list.node ? list.node->first : NULL;
    for (int n = 0; node && n < index; n++) {
        node = node->next;
    }
    return node ? mote_place_item(&list, node, index) : *emitter;
}

// Whether the property is still 0 when it reaches this driver.
static bool is_zero_before(const mote_emitter *emitter, const mote_driver *driver, mote_driver_target target) {
    for (const mote_driver *earlier = emitter->drivers.items; earlier < driver; earlier++) {
        if (earlier->apply == MOTE_APPLY_ADD && strcmp(earlier->property, driver->property) == 0) {
            return false;
        }
    }
    mote_value value;
    return mote_row_of(target.property)->kind != MOTE_KIND_COLOR &&
           mote_emitter_get(emitter, target.property, target.item, &value) && value.form == MOTE_FORM_CONSTANT &&
           value.number == 0;
}

static const char *why_idle(const mote_place *place, const mote_emitter *emitter, const mote_driver *driver) {
    mote_driver_target target;
    if (!mote_find_driver_target(driver->property, &target)) {
        return "it names no \"property\", and is ignored";
    }
    const mote_row *row = mote_row_of(target.property);
    if (row->in_list && target.item >= mote_field_load(mote_row_of(row->list), emitter).list.count) {
        return "its property's list has no such item, so it is ignored; count from 0";
    }
    if (!mote_node_find(place->node, row->kind == MOTE_KIND_COLOR ? "gradient" : "curve")) {
        return row->kind == MOTE_KIND_COLOR ? "it has no keys to follow; give a colour a \"gradient\""
                                            : "it has no keys to follow; give a number a \"curve\"";
    }
    if (driver->apply == MOTE_APPLY_MULTIPLY && is_zero_before(emitter, driver, target)) {
        return "it multiplies a property that is 0; set the property, or write \"apply\": \"add\"";
    }
    return NULL;
}

bool mote_native_check_drivers(const mote_place *place, const mote_emitter *emitter) {
    const mote_reading *reading = place->reading;
    char context[sizeof place->path + 1];
    snprintf(context, sizeof context, "%s.", place->path);
    for (int n = 0; n < emitter->drivers.count; n++) {
        const mote_place driver = place_of_driver(place, n);
        if (!mote_check_driver(emitter, n, reading->loader->report)) {
            return mote_reading_locate_error(reading, driver.node, context);
        }
        const char *why = why_idle(&driver, emitter, (const mote_driver *)emitter->drivers.items + n);
        if (why) {
            mote_document_warn(reading->document, driver.node, "%s: %s", driver.path, why);
        }
    }
    return true;
}

bool mote_native_check_driver_inputs(const mote_place *place, const mote_emitter *emitter) {
    const mote_reading *reading = place->reading;
    for (int n = 0; n < emitter->drivers.count; n++) {
        const mote_place driver = place_of_driver(place, n);
        char label[sizeof driver.path + 3];
        snprintf(label, sizeof label, "%s.by", driver.path);
        if (!mote_check_driver_input(reading->effect, ((const mote_driver *)emitter->drivers.items)[n].by, label,
                                     reading->loader->report)) {
            return mote_reading_locate_error(reading, driver.node, "");
        }
    }
    return true;
}
