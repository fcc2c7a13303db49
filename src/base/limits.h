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
    MOTE_MAX_DRIVERS = 32,        // an emitter
    MOTE_MAX_PARAMETERS = 32,     // an effect, with those nested in it
    MOTE_MAX_NAME_BYTES = 63,     // a parameter's or a shader's
    MOTE_MAX_EFFECT_DEPTH = 8,    // effects within effects
    MOTE_MAX_COPIES = 1024,       // of a spawned effect that play at once
    MOTE_MAX_SEGMENTS = 256,      // a ring, a leg of a beam, or between two points of a trail
    MOTE_MAX_REPEATS = 256,       // of a frame along a ring or a beam
    MOTE_MAX_BEAM_POINTS = 64,
    MOTE_MAX_POLYGON_POINTS = 4096,
    MOTE_MAX_MESH_POINTS = 65536,
    MOTE_MAX_RIBBON_POINTS = 64,
    MOTE_MAX_LIFE_SECONDS = 3600, // birth and death are stored as 32-bit times

    // An effect, summed over its different shapes and frame sets.
    MOTE_MAX_EFFECT_PIECES = 1 << 22,
    MOTE_MAX_EFFECT_SHAPE_PIXELS = 1 << 27,
    MOTE_MAX_EFFECT_POLYGON_POINTS = 1 << 16,
    MOTE_MAX_EFFECT_FRAMES = 1 << 21,
    MOTE_MAX_EFFECT_PATTERN_TESTS = 1 << 25,
    // An effect: the names, points and keys of its nested emitters, of which each entry has a copy.
    MOTE_MAX_NESTED_BYTES = 64 << 20,
    // An effect file, summed over its different grids and lists of pictures.
    MOTE_MAX_PACKED_FRAMES = 1 << 18,
    MOTE_MAX_PACKED_PIXELS = 1 << 27,
    // A bundle, which as a whole is also held to the seven limits above.
    MOTE_MAX_BUNDLE_EMITTERS = 1 << 15,
    MOTE_MAX_BUNDLE_ITEMS = 1 << 18, // of all lists
    MOTE_MAX_BUNDLE_PAGES = 1024,
};

#endif
