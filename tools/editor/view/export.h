// The dialog that bakes the effect, or gathers it and its art in a folder.
#ifndef MOTE_EDITOR_EXPORT_H
#define MOTE_EDITOR_EXPORT_H

#include "bake/bake.h"
#include "cli/disk.h"
#include "editor/view/widgets.h"

typedef struct exporter {
    int kind; // a bake_format, or after them the folder
    bake_settings settings;
    float color[4];
    bool is_transparent, has_size;
    double size[2];

    bake_plan plan;
    mote_report plan_report;
    bool is_planned;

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

// "" for a folder.
const char *exporter_extension(const exporter *self);
path exporter_suggest_name(const exporter *self, const char *stem);
bool exporter_begin(editor *app, const char *file, mote_report *report);

#endif
