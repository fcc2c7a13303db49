// Glow and distortion, on every kind of target and view.

// Before glad's header, whose own khrplatform.h lacks what this needs.
#define EGL_NO_X11
#include <EGL/egl.h>

#include "backends/spy.h"
#include "backends/worlds.h"

#include "base/memory.h"

static const pixel white = {255, 255, 255, 255}, black = {0, 0, 0, 255}, red = {200, 30, 90, 255};

static mote_effect *glowing(double size, double glow) {
    return with_number(still_effect(solid_atlas(white), size), MOTE_PROP_GLOW, glow);
}

static picture draw_over(const fixture *s, pixel background, mote_world *world, const mote_transform *view) {
    fixture_clear(s, background);
    assert_true(mote_gl_draw(s->renderer, world, view));
    return fixture_read(s);
}

static mote_transform view_of(const mote_world *world, mote_camera camera) {
    mote_transform view;
    camera.size = sizeof camera;
    camera.width = camera.height = SIDE;
    assert_true(mote_world_make_view(world, &camera, &view));
    return view;
}

static void glow_falls_off_evenly_and_far(void **state) {
    mote_world *world = world_of(glowing(16, 2));
    const picture drawn = draw_over(*state, black, world, NULL);
    assert_in_range(pixel_at(&drawn, 8, 0).r, 70, 130);
    assert_in_range(pixel_at(&drawn, 32, 0).r, 2, 10);
    for (int x = 8; x < 47; x++) {
        assert_true(pixel_at(&drawn, x + 1, 0).r <= pixel_at(&drawn, x, 0).r + 1);
        assert_pixel(pixel_at(&drawn, x, 0), pixel_at(&drawn, -1 - x, 0), 2);
        assert_pixel(pixel_at(&drawn, x, 0), pixel_at(&drawn, 0, x + 1), 2);
    }
    mote_world_destroy(world);
}

static void the_glow_of_a_moving_spark_does_not_flicker(void **state) {
    mote_world *world = world_of(glowing(2, 16));
    pixel first = {0};
    for (int x = 0; x < 16; x++) {
        const mote_transform view = view_of(world, (mote_camera){.x = (float)-x});
        const picture drawn = draw_over(*state, black, world, &view);
        first = x == 0 ? pixel_at(&drawn, -5, 0) : first;
        assert_pixel(pixel_at(&drawn, x - 5, 0), first, 2);
    }
    assert_true(first.r > 20);
    mote_world_destroy(world);
}

static void glow_keeps_its_width_in_the_world(void **state) {
    mote_world *world = world_of(glowing(8, 4));
    const mote_transform view = view_of(world, (mote_camera){.zoom = 2});
    const picture plain = draw_over(*state, black, world, NULL), zoomed = draw_over(*state, black, world, &view);
    assert_true(pixel_at(&plain, 8, 0).r > 25);
    assert_pixel(pixel_at(&zoomed, 16, 0), pixel_at(&plain, 8, 0), 5);
    mote_world_destroy(world);
}

static void on_a_clear_target_glow_adds_light_and_no_alpha(void **state) {
    mote_world *world = world_of(glowing(16, 2));
    const picture opaque = draw_over(*state, black, world, NULL), clear = draw_over(*state, (pixel){0}, world, NULL);
    pixel expected = pixel_at(&opaque, 12, 0);
    assert_int_equal(expected.a, 255);
    expected.a = 0;
    assert_pixel(pixel_at(&clear, 12, 0), expected, 0);
    assert_pixel(pixel_at(&clear, 0, 0), white, 0);
    mote_world_destroy(world);
}

// A red square of 16 at the origin, which the distortion shows 10 to the left.
static mote_world *shifted_world(mote_effect *distortion) {
    mote_world *world = world_of(still_effect(solid_atlas(red), 16));
    add_particle(world, distortion, 0, 0);
    return world;
}

static void assert_square_at(const picture *drawn, int x, int y) {
    assert_int_equal(count_drawn(drawn), 16 * 16);
    assert_pixel(pixel_at(drawn, x - 8, y + 8), red, 1);
    assert_pixel(pixel_at(drawn, x + 7, y - 7), red, 1);
}

static void distortion_turns_with_the_particle_and_the_view(void **state) {
    mote_world *world = shifted_world(shifting_effect(64, 10));
    picture drawn = draw_over(*state, backdrop, world, NULL);
    assert_square_at(&drawn, -10, 0);
    const mote_transform view = view_of(world, (mote_camera){.rotation = 90});
    drawn = draw_over(*state, backdrop, world, &view);
    assert_square_at(&drawn, 0, 10);
    mote_world_destroy(world);

    world = shifted_world(with_number(shifting_effect(64, 10), MOTE_PROP_ROTATION, -90));
    drawn = draw_over(*state, backdrop, world, NULL);
    assert_square_at(&drawn, 0, -10);
    mote_world_destroy(world);
}

static void distortions_add_up_by_alpha_and_spare_what_is_in_front(void **state) {
    mote_world *world = shifted_world(with_number(shifting_effect(64, 10), MOTE_PROP_ALPHA, 0.4));
    add_particle(world, shifting_effect(64, -10), 0, 0);
    picture drawn = draw_over(*state, backdrop, world, NULL);
    assert_square_at(&drawn, 6, 0);
    add_particle(world, still_effect(solid_atlas(white), 2), -20, 0);
    drawn = draw_over(*state, backdrop, world, NULL);
    assert_pixel(pixel_at(&drawn, -20, 0), white, 0);
    mote_world_destroy(world);
}

static void a_world_with_y_down_looks_the_same(void **state) {
    mote_world *up = material_world(false), *down = material_world(true);
    const picture expected = draw_over(*state, backdrop, up, NULL), drawn = draw_over(*state, backdrop, down, NULL);
    assert_in_range(count_differences(&drawn, &expected, 2), 0, 4);
    mote_world_destroy(up);
    mote_world_destroy(down);
}

static gl_spy count_draw(const fixture *s, mote_world *world) {
    spy = (gl_spy){0};
    fixture_draw(s, world, MOTE_LAYOUT_COMPACT);
    return spy;
}

static void the_passes_are_fixed_and_none_when_none_is_in_view(void **state) {
    fixture *s = *state;
    spy_on(s, (gl_spy){0}, (mote_gl_options){0});
    mote_world *world = busy_world(false);
    add_particle(world, glowing(8, 1), 5000, 0);
    add_particle(world, shifting_effect(8, 1), 0, 5000);
    gl_spy counts = count_draw(s, world);
    assert_int_equal(counts.screen_passes + counts.copies + counts.framebuffers + counts.programs, 0);
    for (int n = 0; n < 5; n++) {
        add_particle(world, glowing(8, 1 + n), (float)n, 0);
        add_particle(world, shifting_effect(8, 1 + n), 0, (float)n);
        counts = count_draw(s, world);
        assert_int_equal(counts.screen_passes, 12 + 1);
        assert_int_equal(counts.copies, 1);
    }
    mote_world_destroy(world);
}

static void the_scissor_and_the_stencil_are_obeyed_and_only_particles_write_the_stencil(void **state) {
    const fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    mote_world *world = world_of(glowing(16, 4));
    add_particle(world, shifting_effect(SIDE, 4), 0, 0);
    const picture whole = draw_over(s, backdrop, world, NULL);
    fixture_clear(s, backdrop);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, 0, 70, SIDE);
    gl->ClearStencil(1);
    gl->Clear(GL_STENCIL_BUFFER_BIT);
    gl->Enable(GL_STENCIL_TEST);
    gl->StencilFunc(GL_LEQUAL, 1, 0xFF);
    gl->StencilOp(GL_KEEP, GL_INCR, GL_INCR);
    gl->Scissor(0, 30, SIDE, SIDE);
    assert_true(mote_gl_draw(s->renderer, world, NULL));
    picture drawn = fixture_read(s);
    for (int n = 0; n < SIDE * SIDE; n++) {
        const int x = n % SIDE, row = n / SIDE;
        assert_pixel(drawn.at[row][x], x < 70 && row < SIDE - 30 ? whole.at[row][x] : backdrop, 0);
    }

    mote_world *cover = world_of(still_effect(solid_atlas(red), SIDE));
    gl->Disable(GL_SCISSOR_TEST);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    gl->StencilFunc(GL_EQUAL, 2, 0xFF);
    assert_true(mote_gl_draw(s->renderer, cover, NULL));
    drawn = fixture_read(s);
    assert_int_equal(count_drawn(&drawn), 16 * 16);
    mote_world_destroy(cover);
    mote_world_destroy(world);
}

static void a_viewport_is_a_picture_of_its_own(void **state) {
    const fixture *s = *state;
    mote_world *world = material_world(false);
    add_particle(world, shifting_effect(SIDE, 8), 0, 0);
    s->target.gl.Viewport(0, 0, 50, 60);
    const picture cornered = draw_over(s, backdrop, world, NULL);
    // A larger view leaves its light in the renderer's textures.
    s->target.gl.Viewport(0, 0, SIDE, SIDE);
    draw_over(s, white, world, NULL);
    s->target.gl.Viewport(21, 13, 50, 60);
    const picture moved = draw_over(s, backdrop, world, NULL);
    for (int n = 0; n < SIDE * SIDE; n++) {
        const int x = n % SIDE - 21, row = n / SIDE + 13;
        assert_pixel(moved.at[n / SIDE][n % SIDE], x >= 0 && row < SIDE ? cornered.at[row][x] : backdrop, 2);
    }
    s->target.gl.Viewport(-20, -20, 2 * SIDE, 2 * SIDE);
    draw_over(s, backdrop, world, NULL);
    s->target.gl.Viewport(0, 0, 0, 0);
    const picture none = draw_over(s, backdrop, world, NULL);
    assert_int_equal(count_drawn(&none), 0);
    mote_world_destroy(world);
}

static void a_range_has_its_own_passes_over_what_the_host_has_drawn(void **state) {
    const fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    mote_world *world = world_of(glowing(16, 4));
    add_particle(world, shifting_effect(64, 10), 0, 0);
    assert_true(mote_gl_prepare(s->renderer, world, NULL, NULL));
    mote_world_destroy(world);
    fixture_clear(s, backdrop);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(40, 40, 16, 16);
    fixture_clear(s, red);
    gl->Disable(GL_SCISSOR_TEST);
    assert_true(mote_gl_draw_batches(s->renderer, 1, 1, NULL));
    picture drawn = fixture_read(s);
    assert_square_at(&drawn, -10, 0);

    assert_true(mote_gl_draw_batches(s->renderer, 0, 1, NULL));
    drawn = fixture_read(s);
    assert_true(pixel_at(&drawn, 12, 0).r > backdrop.r + 30);
}

// Its edges fall between pixels, so that multisampling changes nothing.
static mote_world *boxy_world(void) {
    mote_world *world = shifted_world(shifting_effect(64, 10));
    add_particle(world, glowing(8, 2), 24, 24);
    return world;
}

static picture draw_on_format(const fixture *s, mote_world *world, GLenum format, int samples) {
    const GladGLContext *gl = &s->target.gl;
    GLuint framebuffers[2], buffers[2];
    gl->GenFramebuffers(2, framebuffers);
    gl->GenRenderbuffers(2, buffers);
    for (int n = 0; n < 2; n++) {
        gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffers[n]);
        gl->BindRenderbuffer(GL_RENDERBUFFER, buffers[n]);
        gl->RenderbufferStorageMultisample(GL_RENDERBUFFER, n * samples, format, SIDE, SIDE);
        gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, buffers[n]);
        assert_int_equal(gl->CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    }
    fixture_clear(s, backdrop);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
    fixture_draw(s, world, MOTE_LAYOUT_COMPACT);
    const GLuint chain[] = {framebuffers[1], framebuffers[0], s->target.framebuffer};
    for (int n = 0; n < 2; n++) {
        gl->BindFramebuffer(GL_READ_FRAMEBUFFER, chain[n]);
        gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, chain[n + 1]);
        gl->BlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, s->target.framebuffer);
    gl->DeleteFramebuffers(2, framebuffers);
    gl->DeleteRenderbuffers(2, buffers);
    return fixture_read(s);
}

static void every_framebuffer_gets_the_same_picture(void **state) {
    const fixture *s = *state;
    static const GLenum formats[] = {GL_RGBA8, GL_RGB8, GL_SRGB8_ALPHA8, GL_RGB10_A2, GL_RGBA16F, GL_RGB565};
    if (s->es && !s->target.gl.EXT_sRGB_write_control) {
        skip_because("this driver cannot turn off sRGB encoding");
    }
    s->target.gl.Disable(GL_FRAMEBUFFER_SRGB);
    mote_world *world = boxy_world();
    const picture expected = draw_over(s, backdrop, world, NULL);
    for (size_t n = 0; n < 2 * MOTE_COUNT_OF(formats); n++) {
        const picture drawn = draw_on_format(s, world, formats[n / 2], n % 2 ? 4 : 0);
        assert_int_equal(count_differences(&drawn, &expected, formats[n / 2] == GL_RGB565 ? 9 : 2), 0);
    }
    mote_world_destroy(world);
}

static void an_srgb_target_that_always_encodes_is_distorted_unchanged(void **state) {
    fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    gl->BindRenderbuffer(GL_RENDERBUFFER, s->target.color);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_SRGB8_ALPHA8, SIDE, SIDE);
    mote_world *world = boxy_world();
    const picture expected = draw_over(s, black, world, NULL);
    spy_on(s, (gl_spy){.only_extension = ""}, (mote_gl_options){0});
    const picture drawn = draw_over(s, black, world, NULL);
    assert_pixel(pixel_at(&drawn, -16, -4), pixel_at(&expected, -16, -4), 2);
    assert_pixel(pixel_at(&drawn, 32, 24), pixel_at(&expected, 32, 24), 2);
    mote_world_destroy(world);
}

// In a context of its own, whose default framebuffer stands for a window's.
static picture draw_on_window(const fixture *s, mote_world *world, EGLint alpha, EGLint samples) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             s->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             alpha,
                             EGL_SAMPLES,
                             samples,
                             EGL_NONE};
    EGLDisplay display = s->context.display;
    EGLConfig config;
    EGLint count;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &count) && count == 1);
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (const EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    EGLContext context = eglCreateContext(
        display, config, EGL_NO_CONTEXT,
        (const EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, s->es ? 0 : 3, EGL_NONE});
    assert_true(eglMakeCurrent(display, surface, surface, context));
    fixture window = {.target = s->target, .renderer = mote_gl_create(gl_context_find, NULL, NULL)};
    const picture drawn = fixture_capture(&window, world, MOTE_LAYOUT_COMPACT);
    mote_gl_destroy(window.renderer);
    assert_int_equal(s->target.gl.GetError(), GL_NO_ERROR);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, s->context.context));
    eglDestroyContext(display, context);
    eglDestroySurface(display, surface);
    return drawn;
}

static void a_window_gets_the_same_picture(void **state) {
    mote_world *world = boxy_world();
    const picture expected = draw_over(*state, backdrop, world, NULL);
    for (int variant = 0; variant < 4; variant++) {
        const picture drawn = draw_on_window(*state, world, variant % 2 * 8, variant / 2 * 4);
        assert_int_equal(count_differences(&drawn, &expected, 2), 0);
    }
    mote_world_destroy(world);
}

static void bytes_stand_in_where_half_floats_cannot_be_drawn_to(void **state) {
    fixture *s = *state;
    mote_world *world = shifted_world(shifting_effect(64, 32));
    add_particle(world, glowing(8, 2), 24, 24);
    const picture expected = draw_over(s, backdrop, world, NULL);
    spy_on(s, (gl_spy){.no_half_floats = true}, (mote_gl_options){0});
    const picture drawn = draw_over(s, backdrop, world, NULL);
    assert_int_equal(count_differences(&drawn, &expected, 5), 0);
    mote_world_destroy(world);
}

static void a_viewport_past_the_gpus_limit_is_reported_and_the_rest_is_drawn(void **state) {
    fixture *s = *state;
    mote_report report;
    mote_world *world = boxy_world();
    spy_on(s, (gl_spy){.max_texture_size = 64}, (mote_gl_options){0});
    fixture_clear(s, backdrop);
    assert_false(mote_gl_draw_with(s->renderer, world, NULL, &report));
    assert_contains(report.error, "96 x 96");
    const picture drawn = fixture_read(s);
    assert_int_equal(count_drawn(&drawn), 16 * 16 + 8 * 8);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(glow_falls_off_evenly_and_far),
        ON_GL(the_glow_of_a_moving_spark_does_not_flicker),
        ON_GL(glow_keeps_its_width_in_the_world),
        ON_GL(on_a_clear_target_glow_adds_light_and_no_alpha),
        ON_BOTH(distortion_turns_with_the_particle_and_the_view),
        ON_BOTH(distortions_add_up_by_alpha_and_spare_what_is_in_front),
        ON_GL(a_world_with_y_down_looks_the_same),
        ON_BOTH(the_passes_are_fixed_and_none_when_none_is_in_view),
        ON_BOTH(the_scissor_and_the_stencil_are_obeyed_and_only_particles_write_the_stencil),
        ON_BOTH(a_viewport_is_a_picture_of_its_own),
        ON_GL(a_range_has_its_own_passes_over_what_the_host_has_drawn),
        ON_BOTH(every_framebuffer_gets_the_same_picture),
        ON_ES(an_srgb_target_that_always_encodes_is_distorted_unchanged),
        ON_BOTH(a_window_gets_the_same_picture),
        ON_ES(bytes_stand_in_where_half_floats_cannot_be_drawn_to),
        ON_GL(a_viewport_past_the_gpus_limit_is_reported_and_the_rest_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
