#include "cli/output.h"
#include "cli/save.h"
#include "editor/editor.h"
#include "editor/model/bundling.h"
#include "editor/view/panels.h"

#include <math.h>

#define FORM_WIDTH 366.0f
#define SLICE_SECONDS 0.05 // of baking between two frames of the window

static const bake_format bake_formats[EXPORT_FOLDER] = {BAKE_SHEET, BAKE_SEQUENCE, BAKE_WEBP, BAKE_GIF};

static const struct {
    const char *name, *extension;
    mote_format format;
    mote_dialect dialect;
} engines[] = {
    {"cocos2d-x or Axmol (.plist)", ".plist", MOTE_FORMAT_PLIST, MOTE_DIALECT_COCOS2DX},
    {"Cocos Creator (.plist)", ".plist", MOTE_FORMAT_PLIST, MOTE_DIALECT_CREATOR},
    {"Starling (.pex)", ".pex", MOTE_FORMAT_PEX, MOTE_DIALECT_STARLING},
    {"pixi particle-emitter 5 (.json)", ".json", MOTE_FORMAT_PIXI, MOTE_DIALECT_AUTO},
};

static bool is_baking(const exporter *self) {
    return self->kind < EXPORT_FOLDER;
}

void exporter_start(exporter *self) {
    *self =
        (exporter){.settings.fps = 30, .color = {0.08f, 0.09f, 0.11f, 1}, .is_transparent = true, .size = {256, 256}};
}

void exporter_stop(exporter *self) {
    bake_end(self->job);
    self->job = NULL;
    watch_clear(&self->inputs);
    bake_preview_stop(&self->preview);
    mote_effect_release(self->baked);
    self->baked = NULL;
    self->is_planned = false;
}

void exporter_open(editor *app) {
    // A loop is cut from the steady state, which the emitters that end have left.
    app->output.settings.loop = app->playback.timing.endless && app->playback.timing.length == 0;
    app->output.is_planned = false;
    app->wanted = DIALOG_EXPORT;
}

const char *exporter_extension(const exporter *self) {
    return is_baking(self)               ? bake_extensions[bake_formats[self->kind]]
           : self->kind == EXPORT_ENGINE ? engines[self->engine].extension
           : self->kind == EXPORT_BUNDLE ? ".mote"
                                         : "";
}

path exporter_suggest_name(const exporter *self, const char *stem) {
    const char *suffix = self->kind == EXPORT_SHEET                       ? "-sheet"
                         : is_baking(self) || self->kind == EXPORT_BUNDLE ? ""
                                                                          : "-export";
    return path_format("%s%s%s", stem, suffix, exporter_extension(self));
}

path exporter_first_file(const exporter *self, const char *file) {
    return self->kind == EXPORT_SEQUENCE ? bake_frame_file(file, 0) : path_format("%s", file);
}

static mote_output engine_output(const editor *app, const char *file) {
    int engine = app->output.engine;
    return (mote_output){
        .path = file, .effect = app->work.effect, .format = engines[engine].format, .dialect = engines[engine].dialect};
}

static bool export_for_engine(editor *app, const char *file, mote_report *report) {
    mote_output output = engine_output(app, file);
    if (!cli_save(&output, 1, &app->output.inputs, report)) {
        return false;
    }
    editor_say(app, "Exported %s", file);
    return true;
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

static bool export_bundle(editor *app, const char *file, mote_report *report) {
    int count = document_save_in_bundle(&app->work, file, report);
    if (count > 0) {
        editor_say(app, "Exported \"%s\" to %s, which has %d effect%s", document_effect_name(&app->work).text, file,
                   count, count == 1 ? "" : "s");
    }
    return count > 0;
}

bool exporter_begin(editor *app, const char *file, mote_report *report) {
    exporter *self = &app->output;
    exporter_stop(self);
    self->inputs = document_inputs(&app->work);
    if (!is_baking(self)) {
        return (self->kind == EXPORT_FOLDER   ? export_folder
                : self->kind == EXPORT_BUNDLE ? export_bundle
                                              : export_for_engine)(app, file, report);
    }
    const bake_files files = {.output = file, .inputs = &self->inputs};
    self->baked = transport_with_trials(&app->playback, app->work.effect);
    self->job = bake_begin(self->baked, &self->plan, &files, app->paint.loader, report);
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
        bool is_sequence = self->kind == EXPORT_SEQUENCE;
        editor_say(app, "Exported %s%s", exporter_first_file(self, self->file.text).text, is_sequence ? " and on" : "");
    }
    if (is_whole && self->kind == EXPORT_SEQUENCE && app->work.report.warning_count > 0) {
        editor_complain(app, app->work.report.warnings);
    }
    if (DIALOG_BUTTONS("Cancel") == 0 || is_whole || !going) {
        exporter_stop(self);
        editor_close_dialog(app);
    }
}

static void plan_bake(editor *app) {
    exporter *self = &app->output;
    const transport *playback = &app->playback;
    bake_settings settings = self->settings;
    settings.format = bake_formats[self->kind];
    if (self->kind != EXPORT_SHEET) {
        settings.columns = settings.rows = settings.padding = 0;
        settings.power_of_two = false;
    }
    settings.seed = playback->seed;
    settings.premultiplied = settings.premultiplied && self->kind <= EXPORT_SEQUENCE && self->is_transparent;
    settings.fit = true;
    settings.has_target = playback->target.is_set;
    for (int axis = 0; axis < 2; axis++) {
        settings.target[axis] = playback->target.place[axis] - playback->home[axis];
    }
    settings.width = self->has_size ? (int)self->size[0] : 0;
    settings.height = self->has_size ? (int)self->size[1] : 0;
    for (int c = 0; c < 4; c++) {
        settings.background[c] = self->is_transparent ? 0 : (uint8_t)lroundf(self->color[c] * 255);
    }
    for (int axis = 0; playback->path == FLIGHT_STRAIGHT && axis < 2; axis++) {
        settings.velocity[axis] = playback->velocity[axis];
    }
    mote_effect_release(self->baked);
    self->baked = transport_with_trials(playback, app->work.effect);
    if (bake_make_plan(self->baked, &settings, &self->plan, &self->plan_report)) {
        bake_preview_start(&self->preview, &self->plan);
    }
}

// The place is not chosen yet, so the check is made in a folder where no such file can be in the way.
static path trial_file(const editor *app) {
    return path_join(app->backup.folder.text,
                     exporter_suggest_name(&app->output, path_stem(editor_title(app)).text).text);
}

static void make_plan(editor *app) {
    exporter *self = &app->output;
    bake_preview_stop(&self->preview);
    self->plan_report = (mote_report){0};
    if (is_baking(self)) {
        plan_bake(app);
    } else if (self->kind == EXPORT_ENGINE) {
        path file = trial_file(app);
        mote_output output = engine_output(app, file.text);
        cli_check_save(&output, 1, NULL, &self->plan_report);
    }
    self->is_planned = true;
}

static void draw_summary(const exporter *self) {
    const bake_plan *plan = &self->plan;
    path sheet = path_format(", on a sheet of %d x %d", plan->sheet_width, plan->sheet_height);
    path summary = path_format("%d frames of %d x %d over %.3g s%s. The effect is at %.0f%% of its size.",
                               plan->frame_count, plan->settings.width, plan->settings.height, plan->settings.duration,
                               self->kind == EXPORT_SHEET ? sheet.text : "", 100 * plan->settings.scale);
    ui_space(0, 4);
    if (self->plan_report.status != MOTE_OK) {
        ui_paragraph(self->plan_report.error, UI_DANGER, 0);
    } else if (is_baking(self)) {
        ui_paragraph(summary.text, UI_TEXT, 0);
    }
}

static bool draw_engines(exporter *self) {
    int before = self->engine;
    for (int i = 0; i < (int)(sizeof engines / sizeof *engines); i++) {
        ui_push_id(i);
        self->engine = ui_selectable(engines[i].name, i == before, ui_room().width) ? i : self->engine;
        ui_pop_id();
    }
    return self->engine != before;
}

static void draw_outcome(editor *app) {
    exporter *self = &app->output;
    ui_rect room = ui_room();
    if (is_baking(self)) {
        bake_preview_draw(&self->preview, &app->paint, self->baked, ui_surface("preview", room.width, room.height));
    } else if (self->kind != EXPORT_ENGINE) {
        ui_fill(ui_surface("preview", room.width, room.height), DARK_BACKDROP, 4);
        paint_world(&app->paint, room, app->playback.world, app->view.camera, false);
    } else if (self->plan_report.status == MOTE_OK) {
        bool loses = self->plan_report.warning_count > 0;
        ui_text(loses ? "What this format cannot hold" : "This format holds all of the effect.",
                loses ? UI_ACCENT : UI_TEXT);
        ui_begin_scroll("losses", 0, true);
        draw_warnings(&self->plan_report, trial_file(app).text);
        ui_end_scroll();
    }
}

static void draw_choices(editor *app) {
    static const char *const uses[EXPORT_KIND_COUNT] = {
        "A PNG of frames with its JSON atlas, for any engine.",
        "A numbered PNG for each frame, for a video editor.",
        "An animation in full colour and alpha, for the web.",
        "An animation in 256 colours, for chats. It cannot be partly transparent.",
        "The effect with copies of all its art, to hand to a programmer. It plays from anywhere.",
        "One file for a game to ship, with the frames that it uses. Choose one that exists to add this effect to it.",
        "The effect for another engine's own particle system, with copies of its art and a file for each emitter.",
    };
    exporter *self = &app->output;
    ui_paragraph(uses[self->kind], UI_DIM, 0);
    ui_space(0, 4);
    bool changed = is_baking(self) ? draw_bake_form(self) : self->kind == EXPORT_ENGINE && draw_engines(self);
    self->is_planned = self->is_planned && !changed;
    if (!self->is_planned && !ui_is_busy()) {
        make_plan(app);
    }
    draw_summary(self);
}

void exporter_draw(editor *app) {
    static const char *const kinds[EXPORT_KIND_COUNT] = {"Sprite sheet", "PNG sequence", "WebP",          "GIF",
                                                         "Folder",       "Bundle",       "Another engine"};
    exporter *self = &app->output;
    if (self->job) {
        draw_progress(app);
        return;
    }
    bool confirmed = app->confirmed && !ui_is_typing();
    ui_text("Export", UI_TEXT);
    if (segments(&self->kind, kinds, EXPORT_KIND_COUNT, ui_room().width)) {
        self->is_transparent = self->kind != EXPORT_GIF;
        self->is_planned = false;
    }
    ui_space(0, 2);
    ui_begin_column("choices", FORM_WIDTH, -DIALOG_BUTTONS_HEIGHT);
    draw_choices(app);
    ui_end_scroll();
    ui_same_line();
    ui_space(6, 0);
    ui_same_line();
    ui_begin_column("outcome", 0, -DIALOG_BUTTONS_HEIGHT);
    draw_outcome(app);
    ui_end_scroll();
    int pressed = DIALOG_BUTTONS("Export...", "Cancel");
    pressed = confirmed ? 0 : pressed;
    if (pressed == 0 && !self->is_planned) {
        make_plan(app);
    }
    if (pressed == 0 && self->plan_report.status == MOTE_OK) {
        browser_open(app, BROWSE_EXPORT);
    } else if (pressed == 1) {
        editor_close_dialog(app);
    }
}
