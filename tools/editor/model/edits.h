// The commands that change a document's effect. One that is refused changes nothing and says why in the document's
// report. None leaves an effect that cannot be saved. Changes join one undo step until document_commit.
#ifndef MOTE_EDITOR_EDITS_H
#define MOTE_EDITOR_EDITS_H

#include "cli/hints.h"
#include "editor/model/document.h"
#include "editor/model/starters.h"

enum {
    NEW_EMITTER = -1
};

// NULL restores the default.
bool edit_set(document *self, slot at, const mote_value *value);
bool edit_set_number(document *self, slot at, double number);
bool edit_set_text(document *self, slot at, const char *text);
bool edit_set_numbers(document *self, slot at, const float *numbers, size_t count);
// A constant if its ends are the same.
bool edit_set_range(document *self, slot at, interval range);
// Keeps a value's form and proportions, as they were before this undo step, and makes `peak` the most that it takes.
bool edit_scale_to(document *self, slot at, double peak);
// Takes a value, or a list with all its items, from another effect.
bool edit_copy_value(document *self, slot at, const mote_effect *source, slot from);
// Also gives a shape that has no extent yet one that can be seen and dragged.
bool edit_set_shape(document *self, int emitter, mote_shape_type type);
// Likewise, a beam gets a length.
bool edit_set_form(document *self, int emitter, mote_form_type type);

// Appends an item, set up to be of use at once. Returns its place, or -1.
int edit_add_item(document *self, int emitter, mote_property list);
// `at` names the list and the item. Its drivers go with it.
bool edit_remove_item(document *self, slot at);
bool edit_cure(document *self, const cure *remedy);

// These leave the emitter that they made or moved selected.
bool edit_add_emitter(document *self);
bool edit_add_starter(document *self, starter_kind kind);
// The first of `source`, under a name that is free.
bool edit_append_emitter(document *self, const mote_effect *source, const char *action);
bool edit_copy_emitter(document *self, int emitter);
// Puts these emitters of `source`, and those that they spawn, after the selected ones. A name that is taken is changed,
// and the spawns that came with it follow.
bool edit_insert_emitters(document *self, const mote_effect *source, emitter_set chosen, const char *action);
bool edit_move_emitter(document *self, int from, int to);
// Spawns that name the emitter go with it.
bool edit_delete_emitter(document *self, int emitter);
// These two do that to each selected emitter. An effect keeps one at least.
bool edit_copy_selected(document *self);
bool edit_delete_selected(document *self);
// Spawns that name the emitter follow it. Refuses an empty name, and another emitter's.
bool edit_rename_emitter(document *self, int emitter, const char *name);
// Appends a spawn that triggers `target`, or with NEW_EMITTER an emitter that is made for it.
bool edit_add_spawn(document *self, int emitter, int target);
// Makes a spawn trigger this emitter, which is given a name if it has none.
bool edit_set_spawn_target(document *self, slot spawn, int target);

emitter_set every_emitter(const mote_effect *effect);
emitter_set with_sub_emitters(const mote_effect *effect, emitter_set chosen);

// Commands of several parts work on a copy. This takes it, and puts it in the effect's place if all went well.
bool edit_conclude(document *self, mote_effect *copy, bool succeeded, const char *action, int selected);

// For such a copy.
bool set_text(mote_effect *effect, slot at, const char *text, mote_report *report);
bool set_number(mote_effect *effect, slot at, double number, mote_report *report);

#endif
