// Effects that a game aims and times. The left button swings a sword; hold it to charge a blow, and let go to land it.
// The right button fires a laser.
//
//     cc spells.c $(pkg-config --cflags --libs mote sdl2 gl) -lm -o spells
//     ./spells PRESET_FOLDER [SECONDS]
#include <mote/gl.h>
#include <mote/load.h>

#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>
#include <stdio.h>

#define CASTER_X (-220.0f)
#define CASTER_SCALE 0.7f
#define DEGREES_A_RADIAN 57.29578f
#define HOLD_SECONDS 0.25   // before a press becomes a charge
#define CHARGE_SECONDS 1.2f // as in charge-up.json

enum {
    WIDTH = 800,
    HEIGHT = 600,
    TILE = 50,
};

typedef enum spell {
    WISP,
    LASER,
    SLASH,
    CHARGE_UP,
    IMPACT,
    SPELL_COUNT
} spell;

typedef struct game {
    mote_world *world;
    mote_effect *effects[SPELL_COUNT];
    mote_id laser, charge; // 0 while there is none, which every call accepts
    float aim_x, aim_y;
    bool is_holding, swings_upward;
    double seconds_held;
} game;

static int fail(const char *why) {
    fprintf(stderr, "%s\n", why);
    return 1;
}

// Through one cache, they share their atlas.
static bool load_effects(game *g, const char *folder, mote_report *report) {
    static const char *const names[SPELL_COUNT] = {"wisp", "laser", "slash", "charge-up", "impact"};
    mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    bool loaded = true;
    for (int n = 0; loaded && n < SPELL_COUNT; n++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.json", folder, names[n]);
        g->effects[n] = mote_effect_load(path, &options, report);
        loaded = g->effects[n] != NULL;
    }
    mote_cache_destroy(options.cache);
    return loaded;
}

static mote_id cast(game *g, spell which) {
    mote_id id = mote_play(g->world, g->effects[which], CASTER_X, 0);
    mote_set_scale(g->world, id, CASTER_SCALE, CASTER_SCALE);
    return id;
}

static float aim_angle(const game *g) {
    return atan2f(g->aim_y, g->aim_x - CASTER_X) * DEGREES_A_RADIAN;
}

// The preset cuts downward, so its mirror image is the backswing.
static void swing(game *g) {
    mote_id slash = cast(g, SLASH);
    mote_set_rotation(g->world, slash, aim_angle(g));
    mote_set_scale(g->world, slash, CASTER_SCALE, g->swings_upward ? -CASTER_SCALE : CASTER_SCALE);
    g->swings_upward = !g->swings_upward;
}

static void release_charge(game *g) {
    if (g->charge) {
        // A driver's last key holds, so power needs no upper limit.
        mote_id impact = mote_play(g->world, g->effects[IMPACT], g->aim_x, g->aim_y);
        mote_set_parameter(g->world, impact, "power", (float)(g->seconds_held - HOLD_SECONDS) / CHARGE_SECONDS);
        mote_stop(g->world, g->charge);
        g->charge = 0;
    }
}

static void aim_at(game *g, int x, int y) {
    g->aim_x = (float)x - WIDTH / 2.0f;
    g->aim_y = HEIGHT / 2.0f - (float)y;
}

static void on_button(game *g, const SDL_MouseButtonEvent *event) {
    bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    aim_at(g, event->x, event->y);
    if (event->button == SDL_BUTTON_RIGHT) {
        mote_stop(g->world, g->laser);
        g->laser = is_down ? cast(g, LASER) : 0;
    } else if (event->button == SDL_BUTTON_LEFT) {
        if (is_down) {
            swing(g);
        } else {
            release_charge(g);
        }
        g->is_holding = is_down;
        g->seconds_held = 0;
    }
}

static void update(game *g, double dt) {
    g->seconds_held += g->is_holding ? dt : 0;
    if (g->seconds_held > HOLD_SECONDS && !g->charge) {
        g->charge = cast(g, CHARGE_UP);
    }
    // The target ends the beam, and the rotation turns the rings round its muzzle.
    mote_set_target(g->world, g->laser, g->aim_x, g->aim_y);
    mote_set_rotation(g->world, g->laser, aim_angle(g));
    mote_world_update(g->world, dt);
}

// Something for a heavy blow to bend.
static void draw_floor(void) {
    glClearColor(0.08f, 0.09f, 0.12f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glClearColor(0.11f, 0.12f, 0.16f, 1);
    glEnable(GL_SCISSOR_TEST);
    for (int row = 0; row < HEIGHT / TILE; row++) {
        for (int column = row % 2; column < WIDTH / TILE; column += 2) {
            glScissor(column * TILE, row * TILE, TILE, TILE);
            glClear(GL_COLOR_BUFFER_BIT);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

static void run(game *g, SDL_Window *window, mote_gl *gl, double seconds_left) {
    for (Uint64 before = SDL_GetTicks64(); seconds_left > 0;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_MOUSEMOTION) {
                aim_at(g, event.motion.x, event.motion.y);
            } else if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
                on_button(g, &event.button);
            } else if (event.type == SDL_QUIT) {
                seconds_left = 0;
            }
        }
        Uint64 now = SDL_GetTicks64();
        double dt = (double)(now - before) / 1000;
        before = now;
        seconds_left -= dt;

        update(g, dt);
        draw_floor();
        mote_gl_draw(gl, g->world, NULL);
        SDL_GL_SwapWindow(window);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) {
        return fail("usage: spells PRESET_FOLDER [SECONDS]");
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_Window *window = SDL_CreateWindow("Left: slash, or hold to charge. Right: laser", SDL_WINDOWPOS_CENTERED,
                                          SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    if (!window || !SDL_GL_CreateContext(window)) {
        return fail(SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);

    mote_report report;
    game g = {.world = mote_world_create(NULL)};
    mote_gl *gl = load_effects(&g, argv[1], &report) ? mote_gl_create(SDL_GL_GetProcAddress, NULL, &report) : NULL;
    if (!gl || !g.world) {
        return fail(g.world ? report.error : "out of memory");
    }
    cast(&g, WISP);
    run(&g, window, gl, argc > 2 ? SDL_atof(argv[2]) : 1e9);

    mote_gl_counters counters;
    mote_gl_get_counters(gl, &counters, sizeof counters);
    printf("%d draw calls\n", (int)counters.draw_calls);

    mote_gl_destroy(gl);
    mote_world_destroy(g.world);
    for (int n = 0; n < SPELL_COUNT; n++) {
        mote_effect_release(g.effects[n]);
    }
    SDL_Quit();
    return 0;
}
