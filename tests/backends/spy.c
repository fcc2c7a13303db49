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

static void GLAD_API_PTR get_integers(GLenum name, GLint *values) {
    spy.queries++;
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
    spy.texture_writes++;
    spy.texels_written += (size_t)width * (size_t)height;
}

static void GLAD_API_PTR set_image(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                                   GLint border, GLenum format, GLenum type, const void *pixels) {
    count_texels(width, height);
    if (spy.out_of_texture_memory) {
        pretended_error = GL_OUT_OF_MEMORY;
    } else {
        real->TexImage2D(target, level, storage, width, height, border, format, type, pixels);
    }
}

static void GLAD_API_PTR set_sub_image(GLenum target, GLint level, GLint x, GLint y, GLsizei width, GLsizei height,
                                       GLenum format, GLenum type, const void *pixels) {
    count_texels(width, height);
    real->TexSubImage2D(target, level, x, y, width, height, format, type, pixels);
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
};

void *spy_find(const char *name) {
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
