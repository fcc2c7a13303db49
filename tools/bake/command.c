// mote bake: an effect as a sprite sheet, a sequence of PNGs, a WebP or a GIF.
#include "bake/bake.h"
#include "cli/commands.h"
#include "cli/headless.h"
#include "cli/output.h"
#include "cli/platform.h"
#include "cli/play.h"

#include <SDL.h>

#include <stdio.h>

typedef struct request {
    play_settings play;
    bake_settings settings;
    const char *output, *flipbook;
    bool is_sequence;
} request;

static void show_progress(int done, int total) {
    static const char bar[] = "##############################";
    int width = (int)sizeof bar - 1;
    fprintf(stderr, "\r[%-*.*s] %d/%d", width, width * done / total, bar, done, total);
}

static bool bake_frames(const mote_effect *effect, const bake_plan *plan, const bake_files *files,
                        mote_report *report) {
    headless screen;
    if (!headless_open(&screen, 1, 1, report)) {
        return false;
    }
    bool is_watched = platform_stderr_is_terminal();
    bake *job = bake_begin(effect, plan, files, SDL_GL_GetProcAddress, report);
    bool going = job != NULL;
    for (int frame = 0; going && frame < plan->frame_count; frame++) {
        if (is_watched) {
            show_progress(frame + 1, plan->frame_count);
        }
        going = bake_next_frame(job, report);
    }
    if (is_watched && job) {
        fputc('\n', stderr);
    }
    bake_end(job);
    headless_close(&screen);
    return going;
}

static bool run(const request *job, const char *file) {
    mote_report report;
    watch inputs = {0};
    mote_load_options options = watch_load_options(&inputs);
    mote_effect *effect = play_load(file, &job->play, &options, &report);
    bake_plan plan;
    bool done = cli_print_report(&report);
    report = (mote_report){0};
    const bake_files files = {job->output, job->flipbook, &inputs};
    done =
        done && bake_make_plan(effect, &job->settings, &plan, &report) && bake_frames(effect, &plan, &files, &report);
    cli_print_report(&report);
    if (done) {
        path name = job->is_sequence ? path_format("%s and on", bake_frame_file(job->output, 0).text)
                                     : path_format("%s", job->output);
        path sheet = path_format(", in %d x %d on a sheet of %d x %d", plan.columns, plan.rows, plan.sheet_width,
                                 plan.sheet_height);
        cli_message("%s: %d frames of %d x %d at %g fps, scale %.3g%s", name.text, plan.frame_count,
                    plan.settings.width, plan.settings.height, plan.settings.fps, plan.settings.scale,
                    plan.settings.format == BAKE_SHEET ? sheet.text : "");
    }
    if (done && plan.settings.premultiplied && !job->is_sequence) {
        cli_message("%s: warning: pixi and Phaser ignore premultiplyAlpha; tell them not to multiply it again, or bake "
                    "without --premultiplied",
                    job->output);
    }
    mote_effect_release(effect);
    watch_clear(&inputs);
    return done;
}

// Returns what is wrong with the options, or NULL.
static const char *resolve_options(request *job, const char *background) {
    bake_settings *settings = &job->settings;
    settings->fps = job->play.fps;
    settings->seed = job->play.seed;
    memcpy(settings->velocity, job->play.move, sizeof settings->velocity);
    settings->has_target = job->play.target.is_set;
    memcpy(settings->target, job->play.target.place, sizeof settings->target);
    while (settings->format < BAKE_FORMAT_COUNT &&
           !path_has_extension(job->output, bake_extensions[settings->format])) {
        settings->format++;
    }
    if (settings->format == BAKE_FORMAT_COUNT) {
        return "-o must end in .png, .webp or .gif";
    }
    if (settings->fps > 1000) {
        return "--fps is at most 1000 for a bake";
    }
    if (settings->format != BAKE_SHEET && (settings->premultiplied || job->is_sequence)) {
        return "--premultiplied and --sequence are for PNGs; end -o in .png";
    }
    settings->format = job->is_sequence ? BAKE_SEQUENCE : settings->format;
    if (settings->format != BAKE_SHEET && (job->flipbook || settings->columns > 0 || settings->rows > 0 ||
                                           settings->padding > 0 || settings->power_of_two)) {
        return "--columns, --rows, --padding, --power-of-two and --flipbook are for a sprite sheet; end -o in .png, "
               "without --sequence";
    }
    settings->background[3] = settings->format == BAKE_GIF ? UINT8_MAX : 0;
    if (background && cli_read_color(&(cli_option){.target = settings->background}, background)) {
        return "--background takes a colour, as RRGGBB or RRGGBBAA";
    }
    return NULL;
}

int command_bake(cli_call *call) {
    request job = {0};
    bake_settings *settings = &job.settings;
    cli_size size = {0};
    const char *background = NULL;
    const cli_option options[] = {
        {"-o", "OUT.{png,webp,gif}", "A sprite sheet with OUT.json beside it, or an animation", cli_read_text,
         &job.output, .required = true},
        {"--size", "WxH", "Of a frame, about the origin (default: fit the effect)", cli_read_size, &size, .min = 1,
         .max = BAKE_MAX_SIDE},
        {"--fit", NULL, "Scale and centre the effect to fill --size", cli_read_switch, .target = &settings->fit},
        {"--scale", "F", "Pixels to a unit (default: 1, or less to fit 512 pixels)", cli_read_number, &settings->scale,
         .min = 0.001, .max = 1000},
        {"--duration", "SECONDS", "How long (default: all of a one-shot, else 2 to 5)", cli_read_number,
         &settings->duration, .min = 0.001, .max = PLAY_MAX_SECONDS},
        {"--start", "T", "The time of the first frame (default: 0)", cli_read_number, &settings->start,
         .max = PLAY_MAX_SECONDS},
        {"--loop", NULL, "Make the last frame lead into the first", cli_read_switch, .target = &settings->loop},
        {"--background", "RRGGBB[AA]", "Colour behind the effect (default: clear; black for a GIF)", cli_read_text,
         .target = &background},
        {"--premultiplied", NULL, "Store a sheet with premultiplied alpha, which keeps added light exact",
         cli_read_switch, .target = &settings->premultiplied},
        {"--max-size", "N", "The longest side of a sheet, or else of a frame; the effect is scaled down to it",
         cli_read_integer, &settings->max_side, .min = 16, .max = BAKE_MAX_SIDE},
        {"--columns", "N", "Of a sheet (default: make it square)", cli_read_integer, &settings->columns, .min = 1,
         .max = BAKE_MAX_FRAMES},
        {"--rows", "N", "Of a sheet. With --columns it sets the number of frames, in place of --fps", cli_read_integer,
         &settings->rows, .min = 1, .max = BAKE_MAX_FRAMES},
        {"--padding", "N", "Clear pixels between a sheet's frames (default: 0)", cli_read_integer, &settings->padding,
         .max = BAKE_MAX_PADDING},
        {"--power-of-two", NULL, "Round a sheet's sides up to powers of two", cli_read_switch,
         .target = &settings->power_of_two},
        {"--sequence", NULL, "Write a PNG for each frame: OUT_0000.png, OUT_0001.png, ...", cli_read_switch,
         .target = &job.is_sequence},
        {"--flipbook", "EFFECT.json", "Also write an effect that plays the sheet", cli_read_text,
         .target = &job.flipbook},
    };
    play_parse(call, options, COUNT_OF(options), &job.play);
    settings->width = size.width;
    settings->height = size.height;
    const char *mistake = resolve_options(&job, background);
    if (mistake) {
        return cli_usage_error(call, "%s", mistake);
    }
    return run(&job, call->files[0]) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
