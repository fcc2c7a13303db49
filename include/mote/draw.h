// Draw lists: a world as vertex data and batches, for any renderer. <mote/gl.h> and <mote/sdl.h> are built on this.
//
//     mote_world_prepare_draw(world, &options, &list, sizeof list);
//     mote_world_write_vertices(world, buffer, list.vertex_bytes);
//     for each batch: bind its page, set its blend, draw its quads as texel times colour
//
// Rings, beams and trails are quads like any other. Materials give their nearest plain picture: see docs/materials.md.
#ifndef MOTE_DRAW_H
#define MOTE_DRAW_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mote_layout {
    // Four vertices a quad: top left, top right, bottom left, bottom right of the picture. Mirroring changes winding.
    MOTE_LAYOUT_QUADS,
    // One record a quad, for mote's own GL backend. Its contents may change in any release.
    MOTE_LAYOUT_COMPACT,
} mote_layout;

// The default vertex. v is 0 at the top row of the page.
typedef struct mote_vertex {
    float x, y, u, v;
    uint8_t r, g, b, a;
} mote_vertex;

// The host's own vertex, in bytes. What lies between the fields is left as it was.
typedef struct mote_vertex_format {
    size_t size;
    uint32_t stride, position_offset, uv_offset, color_offset;
    bool has_z;       // three position floats, not two
    bool float_color; // four floats, not four bytes
    float z;
    // For a shader of the host's: six floats, which are the material's two custom values, the particle's age, its own
    // random number from 0 to 1, and the vertex's place in the untrimmed frame, from its top left. They are written
    // for batches that name a shader.
    bool has_custom;
    uint32_t custom_offset;
} mote_vertex_format;

typedef struct mote_draw_options {
    size_t size;
    const mote_vertex_format *format; // for quads; NULL is mote_vertex
    const mote_transform *view;       // world to clip space. If given, instances outside -1..1 write nothing
    mote_id instance;                 // if not 0, only this instance and those that hang from it
    mote_layout layout;
    bool has_layers; // only layers first_layer..last_layer
    // For renderers without premultiplied alpha: colours and pages are straight, and blends are (SRC_ALPHA,
    // ONE_MINUS_SRC_ALPHA) or (SRC_ALPHA, ONE) wherever one of those is the same picture or the nearest to it.
    bool straight_alpha;
    bool short_indices; // no batch has more than MOTE_SHORT_INDEX_QUADS
    int first_layer, last_layer;
    // To draw the game's own sprites between batches: a batch then has one layer; one instance; one sort key. The last
    // also orders each layer by mote_set_sort_key. Either of the last two implies the first.
    bool split_layers, split_instances, sort_by_key;
    uint8_t reserved[5];
} mote_draw_options;

// The most quads that 16-bit indices reach without using 65535, which some renderers take to restart a primitive.
#define MOTE_SHORT_INDEX_QUADS 16383

typedef struct mote_draw_list {
    size_t size;
    size_t vertex_bytes;
    size_t quad_count;
    size_t largest_batch; // in quads: how many to write indices for
    size_t batch_count;
} mote_draw_list;

typedef struct mote_batch {
    size_t size;
    mote_page *page; // good while an effect, sprite or atlas references it
    size_t offset;   // bytes into the vertex data; the batch's indices count from there
    size_t quad_count;
    mote_layout layout; // ribbons and other strips are quads even in a compact list
    mote_filter filter;
    mote_factor source, destination;
    bool premultiplied; // sample the page with its colour multiplied by its alpha
    uint8_t reserved[7];
    // Of its first quad; and of them all, as far as the options split batches.
    mote_id instance;
    int layer;
    float sort_key;
    const char *shader; // the name that its material gives, else ""; good while the list is
} mote_batch;

// Decides what is drawn. The list is good until the world next changes. False if memory ran out or an option is wrong.
MOTE_API bool mote_world_prepare_draw(mote_world *world, const mote_draw_options *options, mote_draw_list *list,
                                      size_t size);
// Never reads `vertices`, which may be mapped GPU memory. False if `capacity` is under the list's vertex_bytes or the
// list is out of date.
MOTE_API bool mote_world_write_vertices(mote_world *world, void *vertices, size_t capacity);
MOTE_API bool mote_world_get_batch(const mote_world *world, size_t index, mote_batch *batch, size_t size);

// Six indices a quad, of `index_bytes` 2 or 4 each. They serve every batch and frame. False if they would not reach.
MOTE_API bool mote_write_indices(void *indices, size_t quad_count, int index_bytes);

typedef struct mote_camera {
    size_t size;
    float x, y;          // the point of the world at the centre
    float width, height; // of the viewport, in pixels
    float zoom;          // points to a world unit; 0 means 1
    float density;       // pixels to a point; 0 means 1
    float rotation;      // of the camera, counter-clockwise on the screen: the world seems to turn the other way
    uint32_t reserved;
} mote_camera;

// The transform from the world to clip space: -1..1, y up. False if the camera has no area.
MOTE_API bool mote_world_make_view(const mote_world *world, const mote_camera *camera, mote_transform *view);

#ifdef __cplusplus
}
#endif

#endif
