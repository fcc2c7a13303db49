#include "editor/view/bake_preview.h"

#include "bake/layout.h"
#include "cli/path.h"
#include "editor/model/thumbnail.h"

#include <math.h>
#include <stdlib.h>

#define FRAME_SIDE 400.0
#define SHEET_SIDE 512.0
#define SLICE_SECONDS 0.02 // of drawing frames, between two of the window's
#define CAPTION 22.0f

void bake_preview_start(bake_preview *self, const bake_plan *plan) {
    bake_preview_stop(self);
    self->plan = *plan;
    self->is_playing = true;
    if (plan->settings.format == BAKE_SHEET) {
        double scale = fmin(SHEET_SIDE / fmax(plan->sheet_width, plan->sheet_height), 1);
        self->sheet_width = (int)ceil(plan->sheet_width * scale);
        self->sheet_height = (int)ceil(plan->sheet_height * scale);
        self->sheet_pixels = calloc((size_t)self->sheet_width * (size_t)self->sheet_height, 4);
    }
}

void bake_preview_stop(bake_preview *self) {
    bake_renderer_close(&self->frames);
    free(self->sheet_pixels);
    mote_atlas_release(self->frame);
    mote_atlas_release(self->sheet);
    *self = (bake_preview){0};
}

static bool rewind_frames(bake_preview *self, const painter *paint, const mote_effect *effect) {
    bake_plan small = self->plan;
    double scale = fmin(FRAME_SIDE / fmax(small.settings.width, small.settings.height), 1);
    small.settings.width = (int)ceil(small.settings.width * scale);
    small.settings.height = (int)ceil(small.settings.height * scale);
    small.settings.scale *= scale;
    mote_report report;
    bake_renderer_close(&self->frames);
    bool opened = bake_renderer_open(&self->frames, effect, &small, paint->loader, &report);
    self->began = painter_clock();
    return opened;
}

// What the file will hold, though still premultiplied. The colours of a GIF are not reduced.
static void store_as_format_does(const bake_settings *settings, uint8_t *pixels, size_t count) {
    if (settings->premultiplied) {
        return;
    }
    straighten_alpha(pixels, count);
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        pixel[3] = settings->format != BAKE_GIF ? pixel[3] : pixel[3] >= 128 ? 255 : 0;
        for (int c = 0; c < 3; c++) {
            pixel[c] = (uint8_t)((pixel[c] * pixel[3] + 127) / 255);
        }
    }
}

static void fill_next_cell(bake_preview *self) {
    const bake_plan *plan = &self->plan;
    mote_page_rect cell = layout_cell(plan, self->cells_filled++);
    int left = cell.x * self->sheet_width / plan->sheet_width;
    int top = cell.y * self->sheet_height / plan->sheet_height;
    mote_page_rect part = {left, top, (cell.x + cell.width) * self->sheet_width / plan->sheet_width - left,
                           (cell.y + cell.height) * self->sheet_height / plan->sheet_height - top};
    shrink_pixels(self->frames.pixels, self->frames.target.width, self->frames.target.height, self->sheet_pixels,
                  self->sheet_width, part);
}

static void replace_picture(mote_atlas **atlas, const uint8_t *pixels, int width, int height) {
    mote_picture picture = {
        .size = sizeof picture, .pixels = pixels, .width = width, .height = height, .premultiplied = true};
    mote_atlas_release(*atlas);
    *atlas = mote_atlas_create(&picture, NULL, 0, NULL, NULL);
}

static void advance(bake_preview *self, painter *paint, const mote_effect *effect) {
    bake_renderer *frames = &self->frames;
    double fps = self->plan.settings.fps;
    bool has_ended = frames->frames_drawn == self->plan.frame_count &&
                     (painter_clock() - self->began) * fps >= self->plan.frame_count;
    self->is_playing = (frames->pixels && !has_ended) || rewind_frames(self, paint, effect);
    double now = painter_clock();
    double due = fmin(floor((now - self->began) * fps) + 1, self->plan.frame_count);
    int drawn_before = frames->frames_drawn;
    int filled_before = self->cells_filled;
    while (self->is_playing && frames->frames_drawn < due && painter_clock() < now + SLICE_SECONDS) {
        mote_report report;
        self->is_playing = bake_renderer_draw_next(frames, paint->renderer, &report);
        store_as_format_does(&self->plan.settings, frames->pixels,
                             (size_t)frames->target.width * (size_t)frames->target.height);
        if (self->sheet_pixels && self->cells_filled < frames->frames_drawn) {
            fill_next_cell(self);
        }
    }
    if (frames->frames_drawn > drawn_before) {
        replace_picture(&self->frame, frames->pixels, frames->target.width, frames->target.height);
    }
    if (self->cells_filled > filled_before) {
        replace_picture(&self->sheet, self->sheet_pixels, self->sheet_width, self->sheet_height);
    }
}

// Returns where the picture went. A small one is magnified, by 4 at most.
static ui_rect draw_picture(painter *paint, ui_rect area, mote_atlas *picture, int width, int height,
                            const char *caption) {
    float zoom = fminf(fminf(area.width / (float)width, (area.height - CAPTION) / (float)height), 4);
    ui_rect shown = {0, 0, ceilf((float)width * zoom), ceilf((float)height * zoom)};
    shown.x = floorf(area.x + (area.width - shown.width) / 2);
    shown.y = floorf(area.y + (area.height - CAPTION - shown.height) / 2);
    draw_chequers(shown, 12, 0x23252BFF, 0x2E3138FF);
    if (picture) {
        paint_frame(paint, shown, picture, 0, NULL);
    }
    float text = fminf(ui_text_width(caption) + 1, area.width);
    ui_draw_text((ui_rect){area.x + (area.width - text) / 2, shown.y + shown.height, text, CAPTION}, caption, UI_DIM);
    return shown;
}

static void draw_sheet(const bake_preview *self, painter *paint, ui_rect area) {
    const bake_plan *plan = &self->plan;
    ui_rect shown = draw_picture(paint, area, self->sheet, plan->sheet_width, plan->sheet_height,
                                 path_format("%d across, %d down", plan->columns, plan->rows).text);
    float zoom = shown.width / (float)plan->sheet_width;
    bool has_room_for_lines = fminf((float)plan->settings.width, (float)plan->settings.height) * zoom >= 8;
    for (int frame = 0; frame < plan->frame_count; frame++) {
        mote_page_rect cell = layout_cell(plan, frame);
        bool is_current = frame == self->frames.frames_drawn - 1;
        if (is_current || has_room_for_lines) {
            ui_draw_frame((ui_rect){shown.x + (float)cell.x * zoom, shown.y + (float)cell.y * zoom,
                                    (float)cell.width * zoom, (float)cell.height * zoom},
                          is_current ? UI_ACCENT : with_alpha(UI_DIM, 50), 0, 1);
        }
    }
}

void bake_preview_draw(bake_preview *self, painter *paint, const mote_effect *effect, ui_rect area) {
    ui_fill(area, UI_WELL, 4);
    if (!self->is_playing) {
        return;
    }
    advance(self, paint, effect);
    ui_rect stage = inset(area, 10);
    if (self->sheet_pixels) {
        float width = floorf(stage.width * 0.6f);
        draw_sheet(self, paint, (ui_rect){stage.x + stage.width - width, stage.y, width, stage.height});
        stage.width -= width + 10;
    }
    draw_picture(paint, stage, self->frame, self->plan.settings.width, self->plan.settings.height,
                 path_format("Frame %d of %d", self->frames.frames_drawn, self->plan.frame_count).text);
}
