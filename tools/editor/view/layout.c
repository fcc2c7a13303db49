// Where the panels go, and the seams between them that resize them.
#include "editor/editor.h"
#include "editor/view/panels.h"

#include <math.h>

#define SEAM 5.0f
#define LEAST_CANVAS_WIDTH 440.0f
#define LEAST_CANVAS_HEIGHT 140.0f

typedef struct extent {
    float usual, least, most;
} extent;

// A small window overrules what is remembered, without changing it.
static float size_of(const editor *app, panel_id which, extent limits) {
    float wanted = app->settings.sizes[which] > 0 ? app->settings.sizes[which] : limits.usual;
    return floorf(fmaxf(fminf(wanted, limits.most), limits.least));
}

static void draw_seam(editor *app, panel_id which, ui_rect area, float size, extent limits) {
    static const char *const ids[PANEL_COUNT] = {"sidebar seam", "inspector seam", "timeline seam", "curve seam"};
    bool sideways = which == PANEL_SIDEBAR || which == PANEL_INSPECTOR;
    ui_begin_panel(ids[which], area, UI_BARE);
    ui_surface("seam", area.width, area.height);
    ui_item item = ui_last();
    ui_mouse mouse = ui_get_mouse();
    if (item.hovered || item.active) {
        ui_fill(area, item.active ? UI_COOL : UI_SELECTED, 0);
        ui_show_resize_cursor(sideways);
    }
    if (item.double_clicked) {
        app->settings.sizes[which] = 0;
    } else if (item.active && mouse.dragging) {
        float moved = sideways ? mouse.at.x - area.x - SEAM / 2 : mouse.at.y - area.y - SEAM / 2;
        app->settings.sizes[which] =
            roundf(fmaxf(fminf(size + (which == PANEL_SIDEBAR ? moved : -moved), limits.most), limits.least));
    }
    if (item.released) {
        preferences_save_sizes(&app->settings);
    }
    ui_end_panel();
}

// Cuts a panel off one side of `rest`, with its seam.
static ui_rect take_panel(editor *app, panel_id which, ui_rect *rest, extent limits) {
    float size = size_of(app, which, limits);
    ui_rect area = *rest;
    ui_rect seam = *rest;
    if (which == PANEL_SIDEBAR || which == PANEL_INSPECTOR) {
        area.width = size;
        seam.width = SEAM;
        rest->width = fmaxf(rest->width - size - SEAM, 1);
        rest->x += which == PANEL_SIDEBAR ? size + SEAM : 0;
        seam.x += which == PANEL_SIDEBAR ? size : rest->width;
        area.x += which == PANEL_SIDEBAR ? 0 : rest->width + SEAM;
    } else {
        area.height = size;
        seam.height = SEAM;
        rest->height = fmaxf(rest->height - size - SEAM, 1);
        seam.y += rest->height;
        area.y += rest->height + SEAM;
    }
    draw_seam(app, which, seam, size, limits);
    return area;
}

void layout_draw(editor *app, ui_rect window) {
    app->properties.is_pointing = false;
    if (app->panels_hidden) {
        viewport_draw(app, window);
        return;
    }
    menus_draw(app);
    const float least_sidebar = 216;
    ui_rect rest = {0, UI_ROW, window.width, window.height - UI_ROW};
    ui_rect right = take_panel(app, PANEL_INSPECTOR, &rest,
                               (extent){352, 320, rest.width - least_sidebar - LEAST_CANVAS_WIDTH - 2 * SEAM});
    bool has_curve = curve_panel_is_open(app);
    float least_curve = has_curve ? 150 : 0;
    ui_rect bottom =
        take_panel(app, PANEL_TIMELINE, &rest,
                   (extent){window.height * 0.305f, 64, rest.height - fmaxf(least_curve, 80) - LEAST_CANVAS_HEIGHT});
    ui_rect left =
        take_panel(app, PANEL_SIDEBAR, &rest, (extent){236, least_sidebar, rest.width - LEAST_CANVAS_WIDTH - SEAM});
    if (has_curve) {
        extent limits = {floorf(rest.height * 0.56f), least_curve, rest.height - LEAST_CANVAS_HEIGHT};
        curve_panel_draw(app, take_panel(app, PANEL_CURVE, &rest, limits));
    }
    // What was in view stays in view as the curve takes its room, or gives it back.
    if (has_curve != app->had_curve_panel && app->view.area.height > 0) {
        app->view.camera.zoom *= rest.height / app->view.area.height;
    }
    app->had_curve_panel = has_curve;
    viewport_draw(app, rest);
    sidebar_draw(app, left);
    timeline_draw(app, bottom);
    inspector_draw(app, right);
}
