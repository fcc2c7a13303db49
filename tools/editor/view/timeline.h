// The bottom panel: playback, the seed, and a lane for each emitter with its bursts and cues.
#ifndef MOTE_EDITOR_TIMELINE_H
#define MOTE_EDITOR_TIMELINE_H

#include "editor/view/widgets.h"

typedef struct timeline {
    int held_cue; // of the selected emitter, while it is dragged; else -1
} timeline;

float timeline_height(const editor *app);
void timeline_draw(editor *app, ui_rect area);
// To the selected emitter, at the playhead.
void timeline_add_cue(editor *app);

#endif
