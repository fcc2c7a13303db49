// The loops over particles. They are written once (body.h) and built for each instruction set; all give the same bits.
#ifndef MOTE_KERNELS_KERNELS_H
#define MOTE_KERNELS_KERNELS_H

#include "base/maths.h"
#include "effect/frame_set.h"
#include "mote/draw.h"
#include "sim/pool.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MOTE_X64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define MOTE_ARM64
#endif

enum {
    // Particles pass through each stage this many at a time, which keeps what the stages share in the L1 cache.
    MOTE_CHUNK = 256,
    MOTE_QUAD_BYTES = 4 * sizeof(mote_vertex),
};

// One emitter of one instance at one moment.
typedef struct mote_scene {
    const mote_emitter *emitter;
    const mote_frame_set *frame_set;
    const mote_pool *pool;
    mote_time now, tick; // `tick` is the last at or before `now`
    bool stepped;
    bool has_target;
    mote_vec target;      // in the emitter's space
    mote_transform pose;  // how every birth frame is turned, unless the pool has columns for it
    mote_transform outer; // from the emitter's space to the world
} mote_scene;

// What a run of newborns needs beyond the emitter.
typedef struct mote_litter {
    uint64_t first_number;
    mote_salt salt;
    mote_vec carried; // the instance's velocity, in the birth frame
    mote_vec shift;   // added to their places, in the birth frame
} mote_litter;

// How colours become vertex bytes.
typedef struct mote_paint {
    mote_color tint;
    bool premultiply;
    bool opaque;    // alpha is written as 1
    float coverage; // multiplies alpha after premultiplying: 0 is additive
} mote_paint;

typedef struct mote_output {
    // What is still to fill. Anything between the two may be written over on the way.
    char *next, *end;
    bool backwards; // it is filled from the end
    bool y_down;
    bool cold; // there is too much for the nearer caches, so it pays to fetch ahead
    bool vast; // there is too much for any cache, so it pays to store past them
    mote_layout layout;
    const mote_paint *paint;
} mote_output;

// A run of slots as they stand, an array for each quantity.
typedef struct mote_chunk {
    _Alignas(64) float age[MOTE_CHUNK];
    float lived[MOTE_CHUNK]; // the share of life
    float paced[MOTE_CHUNK];
    float x[MOTE_CHUNK], y[MOTE_CHUNK];
    float vx[MOTE_CHUNK], vy[MOTE_CHUNK];
    float size[MOTE_CHUNK], height[MOTE_CHUNK], rotation[MOTE_CHUNK];
    float color[4][MOTE_CHUNK];
    float spare[4][MOTE_CHUNK];
    uint32_t cel[MOTE_CHUNK];
    const float *progress; // what curves go by: `lived`, or `paced`
    const uint32_t *key;
    int first, count;
} mote_chunk;

typedef struct mote_kernels {
    mote_simd simd;

    int (*count_alive)(const mote_pool *pool, int first, int count, mote_stamp now);
    // Frees the slots of the dead at a tick, given how many live. Afterwards the tail has room to reach the capacity.
    void (*sweep)(mote_pool *pool, mote_stamp now, int alive);
    float (*angle_of)(mote_vec direction);
    // Completes newborns whose birth, anchor and pose are set. With an angle step, VX holds their place in the burst.
    void (*roll)(const mote_scene *scene, const mote_litter *litter, int first, int count);
    // Starts stepped newborns on the rest of their first tick.
    void (*launch)(const mote_scene *scene, int first, int count);
    // Moves stepped particles to the tick, and sets their velocity for the next.
    void (*step)(const mote_scene *scene, int first, int count);
    // Turns parabolas into stepped motion that goes on from the same place.
    void (*unfold)(const mote_scene *scene, int first, int count);

    // These fill a chunk for up to MOTE_CHUNK slots: x and y in the emitter's space; or everything, in the world.
    void (*locate)(const mote_scene *scene, int first, int count, mote_chunk *chunk);
    void (*inspect)(const mote_scene *scene, int first, int count, mote_chunk *chunk);
    // These read only the chunk's count, key and progress. The result is in `size`, or `color`.
    void (*sample)(const mote_scalar *value, mote_property property, mote_chunk *chunk);
    void (*sample_color)(const mote_color_value *value, mote_property property, mote_chunk *chunk);

    void (*write)(const mote_scene *scene, int first, int count, mote_output *output);
    // Grows `bounds` to hold what `write` would give.
    void (*measure)(const mote_scene *scene, int first, int count, bool y_down, mote_bounds *bounds);
} mote_kernels;

// NULL if this processor or build lacks them.
const mote_kernels *mote_kernels_for(mote_simd simd);

extern const mote_kernels mote_scalar_kernels;
#if defined(MOTE_X64)
extern const mote_kernels mote_sse2_kernels, mote_avx2_kernels, mote_avx512_kernels;
#elif defined(MOTE_ARM64)
extern const mote_kernels mote_neon_kernels;
#endif

#endif
