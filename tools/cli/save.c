#include "cli/save.h"

#include "cli/output.h"
#include "cli/platform.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>

static bool write_file(const char *file, const void *bytes, size_t size) {
    FILE *stream = platform_create(file);
    if (!stream) {
        return false;
    }
    bool written = fwrite(bytes, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

static bool replace_file(const char *file, const void *bytes, size_t size) {
    path draft = path_format("%s.mote-draft", file);
    if (!*draft.text) {
        errno = ENAMETOOLONG;
        return false;
    }
    if (write_file(draft.text, bytes, size) && platform_replace(draft.text, file)) {
        return true;
    }
    int cause = errno;
    platform_remove(draft.text);
    errno = cause;
    return false;
}

bool cli_save_file(const char *file, const void *bytes, size_t size, mote_report *report) {
    // A pipe, a device or a link is written through, not replaced.
    bool saved = platform_is_special(file) ? write_file(file, bytes, size) : replace_file(file, bytes, size);
    return saved || cli_fail(report, MOTE_ERROR_FILE, "%s: cannot write it (%s); choose a path in a writable folder",
                             file, strerror(errno));
}

typedef struct png_job {
    const char *file;
    mote_report *report;
    bool saved;
} png_job;

// stb hands over a whole PNG in one call.
static void save_encoded(void *context, void *bytes, int size) {
    png_job *job = context;
    job->saved = cli_save_file(job->file, bytes, (size_t)size, job->report);
}

bool cli_save_png(const char *file, const uint8_t *pixels, int width, int height, mote_report *report) {
    png_job job = {file, report, false};
    if (!stbi_write_png_to_func(save_encoded, &job, width, height, 4, pixels, width * 4)) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "%s: out of memory; ask for a smaller size", file);
    }
    return job.saved;
}
