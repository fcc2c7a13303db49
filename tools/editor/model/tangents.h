// A curve's eases seen as handles. Each ease leaves one key and reaches the next at a slope of its own, so dragging
// a handle chooses the ease that comes nearest.
#ifndef MOTE_EDITOR_TANGENTS_H
#define MOTE_EDITOR_TANGENTS_H

#include "editor/model/value.h"

// `side` is -1 for the handle before a key and +1 for the one after it.
// False where the curve ends, jumps or is level, since no ease would change it.
bool tangent_get(const curve *line, int key, int side, float *slope);
void tangent_set(curve *line, int key, int side, float slope);

#endif
