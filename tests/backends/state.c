// The host's GL state neither disturbs drawing nor is disturbed by it, and its clipping is obeyed.
#include "backends/worlds.h"

#include "base/memory.h"

static const GLenum common_switches[] = {GL_DEPTH_TEST, GL_CULL_FACE, GL_RASTERIZER_DISCARD, GL_POLYGON_OFFSET_FILL,
                                         GL_SAMPLE_ALPHA_TO_COVERAGE};
static const GLenum desktop_switches[] = {GL_COLOR_LOGIC_OP, GL_PRIMITIVE_RESTART, GL_FRAMEBUFFER_SRGB,
                                          GL_POLYGON_SMOOTH, GL_CLIP_DISTANCE2};
static const GLenum settings[] = {
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_ELEMENT_ARRAY_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_READ_BUFFER,
    GL_SCISSOR_TEST,
    GL_SCISSOR_BOX,
    GL_STENCIL_WRITEMASK,
    GL_STENCIL_BACK_WRITEMASK,
    GL_ACTIVE_TEXTURE,
    GL_TEXTURE_BINDING_2D,
    GL_SAMPLER_BINDING,
    GL_BLEND,
    GL_BLEND_SRC_RGB,
    GL_BLEND_DST_RGB,
    GL_BLEND_SRC_ALPHA,
    GL_BLEND_DST_ALPHA,
    GL_BLEND_EQUATION_RGB,
    GL_BLEND_EQUATION_ALPHA,
    GL_COLOR_WRITEMASK,
    GL_DEPTH_WRITEMASK,
    GL_VIEWPORT,
    GL_UNPACK_ALIGNMENT,
    GL_UNPACK_ROW_LENGTH,
    GL_UNPACK_SKIP_ROWS,
    GL_UNPACK_SKIP_PIXELS,
};

enum {
    UNITS = 5
};

typedef struct snapshot {
    GLint settings[MOTE_COUNT_OF(settings)][4];
    GLint common[MOTE_COUNT_OF(common_switches)], desktop[MOTE_COUNT_OF(desktop_switches)];
    GLint polygon_mode[2];
    GLint textures[UNITS], samplers[UNITS];
} snapshot;

static snapshot take_snapshot(const fixture *s) {
    const GladGLContext *gl = &s->target.gl;
    snapshot shot = {0};
    for (size_t i = 0; i < MOTE_COUNT_OF(settings); i++) {
        gl->GetIntegerv(settings[i], shot.settings[i]);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(common_switches); i++) {
        shot.common[i] = gl->IsEnabled(common_switches[i]);
    }
    for (size_t i = 0; !s->es && i < MOTE_COUNT_OF(desktop_switches); i++) {
        shot.desktop[i] = gl->IsEnabled(desktop_switches[i]);
    }
    if (!s->es) {
        gl->GetIntegerv(GL_POLYGON_MODE, shot.polygon_mode);
    }
    GLint active;
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < UNITS; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GetIntegerv(GL_TEXTURE_BINDING_2D, &shot.textures[unit]);
        gl->GetIntegerv(GL_SAMPLER_BINDING, &shot.samplers[unit]);
    }
    gl->ActiveTexture((GLenum)active);
    return shot;
}

static void bind_strange_objects(const GladGLContext *gl) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER};
    GLuint name;
    gl->GenVertexArrays(1, &name);
    gl->BindVertexArray(name);
    for (size_t i = 0; i < MOTE_COUNT_OF(targets); i++) {
        gl->GenBuffers(1, &name);
        gl->BindBuffer(targets[i], name);
    }
    for (GLuint unit = 0; unit <= 3; unit++) {
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->GenTextures(1, &name);
        gl->BindTexture(GL_TEXTURE_2D, name);
        gl->GenSamplers(1, &name);
        gl->BindSampler(unit, name);
    }
}

static void set_strange_state(const fixture *s) {
    const GladGLContext *gl = &s->target.gl;
    bind_strange_objects(gl);
    for (size_t i = 0; i < MOTE_COUNT_OF(common_switches); i++) {
        gl->Enable(common_switches[i]);
    }
    gl->DepthFunc(GL_NEVER);
    gl->CullFace(GL_FRONT_AND_BACK);
    gl->ColorMask(GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
    gl->BlendEquationSeparate(GL_FUNC_REVERSE_SUBTRACT, GL_MIN);
    gl->BlendFuncSeparate(GL_DST_COLOR, GL_SRC_COLOR, GL_DST_ALPHA, GL_CONSTANT_ALPHA);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 8);
    gl->PixelStorei(GL_UNPACK_ROW_LENGTH, 999);
    gl->PixelStorei(GL_UNPACK_SKIP_ROWS, 7);
    gl->PixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
    if (!s->es) {
        for (size_t i = 0; i < MOTE_COUNT_OF(desktop_switches); i++) {
            gl->Enable(desktop_switches[i]);
        }
        gl->LogicOp(GL_XOR);
        gl->PrimitiveRestartIndex(1);
        gl->PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    }
}

static void draw_amid_strange_state(fixture *s, mote_world *world, mote_layout layout) {
    picture plain = fixture_capture(s, world, layout);
    assert_true(count_drawn(&plain) > 1000);
    fixture_clear(s, backdrop);

    mote_gl *other = mote_gl_create(gl_context_find, NULL, NULL);
    s->target.gl.UseProgram(mote_gl_program(other, MOTE_LAYOUT_QUADS));
    set_strange_state(s);
    s->target.gl.ReadBuffer(GL_NONE);
    s->target.gl.Scissor(1, 2, 3, 4);
    s->target.gl.StencilMaskSeparate(GL_FRONT, 0x12);
    s->target.gl.StencilMaskSeparate(GL_BACK, 0x34);
    snapshot before = take_snapshot(s);
    // A new renderer, so that destroying, creating and uploading all meet that state too.
    fixture_use(s, (mote_gl_options){0});
    fixture_draw(s, world, layout);
    snapshot after = take_snapshot(s);

    assert_memory_equal(&before, &after, sizeof before);
    s->target.gl.ReadBuffer(GL_COLOR_ATTACHMENT0);
    picture amid = fixture_read(s);
    assert_int_equal(count_differences(&plain, &amid, 0), 0);
    mote_gl_destroy(other);
    mote_world_destroy(world);
}

static void strange_state_and_compact_records_leave_each_other_alone(void **state) {
    draw_amid_strange_state(*state, busy_world(false), MOTE_LAYOUT_COMPACT);
}

static void strange_state_and_quads_leave_each_other_alone(void **state) {
    draw_amid_strange_state(*state, busy_world(false), MOTE_LAYOUT_QUADS);
}

static void strange_state_and_materials_leave_each_other_alone(void **state) {
    draw_amid_strange_state(*state, material_world(false), MOTE_LAYOUT_COMPACT);
}

static void reset_state_draws_the_same_and_leaves_initial_values(void **state) {
    fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    snapshot initial = take_snapshot(s);
    mote_world *world = material_world(false);
    picture plain = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    fixture_clear(s, backdrop);
    set_strange_state(s);
    fixture_use(s, (mote_gl_options){.reset_state = true});
    fixture_draw(s, world, MOTE_LAYOUT_COMPACT);
    picture amid = fixture_read(s);
    assert_int_equal(count_differences(&plain, &amid, 0), 0);

    gl->Disable(GL_POLYGON_OFFSET_FILL); // which mote has no need to change
    snapshot after = take_snapshot(s);
    assert_memory_equal(&initial, &after, sizeof after);
    mote_world_destroy(world);
}

// Draws white everywhere that it may, and expects it in this box of GL's window coordinates alone.
static void assert_drawing_is_confined_to(const fixture *s, int left, int bottom, int width, int height) {
    const pixel white = {255, 255, 255, 255};
    mote_world *world = world_of(still_effect(solid_atlas(white), 4 * SIDE));
    assert_true(mote_gl_draw(s->renderer, world, NULL));
    picture drawn = fixture_read(s);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool inside = x >= left && x < left + width && y >= bottom && y < bottom + height;
            assert_pixel(drawn.at[SIDE - 1 - y][x], inside ? white : backdrop, 0);
        }
    }
    mote_world_destroy(world);
}

static void the_viewport_is_obeyed(void **state) {
    const fixture *s = *state;
    fixture_clear(s, backdrop);
    s->target.gl.Viewport(10, 20, 30, 40);
    assert_drawing_is_confined_to(s, 10, 20, 30, 40);
}

static void the_scissor_and_the_stencil_are_obeyed(void **state) {
    const fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    fixture_clear(s, backdrop);
    gl->Enable(GL_SCISSOR_TEST);
    gl->Scissor(0, 0, 50, 60);
    gl->ClearStencil(1);
    gl->Clear(GL_STENCIL_BUFFER_BIT);
    gl->Enable(GL_STENCIL_TEST);
    gl->StencilFunc(GL_EQUAL, 1, 0xFF);
    gl->Scissor(20, 10, SIDE, SIDE);
    assert_drawing_is_confined_to(s, 20, 10, 30, 50);
}

static void a_view_moves_and_zooms_the_picture(void **state) {
    const fixture *s = *state;
    const pixel red = {255, 0, 0, 255};
    mote_world *world = mote_world_create(NULL);
    add_particle(world, still_effect(solid_atlas(red), 4), 1000, 505);
    mote_camera camera = {sizeof camera, .x = 990, .y = 500, .width = SIDE, .height = SIDE, .zoom = 1.5f, .density = 2};
    mote_transform view;
    assert_true(mote_world_make_view(world, &camera, &view));
    fixture_clear(s, backdrop);
    assert_true(mote_gl_draw(s->renderer, world, &view));

    picture drawn = fixture_read(s);
    assert_int_equal(count_drawn(&drawn), 12 * 12);
    assert_pixel(drawn.at[SIDE / 2 - 15 - 6][SIDE / 2 + 30 - 6], red, 0);
    assert_pixel(drawn.at[SIDE / 2 - 15 + 5][SIDE / 2 + 30 + 5], red, 0);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(strange_state_and_compact_records_leave_each_other_alone),
        ON_BOTH(strange_state_and_quads_leave_each_other_alone),
        ON_BOTH(strange_state_and_materials_leave_each_other_alone),
        ON_BOTH(reset_state_draws_the_same_and_leaves_initial_values),
        ON_BOTH(the_viewport_is_obeyed),
        ON_BOTH(the_scissor_and_the_stencil_are_obeyed),
        ON_BOTH(a_view_moves_and_zooms_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
