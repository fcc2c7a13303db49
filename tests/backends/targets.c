// Targets other than plain RGBA8: sRGB, and several draw buffers.
#include "backends/spy.h"
#include "backends/worlds.h"

static void make_target_srgb(const fixture *s) {
    const GladGLContext *gl = &s->target.gl;
    gl->BindRenderbuffer(GL_RENDERBUFFER, s->target.color);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_SRGB8_ALPHA8, SIDE, SIDE);
    assert_int_equal(gl->CheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
}

static pixel draw_over_black(const fixture *s, pixel color, mote_blend blend, bool straight_alpha) {
    mote_effect *effect = still_effect(solid_atlas(color), 8);
    set_number(effect, MOTE_PROP_BLEND, blend);
    mote_world *world = world_of(effect);
    mote_draw_options options = {.size = sizeof options, .straight_alpha = straight_alpha};
    fixture_clear(s, (pixel){0, 0, 0, 255});
    assert_true(mote_gl_draw_with(s->renderer, world, &options, NULL));
    mote_world_destroy(world);
    return fixture_read(s).at[SIDE / 2][SIDE / 2];
}

static const pixel paint = {188, 128, 8, 255};
static const pixel half_white = {255, 255, 255, 128};

static void an_srgb_target_gets_colours_as_written(void **state) {
    fixture *s = *state;
    if (s->es && !s->target.gl.EXT_sRGB_write_control) {
        skip_because("this driver cannot turn off sRGB encoding");
    }
    make_target_srgb(s);
    for (int reset = 0; reset < 2; reset++) {
        fixture_use(s, (mote_gl_options){.reset_state = reset});
        s->target.gl.Enable(GL_FRAMEBUFFER_SRGB);
        assert_pixel(draw_over_black(s, paint, MOTE_BLEND_NORMAL, false), paint, 0);
        assert_pixel(draw_over_black(s, half_white, MOTE_BLEND_NORMAL, false), ((pixel){128, 128, 128, 255}), 1);
        assert_int_equal(s->target.gl.IsEnabled(GL_FRAMEBUFFER_SRGB), s->es || !reset);
    }
}

static void where_encoding_cannot_be_turned_off_the_shader_undoes_it(void **state) {
    fixture *s = *state;
    const char *shaders[] = {NULL, "void main() { fragment = page_texel(uv) * color; return; } // the host's"};
    for (int variant = 0; variant < 4; variant++) {
        if (variant == 2) {
            make_target_srgb(s);
        }
        spy_on(s, (gl_spy){.only_extension = ""},
               (mote_gl_options){.fragment_shader = shaders[variant % 2], .reset_state = variant % 2});
        assert_pixel(draw_over_black(s, paint, MOTE_BLEND_NORMAL, false), paint, 1);
        assert_pixel(draw_over_black(s, paint, MOTE_BLEND_NORMAL, true), paint, 1);
        assert_pixel(draw_over_black(s, paint, MOTE_BLEND_ADDITIVE, false), paint, 1);
        uint8_t grey = variant < 2 ? 128 : 188; // blended in linear light
        for (int straight = 0; straight < 2; straight++) {
            assert_pixel(draw_over_black(s, half_white, MOTE_BLEND_NORMAL, straight), ((pixel){grey, grey, grey, 255}),
                         1);
        }
    }
}

static GLint second_buffer(const GladGLContext *gl, GLenum name) {
    GLint values[4] = {0};
    gl->GetIntegeri_v(name, 1, values);
    return values[0];
}

static void assert_second_buffer_is_left_alone(fixture *s, gl_spy driver) {
    const GladGLContext *gl = &s->target.gl;
    mote_world *world = busy_world(false);
    picture expected = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    spy_on(s, driver, (mote_gl_options){0});
    gl->Enablei(GL_BLEND, 1);
    gl->ColorMaski(1, GL_FALSE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->BlendFuncSeparatei(1, GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_CONSTANT_ALPHA);
    gl->BlendEquationSeparatei(1, GL_MIN, GL_MAX);
    picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);

    assert_int_equal(count_differences(&drawn, &expected, 0), 0);
    assert_true(gl->IsEnabledi(GL_BLEND, 1) && !gl->IsEnabledi(GL_BLEND, 0));
    assert_int_equal(second_buffer(gl, GL_COLOR_WRITEMASK), GL_FALSE);
    assert_int_equal(second_buffer(gl, GL_BLEND_SRC_RGB), GL_DST_COLOR);
    assert_int_equal(second_buffer(gl, GL_BLEND_DST_ALPHA), GL_CONSTANT_ALPHA);
    assert_int_equal(second_buffer(gl, GL_BLEND_EQUATION_RGB), GL_MIN);
    assert_int_equal(second_buffer(gl, GL_BLEND_EQUATION_ALPHA), GL_MAX);
    mote_world_destroy(world);
}

static void other_draw_buffers_keep_their_blending(void **state) {
    fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    if (!gl->BlendFuncSeparatei) {
        skip_because("this driver has one blend for all draw buffers");
    }
    assert_second_buffer_is_left_alone(s, (gl_spy){.only_extension = ""});
    if (gl->ARB_draw_buffers_blend) {
        assert_second_buffer_is_left_alone(s, (gl_spy){"3.3", .only_extension = "GL_ARB_draw_buffers_blend"});
    }
    if (gl->OES_draw_buffers_indexed) {
        assert_second_buffer_is_left_alone(s,
                                           (gl_spy){"OpenGL ES 3.0", .only_extension = "GL_OES_draw_buffers_indexed"});
    }
    if (gl->EXT_draw_buffers_indexed) {
        assert_second_buffer_is_left_alone(s,
                                           (gl_spy){"OpenGL ES 3.0", .only_extension = "GL_EXT_draw_buffers_indexed"});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(an_srgb_target_gets_colours_as_written),
        ON_ES(where_encoding_cannot_be_turned_off_the_shader_undoes_it),
        ON_BOTH(other_draw_buffers_keep_their_blending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
