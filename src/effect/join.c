// Moving an effect's textures onto a dynamic atlas.
#include "atlas/dynamic.h"
#include "base/report.h"
#include "effect/emitter.h"
#include "effect/frame_set.h"

static bool join_texture(mote_dynamic_atlas *dynamic, mote_effect *effect, int emitter, mote_property property,
                         mote_atlas *source, mote_report *report) {
    if (!source) {
        return true;
    }
    const mote_value value = {.size = sizeof value, .atlas = mote_dynamic_atlas_take(dynamic, source, report)};
    bool joined = value.atlas &&
                  (value.atlas == source || mote_emitter_set_among(&effect->emitters[emitter], mote_emitters_of(effect),
                                                                   property, 0, &value, report));
    mote_atlas_release(value.atlas);
    return joined;
}

// It keeps its path, as a texture that has moved keeps its origin.
static bool join_nested(mote_dynamic_atlas *dynamic, mote_emitter **entry, mote_report *report) {
    if (!mote_emitter_unshare(entry)) {
        return mote_fail_memory(report);
    }
    mote_effect *nested = (*entry)->effect;
    char *path = nested->path;
    nested->path = NULL;
    bool joined = mote_dynamic_atlas_add_effect(dynamic, nested, report);
    nested->path = path;
    (*entry)->fingerprint.value = 0;
    return joined;
}

static bool join_emitter(mote_dynamic_atlas *dynamic, mote_effect *effect, int emitter, mote_report *report) {
    if (effect->emitters[emitter]->effect) {
        return join_nested(dynamic, &effect->emitters[emitter], report);
    }
    const mote_texture *texture = &effect->emitters[emitter]->texture;
    // With no texture of its own it shows the soft dot, which must move too.
    mote_atlas *image = texture->image || texture->atlas ? texture->image : effect->emitters[emitter]->frame_set->atlas;
    mote_atlas *atlas = texture->atlas;
    mote_atlas *dissolve = effect->emitters[emitter]->material.dissolve_image.atlas;
    mote_atlas *mask = effect->emitters[emitter]->material.mask.atlas;
    return join_texture(dynamic, effect, emitter, MOTE_PROP_TEXTURE_IMAGE, image, report) &&
           join_texture(dynamic, effect, emitter, MOTE_PROP_TEXTURE_ATLAS, atlas, report) &&
           join_texture(dynamic, effect, emitter, MOTE_PROP_DISSOLVE_IMAGE, dissolve, report) &&
           join_texture(dynamic, effect, emitter, MOTE_PROP_MASK_IMAGE, mask, report);
}

bool mote_dynamic_atlas_add_effect(mote_dynamic_atlas *dynamic, mote_effect *effect, mote_report *report) {
    mote_report_reset(report);
    if (!dynamic || !effect) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "mote_dynamic_atlas_add_effect needs a dynamic atlas and an effect");
    }
    // A copy is changed, so that a failure leaves the effect as it was.
    mote_effect *copy = mote_effect_copy(effect);
    bool joined = copy != NULL;
    for (int i = 0; joined && i < copy->emitter_count; i++) {
        joined = join_emitter(dynamic, copy, i, report);
    }
    return mote_effect_commit(effect, copy, joined, report);
}
