#include "effect/derive.h"

#include "base/report.h"
#include "effect/curves.h"
#include "effect/frame_set.h"
#include "effect/outline.h"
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
    mote_frame_set *frame_set = mote_frame_set_create(emitter, report);
    mote_outline *outline = NULL;
    if (!frame_set || !mote_outline_create(emitter, frame_set, &outline, report)) {
        mote_frame_set_release(frame_set);
        return false;
    }
    mote_frame_set_release(emitter->frame_set);
    mote_outline_release(emitter->outline);
    emitter->frame_set = frame_set;
    emitter->outline = outline;
    return true;
}

bool mote_emitter_derive_curves(mote_emitter *emitter, mote_report *report) {
    mote_curves *curves;
    if (!mote_curves_create(emitter, &curves)) {
        return mote_fail_memory(report);
    }
    mote_curves_release(emitter->curves);
    emitter->curves = curves;
    return true;
}

void mote_emitter_retain_derived(mote_emitter *emitter) {
    mote_curves_retain(emitter->curves);
    if (emitter->frame_set) {
        mote_frame_set_retain(emitter->frame_set);
    }
    if (emitter->outline) {
        mote_refs_retain(&emitter->outline->refs);
    }
}

void mote_emitter_release_derived(mote_emitter *emitter) {
    mote_frame_set_release(emitter->frame_set);
    mote_outline_release(emitter->outline);
    mote_curves_release(emitter->curves);
}
