#include "rewind.h"

#include <mote/snapshot.h>

#include <stdio.h>
#include <stdlib.h>

static keyframe *keyframe_before(history *past, long frame) {
    return &past->keyframes[frame / KEYFRAME_INTERVAL % KEYFRAMES];
}

static frame_input *input_of(history *past, long frame) {
    return &keyframe_before(past, frame)->inputs[frame % KEYFRAME_INTERVAL];
}

static bool save(keyframe *key, const arena *now) {
    key->saved = *now;
    key->size = mote_world_snapshot(now->fx.world, key->snapshot, key->capacity);
    if (key->size <= key->capacity) {
        return true;
    }
    void *larger = realloc(key->snapshot, key->size * 5 / 4);
    if (!larger) {
        return false;
    }
    key->snapshot = larger;
    key->capacity = key->size * 5 / 4;
    return save(key, now);
}

static bool restore(const keyframe *key, arena *now, mote_report *report) {
    mote_restore_options options = {.size = sizeof options, .effects = now->fx.loaded, .effect_count = EFFECT_COUNT};
    if (!mote_world_restore(now->fx.world, key->snapshot, key->size, &options, report)) {
        return false;
    }
    *now = key->saved;
    return true;
}

bool history_advance(history *past, arena *now, const frame_input *input, mote_report *report) {
    long frame = past->frame_count++;
    if (frame % KEYFRAME_INTERVAL == 0 && !save(keyframe_before(past, frame), now)) {
        snprintf(report->error, sizeof report->error, "out of memory");
        return false;
    }
    if (frame - past->first_frame == HISTORY_FRAMES) {
        past->first_frame += KEYFRAME_INTERVAL; // its keyframe has just been overwritten
    }
    *input_of(past, frame) = *input;
    arena_advance(now, input);
    return true;
}

bool history_rewind(history *past, arena *now, double seconds, mote_report *report) {
    long frame = past->frame_count;
    if (frame == past->first_frame) {
        return true;
    }
    do {
        seconds -= input_of(past, --frame)->dt;
    } while (frame > past->first_frame && seconds > input_of(past, frame - 1)->dt / 2);

    if (!restore(keyframe_before(past, frame), now, report)) {
        return false;
    }
    for (long replayed = frame - frame % KEYFRAME_INTERVAL; replayed < frame; replayed++) {
        arena_advance(now, input_of(past, replayed));
    }
    past->frame_count = frame;
    return true;
}

double history_fullness(const history *past) {
    return (double)(past->frame_count - past->first_frame) / HISTORY_FRAMES;
}

void history_destroy(history *past) {
    for (int i = 0; i < KEYFRAMES; i++) {
        free(past->keyframes[i].snapshot);
    }
}
