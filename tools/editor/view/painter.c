#include "editor/view/painter.h"

#include "bake/bake.h"
#include "bake/timing.h"
#include "cli/output.h"

#include <SDL.h>

#include <math.h>

typedef struct job {
    painter *owner;
    mote_world *world;
    mote_id instance;
    mote_transform view;
    bool timed;
} job;

double painter_clock(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

bool painter_start(painter *self, mote_gl_loader *loader, mote_report *report) {
    self->loader = loader;
    if (!canvas_create(&self->spare, loader, 1, 1, report)) {
        return false;
    }
    self->renderer = mote_gl_create(loader, NULL, report);
    self->sprites = mote_world_create(NULL);
    return self->renderer && (self->sprites || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory"));
}

void painter_stop(painter *self) {
    mote_world_destroy(self->sprites);
    mote_gl_destroy(self->renderer);
    if (self->spare.framebuffer) {
        canvas_destroy(&self->spare);
    }
}

void painter_begin_frame(painter *self) {
    while (self->frame_count > 0) {
        mote_remove(self->sprites, self->frames[--self->frame_count]);
    }
}

void painter_end_frame(painter *self, ui_rect window) {
    static const uint8_t seams[4] = {12, 12, 15, 255};
    self->spare.gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    self->spare.gl.Viewport(0, 0, (int)(window.width * ui_density()), (int)(window.height * ui_density()));
    canvas_clear(&self->spare, seams);
    ui_end_frame();
}

mote_transform camera_view(view_camera camera, const mote_world *world, ui_rect area) {
    mote_camera whole = {.size = sizeof whole,
                         .x = camera.x,
                         .y = camera.y,
                         .width = area.width,
                         .height = area.height,
                         .zoom = camera.zoom};
    mote_transform view = {0};
    mote_world_make_view(world, &whole, &view);
    return view;
}

view_camera camera_to_fit(const mote_effect *effect, ui_rect area, float most) {
    effect_timing timing = time_effect(effect);
    bake_settings settings = {
        .format = BAKE_WEBP,
        .fps = 10,
        .duration = fmin(timing.endless ? timing.delay + timing.life + 0.5 : timing.length, 6),
        .width = (int)fmaxf(area.width, 1),
        .height = (int)fmaxf(area.height, 1),
        .fit = true,
    };
    bake_plan plan;
    mote_report report;
    if (!bake_make_plan(effect, &settings, &plan, &report)) {
        return (view_camera){0, 0, 1};
    }
    return (view_camera){plan.center_x, plan.center_y, fminf((float)plan.settings.scale, most)};
}

static void run_job(const void *data) {
    const job *task = data;
    mote_draw_options options = {
        .size = sizeof options, .view = &task->view, .instance = task->instance, .layout = MOTE_LAYOUT_COMPACT};
    double began = painter_clock();
    mote_gl_draw_with(task->owner->renderer, task->world, &options, NULL);
    if (task->timed) {
        task->owner->drawing_seconds = painter_clock() - began;
    }
}

void paint_world(painter *self, ui_rect area, mote_world *world, view_camera camera, bool timed) {
    job task = {self, world, 0, camera_view(camera, world, area), timed};
    ui_draw_with_gl(area, run_job, &task, sizeof task);
}

void paint_frame(painter *self, ui_rect area, mote_atlas *atlas, int frame, const view_camera *camera) {
    mote_frame facts;
    if (self->frame_count == PAINTER_MAX_FRAMES || !ui_is_visible(area) ||
        !mote_atlas_get_frame(atlas, frame, &facts, sizeof facts)) {
        return;
    }
    float zoom = camera ? camera->zoom : fminf(area.width / facts.source_width, area.height / facts.source_height);
    mote_sprite_options options = {
        .size = sizeof options,
        .frame = facts.name,
        .width = facts.source_width,
        .height = facts.source_height,
        .has_anchor = true,
        .nearest = zoom >= 2,
        .anchor_x = 0.5f,
        .anchor_y = 0.5f,
    };
    mote_id sprite = mote_add_sprite(self->sprites, atlas, &options);
    if (sprite) {
        self->frames[self->frame_count++] = sprite;
        job task = {self, self->sprites, sprite,
                    camera_view(camera ? *camera : (view_camera){0, 0, zoom}, self->sprites, area), false};
        ui_draw_with_gl(area, run_job, &task, sizeof task);
    }
}

void draw_thumbnail(painter *self, ui_rect cell, mote_atlas *atlas, int frame) {
    ui_fill(cell, 0x30333BFF, 4);
    paint_frame(self, inset(cell, cell.height > 40 ? 4 : 1), atlas, frame, NULL);
}
