#include "backends/frame.h"
#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "base/report.h"

static const GLenum factors[] = {
    [MOTE_FACTOR_ZERO] = GL_ZERO,           [MOTE_FACTOR_ONE] = GL_ONE,
    [MOTE_FACTOR_SRC_COLOR] = GL_SRC_COLOR, [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
    [MOTE_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA, [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [MOTE_FACTOR_DST_COLOR] = GL_DST_COLOR, [MOTE_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
};

static bool fail_buffer(mote_report *report) {
    return mote_fail(report, MOTE_ERROR_RENDERER, "the GPU has no memory for the vertices; set a particle budget");
}

// Its pipeline is bound, and the frame's vertices start at `base`.
static bool draw_batch(mote_gl *gl, const mote_batch *batch, size_t base, mote_report *report) {
    mote_page_info page;
    if (!mote_textures_find(&gl->textures, batch, &page, report)) {
        return false;
    }
    const mote_gl_api *api = &gl->api;
    mote_gl_pipeline *pipeline = &gl->pipelines[batch->layout];
    api->BindTexture(GL_TEXTURE_2D, (GLuint)(uintptr_t)page.texture);
    api->BindSampler(0, gl->samplers[batch->filter]);
    api->Uniform2f(pipeline->half_texel, 0.5f / (float)page.width, 0.5f / (float)page.height);
    api->Uniform1i(pipeline->conversion, batch->premultiplied - page.premultiplied);

    bool covers = mote_batch_covers(batch);
    api->BlendFuncSeparate(factors[batch->source], factors[batch->destination], covers ? GL_ONE : GL_ZERO,
                           covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);

    gl->counters.draw_calls++;
    return mote_gl_pipeline_draw(api, pipeline, base + batch->offset, batch->quad_count) || fail_buffer(report);
}

static bool draw_frame(mote_gl *gl, const mote_draw_frame *frame, mote_report *report) {
    size_t base;
    void *vertices = mote_gl_stream_map(&gl->api, &gl->stream, frame->list.vertex_bytes, &base);
    if (!vertices) {
        return fail_buffer(report);
    }
    mote_world_write_vertices(frame->world, vertices, frame->list.vertex_bytes);
    gl->counters.vertex_bytes += frame->list.vertex_bytes;
    if (!mote_gl_stream_unmap(&gl->api, &gl->stream)) {
        return fail_buffer(report);
    }

    bool complete = true;
    const mote_gl_pipeline *bound = NULL;
    mote_batch batch;
    for (size_t i = 0; mote_world_get_batch(frame->world, i, &batch, sizeof batch); i++) {
        if (bound != &gl->pipelines[batch.layout]) {
            bound = &gl->pipelines[batch.layout];
            mote_gl_pipeline_bind(&gl->api, bound, &frame->view);
        }
        complete &= draw_batch(gl, &batch, base, report);
    }
    return complete;
}

bool mote_gl_draw_with(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    mote_report_reset(report);
    if (!gl || !gl->built) {
        return mote_fail(report, MOTE_ERROR_RENDERER, "the renderer has no context; call mote_gl_rebuild");
    }
    mote_textures_sweep(&gl->textures);

    GLint viewport[4];
    gl->api.GetIntegerv(GL_VIEWPORT, viewport);
    mote_draw_frame frame;
    if (!mote_frame_begin(&frame, world, options, viewport[2], viewport[3], report) ||
        !mote_frame_prepare(&frame, report)) {
        return false;
    }
    if (frame.list.vertex_bytes == 0) {
        return true;
    }
    mote_gl_state host;
    mote_gl_state_borrow(&gl->api, &host);
    bool complete = draw_frame(gl, &frame, report);
    mote_gl_state_restore(&gl->api, &host);
    return complete;
}

bool mote_gl_draw(mote_gl *gl, mote_world *world, const mote_transform *view) {
    mote_draw_options options = {.size = sizeof options, .view = view, .layout = MOTE_LAYOUT_COMPACT};
    return mote_gl_draw_with(gl, world, &options, NULL);
}
