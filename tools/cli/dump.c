// mote dump: the live particles at given times, as TSV.
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct dump {
    play_settings settings;
    const char *times; // as typed, which is how the rows show them
    int seed_count;
    mote_effect *effect;
    mote_report report;
} dump;

static const char *read_times(const cli_option *option, const char *text) {
    *(const char **)option->target = text;
    double time;
    while (cli_scan_number(option, &text, &time)) {
        if (*text == '\0') {
            return NULL;
        }
        if (*text++ != ',') {
            break;
        }
    }
    return "seconds with commas between, each";
}

static bool print_emitter(dump *job, const player *play, int emitter, const char *row_start) {
    size_t count = mote_get_particles(play->world, play->id, emitter, NULL, 0, sizeof(mote_particle));
    mote_particle *particles = calloc(count + 1, sizeof *particles);
    if (!particles) {
        return cli_fail(&job->report, MOTE_ERROR_MEMORY, "out of memory; lower the effect's capacity");
    }
    mote_get_particles(play->world, play->id, emitter, particles, count, sizeof *particles);
    for (const mote_particle *p = particles; p < particles + count; p++) {
        printf("%s\t%d\t%" PRIu32 "\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t%.9g\t", row_start, emitter, p->id,
               p->age, p->x, p->y, p->extent, p->rotation, p->color.r, p->color.g, p->color.b, p->color.a);
        cli_print_field(p->frame);
        printf("\t%.9g\t%.9g\t%.9g\n", p->life, p->velocity_x, p->velocity_y);
    }
    free(particles);
    return true;
}

static bool print_seed(dump *job, uint64_t seed) {
    player play = {0};
    bool going = true;
    for (const char *text = job->times; going && *text;) {
        text += strspn(text, " \t\n\v\f\r");
        char *end;
        double time = strtod(text, &end);
        char row_start[128];
        snprintf(row_start, sizeof row_start, "%" PRIu64 "\t%.*s", seed, (int)(end - text), text);
        text = end + (*end == ',');

        if (!play.world || time < play.time) {
            player_finish(&play);
            if (!player_start(&play, job->effect, &job->settings, seed, &job->report)) {
                return false;
            }
        }
        player_advance(&play, time);
        for (int emitter = 0; going && emitter < mote_effect_emitter_count(mote_effect_flattened(job->effect));
             emitter++) {
            going = print_emitter(job, &play, emitter, row_start);
        }
    }
    player_finish(&play);
    return going;
}

int command_dump(cli_call *call) {
    dump job = {.seed_count = 1};
    const cli_option options[] = {
        {"--time", "T[,T...]", "The times to print, in seconds", read_times, &job.times, 0, PLAY_MAX_SECONDS,
         .required = true},
        {"--seeds", "K", "Play K seeds, from --seed up (default: 1)", cli_read_integer, &job.seed_count, .min = 1,
         .max = 1e6},
    };
    play_parse(call, options, COUNT_OF(options), &job.settings);

    job.effect = play_load(call->files[0], &job.settings, NULL, &job.report);
    bool going = job.effect != NULL;
    if (going) {
        puts("seed\ttime\temitter\tid\tage\tx\ty\tsize\trotation\tr\tg\tb\ta\tframe\tlife\tvx\tvy");
    }
    for (int i = 0; going && i < job.seed_count; i++) {
        going = print_seed(&job, job.settings.seed + (uint64_t)i);
    }
    mote_effect_release(job.effect);
    return cli_print_report(&job.report) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
