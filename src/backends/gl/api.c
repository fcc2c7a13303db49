// This copy of glad is private, so that it links beside a host's own.
#define GLAD_API_CALL static
#define GLAD_GL_IMPLEMENTATION
#include "backends/gl/api.h"

#include "base/report.h"

#include <string.h>

// ISO C has no cast from an object pointer to a function pointer.
static GLADapiproc find_function(void *user, const char *name) {
    void *address = (*(mote_gl_loader **)user)(name);
    GLADapiproc function;
    memcpy(&function, &address, sizeof function);
    return function;
}

#define ADOPT_INDEXED_BLENDING(api, suffix)                                                                            \
    do {                                                                                                               \
        (api)->Enablei = (api)->Enablei##suffix;                                                                       \
        (api)->Disablei = (api)->Disablei##suffix;                                                                     \
        (api)->ColorMaski = (api)->ColorMaski##suffix;                                                                 \
        (api)->BlendFuncSeparatei = (api)->BlendFuncSeparatei##suffix;                                                 \
        (api)->BlendEquationSeparatei = (api)->BlendEquationSeparatei##suffix;                                         \
    } while (0)

// Gives the functions of extensions their core names.
static void adopt_extensions(mote_gl_api *api) {
    if (api->EXT_buffer_storage) {
        api->BufferStorage = api->BufferStorageEXT;
    }
    if (api->ARB_draw_buffers_blend) {
        api->BlendFuncSeparatei = api->BlendFuncSeparateiARB;
        api->BlendEquationSeparatei = api->BlendEquationSeparateiARB;
    } else if (api->OES_draw_buffers_indexed) {
        ADOPT_INDEXED_BLENDING(api, OES);
    } else if (api->EXT_draw_buffers_indexed) {
        ADOPT_INDEXED_BLENDING(api, EXT);
    }
}

bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_report *report) {
    memset(api, 0, sizeof *api);
    PFNGLGETSTRINGPROC get_string = loader ? (PFNGLGETSTRINGPROC)find_function(&loader, "glGetString") : NULL;
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (!version) {
        return mote_fail(report, MOTE_ERROR_RENDERER, "no OpenGL context is current; make one, and pass its loader");
    }
    bool loaded = strstr(version, "OpenGL ES")
                      ? gladLoadGLES2ContextUserPtr(api, find_function, &loader) && api->ES_VERSION_3_0
                      : gladLoadGLContextUserPtr(api, find_function, &loader) && api->VERSION_3_3;
    if (!loaded) {
        return mote_fail(report, MOTE_ERROR_RENDERER,
                         "the context is \"%s\"; ask for OpenGL 3.3 core or OpenGL ES 3, or use <mote/sdl.h>", version);
    }
    adopt_extensions(api);
    return true;
}
