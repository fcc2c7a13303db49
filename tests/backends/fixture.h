// A GL context with a canvas and a renderer in it, and ways to compare what it draws.
#ifndef MOTE_TESTS_BACKENDS_FIXTURE_H
#define MOTE_TESTS_BACKENDS_FIXTURE_H

#include "bench/gl_context.h"
#include "cli/canvas.h"
#include "support/allocator.h"
#include "support/test.h"

enum {
    SIDE = 96
};

typedef struct pixel {
    uint8_t r, g, b, a;
} pixel;

// Top row first, with premultiplied alpha.
typedef struct picture {
    pixel at[SIDE][SIDE];
} picture;

typedef struct fixture {
    bool es;
    gl_context context;
    canvas target;
    test_allocator memory;  // the renderer's
    mote_gl_loader *loader; // likewise
    mote_gl *renderer;
} fixture;

static const pixel backdrop = {32, 64, 96, 255};

fixture *fixture_open(bool es);
// Fails the test on a GL error or a leak.
void fixture_close(fixture *s);
// Puts another renderer in place of the fixture's.
void fixture_use(fixture *s, mote_gl_options options);

// As cmocka fixtures, with the fixture as the test's state.
int fixture_set_up_gl(void **state);
int fixture_set_up_es(void **state);
int fixture_tear_down(void **state);
#define ON_GL(test)                                                                                                    \
    { #test " (GL)", test, fixture_set_up_gl, fixture_tear_down, NULL }
#define ON_ES(test)                                                                                                    \
    { #test " (ES)", test, fixture_set_up_es, fixture_tear_down, NULL }
#define ON_BOTH(test) ON_GL(test), ON_ES(test)

void fixture_clear(const fixture *s, pixel color);
void fixture_draw(const fixture *s, mote_world *world, mote_layout layout);
picture fixture_read(const fixture *s);
// Clears to the backdrop, draws and reads.
picture fixture_capture(const fixture *s, mote_world *world, mote_layout layout);
mote_gl_counters fixture_counters(const fixture *s);

// The pixel whose top left corner is at this point of a world with no view.
static inline pixel pixel_at(const picture *drawn, int x, int y) {
    return drawn->at[SIDE / 2 - y][SIDE / 2 + x];
}

int pixel_distance(pixel a, pixel b);
// How many pixels are further apart than `tolerance` in some channel.
int count_differences(const picture *a, const picture *b, int tolerance);
int count_drawn(const picture *a);

#define assert_pixel(actual, expected, tolerance) assert_in_range(pixel_distance(actual, expected), 0, tolerance)

#endif
