#include "backends/gl/program.h"

#include "base/report.h"

#include <shaders.h>
#include <string.h>

static bool fail_with_log(mote_report *report, const char *what, char *log) {
    for (char *newline = strchr(log, '\n'); newline; newline = strchr(newline, '\n')) {
        *newline = ' ';
    }
    return mote_fail(report, MOTE_ERROR_RENDERER, "%s: %s", what, log);
}

static bool attach_shader(const mote_gl_api *api, GLuint program, GLenum stage, const mote_gl_program_source *whole,
                          mote_report *report) {
    const mote_gl_source *source = stage == GL_VERTEX_SHADER ? &whole->vertex : &whole->fragment;
    const char *version =
        api->is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n" : "#version 330 core\n";
    // Multisampling shades pixels whose centres are outside the quad, and far out on the page when it is minified.
    const char *sampling = whole->mipmaps ? "#define MOTE_UV_SAMPLING centroid\n" : "#define MOTE_UV_SAMPLING\n";
    // The epilogue is the real main, and calls the body's as mote_main.
    const bool has_epilogue = stage == GL_FRAGMENT_SHADER && whole->undoes_srgb && !api->controls_srgb;
    const char *parts[MOTE_GL_PRELUDES + 7] = {version, sampling, has_epilogue ? "#define main mote_main\n" : ""};
    GLsizei count = 3;
    for (int n = 0; n < MOTE_GL_PRELUDES; n++) {
        parts[count++] = source->preludes[n] ? source->preludes[n] : "";
    }
    parts[count++] = "#line 1\n";
    parts[count++] = source->body;
    parts[count++] = "\n";
    parts[count++] = has_epilogue ? srgb_frag : "";
    GLuint shader = api->CreateShader(stage);
    api->ShaderSource(shader, count, parts, NULL);
    api->CompileShader(shader);
    api->AttachShader(program, shader);

    GLint compiled = GL_FALSE;
    char log[sizeof report->error] = "";
    api->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    api->GetShaderInfoLog(shader, sizeof log, NULL, log);
    api->DeleteShader(shader);
    return compiled || fail_with_log(report,
                                     stage == GL_VERTEX_SHADER ? "the vertex shader does not compile"
                                                               : "the fragment shader does not compile",
                                     log);
}

static bool link_program(const mote_gl_api *api, GLuint program, mote_report *report) {
    GLint linked = GL_FALSE;
    char log[sizeof report->error] = "";
    api->LinkProgram(program);
    api->GetProgramiv(program, GL_LINK_STATUS, &linked);
    api->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail_with_log(report, "the shaders do not link", log);
}

GLuint mote_gl_build_program(const mote_gl_api *api, const mote_gl_program_source *source, mote_report *report) {
    GLuint program = api->CreateProgram();
    if (attach_shader(api, program, GL_VERTEX_SHADER, source, report) &&
        attach_shader(api, program, GL_FRAGMENT_SHADER, source, report) && link_program(api, program, report)) {
        return program;
    }
    api->DeleteProgram(program);
    return 0;
}
