#include "editor/editor.h"
#include "editor/view/panels.h"

#include <inttypes.h>
#include <math.h>

enum {
    PATH_SAMPLES = 64
};

void viewport_start(viewport *self) {
    *self = (viewport){.camera.zoom = 1, .color = {0.2f, 0.36f, 0.52f, 1}, .shows_handles = true};
}

void viewport_stop(viewport *self) {
    mote_atlas_release(self->picture);
    overdraw_stop(&self->layers);
}

bool viewport_load_picture(viewport *self, const char *file, mote_report *report) {
    mote_atlas *picture = mote_atlas_load(file, NULL, report);
    if (picture) {
        mote_atlas_release(self->picture);
        self->picture = picture;
        self->background = BACKDROP_PICTURE;
    }
    return picture != NULL;
}

void viewport_note_cost(viewport *self, double frame, double update, double drawing) {
    double fraction = self->frame_seconds == 0 ? 1 : fmin(frame * 3, 1);
    self->frame_seconds += (frame - self->frame_seconds) * fraction;
    self->update_seconds += (update - self->update_seconds) * fraction;
    self->drawing_seconds += (drawing - self->drawing_seconds) * fraction;
}

ui_point viewport_to_screen(const viewport *self, ui_point world) {
    return (ui_point){self->area.x + self->area.width / 2 + (world.x - self->camera.x) * self->camera.zoom,
                      self->area.y + self->area.height / 2 - (world.y - self->camera.y) * self->camera.zoom};
}

ui_point viewport_to_world(const viewport *self, ui_point screen) {
    return (ui_point){self->camera.x + (screen.x - self->area.x - self->area.width / 2) / self->camera.zoom,
                      self->camera.y - (screen.y - self->area.y - self->area.height / 2) / self->camera.zoom};
}

// It lies in the world, so that it is bent by as many squares at any zoom.
static void draw_grid(const viewport *self) {
    ui_rect area = self->area;
    float pitch = 20 * self->camera.zoom * exp2f(-floorf(log2f(self->camera.zoom) + 0.5f));
    ui_point origin = viewport_to_screen(self, (ui_point){0, 0});
    ui_point first = {fmodf(origin.x - area.x, pitch), fmodf(origin.y - area.y, pitch)};
    ui_fill_ramp(area, 0x16283EFF, 0x34203CFF);
    for (int i = 0; (float)(i - 1) * pitch < fmaxf(area.width, area.height); i++) {
        ui_fill((ui_rect){roundf(area.x + first.x + (float)i * pitch), area.y, 1, area.height}, 0x566A8CFF, 0);
        ui_fill((ui_rect){area.x, roundf(area.y + first.y + (float)i * pitch), area.width, 1}, 0x566A8CFF, 0);
    }
}

static void draw_background(editor *app) {
    viewport *self = &app->view;
    if (self->background == BACKDROP_CHEQUERED) {
        draw_chequers(self->area, 16, 0x56585EFF, 0x74767CFF);
        return;
    }
    if (self->background == BACKDROP_GRID) {
        draw_grid(self);
        return;
    }
    ui_fill(self->area,
            self->background == BACKDROP_LIGHT   ? 0xECEDEFFF
            : self->background == BACKDROP_COLOR ? color_of(self->color)
                                                 : DARK_BACKDROP,
            0);
    if (self->background == BACKDROP_PICTURE) {
        paint_frame(&app->paint, self->area, self->picture, 0, &self->camera);
    }
}

static void follow_mouse(editor *app, ui_item item) {
    viewport *self = &app->view;
    transport *playback = &app->playback;
    ui_mouse mouse = ui_get_mouse();
    if (item.hovered && mouse.wheel != 0) {
        ui_point before = viewport_to_world(self, mouse.at);
        self->camera.zoom = clamp(self->camera.zoom * powf(1.15f, mouse.wheel), 0.02f, 64);
        ui_point after = viewport_to_world(self, mouse.at);
        self->camera.x += before.x - after.x;
        self->camera.y += before.y - after.y;
    }
    ui_point moved = {mouse.moved.x / self->camera.zoom, -mouse.moved.y / self->camera.zoom};
    if (!item.active || item.activated || self->held != 0 || (moved.x == 0 && moved.y == 0)) {
        return;
    }
    if (mouse.left) {
        playback->home[0] += moved.x;
        playback->home[1] += moved.y;
        transport_refresh(playback, app->work.effect);
    } else {
        self->camera.x -= moved.x;
        self->camera.y -= moved.y;
    }
}

static void draw_flight(const viewport *self, const transport *playback) {
    ui_point points[PATH_SAMPLES + 1];
    double seconds = playback->path == FLIGHT_STRAIGHT ? playback->length : playback->path_seconds;
    for (int i = 0; i <= PATH_SAMPLES; i++) {
        float place[2];
        transport_place_at(playback, seconds * i / PATH_SAMPLES, place);
        points[i] = viewport_to_screen(self, (ui_point){place[0], place[1]});
    }
    for (int i = 0; i < PATH_SAMPLES; i += 2) {
        ui_draw_line(points[i], points[i + 1], with_alpha(UI_DIM, 140), 1);
    }
}

// Returns where the next one goes.
static float draw_chip(ui_point at, const char *text) {
    ui_rect chip = {at.x, at.y, ui_text_width(text) + 16, UI_ROW};
    ui_fill(chip, with_alpha(UI_PANEL, 220), 5);
    ui_draw_text((ui_rect){chip.x + 8, chip.y, chip.width, UI_ROW}, text, UI_DIM);
    return at.x + chip.width + UI_GAP;
}

static void draw_bounds(const viewport *self, const transport *playback) {
    mote_bounds box;
    if (!mote_get_bounds(playback->world, playback->id, &box)) {
        return;
    }
    ui_point corner = viewport_to_screen(self, (ui_point){box.min_x, box.max_y});
    ui_point size = {box.max_x - box.min_x, box.max_y - box.min_y};
    ui_draw_frame((ui_rect){corner.x, corner.y, size.x * self->camera.zoom, size.y * self->camera.zoom}, 0xD9C45AFF, 0,
                  1);
    draw_chip((ui_point){corner.x, corner.y - UI_ROW - 2}, path_format("%.0f × %.0f", size.x, size.y).text);
}

static void draw_figures(const editor *app) {
    const viewport *self = &app->view;
    mote_counters counters;
    mote_world_get_counters(app->playback.world, &counters, sizeof counters);
    ui_point at = {self->area.x + 8, self->area.y + self->area.height - UI_ROW - 8};
    path counts = path_format("%" PRIu64 " particle%s   %" PRIu64 " draw call%s", counters.particles,
                              counters.particles == 1 ? "" : "s", counters.batches, counters.batches == 1 ? "" : "s");
    path times = path_format("update %.2f ms   draw %.2f ms   frame %.1f ms", self->update_seconds * 1e3,
                             self->drawing_seconds * 1e3, self->frame_seconds * 1e3);
    path zoom = path_format("%.0f%%", self->camera.zoom * 100);
    draw_chip((ui_point){draw_chip(at, counts.text), at.y}, app->playback.paused ? "paused" : times.text);
    draw_chip((ui_point){self->area.x + self->area.width - ui_text_width(zoom.text) - 24, at.y}, zoom.text);
    if (self->shows_overdraw) {
        at.y -= UI_ROW + UI_GAP;
        path layers = path_format("overdraw: mean %.1f, most %d%s", self->layers.mean, self->layers.most,
                                  self->layers.most == UINT8_MAX ? " or more" : "");
        overdraw_draw_legend((ui_point){draw_chip(at, layers.text), at.y});
    }
}

void viewport_draw(editor *app, ui_rect area) {
    viewport *self = &app->view;
    self->area = area;
    if (self->wants_fit) {
        self->camera = camera_to_fit(app->playback.effect, inset(area, 24), 1);
        self->wants_fit = false;
    }
    ui_begin_panel("canvas", area, UI_BARE);
    ui_surface("canvas", area.width, area.height);
    ui_item item = ui_last();
    self->held = item.active ? self->held : 0;
    follow_mouse(app, item);
    if (self->shows_overdraw) {
        overdraw_draw(&self->layers, &app->paint, area, app->playback.world, self->camera);
    } else {
        draw_background(app);
        paint_world(&app->paint, area, app->playback.world, self->camera, true);
    }
    if (self->shows_bounds) {
        draw_bounds(self, &app->playback);
    }
    if (self->shows_handles && !app->panels_hidden) {
        draw_flight(self, &app->playback);
        gizmos_draw(app, item);
    }
    if (!app->panels_hidden) {
        draw_figures(app);
    }
    ui_end_panel();
    notices_draw(app, area);
}
