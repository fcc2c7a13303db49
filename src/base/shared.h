// Reference counts. They are atomic because worlds on different threads may play one effect.
#ifndef MOTE_BASE_SHARED_H
#define MOTE_BASE_SHARED_H

#include <stdbool.h>

#ifdef _MSC_VER
#include <intrin.h>
#endif

typedef struct mote_refs {
    long count;
} mote_refs;

static inline long mote_refs_add(mote_refs *refs, long amount) {
#ifdef _MSC_VER
    return _InterlockedExchangeAdd(&refs->count, amount) + amount;
#else
    return __atomic_add_fetch(&refs->count, amount, __ATOMIC_ACQ_REL);
#endif
}

static inline void mote_refs_retain(mote_refs *refs) {
    mote_refs_add(refs, 1);
}

// True if that was the last hold.
static inline bool mote_refs_release(mote_refs *refs) {
    return mote_refs_add(refs, -1) == 0;
}

static inline long mote_refs_count(mote_refs *refs) {
    return mote_refs_add(refs, 0);
}

#endif
