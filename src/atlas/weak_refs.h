// Strong and weak reference counts. An object dies with its last strong reference, but its address stays taken while
// there are weak ones. The public interface calls a weak reference a watch.
#ifndef MOTE_ATLAS_WEAK_REFS_H
#define MOTE_ATLAS_WEAK_REFS_H

#include "base/shared.h"

typedef struct mote_weak_refs {
    mote_refs strong;
    mote_refs weak; // and one for all the strong ones together
} mote_weak_refs;

static inline mote_weak_refs mote_weak_refs_init(void) {
    return (mote_weak_refs){{1}, {1}};
}

static inline bool mote_weak_refs_alive(mote_weak_refs *refs) {
    return mote_refs_count(&refs->strong) > 0;
}

// Takes a strong reference, unless the object has died. Only one owner of a weak reference may ever call this.
static inline bool mote_weak_refs_upgrade(mote_weak_refs *refs) {
    if (mote_refs_add(&refs->strong, 1) > 1) {
        return true;
    }
    mote_refs_add(&refs->strong, -1);
    return false;
}

#endif
