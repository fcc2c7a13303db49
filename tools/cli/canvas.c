#include "cli/canvas.h"

#include "cli/output.h"

#include <string.h>

static GLADapiproc find_function(void *user, const char *name) {
    void *address = (*(mote_gl_loader **)user)(name);
    GLADapiproc function;
    memcpy(&function, &address, sizeof function);
    return function;
}

static bool load_functions(GladGLContext *gl, mote_gl_loader *loader) {
    PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)find_function(&loader, "glGetString");
    const char *version = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    if (version && strstr(version, "OpenGL ES")) {
        return gladLoadGLES2ContextUserPtr(gl, find_function, &loader) && gl->ES_VERSION_3_0;
    }
    return version && gladLoadGLContextUserPtr(gl, find_function, &loader) && gl->VERSION_3_3;
}

static GLuint attach(const canvas *target, GLenum attachment, GLenum format) {
    const GladGLContext *gl = &target->gl;
    GLuint buffer;
    gl->GenRenderbuffers(1, &buffer);
    gl->BindRenderbuffer(GL_RENDERBUFFER, buffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER, format, target->width, target->height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

bool canvas_create(canvas *target, mote_gl_loader *loader, int width, int height, mote_report *report) {
    *target = (canvas){.width = width, .height = height};
    GladGLContext *gl = &target->gl;
    if (!load_functions(gl, loader)) {
        return cli_fail(report, MOTE_ERROR_RENDERER, "the graphics driver has neither OpenGL 3.3 nor OpenGL ES 3");
    }
    gl->GenFramebuffers(1, &target->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = attach(target, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    target->stencil = attach(target, GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8);
    if (gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        canvas_destroy(target);
        return cli_fail(report, MOTE_ERROR_RENDERER, "the graphics driver cannot draw %d x %d; ask for a smaller size",
                        width, height);
    }
    gl->Viewport(0, 0, width, height);
    return true;
}

void canvas_destroy(canvas *target) {
    target->gl.DeleteFramebuffers(1, &target->framebuffer);
    target->gl.DeleteRenderbuffers(1, &target->color);
    target->gl.DeleteRenderbuffers(1, &target->stencil);
}

void canvas_clear(const canvas *target, const uint8_t color[4]) {
    float alpha = color[3] / 255.0f;
    float scale = alpha / 255.0f;
    target->gl.ClearColor(color[0] * scale, color[1] * scale, color[2] * scale, alpha);
    target->gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

void canvas_read(const canvas *target, uint8_t *pixels) {
    target->gl.ReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    size_t row_bytes = (size_t)target->width * 4;
    for (int y = 0; y < target->height / 2; y++) {
        uint8_t *upper = pixels + (size_t)y * row_bytes;
        uint8_t *lower = pixels + (size_t)(target->height - 1 - y) * row_bytes;
        for (size_t i = 0; i < row_bytes; i++) {
            uint8_t swapped = upper[i];
            upper[i] = lower[i];
            lower[i] = swapped;
        }
    }
}

void straighten_alpha(uint8_t *pixels, size_t count) {
    for (uint8_t *pixel = pixels; pixel < pixels + count * 4; pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[3] = pixel[channel] > pixel[3] ? pixel[channel] : pixel[3];
        }
        for (int channel = 0; channel < 3 && pixel[3] != 0; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * 255 + pixel[3] / 2) / pixel[3]);
        }
    }
}
