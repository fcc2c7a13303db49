// The material records of a trail's quads, each of which lies between two particles.
#ifndef MOTE_DRAW_TRAIL_RECORDS_H
#define MOTE_DRAW_TRAIL_RECORDS_H

#include "draw/strip.h"

// For the quads that start at the first `count` cross-sections. Each has the values at its start; shaders/material.vert
// takes those at its end from the next.
void mote_write_trail_records(const mote_strip *strip, const mote_sections *sections, int count);

#endif
