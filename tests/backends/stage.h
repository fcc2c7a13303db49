// A GL context with a canvas and a renderer in it, and ways to compare what it draws.
#ifndef MOTE_TESTS_STAGE_H
#define MOTE_TESTS_STAGE_H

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

typedef struct stage {
    bool es;
    gl_context context;
    canvas target;
    test_allocator memory; // the renderer's
    mote_gl *renderer;
} stage;

static const pixel backdrop = {32, 64, 96, 255};

stage *stage_open(bool es);
// Fails the test on a GL error or a leak.
void stage_close(stage *s);
// Puts another renderer in place of the stage's.
void stage_use(stage *s, mote_gl_options options);

// As cmocka fixtures, with the stage as the test's state.
int stage_set_up_gl(void **state);
int stage_set_up_es(void **state);
int stage_tear_down(void **state);
#define ON_GL(test)                                                                                                    \
    { #test " (GL)", test, stage_set_up_gl, stage_tear_down, NULL }
#define ON_ES(test)                                                                                                    \
    { #test " (ES)", test, stage_set_up_es, stage_tear_down, NULL }
#define ON_BOTH(test) ON_GL(test), ON_ES(test)

void stage_clear(const stage *s, pixel color);
void stage_draw(const stage *s, mote_world *world, mote_layout layout);
picture stage_read(const stage *s);
// Clears to the backdrop, draws and reads.
picture stage_capture(const stage *s, mote_world *world, mote_layout layout);
mote_gl_counters stage_counters(const stage *s);

int pixel_distance(pixel a, pixel b);
// How many pixels are further apart than `tolerance` in some channel.
int count_differences(const picture *a, const picture *b, int tolerance);
int count_drawn(const picture *a);

#define assert_pixel(actual, expected, tolerance) assert_in_range(pixel_distance(actual, expected), 0, tolerance)

#endif
