#include "bake/encoder.h"
#include "bake/renderer.h"
#include "cli/disk.h"
#include "cli/output.h"

#include <cjson/cJSON.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct bake {
    bake_renderer frames;
    mote_gl *gl;
    const encoder *output; // NULL for a sequence
    void *output_state;

    path file, atlas_file, flipbook_file;
    char *atlas_json;
    mote_effect *flipbook;
    mote_output outputs[3]; // the picture comes first
    int output_count;
    const watch *inputs;
};

path bake_frame_file(const char *output, int frame) {
    int stem = (int)(strlen(output) - strlen(path_extension(output)));
    return path_format("%.*s_%04d%s", stem, output, frame, path_extension(output));
}

static bool check_sequence(const bake *self, const bake_plan *plan, mote_report *report) {
    bool allowed = true;
    for (int frame = 0; allowed && frame < plan->frame_count; frame++) {
        path file = bake_frame_file(self->file.text, frame);
        mote_output output = {
            .path = file.text, .bytes = sheet_encoder.signature, .byte_count = strlen(sheet_encoder.signature)};
        allowed = cli_check_save(&output, 1, self->inputs, report);
    }
    return allowed;
}

// A sequence is written as it goes, so that its length costs no memory.
static bool save_frame(const bake *self, int frame, mote_report *report) {
    const bake_renderer *frames = &self->frames;
    if (!cli_save_png(bake_frame_file(self->file.text, frame).text, frames->pixels, frames->target.width,
                      frames->target.height, self->inputs, report)) {
        return false;
    }
    path next = bake_frame_file(self->file.text, frame + 1);
    if (frame + 1 == frames->player.plan.frame_count && disk_stamp(next.text)) {
        snprintf(
            report->warnings, sizeof report->warnings,
            "%.900s and those after it are not part of this sequence; delete them if they are left from a longer one\n",
            next.text);
        report->warning_count = 1;
    }
    return true;
}

// All but the picture's bytes follow from the plan.
static bool list_outputs(bake *self, const bake_plan *plan, const bake_files *files, mote_report *report) {
    const char *signature = self->output->signature;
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
    if (!bake_renderer_open(&self->frames, effect, plan, loader, report)) {
        return false;
    }
    self->gl = mote_gl_create(loader, NULL, report);
    if (!self->gl || !self->output) {
        return self->gl != NULL;
    }
    self->output_state = self->output->open(&self->frames.player.plan);
    return self->output_state || cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
}

bake *bake_begin(const mote_effect *effect, const bake_plan *plan, const bake_files *files, mote_gl_loader *loader,
                 mote_report *report) {
    static const encoder *const encoders[BAKE_FORMAT_COUNT] = {&sheet_encoder, &webp_encoder, &gif_encoder, NULL};
    *report = (mote_report){0};
    bake *self = calloc(1, sizeof *self);
    if (!self) {
        cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->output = encoders[plan->settings.format];
    self->inputs = files->inputs;
    self->file = path_format("%s", files->output);
    bool allowed = self->output ? list_outputs(self, plan, files, report) &&
                                      cli_check_save(self->outputs, self->output_count, self->inputs, report)
                                : check_sequence(self, plan, report);
    if (!allowed || !set_up(self, effect, plan, loader, report)) {
        bake_end(self);
        return NULL;
    }
    return self;
}

bool bake_next_frame(bake *self, mote_report *report) {
    bake_renderer *frames = &self->frames;
    const bake_plan *plan = &frames->player.plan;
    int frame = frames->frames_drawn;
    if (!bake_renderer_draw_next(frames, self->gl, report)) {
        return false;
    }
    if (!plan->settings.premultiplied) {
        straighten_alpha(frames->pixels, (size_t)frames->target.width * (size_t)frames->target.height);
    }
    if (!self->output) {
        return save_frame(self, frame, report);
    }
    if (!self->output->add(self->output_state, frame, frames->pixels)) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "%s: out of memory; lower the size or the fps", self->file.text);
    }
    return frame + 1 < plan->frame_count || save_outputs(self, report);
}

void bake_end(bake *self) {
    if (!self) {
        return;
    }
    if (self->output_state) {
        self->output->close(self->output_state);
    }
    mote_gl_destroy(self->gl);
    bake_renderer_close(&self->frames);
    mote_effect_release(self->flipbook);
    cJSON_free(self->atlas_json);
    free(self);
}
