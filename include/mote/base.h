// What every part of the interface shares.
//
// A struct whose first field is `size` may grow in later releases. To pass one in, zero it and set `size` to its
// sizeof; zero selects each field's default, and so does a NULL struct. A call refuses a struct whose `size` is unset.
// To get one back, pass a pointer and your sizeof. Structs without a `size` never change.
#ifndef MOTE_BASE_H
#define MOTE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef MOTE_API
#if defined(_WIN32) && defined(MOTE_BUILD_SHARED)
#define MOTE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MOTE_API __attribute__((visibility("default")))
#else
#define MOTE_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define MOTE_VERSION_MAJOR 1
#define MOTE_VERSION_MINOR 1
#define MOTE_VERSION_PATCH 0

// The version of the library that is linked, as major * 10000 + minor * 100 + patch.
MOTE_API int mote_version(void);

// Where an object's memory comes from. Objects copy this struct; NULL in its place means malloc and free.
typedef struct mote_allocator {
    // Returns memory aligned as malloc's is, or NULL.
    void *(*allocate)(void *user, size_t size);
    // `size` is what was asked of `allocate`.
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} mote_allocator;

typedef enum mote_status {
    MOTE_OK,
    MOTE_ERROR_MEMORY,      // the allocator refused
    MOTE_ERROR_FILE,        // a file could not be read or written
    MOTE_ERROR_INVALID,     // damaged data, or a wrong value or argument
    MOTE_ERROR_UNSUPPORTED, // a known format or version that this release does not read
    MOTE_ERROR_LIMIT,       // past a documented limit
    MOTE_ERROR_RENDERER,    // the graphics driver refused
} mote_status;

// What a call has to say. A call that takes a report overwrites it, and accepts NULL. Text is UTF-8.
typedef struct mote_report {
    mote_status status;
    int warning_count;   // all of them, even those that `warnings` had no room for
    char error[1024];    // "file:line: what, and the way out"; empty on success
    char warnings[4096]; // what was ignored or repaired, each line ending in '\n'
} mote_report;

// Takes (u, v) to (a u + c v + x, b u + d v + y).
typedef struct mote_transform {
    float a, b, c, d, x, y;
} mote_transform;

typedef struct mote_bounds {
    float min_x, min_y, max_x, max_y;
} mote_bounds;

// sRGB with straight alpha, 0..1.
typedef struct mote_color {
    float r, g, b, a;
} mote_color;

#ifdef __cplusplus
}
#endif

#endif
