// An emitter's material.
#ifndef MOTE_EFFECT_MATERIAL_H
#define MOTE_EFFECT_MATERIAL_H

#include "atlas/atlas.h"
#include "effect/model.h"

bool mote_check_material(const mote_emitter *emitter, mote_report *report);

// The frame of an overlay that has an atlas, or -1 if that lacks it.
static inline int mote_overlay_frame(const mote_overlay *overlay) {
    return *overlay->frame ? mote_atlas_find_frame(overlay->atlas, overlay->frame) : 0;
}

#endif
