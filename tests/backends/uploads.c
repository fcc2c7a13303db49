// Pages are uploaded once, changes alone after that, and a page that GL refuses is not tried again.
#include "backends/spy.h"
#include "backends/worlds.h"

static const pixel red = {255, 0, 0, 255};
static const pixel green = {0, 255, 0, 255};

static void a_new_frame_uploads_only_itself(void **state) {
    spy_on(*state, (gl_spy){0}, (mote_gl_options){0});
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(256, NULL);
    mote_world *world = mote_world_create(NULL);
    add_shared_particle(world, dynamic, red, -20);
    fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(spy.texels_written, 256 * 256);

    spy.texels_written = 0;
    add_shared_particle(world, dynamic, green, 0);
    add_shared_particle(world, dynamic, red, 20);
    picture drawn = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(spy.texels_written, 2 * 4 * 4); // each is 2 x 2, and its padding
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 - 20], red, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2], green, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + 20], red, 0);
    assert_int_equal(fixture_counters(*state).textures, 1);
    assert_int_equal(fixture_counters(*state).draw_calls, 2);
    mote_world_destroy(world);
    mote_dynamic_atlas_destroy(dynamic);
}

static void more_changes_than_a_page_remembers_upload_all_of_it(void **state) {
    spy_on(*state, (gl_spy){0}, (mote_gl_options){0});
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(128, NULL);
    mote_world *world = mote_world_create(NULL);
    add_shared_particle(world, dynamic, red, 0);
    fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    for (int count = 64; count <= 65; count++) {
        float x = count == 64 ? -20 : 20;
        spy.texels_written = 0;
        for (int i = 0; i < count; i++) {
            add_shared_particle(world, dynamic, green, i == 0 ? x : 40);
        }
        picture drawn = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
        assert_int_equal(spy.texels_written, count == 64 ? 64 * 4 * 4 : 128 * 128);
        assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + (int)x], green, 0);
    }
    mote_world_destroy(world);
    mote_dynamic_atlas_destroy(dynamic);
}

// Adds a red particle on a page of 128, which the driver is to refuse.
static void assert_reported_once(fixture *s, mote_world *world, const char *message) {
    mote_report report;
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(128, NULL);
    add_shared_particle(world, dynamic, red, -20);
    mote_dynamic_atlas_destroy(dynamic);
    assert_false(mote_gl_draw_with(s->renderer, world, NULL, &report));
    assert_int_equal(report.status, MOTE_ERROR_RENDERER);
    assert_contains(report.error, message);

    size_t requests = s->memory.requests;
    int writes = spy.texture_writes;
    picture drawn = fixture_capture(s, world, MOTE_LAYOUT_QUADS);
    assert_int_equal(s->memory.requests, requests);
    assert_int_equal(spy.texture_writes, writes);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 - 20], backdrop, 0);
}

static void a_page_past_the_gpus_limit_is_reported_once_and_the_rest_is_drawn(void **state) {
    spy_on(*state, (gl_spy){.max_texture_size = 64}, (mote_gl_options){0});
    mote_world *world = world_of(still_effect(solid_atlas(green), 8));
    assert_reported_once(*state, world, "128 x 128 is past this GPU's limit of 64");
    picture drawn = fixture_read(*state);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2], green, 0);
    mote_world_destroy(world);
}

static void a_gpu_out_of_memory_is_reported_once_and_tried_again_after_a_rebuild(void **state) {
    fixture *s = *state;
    spy_on(s, (gl_spy){.out_of_texture_memory = true}, (mote_gl_options){0});
    mote_world *world = mote_world_create(NULL);
    assert_reported_once(s, world, "no memory");
    assert_int_equal(fixture_counters(s).textures, 0);

    spy.out_of_texture_memory = false;
    assert_true(mote_gl_rebuild(s->renderer, NULL));
    picture drawn = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 - 20], red, 0);
    mote_world_destroy(world);
}

static void a_pending_error_of_the_hosts_is_passed_on_as_a_warning(void **state) {
    const fixture *s = *state;
    mote_report report;
    mote_world *world = world_of(still_effect(solid_atlas(green), 8));
    s->target.gl.Enable(GL_RGBA);
    assert_true(mote_gl_draw_with(s->renderer, world, NULL, &report));
    assert_contains(report.warnings, "0x0500");
    mote_world_destroy(world);
}

// Each new page is likely to be given the address of the one before, unless the renderer's watch prevents it.
static void a_texture_goes_with_its_page(void **state) {
    for (int round = 0; round < 20; round++) {
        pixel color = {(uint8_t)(round * 10), 0, 0, 255};
        mote_world *world = world_of(still_effect(solid_atlas(color), 8));
        picture drawn = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
        assert_pixel(drawn.at[SIDE / 2][SIDE / 2], color, 0);
        assert_int_equal(fixture_counters(*state).textures, 1);
        mote_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(a_new_frame_uploads_only_itself),
        ON_GL(more_changes_than_a_page_remembers_upload_all_of_it),
        ON_BOTH(a_page_past_the_gpus_limit_is_reported_once_and_the_rest_is_drawn),
        ON_BOTH(a_gpu_out_of_memory_is_reported_once_and_tried_again_after_a_rebuild),
        ON_GL(a_pending_error_of_the_hosts_is_passed_on_as_a_warning),
        ON_GL(a_texture_goes_with_its_page),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
