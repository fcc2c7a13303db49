// A game with its own GL loader, vertex, shader and textures. mote only fills its buffer and lists the batches.
// Drop another effect on the window: its pictures join the first one's page, and only they are uploaded.
// An emitter with "material": {"shader": "halo", "custom": {"x": RADIUS, "y": WIDTH}} gets a shader of the game's.
//
//     glad --api gl:core=3.3 --extensions '' --out-path . c
//     cc own_batcher.c src/gl.c -Iinclude $(pkg-config --cflags --libs mote sdl2) -o own_batcher
//     ./own_batcher EFFECT [SECONDS]
#include <glad/gl.h>
#include <mote/load.h>

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct vertex {
    float position[3], uv[2];
    uint8_t color[4];
    float custom[2], age, random, place[2]; // written only for batches that name a shader
} vertex;

static const mote_vertex_format format = {
    .size = sizeof format,
    .stride = sizeof(vertex),
    .position_offset = offsetof(vertex, position),
    .uv_offset = offsetof(vertex, uv),
    .color_offset = offsetof(vertex, color),
    .has_z = true,
    .has_custom = true,
    .custom_offset = offsetof(vertex, custom),
};

static void add_shader(GLuint program, GLenum stage, const char *source) {
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static GLuint make_program(const char *fragment_shader) {
    GLuint program = glCreateProgram();
    add_shader(program, GL_VERTEX_SHADER,
               "#version 330\n layout(location = 0) in vec3 p; layout(location = 1) in vec2 t;"
               "layout(location = 2) in vec4 c; layout(location = 3) in vec2 k; layout(location = 4) in vec2 f;"
               "out vec2 uv, custom, place; out vec4 color;"
               "void main() { gl_Position = vec4(p / vec3(400, 300, 1), 1);"
               "uv = t; color = c; custom = k; place = f; }");
    add_shader(program, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program);
    return program;
}

static GLuint sprite_program, halo_program;

static void set_up_batcher(void) {
    sprite_program = make_program("#version 330\n uniform sampler2D s; in vec2 uv; in vec4 color; out vec4 pixel;"
                                  "void main() { pixel = texture(s, uv) * color; }");
    halo_program = make_program("#version 330\n in vec2 custom, place; in vec4 color; out vec4 pixel;"
                                "void main() { float off = abs(2 * distance(place, vec2(0.5)) - custom.x);"
                                "pixel = color * clamp(1 - off / max(custom.y, 1e-3), 0, 1); }");

    static uint16_t indices[MOTE_SHORT_INDEX_QUADS * 6];
    mote_write_indices(indices, MOTE_SHORT_INDEX_QUADS, sizeof *indices);
    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(vertex), &((vertex *)0)->position);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), &((vertex *)0)->uv);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(vertex), &((vertex *)0)->color);
    glVertexAttribPointer(3, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), &((vertex *)0)->custom);
    glVertexAttribPointer(4, 2, GL_FLOAT, GL_FALSE, sizeof(vertex), &((vertex *)0)->place);
    for (GLuint location = 0; location < 5; location++) {
        glEnableVertexAttribArray(location);
    }
    glEnable(GL_BLEND);
}

typedef struct texture {
    mote_page *page;
    bool premultiplied;
    uint32_t revision;
    GLuint name;
} texture;

static void upload(const texture *target, mote_page_rect rect) {
    uint8_t *pixels = malloc((size_t)rect.width * rect.height * 4);
    if (pixels && mote_page_copy_rect(target->page, &rect, target->premultiplied, pixels)) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.width, rect.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
    free(pixels);
}

// Each texture is kept for good, and watches its page so that no later one takes the address. A game that loads many
// would delete those for which mote_page_is_alive is false.
static void bind_page(const mote_batch *batch) {
    static texture known[256];
    texture *bound = known;
    while (bound + 1 < known + SDL_arraysize(known) && bound->page &&
           (bound->page != batch->page || bound->premultiplied != batch->premultiplied)) {
        bound++;
    }
    mote_page_info page;
    mote_page_get_info(batch->page, &page, sizeof page);
    mote_page_rect whole = {0, 0, page.width, page.height};
    if (!bound->page) {
        *bound = (texture){.page = batch->page, .premultiplied = batch->premultiplied, .revision = page.revision};
        mote_page_watch(bound->page);
        glGenTextures(1, &bound->name);
        glBindTexture(GL_TEXTURE_2D, bound->name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, page.width, page.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
        upload(bound, whole);
    }
    glBindTexture(GL_TEXTURE_2D, bound->name);
    while (bound->page == batch->page && bound->revision != page.revision) {
        mote_page_rect changed;
        if (!mote_page_get_change(bound->page, ++bound->revision, &changed)) {
            changed = whole;
            bound->revision = page.revision;
        }
        upload(bound, changed);
    }
}

// Returns how many draw calls it made.
static int draw(mote_world *world) {
    static const GLenum factors[] = {GL_ZERO,      GL_ONE,
                                     GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                     GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR};
    mote_draw_options options = {.size = sizeof options, .format = &format, .short_indices = true};
    mote_draw_list list;
    if (!mote_world_prepare_draw(world, &options, &list, sizeof list) || list.quad_count == 0) {
        return 0;
    }
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)list.vertex_bytes, NULL, GL_STREAM_DRAW);
    mote_world_write_vertices(world, glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY), list.vertex_bytes);
    glUnmapBuffer(GL_ARRAY_BUFFER);

    mote_batch batch;
    for (size_t i = 0; mote_world_get_batch(world, i, &batch, sizeof batch); i++) {
        glUseProgram(SDL_strcmp(batch.shader, "halo") == 0 ? halo_program : sprite_program);
        bind_page(&batch);
        glBlendFunc(factors[batch.source], factors[batch.destination]);
        glDrawElementsBaseVertex(GL_TRIANGLES, (GLsizei)batch.quad_count * 6, GL_UNSIGNED_SHORT, NULL,
                                 (GLint)(batch.offset / sizeof(vertex)));
    }
    return glGetError() == GL_NO_ERROR ? (int)list.batch_count : 0;
}

static GLADapiproc find_function(const char *name) {
    union {
        void *address;
        GLADapiproc function;
    } found = {SDL_GL_GetProcAddress(name)};
    return found.function;
}

static bool play_file(mote_world *world, mote_dynamic_atlas *shared, const char *path) {
    mote_report report;
    mote_effect *effect = mote_effect_load(path, NULL, &report);
    bool ready = effect && mote_dynamic_atlas_add_effect(shared, effect, &report);
    if (ready) {
        mote_play(world, effect, 0, 0);
    } else {
        fprintf(stderr, "%s\n", report.error);
    }
    mote_effect_release(effect); // the instance has its own reference
    return ready;
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_Window *window =
        SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800, 600, SDL_WINDOW_OPENGL);
    if (argc < 2 || !window || !SDL_GL_CreateContext(window) || !gladLoadGL(find_function)) {
        fprintf(stderr, "%s\n", argc < 2 ? "usage: own_batcher EFFECT [SECONDS]" : SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);
    set_up_batcher();

    mote_world *world = mote_world_create(NULL);
    mote_dynamic_atlas *shared = mote_dynamic_atlas_create(0, NULL);
    if (!play_file(world, shared, argv[1])) {
        return 1;
    }
    int draw_calls = 0;
    double seconds_left = argc > 2 ? SDL_atof(argv[2]) : 1e9;
    for (Uint64 before = SDL_GetTicks64(); seconds_left > 0;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_DROPFILE) {
                play_file(world, shared, event.drop.file);
                SDL_free(event.drop.file);
            } else if (event.type == SDL_QUIT) {
                seconds_left = 0;
            }
        }
        Uint64 elapsed = SDL_GetTicks64() - before;
        before += elapsed;
        seconds_left -= (double)elapsed / 1000;
        mote_world_update(world, (double)elapsed / 1000);

        glClear(GL_COLOR_BUFFER_BIT);
        draw_calls += draw(world);
        SDL_GL_SwapWindow(window);
    }
    printf("%d draw calls\n", draw_calls);

    mote_world_destroy(world);
    mote_dynamic_atlas_destroy(shared);
    SDL_Quit();
    return 0;
}
