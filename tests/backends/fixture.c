#include "backends/fixture.h"

#include <stdlib.h>

fixture *fixture_open(bool es) {
    fixture *s = calloc(1, sizeof *s);
    mote_report report;
    assert_non_null(s);
    s->es = es;
    s->loader = gl_context_find;
    assert_true(gl_context_open(&s->context, es));
    assert_true(canvas_create(&s->target, gl_context_find, SIDE, SIDE, &report));
    test_allocator_init(&s->memory);
    fixture_use(s, (mote_gl_options){0});
    return s;
}

void fixture_close(fixture *s) {
    mote_gl_destroy(s->renderer);
    assert_int_equal(s->target.gl.GetError(), GL_NO_ERROR);
    assert_int_equal(s->memory.live_blocks, 0);
    canvas_destroy(&s->target);
    gl_context_close(&s->context);
    free(s);
}

void fixture_use(fixture *s, mote_gl_options options) {
    mote_report report;
    options.size = sizeof options;
    options.allocator = &s->memory.allocator;
    mote_gl_destroy(s->renderer);
    s->renderer = mote_gl_create(s->loader, &options, &report);
    assert_string_equal(report.error, "");
}

int fixture_set_up_gl(void **state) {
    *state = fixture_open(false);
    return 0;
}

int fixture_set_up_es(void **state) {
    *state = fixture_open(true);
    return 0;
}

int fixture_tear_down(void **state) {
    fixture_close(*state);
    return 0;
}

void fixture_clear(const fixture *s, pixel color) {
    canvas_clear(&s->target, (const uint8_t[]){color.r, color.g, color.b, color.a});
}

void fixture_draw(const fixture *s, mote_world *world, mote_layout layout) {
    mote_report report;
    mote_draw_options options = {.size = sizeof options, .layout = layout};
    bool drawn = mote_gl_draw_with(s->renderer, world, &options, &report);
    assert_string_equal(report.error, "");
    assert_string_equal(report.warnings, "");
    assert_true(drawn);
}

picture fixture_read(const fixture *s) {
    picture result;
    canvas_read(&s->target, (uint8_t *)&result);
    return result;
}

picture fixture_capture(const fixture *s, mote_world *world, mote_layout layout) {
    fixture_clear(s, backdrop);
    fixture_draw(s, world, layout);
    return fixture_read(s);
}

mote_gl_counters fixture_counters(const fixture *s) {
    mote_gl_counters counters;
    mote_gl_get_counters(s->renderer, &counters, sizeof counters);
    return counters;
}

int pixel_distance(pixel a, pixel b) {
    const int gaps[] = {abs(a.r - b.r), abs(a.g - b.g), abs(a.b - b.b), abs(a.a - b.a)};
    int widest = 0;
    for (int channel = 0; channel < 4; channel++) {
        widest = gaps[channel] > widest ? gaps[channel] : widest;
    }
    return widest;
}

int count_differences(const picture *a, const picture *b, int tolerance) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += pixel_distance(a->at[i / SIDE][i % SIDE], b->at[i / SIDE][i % SIDE]) > tolerance;
    }
    return count;
}

int count_drawn(const picture *a) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += pixel_distance(a->at[i / SIDE][i % SIDE], backdrop) > 0;
    }
    return count;
}
