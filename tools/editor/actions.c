#include "editor/actions.h"

#include "editor/model/edits.h"
#include "editor/model/selection.h"
#include "editor/view/copying.h"

#include <string.h>

static void start_new(editor *self) {
    editor_leave(self, DEPART_NEW, NULL);
}

static void show_gallery(editor *self) {
    gallery_open(self, GALLERY_OPEN);
}

static void add_layer(editor *self) {
    gallery_open(self, GALLERY_LAYERS);
}

static void open_file(editor *self) {
    browser_open(self, BROWSE_OPEN);
}

static void nest_file(editor *self) {
    self->files.target.emitter = NEW_EMITTER;
    browser_open(self, BROWSE_NEST);
}

static void go_back(editor *self) {
    if (self->outer) {
        editor_leave(self, DEPART_BACK, NULL);
    }
}

static void delete_chosen(editor *self) {
    if (!timeline_remove_chosen(self)) {
        edit_delete_selected(&self->work);
    }
}

static void save_as(editor *self) {
    browser_open(self, BROWSE_SAVE);
}

static void show_notes(editor *self) {
    self->wanted = DIALOG_NOTES;
}

static void quit(editor *self) {
    editor_leave(self, DEPART_QUIT, NULL);
}

static void undo(editor *self) {
    document_step(&self->work, -1);
}

static void redo(editor *self) {
    document_step(&self->work, +1);
}

static void select_all(editor *self) {
    selection_take_all(&self->work);
}

static void duplicate(editor *self) {
    edit_copy_selected(&self->work);
}

static void rename_emitter(editor *self) {
    self->renaming = self->work.emitter;
    self->rename_began = false;
}

static bool has_atlas(const editor *self, int emitter) {
    return slot_applies(self->work.effect, (slot){emitter, MOTE_PROP_TEXTURE_TYPE, 0});
}

// Whether some emitter with an atlas has this choice.
static bool any_is(const editor *self, mote_property property, int choice) {
    for (int i = 0; i < mote_effect_emitter_count(self->work.effect); i++) {
        if (has_atlas(self, i) && emitter_number(self->work.effect, i, property) == choice) {
            return true;
        }
    }
    return false;
}

static void set_for_all(editor *self, mote_property property, int choice, const char *meaning) {
    bool done = false;
    for (int i = 0; i < mote_effect_emitter_count(self->work.effect); i++) {
        done |= has_atlas(self, i) && edit_set_number(&self->work, (slot){i, property, 0}, choice);
    }
    editor_say(self, "%s",
               done ? meaning : "The effect has no atlas yet. Drop one, or several pictures, on the window.");
}

static bool is_multi(const editor *self) {
    return any_is(self, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_AUTO) ||
           any_is(self, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_MULTI);
}

static void switch_texture_type(editor *self) {
    if (is_multi(self)) {
        set_for_all(self, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_SINGLE, "Single: one picture for all particles");
    } else {
        set_for_all(self, MOTE_PROP_TEXTURE_TYPE, MOTE_TEXTURE_MULTI, "Multi: a frame for each particle");
    }
}

static bool is_random(const editor *self) {
    return any_is(self, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_RANDOM) ||
           any_is(self, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_SHUFFLE);
}

static void switch_texture_mode(editor *self) {
    if (is_random(self)) {
        set_for_all(self, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_SEQUENCE, "Frames in sequence");
    } else {
        set_for_all(self, MOTE_PROP_TEXTURE_MODE, MOTE_MODE_RANDOM, "Frames at random");
    }
}

static void toggle_pause(editor *self) {
    transport_toggle_pause(&self->playback);
}

static void restart(editor *self) {
    transport_restart(&self->playback);
}

static void step_back(editor *self) {
    transport_step(&self->playback, -1);
}

static void step_forward(editor *self) {
    transport_step(&self->playback, +1);
}

static void toggle_loop(editor *self) {
    self->playback.loop = !self->playback.loop;
}

static bool is_looping(const editor *self) {
    return self->playback.loop;
}

static void new_seed(editor *self) {
    transport_new_seed(&self->playback);
}

static void toggle_panels(editor *self) {
    self->panels_hidden = !self->panels_hidden;
    if (self->panels_hidden) {
        editor_say(self, "Tab brings the panels back");
    }
}

static void fit_view(editor *self) {
    self->playback.home[0] = self->playback.home[1] = 0;
    self->view.wants_fit = true;
    self->lanes.scale.is_zoomed = false;
    transport_refresh(&self->playback, self->work.effect);
}

static void actual_size(editor *self) {
    self->view.camera.zoom = 1;
}

static void next_background(editor *self) {
    self->view.background = (self->view.background + 1) % (self->view.picture ? BACKDROP_COUNT : BACKDROP_PICTURE);
}

static void toggle_overdraw(editor *self) {
    self->view.shows_overdraw = !self->view.shows_overdraw;
}

static bool shows_overdraw(const editor *self) {
    return self->view.shows_overdraw;
}

static void show_keys(editor *self) {
    self->wanted = DIALOG_KEYS;
}

const action actions[] = {
    {"File", "New", "Ctrl+N", start_new, NULL, false},
    {"File", "Presets...", "Ctrl+G", show_gallery, NULL, false},
    {"File", "Open...", "Ctrl+O", open_file, NULL, false},
    {"File", "Open recent", NULL, NULL, NULL, false},
    {"File", "Import notes...", NULL, show_notes, NULL, false},
    {"File", "Save", "Ctrl+S", editor_save, NULL, true},
    {"File", "Save as...", "Ctrl+Shift+S", save_as, NULL, false},
    {"File", "Export...", "Ctrl+E", exporter_open, NULL, false},
    {"File", "Quit", "Ctrl+Q", quit, NULL, true},
    {"Edit", "Undo", "Ctrl+Z", undo, NULL, false},
    {"Edit", "Redo", "Ctrl+Shift+Z", redo, NULL, false},
    {"", "Redo", "Ctrl+Y", redo, NULL, false},
    {"Edit", "Cut emitters", "Ctrl+X", cut_emitters, NULL, true},
    {"Edit", "Copy", "Ctrl+C", copy_pointed, NULL, false},
    {"Edit", "Paste", "Ctrl+V", paste_pointed, NULL, false},
    {"Edit", "Select all emitters", "Ctrl+A", select_all, NULL, false},
    {"Edit", "Add emitter", "Ctrl+Shift+N", editor_add_emitter, NULL, true},
    {"Edit", "Add a layer of a preset...", "Ctrl+L", add_layer, NULL, false},
    {"Edit", "Nest an effect file...", "Ctrl+I", nest_file, NULL, false},
    {"Edit", "Open the nested effect", "E", editor_open_nested, NULL, false},
    {"Edit", "Back to the outer effect", "U", go_back, NULL, false},
    {"Edit", "Duplicate emitters", "Ctrl+D", duplicate, NULL, true},
    {"Edit", "Delete the marker or emitters", "Delete", delete_chosen, NULL, false},
    {"Edit", "Rename emitter", "F2", rename_emitter, NULL, false},
    {"Edit", "A frame for each particle", "T", switch_texture_type, is_multi, true},
    {"Edit", "Frames at random", "M", switch_texture_mode, is_random, false},
    {"Play", "Play or pause", "Space", toggle_pause, NULL, false},
    {"Play", "Restart", "R", restart, NULL, false},
    {"Play", "Step back", "Left", step_back, NULL, false},
    {"Play", "Step forward", "Right", step_forward, NULL, false},
    {"Play", "Loop", "L", toggle_loop, is_looping, true},
    {"Play", "Start the loop range here", "[", timeline_start_range, NULL, false},
    {"Play", "End the loop range here", "]", timeline_end_range, NULL, false},
    {"Play", "New seed", "N", new_seed, NULL, false},
    {"Play", "Add a burst here", "K", timeline_add_burst, NULL, true},
    {"Play", "Add a cue here", "C", timeline_add_cue, NULL, false},
    {"View", "Fit the effect", "F", fit_view, NULL, false},
    {"View", "Actual size", "1", actual_size, NULL, false},
    {"View", "Next background", "B", next_background, NULL, true},
    {"View", "Overdraw", "O", toggle_overdraw, shows_overdraw, false},
    {"View", "Hide the panels", "Tab", toggle_panels, NULL, true},
    {"Help", "Mouse and keys", "F1", show_keys, NULL, false},
    {0},
};

const action *action_for_key(const char *key, bool command, bool shift) {
    path pressed = path_format("%s%s%s", command ? "Ctrl+" : "", shift && command ? "Shift+" : "", key);
    for (const action *entry = actions; entry->label; entry++) {
        if (entry->keys && strcmp(entry->keys, pressed.text) == 0) {
            return entry;
        }
    }
    return NULL;
}

bool action_yields_to_fields(const action *self) {
    return action_step(self) != 0 || self->run == cut_emitters || self->run == copy_pointed ||
           self->run == paste_pointed || self->run == select_all;
}

int action_step(const action *self) {
    return self->run == undo ? -1 : self->run == redo ? +1 : 0;
}
