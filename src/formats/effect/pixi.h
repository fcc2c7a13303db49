// What the parts of the importer of @pixi/particle-emitter files share.
#ifndef MOTE_FORMATS_EFFECT_PIXI_H
#define MOTE_FORMATS_EFFECT_PIXI_H

#include "formats/effect/import.h"

// A child of `object` that must be an array, or NULL and an error. An absent one is NULL and no error.
const mote_node *mote_pixi_list(mote_import *import, const mote_node *object, const char *key, int limit);

// Reads {list, isStepped, ease} or {start, end} as keys from time 0 to 1. It is empty if `node` is NULL or on failure.
mote_curve mote_pixi_curve(mote_import *import, const mote_node *node, bool is_color);
// The curve that the `ease` of `object` describes; empty if it has none.
mote_curve mote_pixi_ease(mote_import *import, const mote_node *object);
bool mote_pixi_is_flat(mote_curve curve);
// Sets a property to the curve times a factor that each particle samples between `least_factor` and 1.
void mote_pixi_set_curve(mote_import *import, mote_property property, mote_curve curve, double least_factor);
void mote_pixi_set_color(mote_import *import, mote_curve curve);
void mote_pixi_color(mote_import *import, const mote_node *node, float channels[4]);

// `textures` is a name or a list of names.
void mote_pixi_textures(mote_import *import, const mote_node *textures, mote_texture_mode mode);
// `animations` is one {framerate, loop, textures} or a list of them.
void mote_pixi_animations(mote_import *import, const mote_node *animations);

void mote_pixi_emission(mote_import *import, const mote_node *root);
// The waves that pixi emits in an `emitterLifetime` above 0.
double mote_pixi_count_waves(double duration, double interval);

// Points, or lists of points.
void mote_pixi_chain(mote_import *import, const mote_node *data);

#endif
