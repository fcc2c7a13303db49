// The SDL_Renderer backend against the GL one. sdl2.c and sdl3.c each compile this against their own SDL.
#ifndef MOTE_TESTS_SDL_SUITE_H
#define MOTE_TESTS_SDL_SUITE_H

#include "backends/sdl/versions.h"
#include "backends/worlds.h"
#include "mote/sdl.h"

#ifdef MOTE_SDL3
#define set_viewport SDL_SetRenderViewport
#define set_clip SDL_SetRenderClipRect
#define fill_rect SDL_RenderFillRect
#else
#define fill_rect SDL_RenderFillRectF
#define set_viewport SDL_RenderSetViewport
#define set_clip SDL_RenderSetClipRect
#endif

typedef struct sdl_fixture {
    SDL_Window *window;
    SDL_Renderer *renderer;
    mote_sdl *sdl;
    test_allocator memory;
    bool software;
} sdl_fixture;

static void open_sdl(sdl_fixture *s, const char *driver) {
    *s = (sdl_fixture){.software = strcmp(driver, "software") == 0};
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, driver, SDL_HINT_OVERRIDE);
#ifdef MOTE_SDL3
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    assert_true(SDL_Init(SDL_INIT_VIDEO));
    SDL_CreateWindowAndRenderer("", SIDE, SIDE, 0, &s->window, &s->renderer);
#else
    assert_int_equal(SDL_VideoInit("offscreen"), 0);
    SDL_CreateWindowAndRenderer(SIDE, SIDE, 0, &s->window, &s->renderer);
#endif
    assert_non_null(s->renderer);
    assert_string_equal(renderer_name(s->renderer), driver);
    test_allocator_init(&s->memory);
    s->sdl = mote_sdl_create(s->renderer, &(mote_sdl_options){sizeof(mote_sdl_options), &s->memory.allocator}, NULL);
    assert_non_null(s->sdl);
}

static void close_sdl(sdl_fixture *s) {
    mote_sdl_destroy(s->sdl);
    assert_int_equal(s->memory.live_blocks, 0);
    SDL_DestroyRenderer(s->renderer);
    SDL_DestroyWindow(s->window);
    SDL_Quit();
}

static void clear_sdl(const sdl_fixture *s) {
    SDL_SetRenderDrawColor(s->renderer, backdrop.r, backdrop.g, backdrop.b, 255);
    SDL_RenderClear(s->renderer);
}

static picture read_sdl(const sdl_fixture *s) {
    picture result;
#ifdef MOTE_SDL3
    SDL_Surface *surface = SDL_RenderReadPixels(s->renderer, NULL);
    assert_non_null(surface);
    assert_true(SDL_ConvertPixels(SIDE, SIDE, surface->format, surface->pixels, surface->pitch, SDL_PIXELFORMAT_RGBA32,
                                  &result, SIDE * 4));
    SDL_DestroySurface(surface);
#else
    assert_int_equal(SDL_RenderReadPixels(s->renderer, NULL, SDL_PIXELFORMAT_RGBA32, &result, SIDE * 4), 0);
#endif
    return result;
}

static picture capture_sdl(const sdl_fixture *s, mote_world *world) {
    mote_report report;
    clear_sdl(s);
    assert_true(mote_sdl_draw_with(s->sdl, world, NULL, &report));
    assert_string_equal(report.warnings, "");
    return read_sdl(s);
}

static picture capture_gl(mote_world *world, bool es) {
    fixture *s = fixture_open(es);
    picture result = fixture_capture(s, world, MOTE_LAYOUT_COMPACT);
    fixture_close(s);
    return result;
}

static void one_world_is_the_same_through_gl_es_and_sdl(void **state) {
    mote_world *world = busy_world(false);
    picture gl = capture_gl(world, false);
    picture es = capture_gl(world, true);
    sdl_fixture s;
    open_sdl(&s, *state);
    picture sdl = capture_sdl(&s, world);
    int drawn = count_drawn(&gl);
    assert_true(drawn > 1000);
    assert_int_equal(count_differences(&gl, &es, 2), 0);
    if (s.software) {
        // It neither filters nor places corners between pixels, so edges differ.
        assert_in_range(count_differences(&gl, &sdl, 48), 0, drawn / 20);
    } else {
        assert_in_range(count_differences(&gl, &sdl, 3), 0, 4);
    }
    close_sdl(&s);
    mote_world_destroy(world);
}

static void frames_are_upright_however_they_were_packed(void **state) {
    enum {
        POSES = 8
    };
    static picture expected[POSES];
    mote_world *worlds[POSES];
    for (int i = 0; i < POSES; i++) {
        mote_effect *effect = still_effect(packed_badge((packing){(mote_turn_kind)(i % 4), true, false}), BADGE_WIDTH);
        set_number(effect, MOTE_PROP_ROTATION, i < 4 ? 0 : 90 * (i - 3));
        worlds[i] = world_of(effect);
        expected[i] = capture_gl(worlds[i], false);
    }
    sdl_fixture s;
    open_sdl(&s, *state);
    for (int i = 0; i < POSES; i++) {
        picture drawn = capture_sdl(&s, worlds[i]);
        if (s.software && SDL_MAJOR_VERSION == 2) {
            // It stretches a picture by one texel: one step of the badge's gradient, and one more row of pixels.
            assert_in_range(count_differences(&drawn, &expected[i], 30), 0, 12);
        } else {
            assert_int_equal(count_differences(&drawn, &expected[i], 3), 0);
        }
        mote_world_destroy(worlds[i]);
    }
    close_sdl(&s);
}

static void blends_match_gl(void **state) {
    mote_world *world = mote_world_create(NULL);
    for (int i = 0; i < 4; i++) {
        mote_effect *effect = still_effect(solid_atlas((pixel){200, 120, 40, 160}), 40);
        set_color(effect, (mote_color){0.9f, 0.5f, 1, 0.75f});
        set_number(effect, MOTE_PROP_BLEND, i == 3 ? MOTE_BLEND_NORMAL : i);
        add_particle(world, effect, (float)(i * 16 - 24), (float)(i * 8 - 12));
    }
    picture expected = capture_gl(world, false);
    sdl_fixture s;
    open_sdl(&s, *state);
    picture drawn = capture_sdl(&s, world);
    assert_int_equal(count_differences(&drawn, &expected, 5), 0);
    close_sdl(&s);
    mote_world_destroy(world);
}

static void a_blend_is_exact_or_warned_of(void **state) {
    mote_effect *effect = still_effect(solid_atlas((pixel){100, 100, 100, 255}), 40);
    set_number(effect, MOTE_PROP_BLEND, MOTE_BLEND_CUSTOM);
    set_number(effect, MOTE_PROP_BLEND_SOURCE, MOTE_FACTOR_ONE_MINUS_DST_COLOR);
    set_number(effect, MOTE_PROP_BLEND_DESTINATION, MOTE_FACTOR_SRC_COLOR);
    mote_world *world = world_of(effect);
    picture expected = capture_gl(world, false);
    sdl_fixture s;
    mote_report report;
    open_sdl(&s, *state);
    clear_sdl(&s);
    assert_true(mote_sdl_draw_with(s.sdl, world, NULL, &report));
    picture drawn = read_sdl(&s);
    assert_int_equal(count_drawn(&drawn), 40 * 40);
    assert_int_equal(report.warning_count, s.software);
    assert_true(s.software || count_differences(&drawn, &expected, 2) == 0);
    close_sdl(&s);
    mote_world_destroy(world);
}

static void seventy_thousand_quads_all_draw(void **state) {
    sdl_fixture s;
    open_sdl(&s, *state);
    mote_world *world = grid_world(70000);
    picture drawn = capture_sdl(&s, world);
    picture expected = grid_picture(70000);
    assert_int_equal(count_differences(&drawn, &expected, 1), 0);

    size_t requests = s.memory.requests;
    capture_sdl(&s, world);
    assert_int_equal(s.memory.requests, requests);
    mote_sdl_reset(s.sdl);
    drawn = capture_sdl(&s, world);
    assert_int_equal(count_differences(&drawn, &expected, 1), 0);
    close_sdl(&s);
    mote_world_destroy(world);
}

static void the_viewport_and_the_clip_are_obeyed(void **state) {
    const pixel red = {255, 0, 0, 255};
    sdl_fixture s;
    open_sdl(&s, *state);
    mote_world *world = world_of(still_effect(solid_atlas(red), 20));
    clear_sdl(&s);
    set_viewport(s.renderer, &(SDL_Rect){10, 30, 40, 60});
    set_clip(s.renderer, &(SDL_Rect){0, 0, 25, 60});
    assert_true(mote_sdl_draw(s.sdl, world, NULL));
    set_clip(s.renderer, NULL);
    set_viewport(s.renderer, NULL);

    picture drawn = read_sdl(&s);
    assert_int_equal(count_drawn(&drawn), 15 * 20);
    assert_pixel(drawn.at[50][20], red, 0);
    assert_pixel(drawn.at[69][34], red, 0);
    close_sdl(&s);
    mote_world_destroy(world);
}

static void a_hosts_texture_draws_and_keeps_its_settings(void **state) {
    sdl_fixture s;
    open_sdl(&s, *state);
    SDL_Texture *texture = SDL_CreateTexture(s.renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, 1, 1);
    SDL_UpdateTexture(texture, NULL, &(pixel){200, 100, 50, 128}, 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_MOD);
    SDL_SetTextureScaleMode(texture, SCALE_NEAREST);
    mote_picture own = {sizeof own, .texture = texture, .width = 1, .height = 1};
    mote_effect *effect = still_effect(mote_atlas_create(&own, NULL, 0, NULL, NULL), 8);
    set_color(effect, (mote_color){0.5f, 1, 1, 1});
    mote_world *world = world_of(effect);

    picture drawn = capture_sdl(&s, world);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2], ((pixel){66, 82, 73, 255}), 3);
    SDL_BlendMode blend;
    SDL_ScaleMode scale;
    pixel tint;
    SDL_GetTextureBlendMode(texture, &blend);
    SDL_GetTextureScaleMode(texture, &scale);
    SDL_GetTextureColorMod(texture, &tint.r, &tint.g, &tint.b);
    assert_int_equal(blend, SDL_BLENDMODE_MOD);
    assert_int_equal(scale, SCALE_NEAREST);
    assert_int_equal(tint.r, 255);
    mote_world_destroy(world);
    close_sdl(&s);
}

static void the_hosts_drawing_lies_between_prepared_batches(void **state) {
    const pixel red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, white = {255, 255, 255, 255};
    sdl_fixture s;
    open_sdl(&s, *state);
    mote_world *world = world_of(still_effect(solid_atlas(red), 30));
    add_particle(world, still_effect(solid_atlas(green), 10), 0, 0);
    assert_false(mote_sdl_draw_batches(s.sdl, 0, 1, NULL));
    assert_true(mote_sdl_prepare(s.sdl, world, NULL, NULL));
    mote_world_destroy(world);

    size_t requests = s.memory.requests;
    clear_sdl(&s);
    // As often as would move the quads by a pixel, if drawing changed the vertices.
    for (int i = 0; i < 100; i++) {
        assert_true(mote_sdl_draw_batches(s.sdl, 0, 1, NULL));
    }
    SDL_SetRenderDrawColor(s.renderer, 255, 255, 255, 255);
    fill_rect(s.renderer, &(SDL_FRect){SIDE / 2.0f - 10, SIDE / 2.0f - 10, 20, 20});
    assert_true(mote_sdl_draw_batches(s.sdl, 1, SIZE_MAX, NULL));
    picture drawn = read_sdl(&s);
    assert_int_equal(count_drawn(&drawn), 30 * 30);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2], green, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + 7], white, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + 12], red, 0);
    assert_int_equal(s.memory.requests, requests);

    mote_sdl_reset(s.sdl);
    assert_false(mote_sdl_draw_batches(s.sdl, 0, 1, NULL));
    close_sdl(&s);
}

static void a_new_frame_uploads_only_itself(void **state) {
    const pixel red = {255, 0, 0, 255}, green = {0, 255, 0, 255};
    sdl_fixture s;
    open_sdl(&s, *state);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(256, NULL);
    mote_world *world = mote_world_create(NULL);
    add_shared_particle(world, dynamic, red, -20);
    capture_sdl(&s, world);
    add_shared_particle(world, dynamic, green, 20);
    s.memory.peak_bytes = 0;
    picture drawn = capture_sdl(&s, world);
    assert_in_range(s.memory.peak_bytes, 1, 256 * 256); // a copy of the page would take four times that
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 - 20], red, 0);
    assert_pixel(drawn.at[SIDE / 2][SIDE / 2 + 20], green, 0);
    mote_world_destroy(world);
    mote_dynamic_atlas_destroy(dynamic);
    close_sdl(&s);
}

static void *SDLCALL refuse_calloc(size_t count, size_t size) {
    (void)count;
    (void)size;
    return NULL;
}

// Returns the one that it replaces.
static SDL_calloc_func swap_calloc(SDL_calloc_func function) {
    SDL_calloc_func previous;
    SDL_malloc_func allocate;
    SDL_realloc_func reallocate;
    SDL_free_func release;
    SDL_GetMemoryFunctions(&allocate, &previous, &reallocate, &release);
    SDL_SetMemoryFunctions(allocate, function, reallocate, release);
    return previous;
}

static void a_refused_page_is_reported_once(void **state) {
    sdl_fixture s;
    mote_report report;
    open_sdl(&s, *state);
    mote_world *world = world_of(still_effect(solid_atlas((pixel){255, 0, 0, 255}), 8));
    SDL_calloc_func real_calloc = swap_calloc(refuse_calloc);
    bool complete = mote_sdl_draw_with(s.sdl, world, NULL, &report);
    swap_calloc(real_calloc);
    assert_false(complete);
    assert_contains(report.error, "SDL says");

    size_t requests = s.memory.requests;
    picture drawn = capture_sdl(&s, world);
    assert_int_equal(count_drawn(&drawn), 0);
    assert_int_equal(s.memory.requests, requests);
    mote_sdl_reset(s.sdl);
    drawn = capture_sdl(&s, world);
    assert_int_equal(count_drawn(&drawn), 8 * 8);
    mote_world_destroy(world);
    close_sdl(&s);
}

static void materials_give_their_plain_picture(void **state) {
    const pixel white = {255, 255, 255, 255};
    mote_world *world = mote_world_create(NULL);
    add_particle(world, with_number(still_effect(solid_atlas(white), 16), MOTE_PROP_DISSOLVE_AMOUNT, 0.5), -32, 0);
    mote_effect *mapped = with_number(still_effect(solid_atlas(white), 16), MOTE_PROP_GLOW, 4);
    set_value(mapped, MOTE_PROP_COLOR_MAP,
              (mote_value){
                  .form = MOTE_FORM_RAMP, .start = {{0, 0, 0, 1}, {0, 0, 0, 1}}, .end = {{1, 0, 0, 1}, {1, 0, 0, 1}}});
    add_particle(world, mapped, 0, 0);
    add_particle(world, shifting_effect(SIDE, 10), 0, 0);
    sdl_fixture s;
    open_sdl(&s, *state);
    const picture drawn = capture_sdl(&s, world);
    assert_pixel(pixel_at(&drawn, -32, 0), ((pixel){144, 160, 176, 255}), 3);
    assert_pixel(pixel_at(&drawn, 0, 0), ((pixel){191, 0, 0, 255}), 3);
    assert_int_equal(count_drawn(&drawn), 2 * 16 * 16);
    mote_world_destroy(world);
    close_sdl(&s);
}

static bool create_and_draw(const mote_allocator *allocator, void *renderer) {
    mote_report report;
    mote_world *world = busy_world(false);
    mote_sdl *sdl = mote_sdl_create(renderer, &(mote_sdl_options){sizeof(mote_sdl_options), allocator}, &report);
    bool drawn = sdl && mote_sdl_draw_with(sdl, world, NULL, &report);
    assert_int_equal(report.status, drawn ? MOTE_OK : MOTE_ERROR_MEMORY);
    mote_sdl_destroy(sdl);
    mote_world_destroy(world);
    return drawn;
}

static void running_out_of_memory_is_reported(void **state) {
    sdl_fixture s;
    open_sdl(&s, *state);
    test_each_allocation_failing(create_and_draw, s.renderer);
    assert_null(mote_sdl_create(NULL, NULL, NULL));
    close_sdl(&s);
}

#define ON_DRIVER(test, driver)                                                                                        \
    { #test " (" driver ")", test, NULL, NULL, driver }
#define ON_EACH_DRIVER(test) ON_DRIVER(test, "opengl"), ON_DRIVER(test, "software")

static int run_sdl_suite(void) {
    const struct CMUnitTest tests[] = {
        ON_EACH_DRIVER(one_world_is_the_same_through_gl_es_and_sdl),
        ON_EACH_DRIVER(frames_are_upright_however_they_were_packed),
        ON_EACH_DRIVER(blends_match_gl),
        ON_EACH_DRIVER(materials_give_their_plain_picture),
        ON_EACH_DRIVER(a_blend_is_exact_or_warned_of),
        ON_EACH_DRIVER(seventy_thousand_quads_all_draw),
        ON_EACH_DRIVER(the_viewport_and_the_clip_are_obeyed),
        ON_EACH_DRIVER(a_hosts_texture_draws_and_keeps_its_settings),
        ON_EACH_DRIVER(the_hosts_drawing_lies_between_prepared_batches),
        ON_EACH_DRIVER(a_new_frame_uploads_only_itself),
        ON_EACH_DRIVER(a_refused_page_is_reported_once),
        ON_DRIVER(running_out_of_memory_is_reported, "software"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
