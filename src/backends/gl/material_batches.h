// Drawing the batches that have material records. Nothing here is made until the first of them is prepared.
#ifndef MOTE_BACKENDS_GL_MATERIAL_BATCHES_H
#define MOTE_BACKENDS_GL_MATERIAL_BATCHES_H

#include "backends/gl/material_program.h"
#include "backends/gl/material_table.h"
#include "draw/materials.h"

// What a mote_draw_command has besides.
typedef struct mote_gl_material_command {
    mote_batch_materials batch;
    mote_page_info dissolve_page, mask_page; // the batch's own page where it needs none
    size_t host_shader;                      // its place, or SIZE_MAX
} mote_gl_material_command;

typedef struct mote_gl_materials {
    mote_gl_material_program program;
    bool refused; // the driver would not compile that, so plain pictures are drawn
    GLuint vertex_array;
    mote_gl_material_table table;
    mote_gl_material_command *commands; // one for each batch of the pass, if `features` is not 0
    size_t command_capacity;
    uint32_t features; // each mote_material_feature that the pass has
} mote_gl_materials;

typedef enum mote_gl_output_kind {
    MOTE_GL_COLOR,
    MOTE_GL_LIGHT,   // times the glow
    MOTE_GL_OFFSETS, // of distortion
} mote_gl_output_kind;

typedef struct mote_gl_output {
    mote_gl_output_kind kind;
    float scale_x, scale_y; // of light, by x alone; or from offsets in clip space
} mote_gl_output;

// Follows mote_pass_record, and likewise may leave the pass ready though it fails.
bool mote_gl_record_materials(mote_gl *gl, const mote_world *world, mote_report *report);

// 0 for a batch that is plain.
static inline uint32_t mote_gl_features_of(const mote_gl_materials *materials, size_t batch) {
    return materials->features != 0 ? materials->commands[batch].batch.features : 0;
}

// Of the pass's batches in this range, those that have all of `features`. The blend is the caller's to set, unless they
// are drawn as colour or light.
void mote_gl_draw_materials(mote_gl *gl, size_t first, size_t count, uint32_t features, mote_gl_output output);

#endif
