// Preloaded into an SDL2 program, this plays the user and the clock, so that a run repeats exactly.
//
// SCRIPTED_INPUT has a line for each action, in order: the frame after which it happens, then one of
//     press KEY, release KEY, move X Y, down BUTTON, up BUTTON, drop FILE, save FILE.bmp, wait MILLISECONDS, quit
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdlib.h>
#include <string.h>

enum {
    FRAME_MILLISECONDS = 20
};

static long frame, waited;
static Uint8 held[SDL_NUM_SCANCODES];
static int mouse_x, mouse_y;

static SDL_Surface *read_gl(void) {
    int width, height;
    SDL_GL_GetDrawableSize(SDL_GL_GetCurrentWindow(), &width, &height);
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    for (int y = 0; y < height; y++) {
        glReadPixels(0, y, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (Uint8 *)image->pixels + (height - 1 - y) * image->pitch);
    }
    return image;
}

static SDL_Surface *read_renderer(SDL_Renderer *renderer) {
    int width, height;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, image->pixels, image->pitch);
    return image;
}

static void act(SDL_Renderer *renderer, const char *verb, char *rest) {
    SDL_Event event = {.type = SDL_QUIT};
    if (strcmp(verb, "save") == 0) {
        SDL_Surface *image = renderer ? read_renderer(renderer) : read_gl();
        SDL_SaveBMP(image, rest);
        SDL_FreeSurface(image);
        return;
    }
    if (strcmp(verb, "wait") == 0) {
        waited += strtol(rest, NULL, 10);
        return;
    }
    if (strcmp(verb, "press") == 0 || strcmp(verb, "release") == 0) {
        SDL_Scancode key = SDL_GetScancodeFromName(rest);
        held[key] = verb[0] == 'p';
        event.key = (SDL_KeyboardEvent){.type = held[key] ? SDL_KEYDOWN : SDL_KEYUP,
                                        .keysym = {.scancode = key, .sym = SDL_GetKeyFromName(rest)}};
    } else if (strcmp(verb, "move") == 0) {
        mouse_x = (int)strtol(rest, &rest, 10);
        mouse_y = (int)strtol(rest, &rest, 10);
        event.motion = (SDL_MouseMotionEvent){.type = SDL_MOUSEMOTION, .x = mouse_x, .y = mouse_y};
    } else if (strcmp(verb, "down") == 0 || strcmp(verb, "up") == 0) {
        event.button = (SDL_MouseButtonEvent){.type = verb[0] == 'd' ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                              .button = (Uint8)strtol(rest, NULL, 10),
                                              .x = mouse_x,
                                              .y = mouse_y};
    } else if (strcmp(verb, "drop") == 0) {
        event.drop = (SDL_DropEvent){.type = SDL_DROPFILE, .file = SDL_strdup(rest)};
    } else if (strcmp(verb, "quit") != 0) {
        abort();
    }
    SDL_PushEvent(&event);
}

static void end_frame(SDL_Renderer *renderer) {
    frame++;
    char *script = SDL_strdup(SDL_getenv("SCRIPTED_INPUT")), *lines;
    for (char *line = strtok_r(script, "\n", &lines); line; line = strtok_r(NULL, "\n", &lines)) {
        if (strtol(line, &line, 10) == frame) {
            const char *verb = strtok_r(line, " ", &line);
            act(renderer, verb, line);
        }
    }
    SDL_free(script);
}

// Nothing is shown, so neither of these waits for the display.
void SDL_RenderPresent(SDL_Renderer *renderer) {
    SDL_RenderFlush(renderer);
    end_frame(renderer);
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    (void)window;
    end_frame(NULL);
}

const Uint8 *SDL_GetKeyboardState(int *numkeys) {
    if (numkeys) {
        *numkeys = SDL_NUM_SCANCODES;
    }
    return held;
}

Uint64 SDL_GetTicks64(void) {
    return (Uint64)frame * FRAME_MILLISECONDS + (Uint64)waited;
}
