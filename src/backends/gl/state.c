#include "backends/gl/state.h"

#include "base/memory.h"

typedef struct gl_switch {
    GLenum name;
    bool desktop_only;
} gl_switch;

// All must be off.
static const gl_switch switches[] = {
    {GL_DEPTH_TEST, false},         {GL_CULL_FACE, false},
    {GL_RASTERIZER_DISCARD, false}, {GL_SAMPLE_ALPHA_TO_COVERAGE, false},
    {GL_SAMPLE_COVERAGE, false},    {GL_SAMPLE_ALPHA_TO_ONE, true},
    {GL_COLOR_LOGIC_OP, true},      {GL_PRIMITIVE_RESTART, true},
    {GL_POLYGON_SMOOTH, true},      {GL_FRAMEBUFFER_SRGB, true}, // effects are blended as written
    {GL_CLIP_DISTANCE0, true},      {GL_CLIP_DISTANCE1, true},
    {GL_CLIP_DISTANCE2, true},      {GL_CLIP_DISTANCE3, true},
    {GL_CLIP_DISTANCE4, true},      {GL_CLIP_DISTANCE5, true},
    {GL_CLIP_DISTANCE6, true},      {GL_CLIP_DISTANCE7, true},
};

static const GLenum blend_factor_names[4] = {GL_BLEND_SRC_RGB, GL_BLEND_DST_RGB, GL_BLEND_SRC_ALPHA,
                                             GL_BLEND_DST_ALPHA};

// Desktop GL keeps these for each draw buffer, and only the first is ours.
static void set_output(const mote_gl_api *api, GLboolean blend, const GLboolean mask[4]) {
    if (mote_gl_is_es(api)) {
        (blend ? api->Enable : api->Disable)(GL_BLEND);
        api->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    } else {
        (blend ? api->Enablei : api->Disablei)(GL_BLEND, 0);
        api->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    }
}

// A core context has one mode for both faces, and may report it once.
static void set_polygon_mode(const mote_gl_api *api, GLint front, GLint back) {
    if (back == front || back == 0) {
        api->PolygonMode(GL_FRONT_AND_BACK, (GLenum)front);
    } else {
        api->PolygonMode(GL_FRONT, (GLenum)front);
        api->PolygonMode(GL_BACK, (GLenum)back);
    }
}

void mote_gl_state_borrow(const mote_gl_api *api, mote_gl_state *state) {
    *state = (mote_gl_state){
        .program = mote_gl_integer(api, GL_CURRENT_PROGRAM),
        .vertex_array = mote_gl_integer(api, GL_VERTEX_ARRAY_BINDING),
        .array_buffer = mote_gl_integer(api, GL_ARRAY_BUFFER_BINDING),
        .active_texture = mote_gl_integer(api, GL_ACTIVE_TEXTURE),
        .blend_equations = {mote_gl_integer(api, GL_BLEND_EQUATION_RGB), mote_gl_integer(api, GL_BLEND_EQUATION_ALPHA)},
        .blend = api->IsEnabled(GL_BLEND),
    };
    api->ActiveTexture(GL_TEXTURE0);
    state->texture = mote_gl_integer(api, GL_TEXTURE_BINDING_2D);
    state->sampler = mote_gl_integer(api, GL_SAMPLER_BINDING);

    for (size_t i = 0; i < MOTE_COUNT_OF(blend_factor_names); i++) {
        state->blend_factors[i] = mote_gl_integer(api, blend_factor_names[i]);
    }
    api->BlendEquation(GL_FUNC_ADD);
    api->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    set_output(api, GL_TRUE, (const GLboolean[]){GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});

    for (size_t i = 0; i < MOTE_COUNT_OF(switches); i++) {
        if (!(switches[i].desktop_only && mote_gl_is_es(api)) && api->IsEnabled(switches[i].name)) {
            state->disabled |= 1u << i;
            api->Disable(switches[i].name);
        }
    }
    if (!mote_gl_is_es(api)) {
        api->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
        set_polygon_mode(api, GL_FILL, GL_FILL);
    }
}

void mote_gl_state_restore(const mote_gl_api *api, const mote_gl_state *state) {
    if (!mote_gl_is_es(api)) {
        set_polygon_mode(api, state->polygon_mode[0], state->polygon_mode[1]);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(switches); i++) {
        if (state->disabled & 1u << i) {
            api->Enable(switches[i].name);
        }
    }
    const GLint *factors = state->blend_factors;
    set_output(api, state->blend, state->color_mask);
    api->BlendFuncSeparate((GLenum)factors[0], (GLenum)factors[1], (GLenum)factors[2], (GLenum)factors[3]);
    api->BlendEquationSeparate((GLenum)state->blend_equations[0], (GLenum)state->blend_equations[1]);

    api->BindSampler(0, (GLuint)state->sampler);
    api->BindTexture(GL_TEXTURE_2D, (GLuint)state->texture);
    api->ActiveTexture((GLenum)state->active_texture);
    api->BindVertexArray((GLuint)state->vertex_array);
    api->BindBuffer(GL_ARRAY_BUFFER, (GLuint)state->array_buffer);
    // A program that the host deleted while it was in use has gone by now.
    api->UseProgram(api->IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
}

void mote_gl_set_pixels(const mote_gl_api *api, int width, int height, const uint8_t *pixels) {
    static const GLenum names[] = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                   GL_UNPACK_SKIP_PIXELS};
    GLint values[MOTE_COUNT_OF(names)];
    GLint buffer = mote_gl_integer(api, GL_PIXEL_UNPACK_BUFFER_BINDING);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        values[i] = mote_gl_integer(api, names[i]);
        api->PixelStorei(names[i], names[i] == GL_UNPACK_ALIGNMENT ? 4 : 0);
    }

    api->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);

    for (size_t i = 0; i < MOTE_COUNT_OF(names); i++) {
        api->PixelStorei(names[i], values[i]);
    }
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (GLuint)buffer);
}
