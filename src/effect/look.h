// What drawing needs to know of an emitter, worked out when the emitter changes rather than every frame.
#ifndef MOTE_EFFECT_LOOK_H
#define MOTE_EFFECT_LOOK_H

#include <stdbool.h>
#include <stdint.h>

// The loop that writes vertices can itself follow a parabola, an orbit, and a straight line between two drawn values,
// which is all that most imported effects ask for. Anything more takes a stage before it, which leaves its
// result in the chunk.
enum {
    MOTE_STAGE_PLACE = 1 << 0,
    MOTE_STAGE_VELOCITY = 1 << 1,
    MOTE_STAGE_SIZE = 1 << 2,
    MOTE_STAGE_HEIGHT = 1 << 3,
    MOTE_STAGE_ROTATION = 1 << 4,
    MOTE_STAGE_COLOR = 1 << 5,
    MOTE_STAGE_SNAP = 1 << 6,
    MOTE_STAGE_AGE = 1 << 7, // alone; ages are staged with any of the above too
    MOTE_STAGE_CEL = 1 << 8, // the frame set has more cels than a vector holds
};

// A colour channel in 16 bits is a byte with a fraction, which leaves room for ranges that overshoot.
enum {
    MOTE_FIXED_BYTE_BITS = 5,
    MOTE_FIXED_ONE = 255 << MOTE_FIXED_BYTE_BITS,
};

typedef struct mote_look {
    unsigned stages;
    bool floors_size, rotates, orbits, has_one_gravity, clamps_color;
    // Without MOTE_STAGE_COLOR, each channel's ranges: the start's in the low half, and the end's in the high.
    uint32_t color_middle[4], color_width[4];
} mote_look;

struct mote_emitter;
mote_look mote_look_of(const struct mote_emitter *emitter);

#endif
