// Making bundles in a test, and comparing their effects with the sources.
#ifndef MOTE_TESTS_BUNDLE_COMPARE_H
#define MOTE_TESTS_BUNDLE_COMPARE_H

#include "mote/load.h"
#include "support/rig.h"

#define FIXTURE_SOURCE "tests/bundle/fixtures/every-kind.json"
#define FIXTURE "tests/bundle/fixtures/format1.mote"

// A bundle of this one effect, named "only", with its pixels.
mote_bundle *bundle_of(const mote_effect *effect);
// The text is an effect file that lies in tests/atlas/fixtures/sheets.
mote_effect *effect_from(const char *text);
mote_atlas *atlas_in(const mote_effect *effect, int emitter, mote_property property);

// Plays both. Their particles, and their vertices' places, colours and blends, must be the same to the bit, and each
// quad must show the same texels. Returns how many quads it compared.
size_t assert_plays_alike(mote_effect *source, mote_effect *bundled);

#endif
