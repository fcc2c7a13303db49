#include "cli/play.h"

#include "cli/output.h"

#include <stdio.h>
#include <stdlib.h>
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

cli_option effect_option(const char **name) {
    return (cli_option){"--effect", "NAME", "Of a bundle, the effect of this name", cli_read_text,
                        .target = (void *)name};
}

static size_t name_length(const char *setting) {
    return (size_t)(strrchr(setting, '=') - setting);
}

static const char *read_parameter(const cli_option *option, const char *text) {
    play_parameters *parameters = option->target;
    const char *equals = strrchr(text, '='), *number = equals ? equals + 1 : "";
    double value;
    if (!equals || !cli_scan_number(option, &number, &value) || *number) {
        return "NAME=VALUE, where the value is a number";
    }
    int index = 0;
    while (index < parameters->count && (name_length(parameters->settings[index]) != name_length(text) ||
                                         strncmp(parameters->settings[index], text, name_length(text)) != 0)) {
        index++;
    }
    if (index == PLAY_MAX_PARAMETERS) {
        return "one of at most 32 names, with a value";
    }
    parameters->settings[index] = text;
    parameters->count += index == parameters->count;
    return NULL;
}

static const char *read_target(const cli_option *option, const char *text) {
    play_target *target = option->target;
    cli_option pair = *option;
    pair.target = target->place;
    target->is_set = true;
    return cli_read_pair(&pair, text);
}

void play_aim(const play_target *target, mote_world *world, mote_id id) {
    if (target->is_set) {
        mote_set_target(world, id, (float)target->place[0], (float)target->place[1]);
    }
}

void play_parse(cli_call *call, const cli_option *options, size_t count, play_settings *settings) {
    *settings = (play_settings){.fps = 60, .mode = -1};
    const cli_option shared[] = {
        {"--seed", "N", "Seed (default: 0)", cli_read_seed, .target = &settings->seed},
        {"--fps", "F", "Frames a second (default: 60)", cli_read_number, &settings->fps, .min = 0.01, .max = 10000},
        dialect_option(&settings->dialect),
        meta_folder_option(&settings->meta_folder),
        node_option(&settings->node),
        effect_option(&settings->effect),
        {"--atlas", "FILE", "Give every emitter the frames of this atlas", cli_read_text, .target = &settings->atlas},
        {"--frames", "PATTERN", "Use only these frames; * and ? are wild", cli_read_text, .target = &settings->frames},
        {"--mode", "sequence|random|shuffle", "How particles take frames (default: the file's, else sequence)",
         cli_read_choice, .target = &settings->mode},
        {"--move", "VX,VY", "Move the emitter from the origin at this velocity", cli_read_pair, settings->move,
         .min = -1e6, .max = 1e6},
        {"--target", "X,Y", "Where beams end and homing particles land", read_target, &settings->target, .min = -1e7,
         .max = 1e7},
        {"--set", "NAME=VALUE", "Set a parameter; give it once for each", read_parameter, &settings->parameters,
         .min = -1e9, .max = 1e9},
    };
    cli_option all[CLI_MAX_OPTIONS];
    for (size_t i = 0; i < count; i++) {
        all[i] = options[i];
    }
    memcpy(all + count, shared, sizeof shared);
    cli_parse(call, all, count + COUNT_OF(shared));
}

static bool set_one(mote_effect *effect, int emitter, mote_property property, const mote_value *value,
                    mote_report *report) {
    mote_report step;
    mote_effect_set(effect, emitter, property, 0, value, &step);
    return cli_merge_report(report, &step);
}

// Nested effects' emitters too. A NULL value restores the default.
static bool set_all(mote_effect *effect, mote_property property, const mote_value *value, mote_report *report) {
    if (mote_effect_flattened(effect) == effect) {
        return set_one(effect, MOTE_ALL_EMITTERS, property, value, report);
    }
    bool done = true;
    for (int emitter = 0; done && emitter < mote_effect_emitter_count(effect); emitter++) {
        mote_value entry;
        mote_effect_get(effect, emitter, MOTE_PROP_EFFECT, 0, &entry, sizeof entry);
        if (!entry.effect) {
            done = set_one(effect, emitter, property, value, report);
            continue;
        }
        mote_effect *nested = mote_effect_copy(entry.effect);
        done =
            (nested || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory")) &&
            set_all(nested, property, value, report) &&
            set_one(effect, emitter, MOTE_PROP_EFFECT, &(mote_value){.size = sizeof entry, .effect = nested}, report);
        mote_effect_release(nested);
    }
    return done;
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
    const mote_effect *played = mote_effect_flattened(effect);
    int users = 0;
    for (int emitter = 0; emitter < mote_effect_emitter_count(played); emitter++) {
        mote_value current;
        users +=
            mote_effect_get(played, emitter, MOTE_PROP_TEXTURE_ATLAS, 0, &current, sizeof current) && current.atlas;
    }
    if (users == 0) {
        return cli_fail(report, MOTE_ERROR_INVALID, "--frames: the effect has no atlas; give it one with --atlas");
    }
    return forget_frames(effect, report) && set_all(effect, MOTE_PROP_TEXTURE_FRAMES, &frames, report);
}

// It becomes the parameter's default, and so reaches every instance.
static bool use_parameter(mote_effect *effect, const char *setting, mote_report *report) {
    const size_t length = name_length(setting);
    char names[256] = "";
    mote_parameter parameter;
    for (int n = 0; mote_effect_get_parameter(mote_effect_flattened(effect), n, &parameter, sizeof parameter); n++) {
        if (strlen(parameter.name) == length && strncmp(parameter.name, setting, length) == 0) {
            mote_report step;
            parameter.initial = strtof(setting + length + 1, NULL);
            mote_effect_set_parameter(effect, &parameter, &step);
            return cli_merge_report(report, &step);
        }
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", n > 0 ? ", " : "", parameter.name);
    }
    return cli_fail(report, MOTE_ERROR_INVALID, "--set: the effect has no parameter \"%.*s\"; it has %s", (int)length,
                    setting, *names ? names : "none");
}

mote_effect *play_load(const char *path, const play_settings *settings, const mote_load_options *options,
                       mote_report *report) {
    mote_load_options loading = options ? *options : (mote_load_options){.size = sizeof loading};
    loading.dialect = (mote_dialect)settings->dialect;
    loading.meta_folder = settings->meta_folder;
    loading.effect_name = settings->effect;
    mote_effect *effect = mote_effect_load_node(path, settings->node, &loading, report);
    bool ready = effect && (!settings->atlas || use_atlas(effect, settings->atlas, &loading, report)) &&
                 (!settings->frames || use_frames(effect, settings->frames, report)) &&
                 (settings->mode < 0 || set_choice(effect, MOTE_PROP_TEXTURE_MODE, settings->mode, report));
    for (int n = 0; ready && n < settings->parameters.count; n++) {
        ready = use_parameter(effect, settings->parameters.settings[n], report);
    }
    if (!ready) {
        mote_effect_release(effect);
        return NULL;
    }
    return effect;
}
