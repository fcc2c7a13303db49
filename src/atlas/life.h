// Ownership with weak holds. An object dies with its last holder, but its address stays taken while it has watchers.
#ifndef MOTE_ATLAS_LIFE_H
#define MOTE_ATLAS_LIFE_H

#include "base/shared.h"

typedef struct mote_life {
    mote_refs holders;
    mote_refs watchers; // and one for all the holders together
} mote_life;

static inline mote_life mote_life_begin(void) {
    return (mote_life){{1}, {1}};
}

static inline bool mote_life_goes_on(mote_life *life) {
    return mote_refs_count(&life->holders) > 0;
}

// Makes a watcher a holder too, unless the object has died. Only one of an object's watchers may ever call this.
static inline bool mote_life_hold(mote_life *life) {
    if (mote_refs_add(&life->holders, 1) > 1) {
        return true;
    }
    mote_refs_add(&life->holders, -1);
    return false;
}

#endif
