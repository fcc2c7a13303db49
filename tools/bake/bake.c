#include "bake/encoder.h"
#include "bake/player.h"
#include "cli/canvas.h"
#include "cli/output.h"
#include "cli/path.h"

#include <cjson/cJSON.h>

#include <stdlib.h>
#include <string.h>

struct bake {
    bake_player player;
    canvas target;
    mote_gl *renderer;
    const encoder *output;
    void *output_state;
    uint8_t *pixels;
    int frame;

    path file, atlas_file, flipbook_file;
    char *atlas_json;
    mote_effect *flipbook;
    mote_output outputs[3]; // the picture comes first
    int output_count;
    const watch *inputs;
};

// All but the picture's bytes follow from the plan.
static bool list_outputs(bake *self, const bake_plan *plan, const bake_files *files, mote_report *report) {
    const char *signature = self->output->signature;
    self->inputs = files->inputs;
    self->file = path_format("%s", files->output);
    self->outputs[self->output_count++] =
        (mote_output){.path = self->file.text, .bytes = signature, .byte_count = strlen(signature)};
    if (plan->settings.format != BAKE_SHEET) {
        return true;
    }
    self->atlas_file = path_with_extension(files->output, ".json");
    self->atlas_json = describe_sheet(plan, files->output);
    if (!self->atlas_json) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
    }
    self->outputs[self->output_count++] = (mote_output){.path = self->atlas_file.text,
                                                        .bytes = self->atlas_json,
                                                        .byte_count = strlen(self->atlas_json),
                                                        .is_side_file = true};
    if (!files->flipbook) {
        return true;
    }
    self->flipbook_file = path_format("%s", files->flipbook);
    self->flipbook = create_flipbook(plan, self->atlas_json, self->atlas_file.text, report);
    self->outputs[self->output_count++] = (mote_output){.path = self->flipbook_file.text, .effect = self->flipbook};
    return self->flipbook != NULL;
}

static bool save_outputs(bake *self, mote_report *report) {
    byte_buffer picture = {0};
    bool finished = self->output->finish(self->output_state, &picture, report);
    self->outputs[0].bytes = picture.data;
    self->outputs[0].byte_count = picture.size;
    bool saved = finished && cli_save(self->outputs, self->output_count, self->inputs, report);
    free(picture.data);
    return saved;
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

bake *bake_begin(const mote_effect *effect, const bake_plan *plan, const bake_files *files, mote_gl_loader *loader,
                 mote_report *report) {
    static const encoder *const encoders[BAKE_FORMAT_COUNT] = {&sheet_encoder, &webp_encoder, &gif_encoder};
    *report = (mote_report){0};
    bake *self = calloc(1, sizeof *self);
    if (!self) {
        cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->output = encoders[plan->settings.format];
    if (!list_outputs(self, plan, files, report) ||
        !cli_check_save(self->outputs, self->output_count, self->inputs, report) ||
        !set_up(self, effect, plan, loader, report)) {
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
        return save_outputs(self, report);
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
    mote_effect_release(self->flipbook);
    cJSON_free(self->atlas_json);
    free(self->pixels);
    free(self);
}
