#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "backends/pass.h"
#include "base/report.h"

static const GLint factors[] = {
    [MOTE_FACTOR_ZERO] = GL_ZERO,           [MOTE_FACTOR_ONE] = GL_ONE,
    [MOTE_FACTOR_SRC_COLOR] = GL_SRC_COLOR, [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [MOTE_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA, [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [MOTE_FACTOR_DST_COLOR] = GL_DST_COLOR, [MOTE_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
};

static bool fail_buffer(mote_report *report) {
    return mote_fail(report, MOTE_ERROR_RENDERER, "the GPU has no memory for the vertices; set a particle budget");
}

// Lists the batches, with no change to GL's state.
static bool begin_pass(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    if (!gl || !gl->built) {
        return mote_fail(report, MOTE_ERROR_RENDERER, "the renderer has no context; call mote_gl_rebuild");
    }
    mote_textures_sweep(&gl->textures);
    gl->target_known = false;
    if (!mote_pass_begin(&gl->pass, world, options, report)) {
        return false;
    }
    if (!gl->pass.options.view) {
        GLint viewport[4];
        gl->api.GetIntegerv(GL_VIEWPORT, viewport);
        mote_pass_center_view(&gl->pass, world, viewport[2], viewport[3]);
    }
    return mote_pass_make_list(&gl->pass, world, report);
}

static bool upload_vertices(mote_gl *gl, mote_world *world) {
    size_t bytes = gl->pass.list.vertex_bytes;
    void *vertices = mote_gl_stream_map(&gl->api, &gl->stream, bytes, &gl->pass_offset);
    if (!vertices) {
        return false;
    }
    mote_world_write_vertices(world, vertices, bytes);
    gl->counters.vertex_bytes += bytes;
    return mote_gl_stream_unmap(&gl->api, &gl->stream);
}

static bool upload_pass(mote_gl *gl, mote_world *world, mote_report *report) {
    mote_pass *pass = &gl->pass;
    if (!upload_vertices(gl, world)) {
        return fail_buffer(report);
    }
    bool complete = mote_pass_record(pass, world, &gl->textures, report);
    for (size_t i = 0; pass->ready && i < pass->list.batch_count; i++) {
        const mote_batch *batch = &pass->commands[i].batch;
        pass->ready =
            mote_gl_pipeline_reserve(&gl->api, &gl->pipelines[batch->layout], batch->quad_count) || fail_buffer(report);
    }
    return complete && pass->ready;
}

// Its pipeline is bound.
static void draw_command(mote_gl *gl, const mote_gl_pipeline *pipeline, const mote_draw_command *command) {
    const mote_gl_api *api = &gl->api;
    const mote_batch *batch = &command->batch;
    const mote_page_info *page = &command->page;
    bool trilinear = gl->mipmaps && page->max_mip_level > 0 && batch->filter == MOTE_FILTER_LINEAR;
    api->BindTexture(GL_TEXTURE_2D, (GLuint)(uintptr_t)page->texture);
    api->BindSampler(0, gl->samplers[trilinear ? MOTE_GL_TRILINEAR : (int)batch->filter]);
    api->Uniform2f(pipeline->half_texel, 0.5f / (float)page->width, 0.5f / (float)page->height);
    api->Uniform1i(pipeline->conversion, batch->premultiplied - page->premultiplied);
    if (pipeline->srgb_mode >= 0) {
        int mode = batch->source == MOTE_FACTOR_SRC_ALPHA ? 1 : 2; // as in shaders/srgb.frag
        api->Uniform1i(pipeline->srgb_mode, gl->target_encodes_srgb ? mode : 0);
    }

    bool covers = mote_batch_covers(batch);
    mote_gl_set_blend_factors(api,
                              (const GLint[]){factors[batch->source], factors[batch->destination],
                                              covers ? GL_ONE : GL_ZERO, covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE});
    mote_gl_pipeline_draw(api, pipeline, gl->pass_offset + batch->offset, batch->quad_count);
    gl->counters.draw_calls++;
}

static void draw_range(mote_gl *gl, size_t first, size_t count) {
    if (!gl->reset_state || !gl->target_known) {
        gl->target_encodes_srgb = mote_gl_target_encodes_srgb(&gl->api);
        gl->target_known = true;
    }
    gl->api.BindBuffer(GL_ARRAY_BUFFER, gl->stream.buffer);
    const mote_gl_pipeline *bound = NULL;
    for (size_t i = first; i < first + count; i++) {
        const mote_draw_command *command = &gl->pass.commands[i];
        if (!command->page.texture) {
            continue;
        }
        if (bound != &gl->pipelines[command->batch.layout]) {
            bound = &gl->pipelines[command->batch.layout];
            mote_gl_pipeline_bind(&gl->api, bound, &gl->pass.view);
        }
        draw_command(gl, bound, command);
    }
}

// Drawing at once, as mote_gl_draw_with does, saves the host's state once instead of twice.
static bool prepare(mote_gl *gl, mote_world *world, const mote_draw_options *options, bool draw, mote_report *report) {
    mote_report_reset(report);
    if (!begin_pass(gl, world, options, report)) {
        return false;
    }
    bool complete = true;
    if (gl->pass.list.batch_count == 0) {
        gl->pass.ready = true;
    } else {
        mote_gl_state host = mote_gl_state_begin(&gl->api, gl->reset_state);
        complete = upload_pass(gl, world, report);
        if (draw && gl->pass.ready) {
            draw_range(gl, 0, gl->pass.list.batch_count);
        }
        mote_gl_state_end(&gl->api, &host);
    }
    gl->pass.ready &= !draw;
    return complete;
}

bool mote_gl_prepare(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    return prepare(gl, world, options, false, report);
}

bool mote_gl_draw_batches(mote_gl *gl, size_t first, size_t count, mote_report *report) {
    mote_report_reset(report);
    if (!gl) {
        return mote_fail(report, MOTE_ERROR_INVALID, "there is no renderer to draw with");
    }
    if (!mote_pass_clamp_range(&gl->pass, first, &count, report)) {
        return false;
    }
    if (count > 0) {
        mote_gl_state host = mote_gl_state_begin(&gl->api, gl->reset_state);
        draw_range(gl, first, count);
        mote_gl_state_end(&gl->api, &host);
    }
    return true;
}

bool mote_gl_draw_with(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    return prepare(gl, world, options, true, report);
}

bool mote_gl_draw(mote_gl *gl, mote_world *world, const mote_transform *view) {
    mote_draw_options options = {.size = sizeof options, .view = view, .layout = MOTE_LAYOUT_COMPACT};
    return mote_gl_draw_with(gl, world, &options, NULL);
}
