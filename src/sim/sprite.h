// A sprite is an instance that shows one frame, whole or in up to nine slices.
#ifndef MOTE_SIM_SPRITE_H
#define MOTE_SIM_SPRITE_H

#include "sim/instance.h"

struct mote_sprite {
    mote_atlas *atlas;
    int frame;
    mote_sprite_options options; // as given, without the frame's name
    mote_page *page;
    bool nearest;
    float additive;
    int frame_count;
    mote_sprite_frame frames[9]; // in the instance's own units
};

// Takes no reference to the atlas. False, and no change, for a wrong frame or option.
bool mote_sprite_shape(mote_sprite *sprite, mote_atlas *atlas, int frame, mote_sprite_options o);
// Accepts NULL.
void mote_sprite_destroy(mote_world *world, mote_sprite *sprite);

#endif
