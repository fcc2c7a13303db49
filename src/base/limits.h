// The limits in docs/limits.md. Past one, a call or a load fails at once with a message that names it.
#ifndef MOTE_BASE_LIMITS_H
#define MOTE_BASE_LIMITS_H

enum {
    MOTE_MAX_FILE_BYTES = 64 << 20,
    MOTE_MAX_NESTING = 64,
    MOTE_MAX_IMAGE_SIDE = 8192,
    MOTE_MAX_FRAMES = 65535,
    MOTE_MAX_EMITTERS = 256,
    MOTE_MAX_PARTICLES = 1 << 24, // an effect, summed over its emitters
    MOTE_MAX_KEYS = 256,          // a curve, gradient or palette
    MOTE_MAX_ITEMS = 256,         // a list: bursts, cues, forces, colliders or clips
    MOTE_MAX_SPAWNS = 16,         // an emitter
    MOTE_MAX_SPAWN_DEPTH = 4,     // sub-emitters below an emitter
    MOTE_MAX_POLYGON_POINTS = 4096,
    MOTE_MAX_MESH_POINTS = 65536,
    MOTE_MAX_RIBBON_POINTS = 64,
    MOTE_MAX_LIFE_SECONDS = 3600, // birth and death are stored as 32-bit times
};

#endif
