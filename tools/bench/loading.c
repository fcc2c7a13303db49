// Loading the presets from their files, and from one bundle. Neither decodes a picture. A `pixels` shape cannot be
// loaded from a file without them, so the files find their atlases in a cache, and each atlas is read once without.
#include "bench/suite.h"

#include "cli/output.h"
#include "cli/path.h"
#include "mote/load.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    ROUNDS = 101,
    MOST_PRESETS = 256,
};

typedef struct presets {
    glob_t files, atlases;
    mote_cache *cache;
    mote_effect *effects[MOST_PRESETS];
} presets;

// Nanoseconds that this thread has run. A load is long enough for other programs to interrupt every round.
static double thread_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void require(bool done, const mote_report *report) {
    if (!done) {
        cli_print_report(report);
        exit(EXIT_FAILURE);
    }
}

static void load_files(presets *all) {
    const mote_load_options options = {.size = sizeof options, .cache = all->cache};
    for (size_t n = 0; n < all->files.gl_pathc; n++) {
        mote_report report;
        all->effects[n] = mote_effect_load(all->files.gl_pathv[n], &options, &report);
        require(all->effects[n], &report);
    }
}

static void read_atlases(const presets *all) {
    const mote_load_options options = {.size = sizeof options, .skip_pixels = true};
    for (size_t n = 0; n < all->atlases.gl_pathc; n++) {
        mote_report report;
        mote_atlas *atlas = mote_atlas_load(all->atlases.gl_pathv[n], &options, &report);
        require(atlas, &report);
        mote_atlas_release(atlas);
    }
}

static void release_effects(presets *all) {
    for (size_t n = 0; n < all->files.gl_pathc; n++) {
        mote_effect_release(all->effects[n]);
    }
}

static void save_bundle(presets *all, const char *file) {
    mote_bundle_entry entries[MOST_PRESETS];
    load_files(all);
    for (size_t n = 0; n < all->files.gl_pathc; n++) {
        entries[n] = (mote_bundle_entry){path_name(all->files.gl_pathv[n]), all->effects[n]};
    }
    mote_report report;
    mote_bundle *bundle = mote_bundle_create(entries, (int)all->files.gl_pathc, NULL, &report);
    mote_output output = {.size = sizeof output, .path = file};
    output.bytes = mote_bundle_bytes(bundle, &output.byte_count);
    require(bundle && mote_save(&output, 1, NULL, &report), &report);
    mote_bundle_close(bundle);
    release_effects(all);
}

static double time_files(presets *all) {
    const double start = thread_clock();
    read_atlases(all);
    load_files(all);
    const double elapsed = thread_clock() - start;
    release_effects(all);
    return elapsed;
}

static double time_bundle(const char *file) {
    const mote_load_options options = {.size = sizeof options, .skip_pixels = true};
    mote_report report;
    const double start = thread_clock();
    mote_bundle *bundle = mote_bundle_load(file, &options, &report);
    const double elapsed = thread_clock() - start;
    require(bundle, &report);
    mote_bundle_close(bundle);
    return elapsed;
}

void bench_loading(void) {
    presets all = {.cache = mote_cache_create(NULL)};
    char file[] = "/tmp/mote-bench-XXXXXX";
    const int descriptor = mkstemp(file);
    if (descriptor < 0 || glob("assets/presets/*.json", 0, NULL, &all.files) != 0 ||
        glob("assets/art/*.json", 0, NULL, &all.atlases) != 0 || all.files.gl_pathc > MOST_PRESETS) {
        cli_message("cpu-bench: it needs assets/, and a file in /tmp");
        exit(EXIT_FAILURE);
    }
    close(descriptor);
    save_bundle(&all, file);
    double from_files[ROUNDS], from_bundle[ROUNDS], ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        from_files[round] = time_files(&all);
        from_bundle[round] = time_bundle(file);
        ratios[round] = from_files[round] / from_bundle[round];
    }
    const double files = suite_median(from_files, ROUNDS), bundle = suite_median(from_bundle, ROUNDS);
    printf(
        "- Pictures aside, the %zu presets load in %.2f ms from JSON and %.2f ms from a bundle: %.1f times as fast.\n",
        all.files.gl_pathc, files / 1e6, bundle / 1e6, suite_median(ratios, ROUNDS));
    remove(file);
    mote_cache_destroy(all.cache);
    globfree(&all.files);
    globfree(&all.atlases);
}
