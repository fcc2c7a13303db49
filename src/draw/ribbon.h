// Ribbons: a strip behind each particle, through the places where it was at earlier ticks.
#ifndef MOTE_DRAW_RIBBON_H
#define MOTE_DRAW_RIBBON_H

#include "draw/item.h"

// Every ribbon of an emitter has this many. Those that a young particle does not need yet have no area.
int mote_ribbon_quads(const mote_emitter *emitter);

// For up to MOTE_CHUNK slots, in draw order.
void mote_ribbons_draw(const mote_kernels *kernels, const mote_scene *scene, int first, int count,
                       const mote_paint *paint, mote_sink *sink);

#endif
