// Finding an atlas's frames by name, and the atlases that an effect has.
#ifndef MOTE_EDITOR_FRAME_SEARCH_H
#define MOTE_EDITOR_FRAME_SEARCH_H

#include "editor/model/properties.h"

// "" if there is no such frame.
const char *frame_name(const mote_atlas *atlas, int frame);

// Writes the frames that any of the comma-separated terms finds, in the atlas's order, and returns how many. A term
// finds the names that have all its words, in any case, and what it would mean in an effect: a pattern or an animation.
// `frames` has room for all.
int search_frames(const mote_atlas *atlas, const char *search, int *frames);

// Whether the two have the same frames from the same pictures, as two loads of one file do.
bool is_same_art(const mote_atlas *a, const mote_atlas *b);
// Writes the different atlases of the effect's emitters, and returns how many.
int list_atlases(const mote_effect *effect, mote_atlas **atlases, int capacity);

#endif
