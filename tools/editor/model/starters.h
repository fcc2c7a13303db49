// What a new emitter can start as. Each needs no art, and shows at once.
#ifndef MOTE_EDITOR_STARTERS_H
#define MOTE_EDITOR_STARTERS_H

#include "mote/effect.h"

typedef enum starter_kind {
    STARTER_FOUNTAIN, // also where a new effect starts
    STARTER_BURST,
    STARTER_FLASH,
    STARTER_RING,
    STARTER_BEAM,
    STARTER_TRAIL,
    STARTER_COUNT,
} starter_kind;

const char *starter_title(starter_kind kind);
// An effect of that one emitter. NULL if memory ran out.
mote_effect *starter_effect(starter_kind kind);

#endif
