// A world to play effects in, with room to read them back. Each test gets a fresh one, which must end with no leak.
#ifndef MOTE_TESTS_RIG_H
#define MOTE_TESTS_RIG_H

#include "mote/mote.h"
#include "support/allocator.h"
#include "support/test.h"

#include <math.h>

typedef struct rig {
    test_allocator memory;        // the world's
    test_allocator effect_memory; // the effects', and so their overrides'
    mote_world *world;
    mote_atlas *atlas;   // random_effect_atlas: leaf1, leaf2, leaf10, spark1, spark2, spark3
    mote_effect *effect; // the latest made
    mote_id id;          // the latest played

    mote_particle *particles; // as last read
    mote_event *events;       // all so far
    size_t event_count;
    mote_vertex *vertices; // as last drawn
    mote_draw_list list;
} rig;

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)
#define SIZED(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
// The keys of an emitter that emits `count` particles at time 0, and no others.
#define BURST(count) "'rate': 0, 'capacity': " #count ", 'bursts': [{'count': " #count "}], "
// Ends one emitter's keys and starts the next's.
#define AND "}, {"

#define PI 3.14159265358979323846
#define DEGREES (PI / 180)
#define TICK (1.0 / 60)

#define assert_near(found, wanted, tolerance) rig_assert_near(found, wanted, tolerance, #found, __FILE__, __LINE__)
// For anything with an x and a y. It is evaluated twice.
#define assert_at(point, wanted_x, wanted_y, tolerance)                                                                \
    (assert_near((point).x, wanted_x, tolerance), assert_near((point).y, wanted_y, tolerance))
// `hits` of `total` samples, within four standard deviations of the probability.
#define assert_fraction(hits, total, probability)                                                                      \
    assert_near((double)(hits) / (double)(total), probability,                                                         \
                4 * sqrt((probability) * (1 - (probability)) / (double)(total)))

void rig_assert_near(double found, double wanted, double tolerance, const char *what, const char *file, int line);

int rig_open(void **state);
int rig_close(void **state);
// Starts over in a new world, and forgets the events. `options` may be NULL. False if its vectors are not available.
bool rig_reset(rig *r, const mote_world_options *options);

// The text is an emitter's keys in JSON with single quotes, formatted as by printf. If it has a 'texture', every
// emitter gets the rig's atlas. If it names 'power', the effect has that parameter, at 0.5.
mote_effect *rig_effect(rig *r, const char *keys, ...);
// The nth of assets/presets, or NULL past the last. The caller releases it.
mote_effect *load_preset(size_t index);
// Makes the effect and plays it.
mote_id rig_play(rig *r, const char *keys, ...);
// Plays at the origin with seed 1, and keeps the instance when it finishes. The rig takes over the reference.
mote_id rig_play_effect(rig *r, mote_effect *effect);

void rig_update(rig *r, double dt);
// The last frame is cut short to land on the time.
void rig_run(rig *r, double seconds, double fps);

// Reads one emitter of the latest instance into `particles`, and returns how many live.
size_t rig_read(rig *r, int emitter);
// The particle of an emitter that has exactly one.
mote_particle rig_only(rig *r, int emitter);
size_t rig_count(const rig *r, mote_id id);
mote_instance_info rig_info(const rig *r, mote_id id);
mote_counters rig_counters(const rig *r);

// Writes the world into `vertices`, a block of exactly the size asked for, and returns the count of quads.
size_t rig_draw(rig *r, const mote_draw_options *options);
mote_batch rig_batch(const rig *r, size_t index);
// The mean of a drawn quad's corners.
mote_vertex rig_centre(const rig *r, size_t quad);

// Every bit of the latest instance's particles, and of the world's vertices in both layouts.
uint64_t rig_hash(rig *r);
uint64_t rig_hash_events(const rig *r);

#endif
