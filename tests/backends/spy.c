#include "backends/spy.h"

#include "base/memory.h"

gl_spy spy;

static const GladGLContext *real;
static GLenum pretended_error;

static const GLubyte *GLAD_API_PTR get_string(GLenum name) {
    return name == GL_VERSION && spy.version ? (const GLubyte *)spy.version : real->GetString(name);
}

static const GLubyte *GLAD_API_PTR get_extension(GLenum name, GLuint index) {
    return spy.only_extension ? (const GLubyte *)spy.only_extension : real->GetStringi(name, index);
}

// NULL for any other name, and where the spy is not posing as WebGL.
static GLint *webgl_setting(GLenum name) {
    const GLenum first = 0x9240;
    return spy.version && strstr(spy.version, "WebGL") && name - first < 2 ? &spy.webgl_flips[name - first] : NULL;
}

static void GLAD_API_PTR set_pixel_store(GLenum name, GLint value) {
    if (webgl_setting(name)) {
        *webgl_setting(name) = value;
    } else {
        real->PixelStorei(name, value);
    }
}

static void GLAD_API_PTR get_integers(GLenum name, GLint *values) {
    spy.queries++;
    if (webgl_setting(name)) {
        *values = *webgl_setting(name);
        return;
    }
    real->GetIntegerv(name, values);
    if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size) {
        *values = spy.max_texture_size;
    }
}

static void GLAD_API_PTR get_booleans(GLenum name, GLboolean *values) {
    spy.queries++;
    real->GetBooleanv(name, values);
}

static void GLAD_API_PTR get_attachment(GLenum target, GLenum attachment, GLenum name, GLint *value) {
    spy.queries++;
    real->GetFramebufferAttachmentParameteriv(target, attachment, name, value);
}

static GLboolean GLAD_API_PTR is_enabled(GLenum name) {
    spy.queries++;
    return real->IsEnabled(name);
}

static GLboolean GLAD_API_PTR is_program(GLuint name) {
    spy.queries++;
    return real->IsProgram(name);
}

static GLenum GLAD_API_PTR get_error(void) {
    spy.queries++;
    GLenum error = pretended_error ? pretended_error : real->GetError();
    pretended_error = GL_NO_ERROR;
    return error;
}

static void *GLAD_API_PTR map_buffer(GLenum target, GLintptr offset, GLsizeiptr bytes, GLbitfield access) {
    spy.buffer_writes++;
    return real->MapBufferRange(target, offset, bytes, access);
}

static void GLAD_API_PTR allocate_buffer(GLenum target, GLsizeiptr bytes, const void *data, GLenum usage) {
    spy.buffer_writes++;
    real->BufferData(target, bytes, data, usage);
}

static void count_texels(GLsizei width, GLsizei height) {
    assert_false(spy.webgl_flips[0] || spy.webgl_flips[1]);
    spy.texture_writes++;
    spy.texels_written += (size_t)width * (size_t)height;
}

static void GLAD_API_PTR set_image(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                                   GLint border, GLenum format, GLenum type, const void *pixels) {
    count_texels(width, height);
    if (spy.out_of_texture_memory) {
        pretended_error = GL_OUT_OF_MEMORY;
    } else if (!spy.no_half_floats || storage != GL_RGBA16F) {
        real->TexImage2D(target, level, storage, width, height, border, format, type, pixels);
    }
}

static void GLAD_API_PTR set_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                       GLenum format, GLenum type, const void *pixels) {
    count_texels(width, height);
    real->TexSubImage2D(target, level, x, y, width, height, format, type, pixels);
}

static GLuint GLAD_API_PTR create_program(void) {
    spy.programs++;
    return real->CreateProgram();
}

static void GLAD_API_PTR compile_shader(GLuint shader) {
    if (!spy.no_compiler) {
        real->CompileShader(shader);
    }
}

static void GLAD_API_PTR create_framebuffers(GLsizei count, GLuint *names) {
    spy.framebuffers += count;
    real->GenFramebuffers(count, names);
}

// Particles are instanced or indexed.
static void GLAD_API_PTR draw_arrays(GLenum mode, GLint first, GLsizei count) {
    spy.screen_passes++;
    real->DrawArrays(mode, first, count);
}

static void GLAD_API_PTR blit(GLint x0, GLint y0, GLint x1, GLint y1, GLint to_x0, GLint to_y0, GLint to_x1,
                              GLint to_y1, GLbitfield buffers, GLenum filter) {
    spy.copies++;
    real->BlitFramebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, buffers, filter);
}

static void refuse_query(void) {
    fail_msg("the renderer made a query that the spy does not count");
}

static const struct {
    const char *name;
    GLADapiproc function;
} wrappers[] = {
    {"glGetString", (GLADapiproc)get_string},
    {"glGetStringi", (GLADapiproc)get_extension},
    {"glGetIntegerv", (GLADapiproc)get_integers},
    {"glGetBooleanv", (GLADapiproc)get_booleans},
    {"glGetFramebufferAttachmentParameteriv", (GLADapiproc)get_attachment},
    {"glIsEnabled", (GLADapiproc)is_enabled},
    {"glIsProgram", (GLADapiproc)is_program},
    {"glGetError", (GLADapiproc)get_error},
    {"glGetFloatv", refuse_query},
    {"glGetIntegeri_v", refuse_query},
    {"glGetBooleani_v", refuse_query},
    {"glIsEnabledi", refuse_query},
    {"glMapBufferRange", (GLADapiproc)map_buffer},
    {"glBufferData", (GLADapiproc)allocate_buffer},
    {"glTexImage2D", (GLADapiproc)set_image},
    {"glTexSubImage2D", (GLADapiproc)set_sub_image},
    {"glPixelStorei", (GLADapiproc)set_pixel_store},
    {"glCreateProgram", (GLADapiproc)create_program},
    {"glCompileShader", (GLADapiproc)compile_shader},
    {"glGenFramebuffers", (GLADapiproc)create_framebuffers},
    {"glDrawArrays", (GLADapiproc)draw_arrays},
    {"glBlitFramebuffer", (GLADapiproc)blit},
};

void *spy_find(const char *name) {
    const char *hidden = spy.hidden ? strstr(spy.hidden, name) : NULL;
    if (hidden && hidden[strlen(name)] == ' ') {
        return NULL;
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(wrappers); i++) {
        if (strcmp(name, wrappers[i].name) == 0) {
            void *address;
            memcpy(&address, &wrappers[i].function, sizeof address);
            return address;
        }
    }
    return gl_context_find(name);
}

void spy_on(fixture *s, gl_spy pretence, mote_gl_options options) {
    real = &s->target.gl;
    spy = pretence;
    s->loader = spy_find;
    fixture_use(s, options);
    spy = pretence;
}
