#include "batcher.h"

#include <glad/gl.h>

static void attach_shader(GLuint program, GLenum stage, const char *body) {
    const char *source[] = {"#version 330 core\n", body};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static void describe_attribute(GLuint index, GLenum type, size_t offset) {
    glEnableVertexAttribArray(index);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer
    glVertexAttribPointer(index, 4, type, GL_TRUE, sizeof(sprite_vertex), (const void *)offset);
}

bool batcher_create(batcher *sprites) {
    art_paint(&sprites->art);
    glGenTextures(1, &sprites->texture);
    glBindTexture(GL_TEXTURE_2D, sprites->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SHEET_WIDTH, CELL_HEIGHT, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 sprites->art.pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);

    glGenVertexArrays(1, &sprites->vertex_array);
    glBindVertexArray(sprites->vertex_array);
    glGenBuffers(1, &sprites->buffer);
    glBindBuffer(GL_ARRAY_BUFFER, sprites->buffer);
    describe_attribute(0, GL_FLOAT, offsetof(sprite_vertex, x));
    describe_attribute(1, GL_UNSIGNED_BYTE, offsetof(sprite_vertex, color));
    sprites->vertex_count = 0;

    sprites->program = glCreateProgram();
    attach_shader(sprites->program, GL_VERTEX_SHADER,
                  "layout(location = 0) in vec4 corner; layout(location = 1) in vec4 color; out vec2 uv; out vec4 tint;"
                  "void main() { gl_Position = vec4(corner.xy, 0, 1); uv = corner.zw; tint = color; }");
    attach_shader(sprites->program, GL_FRAGMENT_SHADER,
                  "uniform sampler2D sheet; in vec2 uv; in vec4 tint; out vec4 fragment;"
                  "void main() { fragment = texture(sheet, uv) * tint; }");
    glLinkProgram(sprites->program);
    GLint linked;
    glGetProgramiv(sprites->program, GL_LINK_STATUS, &linked);
    return linked;
}

void batcher_add(batcher *sprites, sprite added) {
    static const float corners[6][2] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    const float inset = 0.02f; // of a pixel, so that no edge samples the next cell
    if (sprites->vertex_count == BATCHER_SPRITES * 6) {
        batcher_flush(sprites);
    }
    const mote_transform *view = &sprites->view;
    float height = (float)sprites->art.heights[added.image];
    for (int i = 0; i < 6; i++) {
        float x = added.x + (corners[i][0] - 0.5f) * CELL_WIDTH * added.scale_x;
        float y = added.y + (corners[i][1] - 1) * height * added.scale_y;
        sprites->vertices[sprites->vertex_count++] = (sprite_vertex){
            .x = view->a * x + view->c * y + view->x,
            .y = view->b * x + view->d * y + view->y,
            .u = ((float)added.image * CELL_WIDTH + inset + corners[i][0] * (CELL_WIDTH - 2 * inset)) / SHEET_WIDTH,
            .v = (inset + corners[i][1] * (height - 2 * inset)) / CELL_HEIGHT,
            .color = {added.tint >> 24, added.tint >> 16 & 255, added.tint >> 8 & 255, added.tint & 255},
        };
    }
}

void batcher_flush(batcher *sprites) {
    if (sprites->vertex_count == 0) {
        return;
    }
    // Setting all of its state each time is what lets mote use reset_state.
    glUseProgram(sprites->program);
    glBindVertexArray(sprites->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, sprites->buffer);
    glBindTexture(GL_TEXTURE_2D, sprites->texture);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(sprites->vertex_count * sizeof(sprite_vertex)), sprites->vertices,
                 GL_STREAM_DRAW);
    glDrawArrays(GL_TRIANGLES, 0, sprites->vertex_count);
    sprites->vertex_count = 0;
}
