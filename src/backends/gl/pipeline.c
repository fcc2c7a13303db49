#include "backends/gl/pipeline.h"

#include "backends/gl/program.h"
#include "base/memory.h"
#include "kernels/record.h"

#include <shaders.h>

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

bool mote_gl_pipeline_create(const mote_gl_api *api, mote_gl_pipeline *pipeline, mote_layout layout,
                             mote_gl_shading shading, mote_report *report) {
    bool compact = layout == MOTE_LAYOUT_COMPACT;
    const mote_gl_program_source source = {
        .vertex = {{compact ? "#define COMPACT\n" : NULL}, sprite_vert},
        .fragment = {{prelude_frag}, shading.fragment_shader ? shading.fragment_shader : sprite_frag},
        .mipmaps = shading.mipmaps,
        .undoes_srgb = true,
    };
    GLuint program = mote_gl_build_program(api, &source, report);
    *pipeline = (mote_gl_pipeline){.layout = layout, .program = program};
    if (!program) {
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
    api->UseProgram(pipeline->program);
    mote_gl_set_view(api, pipeline->view, view);
    api->BindVertexArray(pipeline->vertex_array);
}

bool mote_gl_pipeline_reserve(const mote_gl_api *api, mote_gl_pipeline *pipeline, size_t quad_count,
                              const mote_allocator *allocator) {
    if (pipeline->layout == MOTE_LAYOUT_COMPACT || quad_count <= pipeline->indexed_quads) {
        return true;
    }
    if (quad_count > INT32_MAX / 6) {
        return false;
    }
    size_t count = quad_count + quad_count / 4 + 1024;
    uint32_t *indices = mote_allocate(allocator, count, 6 * sizeof *indices);
    const bool written = indices && mote_write_indices(indices, count, sizeof *indices);
    if (written) {
        api->BindVertexArray(pipeline->vertex_array);
        api->BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(count * 6 * sizeof *indices), indices, GL_STATIC_DRAW);
        pipeline->indexed_quads = count;
    }
    mote_free(allocator, indices);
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
