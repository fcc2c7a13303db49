// Finding the frames that an imported effect names, when it does not say where they are.
#ifndef MOTE_FORMATS_EFFECT_IMPORT_FRAMES_H
#define MOTE_FORMATS_EFFECT_IMPORT_FRAMES_H

#include "formats/effect/import.h"

typedef struct mote_name_list {
    const char **items;
    int count;
} mote_name_list;

// The sheet beside the effect whose name has this ending, and which has all these frames; or NULL. The one named
// `likeliest`, which may be NULL, is tried first.
mote_atlas *mote_import_find_sheet(const mote_reading *reading, mote_name_list names, const char *ending,
                                   const char *likeliest);
// Loads each picture once, and changes each name to that of its frame. NULL on failure.
mote_atlas *mote_import_gather_pictures(const mote_reading *reading, mote_name_list names);

#endif
