// What the commands that play an effect share: their options, loading under them, and stepping to a time.
#ifndef MOTE_CLI_PLAY_H
#define MOTE_CLI_PLAY_H

#include "cli/options.h"
#include "mote/load.h"

// The latest time that a command plays to, in seconds.
#define PLAY_MAX_SECONDS 86400.0

enum {
    PLAY_MAX_PARAMETERS = 32
};

// Each is "NAME=VALUE".
typedef struct play_parameters {
    const char *settings[PLAY_MAX_PARAMETERS];
    int count;
} play_parameters;

typedef struct play_target {
    bool is_set;
    double place[2];
} play_target;

typedef struct play_settings {
    uint64_t seed;
    double fps;
    double move[2]; // the emitter's velocity
    play_target target;
    play_parameters parameters;
    const char *atlas, *frames, *meta_folder, *node, *effect;
    int mode;    // a mote_texture_mode, or -1 for the file's
    int dialect; // a mote_dialect
} play_settings;

// Rows for a command's own list of options. Their targets are int.
cli_option dialect_option(int *dialect);
cli_option layout_option(int *layout);
// Their targets are a load option's meta_folder, and the node for mote_effect_load_node.
cli_option meta_folder_option(const char **folder);
cli_option node_option(const char **node);
// Its target is a load option's effect_name.
cli_option effect_option(const char **name);

// cli_parse, with the options of `settings` after the command's own.
void play_parse(cli_call *call, const cli_option *options, size_t count, play_settings *settings);

// Loads an effect and applies --atlas, --frames, --mode and --set. `options` may be NULL. It prints nothing.
mote_effect *play_load(const char *path, const play_settings *settings, const mote_load_options *options,
                       mote_report *report);

// Applies --target to an instance.
void play_aim(const play_target *target, mote_world *world, mote_id id);

// One instance in a world of its own.
typedef struct player {
    const play_settings *settings;
    mote_world *world;
    mote_id id;
    double time;
    uint64_t frames; // whole frames played
} player;

// On failure there is nothing to finish.
bool player_start(player *play, mote_effect *effect, const play_settings *settings, uint64_t seed, mote_report *report);
// Plays on to `time` a frame at a time, cutting the last step short. An earlier time does nothing.
void player_advance(player *play, double time);
void player_finish(player *play);

#endif
