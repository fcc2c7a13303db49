// Going back in time. Every frame's input is kept, with a snapshot now and then. To reach a frame, the snapshot before
// it is restored and the inputs since are played again, which gives the same particles bit for bit.
#ifndef ARENA_REWIND_H
#define ARENA_REWIND_H

#include "arena.h"

enum {
    KEYFRAME_INTERVAL = 12,
    KEYFRAMES = 30,
    HISTORY_FRAMES = KEYFRAMES * KEYFRAME_INTERVAL
};

typedef struct keyframe {
    arena saved;
    void *snapshot; // of its world
    size_t size, capacity;
    frame_input inputs[KEYFRAME_INTERVAL]; // of the frames that follow
} keyframe;

// A ring of keyframes. It starts zeroed.
typedef struct history {
    keyframe keyframes[KEYFRAMES];
    long first_frame, frame_count; // the earliest that can be reached, and how many have been played
} history;

// Records a frame and plays it. On failure the report says why.
bool history_advance(history *past, arena *now, const frame_input *input, mote_report *report);
// Goes back by the whole frames nearest to `seconds`, at least one, or as far as it can.
bool history_rewind(history *past, arena *now, double seconds, mote_report *report);
// 0..1
double history_fullness(const history *past);
void history_destroy(history *past);

#endif
