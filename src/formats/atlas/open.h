// Opening one path as an atlas, through the cache.
#ifndef MOTE_FORMATS_ATLAS_OPEN_H
#define MOTE_FORMATS_ATLAS_OPEN_H

#include "atlas/atlas.h"
#include "formats/file/file.h"

// These are mote_attempts whose context is a mote_atlas **. The first takes a picture only, the second a descriptor
// too.
mote_lookup mote_open_picture(mote_loader *loader, const char *path, void *atlas);
mote_lookup mote_open_atlas(mote_loader *loader, const char *path, void *atlas);

// Turns an error that lies in one picture into a warning, and the lookup into a miss.
mote_lookup mote_forgive(mote_loader *loader, mote_lookup result);

// A frame that goes into a list.
typedef struct mote_member {
    mote_atlas *atlas; // retained
    int frame;
    const char *frame_name; // as it was asked of a registered atlas, or NULL
    char *missing_path;     // owned: the picture that the atlas stands in for, or NULL
} mote_member;

typedef bool mote_member_finder(mote_loader *loader, int index, const void *context, mote_member *member);

// An atlas of the frames that `find` gives for 0, 1, ... It sees each picture once however often it is named.
mote_atlas *mote_gather(mote_loader *loader, const char *name, int count, mote_member_finder *find,
                        const void *context);

#endif
