#include "effect/derive.h"

#include "effect/outline.h"
#include "effect/skin.h"

bool mote_property_is_derived_from(mote_property property) {
    switch (property) {
    case MOTE_PROP_SIZE_UNIT:
        return true;
    case MOTE_PROP_SHAPE_RADIUS:
    case MOTE_PROP_SHAPE_INNER_RADIUS:
    case MOTE_PROP_SHAPE_ARC:
    case MOTE_PROP_SHAPE_ROTATION:
    case MOTE_PROP_TEXTURE_FILTER:
        return false;
    default:
        return (property >= MOTE_PROP_SHAPE_TYPE && property <= MOTE_PROP_SHAPE_SPREAD) ||
               (property >= MOTE_PROP_TEXTURE_TYPE && property <= MOTE_PROP_CLIP_RANDOM_START);
    }
}

bool mote_emitter_derive(mote_emitter *emitter, mote_report *report) {
    mote_skin *skin = mote_skin_create(emitter, report);
    mote_outline *outline = NULL;
    if (!skin || !mote_outline_create(emitter, skin, &outline, report)) {
        mote_skin_release(skin);
        return false;
    }
    mote_emitter_release_derived(emitter);
    emitter->skin = skin;
    emitter->outline = outline;
    return true;
}

void mote_emitter_retain_derived(mote_emitter *emitter) {
    if (emitter->skin) {
        mote_skin_retain(emitter->skin);
    }
    if (emitter->outline) {
        mote_refs_retain(&emitter->outline->refs);
    }
}

void mote_emitter_release_derived(mote_emitter *emitter) {
    mote_skin_release(emitter->skin);
    mote_outline_release(emitter->outline);
    emitter->skin = NULL;
    emitter->outline = NULL;
}
