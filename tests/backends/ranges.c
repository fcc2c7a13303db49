// Preparing a world once, and drawing ranges of its batches between the host's own drawing.
#include "backends/spy.h"
#include "backends/worlds.h"

static const pixel red = {255, 0, 0, 255};
static const pixel green = {0, 255, 0, 255};
static const pixel white = {255, 255, 255, 255};

static size_t prepare(const fixture *s, mote_world *world, mote_layout layout) {
    const mote_transform view = {2.0f / SIDE, 0, 0, 2.0f / SIDE, 0, 0};
    mote_draw_options options = {.size = sizeof options, .view = &view, .layout = layout};
    assert_true(mote_gl_prepare(s->renderer, world, &options, NULL));
    size_t count = 0;
    for (mote_batch batch; mote_world_get_batch(world, count, &batch, sizeof batch);) {
        count++;
    }
    return count;
}

static void batches_one_by_one_make_the_whole_picture(void **state) {
    fixture *s = *state;
    mote_world *world = busy_world(false);
    for (int variant = 0; variant < 4; variant++) {
        mote_layout layout = (mote_layout)(variant % 2);
        fixture_use(s, (mote_gl_options){.streaming = variant / 2 ? MOTE_GL_STREAM_ORPHAN : MOTE_GL_STREAM_BEST});
        picture whole = fixture_capture(s, world, layout);
        fixture_clear(s, backdrop);
        size_t count = prepare(s, world, layout);
        picture drawn = fixture_read(s);
        assert_int_equal(count_drawn(&drawn), 0);
        assert_true(count >= 4);
        for (size_t i = 0; i < count; i++) {
            assert_true(mote_gl_draw_batches(s->renderer, i, 1, NULL));
        }
        drawn = fixture_read(s);
        assert_true(count_drawn(&drawn) > 1000);
        assert_int_equal(count_differences(&drawn, &whole, 0), 0);
    }
    mote_world_destroy(world);
}

// A second renderer stands in for the host's batcher, with a program, buffers and textures of its own.
static void the_hosts_sprite_lies_between_two_batches(void **state) {
    fixture *s = *state;
    mote_gl *host =
        mote_gl_create(gl_context_find, &(mote_gl_options){sizeof(mote_gl_options), .reset_state = true}, NULL);
    mote_world *sprite = world_of(still_effect(solid_atlas(white), 20));
    mote_world *world = world_of(still_effect(solid_atlas(red), 30));
    add_particle(world, still_effect(solid_atlas(green), 10), 0, 0);
    fixture_use(s, (mote_gl_options){.reset_state = true});
    assert_int_equal(prepare(s, world, MOTE_LAYOUT_COMPACT), 2);
    mote_world_destroy(world);

    fixture_clear(s, backdrop);
    assert_true(mote_gl_draw_batches(s->renderer, 0, 1, NULL));
    assert_true(mote_gl_draw(host, sprite, NULL));
    assert_true(mote_gl_draw_batches(s->renderer, 1, SIZE_MAX, NULL));
    picture drawn = fixture_read(s);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2], green, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + 7], white, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + 12], red, 0);
    mote_world_destroy(sprite);
    mote_gl_destroy(host);
}

static void a_thousand_draws_neither_upload_nor_query(void **state) {
    fixture *s = *state;
    spy_on(s, (gl_spy){0}, (mote_gl_options){.streaming = MOTE_GL_STREAM_ORPHAN, .reset_state = true});
    mote_world *world = busy_world(false);
    size_t count = prepare(s, world, MOTE_LAYOUT_COMPACT);
    assert_true(spy.buffer_writes > 0 && spy.texture_writes > 0);

    spy = (gl_spy){0};
    size_t requests = s->memory.requests;
    for (size_t i = 0; i < 1000; i++) {
        assert_true(mote_gl_draw_batches(s->renderer, i % count, 1, NULL));
    }
    assert_int_equal(fixture_counters(s).draw_calls, 1000);
    assert_int_equal(spy.buffer_writes + spy.texture_writes, 0);
    prepare(s, world, MOTE_LAYOUT_COMPACT);
    assert_int_equal(spy.queries, 0);
    assert_int_equal(s->memory.requests, requests);
    mote_world_destroy(world);
}

static void assert_nothing_is_prepared(const fixture *s) {
    mote_report report;
    assert_false(mote_gl_draw_batches(s->renderer, 0, 1, &report));
    assert_contains(report.error, "no batches are prepared");
}

static void ranges_are_cut_short_and_stale_batches_are_refused(void **state) {
    const fixture *s = *state;
    mote_world *world = mote_world_create(NULL);
    assert_nothing_is_prepared(s);
    assert_int_equal(prepare(s, world, MOTE_LAYOUT_COMPACT), 0);
    assert_true(mote_gl_draw_batches(s->renderer, 0, 1, NULL));

    add_particle(world, still_effect(solid_atlas(red), 10), 0, 0);
    prepare(s, world, MOTE_LAYOUT_COMPACT);
    assert_true(mote_gl_draw_batches(s->renderer, 1, 1, NULL));
    assert_true(mote_gl_draw_batches(s->renderer, SIZE_MAX, SIZE_MAX, NULL));
    assert_int_equal(fixture_counters(s).draw_calls, 0);

    assert_true(mote_gl_draw(s->renderer, world, NULL));
    assert_nothing_is_prepared(s);
    prepare(s, world, MOTE_LAYOUT_COMPACT);
    assert_false(mote_gl_prepare(s->renderer, NULL, NULL, NULL));
    assert_nothing_is_prepared(s);
    prepare(s, world, MOTE_LAYOUT_COMPACT);
    assert_true(mote_gl_rebuild(s->renderer, NULL));
    assert_nothing_is_prepared(s);
    assert_false(mote_gl_draw_batches(NULL, 0, 1, NULL));
    mote_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(batches_one_by_one_make_the_whole_picture),
        ON_BOTH(the_hosts_sprite_lies_between_two_batches),
        ON_BOTH(a_thousand_draws_neither_upload_nor_query),
        ON_GL(ranges_are_cut_short_and_stale_batches_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
