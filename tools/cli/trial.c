#include "cli/trial.h"

#include "cli/output.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>

enum {
    LEAST_FRAMES = 9,
    MOST_FRAMES = 1 << 18,
    LONGEST_WARM_UP = 120, // seconds of the effect's time
};

double trial_clock(void) {
    return (double)SDL_GetPerformanceCounter() * (1e9 / (double)SDL_GetPerformanceFrequency());
}

bool trial_start(trial *run, mote_effect *effect, const trial_settings *settings, mote_report *report) {
    mote_world_options options = {.size = sizeof options, .simd = (mote_simd)settings->simd};
    *run = (trial){.settings = *settings, .ids = calloc((size_t)settings->copies, sizeof(mote_id))};
    run->team = crew_create(settings->threads, &options);
    run->world = run->team && run->ids ? mote_world_create(&options) : NULL;
    if (!run->world) {
        trial_finish(run);
        return cli_fail(report, MOTE_ERROR_UNSUPPORTED,
                        "this machine lacks the threads or vector instructions asked for");
    }
    for (int n = 0; n < settings->copies; n++) {
        mote_play_options play = {
            .size = sizeof play, .has_seed = true, .seed = settings->seed + (uint64_t)n, .keep = true};
        run->ids[n] = mote_play_with(run->world, effect, &play);
        if (!run->ids[n]) {
            trial_finish(run);
            return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory; ask for fewer copies");
        }
    }
    return true;
}

static void update(trial *run) {
    const trial_settings *settings = &run->settings;
    run->time += 1 / settings->fps;
    for (int n = 0; (settings->move[0] != 0 || settings->move[1] != 0) && n < settings->copies; n++) {
        mote_move(run->world, run->ids[n], (float)(settings->move[0] * run->time),
                  (float)(settings->move[1] * run->time));
    }
    mote_world_update(run->world, 1 / settings->fps);
}

static void restart_if_finished(const trial *run) {
    if (mote_is_finished(run->world, run->ids[0])) {
        for (int n = 0; n < run->settings.copies; n++) {
            mote_restart(run->world, run->ids[n]);
        }
    }
}

void trial_warm_up(trial *run, const mote_effect *effect) {
    double seconds = 0;
    for (int n = 0; n < mote_effect_emitter_count(effect); n++) {
        mote_value life, delay;
        mote_effect_get(effect, n, MOTE_PROP_LIFE, 0, &life, sizeof life);
        mote_effect_get(effect, n, MOTE_PROP_DELAY, 0, &delay, sizeof delay);
        seconds = fmax(seconds,
                       delay.number + 2 * (life.form == MOTE_FORM_CONSTANT ? life.number : (double)life.start.max[0]));
    }
    while (run->time < fmin(seconds, LONGEST_WARM_UP)) {
        restart_if_finished(run);
        update(run);
    }
}

double trial_frame(trial *run) {
    mote_draw_options options = {.size = sizeof options, .layout = (mote_layout)run->settings.layout};
    double start = trial_clock();
    update(run);
    if (!mote_world_prepare_draw(run->world, &options, &run->list, sizeof run->list)) {
        return -1;
    }
    // A game's buffer is already there, so growing this one is left out of the time.
    if (run->list.vertex_bytes > run->vertex_capacity) {
        double paused = trial_clock();
        SDL_SIMDFree(run->vertices);
        run->vertex_capacity = run->list.vertex_bytes + run->list.vertex_bytes / 8;
        run->vertices = SDL_SIMDAlloc(run->vertex_capacity);
        if (!run->vertices) {
            return -1;
        }
        SDL_memset(run->vertices, 1, run->vertex_capacity);
        start += trial_clock() - paused;
    }
    mote_world_write_vertices(run->world, run->vertices, run->vertex_capacity);
    return trial_clock() - start;
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double trial_percentile(double *samples, size_t count, double share) {
    qsort(samples, count, sizeof *samples, ascending);
    return count > 0 ? samples[(size_t)((double)count * share)] : 0;
}

bool trial_measure(trial *run, double seconds, trial_result *result) {
    double *frames = malloc(sizeof(double) * 2 * MOST_FRAMES), *shares = frames ? frames + MOST_FRAMES : NULL;
    double end = trial_clock() + seconds * 1e9, particles = 0;
    size_t count = 0, shown = 0;
    bool ok = frames != NULL;
    for (; ok && count < MOST_FRAMES && (count < LEAST_FRAMES || trial_clock() < end); count++) {
        restart_if_finished(run);
        frames[count] = trial_frame(run);
        ok = frames[count] >= 0;
        particles += (double)run->list.quad_count;
        if (run->list.quad_count > 0) {
            shares[shown++] = frames[count] / (double)run->list.quad_count;
        }
    }
    if (ok) {
        *result = (trial_result){count,
                                 particles / (double)count,
                                 trial_percentile(shares, shown, 0.5),
                                 trial_percentile(shares, shown, 0.99),
                                 trial_percentile(frames, count, 0.5),
                                 trial_percentile(frames, count, 0.99)};
    }
    free(frames);
    return ok;
}

void trial_finish(trial *run) {
    mote_world_destroy(run->world);
    crew_destroy(run->team);
    free(run->ids);
    SDL_SIMDFree(run->vertices);
    *run = (trial){0};
}
