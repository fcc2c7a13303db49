#include "editor/view/copying.h"

#include "editor/editor.h"
#include "editor/model/clipboard.h"
#include "editor/model/edits.h"
#include "editor/model/selection.h"

#include <SDL.h>

#include <stdlib.h>

// Frees the text, which may be NULL.
static bool put_on_clipboard(editor *app, char *text, const char *what) {
    bool done = text && SDL_SetClipboardText(text) == 0;
    if (done) {
        editor_say(app, "Copied %s", what);
    } else if (text) {
        editor_complain(app, path_format("Cannot copy: %s", SDL_GetError()).text);
    }
    free(text);
    return done;
}

void copy_property(editor *app, slot at) {
    put_on_clipboard(app, copy_value(&app->work, at), property_label(at.property).text);
}

void paste_property(editor *app, slot at) {
    char *text = SDL_GetClipboardText();
    paste_value(&app->work, at, text ? text : "");
    SDL_free(text);
}

static bool copy_selected(editor *app) {
    label room;
    int count = selection_count(&app->work);
    path what = count > 1 ? path_format("%d emitters", count)
                          : path_format("the emitter %s", emitter_title(app->work.effect, app->work.emitter, &room));
    return put_on_clipboard(app, copy_emitters(&app->work), what.text);
}

static bool is_pointing_at_value(const editor *app) {
    return app->properties.is_pointing && can_copy_value(app->properties.pointed.property);
}

void copy_pointed(editor *app) {
    if (is_pointing_at_value(app)) {
        copy_property(app, app->properties.pointed);
    } else {
        copy_selected(app);
    }
}

void paste_pointed(editor *app) {
    char *text = SDL_GetClipboardText();
    if (text && is_pointing_at_value(app) && !is_emitter_text(text)) {
        paste_value(&app->work, app->properties.pointed, text);
    } else if (text) {
        paste_emitters(&app->work, text);
    }
    SDL_free(text);
}

void cut_emitters(editor *app) {
    if (copy_selected(app)) {
        edit_delete_selected(&app->work);
    }
}
