#include "effect/derive.h"

#include "effect/outline.h"
#include "effect/skin.h"
#include "effect/table.h"

#include <string.h>

static bool is_in_group(mote_property property, const char *prefix) {
    const mote_row *row = mote_row_of(property);
    return row && mote_row_key_after(row, prefix, strlen(prefix));
}

bool mote_property_is_derived_from(mote_property property) {
    switch (property) {
    case MOTE_PROP_SIZE_UNIT:
        return true;
    case MOTE_PROP_SHAPE_RADIUS:
    case MOTE_PROP_SHAPE_INNER_RADIUS:
    case MOTE_PROP_SHAPE_ARC:
    case MOTE_PROP_SHAPE_ROTATION:
    case MOTE_PROP_SHAPE_OUTWARD:
    case MOTE_PROP_TEXTURE_FILTER:
        return false;
    default:
        return is_in_group(property, "shape.") || is_in_group(property, "texture.");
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
