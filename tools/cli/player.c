#include "cli/play.h"

#include "cli/output.h"

bool player_start(player *play, mote_effect *effect, const play_settings *settings, uint64_t seed,
                  mote_report *report) {
    mote_world_options world = {.size = sizeof world, .max_catch_up = PLAY_MAX_SECONDS};
    mote_play_options instance = {.size = sizeof instance, .has_seed = true, .seed = seed, .keep = true};
    *play = (player){.settings = settings, .world = mote_world_create(&world)};
    play->id = play->world ? mote_play_with(play->world, effect, &instance) : 0;
    if (!play->id) {
        player_finish(play);
        return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory; lower the effect's capacity");
    }
    play_aim(&settings->target, play->world, play->id);
    return true;
}

static void step_to(player *play, double time) {
    const double *velocity = play->settings->move;
    mote_move(play->world, play->id, (float)(velocity[0] * time), (float)(velocity[1] * time));
    mote_world_update(play->world, time - play->time);
    play->time = time;
}

void player_advance(player *play, double time) {
    double fps = play->settings->fps;
    while ((double)(play->frames + 1) / fps <= time) {
        step_to(play, (double)++play->frames / fps);
    }
    // Time 0 takes an update too: it emits what is due at the start.
    if (time > play->time || (time == 0 && play->time == 0)) {
        step_to(play, time);
    }
}

void player_finish(player *play) {
    mote_world_destroy(play->world);
    play->world = NULL;
}
