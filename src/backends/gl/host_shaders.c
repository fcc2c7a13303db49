#include "backends/gl/host_shaders.h"

#include "backends/gl/renderer.h"
#include "base/memory.h"
#include "base/report.h"

#include <string.h>

size_t mote_gl_find_host_shader(const mote_gl_host_shaders *shaders, const char *name) {
    size_t place = 0;
    while (place < shaders->count && strcmp(shaders->items[place].name, name) != 0) {
        place++;
    }
    return place;
}

static bool build_host_shader(const mote_gl *gl, mote_gl_host_shader *shader, mote_report *report) {
    mote_report why = {0};
    return !shader->source ||
           mote_gl_material_program_create(&gl->api, &shader->program, shader->source, gl->mipmaps, &why) ||
           mote_fail(report, why.status, "shader \"%.100s\": %s", shader->name, why.error);
}

bool mote_gl_build_host_shaders(mote_gl *gl, mote_report *report) {
    bool built = true;
    for (size_t n = 0; built && n < gl->host_shaders.count; n++) {
        built = build_host_shader(gl, &gl->host_shaders.items[n], report);
    }
    return built;
}

static void free_host_shader(const mote_gl *gl, mote_gl_host_shader *shader) {
    mote_free(&gl->allocator, shader->name);
    mote_free(&gl->allocator, shader->source);
}

void mote_gl_free_host_shaders(mote_gl *gl) {
    for (size_t n = 0; n < gl->host_shaders.count; n++) {
        free_host_shader(gl, &gl->host_shaders.items[n]);
    }
    mote_free(&gl->allocator, gl->host_shaders.items);
}

static bool can_take_shader(const mote_gl *gl, const char *name, mote_report *report) {
    if (!gl || !name || !*name) {
        return mote_fail(report, MOTE_ERROR_INVALID, "a shader needs a renderer and a name");
    }
    if (gl->fragment_shader) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "a renderer with a fragment_shader draws no materials; make one without it");
    }
    return gl->built || mote_fail(report, MOTE_ERROR_RENDERER, "the renderer has no context; call mote_gl_rebuild");
}

unsigned mote_gl_set_shader(mote_gl *gl, const char *name, const char *source, mote_report *report) {
    mote_report_reset(report);
    if (!can_take_shader(gl, name, report)) {
        return 0;
    }
    mote_gl_host_shaders *shaders = &gl->host_shaders;
    const size_t place = mote_gl_find_host_shader(shaders, name);
    mote_gl_host_shader made = {.name = mote_duplicate_text(&gl->allocator, name),
                                .source = source ? mote_duplicate_text(&gl->allocator, source) : NULL};
    const bool has_room = made.name && (made.source || !source) &&
                          mote_reserve(&gl->allocator, &shaders->items, &shaders->capacity, place + 1, sizeof made);
    if (!(has_room || mote_fail_memory(report)) || !build_host_shader(gl, &made, report)) {
        free_host_shader(gl, &made);
        return 0;
    }
    if (place < shaders->count) {
        gl->api.DeleteProgram(shaders->items[place].program.program);
        free_host_shader(gl, &shaders->items[place]);
    } else {
        shaders->count++;
    }
    shaders->items[place] = made;
    return made.program.program;
}
