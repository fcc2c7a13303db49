// Several emitters at once. Commands change the one whose properties are shown, `document.emitter`, and
// selection_share_changes then repeats on the others whatever that came to.
#ifndef MOTE_EDITOR_SELECTION_H
#define MOTE_EDITOR_SELECTION_H

#include "editor/model/document.h"

typedef enum selecting {
    SELECT_ONLY,
    SELECT_TOGGLE, // the last one stays
    SELECT_RANGE,  // from the one that is shown
} selecting;

void selection_change(document *self, int emitter, selecting how);
void selection_take_all(document *self);
bool selection_has(const document *self, int emitter);
int selection_count(const document *self);
emitter_set selection_set(const document *self);

// Call it after commands, and before their step is committed.
void selection_share_changes(document *self);
// In its place, leaves the latest changes to the emitters that they were made on.
void selection_keep_apart(document *self);
// Whether another selected emitter has a different value here, which it could take from this one.
bool selection_is_mixed(const document *self, slot at);
// Gives them all this one's.
void selection_share_value(document *self, slot at);

#endif
