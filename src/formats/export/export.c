// Other tools' files hold one emitter each, so an effect becomes a file for each emitter that plays by itself.
#include "formats/export/export.h"

#include "base/memory.h"
#include "effect/nesting.h"
#include "formats/export/imported_keys.h"
#include "formats/export/values.h"
#include "formats/file/file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// OUT-3.plist for the third emitter.
static bool number_path(mote_path *path, int index) {
    char number[16];
    snprintf(number, sizeof number, "-%d", index + 1);
    const mote_path plain = *path;
    return mote_path_set_ending(path, number) && mote_path_add_ending(path, mote_path_extension(plain.text));
}

static void note_placement(mote_export *job) {
    const mote_transform *place = &job->emitter->nesting.placement;
    if (job->emitter->nesting.placed) {
        mote_export_note(job, MOTE_PROP_EFFECT,
                         "its place is left out; in the game, put it at %.6g, %.6g (y up), scaled by %.4g and turned "
                         "%.4g degrees counter-clockwise",
                         (double)place->x, (double)place->y, (double)hypotf(place->a, place->b),
                         atan2f(place->b, place->a) / MOTE_RADIANS_PER_DEGREE + 0.0);
    }
}

static bool export_emitter(mote_export *job, mote_naming naming) {
    mote_outputs *outputs = job->outputs;
    job->is_side_file = naming == MOTE_NAMED_AFTER_OTHER;
    job->tree.arena.allocator = outputs->allocator;
    job->text = (mote_json_text){.allocator = &outputs->allocator, .report = outputs->report};
    MOTE_CLAIM(job, MOTE_PROP_NAME);
    note_placement(job);

    mote_document imported = {0};
    if (mote_imported_keys_read(job, &imported)) {
        (job->format == MOTE_FORMAT_PIXI ? mote_export_pixi : mote_export_designer)(job);
        mote_export_report_rest(job);
    }
    bool done = (!job->tree.failed || mote_fail_memory(outputs->report)) && outputs->report->status == MOTE_OK;
    mote_arena_free(&job->tree.arena);
    if (imported.root) {
        mote_document_free(&imported);
    }
    if (!done || !mote_check_file_size(job->path.text, job->text.length, outputs->report)) {
        mote_free(&outputs->allocator, job->text.text);
        return false;
    }
    return mote_outputs_add_owned(outputs, job->path.text, naming, job->text.text, job->text.length);
}

// NULL if the emitter gets one.
static const char *why_no_file(const mote_effect *effect, int index) {
    const mote_emitter *emitter = effect->emitters[index];
    if (effect->emitter_count > 1 && !emitter->enabled) {
        return "is switched off";
    }
    return mote_is_sub_emitter(effect, emitter) ? "is a sub-emitter" : NULL;
}

// Comes before the notes on properties, so that a full report still says where everything went.
static void report_files(const mote_effect *effect, int first, const mote_path *named, mote_report *report) {
    for (int i = 0; effect->emitter_count > 1 && i < effect->emitter_count; i++) {
        const char *name = effect->emitters[i]->name;
        const char *reason = why_no_file(effect, i);
        mote_path path = *named;
        if (reason) {
            mote_warn(report, "%s: emitter %d (%.80s) is left out: it %s", mote_path_name(path.text), i + 1,
                      *name ? name : "no name", reason);
        } else if (i == first || number_path(&path, i)) {
            mote_warn(report, "%s: holds only emitter %d of %d (%.80s)", mote_path_name(path.text), i + 1,
                      effect->emitter_count, *name ? name : "no name");
        }
    }
}

bool mote_outputs_add_foreign(mote_outputs *outputs, const mote_output *output, mote_naming naming) {
    const mote_effect *effect = output->effect->flattened ? output->effect->flattened : output->effect;
    if ((unsigned)output->format > MOTE_FORMAT_PIXI || (unsigned)output->dialect > MOTE_DIALECT_STARLING) {
        return mote_fail(outputs->report, MOTE_ERROR_INVALID,
                         "%s: the format is not one of mote_format, or the dialect of mote_dialect", output->path);
    }
    mote_path named;
    if (!mote_path_set(&named, output->path)) {
        return mote_refuse_long_path(output->path, outputs->report);
    }
    int first = 0;
    size_t files_left = 0;
    for (int i = effect->emitter_count; i-- > 0;) {
        if (!why_no_file(effect, i)) {
            first = i;
            files_left++;
        }
    }
    if (files_left == 0) {
        return mote_fail(outputs->report, MOTE_ERROR_INVALID, "%s: no emitter would play; switch one on", output->path);
    }
    report_files(effect, first, &named, outputs->report);
    bool done = true;
    for (int i = first; done && files_left > 0; i++) {
        size_t used = strlen(outputs->report->warnings);
        mote_export job = {.effect = effect,
                           .emitter = effect->emitters[i],
                           .format = output->format,
                           .dialect = output->dialect,
                           .path = named,
                           .outputs = outputs,
                           .warnings_end = used + (sizeof outputs->report->warnings - used) / files_left};
        if (!why_no_file(effect, i)) {
            files_left--;
            done = (i == first || number_path(&job.path, i) || mote_refuse_long_path(output->path, outputs->report)) &&
                   export_emitter(&job, i == first ? naming : MOTE_NAMED_AFTER_OTHER);
        }
    }
    return done;
}
