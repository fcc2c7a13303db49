// A track's particles, column by column. Holes are left out: how many a pool puts up with depends on the processor.
#include "base/limits.h"
#include "sim/storage.h"
#include "snapshot/parts.h"

enum {
    CELL = sizeof(uint32_t),
    // More births than this do not fall within one life, so that differences of their numbers cannot wrap.
    MOST_BIRTHS = 1 << 30,
};

#define LONGEST_LIFE ((uint32_t)MOTE_MAX_LIFE_SECONDS * MOTE_STEPS_PER_SECOND + 2 * MOTE_STEPS_PER_TICK)

// The column that is not saved, or -1. With one frame to choose from, every choice is 0.
static int unsaved_column(const mote_track *track) {
    return track->emitter->frame_set->tables.choice_count == 1 && !track->old_frames ? MOTE_CHOICE : -1;
}

static uint64_t saved_bytes(const mote_track *track, int count) {
    return (uint64_t)(mote_pool_column_count(&track->pool) - (unsaved_column(track) >= 0)) * (uint64_t)count * CELL;
}

static void write_run(uint8_t *to, const mote_track *track, int first, int count) {
    const mote_pool *pool = &track->pool;
    for (int column = 0, columns = mote_pool_column_count(pool); column < columns; column++) {
        if (column != unsaved_column(track)) {
            memcpy(to, pool->cells + (ptrdiff_t)column * pool->stride + first, (size_t)count * CELL);
            to += (size_t)track->occupied * CELL;
        }
    }
}

void mote_write_particles(mote_writer *writer, const mote_instance *instance, const mote_track *track) {
    const mote_pool *pool = &track->pool;
    size_t bytes = (size_t)saved_bytes(track, track->occupied);
    int holes = pool->tail - pool->head - track->occupied;
    for (int first = pool->head, done = 0; mote_has_room(writer, bytes) && done < track->occupied; holes--) {
        int end = first + track->occupied - done, slot = holes > 0 ? first : end;
        while (slot < end && mote_is_alive(pool, slot, (mote_stamp)instance->tick)) {
            slot++;
        }
        write_run(writer->bytes + writer->size + (size_t)done * CELL, track, first, slot - first);
        done += slot - first;
        first = slot + 1;
    }
    writer->size += bytes;
}

// Returns whether each is born by now and lives no longer than any may.
static bool count_lives(const mote_instance *instance, mote_track *track) {
    const mote_pool *pool = &track->pool;
    const mote_stamp *births = mote_ints(pool, MOTE_BIRTH), *deaths = mote_ints(pool, MOTE_DEATH);
    uint32_t shortest = LONGEST_LIFE, longest = 0, previous_age = UINT32_MAX;
    int32_t least_left = INT32_MAX;
    int alive = 0;
    bool in_order = true;
    for (int slot = 0; slot < pool->tail; slot++) {
        uint32_t age = (mote_stamp)instance->now - births[slot], life = deaths[slot] - births[slot];
        int32_t left = (int32_t)(life - age);
        shortest = MOTE_MIN(shortest, life);
        longest = MOTE_MAX(longest, MOTE_MAX(age, life));
        least_left = MOTE_MIN(least_left, left);
        alive += left > 0;
        in_order &= age <= previous_age;
        previous_age = age;
    }
    // A collision can end any life at any time.
    bool collides = mote_pool_has(pool, MOTE_BEND);
    track->alive = alive;
    track->counted = -1;
    track->next_death = instance->now + (collides ? MOTE_MIN(least_left, 0) : least_left);
    track->shortest_life = collides || !in_order ? 0 : (int32_t)shortest;
    // None has been dead for longer than a tick.
    return longest <= LONGEST_LIFE && least_left >= -MOTE_STEPS_PER_TICK;
}

static uint32_t births_since(const mote_track *track, uint32_t number) {
    return (uint32_t)track->born - number;
}

// A particle's frame set is found by its number, so these must ascend, and so must those where the sets end.
static bool choices_fit_old_frames(const mote_track *track) {
    uint32_t previous = MOST_BIRTHS;
    const mote_old_frames *old = track->old_frames;
    for (int slot = 0; slot < track->pool.tail; slot++) {
        uint32_t since = births_since(track, mote_number_of_key(mote_ints(&track->pool, MOTE_KEY)[slot], track->salt));
        while (old && since <= births_since(track, old->end_number)) {
            old = old->newer;
        }
        const mote_frame_set *set = old ? old->set : track->emitter->frame_set;
        if (since >= previous || mote_ints(&track->pool, MOTE_CHOICE)[slot] >= (uint32_t)set->tables.choice_count) {
            return false;
        }
        previous = since;
    }
    return true;
}

bool mote_old_frames_ascend(const mote_track *track) {
    uint32_t previous = MOST_BIRTHS;
    for (const mote_old_frames *old = track->old_frames; old; old = old->newer) {
        if (births_since(track, old->end_number) > previous) {
            return false;
        }
        previous = births_since(track, old->end_number);
    }
    return true;
}

static bool choices_fit(const mote_track *track) {
    if (track->old_frames) {
        return choices_fit_old_frames(track);
    }
    uint32_t most = 0;
    for (int slot = 0; unsaved_column(track) < 0 && slot < track->pool.tail; slot++) {
        most = MOTE_MAX(most, mote_ints(&track->pool, MOTE_CHOICE)[slot]);
    }
    return most < (uint32_t)track->emitter->frame_set->tables.choice_count;
}

// An override may have lowered the capacity below the count.
static bool make_room(mote_world *world, mote_instance *instance, mote_track *track, int count) {
    const mote_pass pass = {.world = world, .instance = instance};
    const mote_pool *pool = &track->pool;
    return count <= track->emitter->capacity
               ? mote_storage_make_room(&pass, track, count) == count
               : mote_storage_reshape(world, track, mote_layout_of(pool), count + MOTE_WIDEST_VECTOR);
}

bool mote_read_particles(mote_reader *reader, mote_instance *instance, mote_track *track, int count) {
    mote_pool *pool = &track->pool;
    const uint8_t *from = mote_take(reader, saved_bytes(track, count));
    if (!from) {
        return false;
    }
    if (!make_room(reader->world, instance, track, count)) {
        return mote_reader_fail_memory(reader);
    }
    for (int column = 0, columns = mote_pool_column_count(pool); column < columns; column++) {
        uint32_t *to = pool->cells + (ptrdiff_t)column * pool->stride;
        if (column == unsaved_column(track)) {
            memset(to, 0, (size_t)count * CELL);
        } else {
            memcpy(to, from, (size_t)count * CELL);
            from += (size_t)count * CELL;
        }
    }
    pool->tail = track->occupied = count;
    return mote_require(reader, count_lives(instance, track), "a particle's life") &&
           mote_require(reader, choices_fit(track), "a particle's frame");
}
