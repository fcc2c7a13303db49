#include "snapshot/assets.h"

#include "atlas/catalog.h"
#include "base/memory.h"
#include "sim/override.h"
#include "snapshot/fingerprint.h"

static uint64_t fingerprint_of_effect(const mote_effect *effect) {
    uint64_t hash = 0;
    effect = mote_effect_flattened(effect);
    for (int n = 0; n < effect->emitter_count; n++) {
        hash = mote_add_fingerprint(hash, effect->emitters[n]);
    }
    return hash;
}

static const mote_emitter *original_of(const mote_track *track) {
    return track->overrides ? track->overrides->original : track->emitter;
}

void mote_write_effect_reference(mote_writer *writer, const mote_instance *instance) {
    uint64_t fingerprint = instance->fingerprint;
    for (int t = 0; instance->fingerprint == 0 && t < instance->track_count; t++) {
        fingerprint = mote_add_fingerprint(fingerprint, original_of(&instance->tracks[t]));
    }
    ((mote_instance *)instance)->fingerprint = fingerprint;
    MOTE_PUT(writer, fingerprint);
    // The name is for the error, which the effect's first instance raises.
    uint64_t *recent = &writer->recent_effects[fingerprint % MOTE_RECENT_EFFECTS];
    mote_put_text(writer, *recent == fingerprint ? "" : original_of(instance->tracks)->name);
    *recent = fingerprint;
}

// Of two atlases with one fingerprint. It cannot take in a texture of the host's, which is only a pointer.
static bool check_textures(mote_reader *reader, const mote_atlas *a, const mote_atlas *b) {
    for (int n = 0; a != b && n < a->catalog->frame_count; n++) {
        if (a->places[n].page->texture != b->places[n].page->texture) {
            reader->failed = true;
            return mote_fail(reader->report, MOTE_ERROR_INVALID,
                             "snapshot: two of the listed atlases or effects differ only in the host's texture; give "
                             "their frames different names");
        }
    }
    return true;
}

static mote_effect *find_effect(mote_reader *reader, uint64_t fingerprint) {
    mote_effect *found = NULL;
    for (size_t n = 0; n < reader->options.effect_count; n++) {
        mote_effect *effect = reader->options.effects[n];
        if (effect && fingerprint_of_effect(effect) == fingerprint) {
            found = found ? found : effect;
            const mote_effect *first = mote_effect_flattened(found), *other = mote_effect_flattened(effect);
            for (int e = 0; e < MOTE_MIN(first->emitter_count, other->emitter_count); e++) {
                check_textures(reader, first->emitters[e]->frame_set->atlas, other->emitters[e]->frame_set->atlas);
            }
        }
    }
    return found;
}

mote_effect *mote_read_effect_reference(mote_reader *reader, mote_effect *preferred) {
    uint64_t fingerprint;
    MOTE_GET(reader, fingerprint);
    const char *name = mote_get_text(reader);
    mote_known_effect *known = &reader->recent_effects[fingerprint % MOTE_RECENT_EFFECTS];
    if (!reader->failed && (!known->effect || known->fingerprint != fingerprint)) {
        *known = (mote_known_effect){fingerprint, find_effect(reader, fingerprint)};
    }
    if (!reader->failed && !known->effect) {
        reader->failed = true;
        mote_fail(reader->report, MOTE_ERROR_INVALID,
                  "snapshot: the effect whose first emitter is \"%.200s\" is not among the %zu listed, or has changed "
                  "since it was played; list it as it was",
                  name, reader->options.effect_count);
    }
    if (reader->failed) {
        return NULL;
    }
    bool prefers = preferred && preferred != known->effect && fingerprint_of_effect(preferred) == fingerprint;
    return prefers ? preferred : known->effect;
}

void mote_write_atlas_reference(mote_writer *writer, const mote_atlas *atlas) {
    uint64_t fingerprint = atlas ? mote_atlas_fingerprint(atlas) : 0;
    MOTE_PUT(writer, fingerprint);
    if (atlas && !writer->hashing) {
        uint8_t is_dot = mote_atlas_is_dot(atlas);
        MOTE_PUT(writer, is_dot);
        mote_put_text(writer, atlas->catalog->entries[0].frame.name);
    }
}

static void consider_atlas(mote_reader *reader, mote_atlas *atlas, uint64_t fingerprint, mote_atlas **found) {
    if (atlas && mote_atlas_fingerprint(atlas) == fingerprint) {
        *found = *found ? *found : atlas;
        check_textures(reader, *found, atlas);
    }
}

static mote_atlas *find_atlas(mote_reader *reader, uint64_t fingerprint) {
    const mote_restore_options *listed = &reader->options;
    mote_atlas *found = NULL;
    for (size_t n = 0; n < listed->atlas_count; n++) {
        consider_atlas(reader, listed->atlases[n], fingerprint, &found);
    }
    for (size_t n = 0; n < listed->effect_count; n++) {
        const mote_effect *effect = mote_effect_flattened(listed->effects[n]);
        for (int e = 0; e < mote_effect_emitter_count(effect); e++) {
            const mote_emitter *emitter = effect->emitters[e];
            mote_atlas *used[] = {emitter->frame_set->atlas,
                                  emitter->texture.atlas,
                                  emitter->texture.image,
                                  emitter->shape.atlas,
                                  emitter->material.dissolve_image.atlas,
                                  emitter->material.mask.atlas};
            for (size_t a = 0; a < MOTE_COUNT_OF(used); a++) {
                consider_atlas(reader, used[a], fingerprint, &found);
            }
        }
    }
    return found;
}

mote_atlas *mote_read_atlas_reference(mote_reader *reader) {
    uint64_t fingerprint;
    MOTE_GET(reader, fingerprint);
    if (fingerprint == 0) {
        return NULL;
    }
    bool is_dot = mote_get_switch(reader);
    const char *name = mote_get_text(reader);
    mote_atlas *atlas = reader->failed ? NULL : find_atlas(reader, fingerprint);
    if (reader->failed) {
        return NULL;
    }
    if (atlas) {
        return mote_atlas_retain(atlas);
    }
    // An override can fall back on the soft dot, which the host has no way to list.
    if (is_dot) {
        atlas = mote_atlas_create_dot(mote_allocator_of(reader->world));
        reader->failed = !atlas && !mote_reader_fail_memory(reader);
        return atlas;
    }
    reader->failed = true;
    mote_fail(reader->report, MOTE_ERROR_INVALID,
              "snapshot: the atlas whose first frame is \"%.200s\" is not among those listed, or has changed; list it "
              "as it was",
              name);
    return NULL;
}
