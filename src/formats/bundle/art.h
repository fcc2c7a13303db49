// The frames that a bundle's effects use, gathered from their atlases and packed together.
#ifndef MOTE_FORMATS_BUNDLE_ART_H
#define MOTE_FORMATS_BUNDLE_ART_H

#include "atlas/catalog.h"
#include "effect/table.h"

// An atlas that goes in, less the frames that nothing names.
typedef struct mote_used_atlas {
    const mote_atlas *source;
    int *numbers; // of each frame among those that are kept, or -1
    int kept_count;
    int first_packed; // the number of its first kept frame in `packed`
} mote_used_atlas;

// A frame that a `pixels` shape reads. It becomes an atlas of one frame, on a page of its own.
typedef struct mote_shape_frame {
    const mote_atlas *source;
    int frame;
    const char *name; // that the shape asks for it by
} mote_shape_frame;

// Starts zeroed but for its allocator and report. It borrows from the effects.
typedef struct mote_bundle_art {
    mote_allocator allocator;
    mote_report *report;
    mote_used_atlas *atlases;
    mote_shape_frame *shapes; // numbered after the atlases
    size_t atlas_count, atlas_capacity, shape_count, shape_capacity;
    mote_atlas *packed; // all the kept frames
} mote_bundle_art;

// Adds what the effect, and those nested in it, use. Messages start with `name`.
bool mote_art_gather(mote_bundle_art *art, const mote_effect *effect, const char *name);
// After the last of those. Equal pictures share a place.
bool mote_art_pack(mote_bundle_art *art, mote_packing packing);
void mote_art_free(mote_bundle_art *art);

// The number in the bundle of the atlas that stands for this property's, or -1 for none. An emitter with no texture
// gets the soft dot as its image, so that it too is drawn from the shared pages.
int mote_art_number_of(const mote_bundle_art *art, const mote_emitter *emitter, mote_property property, int item);

#endif
