#include "editor/view/overdraw.h"

#include <math.h>
#include <stdlib.h>

// For 0 layers, then 1, 2, 4, 8 and so on.
static const ui_color heats[] = {0x101116FF, 0x25306EFF, 0x2568B0FF, 0x1FA89AFF,
                                 0x8FD14FFF, 0xFFC93CFF, 0xF2542DFF, 0xFFFFFFFF};
static const char *const heat_names[] = {"0", "1", "2", "4", "8", "16", "32", "64"};

enum {
    HEATS = sizeof heats / sizeof *heats
};

void overdraw_stop(overdraw *self) {
    if (self->pixels) {
        self->target.gl.DeleteTextures(1, &self->texture);
        canvas_destroy(&self->target);
    }
    free(self->pixels);
    *self = (overdraw){0};
}

static bool resize(overdraw *self, mote_gl_loader *loader, int width, int height) {
    if (self->pixels && self->target.width == width && self->target.height == height) {
        return true;
    }
    overdraw_stop(self);
    mote_report report;
    self->pixels = malloc((size_t)width * (size_t)height * 4);
    if (!self->pixels || !canvas_create(&self->target, loader, width, height, &report)) {
        free(self->pixels);
        self->pixels = NULL;
        return false;
    }
    self->target.gl.GenTextures(1, &self->texture);
    return true;
}

static void count_layers(overdraw *self, mote_gl *renderer, mote_world *world, const mote_transform *view) {
    const canvas *target = &self->target;
    const GladGLContext *gl = &target->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    gl->Viewport(0, 0, target->width, target->height);
    gl->Clear(GL_STENCIL_BUFFER_BIT);
    gl->Enable(GL_STENCIL_TEST);
    gl->StencilOp(GL_KEEP, GL_INCR, GL_INCR);
    mote_gl_draw(renderer, world, view);
    gl->Disable(GL_STENCIL_TEST);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->ReadPixels(0, 0, target->width, target->height, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, self->pixels);
}

// In place: going backwards, each colour lands on counts that were already read.
static void color_counts(overdraw *self) {
    size_t covered = 0;
    size_t sum = 0;
    self->most = 0;
    for (size_t i = (size_t)self->target.width * (size_t)self->target.height; i-- > 0;) {
        int count = self->pixels[i];
        int heat = 0;
        while (heat < HEATS - 1 && count >> heat) {
            heat++;
        }
        for (int c = 0; c < 4; c++) {
            self->pixels[i * 4 + (size_t)c] = (uint8_t)(heats[heat] >> (24 - 8 * c));
        }
        covered += count > 0;
        sum += (size_t)count;
        self->most = count > self->most ? count : self->most;
    }
    self->mean = covered > 0 ? (double)sum / (double)covered : 0;
}

void overdraw_draw(overdraw *self, painter *paint, ui_rect area, mote_world *world, view_camera camera) {
    if (!resize(self, paint->loader, (int)fmaxf(area.width, 1), (int)fmaxf(area.height, 1))) {
        return;
    }
    mote_transform view = camera_view(camera, world, area);
    count_layers(self, paint->renderer, world, &view);
    color_counts(self);
    const GladGLContext *gl = &self->target.gl;
    gl->BindTexture(GL_TEXTURE_2D, self->texture);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, self->target.width, self->target.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                   self->pixels);
    ui_draw_texture(area, self->texture);
}

void overdraw_draw_legend(ui_point at) {
    for (int heat = 1; heat < HEATS; heat++) {
        ui_rect cell = {at.x + (float)(heat - 1) * 28, at.y, 26, UI_ROW};
        ui_fill(cell, heats[heat], 4);
        cell.x += (cell.width - ui_text_width(heat_names[heat])) / 2;
        ui_draw_text(cell, heat_names[heat], heat < 3 ? UI_TEXT : UI_WELL);
    }
}
