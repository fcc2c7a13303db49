// Reference counts and cached hashes. They are atomic because worlds on different threads may play one effect.
#ifndef MOTE_BASE_SHARED_H
#define MOTE_BASE_SHARED_H

#include <stdbool.h>
#include <stdint.h>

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

// True if that was the last reference.
static inline bool mote_refs_release(mote_refs *refs) {
    return mote_refs_add(refs, -1) == 0;
}

static inline long mote_refs_count(mote_refs *refs) {
    return mote_refs_add(refs, 0);
}

// 0 until it is first needed. Threads that race to set it store the same value.
typedef struct mote_cached_hash {
    _Alignas(8) int64_t value;
} mote_cached_hash;

static inline uint64_t mote_cached_hash_get(const mote_cached_hash *cache) {
#ifdef _MSC_VER
    return (uint64_t)__iso_volatile_load64(&cache->value);
#else
    return (uint64_t)__atomic_load_n(&cache->value, __ATOMIC_RELAXED);
#endif
}

static inline void mote_cached_hash_set(mote_cached_hash *cache, uint64_t hash) {
#ifdef _MSC_VER
    __iso_volatile_store64(&cache->value, (int64_t)hash);
#else
    __atomic_store_n(&cache->value, (int64_t)hash, __ATOMIC_RELAXED);
#endif
}

#endif
