#include "editor/model/edits.h"

#include "cli/output.h"
#include "editor/model/driving.h"
#include "editor/model/frame_search.h"
#include "editor/model/selection.h"
#include "editor/model/value.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool set_text(mote_effect *effect, slot at, const char *text, mote_report *report) {
    mote_value value = {.size = sizeof value, .text = text};
    return mote_effect_set(effect, at.emitter, at.property, at.item, &value, report);
}

bool set_number(mote_effect *effect, slot at, double number, mote_report *report) {
    mote_value value = {.size = sizeof value, .number = number};
    return mote_effect_set(effect, at.emitter, at.property, at.item, &value, report);
}

// A spawn that names no emitter is the one thing that an effect can have and a file cannot.
static bool keeps_spawn_targets(document *self, slot at, const mote_value *value) {
    const char *text = value && value->text ? value->text : "";
    if (at.property == MOTE_PROP_SPAWN_EMITTER && mote_effect_find_emitter(self->effect, text) < 0) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID, "A spawn needs an emitter; choose one, or remove the spawn");
    }
    if (at.property == MOTE_PROP_SPAWNS && value && value->number > slot_number(self->effect, at)) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID, "A new spawn needs an emitter; add it with +");
    }
    return true;
}

bool edit_set(document *self, slot at, const mote_value *value) {
    if (at.property == MOTE_PROP_NAME) {
        return edit_rename_emitter(self, at.emitter, value && value->text ? value->text : "");
    }
    if (!keeps_spawn_targets(self, at, value) ||
        !mote_effect_set(self->effect, at.emitter, at.property, at.item, value, &self->report)) {
        return false;
    }
    document_note_change(self, property_label(at.property).text);
    return true;
}

bool edit_set_number(document *self, slot at, double number) {
    return edit_set(self, at, &(mote_value){.size = sizeof(mote_value), .number = number});
}

bool edit_set_text(document *self, slot at, const char *text) {
    return edit_set(self, at, &(mote_value){.size = sizeof(mote_value), .text = text});
}

bool edit_set_numbers(document *self, slot at, const float *numbers, size_t count) {
    return edit_set(self, at, &(mote_value){.size = sizeof(mote_value), .numbers = numbers, .count = count});
}

bool edit_copy_value(document *self, slot at, const mote_effect *source, slot from) {
    mote_effect *copy = mote_effect_copy(self->effect);
    mote_value value = slot_value(source, from);
    int items = property_info(at.property).kind == MOTE_KIND_LIST ? (int)value.number : 0;
    bool done = keeps_spawn_targets(self, at, &value) &&
                mote_effect_set(copy, at.emitter, at.property, at.item, &value, &self->report);
    for (int position = 0; items > 0 && position < mote_property_count(); position++) {
        mote_property member = (mote_property)mote_property_at(position);
        for (int item = 0; done && item < items && property_info(member).list == (int)at.property; item++) {
            value = slot_value(source, (slot){from.emitter, member, item});
            done = mote_effect_set(copy, at.emitter, member, item, &value, &self->report);
        }
    }
    return edit_conclude(self, copy, done, property_label(at.property).text, self->emitter);
}

bool edit_scale_to(document *self, slot at, double peak) {
    const mote_effect *before = document_committed(self);
    double old_peak = slot_range(before, at).max;
    mote_value value = slot_value(before, at);
    if (old_peak <= 0 || value.form == MOTE_FORM_CONSTANT) {
        return edit_set_number(self, at, peak);
    }
    draft scaled;
    draft_from_value(&scaled, &value, false);
    draft_scale(&scaled, peak / old_peak, property_info(at.property).min, property_info(at.property).max);
    value = draft_to_value(&scaled);
    return edit_set(self, at, &value);
}

bool edit_set_range(document *self, slot at, interval range) {
    mote_value value = {.size = sizeof value,
                        .form = range.min == range.max ? MOTE_FORM_CONSTANT : MOTE_FORM_RANGE,
                        .number = range.min,
                        .start = {{(float)range.min}, {(float)range.max}}};
    return edit_set(self, at, &value);
}

static void fill_if_zero(document *self, int emitter, mote_property property, double number) {
    if (emitter_number(self->effect, emitter, property) == 0) {
        edit_set_number(self, (slot){emitter, property, 0}, number);
    }
}

bool edit_set_shape(document *self, int emitter, mote_shape_type type) {
    static const float triangle[] = {-60, -40, 60, -40, 0, 60};
    static const float corners[] = {0, 1, 2};
    slot points = {emitter, MOTE_PROP_SHAPE_POINTS, 0};
    slot indices = {emitter, MOTE_PROP_SHAPE_INDICES, 0};
    document_note_change(self, "Shape");
    // Indices mean triangles to a mesh and segments to a path, so they do not carry over.
    if (!edit_set_number(self, (slot){emitter, MOTE_PROP_SHAPE_TYPE, 0}, MOTE_SHAPE_POINT) ||
        !edit_set(self, indices, NULL)) {
        return false;
    }
    if (type == MOTE_SHAPE_LINE || type == MOTE_SHAPE_BOX) {
        fill_if_zero(self, emitter, MOTE_PROP_SHAPE_WIDTH, 160);
    }
    if (type == MOTE_SHAPE_BOX) {
        fill_if_zero(self, emitter, MOTE_PROP_SHAPE_HEIGHT, 80);
    }
    if (type == MOTE_SHAPE_RING) {
        fill_if_zero(self, emitter, MOTE_PROP_SHAPE_INNER_RADIUS,
                     emitter_number(self->effect, emitter, MOTE_PROP_SHAPE_RADIUS) * 0.75);
    }
    if (type >= MOTE_SHAPE_POLYGON && type <= MOTE_SHAPE_MESH && slot_value(self->effect, points).count < 6) {
        edit_set_numbers(self, points, triangle, 6);
    }
    if (type == MOTE_SHAPE_MESH) {
        edit_set_numbers(self, indices, corners, 3);
    }
    return edit_set_number(self, (slot){emitter, MOTE_PROP_SHAPE_TYPE, 0}, type);
}

bool edit_set_form(document *self, int emitter, mote_form_type type) {
    bool done = edit_set_number(self, (slot){emitter, MOTE_PROP_FORM_TYPE, 0}, type);
    if (done && type == MOTE_FORM_TYPE_BEAM && emitter_number(self->effect, emitter, MOTE_PROP_FORM_TO_Y) == 0) {
        fill_if_zero(self, emitter, MOTE_PROP_FORM_TO_X, 240);
    }
    return done;
}

int edit_add_item(document *self, int emitter, mote_property list) {
    int item = (int)emitter_number(self->effect, emitter, list);
    if (list == MOTE_PROP_SPAWNS) {
        return edit_add_spawn(self, emitter, NEW_EMITTER) ? item : -1;
    }
    if (list == MOTE_PROP_DRIVERS) {
        return edit_add_driver(self, (slot){emitter, MOTE_PROP_SIZE, 0}, "time");
    }
    if (!edit_set_number(self, (slot){emitter, list, 0}, item + 1)) {
        return -1;
    }
    if (list == MOTE_PROP_BURSTS && item > 0) {
        edit_copy_value(self, (slot){emitter, MOTE_PROP_BURST_COUNT, item}, self->effect,
                        (slot){emitter, MOTE_PROP_BURST_COUNT, item - 1});
    } else if (list == MOTE_PROP_FORCES) {
        edit_set_number(self, (slot){emitter, MOTE_PROP_FORCE_X, item}, 120 - 40 * item);
        edit_set_number(self, (slot){emitter, MOTE_PROP_FORCE_Y, item}, 120);
        edit_set_number(self, (slot){emitter, MOTE_PROP_FORCE_STRENGTH, item}, 400);
    } else if (list == MOTE_PROP_COLLIDERS) {
        edit_set_number(self, (slot){emitter, MOTE_PROP_COLLIDER_Y, item}, -80 - 30 * item);
        edit_set_number(self, (slot){emitter, MOTE_PROP_COLLIDER_WIDTH, item}, 300);
    } else if (list == MOTE_PROP_CUES) {
        label name;
        snprintf(name.text, sizeof name.text, "cue %d", item + 1);
        edit_set_text(self, (slot){emitter, MOTE_PROP_CUE_NAME, item}, name.text);
    }
    return item;
}

bool edit_remove_item(document *self, slot at) {
    mote_effect *copy = mote_effect_copy(self->effect);
    return edit_conclude(self, copy, remove_driven_item(copy, at, &self->report), property_label(at.property).text,
                         self->emitter);
}

bool edit_cure(document *self, const cure *remedy) {
    switch (remedy->kind) {
    case CURE_SET:
        return edit_set_number(self, remedy->at, remedy->number);
    case CURE_RESET:
        return edit_set(self, remedy->at, NULL);
    case CURE_ADD_ITEM:
        return edit_add_item(self, remedy->at.emitter, remedy->at.property) >= 0;
    default:
        return edit_remove_item(self, remedy->at);
    }
}

bool edit_conclude(document *self, mote_effect *copy, bool succeeded, const char *action, int selected) {
    if (!succeeded) {
        mote_effect_release(copy);
        return false;
    }
    if (selected != self->emitter || mote_effect_emitter_count(copy) != mote_effect_emitter_count(self->effect)) {
        self->selected = (emitter_set){{false}};
    }
    mote_effect_release(self->effect);
    self->effect = copy;
    self->emitter = selected;
    document_note_change(self, action);
    return true;
}

// "smoke" gives "smoke 2", and so does "smoke 7" if that is free. `other` may be NULL.
static path unused_name(const mote_effect *effect, const mote_effect *other, const char *like) {
    int length = (int)strlen(like);
    const char *space = strrchr(like, ' ');
    if (space && space[1] && strspn(space + 1, "0123456789") == strlen(space + 1)) {
        length = (int)(space - like);
    }
    path name = path_format("%s", *like ? like : "emitter");
    for (int number = 2;
         mote_effect_find_emitter(effect, name.text) >= 0 || (other && mote_effect_find_emitter(other, name.text) >= 0);
         number++) {
        name = path_format("%.*s %d", *like ? length : 7, *like ? like : "emitter", number);
    }
    return name;
}

// In `copy`, points each spawn that meant `emitter` at `name`, or with NULL removes it.
static bool redirect_spawns(const mote_effect *original, mote_effect *copy, int emitter, const char *name,
                            mote_report *report) {
    bool done = true;
    for (int parent = 0; parent < mote_effect_emitter_count(original); parent++) {
        for (int i = (int)emitter_number(original, parent, MOTE_PROP_SPAWNS) - 1; done && i >= 0; i--) {
            slot spawn = {parent, MOTE_PROP_SPAWN_EMITTER, i};
            if (mote_effect_find_emitter(original, slot_value(original, spawn).text) == emitter) {
                done = name ? set_text(copy, spawn, name, report)
                            : remove_driven_item(copy, (slot){parent, MOTE_PROP_SPAWNS, i}, report);
            }
        }
    }
    return done;
}

static bool insert_emitter(document *self, const mote_effect *source, int emitter, int place, const char *action) {
    path name = unused_name(self->effect, NULL, slot_value(source, (slot){emitter, MOTE_PROP_NAME, 0}).text);
    mote_effect *copy = mote_effect_copy(self->effect);
    int added = mote_effect_add_emitter(copy, source, emitter, &self->report);
    bool done = added >= 0 && set_text(copy, (slot){added, MOTE_PROP_NAME, 0}, name.text, &self->report) &&
                mote_effect_move_emitter(copy, added, place, &self->report);
    return edit_conclude(self, copy, done, action, place);
}

bool edit_add_emitter(document *self) {
    return edit_add_starter(self, STARTER_FOUNTAIN);
}

bool edit_add_starter(document *self, starter_kind kind) {
    mote_effect *starter = starter_effect(kind);
    // An endless emitter would keep an effect that ends from ever playing again.
    if (starter && time_effect(starter).endless && !time_effect(self->effect).endless) {
        mote_effect_set_number(starter, 0, MOTE_PROP_LOOP, false);
        mote_effect_set_number(starter, 0, MOTE_PROP_DURATION, 0.25);
    }
    bool done = starter && edit_append_emitter(self, starter, "Add emitter");
    mote_effect_release(starter);
    return done;
}

bool edit_append_emitter(document *self, const mote_effect *source, const char *action) {
    return insert_emitter(self, source, 0, mote_effect_emitter_count(self->effect), action);
}

bool edit_copy_emitter(document *self, int emitter) {
    return insert_emitter(self, self->effect, emitter, emitter + 1, "Copy emitter");
}

emitter_set every_emitter(const mote_effect *effect) {
    emitter_set all = {{false}};
    for (int i = 0; i < mote_effect_emitter_count(effect); i++) {
        all.has[i] = true;
    }
    return all;
}

static int spawn_target(const mote_effect *effect, int emitter, int spawn) {
    return mote_effect_find_emitter(effect, slot_value(effect, (slot){emitter, MOTE_PROP_SPAWN_EMITTER, spawn}).text);
}

static void add_with_sub_emitters(const mote_effect *effect, int emitter, emitter_set *set) {
    if (emitter >= 0 && !set->has[emitter]) {
        set->has[emitter] = true;
        for (int i = 0; i < emitter_number(effect, emitter, MOTE_PROP_SPAWNS); i++) {
            add_with_sub_emitters(effect, spawn_target(effect, emitter, i), set);
        }
    }
}

emitter_set with_sub_emitters(const mote_effect *effect, emitter_set chosen) {
    emitter_set set = {{false}};
    for (int i = 0; i < mote_effect_emitter_count(effect); i++) {
        add_with_sub_emitters(effect, chosen.has[i] ? i : -1, &set);
    }
    return set;
}

// In `guests`, a copy of `source`, gives the emitter a name that neither effect has, unless its own is free.
static bool rename_guest(const mote_effect *host, const mote_effect *source, mote_effect *guests, int emitter,
                         mote_report *report) {
    const char *own = slot_value(source, (slot){emitter, MOTE_PROP_NAME, 0}).text;
    if (*own && mote_effect_find_emitter(host, own) < 0) {
        return true;
    }
    path name = unused_name(host, guests, own);
    return set_text(guests, (slot){emitter, MOTE_PROP_NAME, 0}, name.text, report) &&
           redirect_spawns(source, guests, emitter, name.text, report);
}

// One atlas means one draw call.
static bool share_atlas(const mote_effect *host, mote_effect *guests, int emitter, mote_report *report) {
    mote_atlas *atlases[MOST_EMITTERS];
    mote_atlas *own = slot_value(guests, (slot){emitter, MOTE_PROP_TEXTURE_ATLAS, 0}).atlas;
    for (int i = list_atlases(host, atlases, MOST_EMITTERS) - 1; i >= 0; i--) {
        if (is_same_art(atlases[i], own)) {
            mote_value value = {.size = sizeof value, .atlas = atlases[i]};
            return mote_effect_set(guests, emitter, MOTE_PROP_TEXTURE_ATLAS, 0, &value, report);
        }
    }
    return true;
}

static int last_selected(const document *self) {
    int last = mote_effect_emitter_count(self->effect) - 1;
    while (!selection_has(self, last)) {
        last--;
    }
    return last;
}

bool edit_insert_emitters(document *self, const mote_effect *source, emitter_set chosen, const char *action) {
    emitter_set wanted = with_sub_emitters(source, chosen);
    mote_effect *guests = mote_effect_copy(source);
    mote_effect *copy = mote_effect_copy(self->effect);
    int count = mote_effect_emitter_count(source);
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        done = !wanted.has[i] || (rename_guest(self->effect, source, guests, i, &self->report) &&
                                  share_atlas(self->effect, guests, i, &self->report));
    }
    int place = last_selected(self);
    int shown = -1;
    for (int i = 0; done && i < count; i++) {
        if (wanted.has[i]) {
            int added = mote_effect_add_emitter(copy, guests, i, &self->report);
            done = added >= 0 && mote_effect_move_emitter(copy, added, ++place, &self->report);
            shown = shown < 0 && chosen.has[i] ? place : shown;
        }
    }
    mote_effect_release(guests);
    return edit_conclude(self, copy, done && shown >= 0, action, shown);
}

bool edit_move_emitter(document *self, int from, int to) {
    mote_effect *copy = mote_effect_copy(self->effect);
    return edit_conclude(self, copy, mote_effect_move_emitter(copy, from, to, &self->report), "Reorder emitters", to);
}

bool edit_delete_emitter(document *self, int emitter) {
    mote_effect *copy = mote_effect_copy(self->effect);
    bool done = redirect_spawns(self->effect, copy, emitter, NULL, &self->report) &&
                declare_followed_parameters(copy, &self->report) &&
                mote_effect_remove_emitter(copy, emitter, &self->report);
    return edit_conclude(self, copy, done, "Delete emitter", emitter > 0 ? emitter - 1 : 0);
}

static bool for_each_selected(document *self, bool (*command)(document *, int)) {
    emitter_set chosen = selection_set(self);
    bool done = true;
    for (int i = mote_effect_emitter_count(self->effect) - 1; done && i >= 0; i--) {
        done = !chosen.has[i] || command(self, i);
    }
    return done;
}

bool edit_copy_selected(document *self) {
    return for_each_selected(self, edit_copy_emitter);
}

bool edit_delete_selected(document *self) {
    if (selection_count(self) == mote_effect_emitter_count(self->effect)) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID, "An effect needs one emitter at least");
    }
    return for_each_selected(self, edit_delete_emitter);
}

bool edit_rename_emitter(document *self, int emitter, const char *name) {
    int owner = mote_effect_find_emitter(self->effect, name);
    if (owner == emitter) {
        return true;
    }
    if (!*name || owner >= 0) {
        return cli_fail(&self->report, MOTE_ERROR_INVALID,
                        *name ? "Another emitter is called \"%s\"; choose a different name" : "An emitter needs a name",
                        name);
    }
    mote_effect *copy = mote_effect_copy(self->effect);
    bool done = set_text(copy, (slot){emitter, MOTE_PROP_NAME, 0}, name, &self->report) &&
                redirect_spawns(self->effect, copy, emitter, name, &self->report);
    return edit_conclude(self, copy, done, "Rename emitter", self->emitter);
}

static bool set_spawn_target(mote_effect *effect, slot spawn, int target, mote_report *report) {
    slot name_slot = {target, MOTE_PROP_NAME, 0};
    const char *name = slot_value(effect, name_slot).text;
    if (mote_effect_find_emitter(effect, name) == target) {
        return set_text(effect, spawn, name, report);
    }
    path chosen = unused_name(effect, NULL, name);
    return set_text(effect, name_slot, chosen.text, report) && set_text(effect, spawn, chosen.text, report);
}

bool edit_set_spawn_target(document *self, slot spawn, int target) {
    mote_effect *copy = mote_effect_copy(self->effect);
    return edit_conclude(self, copy, set_spawn_target(copy, spawn, target, &self->report), "Spawns", self->emitter);
}

// Appends a few short sparks, which are only ever emitted by a spawn. Returns their emitter, or -1.
static int add_sub_emitter(mote_effect *effect, mote_report *report) {
    static const char text[] = "{\"mote\": 1, \"emitters\": [{\"rate\": 0, \"life\": [0.3, 0.6], \"speed\": [40, 120],"
                               "\"angle\": [0, 360], \"size\": {\"start\": 12, \"end\": 0}}]}";
    path name = unused_name(effect, NULL, "sub-emitter");
    mote_effect *sparks = mote_effect_load_memory(text, sizeof text - 1, NULL, NULL, report);
    int added = sparks ? mote_effect_add_emitter(effect, sparks, 0, report) : -1;
    mote_effect_release(sparks);
    return added >= 0 && set_text(effect, (slot){added, MOTE_PROP_NAME, 0}, name.text, report) ? added : -1;
}

bool edit_add_spawn(document *self, int emitter, int target) {
    mote_effect *copy = mote_effect_copy(self->effect);
    slot spawn = {emitter, MOTE_PROP_SPAWN_EMITTER, (int)emitter_number(self->effect, emitter, MOTE_PROP_SPAWNS)};
    mote_value length = {.size = sizeof length, .number = spawn.item + 1};
    target = target == NEW_EMITTER ? add_sub_emitter(copy, &self->report) : target;
    bool done = target >= 0 && mote_effect_set(copy, emitter, MOTE_PROP_SPAWNS, 0, &length, &self->report) &&
                set_spawn_target(copy, spawn, target, &self->report);
    return edit_conclude(self, copy, done, "Spawns", self->emitter);
}
