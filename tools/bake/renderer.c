#include "bake/renderer.h"

#include "cli/output.h"

#include <stdlib.h>

bool bake_renderer_open(bake_renderer *self, const mote_effect *effect, const bake_plan *plan, mote_gl_loader *loader,
                        mote_report *report) {
    canvas target;
    if (!bake_player_open(&self->player, effect, plan, report) ||
        !canvas_create(&target, loader, plan->settings.width, plan->settings.height, report)) {
        return false;
    }
    self->target = target;
    target.gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    self->pixels = malloc((size_t)target.width * (size_t)target.height * 4);
    return self->pixels || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
}

bool bake_renderer_draw_next(bake_renderer *self, mote_gl *gl, mote_report *report) {
    if (self->frames_drawn++ > 0) {
        bake_player_advance(&self->player);
    }
    const bake_plan *plan = &self->player.plan;
    const canvas *target = &self->target;
    mote_camera camera = {
        .size = sizeof camera,
        .x = plan->center_x + bake_player_camera(&self->player, 0),
        .y = plan->center_y + bake_player_camera(&self->player, 1),
        .width = (float)target->width,
        .height = (float)target->height,
        .zoom = (float)plan->settings.scale,
    };
    mote_transform view;
    mote_world_make_view(self->player.world, &camera, &view);
    mote_draw_options options = {.size = sizeof options, .view = &view, .layout = MOTE_LAYOUT_COMPACT};
    target->gl.BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->gl.Viewport(0, 0, target->width, target->height);
    canvas_clear(target, plan->settings.background);
    bool drawn = mote_gl_draw_with(gl, self->player.world, &options, report);
    canvas_read(target, self->pixels);
    target->gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    return drawn;
}

void bake_renderer_close(bake_renderer *self) {
    if (self->target.framebuffer) {
        canvas_destroy(&self->target);
    }
    bake_player_close(&self->player);
    free(self->pixels);
    *self = (bake_renderer){0};
}
