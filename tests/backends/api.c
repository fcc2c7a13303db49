// The library's own table of GL functions, and the least that it can draw with: WebGL 2.
#include "backends/spy.h"
#include "backends/worlds.h"

// After glad's header, so that a constant or a type that differs from the registry's is an error.
#include "backends/gl/api.h"

#define MOTE_GL_REQUIRED(name, result, parameters)                                                                     \
    _Static_assert(                                                                                                    \
        __builtin_types_compatible_p(__typeof__(((mote_gl_api *)0)->name), __typeof__(((GladGLContext *)0)->name)),    \
        "gl" #name " has the registry's type");
#define MOTE_GL_OPTIONAL MOTE_GL_REQUIRED
#include "backends/gl/functions.def"

static const char *const not_in_webgl = "glMapBufferRange glUnmapBuffer glBufferStorageEXT glFenceSync "
                                        "glClientWaitSync glDeleteSync glPolygonMode glEnablei glColorMaski ";

static void assert_draws_by_copying(fixture *s, gl_spy driver) {
    mote_world *world = material_world(false);
    fixture_use(s, (mote_gl_options){0});
    const picture expected[] = {fixture_capture(s, world, MOTE_LAYOUT_QUADS),
                                fixture_capture(s, world, MOTE_LAYOUT_COMPACT)};
    spy_on(s, driver, (mote_gl_options){0});
    assert_int_equal(fixture_counters(s).streaming, MOTE_GL_STREAM_COPY);
    for (int layout = 0; layout < 2; layout++) {
        const picture drawn = fixture_capture(s, world, (mote_layout)layout);
        assert_int_equal(count_differences(&drawn, &expected[layout], 0), 0);
    }
    assert_memory_equal(spy.webgl_flips, driver.webgl_flips, sizeof spy.webgl_flips);
    mote_world_destroy(world);
}

static void a_browser_draws_the_same(void **state) {
    assert_draws_by_copying(*state, (gl_spy){"WebGL 2.0", "", .hidden = not_in_webgl, .webgl_flips = {1, 1}});
}

// Emscripten offers mapping, which it imitates with a copy of its own.
static void webgl_is_not_mapped_even_if_the_loader_offers(void **state) {
    assert_draws_by_copying(*state, (gl_spy){.version = "OpenGL ES 3.0 (WebGL 2.0 (OpenGL ES 3.0 Chromium))"});
}

static void a_loader_that_cannot_map_draws_the_same(void **state) {
    assert_draws_by_copying(*state, (gl_spy){.hidden = "glUnmapBuffer "});
}

static void assert_refused(gl_spy driver, mote_gl_streaming streaming, const char *why) {
    mote_report report;
    spy = driver;
    assert_null(mote_gl_create(spy_find, &(mote_gl_options){sizeof(mote_gl_options), .streaming = streaming}, &report));
    assert_contains(report.error, why);
}

static void what_is_missing_is_named(void **state) {
    spy_on(*state, (gl_spy){0}, (mote_gl_options){0});
    assert_refused((gl_spy){.version = "WebGL 1.0 (OpenGL ES 2.0 Chromium)"}, MOTE_GL_STREAM_BEST, "WebGL 1.0");
    assert_refused((gl_spy){.version = "unknown"}, MOTE_GL_STREAM_BEST, "unknown");
    assert_refused((gl_spy){.hidden = "glViewport "}, MOTE_GL_STREAM_BEST, "glViewport");
    assert_refused((gl_spy){.version = "WebGL 2.0"}, MOTE_GL_STREAM_ORPHAN, "cannot map a buffer;");
}

static void a_lost_renderer_is_destroyed_with_no_call_and_another_uploads_again(void **state) {
    fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    mote_world *world = material_world(false);
    fixture_use(s, (mote_gl_options){.streaming = MOTE_GL_STREAM_COPY});
    const picture before = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    const uint64_t uploads = fixture_counters(s).texture_uploads;
    mote_gl_context_lost(s->renderer);
    gl_context_close(&s->context);

    // In the new context, the old names are the host's.
    assert_true(gl_context_open(&s->context, s->es));
    assert_true(canvas_create(&s->target, gl_context_find, SIDE, SIDE, NULL));
    GLuint names[32];
    gl->GenTextures(32, names);
    for (int n = 0; n < 32; n++) {
        gl->BindTexture(GL_TEXTURE_2D, names[n]);
    }
    fixture_use(s, (mote_gl_options){0});
    for (int n = 0; n < 32; n++) {
        assert_true(gl->IsTexture(names[n]));
    }
    const picture after = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(count_differences(&before, &after, 0), 0);
    assert_int_equal(fixture_counters(s).texture_uploads, uploads);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ES(a_browser_draws_the_same),
        ON_ES(webgl_is_not_mapped_even_if_the_loader_offers),
        ON_GL(a_loader_that_cannot_map_draws_the_same),
        ON_ES(what_is_missing_is_named),
        ON_ES(a_lost_renderer_is_destroyed_with_no_call_and_another_uploads_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
