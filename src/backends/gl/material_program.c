#include "backends/gl/material_program.h"

#include "backends/gl/program.h"

#include <shaders.h>

bool mote_gl_material_program_create(const mote_gl_api *api, mote_gl_material_program *program, const char *shade,
                                     bool mipmaps, mote_report *report) {
    const mote_gl_program_source source = {
        .vertex = {{material_glsl}, material_vert},
        .fragment = {{prelude_frag, material_glsl, noise_frag, material_frag}, shade ? shade : shade_frag},
        .mipmaps = mipmaps,
        .undoes_srgb = true,
    };
    const GLuint name = mote_gl_build_program(api, &source, report);
    if (!name) {
        return false;
    }
    *program = (mote_gl_material_program){
        .program = name,
        .view = api->GetUniformLocation(name, "mote_view"),
        .options = api->GetUniformLocation(name, "mote_options"),
        .output = api->GetUniformLocation(name, "mote_output"),
        .amounts = api->GetUniformLocation(name, "mote_amounts"),
        .pages = api->GetUniformLocation(name, "mote_pages"),
        .conversion = api->GetUniformLocation(name, "mote_conversion"),
        .srgb_mode = api->GetUniformLocation(name, "mote_srgb_mode"),
        .samplers = {[MOTE_GL_PAGE_UNIT] = api->GetUniformLocation(name, "page"),
                     [MOTE_GL_DISSOLVE_UNIT] = api->GetUniformLocation(name, "mote_dissolve_page"),
                     [MOTE_GL_MASK_UNIT] = api->GetUniformLocation(name, "mote_mask_page"),
                     [MOTE_GL_TABLE_UNIT] = api->GetUniformLocation(name, "mote_table")},
    };
    return true;
}

void mote_gl_material_program_bind(const mote_gl_api *api, const mote_gl_material_program *program,
                                   const mote_transform *view) {
    api->UseProgram(program->program);
    mote_gl_set_view(api, program->view, view);
    for (int unit = 0; unit < MOTE_GL_MATERIAL_UNITS; unit++) {
        api->Uniform1i(program->samplers[unit], unit);
    }
}
