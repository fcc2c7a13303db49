#include "backends/gl/program.h"
#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "backends/pass.h"
#include "base/report.h"

// A host's own fragment shader knows only texel and colour, so it gets the plain picture.
static bool draws_materials(const mote_gl *gl) {
    return !gl->fragment_shader && !gl->materials.refused;
}

// Lists the batches, with no change to GL's state.
static bool begin_pass(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    if (!gl || !gl->built) {
        return mote_fail(report, MOTE_ERROR_RENDERER, "the renderer has no context; call mote_gl_rebuild");
    }
    mote_textures_sweep(&gl->textures);
    gl->target_known = false;
    gl->materials.features = 0;
    if (!mote_pass_begin(&gl->pass, world, options, report)) {
        return false;
    }
    if (!gl->pass.options.view) {
        GLint viewport[4];
        gl->api.GetIntegerv(GL_VIEWPORT, viewport);
        mote_pass_center_view(&gl->pass, world, viewport[2], viewport[3]);
    }
    return mote_pass_make_list(&gl->pass, world,
                               draws_materials(gl) ? mote_world_prepare_materials : mote_world_prepare_draw, report);
}

static bool upload_vertices(mote_gl *gl, mote_world *world) {
    size_t bytes = gl->pass.list.vertex_bytes;
    void *vertices = mote_gl_stream_map(&gl->api, &gl->stream, bytes, &gl->pass_offset);
    if (!vertices) {
        return false;
    }
    mote_world_write_vertices(world, vertices, bytes);
    gl->counters.vertex_bytes += bytes;
    return mote_gl_stream_unmap(&gl->api, &gl->stream, bytes, gl->pass_offset);
}

static bool upload_pass(mote_gl *gl, mote_world *world, mote_report *report) {
    mote_draw_pass *pass = &gl->pass;
    if (!upload_vertices(gl, world)) {
        return gl->stream.mode == MOTE_GL_STREAM_COPY
                   ? mote_fail_memory(report)
                   : mote_fail(report, MOTE_ERROR_RENDERER,
                               "the GPU has no memory for the vertices; set a particle budget");
    }
    bool complete = mote_pass_record(pass, world, &gl->textures, report);
    if (pass->ready && draws_materials(gl) && mote_world_material_count(world) > 0) {
        complete &= mote_gl_record_materials(gl, world, report);
    }
    for (size_t i = 0; pass->ready && i < pass->list.batch_count; i++) {
        const mote_batch *batch = &pass->commands[i].batch;
        pass->ready =
            mote_gl_features_of(&gl->materials, i) != 0 ||
            mote_gl_pipeline_reserve(&gl->api, &gl->pipelines[batch->layout], batch->quad_count, &gl->allocator) ||
            mote_fail_memory(report);
    }
    return complete && pass->ready;
}

// Its pipeline is bound.
static void draw_plain_batch(mote_gl *gl, const mote_gl_pipeline *pipeline, const mote_draw_command *command) {
    const mote_gl_api *api = &gl->api;
    const mote_batch *batch = &command->batch;
    const mote_page_info *page = &command->page;
    api->BindTexture(GL_TEXTURE_2D, (GLuint)(uintptr_t)page->texture);
    api->BindSampler(0, gl->samplers[mote_gl_sampler_for(gl, page, batch->filter)]);
    api->Uniform2f(pipeline->half_texel, 0.5f / (float)page->width, 0.5f / (float)page->height);
    api->Uniform1i(pipeline->conversion, batch->premultiplied - page->premultiplied);
    mote_gl_set_srgb_mode(api, pipeline->srgb_mode, gl->target_encodes_srgb, batch->source);
    mote_gl_set_batch_blend(api, batch);
    mote_gl_pipeline_draw(api, pipeline, gl->pass_offset + batch->offset, batch->quad_count);
    gl->counters.draw_calls++;
}

static void draw_colors(mote_gl *gl, size_t first, size_t end) {
    const mote_gl_pipeline *bound = NULL;
    for (size_t i = first; i < end; i++) {
        const mote_draw_command *command = &gl->pass.commands[i];
        const uint32_t features = mote_gl_features_of(&gl->materials, i);
        if (!command->page.texture || (features & MOTE_DISTORTS)) {
            continue;
        }
        if (features != 0) {
            mote_gl_draw_materials(gl, i, 1, features, (mote_gl_output){.kind = MOTE_GL_COLOR});
            bound = NULL;
            continue;
        }
        if (bound != &gl->pipelines[command->batch.layout]) {
            bound = &gl->pipelines[command->batch.layout];
            mote_gl_pipeline_bind(&gl->api, bound, &gl->pass.view);
        }
        draw_plain_batch(gl, bound, command);
    }
}

// All the distortion is applied where the last of it stands, and all the glow at the end.
static bool draw_with_screen_passes(mote_gl *gl, size_t first, size_t end, uint32_t features, mote_report *report) {
    const mote_gl_screen screen = mote_gl_screen_read(&gl->api);
    if (screen.viewport.width <= 0 || screen.viewport.height <= 0) {
        return true;
    }
    size_t distorted = end;
    while (distorted > first && !(mote_gl_features_of(&gl->materials, distorted - 1) & MOTE_DISTORTS)) {
        distorted--;
    }
    draw_colors(gl, first, distorted);
    const bool complete = distorted == first || mote_gl_draw_distortion(gl, &screen, first, distorted - first, report);
    draw_colors(gl, distorted, end);
    return (!(features & MOTE_GLOWS) || mote_gl_draw_glow(gl, &screen, first, end - first, report)) && complete;
}

static bool draw_range(mote_gl *gl, size_t first, size_t count, mote_report *report) {
    if (!gl->reset_state || !gl->target_known) {
        gl->target_encodes_srgb = mote_gl_target_encodes_srgb(&gl->api);
        gl->target_known = true;
    }
    gl->api.BindBuffer(GL_ARRAY_BUFFER, gl->stream.buffer);
    uint32_t features = 0;
    for (size_t i = first; i < first + count; i++) {
        features |= mote_gl_features_of(&gl->materials, i);
    }
    if (features == 0) {
        draw_colors(gl, first, first + count);
        return true;
    }
    const mote_gl_unit_state units = mote_gl_units_begin(&gl->api, gl->reset_state);
    bool complete = true;
    if (features & (MOTE_DISTORTS | MOTE_GLOWS)) {
        complete = draw_with_screen_passes(gl, first, first + count, features, report);
    } else {
        draw_colors(gl, first, first + count);
    }
    mote_gl_units_end(&gl->api, &units);
    return complete;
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
            complete &= draw_range(gl, 0, gl->pass.list.batch_count, report);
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
    if (count == 0) {
        return true;
    }
    mote_gl_state host = mote_gl_state_begin(&gl->api, gl->reset_state);
    const bool complete = draw_range(gl, first, count, report);
    mote_gl_state_end(&gl->api, &host);
    return complete;
}

bool mote_gl_draw_with(mote_gl *gl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    return prepare(gl, world, options, true, report);
}

bool mote_gl_draw(mote_gl *gl, mote_world *world, const mote_transform *view) {
    mote_draw_options options = {.size = sizeof options, .view = view, .layout = MOTE_LAYOUT_COMPACT};
    return mote_gl_draw_with(gl, world, &options, NULL);
}
