#include "backends/gl/renderer.h"

#include "backends/gl/upload.h"
#include "base/memory.h"
#include "base/report.h"

#include <string.h>

// Samplers leave the settings of the host's own textures alone.
static GLuint create_sampler(const mote_gl_api *api, GLint min_filter, GLint mag_filter) {
    GLuint sampler;
    api->GenSamplers(1, &sampler);
    api->SamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, min_filter);
    api->SamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, mag_filter);
    api->SamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    api->SamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return sampler;
}

void mote_gl_context_lost(mote_gl *gl) {
    if (!gl) {
        return;
    }
    gl->built = gl->pass.ready = false;
    mote_textures_clear(&gl->textures);
    memset(gl->pipelines, 0, sizeof gl->pipelines);
    mote_gl_stream_forget(&gl->stream);
    mote_free(&gl->allocator, gl->materials.commands);
    mote_free(&gl->allocator, gl->materials.table.entries);
    memset(&gl->materials, 0, sizeof gl->materials);
    memset(&gl->glow, 0, sizeof gl->glow);
    memset(&gl->distortion, 0, sizeof gl->distortion);
    for (size_t n = 0; n < gl->host_shaders.count; n++) {
        gl->host_shaders.items[n].program = (mote_gl_material_program){0};
    }
}

static void delete_material_objects(mote_gl *gl) {
    const mote_gl_api *api = &gl->api;
    api->DeleteProgram(gl->materials.program.program);
    api->DeleteVertexArrays(1, &gl->materials.vertex_array);
    api->DeleteTextures(1, &gl->materials.table.texture);
    mote_gl_glow_destroy(api, &gl->glow);
    mote_gl_distortion_destroy(api, &gl->distortion);
    for (size_t n = 0; n < gl->host_shaders.count; n++) {
        api->DeleteProgram(gl->host_shaders.items[n].program.program);
    }
}

static void tear_down(mote_gl *gl) {
    if (gl->built) {
        mote_textures_clear(&gl->textures);
        mote_gl_stream_release(&gl->api, &gl->stream);
        gl->api.DeleteSamplers(MOTE_COUNT_OF(gl->samplers), gl->samplers);
        for (size_t layout = 0; layout < MOTE_COUNT_OF(gl->pipelines); layout++) {
            mote_gl_pipeline_destroy(&gl->api, &gl->pipelines[layout]);
        }
        delete_material_objects(gl);
    }
    mote_gl_context_lost(gl);
}

static bool create_pipelines(mote_gl *gl, mote_report *report) {
    GLint host_array = mote_gl_integer(&gl->api, GL_VERTEX_ARRAY_BINDING);
    bool created = true;
    for (size_t layout = 0; created && layout < MOTE_COUNT_OF(gl->pipelines); layout++) {
        created = mote_gl_pipeline_create(&gl->api, &gl->pipelines[layout], (mote_layout)layout,
                                          (mote_gl_shading){gl->fragment_shader, gl->mipmaps}, report);
    }
    gl->api.BindVertexArray((GLuint)host_array);
    return created;
}

static bool choose_streaming(mote_gl *gl, mote_report *report) {
    const mote_gl_streaming best = gl->api.BufferStorage    ? MOTE_GL_STREAM_PERSISTENT
                                   : gl->api.MapBufferRange ? MOTE_GL_STREAM_ORPHAN
                                                            : MOTE_GL_STREAM_COPY;
    gl->stream.mode = gl->streaming == MOTE_GL_STREAM_BEST ? best : gl->streaming;
    // Each mode asks less of the driver than the one before.
    return gl->stream.mode >= best ||
           mote_fail(report, MOTE_ERROR_RENDERER, "this driver cannot map a buffer%s; use MOTE_GL_STREAM_BEST",
                     gl->api.MapBufferRange ? " persistently" : "");
}

bool mote_gl_rebuild(mote_gl *gl, mote_report *report) {
    mote_report_reset(report);
    if (!gl) {
        return mote_fail(report, MOTE_ERROR_INVALID, "there is no renderer to rebuild");
    }
    // The old names may belong to the host's objects in the new context.
    mote_gl_context_lost(gl);
    if (!mote_gl_api_load(&gl->api, gl->loader, report) || !choose_streaming(gl, report)) {
        return false;
    }
    gl->built = true;
    gl->samplers[MOTE_FILTER_LINEAR] = create_sampler(&gl->api, GL_LINEAR, GL_LINEAR);
    gl->samplers[MOTE_FILTER_NEAREST] = create_sampler(&gl->api, GL_NEAREST, GL_NEAREST);
    gl->samplers[MOTE_GL_TRILINEAR] = create_sampler(&gl->api, GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR);
    gl->max_texture_size = mote_gl_integer(&gl->api, GL_MAX_TEXTURE_SIZE);
    if (!create_pipelines(gl, report) || !mote_gl_build_host_shaders(gl, report)) {
        tear_down(gl);
    }
    return gl->built;
}

mote_gl *mote_gl_create(mote_gl_loader *loader, const mote_gl_options *options, mote_report *report) {
    mote_report_reset(report);
    mote_gl_options settings;
    if (!mote_read_sized(&settings, sizeof settings, options) || (unsigned)settings.streaming > MOTE_GL_STREAM_COPY) {
        mote_fail(report, MOTE_ERROR_INVALID, "mote_gl_options: set `size`, and `streaming` to a mote_gl_streaming");
        return NULL;
    }
    mote_allocator allocator = mote_allocator_or_default(settings.allocator);
    mote_gl *gl = mote_allocate_zeroed(&allocator, 1, sizeof *gl);
    if (!gl) {
        mote_fail_memory(report);
        return NULL;
    }
    gl->allocator = allocator;
    gl->stream.allocator = &gl->allocator;
    gl->loader = loader;
    gl->streaming = settings.streaming;
    gl->mipmaps = settings.mipmaps;
    gl->reset_state = settings.reset_state;
    gl->textures = (mote_textures){.allocator = allocator, .driver = mote_gl_texture_driver(gl)};
    gl->fragment_shader = settings.fragment_shader ? mote_duplicate_text(&allocator, settings.fragment_shader) : NULL;

    bool copied = gl->fragment_shader || !settings.fragment_shader || mote_fail_memory(report);
    if (!copied || !mote_gl_rebuild(gl, report)) {
        mote_gl_destroy(gl);
        return NULL;
    }
    return gl;
}

void mote_gl_destroy(mote_gl *gl) {
    if (gl) {
        tear_down(gl);
        mote_gl_free_host_shaders(gl);
        mote_free(&gl->allocator, gl->pass.commands);
        mote_free(&gl->allocator, gl->fragment_shader);
        mote_free(&gl->allocator, gl);
    }
}

unsigned mote_gl_program(const mote_gl *gl, mote_layout layout) {
    return gl && (unsigned)layout < MOTE_COUNT_OF(gl->pipelines) ? gl->pipelines[layout].program : 0;
}

void mote_gl_get_counters(const mote_gl *gl, mote_gl_counters *counters, size_t size) {
    mote_gl_counters ours = {0};
    if (gl) {
        ours = gl->counters;
        ours.fence_waits = gl->stream.waits;
        ours.buffer_bytes = gl->stream.segment_bytes * MOTE_STREAM_SEGMENTS;
        ours.streaming = gl->stream.mode;
    }
    mote_write_sized(counters, size, &ours, sizeof ours);
}
