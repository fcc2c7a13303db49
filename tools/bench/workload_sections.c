// The sections that time plain workloads. Whatever is compared is run in turn, several times, and the median ratio is
// given.
#include "bench/baseline.h"
#include "bench/suite.h"
#include "cli/benchmark.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 7
};

static const double ROUND_SECONDS = 0.15;

typedef struct setup {
    workload kind;
    int capacity, copies;
    mote_layout layout;
    int threads;
    mote_simd simd;
} setup;

// What the GL backend prepares with. It is the library's own, but a dissolve costs little without it.
bool mote_world_prepare_materials(mote_world *world, const mote_draw_options *options, mote_draw_list *list,
                                  size_t size);

// False if the processor lacks the instructions asked for.
static bool start(benchmark *run, setup s) {
    mote_effect *effect = workload_create(s.kind, s.capacity);
    benchmark_settings settings = {.copies = s.copies,
                                   .threads = s.threads,
                                   .layout = (int)s.layout,
                                   .simd = (int)s.simd,
                                   .fps = 60,
                                   .prepare = mote_world_prepare_materials};
    bool started = benchmark_start(run, effect, &settings, &(mote_report){0});
    if (started) {
        benchmark_warm_up(run, effect);
    }
    mote_effect_release(effect);
    return started;
}

// A benchmark with threads is made afresh each time, since they spin while it exists.
static benchmark_result time_mote(setup s) {
    benchmark run;
    benchmark_result result = {0};
    suite_need(start(&run, s) && benchmark_measure(&run, ROUND_SECONDS, &result));
    benchmark_finish(&run);
    return result;
}

static double time_baseline(baseline *plain) {
    double samples[1024], end = benchmark_clock() + ROUND_SECONDS * 1e9;
    size_t count = 0;
    while (count < sizeof samples / sizeof *samples && (count < 3 || benchmark_clock() < end)) {
        double before = benchmark_clock(), drawn = (double)baseline_frame(plain);
        samples[count++] = (benchmark_clock() - before) / drawn;
    }
    return suite_median(samples, count);
}

// Nanoseconds a particle to fill the vertex buffer with a constant.
static double time_memset(setup s) {
    benchmark run;
    suite_need(start(&run, s) && benchmark_frame(&run) >= 0);
    double samples[31];
    for (int n = 0; n < 31; n++) {
        double before = benchmark_clock();
        memset(run.vertices, n, run.list.vertex_bytes);
        samples[n] = (benchmark_clock() - before) / (double)run.list.quad_count;
    }
    benchmark_finish(&run);
    return suite_median(samples, 31);
}

typedef struct contest {
    double plain, mote, p99, ratio;
} contest;

static contest race_baseline(setup s, int rounds) {
    baseline *plain = baseline_create(s.kind, s.capacity, s.copies);
    suite_need(plain != NULL);
    double theirs[ROUNDS], ours[ROUNDS], p99[ROUNDS], ratios[ROUNDS];
    for (int n = 0; n < rounds; n++) {
        theirs[n] = time_baseline(plain);
        benchmark_result result = time_mote(s);
        ours[n] = result.median;
        p99[n] = result.p99;
        ratios[n] = theirs[n] / ours[n];
    }
    baseline_destroy(plain);
    size_t count = (size_t)rounds;
    return (contest){suite_median(theirs, count), suite_median(ours, count), suite_median(p99, count),
                     suite_median(ratios, count)};
}

static void print_race(const char *label, setup s) {
    contest c = race_baseline(s, ROUNDS);
    printf("| %s, %d x %d | %s | %.2f | %.2f | %.1f | %.2f | %.1f |\n", label, s.copies, s.capacity,
           s.layout == MOTE_LAYOUT_COMPACT ? "compact" : "quads", c.mote, c.p99, c.plain, time_memset(s), c.ratio);
}

static void print_race_heading(void) {
    printf("| Workload | Layout | mote, ns | 99th percentile | Baseline, ns | memset, ns | Times faster "
           "|\n|---|---|---|---|---|---|---|\n");
}

void bench_targets(void) {
    static const setup rows[] = {
        {FOUNTAIN, 10000, 1, MOTE_LAYOUT_COMPACT, 1, 0},  {FOUNTAIN, 10000, 1, MOTE_LAYOUT_QUADS, 1, 0},
        {SWIRL, 100000, 1, MOTE_LAYOUT_COMPACT, 1, 0},    {SWIRL, 100000, 1, MOTE_LAYOUT_QUADS, 1, 0},
        {ORBIT, 100000, 1, MOTE_LAYOUT_COMPACT, 1, 0},    {FOUNTAIN, 1000000, 1, MOTE_LAYOUT_COMPACT, 1, 0},
        {FOUNTAIN, 100, 1000, MOTE_LAYOUT_COMPACT, 1, 0},
    };
    print_race_heading();
    for (size_t n = 0; n < sizeof rows / sizeof *rows; n++) {
        print_race(workload_name(rows[n].kind), rows[n]);
    }
}

// The baseline writes four vertices, so the quads rows are like for like.
void bench_widths(void) {
    print_race_heading();
    for (mote_simd simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
        if (suite_resolve_simd(simd) == simd) {
            char label[32];
            snprintf(label, sizeof label, "%s fountain", suite_simd_name(simd));
            print_race(label, (setup){FOUNTAIN, 10000, 1, MOTE_LAYOUT_QUADS, 1, simd});
            print_race(label, (setup){FOUNTAIN, 10000, 1, MOTE_LAYOUT_COMPACT, 1, simd});
        }
    }
}

static double frame_ratio(setup slower, setup faster) {
    double ratios[3 * ROUNDS];
    for (int n = 0; n < 3 * ROUNDS; n++) {
        ratios[n] = time_mote(slower).median / time_mote(faster).median;
    }
    return suite_median(ratios, sizeof ratios / sizeof *ratios);
}

void bench_rich(void) {
    setup rich = {RICH, 10000, 1, MOTE_LAYOUT_COMPACT, 1, 0}, fountain = rich;
    fountain.kind = FOUNTAIN;
    printf("- A size curve, a gradient, drag, noise and a flipbook cost %.2f times the fountain.\n",
           frame_ratio(rich, fountain));
}

// Nanoseconds a quad.
static double time_quads(setup s) {
    benchmark run;
    benchmark_result result = {0};
    suite_need(start(&run, s) && benchmark_measure(&run, ROUND_SECONDS / 3, &result));
    const double quads = (double)run.list.quad_count;
    benchmark_finish(&run);
    return result.frame_median / quads;
}

// Each has about 10,000 quads, as the fountain does.
void bench_features(void) {
    static const setup rows[] = {
        {DRIVEN, 10000, 1, MOTE_LAYOUT_COMPACT, 1, 0},     {DRIVEN, 10000, 1, MOTE_LAYOUT_QUADS, 1, 0},
        {DISSOLVING, 10000, 1, MOTE_LAYOUT_COMPACT, 1, 0}, {DISSOLVING, 10000, 1, MOTE_LAYOUT_QUADS, 1, 0},
        {RINGS, 140, 1, MOTE_LAYOUT_QUADS, 1, 0},          {BEAMS, 625, 1, MOTE_LAYOUT_QUADS, 1, 0},
        {TRAIL, 120, 20, MOTE_LAYOUT_QUADS, 1, 0}};
    printf("| Feature | Layout | A quad, ns | Times the fountain's |\n|---|---|---|---|\n");
    for (size_t n = 0; n < sizeof rows / sizeof *rows; n++) {
        double times[2 * ROUNDS + 1], ratios[2 * ROUNDS + 1];
        const size_t count = sizeof times / sizeof *times;
        for (size_t round = 0; round < count; round++) {
            times[round] = time_quads(rows[n]);
            ratios[round] = times[round] / time_quads((setup){FOUNTAIN, 10000, 1, rows[n].layout, 1, 0});
        }
        printf("| %s | %s | %.2f | %.2f |\n", workload_name(rows[n].kind),
               rows[n].layout == MOTE_LAYOUT_COMPACT ? "compact" : "quads", suite_median(times, count),
               suite_median(ratios, count));
    }
}

void bench_threads(void) {
    static const setup rows[] = {{SWIRL, 100000, 1, MOTE_LAYOUT_COMPACT, 1, 0},
                                 {FOUNTAIN, 100, 1000, MOTE_LAYOUT_COMPACT, 1, 0}};
    for (size_t n = 0; n < sizeof rows / sizeof *rows; n++) {
        setup two = rows[n];
        two.threads = 2;
        printf("- Two threads play %s, %d x %d, %.2f times as fast as one.\n", workload_name(two.kind), two.copies,
               two.capacity, frame_ratio(rows[n], two));
    }
}

void bench_bursts(void) {
    setup s = {EXPLOSION, 100000, 1, MOTE_LAYOUT_COMPACT, 1, 0};
    double births[ROUNDS], deaths[ROUNDS];
    benchmark run;
    suite_need(start(&run, s));
    for (int n = 0; n < ROUNDS; n++) {
        mote_clear(run.world, run.ids[0]);
        mote_restart(run.world, run.ids[0]);
        double frames[64];
        size_t count = 0;
        do {
            frames[count++] = benchmark_frame(&run);
        } while (run.list.quad_count > 0 && count < 64);
        double first = frames[0], last = frames[count - 1], steady = suite_median(frames, count);
        births[n] = first / steady;
        deaths[n] = last / steady;
    }
    benchmark_finish(&run);
    printf("- The frame that emits all of %d particles costs %.2f steady frames; the one that frees them, %.2f.\n",
           s.capacity, suite_median(births, ROUNDS), suite_median(deaths, ROUNDS));
}

// It drives the rate, which makes it the dearest kind to set.
void bench_parameters(void) {
    benchmark run;
    const setup s = {DRIVEN, 100, 1000, MOTE_LAYOUT_COMPACT, 1, 0};
    suite_need(start(&run, s));
    double times[15 * ROUNDS], ratios[15 * ROUNDS];
    const size_t count = sizeof times / sizeof *times;
    for (size_t n = 0; n < count; n++) {
        const double before = benchmark_clock();
        for (int copy = 0; copy < s.copies; copy++) {
            mote_set_parameter(run.world, run.ids[copy], "power", n % 2 ? 0.45f : 0.5f);
        }
        times[n] = benchmark_clock() - before;
        ratios[n] = times[n] / benchmark_frame(&run);
    }
    printf("- Setting a parameter on 1000 instances of 100 particles takes %.0f µs: %.2f of their frame.\n",
           suite_median(times, count) / 1000, suite_median(ratios, count));
    benchmark_finish(&run);
}

void bench_play(void) {
    enum {
        PLAYS = 100
    };
    setup s = {FOUNTAIN, 1000, 1, MOTE_LAYOUT_COMPACT, 1, 0};
    mote_effect *effect = workload_create(s.kind, s.capacity);
    mote_world *world = mote_world_create(NULL);
    suite_need(world != NULL);
    double ratios[ROUNDS], times[ROUNDS];
    for (int n = 0; n < ROUNDS; n++) {
        mote_id ids[PLAYS];
        double before = benchmark_clock();
        for (int play = 0; play < PLAYS; play++) {
            ids[play] = mote_play(world, effect, 0, 0);
        }
        times[n] = (benchmark_clock() - before) / PLAYS;
        ratios[n] = times[n] / time_mote(s).frame_median;
        for (int play = 0; play < PLAYS; play++) {
            mote_remove(world, ids[play]);
        }
    }
    printf("- mote_play takes %.0f ns: %.2f of a frame of 1000 particles.\n", suite_median(times, ROUNDS),
           suite_median(ratios, ROUNDS));
    mote_world_destroy(world);
    mote_effect_release(effect);
}

// A floor of tiles under the fountain, in a square map of this side.
static double time_on_tiles(int side) {
    const float tile = 16;
    uint8_t *tiles = calloc((size_t)side, (size_t)side);
    benchmark run;
    benchmark_result result = {0};
    suite_need(tiles && start(&run, (setup){FOUNTAIN, 10000, 1, MOTE_LAYOUT_COMPACT, 1, 0}));
    memset(tiles + (size_t)side * (size_t)(side / 2 - 2), 1, (size_t)side);
    float corner = -tile * (float)side / 2;
    suite_need(mote_world_set_tiles(run.world, &(mote_tile_grid){sizeof(mote_tile_grid), tiles, side, side, corner,
                                                                 corner, tile, tile}) &&
               mote_override_number(run.world, run.ids[0], NULL, MOTE_PROP_COLLISION_WORLD, 1));
    for (int frame = 0; frame < 3 * 60; frame++) {
        suite_need(benchmark_frame(&run) >= 0);
    }
    suite_need(benchmark_measure(&run, ROUND_SECONDS, &result));
    benchmark_finish(&run);
    free(tiles);
    return result.median;
}

void bench_tiles(void) {
    double times[ROUNDS], ratios[ROUNDS];
    for (int n = 0; n < ROUNDS; n++) {
        times[n] = time_on_tiles(64);
        ratios[n] = time_on_tiles(8192) / times[n];
    }
    printf("- A particle that collides with a map of 64 x 64 tiles takes %.0f ns; with 8192 x 8192, %.2f times that.\n",
           suite_median(times, ROUNDS), suite_median(ratios, ROUNDS));
}

// Pools follow their live particles, so this plays until they are full. Turning all the while gives every particle a
// transform of its own.
static mote_counters counters_when_full(setup s, bool turning) {
    benchmark run = {0};
    mote_counters counters;
    suite_need(start(&run, s));
    for (int frame = 0; frame < 3 * 60; frame++) {
        for (int n = 0; turning && n < s.copies; n++) {
            mote_set_rotation(run.world, run.ids[n], (float)frame);
        }
        suite_need(benchmark_frame(&run) >= 0);
    }
    mote_world_get_counters(run.world, &counters, sizeof counters);
    benchmark_finish(&run);
    return counters;
}

static double bytes_per_particle(workload kind, bool turning) {
    mote_counters counters = counters_when_full((setup){kind, 100000, 1, MOTE_LAYOUT_COMPACT, 1, 0}, turning);
    return (double)counters.bytes / (double)counters.particles;
}

void bench_memory(void) {
    setup empty = {FOUNTAIN, 0, 1000, MOTE_LAYOUT_COMPACT, 1, 0};
    printf("- A live particle takes %.1f bytes in the fountain, %.1f in the swirl, and %.1f while that turns. An "
           "instance takes %.0f more.\n",
           bytes_per_particle(FOUNTAIN, false), bytes_per_particle(SWIRL, false), bytes_per_particle(SWIRL, true),
           (double)counters_when_full(empty, false).bytes / empty.copies);
}

// As TSV, for chart.py.
void bench_sweep(void) {
    printf("particles\tbaseline\tquads\tcompact\tmemset\n");
    for (int decade = 100; decade <= 10000000; decade *= 10) {
        for (int count = decade; count <= decade * 3 && count <= 10000000; count *= 3) {
            setup compact = {FOUNTAIN, count, 1, MOTE_LAYOUT_COMPACT, 1, 0}, quads = compact;
            quads.layout = MOTE_LAYOUT_QUADS;
            contest c = race_baseline(compact, 3);
            printf("%d\t%.3f\t%.3f\t%.3f\t%.3f\n", count, c.plain, time_mote(quads).median, c.mote,
                   time_memset(compact));
        }
    }
}

// One figure, for peers/compare.
void bench_fountain(void) {
    printf("%.3f\n", time_mote((setup){FOUNTAIN, 10000, 1, MOTE_LAYOUT_QUADS, 1, 0}).median);
}
