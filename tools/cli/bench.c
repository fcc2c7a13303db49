#include "cli/benchmark.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_figures(const benchmark *run, const benchmark_result *result) {
    static const char *const simd_names[] = {"best", "scalar", "sse2", "avx2", "avx512", "neon"};
    mote_counters counters;
    mote_world_get_counters(run->world, &counters, sizeof counters);
    printf("particles %.0f\n", result->particles);
    printf("ns_per_particle %.3f\n", result->median);
    printf("ns_per_particle_p99 %.3f\n", result->p99);
    printf("us_per_frame %.2f\n", result->frame_median / 1000);
    printf("us_per_frame_p99 %.2f\n", result->frame_p99 / 1000);
    printf("frames %zu\n", result->frames);
    printf("batches %zu\n", run->list.batch_count);
    printf("vertex_bytes %zu\n", run->list.vertex_bytes);
    printf("world_bytes %" PRIu64 "\n", counters.bytes);
    printf("simd %s\n", simd_names[counters.simd]);
}

int command_bench(cli_call *call) {
    benchmark_settings wanted = {.copies = 1, .threads = 1, .layout = MOTE_LAYOUT_COMPACT};
    double seconds = 1;
    const cli_option options[] = {
        {"--copies", "N", "instances to play at once (default 1)", cli_read_integer, &wanted.copies, 1, 1e6, false},
        layout_option(&wanted.layout),
        {"--threads", "N", "threads to spread the work over (default 1)", cli_read_integer, &wanted.threads, 1,
         THREAD_POOL_MAX_THREADS, false},
        {"--seconds", "S", "how long to measure (default 1)", cli_read_number, &seconds, 0, 3600, false},
        {"--simd", "best|scalar|sse2|avx2|avx512|neon", "vector instructions (default best)", cli_read_choice,
         &wanted.simd, 0, 0, false},
    };
    play_settings settings;
    play_parse(call, options, COUNT_OF(options), &settings);
    wanted.seed = settings.seed;
    wanted.target = settings.target;
    wanted.fps = settings.fps;
    wanted.move[0] = settings.move[0];
    wanted.move[1] = settings.move[1];

    mote_report report;
    mote_effect *effect = play_load(call->files[0], &settings, NULL, &report);
    benchmark run;
    if (effect && benchmark_start(&run, effect, &wanted, &report)) {
        benchmark_result result;
        benchmark_warm_up(&run, effect);
        if (benchmark_measure(&run, seconds, &result)) {
            print_figures(&run, &result);
        } else {
            cli_fail(&report, MOTE_ERROR_MEMORY, "out of memory; ask for fewer copies");
        }
        benchmark_finish(&run);
    }
    mote_effect_release(effect);
    return cli_print_report(&report) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
