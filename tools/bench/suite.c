// The CPU benchmarks, as Markdown. Run it from the project's root.
// usage: cpu-bench [SECTION...]
#include "bench/suite.h"

#include "cli/benchmark.h"
#include "cli/options.h"
#include "cli/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum section_form {
    TABLE,
    BULLETS,
    DATA, // for a script, and printed only when it is named
} section_form;

typedef struct section {
    const char *name;
    void (*print)(void);
    section_form form;
} section;

static const section sections[] = {
    {"scenes", bench_scenes, TABLE},     {"camera", bench_camera, BULLETS},
    {"trim", bench_trim, BULLETS},       {"snapshots", bench_snapshots, TABLE},
    {"targets", bench_targets, TABLE},   {"widths", bench_widths, TABLE},
    {"features", bench_features, TABLE}, {"rich", bench_rich, BULLETS},
    {"threads", bench_threads, BULLETS}, {"bursts", bench_bursts, BULLETS},
    {"play", bench_play, BULLETS},       {"parameters", bench_parameters, BULLETS},
    {"tiles", bench_tiles, BULLETS},     {"memory", bench_memory, BULLETS},
    {"loading", bench_loading, BULLETS}, {"sweep", bench_sweep, DATA},
    {"fountain", bench_fountain, DATA},
};

void suite_out_of_memory(void) {
    cli_message("cpu-bench: out of memory");
    exit(EXIT_FAILURE);
}

double suite_median(double *samples, size_t count) {
    return benchmark_percentile(samples, count, 0.5);
}

mote_simd suite_resolve_simd(mote_simd simd) {
    mote_counters counters = {.simd = MOTE_SIMD_BEST};
    mote_world *world = mote_world_create(&(mote_world_options){.size = sizeof(mote_world_options), .simd = simd});
    if (world) {
        mote_world_get_counters(world, &counters, sizeof counters);
    }
    mote_world_destroy(world);
    return (mote_simd)counters.simd;
}

const char *suite_simd_name(mote_simd simd) {
    static const char *const names[] = {"best", "scalar", "SSE2", "AVX2", "AVX-512", "NEON"};
    return names[simd];
}

static const section *find_section(const char *name) {
    for (size_t n = 0; n < COUNT_OF(sections); n++) {
        if (strcmp(sections[n].name, name) == 0) {
            return &sections[n];
        }
    }
    return NULL;
}

static void print_section(const section *next, const section *previous) {
    if (previous && (previous->form != BULLETS || next->form != BULLETS)) {
        putchar('\n');
    }
    next->print();
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    for (int a = 1; a < argc; a++) {
        if (!find_section(argv[a])) {
            cli_message("cpu-bench: there is no section \"%s\". They are:", argv[a]);
            for (size_t n = 0; n < COUNT_OF(sections); n++) {
                cli_message("  %s", sections[n].name);
            }
            return 2;
        }
    }
    for (int a = 1; a < argc; a++) {
        print_section(find_section(argv[a]), a > 1 ? find_section(argv[a - 1]) : NULL);
    }
    for (size_t n = 0; argc == 1 && n < COUNT_OF(sections); n++) {
        if (sections[n].form != DATA) {
            print_section(&sections[n], n > 0 ? &sections[n - 1] : NULL);
        }
    }
    return EXIT_SUCCESS;
}
