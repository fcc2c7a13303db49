// The GL backend on WebGL 2. Each GL function is an import, in src/webgl.ts.
#include "backends/gl/api.h"
#include "base/memory.h"
#include "web.h"

#include <string.h>

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define MOTE_GL_REQUIRED(name, result, parameters) result gl##name parameters;
#define MOTE_GL_OPTIONAL(name, result, parameters)
#include "backends/gl/functions.def"
#undef MOTE_GL_REQUIRED

void glUniform2fv(GLint location, GLsizei count, const GLfloat *values);

// Floats that are passed to JavaScript are boxed, which makes garbage. Those in memory are not.
static void set_uniform_through_memory(GLint location, GLfloat x, GLfloat y) {
    glUniform2fv(location, 1, (const GLfloat[]){x, y});
}
#define glUniform2f set_uniform_through_memory

static void *find_function(const char *name) {
    static const struct {
        const char *name;
        void (*function)(void);
    } functions[] = {
#define MOTE_GL_REQUIRED(name, result, parameters) {#name, (void (*)(void))gl##name},
#include "backends/gl/functions.def"
    };
    void *address = NULL;
    for (size_t i = 0; i < MOTE_COUNT_OF(functions); i++) {
        if (strcmp(name + strlen("gl"), functions[i].name) == 0) {
            memcpy((void *)&address, (const void *)&functions[i].function, sizeof address);
        }
    }
    return address;
}

// Asking WebGL for its state is slow, so the adapters have their engines set it again.
mote_gl *web_create_renderer(bool mipmaps) {
    return mote_gl_create(find_function, WEB_SIZED(mote_gl_options, .mipmaps = mipmaps, .reset_state = true),
                          &web_report);
}

bool web_rebuild_renderer(mote_gl *renderer) {
    return mote_gl_rebuild(renderer, &web_report);
}

unsigned web_set_shader(mote_gl *renderer, const char *name, const char *source) {
    return mote_gl_set_shader(renderer, name, source, &web_report);
}

// The view is in web_results.
bool web_draw(mote_gl *renderer, mote_world *world) {
    const double *from = web_results;
    const mote_transform view = {(float)from[0], (float)from[1], (float)from[2],
                                 (float)from[3], (float)from[4], (float)from[5]};
    return mote_gl_draw_with(renderer, world,
                             WEB_SIZED(mote_draw_options, .view = &view, .layout = MOTE_LAYOUT_COMPACT), &web_report);
}
