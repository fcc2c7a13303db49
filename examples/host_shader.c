// A game's own fragment function for the particles that name it: here a shield, which ripples where it is clicked.
// The effect is the file's, or with none is built in code. Other materials, such as its glow, still apply.
//
//     cc host_shader.c $(pkg-config --cflags --libs mote sdl2 gl) -o host_shader
//     ./host_shader [EFFECT]
#include <mote/gl.h>
#include <mote/load.h>

#include <SDL.h>
#include <SDL_opengl.h>
#include <stdio.h>

enum {
    WIDTH = 800,
    HEIGHT = 600,
    SHIELD_SIZE = 400
};

// `hit` is the game's: where on the frame the last click was, and how many seconds ago. custom.x is the artist's.
static const char shield_source[] =
    "uniform vec3 hit;\n"
    "vec4 shade(mote_particle particle) {\n"
    "    float radius = 2.0 * distance(particle.place, vec2(0.5));\n"
    "    float inside = 1.0 - smoothstep(0.98, 1.0, radius);\n"
    "    float rim = pow(radius, 10.0);\n"
    "    float bands = 0.5 + 0.5 * sin(particle.place.y * particle.custom.x - 4.0 * particle.age);\n"
    "    float front = (distance(particle.place, hit.xy) - 0.7 * hit.z) * 25.0;\n"
    "    float ripple = exp(-front * front - 2.5 * hit.z);\n"
    "    return particle.tint * inside * (0.06 + 0.08 * bands + rim + ripple);\n"
    "}\n";

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

static mote_effect *build_shield(mote_report *report) {
    static const struct {
        mote_property property;
        mote_value value;
    } settings[] = {
        {MOTE_PROP_RATE, {.number = 0}},
        {MOTE_PROP_BURSTS, {.number = 1}},
        {MOTE_PROP_BURST_COUNT, {.number = 1}},
        {MOTE_PROP_LIFE, {.number = 1000}},
        {MOTE_PROP_SIZE, {.number = SHIELD_SIZE}},
        {MOTE_PROP_COLOR, {.start.min = {0.2f, 0.6f, 1, 1}}},
        {MOTE_PROP_BLEND, {.number = MOTE_BLEND_ADDITIVE}},
        {MOTE_PROP_GLOW, {.number = 1}},
        {MOTE_PROP_SHADER, {.text = "shield"}},
        {MOTE_PROP_CUSTOM_X, {.number = 120}},
    };
    mote_effect *effect = mote_effect_create(NULL);
    for (size_t n = 0; n < SDL_arraysize(settings); n++) {
        mote_value value = settings[n].value;
        value.size = sizeof value;
        if (!mote_effect_set(effect, 0, settings[n].property, 0, &value, report)) {
            mote_effect_release(effect);
            return NULL;
        }
    }
    return effect;
}

// Windows links only OpenGL 1.1, so a game has a loader for these. This one needs just three.
static void set_hit(GLuint program, const float hit[3]) {
    union {
        void *address;
        PFNGLUSEPROGRAMPROC use;
        PFNGLGETUNIFORMLOCATIONPROC locate;
        PFNGLUNIFORM3FVPROC set;
    } use = {SDL_GL_GetProcAddress("glUseProgram")}, locate = {SDL_GL_GetProcAddress("glGetUniformLocation")},
      set = {SDL_GL_GetProcAddress("glUniform3fv")};
    use.use(program);
    set.set(locate.locate(program, "hit"), 1, hit);
}

int main(int argc, char **argv) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_Window *window =
        SDL_CreateWindow("mote", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return fail(SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);

    mote_report report;
    mote_effect *effect = argc > 1 ? mote_effect_load(argv[1], NULL, &report) : build_shield(&report);
    mote_gl *gl = effect ? mote_gl_create(SDL_GL_GetProcAddress, NULL, &report) : NULL;
    const GLuint program = gl ? mote_gl_set_shader(gl, "shield", shield_source, &report) : 0;
    mote_world *world = mote_world_create(NULL);
    if (!program || !world) {
        return fail(world ? report.error : "out of memory");
    }
    mote_play(world, effect, 0, 0);

    float hit[3] = {0, 0, 100};
    bool running = true;
    for (Uint64 before = SDL_GetTicks64(); running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_MOUSEBUTTONDOWN) {
                hit[0] = 0.5f + ((float)event.button.x - WIDTH / 2.0f) / SHIELD_SIZE;
                hit[1] = 0.5f + ((float)event.button.y - HEIGHT / 2.0f) / SHIELD_SIZE;
                hit[2] = 0;
            }
            running &= event.type != SDL_QUIT;
        }
        const Uint64 elapsed = SDL_GetTicks64() - before;
        before += elapsed;
        hit[2] += (float)elapsed / 1000;
        set_hit(program, hit);

        glClearColor(0.08f, 0.09f, 0.12f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
        mote_world_update(world, (double)elapsed / 1000);
        mote_gl_draw(gl, world, NULL);
        SDL_GL_SwapWindow(window);
    }

    mote_gl_destroy(gl);
    mote_world_destroy(world);
    mote_effect_release(effect);
    SDL_Quit();
    return 0;
}
