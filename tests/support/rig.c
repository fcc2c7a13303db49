#include "support/rig.h"

#include "mote/load.h"
#include "support/random_effect.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_TEXT = 4096
};

void rig_assert_near(double found, double wanted, double tolerance, const char *what, const char *file, int line) {
    if (!(fabs(found - wanted) <= tolerance)) {
        print_error("%s is %.9g, not within %.3g of %.9g\n", what, found, tolerance, wanted);
        _fail(file, line);
    }
}

int rig_open(void **state) {
    rig *r = calloc(1, sizeof *r);
    assert_non_null(r);
    test_allocator_init(&r->memory);
    test_allocator_init(&r->effect_memory);
    r->atlas = random_effect_atlas();
    *state = r;
    return !rig_reset(r, NULL);
}

int rig_close(void **state) {
    rig *r = *state;
    mote_world_destroy(r->world);
    mote_effect_release(r->effect);
    mote_atlas_release(r->atlas);
    size_t leaks = r->memory.live_blocks + r->effect_memory.live_blocks;
    free(r->particles);
    free(r->events);
    free(r->vertices);
    free(r);
    assert_int_equal(leaks, 0);
    return 0;
}

bool rig_reset(rig *r, const mote_world_options *options) {
    mote_world_options chosen = options ? *options : (mote_world_options){.size = sizeof chosen};
    chosen.allocator = &r->memory.allocator;
    mote_world_destroy(r->world);
    r->world = mote_world_create(&chosen);
    r->event_count = 0;
    return r->world != NULL;
}

static void keep_effect(rig *r, mote_effect *effect) {
    if (effect != r->effect) {
        mote_effect_release(r->effect);
        r->effect = effect;
    }
}

static mote_effect *load_effect(rig *r, const char *format, va_list arguments) {
    char keys[MOST_TEXT], text[MOST_TEXT + 128];
    assert_in_range(vsnprintf(keys, sizeof keys, format, arguments), 0, sizeof keys - 1);
    snprintf(text, sizeof text, "{'mote': 2, %s'emitters': [{%s}]}",
             strstr(keys, "'power'") ? "'parameters': [{'name': 'power', 'default': 0.5}], " : "", keys);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    mote_report report;
    mote_effect *effect = mote_effect_load_memory(
        text, strlen(text), NULL, SIZED(mote_load_options, .allocator = &r->effect_memory.allocator), &report);
    if (!effect || strstr(report.warnings, " key")) {
        fail_msg("%s%s in %s", report.error, report.warnings, text);
    }
    if (strstr(keys, "'texture'")) {
        assert_true(mote_effect_set(effect, MOTE_ALL_EMITTERS, MOTE_PROP_TEXTURE_ATLAS, 0,
                                    SIZED(mote_value, .atlas = r->atlas), NULL));
    }
    keep_effect(r, effect);
    return effect;
}

mote_effect *rig_effect(rig *r, const char *keys, ...) {
    va_list arguments;
    va_start(arguments, keys);
    mote_effect *effect = load_effect(r, keys, arguments);
    va_end(arguments);
    return effect;
}

mote_effect *load_preset(size_t index) {
    const scratch_files found = scratch_list("assets/presets", ".json");
    mote_effect *effect = index < found.count ? mote_effect_load(found.paths[index], NULL, NULL) : NULL;
    assert_true(effect || index >= found.count);
    return effect;
}

mote_id rig_play(rig *r, const char *keys, ...) {
    va_list arguments;
    va_start(arguments, keys);
    mote_effect *effect = load_effect(r, keys, arguments);
    va_end(arguments);
    return rig_play_effect(r, effect);
}

mote_id rig_play_effect(rig *r, mote_effect *effect) {
    keep_effect(r, effect);
    r->id = mote_play_with(r->world, effect, SIZED(mote_play_options, .has_seed = true, .seed = 1, .keep = true));
    assert_true(r->id != 0);
    return r->id;
}

static void *resize(void *block, size_t bytes) {
    void *resized = realloc(block, bytes > 0 ? bytes : 1);
    assert_non_null(resized);
    return resized;
}

void rig_update(rig *r, double dt) {
    mote_world_update(r->world, dt);
    int count = mote_world_event_count(r->world);
    if (count > 0) {
        r->events = resize(r->events, (r->event_count + (size_t)count) * sizeof *r->events);
    }
    for (int n = 0; n < count; n++) {
        assert_true(mote_world_get_event(r->world, n, &r->events[r->event_count++], sizeof *r->events));
    }
}

void rig_run(rig *r, double seconds, double fps) {
    int frames = (int)(seconds * fps + 1e-6);
    for (int n = 0; n < frames; n++) {
        rig_update(r, 1 / fps);
    }
    rig_update(r, fmax(seconds - frames / fps, 0));
}

size_t rig_read(rig *r, int emitter) {
    size_t count = mote_get_particles(r->world, r->id, emitter, NULL, 0, sizeof *r->particles);
    r->particles = resize(r->particles, count * sizeof *r->particles);
    assert_int_equal(mote_get_particles(r->world, r->id, emitter, r->particles, count, sizeof *r->particles), count);
    return count;
}

mote_particle rig_only(rig *r, int emitter) {
    assert_int_equal(rig_read(r, emitter), 1);
    return r->particles[0];
}

mote_instance_info rig_info(const rig *r, mote_id id) {
    mote_instance_info info;
    assert_true(mote_get_info(r->world, id, &info, sizeof info));
    return info;
}

size_t rig_count(const rig *r, mote_id id) {
    return (size_t)rig_info(r, id).particles;
}

mote_counters rig_counters(const rig *r) {
    mote_counters counters;
    mote_world_get_counters(r->world, &counters, sizeof counters);
    return counters;
}

size_t rig_draw(rig *r, const mote_draw_options *options) {
    assert_true(mote_world_prepare_draw(r->world, options, &r->list, sizeof r->list));
    r->vertices = resize(r->vertices, r->list.vertex_bytes);
    // As floats these bytes are NaN, so that what is left unwritten shows.
    memset(r->vertices, 0xFF, r->list.vertex_bytes);
    assert_true(mote_world_write_vertices(r->world, r->vertices, r->list.vertex_bytes));
    return r->list.quad_count;
}

mote_batch rig_batch(const rig *r, size_t index) {
    mote_batch batch;
    assert_true(mote_world_get_batch(r->world, index, &batch, sizeof batch));
    return batch;
}

mote_vertex rig_centre(const rig *r, size_t quad) {
    assert_true(quad < r->list.quad_count);
    const mote_vertex *v = r->vertices + 4 * quad;
    mote_vertex centre = v[0];
    centre.x = (v[0].x + v[1].x + v[2].x + v[3].x) / 4;
    centre.y = (v[0].y + v[1].y + v[2].y + v[3].y) / 4;
    centre.u = (v[0].u + v[1].u + v[2].u + v[3].u) / 4;
    centre.v = (v[0].v + v[1].v + v[2].v + v[3].v) / 4;
    return centre;
}

static uint64_t add_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t n = 0; n < count; n++) {
        hash = (hash ^ ((const uint8_t *)bytes)[n]) * 0x100000001B3U;
    }
    return hash;
}

uint64_t rig_hash(rig *r) {
    uint64_t hash = 1;
    for (int emitter = 0; emitter < mote_effect_emitter_count(mote_effect_flattened(r->effect)); emitter++) {
        for (size_t n = 0, count = rig_read(r, emitter); n < count; n++) {
            const mote_particle *particle = &r->particles[n];
            hash = add_bytes(hash, particle->frame, strlen(particle->frame));
            hash = add_bytes(hash, &particle->id, offsetof(mote_particle, reserved) - offsetof(mote_particle, id));
        }
    }
    for (mote_layout layout = MOTE_LAYOUT_QUADS; layout <= MOTE_LAYOUT_COMPACT; layout++) {
        rig_draw(r, SIZED(mote_draw_options, .layout = layout));
        hash = add_bytes(hash, r->vertices, r->list.vertex_bytes);
    }
    return hash;
}

uint64_t rig_hash_events(const rig *r) {
    uint64_t hash = 1;
    for (size_t n = 0; n < r->event_count; n++) {
        const mote_event *event = &r->events[n];
        hash = add_bytes(hash, &event->type, offsetof(mote_event, user) - offsetof(mote_event, type));
        hash = add_bytes(hash, &event->time, offsetof(mote_event, reserved) - offsetof(mote_event, time));
    }
    return hash;
}
