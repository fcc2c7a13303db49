// mote's core: effects, the worlds that play them, and the vertices that they draw. It needs libc alone.
// Files are in <mote/load.h>, renderers in <mote/gl.h> and <mote/sdl.h>.
//
// Units are seconds, degrees and world units. In an effect y is up, directions run counter-clockwise from +x, and
// sprites rotate clockwise.
//
// Threads: a world, and all in it, belongs to one thread at a time. Any number of threads may read or play one effect
// or atlas, provided none is changing it.
#ifndef MOTE_MOTE_H
#define MOTE_MOTE_H

#include "atlas.h"
#include "base.h"
#include "bundle.h"
#include "draw.h"
#include "effect.h"
#include "snapshot.h"
#include "world.h"

#endif
