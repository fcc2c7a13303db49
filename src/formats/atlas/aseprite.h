// Aseprite's tags, between reading them and making animations of them.
#ifndef MOTE_FORMATS_ATLAS_ASEPRITE_H
#define MOTE_FORMATS_ATLAS_ASEPRITE_H

#include "formats/atlas/descriptor.h"

// Positions in the sheet's list of frames.
typedef struct mote_frame_range {
    int first, count;
} mote_frame_range;

typedef struct mote_aseprite_tag {
    const mote_node *node;
    const char *name;
    int from, to; // inclusive, on the sprite's timeline
    int repeat;   // 0 is for ever
    mote_frame_range frames;
} mote_aseprite_tag;

typedef struct mote_aseprite_tags {
    const mote_document *document;
    mote_aseprite_tag *items;    // in the order of the file
    mote_aseprite_tag **by_name; // equal names in the order of the file
    int count;
} mote_aseprite_tags;

// Fills in each tag's `frames`, and warns where the file leaves them in doubt. False if memory ran out.
bool mote_locate_aseprite_tags(mote_builder *builder, const mote_aseprite_tags *tags);

#endif
