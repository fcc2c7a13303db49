#include "bake/encoder.h"
#include "bake/player.h"
#include "cli/canvas.h"
#include "cli/disk.h"
#include "cli/output.h"

#include <stdlib.h>

struct bake {
    bake_player player;
    canvas target;
    mote_gl *renderer;
    const encoder *output;
    void *output_state;
    uint8_t *pixels;
    path file;
    int frame;
};

// The user names the sheet and not its JSON, which may well be the name of the effect itself.
static bool check_destination(const bake_plan *plan, const char *file, mote_report *report) {
    path atlas = path_with_extension(file, ".json");
    if (plan->settings.format == BAKE_SHEET && disk_stamp(atlas.text) &&
        !disk_json_has(atlas.text, "meta", SHEET_MARK)) {
        return cli_fail(report, MOTE_ERROR_FILE, "%s: the sheet's atlas would replace this file; choose another name",
                        atlas.text);
    }
    return disk_is_folder(path_folder(file).text) ||
           cli_fail(report, MOTE_ERROR_FILE, "%s: there is no such folder; make it first", path_folder(file).text);
}

static bool set_up(bake *self, const mote_effect *effect, const bake_plan *plan, mote_gl_loader *loader,
                   mote_report *report) {
    const bake_settings *settings = &plan->settings;
    canvas target;
    if (!bake_player_open(&self->player, effect, plan, report) ||
        !canvas_create(&target, loader, settings->width, settings->height, report)) {
        return false;
    }
    self->target = target;
    target.gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    self->renderer = mote_gl_create(loader, NULL, report);
    if (!self->renderer) {
        return false;
    }
    self->pixels = malloc((size_t)settings->width * (size_t)settings->height * 4);
    self->output_state = self->output->open(&self->player.plan);
    return (self->pixels && self->output_state) || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
}

bake *bake_begin(const mote_effect *effect, const bake_plan *plan, const char *file, mote_gl_loader *loader,
                 mote_report *report) {
    static const encoder *const encoders[BAKE_FORMAT_COUNT] = {&sheet_encoder, &webp_encoder, &gif_encoder};
    *report = (mote_report){0};
    if (!check_destination(plan, file, report)) {
        return NULL;
    }
    bake *self = calloc(1, sizeof *self);
    if (!self) {
        cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->output = encoders[plan->settings.format];
    self->file = path_format("%s", file);
    if (!set_up(self, effect, plan, loader, report)) {
        bake_end(self);
        return NULL;
    }
    return self;
}

static bool draw_frame(bake *self, mote_report *report) {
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
    bool drawn = mote_gl_draw_with(self->renderer, self->player.world, &options, report);
    canvas_read(target, self->pixels);
    target->gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    return drawn;
}

bool bake_next_frame(bake *self, mote_report *report) {
    const bake_plan *plan = &self->player.plan;
    if (!draw_frame(self, report)) {
        return false;
    }
    if (!plan->settings.premultiplied) {
        straighten_alpha(self->pixels, (size_t)self->target.width * (size_t)self->target.height);
    }
    if (!self->output->add(self->output_state, self->frame++, self->pixels)) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "%s: out of memory; lower the size or the fps", self->file.text);
    }
    if (self->frame == plan->frame_count) {
        return self->output->save(self->output_state, self->file.text, report);
    }
    bake_player_advance(&self->player);
    return true;
}

void bake_end(bake *self) {
    if (!self) {
        return;
    }
    if (self->output_state) {
        self->output->close(self->output_state);
    }
    if (self->target.framebuffer) {
        canvas_destroy(&self->target);
    }
    mote_gl_destroy(self->renderer);
    bake_player_close(&self->player);
    free(self->pixels);
    free(self);
}
