#include "backends/gl/pipeline.h"

#include "base/memory.h"
#include "base/report.h"
#include "kernels/record.h"

#include <shaders.h>
#include <string.h>

typedef struct attribute {
    GLint components;
    GLenum type; // only bytes are normalised
    size_t offset;
} attribute;

typedef struct vertex_layout {
    GLsizei stride;
    GLuint count;
    attribute attributes[3]; // by their location in shaders/sprite.vert
} vertex_layout;

static const vertex_layout layouts[] = {
    [MOTE_LAYOUT_QUADS] = {sizeof(mote_vertex),
                           3,
                           {{2, GL_FLOAT, offsetof(mote_vertex, x)},
                            {4, GL_UNSIGNED_BYTE, offsetof(mote_vertex, r)},
                            {2, GL_FLOAT, offsetof(mote_vertex, u)}}},
    [MOTE_LAYOUT_COMPACT] = {sizeof(mote_record),
                             3,
                             {{2, GL_FLOAT, offsetof(mote_record, x)},
                              {4, GL_UNSIGNED_SHORT, offsetof(mote_record, u0)},
                              {4, GL_UNSIGNED_INT, offsetof(mote_record, edges)}}},
};

static bool fail_with_log(mote_report *report, const char *what, char *log) {
    for (char *newline = strchr(log, '\n'); newline; newline = strchr(newline, '\n')) {
        *newline = ' ';
    }
    return mote_fail(report, MOTE_ERROR_RENDERER, "%s: %s", what, log);
}

typedef struct shader_source {
    const char *prelude, *body;
    const char *epilogue; // if not NULL, the real main, which calls the body's as mote_main
} shader_source;

static bool attach_shader(const mote_gl_api *api, GLuint program, GLenum stage, mote_gl_shading shading,
                          shader_source source, mote_report *report) {
    const char *version =
        mote_gl_is_es(api) ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
    // Multisampling shades pixels whose centres are outside the quad, and far out on the page when it is minified.
    const char *sampling = shading.mipmaps ? "#define MOTE_UV_SAMPLING centroid\n" : "#define MOTE_UV_SAMPLING\n";
    const char *rename = source.epilogue ? "#define main mote_main\n" : "";
    const char *parts[] = {version,     sampling,    rename, source.prelude,
                           "#line 1\n", source.body, "\n",   source.epilogue ? source.epilogue : ""};
    GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, MOTE_COUNT_OF(parts), parts, NULL);
    api->CompileShader(shader);
    api->AttachShader(program, shader);

    GLint compiled = GL_FALSE;
    char log[sizeof report->error] = "";
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->DeleteShader(shader);
    return compiled || fail_with_log(report,
                                     stage == GL_VERTEX_SHADER ? "the vertex shader does not compile"
                                                               : "the fragment shader does not compile",
                                     log);
}

static bool link_program(const mote_gl_api *api, GLuint program, mote_report *report) {
    GLint linked = GL_FALSE;
    char log[sizeof report->error] = "";
    api->LinkProgram(program);
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    api->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail_with_log(report, "the shaders do not link", log);
}

bool mote_gl_pipeline_create(const mote_gl_api *api, mote_gl_pipeline *pipeline, mote_layout layout,
                             mote_gl_shading shading, mote_report *report) {
    bool compact = layout == MOTE_LAYOUT_COMPACT;
    GLuint program = api->CreateProgram();
    *pipeline = (mote_gl_pipeline){.layout = layout, .program = program};
    shader_source vertex = {compact ? "#define COMPACT\n" : "", sprite_vert, NULL};
    shader_source fragment = {prelude_frag, shading.fragment_shader ? shading.fragment_shader : sprite_frag,
                              mote_gl_controls_srgb(api) ? NULL : srgb_frag};
    if (!attach_shader(api, program, GL_VERTEX_SHADER, shading, vertex, report) ||
        !attach_shader(api, program, GL_FRAGMENT_SHADER, shading, fragment, report) ||
        !link_program(api, program, report)) {
        return false;
    }
    pipeline->view = api->GetUniformLocation(program, "mote_view");
    pipeline->half_texel = api->GetUniformLocation(program, "mote_half_texel");
    pipeline->conversion = api->GetUniformLocation(program, "mote_conversion");
    pipeline->srgb_mode = api->GetUniformLocation(program, "mote_srgb_mode");

    api->GenVertexArrays(1, &pipeline->vertex_array);
    api->BindVertexArray(pipeline->vertex_array);
    for (GLuint location = 0; location < layouts[layout].count; location++) {
        api->EnableVertexAttribArray(location);
        api->VertexAttribDivisor(location, compact);
    }
    if (!compact) {
        api->GenBuffers(1, &pipeline->indices);
        api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, pipeline->indices);
    }
    return true;
}

void mote_gl_pipeline_destroy(const mote_gl_api *api, mote_gl_pipeline *pipeline) {
    api->DeleteProgram(pipeline->program);
    api->DeleteVertexArrays(1, &pipeline->vertex_array);
    api->DeleteBuffers(1, &pipeline->indices);
    *pipeline = (mote_gl_pipeline){0};
}

void mote_gl_pipeline_bind(const mote_gl_api *api, const mote_gl_pipeline *pipeline, const mote_transform *view) {
    const GLfloat columns[] = {view->a, view->b, view->c, view->d, view->x, view->y};
    api->UseProgram(pipeline->program);
    api->UniformMatrix3x2fv(pipeline->view, 1, GL_FALSE, columns);
    api->BindVertexArray(pipeline->vertex_array);
}

bool mote_gl_pipeline_reserve(const mote_gl_api *api, mote_gl_pipeline *pipeline, size_t quad_count) {
    if (pipeline->layout == MOTE_LAYOUT_COMPACT || quad_count <= pipeline->indexed_quads) {
        return true;
    }
    if (quad_count > INT32_MAX / 6) {
        return false;
    }
    api->BindVertexArray(pipeline->vertex_array);
    size_t count = quad_count + quad_count / 4 + 1024;
    GLsizeiptr bytes = (GLsizeiptr)(count * 6 * sizeof(uint32_t));
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, bytes, NULL, GL_STATIC_DRAW);
    void *indices = api->MapBufferRange(GL_ELEMENT_ARRAY_BUFFER, 0, bytes, GL_MAP_WRITE_BIT);
    bool written = indices && mote_write_indices(indices, count, sizeof(uint32_t));
    written = indices && api->UnmapBuffer(GL_ELEMENT_ARRAY_BUFFER) && written;
    pipeline->indexed_quads = written ? count : 0;
    return written;
}

void mote_gl_pipeline_draw(const mote_gl_api *api, const mote_gl_pipeline *pipeline, size_t offset, size_t quad_count) {
    // ES 3.0 has no base vertex and GL 3.3 no base instance, so each batch moves the pointers.
    const vertex_layout *layout = &layouts[pipeline->layout];
    for (GLuint location = 0; location < layout->count; location++) {
        const attribute *field = &layout->attributes[location];
        const void *pointer = mote_gl_as_pointer(offset + field->offset);
        if (field->type == GL_UNSIGNED_INT) {
            api->VertexAttribIPointer(location, field->components, field->type, layout->stride, pointer);
        } else {
            api->VertexAttribPointer(location, field->components, field->type, field->type == GL_UNSIGNED_BYTE,
                                     layout->stride, pointer);
        }
    }
    if (pipeline->layout == MOTE_LAYOUT_COMPACT) {
        api->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)quad_count);
    } else {
        api->DrawElements(GL_TRIANGLES, (GLsizei)(quad_count * 6), GL_UNSIGNED_INT, NULL);
    }
}
