// Exporting effects into the scratch folder, and looking at what came of it. In all text, single quotes stand for
// double ones.
#ifndef MOTE_TESTS_EXPORT_EXPORTED_H
#define MOTE_TESTS_EXPORT_EXPORTED_H

#include "mote/load.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct exported {
    mote_report report;
    const char *path;
    const char *text; // "" if the save failed
} exported;

// Good until the next call.
const char *quoted(const char *text);
// Any effect file. The caller releases it.
mote_effect *effect_from(const char *text);
// The keys of one emitter of mote's own, or of several parted by "}, {".
mote_effect *native_effect(const char *keys);
// Saves it as mote's own file and loads that, as closing and opening the editor would. Releases the one given.
mote_effect *reopened(mote_effect *effect);

// The format follows the extension, and .json is pixi's.
mote_output output_to(const char *name, const mote_effect *effect);
// These release the effect.
exported export_for(mote_effect *effect, const char *name, mote_dialect dialect);
exported export_to(mote_effect *effect, const char *name);

// The exported file, imported again, in mote's own format.
const char *read_back(const exported *result);
// Fails unless both play the same particles, give or take `tolerance` in each number. Releases both.
void assert_plays_alike(mote_effect *expected, mote_effect *found, double tolerance);

// White at half alpha.
void write_picture(const char *name, int width, int height);
// "sheet.json", with the frames leaf1, leaf2 and leaf10, each 4 x 4, and spark, 8 x 4.
void write_sheet(void);

void expect_part(const char *text, const char *part, bool wanted, const char *file, int line);

#define assert_has(text, part) expect_part(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) expect_part(text, part, false, __FILE__, __LINE__)
#define assert_noted(result, part) assert_has((result).report.warnings, part)
#define assert_lossless(result) assert_string_equal((result).report.warnings, "")

#endif
