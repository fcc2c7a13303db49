#include "effect/material.h"

#include "base/report.h"

#include <string.h>

static bool check_overlay(const mote_overlay *overlay, const char *key, mote_report *report) {
    return !overlay->atlas || mote_overlay_frame(overlay) >= 0 ||
           mote_fail(report, MOTE_ERROR_INVALID,
                     "material.%s.frame: the atlas has no frame \"%.200s\"; `mote atlas` lists them", key,
                     overlay->frame);
}

bool mote_check_material(const mote_emitter *emitter, mote_report *report) {
    const mote_material *material = &emitter->material;
    if (strlen(material->shader) > MOTE_MAX_NAME_BYTES) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "material.shader: the name is past the limit of %d bytes",
                         MOTE_MAX_NAME_BYTES);
    }
    return check_overlay(&material->dissolve_image, "dissolve.image", report) &&
           check_overlay(&material->mask, "mask", report);
}
