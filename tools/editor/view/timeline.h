// The bottom panel: playback, the ruler, and a lane for each emitter and each driver by time.
#ifndef MOTE_EDITOR_TIMELINE_H
#define MOTE_EDITOR_TIMELINE_H

#include "editor/model/lanes.h"
#include "editor/model/ruler.h"
#include "editor/view/widgets.h"

#define LANE_HEIGHT 20.0f
#define LANE_INDENT 12.0f

typedef struct timeline {
    ruler scale;
    bool snaps;
    lane_list rows; // good while they are drawn
    emitter_set toggled;
    int shown_emitter; // the selected one, once its lane was brought into view
    int emitter_count; // that `toggled` is for

    grip held;          // under the mouse when it was pressed
    double grab_offset; // from there to the mouse, in seconds
    bool has_moved, is_on_name;
    grip chosen; // the marker that Delete removes
    uint64_t chosen_revision;
    double anchor; // the end of the loop range that stays, or the time that a menu is for
} timeline;

// For another document.
void timeline_reset(timeline *self);
void timeline_draw(editor *app, ui_rect area);

// At the playhead. A marker goes to the selected emitter.
void timeline_add_burst(editor *app);
void timeline_add_cue(editor *app);
void timeline_start_range(editor *app);
void timeline_end_range(editor *app);
// False if no marker is chosen.
bool timeline_remove_chosen(editor *app);

// ---- Shared by its parts

void draw_transport_bar(editor *app);
// Under the mouse, snapped.
double timeline_pointed_time(const timeline *self, double offset);
void timeline_scrub(editor *app);

// Where a grip is drawn. An end that never comes is at the edge.
float grip_x(const timeline *self, const mote_effect *effect, grip which);
// Whether its times can be dragged.
bool lane_is_editable(const timeline *self, const lane *row);
void lane_draw(const editor *app, const lane *row, ui_rect area, grip pointed);
// Returns the grip that is held or under the mouse.
grip lane_follow_mouse(editor *app, int index, ui_item item);

#endif
