// Commands for drivers, and for the parameters that they follow. None leaves a driver with an input that is not there.
#ifndef MOTE_EDITOR_DRIVING_H
#define MOTE_EDITOR_DRIVING_H

#include "editor/model/document.h"

enum {
    MOST_PARAMETERS = 32
};

// `by` is "time", "speed" or a parameter's name, here and below.
bool can_drive(mote_property property, const char *by);
// A driver's input, with "time" for none.
const char *driver_input(const mote_effect *effect, int emitter, int driver);
// Such as "Size by power".
path driver_title(const mote_effect *effect, int emitter, int driver);

// With keys that span the input, and that add where multiplying would do nothing. Returns the driver, or -1.
int edit_add_driver(document *self, slot at, const char *by);
// Its keys are stretched over the new input.
bool edit_set_driver_input(document *self, int emitter, int driver, const char *by);
// As mote_effect_remove_item, but drivers of that item go with it, and those of later ones follow them.
bool remove_driven_item(mote_effect *effect, slot item, mote_report *report);

// Among the effect's own; flatten it for those of nested effects too.
bool find_parameter(const mote_effect *effect, const char *name, mote_parameter *found);
// Counts nested effects' drivers too, if the effect is flattened.
int count_followers(const mote_effect *effect, const char *name);
// Declares those that the effect's drivers follow and that only a nested effect has, so that they outlive it.
bool declare_followed_parameters(mote_effect *effect, mote_report *report);

// Named after `like`. Returns its name, which is empty if it was refused.
label edit_add_parameter(document *self, const char *like);
bool edit_set_parameter(document *self, const mote_parameter *parameter);
// Its drivers follow it, and it keeps its place.
bool edit_rename_parameter(document *self, const char *name, const char *new_name);
// Its drivers go with it.
bool edit_remove_parameter(document *self, const char *name);

#endif
