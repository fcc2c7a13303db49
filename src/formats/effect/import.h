// What importers share: reading a foreign file's keys, and setting properties from numbers that may be out of range.
// After a failure every call does nothing, so an importer is a plain list of statements with one check at the end.
#ifndef MOTE_FORMATS_EFFECT_IMPORT_H
#define MOTE_FORMATS_EFFECT_IMPORT_H

#include "formats/effect/readers.h"

typedef struct mote_import {
    mote_reading *reading;
    const mote_document *document;
    mote_emitter *emitter;
} mote_import;

typedef struct mote_span {
    double min, max;
} mote_span;

// Gives the effect its one emitter. `format` is static text for mote_effect_imported_from.
bool mote_import_begin(mote_import *import, mote_reading *reading, const char *format);
bool mote_import_failed(const mote_import *import);
// Whether all went well.
bool mote_import_end(mote_import *import);

// A key that is absent or null gives the fallback, as does a NULL object.
double mote_import_number(mote_import *import, const mote_node *object, const char *key, double fallback);
bool mote_import_switch(mote_import *import, const mote_node *object, const char *key, bool fallback);
// A number that must be there. `owner` names the object in the message.
double mote_import_required(mote_import *import, const mote_node *object, const char *owner, const char *key);
// `list` ends in NULL.
bool mote_is_listed(const char *key, const char *const *list);
// Warns of each key that is not in `known`, which ends in NULL, unless it is zero, false or empty.
void mote_import_warn_of_other_keys(mote_import *import, const mote_node *object, const char *const *known);

// Brings a number within a property's limits, with a warning if that changes it.
float mote_import_fit(mote_import *import, mote_property property, double number);

// Sets a value as it is. The others fit their numbers first, and choose the simplest form.
void mote_import_value(mote_import *import, mote_property property, int item, const mote_value *value);
void mote_import_item(mote_import *import, mote_property property, int item, double number);
void mote_import_set(mote_import *import, mote_property property, double number);
void mote_import_range(mote_import *import, mote_property property, mote_span span);
void mote_import_ramp(mote_import *import, mote_property property, mote_span start, mote_span end);
// Sets the least that the value already set may be sampled as.
void mote_import_floor(mote_import *import, mote_property property, float floor);
// Takes over the caller's reference. Accepts NULL.
void mote_import_atlas(mote_import *import, mote_property property, mote_atlas *atlas);

// One that is missing or damaged is NULL and a warning, as a picture would be. `node` is for messages.
mote_atlas *mote_import_find_atlas(const mote_reading *reading, const mote_node *node, const char *name);
void mote_import_warn_of_no_texture(mote_import *import, const mote_node *node, const char *name);

// The plist key that an attribute of a .pex stands for, or NULL.
const char *mote_pex_key(const mote_node *element, const mote_node *attribute);

#endif
