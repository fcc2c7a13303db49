// The SDL_Renderer backend against the GL one. sdl2.c and sdl3.c each compile this against their own SDL.
#ifndef MOTE_TESTS_SDL_SUITE_H
#define MOTE_TESTS_SDL_SUITE_H

#include "backends/scenes.h"
#include "backends/sdl/versions.h"
#include "mote/sdl.h"

#ifdef MOTE_SDL3
#define set_viewport SDL_SetRenderViewport
#define set_clip SDL_SetRenderClipRect
#else
#define set_viewport SDL_RenderSetViewport
#define set_clip SDL_RenderSetClipRect
#endif

typedef struct sdl_stage {
    SDL_Window *window;
    SDL_Renderer *renderer;
    mote_sdl *sdl;
    test_allocator memory;
    bool software;
} sdl_stage;

static void open_sdl(sdl_stage *s, const char *driver) {
    *s = (sdl_stage){.software = strcmp(driver, "software") == 0};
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

static void close_sdl(sdl_stage *s) {
    mote_sdl_destroy(s->sdl);
    assert_int_equal(s->memory.live_blocks, 0);
    SDL_DestroyRenderer(s->renderer);
    SDL_DestroyWindow(s->window);
    SDL_Quit();
}

static void clear_sdl(const sdl_stage *s) {
    SDL_SetRenderDrawColor(s->renderer, backdrop.r, backdrop.g, backdrop.b, 255);
    SDL_RenderClear(s->renderer);
}

static picture read_sdl(const sdl_stage *s) {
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

static picture capture_sdl(const sdl_stage *s, mote_world *world) {
    mote_report report;
    clear_sdl(s);
    assert_true(mote_sdl_draw_with(s->sdl, world, NULL, &report));
    assert_string_equal(report.warnings, "");
    return read_sdl(s);
}

static picture capture_gl(mote_world *world, bool es) {
    stage *s = stage_open(es);
    picture result = stage_capture(s, world, MOTE_LAYOUT_COMPACT);
    stage_close(s);
    return result;
}

static void one_scene_is_the_same_through_gl_es_and_sdl(void **state) {
    mote_world *world = busy_world(false);
    picture gl = capture_gl(world, false);
    picture es = capture_gl(world, true);
    sdl_stage s;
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
    sdl_stage s;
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
    sdl_stage s;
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
    sdl_stage s;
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
    sdl_stage s;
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
    sdl_stage s;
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
    sdl_stage s;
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
    sdl_stage s;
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
        ON_EACH_DRIVER(one_scene_is_the_same_through_gl_es_and_sdl),
        ON_EACH_DRIVER(frames_are_upright_however_they_were_packed),
        ON_EACH_DRIVER(blends_match_gl),
        ON_EACH_DRIVER(a_blend_is_exact_or_warned_of),
        ON_EACH_DRIVER(seventy_thousand_quads_all_draw),
        ON_EACH_DRIVER(the_viewport_and_the_clip_are_obeyed),
        ON_EACH_DRIVER(a_hosts_texture_draws_and_keeps_its_settings),
        ON_DRIVER(running_out_of_memory_is_reported, "software"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
