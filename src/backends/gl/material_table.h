// What is the same for all the particles of a material, in a texture with an entry for each material of the draw list.
// With that, any number of materials share a draw call. shaders/material.glsl reads it.
#ifndef MOTE_BACKENDS_GL_MATERIAL_TABLE_H
#define MOTE_BACKENDS_GL_MATERIAL_TABLE_H

#include "backends/gl/api.h"

typedef struct mote_gl_material_table {
    GLuint texture;
    struct mote_gl_material_entry *entries; // what the texture holds
    size_t count, capacity;
} mote_gl_material_table;

// Makes it that of the world's current list, and uploads it if that is a change. It binds its texture to the active
// unit. False if memory ran out.
bool mote_gl_material_table_update(mote_gl *gl, mote_gl_material_table *table, const mote_world *world);

#endif
