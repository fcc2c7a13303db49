// Commands for an emitter's pictures: loading them, and picking, ordering and weighting frames.
#ifndef MOTE_EDITOR_ART_H
#define MOTE_EDITOR_ART_H

#include "editor/model/document.h"

// The frames that a list of names and patterns comes to.
typedef struct picks {
    mote_atlas *atlas;
    int *frames;
    float *weights;
    int count;
} picks;

// A material's picture and a shape of pixels each have one frame of an atlas. This is the property that names it; for
// any other atlas, MOTE_PROP_TEXTURE_FRAMES.
mote_property frame_property_of(mote_property atlas);
// The way back.
mote_property atlas_property_of(mote_property frames);

// `at` is MOTE_PROP_TEXTURE_FRAMES, MOTE_PROP_CLIP_FRAMES or such a frame. Free it even if this fails.
bool picks_read(picks *self, const mote_effect *effect, slot at);
void picks_free(picks *self);
bool picks_add(picks *self, int frame);
// The last one stays.
void picks_remove(picks *self, int place);
void picks_move(picks *self, int from, int to);
// The place of a frame among them, or -1.
int picks_find(const picks *self, int frame);
bool edit_set_picks(document *self, slot at, const picks *chosen);

typedef enum choosing {
    CHOOSE_ONLY,
    CHOOSE_ALSO,
    CHOOSE_WITHOUT, // the last one stays
} choosing;

// Changes what is picked at `at`. Frames that stay keep their places and weights. If the emitter has another atlas, it
// changes to this one, and has only these frames.
bool edit_choose_frames(document *self, slot at, mote_atlas *atlas, const int *frames, int count, choosing how);
// Picks by names, patterns and animations with commas between. With none, every frame.
bool edit_name_frames(document *self, slot at, const char *list);

bool is_picture_file(const char *file);
// Gives an ATLAS property one atlas or picture, or several pictures packed together. With no files it is cleared.
bool edit_load_art(document *self, slot at, const char *const *files, int count);
// What dropping these files means: one picture is the emitter's image, and anything else its atlas.
bool edit_drop_art(document *self, int emitter, const char *const *files, int count);
// Whether the emitter's atlas is made of loose pictures, to which more can be added.
bool has_loose_pictures(const mote_effect *effect, int emitter);
bool edit_add_pictures(document *self, int emitter, const char *const *files, int count);
// The file of the emitter's image, or "".
const char *image_file(const mote_effect *effect, int emitter);
// Cuts that image into the frames of an atlas.
bool edit_cut_image(document *self, int emitter, int columns, int rows);
// The first flipbook takes over the picked frames.
bool edit_add_flipbook(document *self, int emitter);

#endif
