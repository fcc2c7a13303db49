#include "editor/model/driving.h"

#include "cli/output.h"
#include "editor/model/edits.h"
#include "editor/model/value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool can_drive(mote_property property, const char *by) {
    return property_info(property).drive >= (strcmp(by, "speed") == 0 ? MOTE_DRIVE_BIRTH : MOTE_DRIVE_EMISSION);
}

const char *driver_input(const mote_effect *effect, int emitter, int driver) {
    const char *by = slot_value(effect, (slot){emitter, MOTE_PROP_DRIVER_BY, driver}).text;
    return *by ? by : "time";
}

path driver_title(const mote_effect *effect, int emitter, int driver) {
    slot target;
    bool has_target = driver_target(effect, emitter, driver, &target);
    return path_format("%s by %s", has_target ? slot_title(target).text : "Nothing",
                       driver_input(effect, emitter, driver));
}

bool find_parameter(const mote_effect *effect, const char *name, mote_parameter *found) {
    for (int i = 0; mote_effect_get_parameter(effect, i, found, sizeof *found); i++) {
        if (strcmp(found->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool follows(const mote_effect *effect, int emitter, int driver, const char *name) {
    return strcmp(driver_input(effect, emitter, driver), name) == 0;
}

int count_followers(const mote_effect *effect, const char *name) {
    int count = 0;
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        for (int driver = 0; driver < emitter_number(effect, emitter, MOTE_PROP_DRIVERS); driver++) {
            count += follows(effect, emitter, driver, name);
        }
    }
    return count;
}

bool declare_followed_parameters(mote_effect *effect, mote_report *report) {
    mote_effect *before = mote_effect_copy(effect);
    mote_parameter parameter, own;
    bool done = before != NULL;
    for (int i = 0; done && mote_effect_get_parameter(mote_effect_flattened(before), i, &parameter, sizeof parameter);
         i++) {
        done = find_parameter(before, parameter.name, &own) || count_followers(before, parameter.name) == 0 ||
               mote_effect_set_parameter(effect, &parameter, report);
    }
    mote_effect_release(before);
    return done;
}

// ---- Drivers

// The part of an input that is worth having keys over.
static interval input_span(const mote_effect *effect, int emitter, const char *by) {
    mote_parameter parameter;
    if (find_parameter(mote_effect_flattened(effect), by, &parameter)) {
        return (interval){parameter.min, parameter.max};
    }
    bool is_speed = strcmp(by, "speed") == 0;
    double most = slot_range(effect, (slot){emitter, is_speed ? MOTE_PROP_SPEED : MOTE_PROP_DURATION, 0}).max;
    return (interval){0, most > 0 ? most : is_speed ? 100 : 1};
}

// Places and directions have no natural zero to be scaled from.
static bool is_better_added(const mote_effect *effect, slot at) {
    interval range = slot_range(effect, at);
    return (range.min == 0 && range.max == 0) || at.property == MOTE_PROP_ANGLE || at.property == MOTE_PROP_ROTATION ||
           at.property == MOTE_PROP_SHAPE_ROTATION || at.property == MOTE_PROP_OFFSET_X ||
           at.property == MOTE_PROP_OFFSET_Y;
}

// A new driver shows what it does at once. A factor is 1 in the middle of its input, where a new parameter rests.
static void first_keys(const mote_effect *effect, slot at, const char *by, bool adds, mote_key keys[2]) {
    mote_property_info info = property_info(at.property);
    interval span = input_span(effect, at.emitter, by);
    float highest = info.max <= 1 ? 1 : adds ? (float)(100 * slot_step(effect, at, 0)) : 2;
    bool is_color = info.kind == MOTE_KIND_COLOR;
    keys[0] = is_color ? (mote_key){.value = {0.2f, 0.6f, 1, 1}} : (mote_key){.value = {0}};
    keys[1] = is_color ? (mote_key){.value = {1, 1, 1, 1}} : (mote_key){.value = {highest}};
    keys[0].time = (float)span.min;
    keys[1].time = (float)span.max;
}

// Whoever moves a slider expects live particles to follow it.
static double usual_when(mote_property property, const char *by) {
    bool is_parameter = strcmp(by, "time") != 0 && strcmp(by, "speed") != 0;
    return is_parameter && property_info(property).drive == MOTE_DRIVE_ALWAYS ? MOTE_WHEN_ALWAYS : MOTE_WHEN_AUTO;
}

int edit_add_driver(document *self, slot at, const char *by) {
    mote_report *report = &self->report;
    if (nested_effect(self->effect, at.emitter)) {
        cli_fail(report, MOTE_ERROR_INVALID, "A nested effect cannot be driven; open it, and drive its emitters");
        return -1;
    }
    slot driver = {at.emitter, MOTE_PROP_DRIVER_PROPERTY,
                   (int)emitter_number(self->effect, at.emitter, MOTE_PROP_DRIVERS)};
    bool adds = property_info(at.property).kind != MOTE_KIND_COLOR && is_better_added(self->effect, at);
    mote_key keys[2];
    first_keys(self->effect, at, by, adds, keys);
    mote_value line = {.size = sizeof line, .form = MOTE_FORM_CURVE, .keys = keys, .key_count = 2};
    mote_effect *copy = mote_effect_copy(self->effect);
    bool done = set_number(copy, slot_beside(at, MOTE_PROP_DRIVERS), driver.item + 1, report) &&
                set_text(copy, driver, slot_key(at).text, report) &&
                set_text(copy, slot_beside(driver, MOTE_PROP_DRIVER_BY), by, report) &&
                set_number(copy, slot_beside(driver, MOTE_PROP_DRIVER_APPLY), adds, report) &&
                set_number(copy, slot_beside(driver, MOTE_PROP_DRIVER_WHEN), usual_when(at.property, by), report) &&
                mote_effect_set(copy, at.emitter, driver_keys(copy, at.emitter, driver.item).property, driver.item,
                                &line, report) &&
                declare_followed_parameters(copy, report);
    return edit_conclude(self, copy, done, "Add driver", self->emitter) ? driver.item : -1;
}

bool edit_set_driver_input(document *self, int emitter, int driver, const char *by) {
    interval from = input_span(self->effect, emitter, driver_input(self->effect, emitter, driver));
    interval to = input_span(self->effect, emitter, by);
    slot keys = driver_keys(self->effect, emitter, driver);
    mote_value value = slot_value(self->effect, keys);
    draft line;
    draft_from_value(&line, &value, keys.property == MOTE_PROP_DRIVER_GRADIENT);
    for (mote_key *key = line.curves[0].keys; key < line.curves[0].keys + line.curves[0].count; key++) {
        key->time = to_four_digits(to.min + (key->time - from.min) / (from.max - from.min) * (to.max - to.min));
    }
    value = draft_to_value(&line);
    mote_effect *copy = mote_effect_copy(self->effect);
    bool done = set_text(copy, slot_beside(keys, MOTE_PROP_DRIVER_BY), by, &self->report) &&
                mote_effect_set(copy, emitter, keys.property, driver, &value, &self->report) &&
                declare_followed_parameters(copy, &self->report);
    return edit_conclude(self, copy, done, "Driver's input", self->emitter);
}

bool remove_driven_item(mote_effect *effect, slot item, mote_report *report) {
    bool done = mote_effect_remove_item(effect, item.emitter, item.property, item.item, report);
    for (int driver = (int)emitter_number(effect, item.emitter, MOTE_PROP_DRIVERS) - 1; done && driver >= 0; driver--) {
        slot target;
        if (!driver_target(effect, item.emitter, driver, &target) ||
            property_info(target.property).list != (int)item.property || target.item < item.item) {
            continue;
        }
        done = target.item-- == item.item
                   ? mote_effect_remove_item(effect, item.emitter, MOTE_PROP_DRIVERS, driver, report)
                   : set_text(effect, (slot){item.emitter, MOTE_PROP_DRIVER_PROPERTY, driver}, slot_key(target).text,
                              report);
    }
    return done;
}

// ---- Parameters

label edit_add_parameter(document *self, const char *like) {
    label name;
    mote_parameter taken;
    snprintf(name.text, sizeof name.text, "%s", like);
    for (int number = 2; find_parameter(mote_effect_flattened(self->effect), name.text, &taken); number++) {
        snprintf(name.text, sizeof name.text, "%.30s%d", like, number);
    }
    mote_parameter added = {.size = sizeof added, .name = name.text, .initial = 0.5f};
    return edit_set_parameter(self, &added) ? name : (label){""};
}

bool edit_set_parameter(document *self, const mote_parameter *parameter) {
    if (!mote_effect_set_parameter(self->effect, parameter, &self->report)) {
        return false;
    }
    document_note_change(self, "Parameter");
    return true;
}

// In `copy`, gives each driver that follows `name` in `original` another input, or with NULL removes it.
static bool redirect_drivers(const mote_effect *original, mote_effect *copy, const char *name, const char *by,
                             mote_report *report) {
    bool done = true;
    for (int emitter = 0; emitter < mote_effect_emitter_count(original); emitter++) {
        for (int i = (int)emitter_number(original, emitter, MOTE_PROP_DRIVERS) - 1; done && i >= 0; i--) {
            if (follows(original, emitter, i, name)) {
                done = by ? set_text(copy, (slot){emitter, MOTE_PROP_DRIVER_BY, i}, by, report)
                          : mote_effect_remove_item(copy, emitter, MOTE_PROP_DRIVERS, i, report);
            }
        }
    }
    return done;
}

bool edit_rename_parameter(document *self, const char *name, const char *new_name) {
    mote_report *report = &self->report;
    mote_parameter parameter;
    if (strcmp(name, new_name) != 0 && find_parameter(self->effect, new_name, &parameter)) {
        return cli_fail(report, MOTE_ERROR_INVALID, "Another parameter is called \"%s\"; choose a different name",
                        new_name);
    }
    // A parameter can only be appended, so each in turn is taken out and put back.
    mote_effect *copy = mote_effect_copy(self->effect);
    bool done = true;
    for (int i = 0; done && mote_effect_get_parameter(self->effect, i, &parameter, sizeof parameter); i++) {
        const char *old = parameter.name;
        parameter.name = strcmp(old, name) == 0 ? new_name : old;
        done = redirect_drivers(self->effect, copy, old, "time", report) &&
               mote_effect_remove_parameter(copy, old, report) && mote_effect_set_parameter(copy, &parameter, report) &&
               redirect_drivers(self->effect, copy, old, parameter.name, report);
    }
    return edit_conclude(self, copy, done, "Rename parameter", self->emitter);
}

bool edit_remove_parameter(document *self, const char *name) {
    mote_effect *copy = mote_effect_copy(self->effect);
    bool done = redirect_drivers(self->effect, copy, name, NULL, &self->report) &&
                mote_effect_remove_parameter(copy, name, &self->report);
    return edit_conclude(self, copy, done, "Remove parameter", self->emitter);
}
