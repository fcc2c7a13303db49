// What the pixel tests draw, all made in code.
#ifndef MOTE_TESTS_BACKENDS_WORLDS_H
#define MOTE_TESTS_BACKENDS_WORLDS_H

#include "backends/fixture.h"

// An atlas of one frame.
mote_atlas *atlas_of(const pixel *pixels, int width, int height);
mote_atlas *solid_atlas(pixel color);

// One emitter that emits nothing by itself, and whose particles stand still. It takes over the reference to `atlas`.
mote_effect *still_effect(mote_atlas *atlas, double size);
void set_value(mote_effect *effect, mote_property property, mote_value value);
void set_ramp(mote_effect *effect, mote_property property, float start, float end);
// It takes over the reference.
void set_atlas(mote_effect *effect, mote_property property, mote_atlas *atlas);
mote_effect *with_number(mote_effect *effect, mote_property property, double number);
void set_number(mote_effect *effect, mote_property property, double number);
void set_color(mote_effect *effect, mote_color color);

// Adds one particle of an effect, taking over the reference to it.
mote_id add_particle(mote_world *world, mote_effect *effect, float x, float y);
// Adds one of a solid colour, whose picture joins the dynamic atlas.
void add_shared_particle(mote_world *world, mote_dynamic_atlas *dynamic, pixel color, float x);
// A world of one such particle, at the origin.
mote_world *world_of(mote_effect *effect);

// Spinning, fading particles of turned and trimmed frames, with normal, additive and multiplying blends and ribbons.
mote_world *busy_world(bool y_down);
// That, under a glowing particle with a dissolve image, a mask and a scroll, and one that distorts.
mote_world *material_world(bool y_down);
// A square that shows what lies `distortion` to its right.
mote_effect *shifting_effect(double size, double distortion);

// ---- A picture with a clear margin, and the ways that a packer may store it.

enum {
    BADGE_WIDTH = 20,
    BADGE_HEIGHT = 14
};

typedef struct packing {
    mote_turn_kind turn;
    bool trimmed, pivoted;
} packing;

pixel badge_pixel(int x, int y);
// The badge as a picture of its own.
mote_atlas *loose_badge(bool pivoted);
// The badge as frame 0, with magenta up against it on every side.
mote_atlas *packed_badge(packing how);

// ---- Rows of tiny quads that add up, so that a missing or doubled one shows.

mote_world *grid_world(int quad_count);
// What that draws over the backdrop.
picture grid_picture(int quad_count);

#endif
