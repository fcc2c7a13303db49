// What the menus and the keyboard can do. One table drives both, and the list of keys in Help.
#ifndef MOTE_EDITOR_ACTIONS_H
#define MOTE_EDITOR_ACTIONS_H

#include "editor/editor.h"

typedef struct action {
    const char *menu;
    const char *label;
    const char *keys;                  // such as "Ctrl+Shift+S", in SDL's names of keys; may be NULL
    void (*run)(editor *self);         // NULL stands for the list of recent files
    bool (*is_on)(const editor *self); // for a tick; may be NULL
    bool starts_group;
} action;

// The last has no label.
extern const action actions[];

// The action for a key press, or NULL. `command` is Ctrl, or Cmd on a Mac.
const action *action_for_key(const char *key, bool command, bool shift);
// Whether a field being typed in has its own use for the action's keys.
bool action_yields_to_fields(const action *self);
// Which way an action moves through the history, or 0.
int action_step(const action *self);

#endif
