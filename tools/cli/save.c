#include "cli/save.h"

#include "cli/output.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool write_file(const char *path, const char *mode, const void *bytes, size_t size) {
    FILE *file = fopen(path, mode);
    if (!file) {
        return false;
    }
    bool written = fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool replace_file(const char *path, const void *bytes, size_t size) {
    char draft[4096];
    if ((size_t)snprintf(draft, sizeof draft, "%s.mote-draft", path) >= sizeof draft) {
        errno = ENAMETOOLONG;
        return false;
    }
    bool written = write_file(draft, "wb", bytes, size);
#ifdef _WIN32
    // There, rename does not replace.
    if (written) {
        remove(path);
    }
#endif
    if (written && rename(draft, path) == 0) {
        return true;
    }
    int cause = errno;
    remove(draft);
    errno = cause;
    return false;
}

// A pipe, a device or a link is written through, not replaced.
static bool is_special(const char *path) {
#ifdef _WIN32
    (void)path;
    return false;
#else
    struct stat status;
    return lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
#endif
}

bool cli_save_file(const char *path, const void *bytes, size_t size, mote_report *report) {
    bool saved = is_special(path) ? write_file(path, "wb", bytes, size) : replace_file(path, bytes, size);
    return saved || cli_fail(report, MOTE_ERROR_FILE, "%s: cannot write it (%s); choose a path in a writable folder",
                             path, strerror(errno));
}

typedef struct png_job {
    const char *path;
    mote_report *report;
    bool saved;
} png_job;

// stb hands over a whole PNG in one call.
static void save_encoded(void *context, void *bytes, int size) {
    png_job *job = context;
    job->saved = cli_save_file(job->path, bytes, (size_t)size, job->report);
}

bool cli_save_png(const char *path, const uint8_t *pixels, int width, int height, mote_report *report) {
    png_job job = {path, report, false};
    if (!stbi_write_png_to_func(save_encoded, &job, width, height, 4, pixels, width * 4)) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "%s: out of memory; ask for a smaller size", path);
    }
    return job.saved;
}
