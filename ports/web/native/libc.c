// The parts of the C library that JavaScript has too, which saves their download, and those that need a system.
#include <errno.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The simulation uses none of these, so its bits stay the same in every browser.
double js_sin(double x);
double js_cos(double x);
double js_atan2(double y, double x);
double js_parse_number(const char *text);

double sin(double x) {
    return js_sin(x);
}

double cos(double x) {
    return js_cos(x);
}

double atan2(double y, double x) {
    return js_atan2(y, x);
}

// formats/document/text.c passes a whole number and nothing else.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
double strtod(const char *restrict text, char **restrict end) {
    if (end) {
        *end = strchr(text, '\0');
    }
    return js_parse_number(text);
}

// Only files on a disk are compared with the clock.
time_t time(time_t *timer) {
    return timer ? *timer = 0 : 0;
}

// snprintf brings in standard error, which is never written to.
// NOLINTBEGIN(bugprone-reserved-identifier)
int32_t __imported_wasi_snapshot_preview1_fd_close(int32_t file) {
    (void)file;
    return EBADF;
}

int32_t __imported_wasi_snapshot_preview1_fd_seek(int32_t file, int64_t offset, int32_t from, int32_t result) {
    (void)file, (void)offset, (void)from, (void)result;
    return EBADF;
}

int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t file, int32_t parts, int32_t count, int32_t result) {
    (void)file, (void)parts, (void)count, (void)result;
    return EBADF;
}
// NOLINTEND(bugprone-reserved-identifier)
