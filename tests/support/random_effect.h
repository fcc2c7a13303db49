// Seeded random effects, made from the property table through the public interface. Most show particles within a
// second, capacities are small, and a few dozen seeds between them use every property in every form.
#ifndef MOTE_TESTS_RANDOM_EFFECT_H
#define MOTE_TESTS_RANDOM_EFFECT_H

#include "mote/effect.h"

// Steps a generator, and returns a number below `count`.
uint32_t random_below(uint32_t *state, uint32_t count);

// Textures come from `atlas`; with NULL there is only the soft dot. `allocator` may be NULL. The caller releases it.
mote_effect *random_effect(uint32_t seed, mote_atlas *atlas, const mote_allocator *allocator);

// An atlas in memory for the above: six frames of different shapes, some trimmed, turned or pivoted.
mote_atlas *random_effect_atlas(void);

// Sets a number on every emitter, those of nested effects too.
void set_everywhere(mote_effect *effect, mote_property property, double number);

#endif
