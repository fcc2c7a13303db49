#ifndef MOTE_EFFECT_COMPILE_H
#define MOTE_EFFECT_COMPILE_H

#include "effect/model.h"

// Brings the emitter's program and estimate up to date with its properties and derived tables. Allocates nothing.
void mote_emitter_compile(mote_emitter *emitter);

#endif
