// Loading the fixtures that fixtures/README.md describes, and looking at atlases.
#ifndef MOTE_TESTS_ATLAS_SHEETS_H
#define MOTE_TESTS_ATLAS_SHEETS_H

#include "atlas/atlas.h"
#include "mote/load.h"
#include "support/scratch.h"
#include "support/test.h"

#define SHEETS "tests/atlas/fixtures/sheets/"
#define PICTURES "tests/atlas/fixtures/pictures/"

// Fails the test on an error or a warning.
mote_atlas *load_cleanly(const char *path, const mote_load_options *options);
// A descriptor that lies beside the fixtures' page. Single quotes stand for double ones.
mote_atlas *load_descriptor(const char *text, mote_report *report);
void assert_descriptor_refused(const char *text, mote_status status, const char *message);

// A picture of one opaque colour, whose red is `red`.
mote_atlas *plain_picture(int width, int height, uint8_t red, const mote_allocator *allocator);

mote_frame frame_named(const mote_atlas *atlas, const char *name);
// The frames that a name, animation or pattern picks, with spaces between. Good until the next call.
const char *selected(const mote_atlas *atlas, const char *name);
// Pixels as 0xRRGGBBAA.
uint32_t frame_pixel(const mote_atlas *atlas, int frame, int x, int y);
uint32_t page_pixel(const mote_page *page, int x, int y);
// What the fixtures' page has at this point.
uint32_t fixture_pixel(int x, int y);

void assert_same_pictures(const mote_atlas *a, int a_frame, const mote_atlas *b, int b_frame);

#endif
