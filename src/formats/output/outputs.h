// The files of one save. All are built in memory, then checked against what is on disk, then written together.
#ifndef MOTE_FORMATS_OUTPUT_OUTPUTS_H
#define MOTE_FORMATS_OUTPUT_OUTPUTS_H

#include "formats/file/platform.h"
#include "formats/image/image.h"
#include "mote/load.h"

// A side file is marked with its own name, so that a later save knows it even if nothing references it any more. A
// descriptor has this key in its `meta`. A PNG ends in this chunk, whose last capital tells a paint program to drop it.
#define MOTE_SIDE_FILE_KEY "sideFile"
#define MOTE_SIDE_FILE_CHUNK "moTE"
// An effect in another tool's format has this key at its top.
#define MOTE_EXPORTED_SIDE_FILE_KEY "moteSideFile"

// How an output's path was chosen, which decides what it may replace.
typedef enum mote_naming {
    MOTE_NAMED_BY_USER,      // a file of its own kind
    MOTE_NAMED_AFTER_OTHER,  // a side file: only what an earlier save wrote under the same name
    MOTE_NAMED_TO_OVERWRITE, // any file that is not an input
} mote_naming;

typedef struct mote_pending_file {
    mote_path path;       // as it was given, for messages
    mote_path target;     // absolute, with links followed
    mote_file_status old; // of what is there now
    const uint8_t *bytes;
    size_t size;
    void *owned; // `bytes`, if they are to be freed with the list
    mote_naming naming;
    bool may_stream; // it may go to a pipe or a device

    bool is_unchanged;       // the file there has these bytes already
    bool is_input;           // and unchanged, if the check passed: it is left alone
    bool is_earlier_output;  // the file there belongs to an earlier save under the same name
    const char *wanted_kind; // if the file there is of another kind: what it would have to be
    mote_path temporary, backup;
} mote_pending_file;

// Starts zeroed but for its allocator and report.
typedef struct mote_outputs {
    mote_allocator allocator;
    mote_report *report;
    mote_pending_file *files;
    size_t count, capacity;
    const char **inputs;
    size_t input_count, input_capacity;
} mote_outputs;

// The path is not copied.
bool mote_outputs_add_input(mote_outputs *outputs, const char *path);
// Takes over `bytes`, even if it fails. They come from the list's allocator.
bool mote_outputs_add_owned(mote_outputs *outputs, const char *path, mote_naming naming, void *bytes, size_t size);
// Likewise, and marks the PNG as a side file.
bool mote_outputs_add_side_picture(mote_outputs *outputs, const char *path, mote_bytes png);
// A host's own bytes, which are not copied.
bool mote_outputs_add_borrowed(mote_outputs *outputs, const char *path, mote_naming naming, const void *bytes,
                               size_t size);
void mote_outputs_free(mote_outputs *outputs);

// Each writer adds its side files first, so that a file is on disk before the one that references it.
bool mote_outputs_add_effect(mote_outputs *outputs, const mote_effect *effect, const char *path, mote_naming naming);
bool mote_outputs_add_export(mote_outputs *outputs, const mote_effect *effect, const char *path, mote_naming naming);
// An effect in any format but mote's own.
bool mote_outputs_add_foreign(mote_outputs *outputs, const mote_output *output, mote_naming naming);
bool mote_outputs_add_atlas(mote_outputs *outputs, const mote_atlas *atlas, const char *path, mote_naming naming);

// Fails if writing the list would lose a file. It changes nothing on disk.
bool mote_outputs_check(mote_outputs *outputs);
// Writes every file, or leaves every file as it was.
bool mote_outputs_write(mote_outputs *outputs);

#endif
