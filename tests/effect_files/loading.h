// Loading effects from text, in the scratch folder, and looking at what came of it.
#ifndef MOTE_TESTS_EFFECT_FILES_LOADING_H
#define MOTE_TESTS_EFFECT_FILES_LOADING_H

#include "mote/load.h"
#include "support/scratch.h"
#include "support/test.h"

typedef struct loaded {
    mote_report report;
    char saved[16384]; // the effect in mote's own format; empty if it did not load
    const char *format;
} loaded;

// In `text`, single quotes stand for double ones, and "%s" takes `insert`. `options` may be NULL.
const char *fill_in(const char *text, const char *insert);
loaded load_text(const char *text, const mote_load_options *options);

// Both take single quotes for double ones.
#define assert_has(result, part)                                                                                       \
    assert_contains((result).saved[0] ? (result).saved : (result).report.error, fill_in(part, ""))
#define assert_lacks(result, part) assert_true((result).saved[0] && !strstr((result).saved, fill_in(part, "")))
#define assert_warned(result, part) assert_contains((result).report.warnings, fill_in(part, ""))
#define assert_failed(result, code, part)                                                                              \
    do {                                                                                                               \
        assert_contains((result).report.error, fill_in(part, ""));                                                     \
        assert_int_equal((result).report.status, code);                                                                \
    } while (0)

// A picture with 1 to 4 channels (grey, grey and alpha, RGB, RGBA) in the scratch folder. Returns its path.
const char *write_picture(const char *name, int width, int height, int channels);
// The same as base64.
const char *picture_data(int width, int height, int channels);
// "sheet.json" and its picture, with the frames leaf1, leaf2, leaf10 and spark, and the animation "fall".
const char *write_sheet(void);

#endif
