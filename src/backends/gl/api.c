#include "backends/gl/api.h"

#include "base/memory.h"
#include "base/report.h"

#include <stdio.h>
#include <string.h>

typedef struct function_slot {
    const char *name;
    size_t offset; // in mote_gl_api
} function_slot;

#define SLOT(name)                                                                                                     \
    { #name, offsetof(mote_gl_api, name) }

static const function_slot required_functions[] = {
#define MOTE_GL_REQUIRED(name, result, parameters) SLOT(name),
#define MOTE_GL_OPTIONAL(name, result, parameters)
#include "backends/gl/functions.def"
#undef MOTE_GL_REQUIRED
#undef MOTE_GL_OPTIONAL
    {0}};

static const function_slot version_functions[] = {SLOT(GetString), {0}};
static const function_slot desktop_functions[] = {SLOT(PolygonMode), {0}};
static const function_slot mapping_functions[] = {SLOT(MapBufferRange), SLOT(UnmapBuffer), {0}};
static const function_slot fence_functions[] = {SLOT(FenceSync), SLOT(ClientWaitSync), SLOT(DeleteSync), {0}};
static const function_slot storage_functions[] = {SLOT(BufferStorage), {0}};
static const function_slot indexed_mask_functions[] = {SLOT(Enablei), SLOT(Disablei), SLOT(ColorMaski), {0}};
static const function_slot indexed_blend_functions[] = {SLOT(BlendEquationSeparatei), SLOT(BlendFuncSeparatei), {0}};

#undef SLOT

// Loads all of a list or none of it, and returns the name of one that is missing, or NULL.
static const char *load_functions(mote_gl_api *api, mote_gl_loader *loader, const function_slot *slots,
                                  const char *suffix) {
    mote_gl_api loaded = *api;
    for (; slots->name; slots++) {
        char name[64];
        snprintf(name, sizeof name, "gl%s%s", slots->name, suffix);
        void *address = loader(name);
        if (!address) {
            return slots->name;
        }
        // ISO C has no cast from an object pointer to a function pointer.
        memcpy((char *)&loaded + slots->offset, (const void *)&address, sizeof address);
    }
    *api = loaded;
    return NULL;
}

// `name` has no "GL_", which WebGL leaves out.
static bool has_extension(const mote_gl_api *api, const char *name) {
    for (GLint n = mote_gl_integer(api, GL_NUM_EXTENSIONS); n-- > 0;) {
        const char *listed = (const char *)api->GetStringi(GL_EXTENSIONS, (GLuint)n);
        if (listed && strcmp(listed + (strncmp(listed, "GL_", 3) == 0 ? 3 : 0), name) == 0) {
            return true;
        }
    }
    return false;
}

// Of the first number in the text: 33 for "3.3".
static int version_number(const char *text) {
    const char *digits = strpbrk(text, "0123456789");
    return digits && digits[1] == '.' && digits[2] ? (digits[0] - '0') * 10 + (digits[2] - '0') : 0;
}

// A loader may give an address for a function that the context lacks, so the version and extensions decide.
static void load_optional_functions(mote_gl_api *api, mote_gl_loader *loader, int version) {
    if (!api->is_webgl && !load_functions(api, loader, mapping_functions, "") &&
        has_extension(api, api->is_es ? "EXT_buffer_storage" : "ARB_buffer_storage") &&
        !load_functions(api, loader, fence_functions, "")) {
        load_functions(api, loader, storage_functions, api->is_es ? "EXT" : "");
    }
    if (!api->is_es) {
        load_functions(api, loader, indexed_mask_functions, "");
        if (version >= 40 || has_extension(api, "ARB_draw_buffers_blend")) {
            load_functions(api, loader, indexed_blend_functions, version >= 40 ? "" : "ARB");
        }
        return;
    }
    const char *suffix = version >= 32                                    ? ""
                         : has_extension(api, "OES_draw_buffers_indexed") ? "OES"
                         : has_extension(api, "EXT_draw_buffers_indexed") ? "EXT"
                                                                          : NULL;
    if (suffix) {
        load_functions(api, loader, indexed_mask_functions, suffix);
        load_functions(api, loader, indexed_blend_functions, suffix);
    }
}

bool mote_gl_api_load(mote_gl_api *api, mote_gl_loader *loader, mote_report *report) {
    *api = (mote_gl_api){0};
    const bool can_ask = loader && !load_functions(api, loader, version_functions, "");
    const char *text = can_ask ? (const char *)api->GetString(GL_VERSION) : NULL;
    if (!text) {
        return mote_fail(report, MOTE_ERROR_RENDERER, "no OpenGL context is current; make one, and pass its loader");
    }
    const char *webgl = strstr(text, "WebGL");
    api->is_webgl = webgl != NULL;
    api->is_es = webgl || strstr(text, "OpenGL ES");
    // WebGL 2 is ES 3.
    const int version = webgl ? version_number(webgl) + 10 : version_number(text);
    if (version < (api->is_es ? 30 : 33)) {
        return mote_fail(report, MOTE_ERROR_RENDERER,
                         "the context is \"%s\"; ask for OpenGL 3.3 core, OpenGL ES 3 or WebGL 2, or use <mote/sdl.h>",
                         text);
    }
    const char *missing = load_functions(api, loader, required_functions, "");
    if (!missing && !api->is_es) {
        missing = load_functions(api, loader, desktop_functions, "");
    }
    if (missing) {
        return mote_fail(report, MOTE_ERROR_RENDERER,
                         "the loader does not find gl%s; pass one that also finds the functions of OpenGL 1.1",
                         missing);
    }
    api->controls_srgb = !api->is_es || has_extension(api, "EXT_sRGB_write_control");
    load_optional_functions(api, loader, version);
    return true;
}
