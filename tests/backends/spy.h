// A GL loader that stands between the renderer and the real driver, to count calls and to pose as a lesser driver.
#ifndef MOTE_TESTS_BACKENDS_SPY_H
#define MOTE_TESTS_BACKENDS_SPY_H

#include "backends/fixture.h"

typedef struct gl_spy {
    // What to pretend. Zero leaves each as it is.
    const char *version;
    const char *only_extension; // "" for none
    int max_texture_size;
    bool out_of_texture_memory;
    bool no_half_floats;  // they cannot be drawn to
    bool no_compiler;     // every shader fails
    const char *hidden;   // functions that the loader does not find, each with a space after it
    GLint webgl_flips[2]; // WebGL's own unpack settings: flip y, and premultiply

    int queries;       // glGet* and glIs*
    int buffer_writes; // maps and allocations
    int texture_writes;
    size_t texels_written;
    int programs, framebuffers; // made
    int screen_passes, copies;
} gl_spy;

extern gl_spy spy;

void *spy_find(const char *name);
// Gives the fixture a renderer that loads GL through the spy, and then clears the counts.
void spy_on(fixture *s, gl_spy pretence, mote_gl_options options);

#endif
