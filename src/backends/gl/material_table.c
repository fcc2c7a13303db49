#include "backends/gl/material_table.h"

#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "base/memory.h"
#include "effect/frame_set.h"
#include "effect/material.h"

#include <string.h>

enum {
    // These follow the bits of mote_material_feature.
    HAS_DISSOLVE_IMAGE = 1 << 8,
    IS_STRIP = 1 << 9,
    IS_TRAIL = 1 << 10,

    COLOR_MAP_STEPS = 256,
    TEXEL_BYTES = 16,
    ROW_ENTRIES = 16,
};

// A line is a texel.
typedef struct material_settings {
    uint32_t features;
    float additive, noise_size, softness;

    float edge[4];

    float edge_width;
    uint32_t unused;
    uint64_t color_map_hash;

    uint32_t dissolve_frame[4], mask_frame[4]; // as the start of a mote_material_record
} material_settings;

typedef struct mote_gl_material_entry {
    material_settings settings;
    uint8_t color_map[COLOR_MAP_STEPS][4];
} material_entry;

_Static_assert(sizeof(material_entry) == (size_t)69 * TEXEL_BYTES, "as shaders/material.glsl has it");

static uint64_t hash_words(uint64_t hash, const void *words, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = mote_hash64(hash, word);
    }
    return hash;
}

// Far cheaper than sampling it again.
static uint64_t hash_color_map(const mote_color_value *map) {
    uint64_t hash = mote_hash64(map->form, map->ease);
    hash = hash_words(hash, &map->start, sizeof map->start);
    hash = hash_words(hash, &map->end, sizeof map->end);
    hash = hash_words(hash, map->low.keys, (size_t)map->low.count * sizeof(mote_key));
    return hash_words(hash, map->high.keys, (size_t)map->high.count * sizeof(mote_key));
}

static void pack_overlay(uint32_t words[4], const mote_overlay *overlay) {
    if (overlay->atlas) {
        const mote_region region = mote_atlas_region(overlay->atlas, mote_overlay_frame(overlay));
        const mote_sprite_frame frame = mote_sprite_frame_of(&region, 1, 1);
        memcpy(words, frame.compact_uv, sizeof frame.compact_uv);
        memcpy(words + 2, frame.trim, sizeof frame.trim);
    }
}

static material_settings settings_of(const mote_emitter *emitter) {
    const mote_material *material = &emitter->material;
    const uint32_t features = emitter->program.material.features;
    const bool adds_light = emitter->blend == MOTE_BLEND_CUSTOM && emitter->blend_destination == MOTE_FACTOR_ONE;
    material_settings settings = {
        .features = features | (material->dissolve_image.atlas ? HAS_DISSOLVE_IMAGE : 0) |
                    (emitter->form.type != MOTE_FORM_TYPE_QUAD ? IS_STRIP : 0) |
                    (emitter->form.type == MOTE_FORM_TYPE_TRAIL ? IS_TRAIL : 0),
        .additive = mote_has_special_blend(emitter) ? (float)adds_light : mote_additive_of(emitter),
        .noise_size = material->noise_size,
        .softness = material->softness,
        .edge_width = material->edge_width,
        .color_map_hash = features & MOTE_HAS_COLOR_MAP ? hash_color_map(&material->color_map) : 0,
    };
    memcpy(settings.edge, material->edge.start.min, sizeof settings.edge);
    pack_overlay(settings.dissolve_frame, &material->dissolve_image);
    pack_overlay(settings.mask_frame, &material->mask);
    return settings;
}

static void sample_color_map(material_entry *entry, const mote_baked_color *map) {
    for (int step = 0; step < COLOR_MAP_STEPS; step++) {
        const mote_color color = mote_evaluate_color(map, 0, (float)step / (COLOR_MAP_STEPS - 1));
        const float channels[4] = {color.r, color.g, color.b, color.a};
        for (int n = 0; n < 4; n++) {
            entry->color_map[step][n] = (uint8_t)(mote_clamp(channels[n], 0, 1) * 255 + 0.5f);
        }
    }
}

// True if that changed it.
static bool update_entry(material_entry *entry, const mote_emitter *emitter) {
    const material_settings settings = settings_of(emitter);
    if (memcmp(&settings, &entry->settings, sizeof settings) == 0) {
        return false;
    }
    if ((settings.features & MOTE_HAS_COLOR_MAP) && settings.color_map_hash != entry->settings.color_map_hash) {
        sample_color_map(entry, &emitter->program.material.color_map);
    }
    entry->settings = settings;
    return true;
}

// All of it, so that the driver need not wait for draws that still read the old one.
static void upload_table(const mote_gl *gl, mote_gl_material_table *table) {
    const mote_gl_api *api = &gl->api;
    if (!table->texture) {
        api->GenTextures(1, &table->texture);
    }
    const mote_gl_unpack_state host = mote_gl_unpack_begin(api, gl->reset_state);
    api->BindTexture(GL_TEXTURE_2D, table->texture);
    api->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, ROW_ENTRIES * sizeof(material_entry) / TEXEL_BYTES,
                    (GLsizei)(table->count / ROW_ENTRIES), 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT, table->entries);
    mote_gl_unpack_end(api, &host);
}

bool mote_gl_material_table_update(mote_gl *gl, mote_gl_material_table *table, const mote_world *world) {
    // Entry 0 stays empty, for plain quads.
    const size_t materials = mote_world_material_count(world), count = (materials / ROW_ENTRIES + 1) * ROW_ENTRIES;
    bool changed = count > table->count;
    if (changed) {
        if (!mote_reserve(&gl->allocator, &table->entries, &table->capacity, count, sizeof(material_entry))) {
            return false;
        }
        memset(table->entries + table->count, 0, (count - table->count) * sizeof(material_entry));
    }
    for (size_t number = 1; number <= materials; number++) {
        changed |= update_entry(&table->entries[number], mote_world_material(world, number));
    }
    if (changed) {
        table->count = count;
        upload_table(gl, table);
    }
    return true;
}
