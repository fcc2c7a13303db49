// mote render: one picture of an effect, through the GL backend.
#include "cli/commands.h"
#include "cli/headless.h"
#include "cli/output.h"
#include "cli/play.h"
#include "cli/save.h"

#include <stdlib.h>

typedef struct render {
    play_settings settings;
    double time;
    cli_size size;
    uint8_t background[4];
    int layout;
    const char *output;
    watch inputs;
} render;

static bool render_png(const render *job, mote_world *world, mote_report *report) {
    headless screen;
    if (!headless_open(&screen, job->size.width, job->size.height, report)) {
        return false;
    }
    size_t count = (size_t)job->size.width * (size_t)job->size.height;
    uint8_t *pixels = malloc(count * 4);
    mote_draw_options options = {.size = sizeof options, .layout = (mote_layout)job->layout};
    bool done = pixels ? headless_capture(&screen, world, &options, job->background, pixels, report)
                       : cli_fail(report, MOTE_ERROR_MEMORY, "out of memory; ask for a smaller --size");
    headless_close(&screen);
    if (pixels && done) {
        straighten_alpha(pixels, count);
        done = cli_save_png(job->output, pixels, job->size.width, job->size.height, &job->inputs, report);
    }
    free(pixels);
    return done;
}

int command_render(cli_call *call) {
    render job = {.time = 1, .size = {512, 512}, .background = {0, 0, 0, 255}, .layout = MOTE_LAYOUT_COMPACT};
    const cli_option options[] = {
        {"-o", "OUT.png", "Where to write the picture", cli_read_text, &job.output, .required = true},
        {"--time", "T", "The time to draw, in seconds (default: 1)", cli_read_number, &job.time,
         .max = PLAY_MAX_SECONDS},
        {"--size", "WxH", "In pixels, about the origin (default: 512x512)", cli_read_size, &job.size, .min = 1,
         .max = HEADLESS_MAX_SIDE},
        {"--background", "RRGGBB[AA]", "Colour behind the effect (default: 000000)", cli_read_color,
         .target = job.background},
        layout_option(&job.layout),
    };
    play_parse(call, options, COUNT_OF(options), &job.settings);

    mote_report report;
    mote_load_options loading = watch_load_options(&job.inputs);
    mote_effect *effect = play_load(call->files[0], &job.settings, &loading, &report);
    if (!cli_print_report(&report)) {
        watch_clear(&job.inputs);
        return EXIT_BAD_INPUT;
    }
    report = (mote_report){0};
    player play;
    if (player_start(&play, effect, &job.settings, job.settings.seed, &report)) {
        player_advance(&play, job.time);
        render_png(&job, play.world, &report);
        player_finish(&play);
    }
    mote_effect_release(effect);
    watch_clear(&job.inputs);
    return cli_print_report(&report) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
