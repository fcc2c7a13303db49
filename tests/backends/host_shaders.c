// A host's fragment functions, for the names in `material.shader`.
#include "backends/worlds.h"

static const pixel paint = {200, 100, 50, 255}, swapped = {50, 100, 200, 255};
static const char *const swap = "vec4 shade(mote_particle particle) { return particle.color.bgra; }";

static mote_effect *shaded(const char *name, double size) {
    mote_effect *effect = still_effect(solid_atlas(paint), size);
    set_value(effect, MOTE_PROP_SHADER, (mote_value){.text = name});
    return effect;
}

static pixel centre_of(const fixture *s, mote_world *world) {
    const picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    return pixel_at(&drawn, 0, 0);
}

static void a_function_sees_its_particle_and_its_uniforms(void **state) {
    const fixture *s = *state;
    const GladGLContext *gl = &s->target.gl;
    const GLuint program = mote_gl_set_shader(
        s->renderer, "probe",
        "uniform float gain;"
        "vec4 shade(mote_particle p) {"
        "    return p.place.x < 0.5 ? vec4(p.place, p.age * gain, 1.0) : vec4(p.custom, mote_picture(p.place).b, 1.0);"
        "}",
        NULL);
    gl->UseProgram(program);
    gl->Uniform1f(gl->GetUniformLocation(program, "gain"), 4);
    mote_world *world =
        world_of(with_number(with_number(shaded("probe", 64), MOTE_PROP_CUSTOM_X, 0.2), MOTE_PROP_CUSTOM_Y, 0.8));
    for (int layout = 0; layout < 2; layout++) {
        const picture drawn = fixture_capture(s, world, (mote_layout)layout);
        assert_pixel(pixel_at(&drawn, -16, -16), ((pixel){66, 193, 128, 255}), 1);
        assert_pixel(pixel_at(&drawn, 16, 0), ((pixel){51, 204, paint.b, 255}), 1);
    }
    mote_world_destroy(world);
}

static void only_its_own_name_is_changed_and_other_materials_still_apply(void **state) {
    const fixture *s = *state;
    mote_effect *effect = with_number(shaded("swap", 16), MOTE_PROP_GLOW, 1);
    set_atlas(effect, MOTE_PROP_MASK_IMAGE, atlas_of((const pixel[]){paint, {0}}, 2, 1));
    mote_world *world = world_of(effect);
    add_particle(world, shaded("unknown", 8), 40, 40);
    add_particle(world, shaded("", 8), -40, 40);
    assert_int_not_equal(mote_gl_set_shader(s->renderer, "swap", swap, NULL), 0);
    fixture_clear(s, (pixel){0, 0, 0, 255});
    fixture_draw(s, world, MOTE_LAYOUT_COMPACT);
    const picture drawn = fixture_read(s);
    assert_pixel(pixel_at(&drawn, 40, 40), paint, 1);
    assert_pixel(pixel_at(&drawn, -40, 40), paint, 1);
    assert_true(pixel_at(&drawn, -6, 0).b > 200 && pixel_at(&drawn, 6, 0).b < 50);
    assert_true(pixel_at(&drawn, -10, 0).b > 3 * pixel_at(&drawn, -10, 0).r);
    mote_world_destroy(world);
}

static void an_error_has_the_hosts_line_and_changes_nothing(void **state) {
    const fixture *s = *state;
    mote_report report;
    mote_world *world = world_of(shaded("swap", 8));
    mote_gl_set_shader(s->renderer, "swap", swap, NULL);
    assert_int_equal(
        mote_gl_set_shader(s->renderer, "swap", "vec4 shade(mote_particle p) {\n\n  return misspelt;\n}", &report), 0);
    assert_int_equal(report.status, MOTE_ERROR_RENDERER);
    assert_contains(report.error, "shader \"swap\"");
    assert_contains(report.error, "misspelt");
    assert_true(strstr(report.error, "0:3") || strstr(report.error, "0(3)"));
    assert_int_equal(mote_gl_set_shader(s->renderer, "swap", "", &report), 0);
    assert_contains(report.error, "shade'");
    assert_pixel(centre_of(s, world), swapped, 0);
    mote_world_destroy(world);
}

static void a_function_outlives_the_context_and_can_be_taken_away(void **state) {
    fixture *s = *state;
    mote_report report;
    mote_world *world = world_of(shaded("swap", 8));
    mote_gl_set_shader(s->renderer, "swap", swap, NULL);
    assert_pixel(centre_of(s, world), swapped, 0);
    gl_context_close(&s->context);
    mote_gl_context_lost(s->renderer);
    assert_int_equal(mote_gl_set_shader(s->renderer, "swap", swap, &report), 0);
    assert_contains(report.error, "mote_gl_rebuild");
    assert_true(gl_context_open(&s->context, s->es));
    assert_true(canvas_create(&s->target, gl_context_find, SIDE, SIDE, &report));
    assert_true(mote_gl_rebuild(s->renderer, &report));
    assert_pixel(centre_of(s, world), swapped, 0);

    assert_true(mote_gl_prepare(s->renderer, world, NULL, NULL));
    assert_int_equal(mote_gl_set_shader(s->renderer, "swap", NULL, &report), 0);
    assert_int_equal(report.status, MOTE_OK);
    assert_true(mote_gl_draw_batches(s->renderer, 0, 1, NULL));
    const picture drawn = fixture_read(s);
    assert_pixel(pixel_at(&drawn, 0, 0), paint, 0);
    mote_world_destroy(world);
}

static void misuse_is_refused(void **state) {
    fixture *s = *state;
    mote_report report;
    assert_int_equal(mote_gl_set_shader(NULL, "swap", swap, NULL), 0);
    assert_int_equal(mote_gl_set_shader(s->renderer, NULL, swap, NULL), 0);
    assert_int_equal(mote_gl_set_shader(s->renderer, "", swap, &report), 0);
    assert_contains(report.error, "a name");
    fixture_use(s, (mote_gl_options){.fragment_shader = "void main() { fragment = color; }"});
    assert_int_equal(mote_gl_set_shader(s->renderer, "swap", swap, &report), 0);
    assert_contains(report.error, "fragment_shader");
}

static bool create_and_draw(const mote_allocator *allocator, void *world) {
    mote_report report;
    mote_gl_options options = {sizeof options, allocator, .streaming = MOTE_GL_STREAM_COPY};
    mote_gl *renderer = mote_gl_create(gl_context_find, &options, &report);
    const bool drawn = renderer && mote_gl_set_shader(renderer, "swap", swap, &report) &&
                       mote_gl_draw_with(renderer, world, NULL, &report);
    assert_int_equal(report.status, drawn ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_gl_destroy(renderer);
    return drawn;
}

static void running_out_of_memory_is_reported(void **state) {
    (void)state;
    mote_effect *effect = shaded("swap", 8);
    set_atlas(effect, MOTE_PROP_MASK_IMAGE, loose_badge(false));
    mote_world *world = world_of(effect);
    test_each_allocation_failing(create_and_draw, world);
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_function_sees_its_particle_and_its_uniforms),
        ON_GL(only_its_own_name_is_changed_and_other_materials_still_apply),
        ON_BOTH(an_error_has_the_hosts_line_and_changes_nothing),
        ON_GL(a_function_outlives_the_context_and_can_be_taken_away),
        ON_GL(misuse_is_refused),
        ON_GL(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
