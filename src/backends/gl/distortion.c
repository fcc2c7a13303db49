#include "backends/gl/distortion.h"

#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "base/memory.h"

#include <shaders.h>

typedef struct color_format {
    GLint red_bits, alpha_bits;
    bool is_float;
    mote_gl_format format;
} color_format;

// ES copies only between like formats, and so does GL from a multisampled framebuffer.
static const color_format color_formats[] = {
    {8, 8, false, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}},
    {8, 0, false, {GL_RGB8, GL_RGB, GL_UNSIGNED_BYTE}},
    {5, 0, false, {GL_RGB565, GL_RGB, GL_UNSIGNED_SHORT_5_6_5}},
    {5, 1, false, {GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1}},
    {4, 4, false, {GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4}},
    {10, 2, false, {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV}},
    {16, 16, false, {GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT}},
    {11, 0, true, {GL_R11F_G11F_B10F, GL_RGB, GL_HALF_FLOAT}},
    {16, 0, true, {GL_RGB16F, GL_RGB, GL_HALF_FLOAT}},
    {16, 16, true, {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}},
    {32, 32, true, {GL_RGBA32F, GL_RGBA, GL_FLOAT}},
};

// Desktop GL names a window's buffers by eye.
static GLint attachment_of(const mote_gl_api *api, GLint buffer) {
    return api->is_es ? buffer : buffer == GL_BACK ? GL_BACK_LEFT : buffer == GL_FRONT ? GL_FRONT_LEFT : buffer;
}

static mote_gl_format format_of(const mote_gl_api *api, GLint attachment) {
    const GLint red = mote_gl_attachment_parameter(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    const GLint alpha = mote_gl_attachment_parameter(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE);
    const GLint type = mote_gl_attachment_parameter(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    if (mote_gl_attachment_parameter(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB) {
        return (mote_gl_format){GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
    }
    for (const color_format *known = color_formats; known < color_formats + MOTE_COUNT_OF(color_formats); known++) {
        if (known->red_bits == red && known->alpha_bits == alpha && known->is_float == (type == GL_FLOAT)) {
            return known->format;
        }
    }
    return color_formats[0].format;
}

// To the same place in the copy, as resolving samples demands.
static void copy_screen(const mote_gl *gl, const mote_gl_screen *screen, GLint buffer, mote_gl_rect area) {
    const mote_gl_api *api = &gl->api;
    const GLint right = area.x + area.width, top = area.y + area.height;
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)screen->draw_framebuffer);
    const GLint read_buffer = mote_gl_integer(api, GL_READ_BUFFER);
    api->ReadBuffer((GLenum)buffer);
    if (screen->draw_framebuffer != 0) {
        mote_gl_target_bind(api, &gl->distortion.copy, right, top);
        api->BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    } else {
        // A window's channels may be in an order that no texture has, and this call alone resolves it all the same.
        api->BindTexture(GL_TEXTURE_2D, gl->distortion.copy.texture);
        api->CopyTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.x, area.y, area.width, area.height);
    }
    api->ReadBuffer((GLenum)read_buffer);
}

// Returns the pixels that a stored 1 stands for.
static float draw_offsets(mote_gl *gl, mote_gl_rect viewport, size_t first, size_t count) {
    const mote_gl_target *offsets = &gl->distortion.offsets;
    const float width = (float)viewport.width, height = (float)viewport.height;
    const float range = offsets->storage == GL_RGBA8 ? MOTE_MAX(height / 16, 32) : 1;
    mote_gl_target_bind_cleared(&gl->api, offsets, viewport.width, viewport.height);
    mote_gl_set_blend_factors(&gl->api, (const GLint[]){GL_ONE, GL_ONE, GL_ONE, GL_ONE});
    mote_gl_draw_materials(gl, first, count, MOTE_DISTORTS,
                           (mote_gl_output){MOTE_GL_OFFSETS, width / 2 / range, height / 2 / range});
    return range;
}

bool mote_gl_draw_distortion(mote_gl *gl, const mote_gl_screen *screen, size_t first, size_t count,
                             mote_report *report) {
    const mote_gl_api *api = &gl->api;
    mote_gl_distortion *distortion = &gl->distortion;
    const mote_gl_rect viewport = screen->viewport;
    const GLint left = MOTE_MAX(viewport.x, 0), right = viewport.x + viewport.width;
    const GLint bottom = MOTE_MAX(viewport.y, 0), top = viewport.y + viewport.height;
    const GLint buffer = mote_gl_integer(api, GL_DRAW_BUFFER0), attachment = attachment_of(api, buffer);
    if (right <= left || top <= bottom || !mote_gl_has_attachment(api, attachment)) {
        return true;
    }
    const mote_gl_format format = format_of(api, attachment);
    if (!mote_gl_screen_program_build(api, &distortion->program, distort_frag, false, report) ||
        !mote_gl_target_reserve(gl, &distortion->copy, format, right, top, report) ||
        !mote_gl_target_reserve_precise(gl, &distortion->offsets, viewport.width, viewport.height, report)) {
        mote_gl_screen_return(api, screen);
        return false;
    }
    const mote_gl_rect area = {left, bottom, right - left, top - bottom};
    copy_screen(gl, screen, buffer, area);
    const float range = draw_offsets(gl, viewport, first, count);
    const bool encodes = format.storage == GL_SRGB8_ALPHA8 && !gl->target_encodes_srgb;
    mote_gl_run_screen_pass(gl, &(mote_gl_screen_pass){.program = &distortion->program,
                                                       .source = &distortion->copy,
                                                       .second_source = &distortion->offsets,
                                                       .bounds = area,
                                                       .amounts = {range, encodes},
                                                       .blend = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
                                                       .screen = screen});
    return true;
}

void mote_gl_distortion_destroy(const mote_gl_api *api, mote_gl_distortion *distortion) {
    mote_gl_screen_program_destroy(api, &distortion->program);
    mote_gl_target_destroy(api, &distortion->offsets);
    mote_gl_target_destroy(api, &distortion->copy);
}
