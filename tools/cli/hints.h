// Why an effect that is valid shows less than its author may expect, and a change that would cure it.
// `mote check` prints these, and the editor shows each beside its setting. They are worked out without playing.
#ifndef MOTE_CLI_HINTS_H
#define MOTE_CLI_HINTS_H

#include "cli/slot.h"

typedef enum cure_kind {
    CURE_SET,
    CURE_RESET, // to the default
    CURE_ADD_ITEM,
    CURE_REMOVE_ITEM,
} cure_kind;

typedef struct cure {
    cure_kind kind;
    slot at; // for the last two, the list
    double number;
    char label[48]; // such as "Raise the capacity to 80"
} cure;

typedef struct hint {
    slot at;
    char text[160];
    cure remedy;
} hint;

typedef struct hint_list {
    hint *items;
    int count;
} hint_list;

// Replaces what the list held, in the order of the emitters. Those of nested effects are their own files' concern.
void hints_find(hint_list *self, const mote_effect *effect);
void hints_clear(hint_list *self);

#endif
