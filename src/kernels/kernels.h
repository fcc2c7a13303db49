// The loops over particles. They are written once (body.h) and built for each instruction set; all give the same bits.
// They know nothing of worlds, instances or effects: all that they read is declared in this folder.
#ifndef MOTE_KERNELS_KERNELS_H
#define MOTE_KERNELS_KERNELS_H

#include "base/limits.h"
#include "base/random.h"
#include "kernels/frames.h"
#include "kernels/pool.h"
#include "kernels/program.h"
#include "kernels/strips.h"
#include "mote/draw.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MOTE_X64
#elif defined(__aarch64__) || defined(_M_ARM64)
#define MOTE_ARM64
#endif

enum {
    MOTE_WIDEST_VECTOR = 16,
    MOTE_WIDE_POOL = 48, // slots
    // Of a smoothed ribbon. The widest kernels take no more than MOTE_MAX_RIBBON_POINTS, to spare the stack.
    MOTE_MOST_RIBBON_QUADS = 2 * MOTE_MAX_RIBBON_POINTS,
    MOTE_QUAD_BYTES = 4 * sizeof(mote_vertex),
};

// What drivers follow, besides speed.
typedef struct mote_driver_inputs {
    mote_stamp start;                   // of the emitter's cycle, at the tick; or as near to it as a stamp can say
    float seconds;                      // of that cycle, before `start`
    int32_t cycle;                      // in steps; 0 if it does not loop
    float parameters[MOTE_MAX_DRIVERS]; // for each driver
} mote_driver_inputs;

// One emitter of one instance at one moment.
typedef struct mote_kernel_input {
    const mote_program *program;
    const mote_frame_tables *frames;
    mote_pool pool;
    uint32_t features;           // the program's, and the input's own
    mote_time now, tick;         // `tick` is the last at or before `now`
    const mote_transform *pose;  // how every birth frame is turned, unless the pool has columns for it
    const mote_transform *outer; // from the emitter's space to the world
    mote_vec target;             // in the emitter's space
    const double *noise_origin;  // x and y: where shifts of the world's origin have taken the noise field. May be NULL
    mote_transform own_outer;    // room for an `outer` that is kept nowhere else

    // Set only for the features that need them.
    mote_vec wrap_centre, wrap_size; // in the emitter's space
    mote_driver_inputs driver_inputs;
} mote_kernel_input;

// A run of new particles. Their BIRTH, ANCHOR, POSE, TINT and SCALE are set, and DEATH holds their place in a burst.
typedef struct mote_births {
    uint64_t first_number;
    mote_salt salt;
    mote_vec emitter_velocity; // in the birth frame
    // X, Y, VX and VY hold what to add, and CHOICE a choice plus one, or 0 to leave it to the emitter.
    bool inherit;
    bool replace_velocity;
} mote_births;

// A collider made ready. A line is a box with no height.
typedef struct mote_solid {
    mote_vec centre, axis, half;
    float radius;
    bool round, kill;
} mote_solid;

typedef struct mote_obstacles {
    const mote_solid *own; // in the birth frame
    int own_count;
    // These are in the host's coordinates.
    const mote_solid *solids;
    size_t solid_count;
    const mote_tile_grid *grid; // or NULL
    bool y_down;
} mote_obstacles;

// A particle as it stands, in the world.
typedef struct mote_particle_state {
    mote_vec position, velocity;
    mote_color color;
    float size, rotation;
    uint32_t frame; // in the frame tables
    uint32_t key;
} mote_particle_state;

// How a colour becomes vertex bytes.
typedef struct mote_paint {
    float color_scale, alpha_scale;
    bool premultiply;
    bool tinted; // or the rest would change nothing
    float tint[3];
    float least_alpha;
} mote_paint;

typedef struct mote_form_query {
    mote_paint paint;
    bool y_down;
    uint32_t strip;    // of a trail: the particles of others are passed over
    float jitter_rate; // of beams
} mote_form_query;

typedef struct mote_vertex_output {
    // What is still to fill. Anything between the two may be written over on the way.
    char *next, *end;
    // If set, quads are handed to this a few at a time instead.
    void (*consume)(void *context, const mote_vertex *vertices, size_t quad_count);
    void *context;
    mote_layout layout;
    bool newest_first;
    bool y_down;
    bool cold; // there is too much for the nearer caches, so it pays to fetch ahead
    bool vast; // there is too much for any cache, so it pays to store past them
    mote_paint paint;
} mote_vertex_output;

// Each works on the slots from `first` up to `end`. Those that store may write over the rest of their last vector.
typedef struct mote_kernels {
    mote_simd simd;
    int width;
    const struct mote_kernels *narrower; // NULL for the scalar ones

    int (*count_alive)(const mote_pool *pool, int first, int end, mote_stamp now);
    // The first slot whose stamp lies from `earliest` to `latest`, or `end`.
    int (*find_stamp)(const mote_stamp *stamps, int first, int end, mote_stamp earliest, mote_stamp latest);
    // Closes the window up, given how many holes it has.
    void (*compact)(mote_pool *pool, mote_stamp now, int holes);

    void (*emit)(const mote_kernel_input *input, const mote_births *births, int first, int end);
    // Moves stepped particles to the tick, and sets their velocity for the next.
    void (*step)(const mote_kernel_input *input, int first, int end);
    // Turns motion that follows from age into stepped motion that goes on from the same place.
    void (*start_stepping)(const mote_kernel_input *input, int first, int end);
    // After `emit` or `step`: lists the living that may meet an obstacle in this tick, and returns how many. The rest
    // are sent straight on.
    int (*find_contacts)(const mote_kernel_input *input, const mote_obstacles *obstacles, int first, int end,
                         int *slots);
    // Sets these points of each ribbon to where its particle is.
    void (*record_history)(const mote_kernel_input *input, int first, int end, int first_point, int end_point);

    // `states` has room for whole vectors.
    void (*inspect)(const mote_kernel_input *input, int first, int end, mote_particle_state *states);
    void (*write_quads)(const mote_kernel_input *input, int first, int end, mote_vertex_output *output);
    void (*write_ribbons)(const mote_kernel_input *input, int first, int end, mote_vertex_output *output);
    // A mote_material_record of `size` bytes for each particle, in place of its quad.
    void (*write_materials)(const mote_kernel_input *input, int first, int end, uint16_t material, ptrdiff_t size,
                            mote_vertex_output *output);
    // Grows `bounds` to hold what `write_quads` would give.
    void (*measure)(const mote_kernel_input *input, int first, int end, bool y_down, mote_bounds *bounds);

    // Strips. Only the first of these works on slots: it appends the living to `particles`.
    void (*inspect_forms)(const mote_kernel_input *input, int first, int end, const mote_form_query *query,
                          mote_form_particles *particles);
    // Reads MOTE_KNOT_CONTEXT more particles on either side. False if it left some normal zero, for want of a
    // direction.
    bool (*find_trail_knots)(const mote_form_particles *particles, int first, int end, const mote_trail_shape *shape,
                             mote_knots *knots);
    // These number the cross-sections through all the rings or spans, and store `first` at the start of `sections`.
    void (*find_ring_sections)(const mote_form_program *form, const mote_form_particles *rings, int first, int end,
                               mote_sections *sections);
    void (*find_span_sections)(const mote_spans *spans, int first, int end, mote_sections *sections);
    // Copies cross-sections to `at`, within one repeat of their frame.
    void (*repeat_sections)(const mote_sections *from, int first, int end, const mote_repeat_mapping *mapping,
                            mote_sections *to, int at);
    // The quads that start at these cross-sections, in order. With `untrims` they cover the whole of a trimmed frame.
    void (*write_strip)(const mote_frame_tables *frames, const mote_sections *sections, int first, int end,
                        bool untrims, mote_vertex_output *output);
} mote_kernels;

// The widest of `kernels` and those narrower that may store into the pool.
static inline const mote_kernels *mote_storing_kernels(const mote_kernels *kernels, const mote_pool *pool) {
    while (kernels->width > pool->stride - pool->slots + 1) {
        kernels = kernels->narrower;
    }
    return kernels;
}

// The same for loading. Few particles are done sooner in eight lanes than in sixteen.
static inline const mote_kernels *mote_loading_kernels(const mote_kernels *kernels, const mote_pool *pool) {
    return kernels->width > 8 && pool->slots < MOTE_WIDE_POOL ? kernels->narrower : kernels;
}

// NULL if this processor or build lacks them.
const mote_kernels *mote_kernels_for(mote_simd simd);

// A small build has one set of kernels, whose vectors do single particles too.
#if defined(MOTE_SMALL) && defined(__wasm_simd128__)
#define mote_scalar_kernels mote_wasm_kernels
#define MOTE_NARROWEST_WIDTH 4
#else
#define MOTE_NARROWEST_WIDTH 1
extern const mote_kernels mote_scalar_kernels;
#endif
#if defined(MOTE_X64)
extern const mote_kernels mote_sse2_kernels, mote_avx2_kernels, mote_avx512_kernels;
#elif defined(MOTE_ARM64)
extern const mote_kernels mote_neon_kernels;
#elif defined(__wasm_simd128__)
extern const mote_kernels mote_wasm_kernels;
void mote_wasm_write_records(const mote_kernel_input *in, int first, int end, mote_vertex_output *output);
#endif

// One value, to the bits that the kernels give.
float mote_evaluate(const mote_baked_value *baked, uint32_t key, float progress);
mote_color mote_evaluate_color(const mote_baked_color *baked, uint32_t key, float progress);
// What a driver gives for an input; and the same as its column keeps it.
float mote_driver_output(const mote_baked_driver *driver, float given);
uint32_t mote_driver_cell(const mote_baked_driver *driver, float given);
// A value of one particle, at the input's time, after its drivers.
float mote_drive_particle(const mote_kernel_input *input, int slot, float speed, mote_property property, float value);
// In steps, for a life that is not driven.
int32_t mote_life_of(const mote_program *program, mote_salt salt, uint64_t number);

#endif
