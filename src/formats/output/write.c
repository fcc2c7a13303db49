// Writing several files as one step: each goes to a temporary file first, and the renames are undone if one fails.
#include "base/report.h"
#include "formats/output/outputs.h"

#include <errno.h>
#include <string.h>

enum {
    MOST_TEMPORARY_NAMES = 1000 // beyond those that this save takes
};

typedef struct transaction {
    mote_outputs *outputs;
    int next_name;
} transaction;

static bool refuse(const transaction *self, const mote_pending_file *file, int error) {
    return mote_fail(self->outputs->report, MOTE_ERROR_FILE,
                     "%s: cannot be written: %s; check the folder, its permissions and its free space", file->path.text,
                     strerror(error));
}

// A rename cannot reach a pipe or a device, nor the empty file that a shell has opened behind /dev/stdout.
static bool is_streamed(const mote_pending_file *file) {
    if (file->old.exists && !file->old.is_regular) {
        return file->may_stream;
    }
    return file->old.is_link && file->old.size == 0;
}

static bool is_renamed(const mote_pending_file *file) {
    return !file->is_input && !is_streamed(file);
}

// Another save may be under way, or one that was killed may have left its file. On failure `name` is empty.
static FILE *create_temporary(transaction *self, const mote_pending_file *file, mote_path *name) {
    const char *target = file->target.text;
    FILE *stream = NULL;
    errno = EEXIST;
    for (int attempt = 0; !stream && errno == EEXIST && attempt < MOST_TEMPORARY_NAMES; attempt++) {
        char text[32];
        snprintf(text, sizeof text, ".mote-%d.tmp", self->next_name++);
        errno = ENAMETOOLONG;
        stream = mote_path_beside(name, target, text) ? mote_platform_create(name->text, target) : NULL;
    }
    if (!stream) {
        name->text[0] = '\0';
    }
    return stream;
}

// A NULL stream is one that could not be opened.
static bool fill_and_close(const transaction *self, const mote_pending_file *file, FILE *stream) {
    if (!stream) {
        return refuse(self, file, errno);
    }
    errno = EIO;
    bool written =
        fwrite(file->bytes, 1, file->size, stream) == file->size && (is_streamed(file) || mote_platform_sync(stream));
    int error = errno;
    if (fclose(stream) != 0 && written) {
        return refuse(self, file, errno);
    }
    return written || refuse(self, file, error);
}

static bool move_to_backup(transaction *self, mote_pending_file *file) {
    mote_path backup;
    FILE *placeholder = create_temporary(self, file, &backup);
    if (!placeholder) {
        return refuse(self, file, errno);
    }
    fclose(placeholder);
    if (!mote_platform_replace(file->target.text, backup.text)) {
        refuse(self, file, errno);
        mote_platform_remove(backup.text);
        return false;
    }
    file->backup = backup;
    return true;
}

// Nothing can fail after the last file, so it needs no backup and is never missing.
static bool move_into_place(transaction *self, mote_pending_file *file, bool is_last) {
    if (file->old.exists && !is_last && !move_to_backup(self, file)) {
        return false;
    }
    if (!mote_platform_replace(file->temporary.text, file->target.text)) {
        return refuse(self, file, errno);
    }
    file->temporary.text[0] = '\0';
    return true;
}

// If an old file cannot be put back, its backup stays.
static void undo(const transaction *self, const mote_pending_file *file, bool was_moved) {
    if (*file->backup.text) {
        if (!mote_platform_replace(file->backup.text, file->target.text)) {
            mote_warn(self->outputs->report, "%s: the old file is now %s", file->path.text, file->backup.text);
        }
    } else if (was_moved) {
        mote_platform_remove(file->target.text);
    }
    if (*file->temporary.text) {
        mote_platform_remove(file->temporary.text);
    }
}

bool mote_outputs_write(mote_outputs *outputs) {
    transaction self = {outputs, 0};
    mote_pending_file *files = outputs->files;
    size_t last = 0;
    bool written = true;
    for (size_t i = 0; written && i < outputs->count; i++) {
        if (is_renamed(&files[i])) {
            written = fill_and_close(&self, &files[i], create_temporary(&self, &files[i], &files[i].temporary));
            last = i;
        }
    }
    for (size_t i = 0; written && i < outputs->count; i++) {
        written = !is_streamed(&files[i]) ||
                  fill_and_close(&self, &files[i], mote_platform_open_for_writing(files[i].path.text));
    }
    size_t moved = 0;
    while (written && moved < outputs->count) {
        written = !is_renamed(&files[moved]) || move_into_place(&self, &files[moved], moved == last);
        moved += written;
    }
    for (size_t i = 0; i < outputs->count; i++) {
        if (!written) {
            undo(&self, &files[i], i < moved && is_renamed(&files[i]));
        } else if (*files[i].backup.text) {
            mote_platform_remove(files[i].backup.text);
        }
    }
    return written;
}
