// Plays an effect as a game would, in front of scenery, and saves moments of it.
#include "cli/headless.h"
#include "cli/output.h"
#include "cli/play.h"
#include "cli/save.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TAU 6.283185307179586

enum {
    MAX_NUMBERS = 256
};

typedef struct numbers {
    double items[MAX_NUMBERS];
    int count;
} numbers;

typedef struct film {
    play_settings settings;
    numbers times, points;
    cli_size size;
    double zoom, centre[2], wander;
    uint8_t background[4];
    const char *scenery, *output;
} film;

static const char *read_numbers(const cli_option *option, const char *text) {
    numbers *list = option->target;
    for (list->count = 0; list->count < MAX_NUMBERS && cli_scan_number(option, &text, &list->items[list->count++]);) {
        if (*text++ != ',') {
            return text[-1] == '\0' ? NULL : "numbers with commas between them";
        }
    }
    return "up to 256 numbers in range";
}

static void place(const film *job, mote_world *world, mote_id id, double time) {
    double x = job->settings.move[0] * time, y = job->settings.move[1] * time;
    if (job->wander > 0) {
        x += 230 * sin(TAU * time / job->wander);
        y += 120 * sin(2 * TAU * time / job->wander);
    }
    mote_move(world, id, (float)x, (float)y);
}

static mote_id start(const film *job, mote_world *world, mote_effect *effect) {
    mote_play_options options = {.size = sizeof options, .has_seed = true, .seed = job->settings.seed};
    mote_id id = mote_play_with(world, effect, &options);
    play_aim(&job->settings.target, world, id);
    float points[MAX_NUMBERS];
    for (int n = 0; n < job->points.count; n++) {
        points[n] = (float)job->points.items[n];
    }
    mote_set_beam_points(world, id, points, job->points.count / 2);
    return id;
}

static bool capture(const film *job, headless *screen, mote_world *world, double time, uint8_t *pixels,
                    mote_report *report) {
    mote_camera camera = {.size = sizeof camera,
                          .x = (float)(job->centre[0] + job->settings.move[0] * time),
                          .y = (float)(job->centre[1] + job->settings.move[1] * time),
                          .width = (float)job->size.width,
                          .height = (float)job->size.height,
                          .zoom = (float)job->zoom};
    mote_transform view;
    mote_world_make_view(world, &camera, &view);
    mote_draw_options options = {.size = sizeof options, .view = &view, .layout = MOTE_LAYOUT_COMPACT};
    return headless_capture(screen, world, &options, job->background, pixels, report);
}

static bool shoot(const film *job, mote_world *world, mote_id id, mote_report *report) {
    headless screen;
    if (!headless_open(&screen, job->size.width, job->size.height, report)) {
        return false;
    }
    uint8_t *pixels = malloc((size_t)job->size.width * (size_t)job->size.height * 4);
    bool done = pixels || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory; ask for a smaller --size");
    double time = 0;
    for (int shot = 0; done && shot < job->times.count; shot++) {
        while (time < job->times.items[shot]) {
            double next = fmin(time + 1 / job->settings.fps, job->times.items[shot]);
            place(job, world, id, next);
            mote_world_update(world, next - time);
            time = next;
        }
        char file[4096];
        snprintf(file, sizeof file, "%s-%03d.png", job->output, shot);
        done = capture(job, &screen, world, time, pixels, report) &&
               cli_save_png(file, pixels, job->size.width, job->size.height, NULL, report);
    }
    headless_close(&screen);
    free(pixels);
    return done;
}

static int command_film(cli_call *call) {
    film job = {.size = {600, 600}, .zoom = 1, .background = {0x14, 0x16, 0x1e, 255}};
    const cli_option options[] = {
        {"-o", "OUT", "Writes OUT-000.png and so on", cli_read_text, &job.output, .required = true},
        {"--times", "T,...", "In seconds, rising", read_numbers, &job.times, .max = 60, .required = true},
        {"--size", "WxH", "Of each picture (default: 600x600)", cli_read_size, &job.size, .min = 1, .max = 2048},
        {"--zoom", "Z", "Pixels to a unit (default: 1)", cli_read_number, &job.zoom, .min = 0.01, .max = 100},
        {"--centre", "X,Y", "Of the camera, which follows --move", cli_read_pair, job.centre, .min = -1e4, .max = 1e4},
        {"--wander", "SECONDS", "Moves the effect round a figure of eight", cli_read_number, &job.wander, .max = 60},
        {"--points", "X,Y,...", "For beams to run through", read_numbers, &job.points, .min = -1e4, .max = 1e4},
        {"--scenery", "FILE", "An effect to play behind it", cli_read_text, .target = &job.scenery},
    };
    play_parse(call, options, COUNT_OF(options), &job.settings);

    mote_report report;
    mote_effect *effect = play_load(call->files[0], &job.settings, NULL, &report);
    mote_effect *scenery = effect && job.scenery ? mote_effect_load(job.scenery, NULL, &report) : NULL;
    mote_world *world = mote_world_create(NULL);
    bool done = effect && world && (scenery || !job.scenery);
    if (done && scenery) {
        mote_play(world, scenery, 0, 0);
    }
    done = done && shoot(&job, world, start(&job, world, effect), &report);
    mote_world_destroy(world);
    mote_effect_release(scenery);
    mote_effect_release(effect);
    return cli_print_report(&report) && done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

int main(int argc, char **argv) {
    static const cli_command command = {"film", command_film, "FILE", "Draw moments of an effect, as a game plays it"};
    return command.run(&(cli_call){.command = &command, .arguments = argv + (argc > 0)});
}
