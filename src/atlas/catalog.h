// What an atlas is made of: a catalog of what its frames are, and a place for each. Copies that lie on other pages
// share the catalog.
#ifndef MOTE_ATLAS_CATALOG_H
#define MOTE_ATLAS_CATALOG_H

#include "atlas/place.h"
#include "base/arena.h"

enum {
    MOTE_MAX_ATLAS_PIXELS = 1 << 27,    // decoded by one load, and repacked for one atlas
    MOTE_MAX_ANIMATION_STEPS = 1 << 20, // summed over an atlas's animations
};

typedef struct mote_entry {
    mote_frame frame;
    float scale;
} mote_entry;

typedef struct mote_animation {
    const char *name;
    const int *frames;
    int count;
} mote_animation;

// A name of a frame, or of an animation.
typedef struct mote_label {
    const char *name;
    bool is_animation;
    int number;
} mote_label;

typedef struct mote_catalog {
    mote_refs refs;
    mote_arena arena; // holds all that is pointed to below
    mote_origin origin;
    mote_entry *entries;
    mote_animation *animations;
    mote_label *labels; // in the order of mote_sort_labels
    int frame_count, animation_count;
    size_t label_count;
    int max_page_size; // the host's, or the default for this atlas
} mote_catalog;

struct mote_atlas {
    mote_weak_refs refs;
    mote_cached_hash fingerprint; // of its frames, for snapshots
    mote_allocator allocator;
    mote_catalog *catalog;
    mote_place *places;
    mote_page **pages;
    mote_atlas **sources; // atlases whose space on a page it uses
    size_t page_count, page_capacity;
    size_t source_count, source_capacity;
};

// With an empty catalog. NULL if memory ran out.
mote_atlas *mote_atlas_allocate(const mote_allocator *allocator);
// The same frames in the same places, ready to be moved. NULL if memory ran out.
mote_atlas *mote_atlas_borrow(const mote_atlas *source, const mote_allocator *allocator);
// These take a reference of their own. False if memory ran out.
bool mote_atlas_add_page(mote_atlas *atlas, mote_page *page);
bool mote_atlas_add_source(mote_atlas *atlas, mote_atlas *source);
// Releases every source, and the first `page_count` pages.
void mote_atlas_release_storage(mote_atlas *atlas, size_t page_count);
void mote_atlas_unwatch(mote_atlas *atlas);

bool mote_atlas_has_pixels(const mote_atlas *atlas);

void mote_sort_labels(mote_catalog *catalog);
// Letters without regard to case, and runs of digits by their value.
int mote_compare_names(const char *a, const char *b);

#endif
