#include "formats/output/outputs.h"

#include "base/memory.h"
#include "base/report.h"
#include "formats/file/file.h"

#include <stdio.h>
#include <string.h>

bool mote_outputs_add_input(mote_outputs *outputs, const char *path) {
    if (!mote_reserve(&outputs->allocator, (void *)&outputs->inputs, &outputs->input_capacity, outputs->input_count + 1,
                      sizeof *outputs->inputs)) {
        return mote_fail_memory(outputs->report);
    }
    outputs->inputs[outputs->input_count++] = path;
    return true;
}

static mote_pending_file *add_file(mote_outputs *outputs, const char *path, mote_naming naming, const void *bytes,
                                   size_t size) {
    if (!mote_reserve(&outputs->allocator, &outputs->files, &outputs->capacity, outputs->count + 1,
                      sizeof *outputs->files)) {
        mote_fail_memory(outputs->report);
        return NULL;
    }
    mote_pending_file *file = &outputs->files[outputs->count];
    *file = (mote_pending_file){.bytes = bytes, .size = size, .naming = naming};
    if (strlen(path) >= sizeof file->path.text || !mote_path_resolve(&file->target, path)) {
        mote_refuse_long_path(path, outputs->report);
        return NULL;
    }
    snprintf(file->path.text, sizeof file->path.text, "%s", path);
    file->old = mote_platform_status(path);
    if (!file->old.exists && !file->old.is_link) {
        file->old = mote_platform_status(file->target.text); // "missing/../a.png" still means a.png
    }
    outputs->count++;
    return file;
}

bool mote_outputs_add_owned(mote_outputs *outputs, const char *path, mote_naming naming, void *bytes, size_t size) {
    mote_pending_file *file = add_file(outputs, path, naming, bytes, size);
    if (file) {
        file->owned = bytes;
    } else {
        mote_free(&outputs->allocator, bytes);
    }
    return file != NULL;
}

bool mote_outputs_add_side_picture(mote_outputs *outputs, const char *path, mote_bytes png) {
    mote_bytes marked;
    bool done = mote_png_append_chunk(png, MOTE_SIDE_FILE_CHUNK, mote_path_name(path), &outputs->allocator, &marked);
    mote_free(&outputs->allocator, png.data);
    return done ? mote_outputs_add_owned(outputs, path, MOTE_NAMED_AFTER_OTHER, marked.data, marked.size)
                : mote_fail_memory(outputs->report);
}

bool mote_outputs_add_borrowed(mote_outputs *outputs, const char *path, mote_naming naming, const void *bytes,
                               size_t size) {
    mote_pending_file *file = add_file(outputs, path, naming, bytes, size);
    if (file) {
        file->may_stream = true;
    }
    return file != NULL;
}

void mote_outputs_free(mote_outputs *outputs) {
    for (size_t i = 0; i < outputs->count; i++) {
        mote_free(&outputs->allocator, outputs->files[i].owned);
    }
    mote_free(&outputs->allocator, outputs->files);
    mote_free(&outputs->allocator, (void *)outputs->inputs);
}
