// Saves an effect with copies of its textures: each becomes a side file, is loaded back from memory, and takes the old
// texture's place.
#include "base/memory.h"
#include "base/report.h"
#include "effect/emitter.h"
#include "formats/effect/picture.h"
#include "formats/output/outputs.h"

#include <stdio.h>
#include <string.h>

static const mote_property texture_properties[] = {MOTE_PROP_TEXTURE_IMAGE, MOTE_PROP_TEXTURE_ATLAS,
                                                   MOTE_PROP_SHAPE_ATLAS, MOTE_PROP_DISSOLVE_IMAGE,
                                                   MOTE_PROP_MASK_IMAGE};

// A texture or a nested effect that has its side file already.
typedef struct side_file {
    const mote_atlas *atlas;
    bool may_be_bare;
    mote_atlas *copy;
    const char *effect_source; // the path that it was loaded from
    char *effect_path;
} side_file;

// For an effect and all that it nests, so that what they share is written once.
typedef struct side_files {
    side_file *items;
    size_t count, capacity;
} side_files;

typedef struct exporter {
    const mote_effect *original;
    mote_effect *copy;
    const char *path;
    int files_written;
    side_files *written;
    mote_outputs *outputs;
    mote_report *report;
} exporter;

static bool export_effect(exporter *job, mote_naming naming);

// The next place in the list, which the caller fills in and counts. NULL if memory ran out.
static side_file *next_side_file(const exporter *job) {
    side_files *list = job->written;
    if (!mote_reserve(&job->outputs->allocator, &list->items, &list->capacity, list->count + 1, sizeof *list->items)) {
        mote_fail_memory(job->report);
        return NULL;
    }
    return &list->items[list->count];
}

static mote_atlas *texture_of(const mote_emitter *emitter, mote_property property) {
    mote_value value = {0};
    mote_emitter_get(emitter, property, 0, &value);
    return value.atlas;
}

static bool add_picture(const exporter *job, const mote_atlas *atlas, const char *path) {
    mote_bytes png = {0};
    return mote_encode_picture(atlas, path, &job->outputs->allocator, &png, job->report) &&
           mote_outputs_add_side_picture(job->outputs, path, png);
}

static const void *open_pending_file(void *user, const char *path, size_t *size) {
    const mote_outputs *outputs = user;
    for (size_t i = 0; i < outputs->count; i++) {
        if (strcmp(outputs->files[i].path.text, path) == 0) {
            *size = outputs->files[i].size;
            return outputs->files[i].bytes;
        }
    }
    return NULL;
}

static bool name_side_file(exporter *job, const char *kind, const char *extension, mote_path *path) {
    char ending[32];
    snprintf(ending, sizeof ending, "-%s%d.%s", kind, ++job->files_written, extension);
    return (mote_path_set(path, job->path) && mote_path_set_ending(path, ending)) ||
           mote_fail(job->report, MOTE_ERROR_LIMIT, "%.400s: the path is too long", job->path);
}

// A bare picture loses its frame's name.
static bool needs_no_names(const mote_emitter *emitter, mote_property property) {
    return property == MOTE_PROP_TEXTURE_IMAGE ||
           (property == MOTE_PROP_DISSOLVE_IMAGE && !*emitter->material.dissolve_image.frame) ||
           (property == MOTE_PROP_MASK_IMAGE && !*emitter->material.mask.frame);
}

static mote_atlas *write_copy(exporter *job, const mote_atlas *atlas, bool may_be_bare) {
    bool is_picture = may_be_bare && mote_is_plain_picture(atlas);
    mote_path path;
    if (!name_side_file(job, "texture", is_picture ? "png" : "json", &path)) {
        return NULL;
    }
    if (is_picture ? !add_picture(job, atlas, path.text)
                   : !mote_outputs_add_atlas(job->outputs, atlas, path.text, MOTE_NAMED_AFTER_OTHER)) {
        return NULL;
    }
    mote_report step;
    mote_load_options options = {.size = sizeof options,
                                 .allocator = &job->copy->allocator,
                                 .user = job->outputs,
                                 .open_file = open_pending_file};
    mote_atlas *copy = mote_atlas_load(path.text, &options, &step);
    if (!copy) {
        mote_fail(job->report, step.status, "%s", step.error);
    }
    return copy;
}

// It belongs to the list of side files. NULL on failure.
static mote_atlas *copy_of(exporter *job, const mote_emitter *emitter, mote_property property) {
    const mote_atlas *atlas = texture_of(emitter, property);
    const bool may_be_bare = needs_no_names(emitter, property);
    for (size_t i = 0; i < job->written->count; i++) {
        const side_file *file = &job->written->items[i];
        if (file->atlas == atlas && file->may_be_bare == may_be_bare) {
            return file->copy;
        }
    }
    side_file *file = next_side_file(job);
    mote_atlas *copy = file ? write_copy(job, atlas, may_be_bare) : NULL;
    if (copy) {
        *file = (side_file){.atlas = atlas, .may_be_bare = may_be_bare, .copy = copy};
        job->written->count++;
    }
    return copy;
}

static bool select_frames(const mote_atlas *atlas, const mote_value *names, const mote_allocator *allocator,
                          mote_selection *frames) {
    bool selected = names->count > 0 || mote_atlas_select(atlas, "*", allocator, frames);
    for (size_t i = 0; selected && i < names->count; i++) {
        selected = mote_atlas_select(atlas, names->names[i], allocator, frames);
    }
    return selected;
}

// The copy may number its frames in another order. Where that would show, the frames are listed by name.
static bool keep_frame_order(const exporter *job, const mote_atlas *original, mote_emitter *emitter,
                             mote_property property, int item) {
    const mote_allocator *allocator = &job->copy->allocator;
    const mote_atlas *copy = emitter->texture.atlas;
    mote_value value = {0};
    mote_emitter_get(emitter, property, item, &value);
    if (property == MOTE_PROP_CLIP_FRAMES && value.count == 0) {
        return true;
    }
    mote_selection before = {0};
    mote_selection after = {0};
    bool done = select_frames(original, &value, allocator, &before) && select_frames(copy, &value, allocator, &after);
    const char **names = done ? mote_allocate(allocator, before.count, sizeof *names) : NULL;
    bool same = before.count == after.count;
    for (size_t i = 0; names && i < before.count; i++) {
        names[i] = mote_atlas_region(original, before.frames[i]).name;
        same = same && strcmp(names[i], mote_atlas_region(copy, after.frames[i]).name) == 0;
    }
    value = (mote_value){.names = names, .count = before.count};
    done = names ? same || mote_emitter_assign(emitter, property, item, &value, job->path, job->report)
                 : mote_fail_memory(job->report);
    mote_free(allocator, names);
    mote_free(allocator, before.frames);
    mote_free(allocator, after.frames);
    return done;
}

static bool is_self_contained(const mote_atlas *atlas) {
    return !atlas || mote_atlas_origin(atlas)->kind == MOTE_ORIGIN_EMBEDDED ||
           mote_atlas_origin(atlas)->kind == MOTE_ORIGIN_DOT;
}

// The path belongs to the list of side files. NULL on failure.
static const char *file_of_nested(exporter *job, const mote_effect *nested) {
    for (size_t i = 0; nested->path && i < job->written->count; i++) {
        const side_file *file = &job->written->items[i];
        if (file->effect_source && strcmp(file->effect_source, nested->path) == 0) {
            return file->effect_path;
        }
    }
    mote_path path;
    exporter inner = {nested, NULL, path.text, 0, job->written, job->outputs, job->report};
    const bool exported = name_side_file(job, "effect", "json", &path) && export_effect(&inner, MOTE_NAMED_AFTER_OTHER);
    side_file *file = exported ? next_side_file(job) : NULL;
    if (!file) {
        return NULL;
    }
    *file = (side_file){.effect_source = nested->path,
                        .effect_path = mote_duplicate_text(&job->outputs->allocator, path.text)};
    job->written->count++;
    return file->effect_path;
}

static bool export_nested(exporter *job, int index) {
    const char *path = file_of_nested(job, job->original->emitters[index]->effect);
    mote_effect *copy = job->copy->emitters[index]->effect;
    mote_free(&copy->allocator, copy->path);
    copy->path = path ? mote_duplicate_text(&copy->allocator, path) : NULL;
    return copy->path || mote_fail_memory(job->report);
}

// The copy is only ever saved, so it is not derived again.
static bool export_emitter(exporter *job, int index) {
    const mote_emitter *original = job->original->emitters[index];
    if (!mote_emitter_unshare(&job->copy->emitters[index])) {
        return mote_fail_memory(job->report);
    }
    mote_emitter *emitter = job->copy->emitters[index];
    bool done = !original->effect || export_nested(job, index);
    for (size_t i = 0; done && i < MOTE_COUNT_OF(texture_properties); i++) {
        if (!is_self_contained(texture_of(original, texture_properties[i]))) {
            mote_value value = {.atlas = copy_of(job, original, texture_properties[i])};
            done =
                value.atlas && mote_emitter_assign(emitter, texture_properties[i], 0, &value, job->path, job->report);
        }
    }
    if (done && emitter->texture.atlas != original->texture.atlas) {
        done = keep_frame_order(job, original->texture.atlas, emitter, MOTE_PROP_TEXTURE_FRAMES, 0);
        for (int clip = 0; done && clip < emitter->texture.clips.count; clip++) {
            done = keep_frame_order(job, original->texture.atlas, emitter, MOTE_PROP_CLIP_FRAMES, clip);
        }
    }
    return done;
}

static bool export_effect(exporter *job, mote_naming naming) {
    job->copy = mote_effect_copy(job->original);
    if (!job->copy) {
        return mote_fail_memory(job->report);
    }
    bool done = true;
    for (int i = 0; done && i < job->original->emitter_count; i++) {
        done = export_emitter(job, i);
    }
    done = done && mote_outputs_add_effect(job->outputs, job->copy, job->path, naming);
    mote_effect_release(job->copy);
    return done;
}

bool mote_outputs_add_export(mote_outputs *outputs, const mote_effect *effect, const char *path, mote_naming naming) {
    side_files written = {0};
    const bool done = export_effect(&(exporter){effect, NULL, path, 0, &written, outputs, outputs->report}, naming);
    for (size_t i = 0; i < written.count; i++) {
        mote_atlas_release(written.items[i].copy);
        mote_free(&outputs->allocator, written.items[i].effect_path);
    }
    mote_free(&outputs->allocator, written.items);
    return done;
}
