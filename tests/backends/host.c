// What a host may bring to the GL renderer: a shader, textures, an allocator, an old driver, a lost context.
#include "backends/spy.h"
#include "backends/worlds.h"

static const pixel paint = {200, 100, 50, 255};

static void a_fragment_shader_takes_uniforms_in_both_layouts(void **state) {
    fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    char source[] = "uniform float dim; void main() { fragment = vec4((page_texel(uv) * color).bgr * dim, 1.0); }";
    fixture_use(s, (mote_gl_options){.fragment_shader = source});
    mote_world *world = world_of(still_effect(solid_atlas(paint), 8));
    for (int layout = 0; layout < 2; layout++) {
        GLuint program = mote_gl_program(s->renderer, (mote_layout)layout);
        gl->UseProgram(program);
        gl->Uniform1f(gl->GetUniformLocation(program, "dim"), 0.5f);
        picture drawn = fixture_capture(s, world, (mote_layout)layout);
        assert_pixel(drawn.at[SIDE / 2][SIDE / 2], ((pixel){25, 50, 100, 255}), 1);
    }
    mote_world_destroy(world);
}

static void a_broken_shader_is_reported(void **state) {
    (void)state;
    mote_report report;
    mote_gl_options options = {sizeof options, .fragment_shader = "void main() {\n fragment = misspelt;\n}"};
    assert_null(mote_gl_create(gl_context_find, &options, &report));
    assert_int_equal(report.status, MOTE_ERROR_RENDERER);
    assert_contains(report.error, "fragment shader");
    assert_contains(report.error, "misspelt");
}

static void a_hosts_texture_draws_in_either_form(void **state) {
    const fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    const pixel forms[] = {{200, 100, 50, 128}, {100, 50, 25, 128}};
    for (int variant = 0; variant < 4; variant++) {
        GLuint name;
        gl->GenTextures(1, &name);
        gl->BindTexture(GL_TEXTURE_2D, name);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &forms[variant % 2]);
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        mote_picture own = {sizeof own, .texture = (void *)(uintptr_t)name, 1, 1, .premultiplied = variant % 2};
        mote_world *world = world_of(still_effect(mote_atlas_create(&own, NULL, 0, NULL, NULL), 8));

        fixture_clear(s, backdrop);
        mote_draw_options options = {.size = sizeof options, .straight_alpha = variant / 2};
        assert_true(mote_gl_draw_with(s->renderer, world, &options, NULL));
        picture drawn = fixture_read(s);
        assert_pixel(drawn.at[SIDE / 2][SIDE / 2], ((pixel){116, 82, 73, 255}), 2);
        mote_world_destroy(world);
        assert_true(gl->IsTexture(name));
    }
    assert_int_equal(fixture_counters(s).texture_uploads, 0);
}

static void a_lost_context_is_rebuilt(void **state) {
    fixture *s = *state;
    mote_report report;
    mote_world *world = busy_world(false);
    char source[] = "void main() { fragment = (page_texel(uv) * color).gbra; }";
    fixture_use(s, (mote_gl_options){.fragment_shader = source});
    memset(source, 0, sizeof source);
    picture before = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);

    gl_context_close(&s->context);
    mote_gl_context_lost(s->renderer);
    assert_false(mote_gl_draw_with(s->renderer, world, NULL, &report));
    assert_contains(report.error, "mote_gl_rebuild");
    assert_false(mote_gl_rebuild(s->renderer, &report));
    assert_contains(report.error, "no OpenGL context");

    assert_true(gl_context_open(&s->context, s->es));
    assert_true(canvas_create(&s->target, gl_context_find, SIDE, SIDE, &report));
    assert_true(mote_gl_rebuild(s->renderer, &report));
    picture after = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_true(count_drawn(&after) > 1000);
    assert_int_equal(count_differences(&before, &after, 0), 0);
    mote_world_destroy(world);
}

static bool create_and_draw(const mote_allocator *allocator, void *world) {
    mote_report report;
    mote_gl_options options = {sizeof options, allocator, .fragment_shader = "void main() { fragment = color; }"};
    mote_gl *renderer = mote_gl_create(gl_context_find, &options, &report);
    bool drawn = renderer && mote_gl_draw_with(renderer, world, NULL, &report);
    assert_int_equal(report.status, drawn ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_gl_destroy(renderer);
    return drawn;
}

static void running_out_of_memory_is_reported(void **state) {
    (void)state;
    mote_world *world = busy_world(false);
    test_each_allocation_failing(create_and_draw, world);
    mote_world_destroy(world);
}

static void misuse_is_refused(void **state) {
    const fixture *s = *state;
    mote_report report;
    mote_world *world = mote_world_create(NULL);
    assert_null(mote_gl_create(NULL, NULL, &report));
    assert_null(mote_gl_create(gl_context_find, &(mote_gl_options){0}, &report));
    assert_contains(report.error, "size");
    assert_false(mote_gl_draw_with(s->renderer, world, &(mote_draw_options){0}, &report));
    assert_contains(report.error, "size");
    assert_false(mote_gl_draw(s->renderer, NULL, NULL));
    assert_false(mote_gl_draw(NULL, world, NULL));

    assert_true(mote_gl_draw(s->renderer, world, NULL));
    assert_int_equal(fixture_counters(s).draw_calls, 0);
    mote_world_destroy(world);
}

static void the_oldest_driver_orphans_and_an_older_one_is_refused(void **state) {
    fixture *s = *state;
    mote_report report;
    mote_world *world = busy_world(false);
    picture expected = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);

    spy_on(s, (gl_spy){s->es ? "OpenGL ES 3.0" : "3.3", .only_extension = ""}, (mote_gl_options){0});
    mote_gl_options persistent = {sizeof persistent, .streaming = MOTE_GL_STREAM_PERSISTENT};
    assert_null(mote_gl_create(spy_find, &persistent, &report));
    assert_contains(report.error, "MOTE_GL_STREAM_BEST");

    spy.version = s->es ? "OpenGL ES 2.0" : "3.2";
    assert_null(mote_gl_create(spy_find, NULL, &report));
    assert_contains(report.error, spy.version);

    assert_int_equal(fixture_counters(s).streaming, MOTE_GL_STREAM_ORPHAN);
    picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(count_differences(&drawn, &expected, 0), 0);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_fragment_shader_takes_uniforms_in_both_layouts),
        ON_BOTH(a_broken_shader_is_reported),
        ON_BOTH(a_hosts_texture_draws_in_either_form),
        ON_BOTH(a_lost_context_is_rebuilt),
        ON_GL(running_out_of_memory_is_reported),
        ON_GL(misuse_is_refused),
        ON_BOTH(the_oldest_driver_orphans_and_an_older_one_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
