// What the parts of the reader of mote's own format share. docs/effect-format.md describes the format.
#ifndef MOTE_FORMATS_EFFECT_NATIVE_H
#define MOTE_FORMATS_EFFECT_NATIVE_H

#include "effect/table.h"
#include "formats/effect/readers.h"

enum {
    MOTE_FORMAT_VERSION = 2
};

// A node, and the way to it from the root for messages: "emitters[1].size.curve[2]".
typedef struct mote_place {
    const mote_reading *reading;
    const mote_node *node;
    char path[96];
} mote_place;

// `node` is a member of the parent object, or item `index` of the parent array.
mote_place mote_place_member(const mote_place *parent, const mote_node *node);
mote_place mote_place_item(const mote_place *parent, const mote_node *node, int index);
// Its node is NULL if the object has no such key.
mote_place mote_place_find(const mote_place *parent, const char *key);

// "expected `what`, not" whatever is there. Returns false.
bool mote_place_expected(const mote_place *place, const char *what);
bool mote_place_check_count(const mote_place *place, int limit);
// Whether a further warning would only be counted, so that working out a suggestion is wasted.
bool mote_place_warnings_are_full(const mote_place *place);
// Warns of each key of the object that is not in `keys`, which ends in NULL.
void mote_place_warn_of_other_keys(const mote_place *place, const char *const *keys);

bool mote_place_number(const mote_place *place, double *number);
bool mote_place_float(const mote_place *place, float *number);
// The index of the text in `choices`, which ends in NULL.
bool mote_place_choice(const mote_place *place, const char *const *choices, int *index);

// A value of any kind but a list or an atlas. It points into the document.
bool mote_native_value(const mote_place *place, const mote_row *row, mote_value *value);
// The caller releases it. NULL on failure.
mote_atlas *mote_native_atlas(const mote_place *place, bool is_single_image);

// The effect that an entry stands for: a file of any format, or an object in mote's own. NULL on failure.
mote_effect *mote_native_nested_effect(const mote_place *place);
// Flattens the reading's effect, once all of this list is read, and gives a fault its entry's line.
bool mote_native_flatten(const mote_place *entries);
// The `parameters` and `emitters` of an object, into the reading's effect.
bool mote_native_effect(const mote_place *object);

// `list` may have no node.
bool mote_native_parameters(const mote_place *list);
// For an emitter that has been read from this place: gives each fault of a driver its line, and warns of idle ones.
bool mote_native_check_drivers(const mote_place *place, const mote_emitter *emitter);
// The same for their inputs, once the effect is whole and flattened.
bool mote_native_check_driver_inputs(const mote_place *place, const mote_emitter *emitter);

typedef struct mote_made_atlas {
    const mote_node *node;
    mote_atlas *atlas; // an emitter references it
    const struct mote_made_atlas *earlier;
} mote_made_atlas;

// The grids, lists and embedded pictures of a file so far, so that each is made once.
typedef struct mote_made_atlases {
    const mote_made_atlas *latest;
    size_t frames, pixels; // of the grids and lists
} mote_made_atlases;
bool mote_native_is_version_1(const mote_reading *reading);

#endif
