#include "backends/gl/state.h"

#include "backends/pass.h"
#include "base/memory.h"

typedef struct capability {
    GLenum name;
    bool desktop_only;
} capability;

// All must be off. The first is, because effects are blended as written.
static const capability capabilities[] = {
    {GL_FRAMEBUFFER_SRGB, true},
    {GL_DEPTH_TEST, false},
    {GL_CULL_FACE, false},
    {GL_RASTERIZER_DISCARD, false},
    {GL_SAMPLE_ALPHA_TO_COVERAGE, false},
    {GL_SAMPLE_COVERAGE, false},
    {GL_SAMPLE_ALPHA_TO_ONE, true},
    {GL_COLOR_LOGIC_OP, true},
    {GL_PRIMITIVE_RESTART, true},
    {GL_POLYGON_SMOOTH, true},
    {GL_CLIP_DISTANCE0, true},
    {GL_CLIP_DISTANCE1, true},
    {GL_CLIP_DISTANCE2, true},
    {GL_CLIP_DISTANCE3, true},
    {GL_CLIP_DISTANCE4, true},
    {GL_CLIP_DISTANCE5, true},
    {GL_CLIP_DISTANCE6, true},
    {GL_CLIP_DISTANCE7, true},
};

enum {
    SRGB_BIT = 1 << 0
};

static bool has_capability(const mote_gl_api *api, capability which) {
    if (which.name == GL_FRAMEBUFFER_SRGB) {
        return api->controls_srgb;
    }
    return !which.desktop_only || !api->is_es;
}

static mote_gl_state initial_state(const mote_gl_api *api) {
    return (mote_gl_state){
        .active_texture = GL_TEXTURE0,
        .blend_factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
        .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
        .polygon_mode = {GL_FILL, GL_FILL},
        .color_mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE},
        .enabled = api->controls_srgb && api->is_es ? SRGB_BIT : 0,
    };
}

// Queries with no index answer for the first draw buffer.
static mote_gl_state read_state(const mote_gl_api *api) {
    mote_gl_state state = {
        .program = mote_gl_integer(api, GL_CURRENT_PROGRAM),
        .vertex_array = mote_gl_integer(api, GL_VERTEX_ARRAY_BINDING),
        .array_buffer = mote_gl_integer(api, GL_ARRAY_BUFFER_BINDING),
        .active_texture = mote_gl_integer(api, GL_ACTIVE_TEXTURE),
        .blend_factors = {mote_gl_integer(api, GL_BLEND_SRC_RGB), mote_gl_integer(api, GL_BLEND_DST_RGB),
                          mote_gl_integer(api, GL_BLEND_SRC_ALPHA), mote_gl_integer(api, GL_BLEND_DST_ALPHA)},
        .blend_equations = {mote_gl_integer(api, GL_BLEND_EQUATION_RGB), mote_gl_integer(api, GL_BLEND_EQUATION_ALPHA)},
        .blend = api->IsEnabled(GL_BLEND),
    };
    api->ActiveTexture(GL_TEXTURE0);
    state.texture = mote_gl_integer(api, GL_TEXTURE_BINDING_2D);
    state.sampler = mote_gl_integer(api, GL_SAMPLER_BINDING);
    api->GetBooleanv(GL_COLOR_WRITEMASK, state.color_mask);
    for (size_t i = 0; i < MOTE_COUNT_OF(capabilities); i++) {
        if (has_capability(api, capabilities[i]) && api->IsEnabled(capabilities[i].name)) {
            state.enabled |= 1u << i;
        }
    }
    if (!api->is_es) {
        api->GetIntegerv(GL_POLYGON_MODE, state.polygon_mode);
    }
    return state;
}

void mote_gl_set_blend_factors(const mote_gl_api *api, const GLint factors[4]) {
    if (api->BlendFuncSeparatei) {
        api->BlendFuncSeparatei(0, (GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2], (GLenum)factors[3]);
    } else {
        api->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2], (GLenum)factors[3]);
    }
}

void mote_gl_set_batch_blend(const mote_gl_api *api, const mote_batch *batch) {
    static const GLint factors[] = {
        [MOTE_FACTOR_ZERO] = GL_ZERO,           [MOTE_FACTOR_ONE] = GL_ONE,
        [MOTE_FACTOR_SRC_COLOR] = GL_SRC_COLOR, [MOTE_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [MOTE_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA, [MOTE_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [MOTE_FACTOR_DST_COLOR] = GL_DST_COLOR, [MOTE_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
    };
    const bool covers = mote_batch_covers(batch);
    mote_gl_set_blend_factors(api,
                              (const GLint[]){factors[batch->source], factors[batch->destination],
                                              covers ? GL_ONE : GL_ZERO, covers ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE});
}

// The calls with no index would overwrite the host's other draw buffers too.
static void set_output(const mote_gl_api *api, const mote_gl_state *state) {
    const GLboolean *mask = state->color_mask;
    if (api->Enablei) {
        (state->blend ? api->Enablei : api->Disablei)(GL_BLEND, 0);
        api->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        (state->blend ? api->Enable : api->Disable)(GL_BLEND);
        api->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    }
    if (api->BlendEquationSeparatei) {
        api->BlendEquationSeparatei(0, (GLenum)state->blend_equations[0], (GLenum)state->blend_equations[1]);
    } else {
        api->BlendEquationSeparate((GLenum)state->blend_equations[0], (GLenum)state->blend_equations[1]);
    }
}

// A core context has one mode for both faces, and may report it once.
static void set_polygon_mode(const mote_gl_api *api, const GLint mode[2]) {
    if (api->is_es) {
        return;
    }
    if (mode[1] == mode[0] || mode[1] == 0) {
        api->PolygonMode(GL_FRONT_AND_BACK, (GLenum)mode[0]);
    } else {
        api->PolygonMode(GL_FRONT, (GLenum)mode[0]);
        api->PolygonMode(GL_BACK, (GLenum)mode[1]);
    }
}

static void set_capabilities(const mote_gl_api *api, uint32_t bits, void(MOTE_GL_CALL *set)(GLenum)) {
    for (size_t i = 0; i < MOTE_COUNT_OF(capabilities); i++) {
        if (bits & 1u << i && has_capability(api, capabilities[i])) {
            set(capabilities[i].name);
        }
    }
}

mote_gl_state mote_gl_state_begin(const mote_gl_api *api, bool reset) {
    mote_gl_state ours = initial_state(api);
    mote_gl_state host = reset ? ours : read_state(api);
    ours.blend = GL_TRUE;
    api->ActiveTexture(GL_TEXTURE0);
    set_output(api, &ours);
    set_polygon_mode(api, ours.polygon_mode);
    set_capabilities(api, reset ? UINT32_MAX : host.enabled, api->Disable);
    return host;
}

void mote_gl_state_end(const mote_gl_api *api, const mote_gl_state *host) {
    set_capabilities(api, host->enabled, api->Enable);
    set_polygon_mode(api, host->polygon_mode);
    set_output(api, host);
    mote_gl_set_blend_factors(api, host->blend_factors);

    api->BindSampler(0, (GLuint)host->sampler);
    api->BindTexture(GL_TEXTURE_2D, (GLuint)host->texture);
    api->ActiveTexture((GLenum)host->active_texture);
    api->BindVertexArray((GLuint)host->vertex_array);
    api->BindBuffer(GL_ARRAY_BUFFER, (GLuint)host->array_buffer);
    // A program that the host deleted while it was in use has gone by now.
    api->UseProgram(host->program && api->IsProgram((GLuint)host->program) ? (GLuint)host->program : 0);
}

void mote_gl_bind_texture(const mote_gl_api *api, GLuint unit, GLuint texture, GLuint sampler) {
    api->ActiveTexture(GL_TEXTURE0 + unit);
    api->BindTexture(GL_TEXTURE_2D, texture);
    api->BindSampler(unit, sampler);
}

mote_gl_unit_state mote_gl_units_begin(const mote_gl_api *api, bool reset) {
    mote_gl_unit_state host = {0};
    for (GLuint n = 0; !reset && n < MOTE_GL_EXTRA_UNITS; n++) {
        api->ActiveTexture(GL_TEXTURE0 + 1 + n);
        host.textures[n] = mote_gl_integer(api, GL_TEXTURE_BINDING_2D);
        host.samplers[n] = mote_gl_integer(api, GL_SAMPLER_BINDING);
    }
    api->ActiveTexture(GL_TEXTURE0);
    return host;
}

void mote_gl_units_end(const mote_gl_api *api, const mote_gl_unit_state *host) {
    for (GLuint n = 0; n < MOTE_GL_EXTRA_UNITS; n++) {
        mote_gl_bind_texture(api, 1 + n, (GLuint)host->textures[n], (GLuint)host->samplers[n]);
    }
    api->ActiveTexture(GL_TEXTURE0);
}

GLint mote_gl_attachment_parameter(const mote_gl_api *api, GLint attachment, GLenum name) {
    GLint value = GL_NONE;
    api->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, (GLenum)attachment, name, &value);
    return value;
}

bool mote_gl_has_attachment(const mote_gl_api *api, GLint attachment) {
    return attachment != GL_NONE &&
           mote_gl_attachment_parameter(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

bool mote_gl_target_encodes_srgb(const mote_gl_api *api) {
    GLint attachment = api->controls_srgb ? GL_NONE : mote_gl_integer(api, GL_DRAW_BUFFER0);
    return mote_gl_has_attachment(api, attachment) &&
           mote_gl_attachment_parameter(api, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB;
}

static const GLenum unpack_names[6] = {GL_UNPACK_ALIGNMENT,    GL_UNPACK_ROW_LENGTH,
                                       GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_PIXELS,
                                       GL_UNPACK_FLIP_Y_WEBGL, GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL};

static size_t unpack_count(const mote_gl_api *api) {
    return api->is_webgl ? 6 : 4;
}

static void set_unpack_state(const mote_gl_api *api, const mote_gl_unpack_state *state) {
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)state->buffer);
    for (size_t i = 0; i < unpack_count(api); i++) {
        api->PixelStorei(unpack_names[i], state->settings[i]);
    }
}

mote_gl_unpack_state mote_gl_unpack_begin(const mote_gl_api *api, bool reset) {
    const mote_gl_unpack_state initial = {.settings = {4, 0, 0, 0}};
    mote_gl_unpack_state host = initial;
    if (!reset) {
        host.buffer = mote_gl_integer(api, GL_PIXEL_UNPACK_BUFFER_BINDING);
        for (size_t i = 0; i < unpack_count(api); i++) {
            host.settings[i] = mote_gl_integer(api, unpack_names[i]);
        }
    }
    set_unpack_state(api, &initial);
    return host;
}

void mote_gl_unpack_end(const mote_gl_api *api, const mote_gl_unpack_state *host) {
    set_unpack_state(api, host);
}
