// The editor's window and its event loop.
#ifndef MOTE_EDITOR_WINDOW_H
#define MOTE_EDITOR_WINDOW_H

#include "editor/editor.h"

typedef struct window_options {
    int width, height; // in points; 0 suits the screen
    double scale;      // of the interface; 0 suits the screen
    double quit_after; // seconds; negative is never
    bool builtin_font;
} window_options;

// Returns when the window closes. The editor's document is open and its transport started.
bool window_run(editor *app, const window_options *options, mote_report *report);

#endif
