// Comparing effects through the public interface.
#ifndef MOTE_TESTS_SAME_EFFECT_H
#define MOTE_TESTS_SAME_EFFECT_H

#include "mote/effect.h"

// Atlases count as the same if their frames have the same names and sizes.
bool same_value(const mote_value *a, const mote_value *b);
// Fails the test at the first property that differs, naming it.
void assert_same_effect(const mote_effect *a, const mote_effect *b);

#endif
