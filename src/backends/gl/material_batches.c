#include "backends/gl/material_batches.h"

#include "backends/gl/program.h"
#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "base/memory.h"
#include "base/report.h"

enum {
    // Attributes are four words each: see shaders/material.vert.
    ATTRIBUTE_BYTES = 16,
    QUAD_LOCATION = 0,
    RECORD_LOCATION = 5,
    NEXT_QUAD_LOCATION = 8,
    NEXT_RECORD_LOCATION = 9,
    LOCATIONS = 11,
};

// As in shaders/material.glsl.
typedef enum batch_option {
    IS_COMPACT = 1 << 0,
    IS_NEAREST = 1 << 1,
    IS_PREMULTIPLIED = 1 << 2,
    BLEND_FADES = 1 << 3,
    DISSOLVE_IS_STRAIGHT = 1 << 4,
} batch_option;

static bool build_materials(mote_gl *gl, mote_report *report) {
    const mote_gl_api *api = &gl->api;
    mote_gl_materials *materials = &gl->materials;
    if (materials->vertex_array) {
        return true;
    }
    if (!mote_gl_material_program_create(api, &materials->program, NULL, gl->mipmaps, report)) {
        materials->refused = true;
        return false;
    }
    api->GenVertexArrays(1, &materials->vertex_array);
    api->BindVertexArray(materials->vertex_array);
    for (GLuint location = 0; location < LOCATIONS; location++) {
        api->EnableVertexAttribArray(location);
        api->VertexAttribDivisor(location, 1);
    }
    return true;
}

// The batch is skipped if that page has no texture.
static bool find_overlay(mote_gl *gl, mote_draw_command *command, mote_page *page, mote_page_info *found,
                         mote_report *report) {
    if (!page) {
        *found = command->page;
        return true;
    }
    const mote_batch wanted = {.page = page, .source = MOTE_FACTOR_ONE, .premultiplied = true};
    const bool uploaded = mote_textures_find(&gl->textures, &wanted, found, report);
    command->page.texture = found->texture ? command->page.texture : NULL;
    return uploaded;
}

bool mote_gl_record_materials(mote_gl *gl, const mote_world *world, mote_report *report) {
    mote_gl_materials *materials = &gl->materials;
    mote_draw_pass *pass = &gl->pass;
    if (!mote_reserve(&gl->allocator, &materials->commands, &materials->command_capacity, pass->list.batch_count,
                      sizeof *materials->commands)) {
        return pass->ready = mote_fail_memory(report);
    }
    bool complete = true;
    for (size_t n = 0; n < pass->list.batch_count; n++) {
        mote_gl_material_command *command = &materials->commands[n];
        command->batch = mote_world_batch_materials(world, n);
        if (command->batch.features != 0) {
            // What draws no colour gives no light.
            command->batch.features &= command->batch.features & MOTE_DISTORTS ? ~(uint32_t)MOTE_GLOWS : ~0u;
            const size_t shader = mote_gl_find_host_shader(&gl->host_shaders, pass->commands[n].batch.shader);
            command->host_shader = shader < gl->host_shaders.count ? shader : SIZE_MAX;
            complete &=
                find_overlay(gl, &pass->commands[n], command->batch.dissolve_page, &command->dissolve_page, report);
            complete &= find_overlay(gl, &pass->commands[n], command->batch.mask_page, &command->mask_page, report);
            materials->features |= command->batch.features;
        }
    }
    if (materials->features != 0) {
        pass->ready = build_materials(gl, report) &&
                      (mote_gl_material_table_update(gl, &materials->table, world) || mote_fail_memory(report));
    }
    return complete && pass->ready;
}

static const mote_gl_material_program *program_for(const mote_gl *gl, const mote_gl_material_command *command) {
    if (command->host_shader != SIZE_MAX && gl->host_shaders.items[command->host_shader].source) {
        return &gl->host_shaders.items[command->host_shader].program;
    }
    return &gl->materials.program;
}

static void bind_pages(const mote_gl *gl, const mote_gl_material_program *program, const mote_draw_command *plain,
                       const mote_gl_material_command *command) {
    const mote_page_info *pages[] = {[MOTE_GL_PAGE_UNIT] = &plain->page,
                                     [MOTE_GL_DISSOLVE_UNIT] = &command->dissolve_page,
                                     [MOTE_GL_MASK_UNIT] = &command->mask_page};
    GLfloat sizes[MOTE_COUNT_OF(pages)][4] = {{0}};
    mote_gl_bind_texture(&gl->api, MOTE_GL_TABLE_UNIT, gl->materials.table.texture, gl->samplers[MOTE_FILTER_NEAREST]);
    for (GLuint unit = 0; unit < MOTE_COUNT_OF(pages); unit++) {
        const mote_page_info *page = pages[unit];
        const int sampler = mote_gl_sampler_for(gl, page, plain->batch.filter);
        mote_gl_bind_texture(&gl->api, unit, (GLuint)(uintptr_t)page->texture, gl->samplers[sampler]);
        sizes[unit][0] = 1 / (float)page->width;
        sizes[unit][1] = 1 / (float)page->height;
        sizes[unit][2] = sampler == MOTE_GL_TRILINEAR ? (float)page->max_mip_level : 0;
    }
    gl->api.Uniform4fv(program->pages, MOTE_COUNT_OF(pages), sizes[0]);
}

// The grey that a blend draws as nothing, which is what a masked or dissolved fragment fades to.
static float neutral_grey(const mote_batch *batch) {
    const int products = (batch->source == MOTE_FACTOR_DST_COLOR) + (batch->destination == MOTE_FACTOR_SRC_COLOR);
    const bool keeps_target = batch->destination != MOTE_FACTOR_ZERO && batch->destination != MOTE_FACTOR_SRC_COLOR;
    return products == 0 || keeps_target ? 0 : 1 / (float)products;
}

static void set_batch_uniforms(const mote_gl *gl, const mote_gl_material_program *program,
                               const mote_draw_command *plain, const mote_gl_material_command *command,
                               mote_gl_output output) {
    const mote_gl_api *api = &gl->api;
    const mote_batch *batch = &plain->batch;
    api->Uniform1i(program->options, (batch->layout == MOTE_LAYOUT_COMPACT ? IS_COMPACT : 0) |
                                         (batch->filter == MOTE_FILTER_NEAREST ? IS_NEAREST : 0) |
                                         (batch->premultiplied ? IS_PREMULTIPLIED : 0) |
                                         (batch->source == MOTE_FACTOR_SRC_ALPHA ? BLEND_FADES : 0) |
                                         (command->dissolve_page.premultiplied ? 0 : DISSOLVE_IS_STRAIGHT));
    api->Uniform1i(program->conversion, batch->premultiplied - plain->page.premultiplied);
    api->Uniform1i(program->output, (GLint)output.kind);
    api->Uniform4fv(program->amounts, 1, (const GLfloat[]){output.scale_x, output.scale_y, neutral_grey(batch), 0});

    mote_gl_set_srgb_mode(api, program->srgb_mode, gl->target_encodes_srgb && output.kind == MOTE_GL_COLOR,
                          batch->source);
}

// From byte `within` of each element. Attributes that it is too short for repeat its start.
static void point_attributes(const mote_gl_api *api, GLuint first, GLuint end, size_t offset, size_t stride,
                             size_t within) {
    for (GLuint location = first; location < end; location++, within += ATTRIBUTE_BYTES) {
        api->VertexAttribIPointer(location, 4, GL_UNSIGNED_INT, (GLsizei)stride,
                                  mote_gl_as_pointer(offset + (within < stride ? within : 0)));
    }
}

// The last quad's "next" is whatever follows it, and the stream has room to spare for that.
static void point_at_batch(const mote_gl *gl, const mote_batch *batch, const mote_batch_materials *materials) {
    const mote_gl_api *api = &gl->api;
    const size_t quads = gl->pass_offset + batch->offset, records = gl->pass_offset + materials->records;
    const size_t quad_bytes = batch->layout == MOTE_LAYOUT_COMPACT ? sizeof(mote_record) : MOTE_QUAD_BYTES;
    const size_t record_bytes = materials->record_bytes;
    api->BindVertexArray(gl->materials.vertex_array);
    point_attributes(api, QUAD_LOCATION, RECORD_LOCATION, quads, quad_bytes, 0);
    point_attributes(api, RECORD_LOCATION, NEXT_QUAD_LOCATION, records, record_bytes, 0);
    point_attributes(api, NEXT_QUAD_LOCATION, NEXT_RECORD_LOCATION, quads + quad_bytes, quad_bytes, 0);
    point_attributes(api, NEXT_RECORD_LOCATION, LOCATIONS, records + record_bytes, record_bytes, ATTRIBUTE_BYTES);
}

static void draw_material_batch(mote_gl *gl, size_t index, mote_gl_output output) {
    const mote_gl_api *api = &gl->api;
    const mote_draw_command *plain = &gl->pass.commands[index];
    const mote_batch *batch = &plain->batch;
    const mote_gl_material_command *command = &gl->materials.commands[index];
    const mote_gl_material_program *program = program_for(gl, command);
    mote_gl_material_program_bind(api, program, &gl->pass.view);
    bind_pages(gl, program, plain, command);
    set_batch_uniforms(gl, program, plain, command, output);
    if (output.kind == MOTE_GL_COLOR) {
        mote_gl_set_batch_blend(api, batch);
    } else if (output.kind == MOTE_GL_LIGHT) {
        const GLint keep = batch->destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE;
        const bool darkens = batch->source == MOTE_FACTOR_DST_COLOR || batch->source == MOTE_FACTOR_ZERO;
        mote_gl_set_blend_factors(api, (const GLint[]){darkens ? GL_ZERO : GL_ONE, keep, GL_ZERO, GL_ONE});
    }
    point_at_batch(gl, batch, &command->batch);
    api->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->quad_count);
    gl->counters.draw_calls++;
}

void mote_gl_draw_materials(mote_gl *gl, size_t first, size_t count, uint32_t features, mote_gl_output output) {
    for (size_t n = first; n < first + count; n++) {
        if ((mote_gl_features_of(&gl->materials, n) & features) == features && gl->pass.commands[n].page.texture) {
            draw_material_batch(gl, n, output);
        }
    }
    gl->api.ActiveTexture(GL_TEXTURE0);
}
