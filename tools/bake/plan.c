// Decides a bake's length and framing by playing it once without drawing.
#include "bake/layout.h"
#include "bake/player.h"
#include "cli/output.h"

#include <math.h>

#define ENDLESS_SECONDS 2.0
#define LONGEST_LOOP 5.0
// Given neither size nor scale, a frame and a sheet are no larger. Phones take a texture of that size.
#define FITTED_FRAME 512
#define FITTED_SHEET 4096
#define SHRINKING_STEPS 24
#define MARGIN 2      // clear pixels round a fitted effect
#define GLOW_REACH 48 // units; past this, what is cut off is too faint to show as an edge

const char *const bake_extensions[BAKE_FORMAT_COUNT] = {".png", ".webp", ".gif", ".png"};

// Browsers show a frame of 10 ms or less for 100 ms. WebP counts in steps of 1 ms, and GIF in steps of 10.
static const double max_fps[BAKE_FORMAT_COUNT] = {
    [BAKE_SHEET] = INFINITY, [BAKE_WEBP] = 90, [BAKE_GIF] = 50, [BAKE_SEQUENCE] = INFINITY};

static double natural_duration(const effect_timing *timing, const bake_settings *settings) {
    if (!timing->endless) {
        return settings->loop ? timing->length : timing->length - settings->start;
    }
    // In a loop shorter than their life, particles are seen to follow copies of themselves.
    double seconds = fmax(ENDLESS_SECONDS, settings->loop ? fmin(timing->life, LONGEST_LOOP) : timing->length);
    return timing->cycle > 0 ? timing->cycle * fmax(round(seconds / timing->cycle), 1) : seconds;
}

static bool plan_frames(const mote_effect *effect, bake_plan *plan, mote_report *report) {
    bake_settings *settings = &plan->settings;
    effect_timing timing = time_effect(effect);
    settings->fps = fmin(settings->fps, max_fps[settings->format]);
    double duration = settings->duration > 0 ? settings->duration : natural_duration(&timing, settings);
    double frames = fmax(round(duration * settings->fps), 1);
    if (frames > BAKE_MAX_FRAMES) {
        return cli_fail(report, MOTE_ERROR_LIMIT, "%.0f frames are past the limit of %d; lower the duration or the fps",
                        frames, BAKE_MAX_FRAMES);
    }
    plan->frame_count = (int)frames;
    settings->duration = frames / settings->fps;
    return true;
}

static bool glows(const mote_effect *effect) {
    const mote_effect *whole = mote_effect_flattened(effect);
    bool found = false;
    for (int emitter = 0; emitter < mote_effect_emitter_count(whole); emitter++) {
        mote_value glow = {0};
        mote_effect_get(whole, emitter, MOTE_PROP_GLOW, 0, &glow, sizeof glow);
        found |= glow.form != MOTE_FORM_CONSTANT || glow.number > 0;
    }
    return found;
}

// Finds the box round all frames, and how many there are up to the last that shows anything.
static bool measure_frames(const mote_effect *effect, const bake_plan *plan, mote_bounds *box, int *shown,
                           mote_report *report) {
    *box = (mote_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY};
    *shown = 0;
    bake_player player;
    bool opened = bake_player_open(&player, effect, plan, report);
    for (int frame = 0; opened && frame < plan->frame_count; frame++) {
        mote_bounds now;
        if (mote_get_bounds(player.world, 0, &now)) {
            box->min_x = fminf(box->min_x, now.min_x - bake_player_camera(&player, 0));
            box->min_y = fminf(box->min_y, now.min_y - bake_player_camera(&player, 1));
            box->max_x = fmaxf(box->max_x, now.max_x - bake_player_camera(&player, 0));
            box->max_y = fmaxf(box->max_y, now.max_y - bake_player_camera(&player, 1));
            *shown = frame + 1;
        }
        bake_player_advance(&player);
    }
    bake_player_close(&player);
    const float reach = glows(effect) ? GLOW_REACH : 0;
    *box = (mote_bounds){box->min_x - reach, box->min_y - reach, box->max_x + reach, box->max_y + reach};
    return opened;
}

static double scale_to_fill(mote_bounds box, double width, double height) {
    return fmin(fmax(width - 2 * MARGIN, 1) / fmax(box.max_x - box.min_x, 1e-3),
                fmax(height - 2 * MARGIN, 1) / fmax(box.max_y - box.min_y, 1e-3));
}

// Even, so that the middle of the frame is a corner of a pixel.
static int fitted_side(double length) {
    return 2 * (int)fmin(ceil(length / 2 - 1e-6) + MARGIN, 1e6);
}

static void fit_frame(bake_plan *plan, mote_bounds box) {
    bake_settings *settings = &plan->settings;
    if (settings->width > 0) {
        settings->scale = settings->scale > 0 ? settings->scale : scale_to_fill(box, settings->width, settings->height);
    } else {
        double cell = settings->format == BAKE_SHEET
                          ? fmax(FITTED_SHEET, settings->max_side) / ceil(sqrt(plan->frame_count))
                          : INFINITY;
        double side = 2 * floor(fmin(FITTED_FRAME, cell) / 2);
        settings->scale = settings->scale > 0 ? settings->scale : fmin(1, scale_to_fill(box, side, side));
        settings->width = fitted_side((double)(box.max_x - box.min_x) * settings->scale);
        settings->height = fitted_side((double)(box.max_y - box.min_y) * settings->scale);
    }
    // On a whole pixel, to keep pixel art sharp.
    plan->center_x = (float)(round((box.min_x + box.max_x) / 2 * settings->scale) / settings->scale);
    plan->center_y = (float)(round((box.min_y + box.max_y) / 2 * settings->scale) / settings->scale);
}

// Lowers the scale, no more than it must, until the fitted frames can be arranged.
static bool shrink_to_fit(bake_plan *plan, mote_bounds box) {
    double fits = 0;
    double fails = plan->settings.scale;
    for (int step = 0; step <= SHRINKING_STEPS; step++) {
        plan->settings.scale = step < SHRINKING_STEPS || fits == 0 ? (fits + fails) / 2 : fits;
        plan->settings.width = 0;
        fit_frame(plan, box);
        *(layout_arrange(plan) ? &fits : &fails) = plan->settings.scale;
    }
    return fits > 0;
}

static bool refuse_size(const bake_plan *plan, mote_report *report) {
    const bake_settings *settings = &plan->settings;
    int limit = layout_limit(settings);
    if (settings->width > limit || settings->height > limit) {
        return cli_fail(report, MOTE_ERROR_LIMIT,
                        "a frame of %d x %d is past the limit of %d a side; lower the size or the scale",
                        settings->width, settings->height, limit);
    }
    return cli_fail(report, MOTE_ERROR_LIMIT, "%d frames of %d x %d do not fit a sheet of %d a side; %s",
                    plan->frame_count, settings->width, settings->height, limit,
                    settings->columns > 0 || settings->rows > 0 ? "lower the size, or change the columns and rows"
                                                                : "lower the size, the fps or the duration");
}

static bool plan_sheet(bake_plan *plan, const bake_settings *asked, mote_bounds box, mote_report *report) {
    bool may_shrink = asked->width == 0 && (asked->scale == 0 || asked->max_side > 0);
    if (!layout_arrange(plan) && !(may_shrink && shrink_to_fit(plan, box))) {
        return refuse_size(plan, report);
    }
    if (asked->width == 0 && asked->power_of_two) {
        layout_fill_sheet(plan);
    }
    return true;
}

// A whole grid is filled: the time stays, and is cut into that many frames.
static bool fill_grid(const mote_effect *effect, bake_plan *plan, mote_bounds *box, mote_report *report) {
    bake_settings *settings = &plan->settings;
    settings->fps = (double)settings->columns * settings->rows / settings->duration;
    int shown;
    mote_bounds before = *box;
    bool measured = plan_frames(effect, plan, report) && measure_frames(effect, plan, box, &shown, report);
    *box = measured && shown > 0 ? *box : before;
    return measured;
}

bool bake_make_plan(const mote_effect *effect, const bake_settings *settings, bake_plan *plan, mote_report *report) {
    *report = (mote_report){0};
    *plan = (bake_plan){.settings = *settings};
    mote_bounds box;
    int shown;
    if (!plan_frames(effect, plan, report) || !measure_frames(effect, plan, &box, &shown, report)) {
        return false;
    }
    bool is_fitted = settings->width == 0 || settings->fit;
    if (shown == 0 && is_fitted) {
        return cli_fail(report, MOTE_ERROR_INVALID,
                        "no particle shows in those %g s; change the start or the duration, or move the emitter",
                        plan->settings.duration);
    }
    // The length of a one-shot is known only as a bound. One empty frame is kept, to end on.
    if (settings->duration == 0 && !settings->loop && shown > 0 && shown < plan->frame_count) {
        plan->frame_count = shown + 1;
        plan->settings.duration = plan->frame_count / plan->settings.fps;
    }
    if (settings->columns > 0 && settings->rows > 0) {
        plan->settings.duration = settings->duration > 0 ? settings->duration : plan->settings.duration;
        if (!fill_grid(effect, plan, &box, report)) {
            return false;
        }
    }
    if (is_fitted) {
        fit_frame(plan, box);
    } else if (settings->scale == 0) {
        plan->settings.scale = 1;
    }
    return plan_sheet(plan, settings, box, report);
}
