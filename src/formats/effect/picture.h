// An atlas of one frame, as a picture file.
#ifndef MOTE_FORMATS_EFFECT_PICTURE_H
#define MOTE_FORMATS_EFFECT_PICTURE_H

#include "formats/image/image.h"

// Whether a picture says all there is to it: one frame, with its pivot in the middle and a pixel to the unit.
bool mote_is_plain_picture(const mote_atlas *atlas);
// The first frame as a PNG. `name` is for messages.
bool mote_encode_picture(const mote_atlas *atlas, const char *name, const mote_allocator *allocator, mote_bytes *png,
                         mote_report *report);

#endif
