#include "backends/gl/glow.h"

#include "backends/gl/renderer.h"

#include <shaders.h>

// Level n blurs by about 2^n pixels. These are the shares of the light that the levels from 1 on get when a unit is a
// pixel. Together they make a bright rim and a long, faint tail, as a lens does.
static const float level_shares[] = {0.08f, 0.24f, 0.28f, 0.22f, 0.13f, 0.05f};

// Glow keeps its width in the world between these zooms, as powers of two.
enum {
    LEAST_ZOOM = -1,
    MOST_ZOOM = MOTE_GL_GLOW_LEVELS - 1 - (int)(sizeof level_shares / sizeof *level_shares)
};

// Returns the last level that has a share.
static int weigh_levels(const mote_transform *view, mote_gl_rect viewport, float weights[MOTE_GL_GLOW_LEVELS]) {
    const float pixels_per_area = fabsf(mote_determinant(view)) * (float)viewport.width * (float)viewport.height / 4;
    const float exact = mote_clamp(0.5f * log2f(MOTE_MAX(pixels_per_area, 1e-6f)), LEAST_ZOOM, MOST_ZOOM);
    const float zoom = roundf(exact * 256) / 256; // so that rounding errors cost no level
    int last = 1;
    for (int n = 0; n < (int)(sizeof level_shares / sizeof *level_shares); n++) {
        const float place = MOTE_MAX((float)(n + 1) + zoom, 1), below = floorf(place);
        last = (int)ceilf(place);
        weights[(int)below] += level_shares[n] * (1 - (place - below));
        weights[last] += level_shares[n] * (place - below);
    }
    return last;
}

static mote_gl_rect level_rect(mote_gl_rect viewport, int level) {
    return (mote_gl_rect){0, 0, ((viewport.width - 1) >> level) + 1, ((viewport.height - 1) >> level) + 1};
}

static bool prepare_glow(mote_gl *gl, mote_gl_rect viewport, int last, mote_report *report) {
    mote_gl_glow *glow = &gl->glow;
    bool ready = mote_gl_screen_program_build(&gl->api, &glow->down, glow_down_frag, false, report) &&
                 mote_gl_screen_program_build(&gl->api, &glow->up, glow_up_frag, true, report);
    for (int level = 0; ready && level <= last; level++) {
        const mote_gl_rect rect = level_rect(viewport, level);
        ready = mote_gl_target_reserve_precise(gl, &glow->levels[level], rect.width, rect.height, report);
    }
    return ready;
}

static void bind_level(const mote_gl *gl, mote_gl_rect viewport, int level) {
    const mote_gl_rect rect = level_rect(viewport, level);
    mote_gl_target_bind(&gl->api, &gl->glow.levels[level], rect.width, rect.height);
}

bool mote_gl_draw_glow(mote_gl *gl, const mote_gl_screen *screen, size_t first, size_t count, mote_report *report) {
    const mote_gl_glow *glow = &gl->glow;
    const mote_gl_rect viewport = screen->viewport;
    float weights[MOTE_GL_GLOW_LEVELS] = {0};
    const int last = weigh_levels(&gl->pass.view, viewport, weights);
    if (!prepare_glow(gl, viewport, last, report)) {
        mote_gl_screen_return(&gl->api, screen);
        return false;
    }
    // The light that a stored 1 stands for.
    const float range = glow->levels[0].storage == GL_RGBA8 ? 2 : 1;
    mote_gl_target_bind_cleared(&gl->api, &glow->levels[0], viewport.width, viewport.height);
    mote_gl_draw_materials(gl, first, count, MOTE_GLOWS, (mote_gl_output){MOTE_GL_LIGHT, 1 / range, 0});

    for (int level = 1; level <= last; level++) {
        bind_level(gl, viewport, level);
        mote_gl_run_screen_pass(gl, &(mote_gl_screen_pass){.program = &glow->down,
                                                           .source = &glow->levels[level - 1],
                                                           .bounds = level_rect(viewport, level - 1),
                                                           .blend = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO}});
    }
    for (int level = last; level > 1; level--) {
        bind_level(gl, viewport, level - 1);
        mote_gl_run_screen_pass(
            gl, &(mote_gl_screen_pass){.program = &glow->up,
                                       .source = &glow->levels[level],
                                       .bounds = level_rect(viewport, level),
                                       .amounts = {level == last ? weights[last] : 1, weights[level - 1]},
                                       .blend = {GL_ONE, GL_SRC_ALPHA, GL_ZERO, GL_ONE}});
    }
    mote_gl_run_screen_pass(gl, &(mote_gl_screen_pass){.program = &glow->up,
                                                       .source = &glow->levels[1],
                                                       .bounds = level_rect(viewport, 1),
                                                       .amounts = {range, 0, 1},
                                                       .blend = {GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
                                                       .screen = screen});
    return true;
}

void mote_gl_glow_destroy(const mote_gl_api *api, mote_gl_glow *glow) {
    mote_gl_screen_program_destroy(api, &glow->down);
    mote_gl_screen_program_destroy(api, &glow->up);
    for (int level = 0; level < MOTE_GL_GLOW_LEVELS; level++) {
        mote_gl_target_destroy(api, &glow->levels[level]);
    }
}
