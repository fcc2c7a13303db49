// A hand of animated cards, drawn with SDL_Renderer. Each card's effect is clipped to its window, and its glitter is
// not. Point at a card to stir it, drop it on another to copy it, right-click to freeze it, and press N to deal again.
//
//     cc cards.c $(pkg-config --cflags --libs mote_sdl) -o cards
//     ./cards PRESET_FOLDER [SECONDS]
#include <mote/load.h>
#include <mote/sdl.h>
#include <mote/snapshot.h>

#include <SDL.h>
#include <stdio.h>

enum {
    WIDTH = 800,
    HEIGHT = 400,
    CARDS = 4,
    CARD_WIDTH = 160,
    CARD_HEIGHT = 230,
    BORDER = 8
};

typedef struct card {
    mote_effect *effect;  // its own reference
    mote_id art, glitter; // the second hangs from the first
    SDL_FPoint at, home;
    bool frozen;
} card;

typedef struct table {
    mote_world *world;
    mote_effect *glitter;
    card cards[CARDS];
    card *stack[CARDS]; // from the bottom up. A card's place here is its effects' layer
    card *hovered, *dragged;
    SDL_FPoint mouse, drag_velocity;
} table;

static mote_effect *load_preset(const char *folder, const char *name) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.json", folder, name);
    mote_report report;
    mote_effect *effect = mote_effect_load(path, NULL, &report);
    if (!effect) {
        fprintf(stderr, "%s\n", report.error);
    }
    return effect;
}

// Its particles move with the card, and any that home land inside the window.
static mote_effect *load_art(const char *folder, const char *name) {
    mote_effect *effect = load_preset(folder, name);
    for (int i = 0; effect && i < mote_effect_emitter_count(effect); i++) {
        mote_effect_set_number(effect, i, MOTE_PROP_SPACE, MOTE_SPACE_LOCAL);
        mote_effect_set_number(effect, i, MOTE_PROP_HOMING_X, 0);
        mote_effect_set_number(effect, i, MOTE_PROP_HOMING_Y, 200);
    }
    return effect;
}

static bool load_hand(table *game, const char *folder) {
    static const char *const names[CARDS] = {"fire", "portal", "coins", "healing"};
    for (int i = 0; i < CARDS; i++) {
        game->cards[i].effect = load_art(folder, names[i]);
        if (!game->cards[i].effect) {
            return false;
        }
    }
    game->glitter = load_preset(folder, "magic-trail");
    return game->glitter != NULL;
}

static void put_on_top(table *game, card *raised) {
    for (int i = 0; i < CARDS; i++) {
        if (game->stack[i] == raised && i + 1 < CARDS) {
            game->stack[i] = game->stack[i + 1];
            game->stack[i + 1] = raised;
        }
        // A child takes its parent's transform, but not its layer.
        mote_set_layer(game->world, game->stack[i]->art, i);
        mote_set_layer(game->world, game->stack[i]->glitter, i);
    }
}

static void play_card(table *game, card *dealt) {
    mote_play_options art = {.size = sizeof art, .x = dealt->at.x, .y = dealt->at.y, .keep = true};
    dealt->art = mote_play_with(game->world, dealt->effect, &art);
    mote_set_scale(game->world, dealt->art, 0.4f, 0.4f);

    mote_play_options child = {.size = sizeof child, .y = CARD_HEIGHT / 2.0f / 0.4f, .parent = dealt->art};
    dealt->glitter = mote_play_with(game->world, game->glitter, &child);
    mote_set_scale(game->world, dealt->glitter, 0.6f, 0.6f);
}

static void deal(table *game) {
    // Clear the table of whatever is playing.
    mote_id ids[2 * CARDS];
    size_t count = mote_world_get_instances(game->world, ids, SDL_arraysize(ids));
    for (size_t i = 0; i < count && i < SDL_arraysize(ids); i++) {
        mote_remove(game->world, ids[i]);
    }
    game->hovered = game->dragged = NULL;
    for (int i = 0; i < CARDS; i++) {
        card *dealt = game->stack[i] = &game->cards[i];
        dealt->home = (SDL_FPoint){115 + 190 * (float)i, 180};
        dealt->at = (SDL_FPoint){WIDTH / 2.0f, -CARD_HEIGHT};
        dealt->frozen = false;
        play_card(game, dealt);
    }
    put_on_top(game, game->stack[CARDS - 1]);
}

static SDL_Rect card_rect(const card *shown, int inset) {
    return (SDL_Rect){(int)shown->at.x - CARD_WIDTH / 2 + inset, (int)shown->at.y - CARD_HEIGHT / 2 + inset,
                      CARD_WIDTH - 2 * inset, CARD_HEIGHT - 2 * inset};
}

// The topmost, apart from the one being dragged; or NULL.
static card *card_under_mouse(const table *game) {
    for (int i = CARDS - 1; i >= 0; i--) {
        SDL_Rect rect = card_rect(game->stack[i], 0);
        SDL_Point mouse = {(int)game->mouse.x, (int)game->mouse.y};
        if (game->stack[i] != game->dragged && SDL_PointInRect(&mouse, &rect)) {
            return game->stack[i];
        }
    }
    return NULL;
}

// A hovered card brightens, and whatever it has that homes or attracts goes for the pointer.
static void hover(table *game, card *over) {
    if (game->hovered && game->hovered != over) {
        mote_clear_overrides(game->world, game->hovered->art, NULL);
        mote_clear_target(game->world, game->hovered->art);
        mote_unpin_force(game->world, game->hovered->art, NULL, 0);
    }
    if (over && game->hovered != over) {
        mote_override_number(game->world, over->art, NULL, MOTE_PROP_ADDITIVE, 0.6);
        mote_override_number(game->world, over->art, NULL, MOTE_PROP_NOISE_STRENGTH, 60);
    }
    if (over) {
        mote_set_target(game->world, over->art, game->mouse.x, game->mouse.y);
        mote_move_force(game->world, over->art, NULL, 0, game->mouse.x, game->mouse.y);
    }
    game->hovered = over;
}

static void freeze(table *game, card *chosen, bool frozen) {
    chosen->frozen = frozen;
    mote_set_paused_with_children(game->world, chosen->art, frozen);
}

// The copy has the same particles and seed, so the two cards play on in step. It keeps its own id and glitter.
static void copy_card(table *game, const card *source, card *copy) {
    size_t size = mote_snapshot_instance(game->world, source->art, NULL, 0);
    void *bytes = SDL_malloc(size);
    mote_restore_options options = {.size = sizeof options, .effects = &source->effect, .effect_count = 1};
    if (bytes && mote_snapshot_instance(game->world, source->art, bytes, size) == size &&
        mote_restore_instance(game->world, copy->art, bytes, size, &options, NULL)) {
        mote_effect_release(copy->effect);
        copy->effect = mote_effect_retain(source->effect);
        copy->at = source->at;
        freeze(game, copy, source->frozen);
        put_on_top(game, copy);
    }
    SDL_free(bytes);
}

static void drop(table *game) {
    mote_clear_velocity(game->world, game->dragged->art); // it glides home, which mote can measure
    hover(game, NULL);
    card *below = card_under_mouse(game);
    if (below) {
        copy_card(game, game->dragged, below);
    }
    game->dragged = NULL;
}

static void handle(table *game, const SDL_Event *event) {
    if (event->type == SDL_MOUSEMOTION) {
        game->mouse = (SDL_FPoint){(float)event->motion.x, (float)event->motion.y};
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT && game->hovered) {
        game->dragged = game->hovered;
        put_on_top(game, game->dragged);
        game->drag_velocity = (SDL_FPoint){0, 0};
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT && game->dragged) {
        drop(game);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_RIGHT && game->hovered) {
        freeze(game, game->hovered, !game->hovered->frozen);
    } else if (event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_n) {
        deal(game);
    }
}

// A mouse does not report on every frame, so its speed is smoothed here and stated.
static void drag(table *game, card *moved, float dt) {
    float ease = 1 - SDL_expf(-15 * dt);
    game->drag_velocity.x += ((game->mouse.x - moved->at.x) / dt - game->drag_velocity.x) * ease;
    game->drag_velocity.y += ((game->mouse.y - moved->at.y) / dt - game->drag_velocity.y) * ease;
    mote_set_velocity(game->world, moved->art, game->drag_velocity.x, game->drag_velocity.y);
    moved->at = game->mouse;
}

static void update(table *game, float dt) {
    for (card *moved = game->cards; moved < game->cards + CARDS && dt > 0; moved++) {
        if (moved == game->dragged) {
            drag(game, moved, dt);
        } else {
            moved->at.x += (moved->home.x - moved->at.x) * (1 - SDL_expf(-9 * dt));
            moved->at.y += (moved->home.y - moved->at.y) * (1 - SDL_expf(-9 * dt));
        }
        mote_move(game->world, moved->art, moved->at.x, moved->at.y);
        if (mote_is_finished(game->world, moved->art)) {
            mote_restart(game->world, moved->art);
        }
    }
    hover(game, game->dragged ? game->dragged : card_under_mouse(game));
    mote_world_update(game->world, dt);
}

static void fill(SDL_Renderer *renderer, SDL_Rect rect, Uint32 color) {
    SDL_SetRenderDrawColor(renderer, color >> 16, color >> 8 & 255, color & 255, 255);
    SDL_RenderFillRect(renderer, &rect);
}

// Returns how many batches it drew.
static size_t draw(const table *game, SDL_Renderer *renderer, mote_sdl *sdl) {
    mote_camera camera = {.size = sizeof camera, .x = WIDTH / 2.0f, .y = HEIGHT / 2.0f, WIDTH, HEIGHT};
    mote_transform view;
    mote_world_make_view(game->world, &camera, &view);
    mote_draw_options options = {.size = sizeof options, .view = &view, .split_instances = true};
    mote_sdl_prepare(sdl, game->world, &options, NULL);

    fill(renderer, (SDL_Rect){0, 0, WIDTH, HEIGHT}, 0x16302a);
    size_t next = 0;
    for (int i = 0; i < CARDS; i++) {
        const card *shown = game->stack[i];
        SDL_Rect window = card_rect(shown, BORDER);
        fill(renderer, card_rect(shown, 0), shown->frozen ? 0x80b8e0 : shown == game->hovered ? 0xf0d080 : 0xa08850);
        fill(renderer, window, 0x101018);
        for (mote_batch batch; mote_world_get_batch(game->world, next, &batch, sizeof batch) && batch.layer <= i;) {
            SDL_RenderSetClipRect(renderer, batch.instance == shown->art ? &window : NULL);
            mote_sdl_draw_batches(sdl, next++, 1, NULL);
        }
        SDL_RenderSetClipRect(renderer, NULL);
    }
    SDL_RenderPresent(renderer);
    return next;
}

static void run(table *game, SDL_Renderer *renderer, mote_sdl *sdl, double seconds_left) {
    size_t draw_calls = 0;
    deal(game);
    for (Uint64 before = SDL_GetTicks64(); seconds_left > 0;) {
        Uint64 now = SDL_GetTicks64();
        float dt = (float)(now - before) / 1000;
        before = now;
        seconds_left -= dt;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            seconds_left = event.type == SDL_QUIT ? 0 : seconds_left;
            handle(game, &event);
        }
        update(game, dt);
        draw_calls += draw(game, renderer, sdl);
    }
    printf("%d draw calls\n", (int)draw_calls);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fprintf(stderr, "usage: cards PRESET_FOLDER [SECONDS]\n");
        return 2;
    }
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) != 0) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    table game = {.world = mote_world_create(&(mote_world_options){sizeof(mote_world_options), .y_down = true})};
    mote_sdl *sdl = mote_sdl_create(renderer, NULL, NULL);
    bool ready = game.world && sdl && load_hand(&game, argv[1]);
    if (ready) {
        run(&game, renderer, sdl, argc > 2 ? SDL_atof(argv[2]) : 1e9);
    }

    for (int i = 0; i < CARDS; i++) {
        mote_effect_release(game.cards[i].effect);
    }
    mote_effect_release(game.glitter);
    mote_world_destroy(game.world);
    mote_sdl_destroy(sdl);
    SDL_Quit();
    return ready ? 0 : 1;
}
