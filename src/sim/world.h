// The inside of a world.
#ifndef MOTE_SIM_WORLD_H
#define MOTE_SIM_WORLD_H

#include "sim/instance.h"

typedef struct mote_raised_event mote_raised_event;

enum {
    MOTE_MAX_TASKS = 64,
    // Emitters are divided among threads in slices of about this many slots.
    MOTE_SLICE = 4096,
    MOTE_FULL_QUALITY = 1 << 16,
};

// An id is a handle's generation over its number plus one.
typedef struct mote_handle {
    mote_instance *instance;
    uint32_t generation;
    uint32_t next_free; // number plus one, or 0
} mote_handle;

struct mote_world {
    mote_world_options options;
    const mote_kernels *kernels;
    uint64_t plays;
    int64_t updates;
    uint32_t quality;

    mote_handle *handles;
    size_t handle_count, handle_capacity;
    uint32_t first_free_handle;
    mote_instance **order; // as played; a removed one leaves NULL until the gaps are closed
    size_t order_count, order_capacity;
    size_t instance_count;
    uint64_t *ranks; // room to sort the instances
    size_t rank_capacity;

    uint64_t revision; // goes up with any change
    bool has_old_frames;

    mote_raised_event *events;
    uint64_t *event_order;
    size_t event_count, event_capacity, event_order_capacity;
    char *cue_names;
    size_t cue_name_capacity;

    mote_solid *solids;
    size_t solid_count, solid_capacity;
    mote_tile_grid grid; // as the host gave it

    size_t budget;
    mote_counters counters; // losses of instances that are gone, and the last draw list

    // The draw layer's, which this one knows nothing of.
    void *draw_list;
    size_t draw_list_bytes;
    void (*free_draw_list)(mote_world *world);

    mote_recycler recycler;
};

static inline const mote_allocator *mote_allocator_of(const mote_world *world) {
    return &world->recycler.allocator;
}

// Between the host's coordinates and ours, either way. Subtracting, unlike negating, makes no -0.
static inline mote_vec mote_flip(const mote_world *world, mote_vec v) {
    return (mote_vec){v.x, world->options.y_down ? 0 - v.y : v.y};
}

static inline mote_transform mote_flip_transform(const mote_world *world, mote_transform t) {
    return world->options.y_down ? (mote_transform){t.a, 0 - t.b, 0 - t.c, t.d, t.x, 0 - t.y} : t;
}

// Whether the buffer has this many bytes, once it has been grown if the pass allows that.
static inline bool mote_pass_reserve(const mote_pass *pass, mote_buffer *buffer, uint64_t bytes) {
    return bytes <= buffer->bytes || (!pass->in_task && mote_buffer_reserve(&pass->world->recycler, buffer, bytes));
}

// NULL for a stale id, or a NULL world.
mote_instance *mote_world_find(const mote_world *world, mote_id id);
// The same, for a caller that will change how it is drawn or how its clock runs. It may stay asleep.
mote_instance *mote_world_adjust(mote_world *world, mote_id id);
// The same, for a caller that will change how it plays: see mote_instance_disturb.
mote_instance *mote_world_edit(mote_world *world, mote_id id);

// A new instance with default settings and nothing to show. NULL if memory ran out.
mote_instance *mote_world_add(mote_world *world);
void mote_world_remove(mote_world *world, mote_instance *instance);
void mote_world_close_gaps(mote_world *world);
// Adds the births, spawns and events that the instance had no room for.
void mote_add_losses(mote_counters *counters, const mote_instance *instance);

// How many tasks to cut this many pieces of work into: 1 without threads.
int mote_world_task_count(const mote_world *world, size_t pieces);
void mote_world_run_tasks(const mote_world *world, mote_task *task, void *context, int count);

// In budget.c.
void mote_world_keep_budget(mote_world *world);

#endif
