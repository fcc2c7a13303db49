// The public calls that write files.
#include "atlas/catalog.h"
#include "base/memory.h"
#include "base/report.h"
#include "effect/emitter.h"
#include "formats/output/outputs.h"

static bool add_output(mote_outputs *outputs, const mote_output *output) {
    if (!output->path || !*mote_path_name(output->path)) {
        return mote_fail(outputs->report, MOTE_ERROR_INVALID, "saving needs the path of a file");
    }
    if ((output->effect != NULL) + (output->atlas != NULL) + (output->bytes != NULL) != 1) {
        return mote_fail(outputs->report, MOTE_ERROR_INVALID, "%s: saving needs one of an effect, an atlas and bytes",
                         output->path);
    }
    mote_naming naming = output->is_side_file ? MOTE_NAMED_AFTER_OTHER : MOTE_NAMED_BY_USER;
    naming = output->overwrite ? MOTE_NAMED_TO_OVERWRITE : naming;
    if (output->effect && output->format != MOTE_FORMAT_NATIVE) {
        return mote_outputs_add_foreign(outputs, output, naming);
    }
    if (output->effect) {
        return output->copy_textures ? mote_outputs_add_export(outputs, output->effect, output->path, naming)
                                     : mote_outputs_add_effect(outputs, output->effect, output->path, naming);
    }
    return output->atlas ? mote_outputs_add_atlas(outputs, output->atlas, output->path, naming)
                         : mote_outputs_add_borrowed(outputs, output->path, naming, output->bytes, output->byte_count);
}

bool mote_save(const mote_output *outputs, int count, const mote_save_options *options, mote_report *report) {
    mote_report own_report;
    report = report ? report : &own_report;
    mote_report_reset(report);
    mote_save_options settings;
    if (!mote_read_sized(&settings, sizeof settings, options)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "set `size` in mote_save_options to its sizeof");
    }
    if (!outputs || count < 1) {
        return mote_fail(report, MOTE_ERROR_INVALID, "saving needs one output at least");
    }
    mote_outputs list = {.allocator = mote_allocator_or_default(settings.allocator), .report = report};
    bool done = true;
    for (size_t i = 0; done && settings.inputs && i < settings.input_count; i++) {
        done = !settings.inputs[i] || mote_outputs_add_input(&list, settings.inputs[i]);
    }
    for (int i = 0; done && i < count; i++) {
        mote_output output;
        done = mote_read_sized(&output, sizeof output, (const char *)outputs + (size_t)i * outputs->size)
                   ? add_output(&list, &output)
                   : mote_fail(report, MOTE_ERROR_INVALID, "set `size` in mote_output to its sizeof");
    }
    done = done && mote_outputs_check(&list) && (settings.check_only || mote_outputs_write(&list));
    mote_outputs_free(&list);
    return done;
}

static bool save_one(mote_output output, const mote_allocator *allocator, mote_report *report) {
    const mote_save_options options = {.size = sizeof options, .allocator = allocator};
    output.size = sizeof output;
    return mote_save(&output, 1, &options, report);
}

bool mote_effect_save(const mote_effect *effect, const char *path, mote_report *report) {
    return save_one((mote_output){.path = path, .effect = effect, .overwrite = true},
                    effect ? &effect->allocator : NULL, report);
}

bool mote_effect_export(const mote_effect *effect, const char *path, mote_report *report) {
    return save_one((mote_output){.path = path, .effect = effect, .copy_textures = true},
                    effect ? &effect->allocator : NULL, report);
}

bool mote_atlas_save(const mote_atlas *atlas, const char *path, mote_report *report) {
    return save_one((mote_output){.path = path, .atlas = atlas}, atlas ? &atlas->allocator : NULL, report);
}
