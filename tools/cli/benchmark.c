#include "cli/benchmark.h"

#include "cli/output.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>

enum {
    MIN_FRAMES = 9,
    MAX_FRAMES = 1 << 18,
    MAX_WARM_UP = 120, // seconds of the effect's time
};

double benchmark_clock(void) {
    return (double)SDL_GetPerformanceCounter() * (1e9 / (double)SDL_GetPerformanceFrequency());
}

bool benchmark_start(benchmark *run, mote_effect *effect, const benchmark_settings *settings, mote_report *report) {
    mote_world_options options = {.size = sizeof options, .simd = (mote_simd)settings->simd};
    *run = (benchmark){.settings = *settings, .ids = calloc((size_t)settings->copies, sizeof(mote_id))};
    run->pool = thread_pool_create(settings->threads, &options);
    run->world = run->pool && run->ids ? mote_world_create(&options) : NULL;
    if (!run->world) {
        benchmark_finish(run);
        return cli_fail(report, MOTE_ERROR_UNSUPPORTED,
                        "this machine lacks the threads or vector instructions asked for");
    }
    for (int n = 0; n < settings->copies; n++) {
        mote_play_options play = {
            .size = sizeof play, .has_seed = true, .seed = settings->seed + (uint64_t)n, .keep = true};
        run->ids[n] = mote_play_with(run->world, effect, &play);
        if (!run->ids[n]) {
            benchmark_finish(run);
            return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory; ask for fewer copies");
        }
        play_aim(&settings->target, run->world, run->ids[n]);
    }
    return true;
}

static void update(benchmark *run) {
    const benchmark_settings *settings = &run->settings;
    run->time += 1 / settings->fps;
    for (int n = 0; (settings->move[0] != 0 || settings->move[1] != 0) && n < settings->copies; n++) {
        mote_move(run->world, run->ids[n], (float)(settings->move[0] * run->time),
                  (float)(settings->move[1] * run->time));
    }
    mote_world_update(run->world, 1 / settings->fps);
}

static bool prepare(benchmark *run) {
    mote_draw_options options = {.size = sizeof options, .layout = (mote_layout)run->settings.layout};
    return (run->settings.prepare ? run->settings.prepare : mote_world_prepare_draw)(run->world, &options, &run->list,
                                                                                     sizeof run->list);
}

static void restart_if_finished(const benchmark *run) {
    if (mote_is_finished(run->world, run->ids[0])) {
        for (int n = 0; n < run->settings.copies; n++) {
            mote_restart(run->world, run->ids[n]);
        }
    }
}

void benchmark_warm_up(benchmark *run, const mote_effect *effect) {
    double seconds = 0;
    effect = mote_effect_flattened(effect);
    for (int n = 0; n < mote_effect_emitter_count(effect); n++) {
        mote_value life, delay;
        mote_effect_get(effect, n, MOTE_PROP_LIFE, 0, &life, sizeof life);
        mote_effect_get(effect, n, MOTE_PROP_DELAY, 0, &delay, sizeof delay);
        seconds = fmax(seconds,
                       delay.number + 2 * (life.form == MOTE_FORM_CONSTANT ? life.number : (double)life.start.max[0]));
    }
    while (run->time < fmin(seconds, MAX_WARM_UP)) {
        restart_if_finished(run);
        update(run);
        // What is not drawn sleeps, and would catch up in the first timed frame.
        prepare(run);
    }
}

double benchmark_frame(benchmark *run) {
    double start = benchmark_clock();
    update(run);
    if (!prepare(run)) {
        return -1;
    }
    // A game's buffer is already there, so growing this one is left out of the time.
    if (run->list.vertex_bytes > run->vertex_capacity) {
        double paused = benchmark_clock();
        SDL_SIMDFree(run->vertices);
        run->vertex_capacity = run->list.vertex_bytes + run->list.vertex_bytes / 8;
        run->vertices = SDL_SIMDAlloc(run->vertex_capacity);
        if (!run->vertices) {
            return -1;
        }
        SDL_memset(run->vertices, 1, run->vertex_capacity);
        start += benchmark_clock() - paused;
    }
    mote_world_write_vertices(run->world, run->vertices, run->vertex_capacity);
    return benchmark_clock() - start;
}

static int ascending(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

double benchmark_percentile(double *samples, size_t count, double fraction) {
    qsort(samples, count, sizeof *samples, ascending);
    return count > 0 ? samples[(size_t)((double)count * fraction)] : 0;
}

bool benchmark_measure(benchmark *run, double seconds, benchmark_result *result) {
    double *frames = malloc(sizeof(double) * 2 * MAX_FRAMES), *per_particle = frames ? frames + MAX_FRAMES : NULL;
    double end = benchmark_clock() + seconds * 1e9, particles = 0;
    size_t count = 0, nonempty = 0;
    bool ok = frames != NULL;
    for (; ok && count < MAX_FRAMES && (count < MIN_FRAMES || benchmark_clock() < end); count++) {
        restart_if_finished(run);
        frames[count] = benchmark_frame(run);
        ok = frames[count] >= 0;
        particles += (double)run->list.quad_count;
        if (run->list.quad_count > 0) {
            per_particle[nonempty++] = frames[count] / (double)run->list.quad_count;
        }
    }
    if (ok) {
        *result = (benchmark_result){count,
                                     particles / (double)count,
                                     benchmark_percentile(per_particle, nonempty, 0.5),
                                     benchmark_percentile(per_particle, nonempty, 0.99),
                                     benchmark_percentile(frames, count, 0.5),
                                     benchmark_percentile(frames, count, 0.99)};
    }
    free(frames);
    return ok;
}

void benchmark_finish(benchmark *run) {
    mote_world_destroy(run->world);
    thread_pool_destroy(run->pool);
    free(run->ids);
    SDL_SIMDFree(run->vertices);
    *run = (benchmark){0};
}
