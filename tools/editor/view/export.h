// The dialog that bakes the effect, gathers it and its art in a folder or a bundle, or writes it for another engine.
#ifndef MOTE_EDITOR_EXPORT_H
#define MOTE_EDITOR_EXPORT_H

#include "bake/bake.h"
#include "cli/disk.h"
#include "editor/view/bake_preview.h"

typedef enum export_kind {
    EXPORT_SHEET,
    EXPORT_SEQUENCE,
    EXPORT_WEBP,
    EXPORT_GIF,
    EXPORT_FOLDER,
    EXPORT_BUNDLE,
    EXPORT_ENGINE,
    EXPORT_KIND_COUNT,
} export_kind;

typedef struct exporter {
    int kind;
    int engine; // a row of the table in export.c
    bake_settings settings;
    float color[4];
    bool is_transparent, has_size;
    double size[2];

    mote_effect *baked; // the effect, with its parameters as their sliders stand
    bake_plan plan;
    mote_report plan_report; // for another engine, its warnings are what the format cannot hold
    bool is_planned;
    bake_preview preview;

    bake *job;
    int frames_done;
    path file;
    watch inputs;
} exporter;

void exporter_start(exporter *self);
// Abandons a bake under way.
void exporter_stop(exporter *self);
void exporter_open(editor *app);
void exporter_draw(editor *app);
// Returns whether a setting changed.
bool draw_bake_form(exporter *self);

// "" for a folder.
const char *exporter_extension(const exporter *self);
path exporter_suggest_name(const exporter *self, const char *stem);
// The first file that an export to this name writes.
path exporter_first_file(const exporter *self, const char *file);
bool exporter_begin(editor *app, const char *file, mote_report *report);

#endif
