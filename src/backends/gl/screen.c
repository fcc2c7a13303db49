#include "backends/gl/screen.h"

#include "backends/gl/program.h"
#include "backends/gl/renderer.h"
#include "backends/gl/state.h"
#include "base/report.h"

#include <shaders.h>

static mote_gl_rect read_rect(const mote_gl_api *api, GLenum name) {
    GLint values[4] = {0};
    api->GetIntegerv(name, values);
    return (mote_gl_rect){values[0], values[1], values[2], values[3]};
}

mote_gl_screen mote_gl_screen_read(const mote_gl_api *api) {
    return (mote_gl_screen){
        .draw_framebuffer = mote_gl_integer(api, GL_DRAW_FRAMEBUFFER_BINDING),
        .read_framebuffer = mote_gl_integer(api, GL_READ_FRAMEBUFFER_BINDING),
        .viewport = read_rect(api, GL_VIEWPORT),
        .scissor = read_rect(api, GL_SCISSOR_BOX),
        .stencil_masks = {mote_gl_integer(api, GL_STENCIL_WRITEMASK), mote_gl_integer(api, GL_STENCIL_BACK_WRITEMASK)},
        .scissors = api->IsEnabled(GL_SCISSOR_TEST),
    };
}

void mote_gl_screen_return(const mote_gl_api *api, const mote_gl_screen *screen) {
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)screen->draw_framebuffer);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)screen->read_framebuffer);
    api->Viewport(screen->viewport.x, screen->viewport.y, screen->viewport.width, screen->viewport.height);
    api->Scissor(screen->scissor.x, screen->scissor.y, screen->scissor.width, screen->scissor.height);
    (screen->scissors ? api->Enable : api->Disable)(GL_SCISSOR_TEST);
}

// So that a window that is being dragged larger does not need new ones on every frame.
static GLint grown_side(const mote_gl *gl, GLint present, int needed) {
    const int step = 64;
    return MOTE_MAX(present, MOTE_MIN((needed + step - 1) / step * step, gl->max_texture_size));
}

static bool allocate_target(const mote_gl *gl, mote_gl_target *target, mote_gl_format format, int width, int height) {
    const mote_gl_api *api = &gl->api;
    if (target->storage == format.storage && target->width >= width && target->height >= height) {
        return true;
    }
    if (width > gl->max_texture_size || height > gl->max_texture_size) {
        return false;
    }
    mote_gl_target made = {.storage = format.storage,
                           .width = grown_side(gl, target->width, width),
                           .height = grown_side(gl, target->height, height)};
    mote_gl_target_destroy(api, target);
    api->GenTextures(1, &made.texture);
    api->BindTexture(GL_TEXTURE_2D, made.texture);
    const mote_gl_unpack_state host = mote_gl_unpack_begin(api, gl->reset_state);
    api->TexImage2D(GL_TEXTURE_2D, 0, made.storage, made.width, made.height, 0, format.channels, format.type, NULL);
    mote_gl_unpack_end(api, &host);
    api->GenFramebuffers(1, &made.framebuffer);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, made.framebuffer);
    api->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, made.texture, 0);
    *target = made;
    if (api->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        mote_gl_target_destroy(api, target);
    }
    return target->texture != 0;
}

bool mote_gl_target_reserve(const mote_gl *gl, mote_gl_target *target, mote_gl_format format, int width, int height,
                            mote_report *report) {
    return allocate_target(gl, target, format, width, height) ||
           mote_fail(report, MOTE_ERROR_RENDERER,
                     "the GPU cannot make a target of %d x %d for glow or distortion; use a smaller viewport", width,
                     height);
}

bool mote_gl_target_reserve_precise(const mote_gl *gl, mote_gl_target *target, int width, int height,
                                    mote_report *report) {
    const mote_gl_format halves = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT}, bytes = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    return (target->storage != GL_RGBA8 && allocate_target(gl, target, halves, width, height)) ||
           mote_gl_target_reserve(gl, target, bytes, width, height, report);
}

void mote_gl_target_destroy(const mote_gl_api *api, mote_gl_target *target) {
    api->DeleteFramebuffers(1, &target->framebuffer);
    api->DeleteTextures(1, &target->texture);
    *target = (mote_gl_target){0};
}

void mote_gl_target_bind(const mote_gl_api *api, const mote_gl_target *target, int width, int height) {
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    api->Viewport(0, 0, width, height);
    api->Scissor(0, 0, width, height);
    api->Enable(GL_SCISSOR_TEST);
}

void mote_gl_target_bind_cleared(const mote_gl_api *api, const mote_gl_target *target, int width, int height) {
    mote_gl_target_bind(api, target, width, height);
    api->ClearBufferfv(GL_COLOR, 0, (const GLfloat[]){0, 0, 0, 0});
}

bool mote_gl_screen_program_build(const mote_gl_api *api, mote_gl_screen_program *program, const char *body,
                                  bool undoes_srgb, mote_report *report) {
    if (program->program) {
        return true;
    }
    const mote_gl_program_source source = {
        .vertex = {.body = screen_vert}, .fragment = {{screen_frag}, body}, .undoes_srgb = undoes_srgb};
    const GLuint name = mote_gl_build_program(api, &source, report);
    if (!name) {
        return false;
    }
    *program = (mote_gl_screen_program){
        .program = name,
        .bounds = api->GetUniformLocation(name, "bounds"),
        .origin = api->GetUniformLocation(name, "origin"),
        .amounts = api->GetUniformLocation(name, "amounts"),
        .second_source = api->GetUniformLocation(name, "second_source"),
        .srgb_mode = api->GetUniformLocation(name, "mote_srgb_mode"),
    };
    api->GenVertexArrays(1, &program->vertex_array);
    return true;
}

void mote_gl_screen_program_destroy(const mote_gl_api *api, mote_gl_screen_program *program) {
    api->DeleteProgram(program->program);
    api->DeleteVertexArrays(1, &program->vertex_array);
    *program = (mote_gl_screen_program){0};
}

static void set_stencil_masks(const mote_gl_api *api, const GLint masks[2]) {
    api->StencilMaskSeparate(GL_FRONT, (GLuint)masks[0]);
    api->StencilMaskSeparate(GL_BACK, (GLuint)masks[1]);
}

void mote_gl_run_screen_pass(mote_gl *gl, const mote_gl_screen_pass *pass) {
    const mote_gl_api *api = &gl->api;
    const mote_gl_screen_program *program = pass->program;
    const mote_gl_screen *screen = pass->screen;
    const mote_gl_rect bounds = pass->bounds, viewport = screen ? screen->viewport : (mote_gl_rect){0};
    api->UseProgram(program->program);
    api->BindVertexArray(program->vertex_array);
    if (pass->second_source) {
        mote_gl_bind_texture(api, 1, pass->second_source->texture, gl->samplers[MOTE_FILTER_NEAREST]);
        api->Uniform1i(program->second_source, 1);
    }
    mote_gl_bind_texture(api, 0, pass->source->texture, gl->samplers[MOTE_FILTER_LINEAR]);
    api->Uniform4fv(program->bounds, 1,
                    (const GLfloat[]){(float)bounds.x, (float)bounds.y, (float)(bounds.x + bounds.width),
                                      (float)(bounds.y + bounds.height)});
    api->Uniform2f(program->origin, (float)viewport.x, (float)viewport.y);
    api->Uniform4fv(program->amounts, 1, pass->amounts);
    mote_gl_set_srgb_mode(api, program->srgb_mode, screen && gl->target_encodes_srgb, MOTE_FACTOR_ONE);
    mote_gl_set_blend_factors(api, pass->blend);
    if (screen) {
        mote_gl_screen_return(api, screen);
        // The host's stencil operations are meant for particles, and not for the whole viewport.
        set_stencil_masks(api, (const GLint[]){0, 0});
    }
    api->DrawArrays(GL_TRIANGLES, 0, 3);
    gl->counters.draw_calls++;
    if (screen) {
        set_stencil_masks(api, screen->stencil_masks);
    }
}
