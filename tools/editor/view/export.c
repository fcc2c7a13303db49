#include "cli/output.h"
#include "cli/save.h"
#include "editor/editor.h"
#include "editor/view/panels.h"

#include <math.h>

#define LABEL_WIDTH 110.0f
#define SLICE_SECONDS 0.05 // of baking between two frames of the window

enum {
    EXPORT_FOLDER = BAKE_FORMAT_COUNT
};

void exporter_start(exporter *self) {
    *self =
        (exporter){.settings.fps = 30, .color = {0.08f, 0.09f, 0.11f, 1}, .is_transparent = true, .size = {256, 256}};
}

void exporter_stop(exporter *self) {
    bake_end(self->job);
    self->job = NULL;
    watch_clear(&self->inputs);
}

void exporter_open(editor *app) {
    app->output.settings.loop = app->playback.timing.endless;
    app->output.is_planned = false;
    app->wanted = DIALOG_EXPORT;
}

const char *exporter_extension(const exporter *self) {
    return self->kind == EXPORT_FOLDER ? "" : bake_extensions[self->kind];
}

path exporter_suggest_name(const exporter *self, const char *stem) {
    const char *suffix = self->kind == BAKE_SHEET ? "-sheet" : self->kind == EXPORT_FOLDER ? "-export" : "";
    return path_format("%s%s%s", stem, suffix, exporter_extension(self));
}

static bool export_folder(editor *app, const char *folder, mote_report *report) {
    path file = path_format("%s/%s.json", folder, path_stem(editor_title(app)).text);
    mote_output output = {.path = file.text, .effect = app->work.effect, .copy_textures = true};
    if (!disk_make_folder(folder, report) || !cli_save(&output, 1, &app->output.inputs, report)) {
        return false;
    }
    editor_say(app, "Exported to %s", folder);
    return true;
}

bool exporter_begin(editor *app, const char *file, mote_report *report) {
    exporter *self = &app->output;
    exporter_stop(self);
    self->inputs = document_inputs(&app->work);
    if (self->kind == EXPORT_FOLDER) {
        return export_folder(app, file, report);
    }
    const bake_files files = {.output = file, .inputs = &self->inputs};
    self->job = bake_begin(app->work.effect, &self->plan, &files, app->paint.loader, report);
    self->frames_done = 0;
    self->file = path_format("%s", file);
    app->wanted = self->job ? DIALOG_EXPORT : app->wanted;
    return self->job != NULL;
}

static void draw_progress(editor *app) {
    exporter *self = &app->output;
    bool going = true;
    double until = painter_clock() + SLICE_SECONDS;
    for (; going && self->frames_done < self->plan.frame_count && painter_clock() < until; self->frames_done++) {
        going = bake_next_frame(self->job, &app->work.report);
    }
    ui_paragraph(path_format("Baking %s", path_name(self->file.text)).text, UI_TEXT, 0);
    ui_progress((float)self->frames_done / (float)self->plan.frame_count);
    bool is_whole = going && self->frames_done == self->plan.frame_count;
    if (is_whole) {
        editor_say(app, "Exported %s", self->file.text);
    }
    if (DIALOG_BUTTONS("Cancel") == 0 || is_whole || !going) {
        exporter_stop(self);
        editor_close_dialog(app);
    }
}

static void make_plan(editor *app) {
    exporter *self = &app->output;
    const transport *playback = &app->playback;
    bake_settings settings = self->settings;
    settings.format = (bake_format)self->kind;
    settings.seed = playback->seed;
    settings.premultiplied = settings.premultiplied && self->kind == BAKE_SHEET && self->is_transparent;
    settings.fit = true;
    settings.width = self->has_size ? (int)self->size[0] : 0;
    settings.height = self->has_size ? (int)self->size[1] : 0;
    for (int c = 0; c < 4; c++) {
        settings.background[c] = self->is_transparent ? 0 : (uint8_t)lroundf(self->color[c] * 255);
    }
    for (int axis = 0; playback->path == FLIGHT_STRAIGHT && axis < 2; axis++) {
        settings.velocity[axis] = playback->velocity[axis];
    }
    bake_make_plan(app->work.effect, &settings, &self->plan, &self->plan_report);
    self->is_planned = true;
}

static bool draw_settings(exporter *self) {
    bake_settings *settings = &self->settings;
    bool changed = ui_number("fps", &settings->fps, 1, 1, 120, " fps", begin_row("Frame rate", UI_DIM, LABEL_WIDTH));

    begin_row("Length", UI_DIM, LABEL_WIDTH);
    bool is_natural = settings->duration == 0;
    if (ui_checkbox("Automatic", &is_natural)) {
        settings->duration = is_natural ? 0 : fmax(self->plan.settings.duration, 0.1);
        changed = true;
    }
    if (!is_natural) {
        align_right(180);
        changed |= ui_number("length", &settings->duration, 0.01, 0.02, 600, " s", 180);
    }
    begin_row("Size", UI_DIM, LABEL_WIDTH);
    bool is_fitted = !self->has_size;
    changed |= ui_checkbox("Fit the effect", &is_fitted);
    self->has_size = !is_fitted;
    if (self->has_size) {
        align_right(180);
        changed |= ui_number("width", &self->size[0], 1, 8, BAKE_MAX_SIDE, "", equal_width(180, 2));
        ui_same_line();
        changed |= ui_number("height", &self->size[1], 1, 8, BAKE_MAX_SIDE, "", equal_width(180, 2));
    }
    begin_row("Background", UI_DIM, LABEL_WIDTH);
    changed |= ui_checkbox("Transparent", &self->is_transparent);
    if (!self->is_transparent) {
        align_right(180);
        changed |= ui_swatch("background", self->color, false, 180);
        // It starts as dark as an empty field.
        ui_draw_frame(ui_last().area, UI_DIM, 3, 1);
    } else if (self->kind == BAKE_SHEET) {
        align_right(180);
        changed |= ui_checkbox("Premultiplied alpha", &settings->premultiplied);
        ui_tooltip("Keeps glows exactly right, for a game that draws the sheet as premultiplied. Pixi and Phaser do so "
                   "only if told.",
                   NULL);
    }
    begin_row("Loop", UI_DIM, LABEL_WIDTH);
    return ui_checkbox("Seamless", &settings->loop) || changed;
}

static void draw_summary(const exporter *self) {
    const bake_plan *plan = &self->plan;
    path sheet = path_format(", on a sheet of %d x %d", plan->columns * plan->settings.width,
                             plan->rows * plan->settings.height);
    path summary =
        path_format("%d frames of %d x %d over %.3g s%s.", plan->frame_count, plan->settings.width,
                    plan->settings.height, plan->settings.duration, self->kind == BAKE_SHEET ? sheet.text : "");
    bool is_sound = self->plan_report.status == MOTE_OK;
    ui_space(0, 2);
    ui_paragraph(is_sound ? summary.text : self->plan_report.error, is_sound ? UI_TEXT : UI_DANGER, 0);
}

void exporter_draw(editor *app) {
    static const char *const kinds[] = {"Sprite sheet", "WebP", "GIF", "Folder"};
    static const char *const uses[] = {
        "A PNG of frames with its JSON atlas, for any engine.",
        "An animation in full colour and alpha, for the web.",
        "An animation in 256 colours, for chats. It cannot be partly transparent.",
        "The effect with copies of all its art, to hand to a programmer. It plays from anywhere.",
    };
    exporter *self = &app->output;
    if (self->job) {
        draw_progress(app);
        return;
    }
    bool confirmed = app->confirmed && !ui_is_typing();
    ui_text("Export", UI_TEXT);
    if (segments(&self->kind, kinds, EXPORT_FOLDER + 1, ui_room().width)) {
        self->is_transparent = self->kind != BAKE_GIF;
        self->is_planned = false;
    }
    ui_paragraph(uses[self->kind], UI_DIM, 0);
    if (self->kind != EXPORT_FOLDER) {
        ui_space(0, 2);
        self->is_planned = !draw_settings(self) && self->is_planned;
        if (!self->is_planned && !ui_is_busy()) {
            make_plan(app);
        }
        draw_summary(self);
    }
    int pressed = DIALOG_BUTTONS("Export...", "Cancel");
    pressed = confirmed ? 0 : pressed;
    if (pressed == 0 && self->kind != EXPORT_FOLDER && !self->is_planned) {
        make_plan(app);
    }
    if (pressed == 0 && (self->kind == EXPORT_FOLDER || self->plan_report.status == MOTE_OK)) {
        browser_open(app, BROWSE_EXPORT);
    } else if (pressed == 1) {
        editor_close_dialog(app);
    }
}
