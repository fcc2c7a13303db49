#include "cli/bundle.h"

#include "cli/output.h"
#include "cli/path.h"
#include "cli/save.h"

#include <stdlib.h>
#include <string.h>

typedef struct source {
    const char *file;
    char *name;
    mote_effect *effect;
} source;

typedef struct bundler {
    mote_load_options loading;
    source *sources;
    int count;
} bundler;

mote_bundle *peek_bundle(const char *file) {
    return mote_bundle_load(file, &(mote_load_options){.size = sizeof(mote_load_options), .skip_pixels = true}, NULL);
}

bool file_is_bundle(const char *file) {
    mote_bundle *bundle = peek_bundle(file);
    const bool is_bundle = bundle != NULL;
    mote_bundle_close(bundle);
    return is_bundle;
}

static bool add_effect(bundler *job, const char *file, const char *name, const play_settings *settings) {
    for (int n = 0; n < job->count; n++) {
        if (strcmp(job->sources[n].name, name) == 0) {
            cli_message("%s: its effect would be named \"%s\", as that of %s is; rename one", file, name,
                        job->sources[n].file);
            return false;
        }
    }
    source *sources = realloc(job->sources, ((size_t)job->count + 1) * sizeof *sources);
    job->sources = sources ? sources : job->sources;
    char *copy = sources ? strdup(name) : NULL;
    if (!copy) {
        cli_message("out of memory");
        return false;
    }
    mote_report report;
    job->sources[job->count++] = (source){file, copy, play_load(file, settings, &job->loading, &report)};
    return cli_print_report(&report);
}

static bool add_file(bundler *job, const char *file, play_settings settings) {
    if (settings.effect) {
        return add_effect(job, file, settings.effect, &settings);
    }
    mote_bundle *bundle = peek_bundle(file);
    if (!bundle) {
        return add_effect(job, file, path_stem(file).text, &settings);
    }
    bool added = true;
    for (int n = 0; added && (settings.effect = mote_bundle_effect_name(bundle, n)) != NULL; n++) {
        added = add_effect(job, file, settings.effect, &settings);
    }
    mote_bundle_close(bundle);
    return added;
}

static bool save_bundle(const bundler *job, mote_load_options packing, const watch *inputs, const char *output) {
    mote_bundle_entry *entries = calloc((size_t)job->count + 1, sizeof *entries);
    if (!entries) {
        cli_message("out of memory");
        return false;
    }
    for (int n = 0; n < job->count; n++) {
        entries[n] = (mote_bundle_entry){job->sources[n].name, job->sources[n].effect};
    }
    mote_report report;
    packing.skip_pixels = true;
    mote_bundle *bundle = mote_bundle_create(entries, job->count, &packing, &report);
    free(entries);
    if (!bundle) {
        cli_message("%s: %s", output, report.error);
        return false;
    }
    mote_output saving = {.path = output};
    saving.bytes = mote_bundle_bytes(bundle, &saving.byte_count);
    cli_save(&saving, 1, inputs, &report);
    mote_bundle_close(bundle);
    return cli_print_report(&report);
}

bool bundle_files(char *const *files, const play_settings *settings, const mote_load_options *packing,
                  const char *output) {
    watch inputs = {0};
    bundler job = {.loading = watch_load_options(&inputs)};
    job.loading.cache = mote_cache_create(NULL);
    // A bad file does not stop it, so that one run names them all.
    bool loaded = true;
    for (; *files; files++) {
        loaded = add_file(&job, *files, *settings) && loaded;
    }
    const bool saved = loaded && save_bundle(&job, *packing, &inputs, output);
    for (int n = 0; n < job.count; n++) {
        free(job.sources[n].name);
        mote_effect_release(job.sources[n].effect);
    }
    free(job.sources);
    mote_cache_destroy(job.loading.cache);
    watch_clear(&inputs);
    return saved;
}
