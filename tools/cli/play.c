#include "cli/play.h"

#include "cli/output.h"

#include <string.h>

cli_option dialect_option(int *dialect) {
    return (cli_option){"--dialect", "auto|cocos2d-x|creator|solar2d|starling",
                        "Whose reading of a Particle Designer file to follow", cli_read_choice, .target = dialect};
}

cli_option layout_option(int *layout) {
    return (cli_option){"--layout", "quads|compact", "Vertex layout (default: compact)", cli_read_choice,
                        .target = layout};
}

cli_option meta_folder_option(const char **folder) {
    return (cli_option){"--meta", "FOLDER", "A Creator project's assets, for files that are named by UUID",
                        cli_read_text, .target = (void *)folder};
}

cli_option node_option(const char **node) {
    return (cli_option){"--node", "NAME", "Of a Creator prefab or scene, only this node and those below it",
                        cli_read_text, .target = (void *)node};
}

void play_parse(cli_call *call, const cli_option *options, size_t count, play_settings *settings) {
    *settings = (play_settings){.fps = 60, .mode = -1};
    const cli_option shared[] = {
        {"--seed", "N", "Seed (default: 0)", cli_read_seed, .target = &settings->seed},
        {"--fps", "F", "Frames a second (default: 60)", cli_read_number, &settings->fps, .min = 0.01, .max = 10000},
        dialect_option(&settings->dialect),
        meta_folder_option(&settings->meta_folder),
        node_option(&settings->node),
        {"--atlas", "FILE", "Give every emitter the frames of this atlas", cli_read_text, .target = &settings->atlas},
        {"--frames", "PATTERN", "Use only these frames; * and ? are wild", cli_read_text, .target = &settings->frames},
        {"--mode", "sequence|random|shuffle", "How particles take frames (default: the file's, else sequence)",
         cli_read_choice, .target = &settings->mode},
        {"--move", "VX,VY", "Move the emitter from the origin at this velocity", cli_read_pair, settings->move,
         .min = -1e6, .max = 1e6},
    };
    cli_option all[CLI_MAX_OPTIONS];
    for (size_t i = 0; i < count; i++) {
        all[i] = options[i];
    }
    memcpy(all + count, shared, sizeof shared);
    cli_parse(call, all, count + COUNT_OF(shared));
}

// A NULL value restores the default.
static bool set_all(mote_effect *effect, mote_property property, const mote_value *value, mote_report *report) {
    mote_report step;
    mote_effect_set(effect, MOTE_ALL_EMITTERS, property, 0, value, &step);
    return cli_merge_report(report, &step);
}

static bool set_choice(mote_effect *effect, mote_property property, int choice, mote_report *report) {
    return set_all(effect, property, &(mote_value){.size = sizeof(mote_value), .number = choice}, report);
}

// Clips and weights are given in terms of the frames that are being replaced.
static bool forget_frames(mote_effect *effect, mote_report *report) {
    return set_all(effect, MOTE_PROP_CLIPS, NULL, report) && set_all(effect, MOTE_PROP_TEXTURE_WEIGHTS, NULL, report) &&
           set_all(effect, MOTE_PROP_TEXTURE_FRAMES, NULL, report);
}

static bool use_atlas(mote_effect *effect, const char *path, const mote_load_options *options, mote_report *report) {
    mote_report step;
    mote_value value = {.size = sizeof value, .atlas = mote_atlas_load(path, options, &step)};
    bool used = cli_merge_report(report, &step) && forget_frames(effect, report) &&
                set_all(effect, MOTE_PROP_TEXTURE_ATLAS, &value, report) &&
                set_choice(effect, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_MULTI, report);
    mote_atlas_release(value.atlas);
    return used;
}

static bool use_frames(mote_effect *effect, const char *pattern, mote_report *report) {
    mote_value frames = {.size = sizeof frames, .names = &pattern, .count = 1};
    int users = 0;
    for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
        mote_value current;
        users +=
            mote_effect_get(effect, emitter, MOTE_PROP_TEXTURE_ATLAS, 0, &current, sizeof current) && current.atlas;
    }
    if (users == 0) {
        return cli_fail(report, MOTE_ERROR_INVALID, "--frames: the effect has no atlas; give it one with --atlas");
    }
    return forget_frames(effect, report) && set_all(effect, MOTE_PROP_TEXTURE_FRAMES, &frames, report);
}

mote_effect *play_load(const char *path, const play_settings *settings, const mote_load_options *options,
                       mote_report *report) {
    mote_load_options loading = options ? *options : (mote_load_options){.size = sizeof loading};
    loading.dialect = (mote_dialect)settings->dialect;
    loading.meta_folder = settings->meta_folder;
    mote_effect *effect = mote_effect_load_node(path, settings->node, &loading, report);
    bool ready = effect && (!settings->atlas || use_atlas(effect, settings->atlas, &loading, report)) &&
                 (!settings->frames || use_frames(effect, settings->frames, report)) &&
                 (settings->mode < 0 || set_choice(effect, MOTE_PROP_TEXTURE_MODE, settings->mode, report));
    if (!ready) {
        mote_effect_release(effect);
        return NULL;
    }
    return effect;
}
