#include "export/exported.h"

#include "base/memory.h"
#include "formats/image/image.h"

#include <math.h>
#include <stdio.h>

enum {
    TEXT_BYTES = 1 << 14,
    MOST_PARTICLES = 512,
};

const char *quoted(const char *text) {
    static char copy[TEXT_BYTES];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

void expect_part(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, quoted(part)) != NULL) != wanted) {
        fail_msg("%s:%d: \"%s\" is %s \"%s\"", file, line, part, wanted ? "not in" : "in", text);
    }
}

static mote_effect *load(const char *path) {
    mote_report report;
    mote_effect *effect = mote_effect_load(path, NULL, &report);
    assert_string_equal(report.error, "");
    return effect;
}

mote_effect *effect_from(const char *text) {
    return load(scratch_write_text("source", quoted(text)));
}

mote_effect *native_effect(const char *keys) {
    char text[TEXT_BYTES];
    snprintf(text, sizeof text, "{'mote': 1, 'emitters': [{%s}]}", keys);
    return effect_from(text);
}

mote_effect *reopened(mote_effect *effect) {
    assert_true(mote_effect_save(effect, scratch_path("reopened.json"), NULL));
    mote_effect_release(effect);
    return load(scratch_path("reopened.json"));
}

mote_output output_to(const char *name, const mote_effect *effect) {
    mote_format format = strstr(name, ".pex") ? MOTE_FORMAT_PEX : MOTE_FORMAT_PIXI;
    return (mote_output){.size = sizeof(mote_output),
                         .path = scratch_path(name),
                         .effect = effect,
                         .format = strstr(name, ".plist") ? MOTE_FORMAT_PLIST : format};
}

exported export_for(mote_effect *effect, const char *name, mote_dialect dialect) {
    mote_output output = output_to(name, effect);
    output.dialect = dialect;
    exported result = {.path = output.path};
    result.text = mote_save(&output, 1, NULL, &result.report) ? scratch_read(output.path, NULL) : "";
    mote_effect_release(effect);
    return result;
}

exported export_to(mote_effect *effect, const char *name) {
    return export_for(effect, name, MOTE_DIALECT_AUTO);
}

const char *read_back(const exported *result) {
    assert_string_equal(result->report.error, "");
    mote_effect_release(reopened(load(result->path)));
    return scratch_read(scratch_path("reopened.json"), NULL);
}

static size_t play(mote_effect *effect, mote_particle *particles) {
    assert_non_null(effect);
    mote_world *world = mote_world_create(NULL);
    mote_id id = mote_play(world, effect, 0, 0);
    mote_world_update(world, 0.73);
    size_t count = mote_get_particles(world, id, 0, particles, MOST_PARTICLES, sizeof *particles);
    mote_world_destroy(world);
    mote_effect_release(effect);
    assert_in_range(count, 5, MOST_PARTICLES);
    return count;
}

void assert_plays_alike(mote_effect *expected, mote_effect *found, double tolerance) {
    static mote_particle before[MOST_PARTICLES];
    static mote_particle after[MOST_PARTICLES];
    size_t count = play(expected, before);
    assert_int_equal(play(found, after), count);
    for (const mote_particle *a = before, *b = after; a < before + count; a++, b++) {
        const float differences[] = {a->x - b->x,
                                     a->y - b->y,
                                     a->age - b->age,
                                     a->extent - b->extent,
                                     remainderf(a->rotation - b->rotation, 360),
                                     a->color.r - b->color.r,
                                     a->color.g - b->color.g,
                                     a->color.b - b->color.b,
                                     a->color.a - b->color.a};
        for (size_t i = 0; i < MOTE_COUNT_OF(differences); i++) {
            if (!(fabsf(differences[i]) <= tolerance)) {
                fail_msg("number %zu of particle %td is off by %g", i, a - before, (double)differences[i]);
            }
        }
    }
}

void write_picture(const char *name, int width, int height) {
    static uint8_t pixels[32 * 32 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = i % 4 == 3 ? 128 : 255;
    }
    mote_allocator allocator = mote_allocator_or_default(NULL);
    mote_bytes png;
    assert_true(mote_png_encode(pixels, width, height, &allocator, &png));
    scratch_write(name, png.data, png.size);
    mote_free(&allocator, png.data);
}

void write_sheet(void) {
    write_picture("sheet.png", 20, 4);
    scratch_write_text("sheet.json", quoted("{'meta': {'image': 'sheet.png'}, 'frames': {"
                                            "'leaf1': {'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}},"
                                            "'leaf2': {'frame': {'x': 4, 'y': 0, 'w': 4, 'h': 4}},"
                                            "'leaf10': {'frame': {'x': 8, 'y': 0, 'w': 4, 'h': 4}},"
                                            "'spark': {'frame': {'x': 12, 'y': 0, 'w': 8, 'h': 4}}}}"));
}
