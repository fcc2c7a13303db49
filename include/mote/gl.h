// Draws worlds with OpenGL 3.3 core, OpenGL ES 3 or WebGL 2. The library links no GL: the host passes its loader.
//
// Every call here needs the context to be current, and by default leaves its state as it was. Drawing obeys the host's
// framebuffer, viewport, scissor and stencil, and neither tests nor writes depth. An opaque target stays opaque; a
// clear one ends up with premultiplied alpha. A texture of the host's is its GL name: (void *)(uintptr_t)name.
#ifndef MOTE_GL_H
#define MOTE_GL_H

#include "draw.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mote_gl mote_gl;

// Finds a GL function by name. SDL2's SDL_GL_GetProcAddress is one.
typedef void *mote_gl_loader(const char *name);

// How vertices reach the GPU.
typedef enum mote_gl_streaming {
    MOTE_GL_STREAM_BEST,
    MOTE_GL_STREAM_PERSISTENT, // one buffer, mapped once and fenced; needs the buffer_storage extension
    MOTE_GL_STREAM_ORPHAN,     // mapped for each draw, and orphaned when full
    MOTE_GL_STREAM_COPY,       // written to memory, then glBufferSubData; all that WebGL has
} mote_gl_streaming;

typedef struct mote_gl_options {
    size_t size;
    const mote_allocator *allocator;
    // GLSL with no #version line, in place of "void main() { fragment = page_texel(uv) * color; }". Those four names
    // and the sampler `page` are already declared. It is copied. Such a renderer draws materials as plain pictures.
    const char *fragment_shader;
    mote_gl_streaming streaming;
    uint32_t reserved;

    // Minified frames are filtered from mip levels, up to their page's max_mip_level. Costs a third more memory.
    bool mipmaps;
    // Reads no state with glGet. What mote changes is left at GL's initial values, and the host sets its own again.
    bool reset_state;
    uint8_t reserved2[6];
} mote_gl_options;

// NULL if the context is too old, the shader does not compile or memory ran out.
MOTE_API mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_options *options, mote_report *report);
// Accepts NULL.
MOTE_API void mote_gl_destroy(mote_gl *gl);

// `view` takes the world to clip space (mote_world_make_view). NULL puts the origin at the centre of the viewport, a
// unit to a pixel. False if memory ran out or a page could not be made a texture; the rest is still drawn.
// A page that GL refuses is reported once, and then skipped until it changes or mote_gl_rebuild is called.
MOTE_API bool mote_gl_draw(mote_gl *gl, mote_world *world, const mote_transform *view);
// The same for some layers or one instance. The options' `view` is as above, and their `format` and `short_indices`
// are ignored. Set their `layout` to MOTE_LAYOUT_COMPACT to be as fast as mote_gl_draw.
MOTE_API bool mote_gl_draw_with(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report);

// For drawing between the host's own sprites. The first takes what mote_gl_draw_with does, and uploads the vertices and
// pages without drawing. mote_world_get_batch then tells what each batch is.
MOTE_API bool mote_gl_prepare(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report);
// Draws up to `count` of the prepared batches, from number `first` on, and uploads nothing. They last until this
// renderer next prepares, draws a world or loses its context, whatever happens to the world. False if there are none
// prepared.
MOTE_API bool mote_gl_draw_batches(mote_gl *gl, size_t first, size_t count, mote_report *report);

// The GL name of the program that draws a layout, for setting the uniforms of the host's own fragment shader.
MOTE_API unsigned mote_gl_program(const mote_gl *gl, mote_layout layout);

// Gives the particles whose `material.shader` is `name` a fragment function, in place of any before. `source` is GLSL
// with no #version line that defines "vec4 shade(mote_particle particle)": see docs/materials.md. It is copied, and
// NULL takes it away. Returns the GL name of its program, for setting uniforms; or 0, with no change, if it does not
// compile. mote_gl_rebuild compiles it again under another GL name.
MOTE_API unsigned mote_gl_set_shader(mote_gl *gl, const char *name, const char *source, mote_report *report);

// Forgets every GL object without calling GL, for when the context is gone. mote_gl_destroy then needs no context.
MOTE_API void mote_gl_context_lost(mote_gl *gl);
// After a loss, forgets likewise and builds everything again in the current context. Pages are uploaded as they are
// next drawn.
MOTE_API bool mote_gl_rebuild(mote_gl *gl, mote_report *report);

typedef struct mote_gl_counters {
    size_t size;
    // Since the renderer was made.
    uint64_t draw_calls;
    uint64_t vertex_bytes;
    uint64_t texture_uploads;
    uint64_t fence_waits; // times that the GPU was still reading the memory needed

    // In use now.
    uint64_t textures;
    uint64_t buffer_bytes;

    uint64_t streaming; // the mote_gl_streaming in use
} mote_gl_counters;

MOTE_API void mote_gl_get_counters(const mote_gl *gl, mote_gl_counters *counters, size_t size);

#ifdef __cplusplus
}
#endif

#endif
