// The program that draws every material: shaders/material.vert and material.frag, with a shade() function.
#ifndef MOTE_BACKENDS_GL_MATERIAL_PROGRAM_H
#define MOTE_BACKENDS_GL_MATERIAL_PROGRAM_H

#include "backends/gl/api.h"

// The texture units that it samples.
enum {
    MOTE_GL_PAGE_UNIT,
    MOTE_GL_DISSOLVE_UNIT,
    MOTE_GL_MASK_UNIT,
    MOTE_GL_TABLE_UNIT,
    MOTE_GL_MATERIAL_UNITS
};

typedef struct mote_gl_material_program {
    GLuint program;
    GLint view, options, output, amounts, pages, conversion, srgb_mode; // uniforms
    GLint samplers[MOTE_GL_MATERIAL_UNITS];
} mote_gl_material_program;

// `shade` is the host's source, or NULL. On failure `program` is as it was.
bool mote_gl_material_program_create(const mote_gl_api *api, mote_gl_material_program *program, const char *shade,
                                     bool mipmaps, mote_report *report);
void mote_gl_material_program_bind(const mote_gl_api *api, const mote_gl_material_program *program,
                                   const mote_transform *view);

#endif
