#include "backends/sdl/software.h"

void mote_software_write_indices(int *indices, size_t quad_count) {
    static const int corners[MOTE_SOFTWARE_INDICES] = {0, 1, 2, 0, 0, 0, 2, 1, 3};
    for (size_t i = 0; i < quad_count * MOTE_SOFTWARE_INDICES; i++) {
        indices[i] = (int)(i / MOTE_SOFTWARE_INDICES * 4) + corners[i % MOTE_SOFTWARE_INDICES];
    }
}

void mote_software_nudge(SDL_Vertex *vertices, size_t count, const mote_page_info *page) {
    const float hair = 1.0f / 64;
    float du = hair / (float)page->width;
    float dv = hair / (float)page->height;
    for (SDL_Vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        vertex->position.x += hair;
        vertex->position.y += hair;
        vertex->tex_coord.x = SDL_min(vertex->tex_coord.x + du, 1.0f);
        vertex->tex_coord.y = SDL_min(vertex->tex_coord.y + dv, 1.0f);
    }
}
