// What the editor remembers from one run to the next: the sizes of its panels, and the files last used.
#ifndef MOTE_EDITOR_PREFERENCES_H
#define MOTE_EDITOR_PREFERENCES_H

#include "cli/path.h"

enum {
    RECENT_FILES = 10
};

typedef enum panel_id {
    PANEL_SIDEBAR,
    PANEL_INSPECTOR,
    PANEL_TIMELINE,
    PANEL_CURVE,
    PANEL_COUNT,
} panel_id;

typedef struct preferences {
    path file;
    float sizes[PANEL_COUNT];  // in points; 0 is the usual
    path recent[RECENT_FILES]; // the latest first
    int recent_count;
} preferences;

// What is missing or damaged takes its default. With an empty `file` nothing is remembered.
void preferences_read(preferences *self, const char *file);
// These two write the file at once, and keep the recent files of other editors that are running.
void preferences_save_sizes(preferences *self);
void preferences_note_file(preferences *self, const char *file);

#endif
