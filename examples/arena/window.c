#include "window.h"

#include <glad/gl.h>

static GLADapiproc find_function(const char *name) {
    GLADapiproc function;
    void *address = SDL_GL_GetProcAddress(name);
    SDL_memcpy(&function, &address, sizeof function); // ISO C has no cast between the two
    return function;
}

SDL_Window *window_open(bool vsync) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return NULL;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_Window *window = SDL_CreateWindow("mote arena", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window || !SDL_GL_CreateContext(window)) {
        return NULL;
    }
    if (!gladLoadGL(find_function)) {
        SDL_SetError("OpenGL's functions could not be loaded");
        return NULL;
    }
    SDL_GL_SetSwapInterval(vsync);
    return window;
}

void window_clear(SDL_Window *window, int *width, int *height) {
    SDL_GL_GetDrawableSize(window, width, height);
    glViewport(0, 0, *width, *height);
    glClearColor(0.03f, 0.03f, 0.05f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

bool window_save(SDL_Window *window, const char *path) {
    int width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    if (!image) {
        return false;
    }
    for (int row = 0; row < height; row++) { // GL's rows run upward
        glReadPixels(0, height - 1 - row, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (Uint8 *)image->pixels + row * image->pitch);
    }
    bool saved = SDL_SaveBMP(image, path) == 0;
    SDL_FreeSurface(image);
    return saved;
}
