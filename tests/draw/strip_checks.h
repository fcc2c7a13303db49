// What the tests of rings, beams and trails share. They read the rig's last drawn quads.
#ifndef MOTE_TESTS_STRIP_CHECKS_H
#define MOTE_TESTS_STRIP_CHECKS_H

#include "support/rig.h"

// One particle that outlives the test.
#define ONE BURST(1) "'life': 9, "

// The middle of a quad's left side; or, for the count of quads, of the last one's right side.
mote_vertex strip_spine(const rig *r, size_t edge);
// From that side's bottom to its top.
double strip_width(const rig *r, size_t edge);
// How many quads do not start exactly where the one before ends.
size_t strip_breaks(const rig *r);
// Positive for a quad whose picture is mirrored, with y up.
double quad_area(const rig *r, size_t quad);
// Fails unless the instance's bounds hold every vertex.
void assert_within_bounds(const rig *r);

#endif
