#include "mote/sdl.h"

#include "backends/pass.h"
#include "backends/sdl/blend.h"
#include "backends/sdl/software.h"
#include "base/memory.h"
#include "base/report.h"

#include <string.h>

struct mote_sdl {
    mote_allocator allocator;
    SDL_Renderer *renderer;
    bool software;
    bool custom_blends; // and so premultiplied alpha
    mote_textures textures;
    mote_draw_pass pass;
    SDL_Vertex *vertices;
    int *indices;
    size_t vertex_capacity, indexed_quads;
};

static const mote_vertex_format vertex_format = {
    .size = sizeof(mote_vertex_format),
    .stride = sizeof(SDL_Vertex),
    .position_offset = offsetof(SDL_Vertex, position),
    .uv_offset = offsetof(SDL_Vertex, tex_coord),
    .color_offset = offsetof(SDL_Vertex, color),
    .float_color = sizeof(((SDL_Vertex *)0)->color) == 4 * sizeof(float),
};

static bool fail_sdl(mote_report *report, const char *what) {
    return mote_fail(report, MOTE_ERROR_RENDERER, "%s: SDL says: %s", what, SDL_GetError());
}

static bool fail_no_renderer(mote_report *report) {
    return mote_fail(report, MOTE_ERROR_INVALID, "there is no renderer to draw with");
}

static bool upload_texture(void *user, void **texture, const mote_upload *upload, mote_report *report) {
    const mote_sdl *sdl = user;
    const mote_page_info *page = upload->page;
    if (!*texture) {
        *texture = SDL_CreateTexture(sdl->renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, page->width,
                                     page->height);
    }
    const SDL_Rect rect = {upload->rect.x, upload->rect.y, upload->rect.width, upload->rect.height};
    return (*texture && SUCCEEDS(SDL_UpdateTexture(*texture, &rect, upload->pixels, rect.w * 4))) ||
           fail_sdl(report, mote_page_name(page));
}

static void destroy_texture(void *user, void *texture) {
    (void)user;
    SDL_DestroyTexture(texture);
}

static bool has_custom_blends(SDL_Renderer *renderer) {
    const mote_batch premultiplied = {.source = MOTE_FACTOR_ONE, .destination = MOTE_FACTOR_ONE_MINUS_SRC_ALPHA};
    SDL_BlendMode host_mode;
    SDL_GetRenderDrawBlendMode(renderer, &host_mode);
    bool accepted = SUCCEEDS(SDL_SetRenderDrawBlendMode(renderer, mote_sdl_exact_blend(&premultiplied)));
    SDL_SetRenderDrawBlendMode(renderer, host_mode);
    return accepted;
}

mote_sdl *mote_sdl_create(SDL_Renderer *renderer, const mote_sdl_options *options, mote_report *report) {
    mote_report_reset(report);
    mote_sdl_options settings;
    if (!mote_read_sized(&settings, sizeof settings, options) || !renderer_name(renderer)) {
        mote_fail(report, MOTE_ERROR_INVALID, "mote_sdl_create needs a renderer, and options whose `size` is set");
        return NULL;
    }
    mote_allocator allocator = mote_allocator_or_default(settings.allocator);
    mote_sdl *sdl = mote_allocate(&allocator, 1, sizeof *sdl);
    if (!sdl) {
        mote_fail_memory(report);
        return NULL;
    }
    bool software = strcmp(renderer_name(renderer), "software") == 0;
    *sdl = (mote_sdl){
        .allocator = allocator,
        .renderer = renderer,
        .software = software,
        // SDL3's software renderer accepts the premultiplied mode, but gets it wrong where alpha is 0.
        .custom_blends = !software && has_custom_blends(renderer),
        .textures = {.allocator = allocator, .driver = {upload_texture, destroy_texture, sdl, false}},
    };
    return sdl;
}

void mote_sdl_reset(mote_sdl *sdl) {
    if (sdl) {
        mote_textures_clear(&sdl->textures);
        sdl->pass.ready = false;
    }
}

void mote_sdl_destroy(mote_sdl *sdl) {
    if (sdl) {
        mote_textures_clear(&sdl->textures);
        mote_free(&sdl->allocator, sdl->pass.commands);
        mote_free(&sdl->allocator, sdl->vertices);
        mote_free(&sdl->allocator, sdl->indices);
        mote_free(&sdl->allocator, sdl);
    }
}

static int indices_a_quad(const mote_sdl *sdl) {
    return sdl->software ? MOTE_SOFTWARE_INDICES : 6;
}

static bool reserve_geometry(mote_sdl *sdl, const mote_draw_list *list) {
    size_t indexed = sdl->indexed_quads;
    if (!mote_reserve(&sdl->allocator, &sdl->vertices, &sdl->vertex_capacity, list->vertex_bytes / sizeof(SDL_Vertex),
                      sizeof(SDL_Vertex)) ||
        !mote_reserve(&sdl->allocator, &sdl->indices, &sdl->indexed_quads, list->largest_batch,
                      (size_t)indices_a_quad(sdl) * sizeof(int))) {
        return false;
    }
    if (sdl->indexed_quads != indexed && sdl->software) {
        mote_software_write_indices(sdl->indices, sdl->indexed_quads);
    } else if (sdl->indexed_quads != indexed) {
        mote_write_indices(sdl->indices, sdl->indexed_quads, sizeof(int));
    }
    return true;
}

// SDL has no vertex stage, so the view is applied here. Its y points down.
static void move_to_viewport(SDL_Vertex *vertices, size_t count, const mote_transform *view, const SDL_Rect *viewport) {
    float half_width = (float)viewport->w / 2;
    float half_height = (float)viewport->h / 2;
    mote_transform m = {view->a * half_width,   -view->b * half_height,     view->c * half_width,
                        -view->d * half_height, (1 + view->x) * half_width, (1 - view->y) * half_height};
    for (size_t i = 0; i < count; i++) {
        SDL_FPoint p = vertices[i].position;
        vertices[i].position = (SDL_FPoint){m.a * p.x + m.c * p.y + m.x, m.b * p.x + m.d * p.y + m.y};
    }
}

static void set_blend(const mote_sdl *sdl, SDL_Texture *texture, const mote_batch *batch, mote_report *report) {
    if (sdl->custom_blends && SUCCEEDS(SDL_SetTextureBlendMode(texture, mote_sdl_exact_blend(batch)))) {
        return;
    }
    SDL_SetTextureBlendMode(texture, mote_sdl_nearest_blend(batch));
    if (!mote_sdl_blend_is_standard(batch) && report && report->warning_count == 0) {
        mote_warn(report, "SDL's %s renderer lacks a blend that an effect uses; the nearest is drawn",
                  renderer_name(sdl->renderer));
    }
}

// SDL2 applies a scale mode at once, even to what is still queued.
static void set_scale_mode(const mote_sdl *sdl, SDL_Texture *texture, SDL_ScaleMode mode) {
    SDL_ScaleMode current = mode;
    SDL_GetTextureScaleMode(texture, &current);
    if (current != mode) {
        flush_renderer(sdl->renderer);
        SDL_SetTextureScaleMode(texture, mode);
    }
}

static SDL_Vertex *vertices_of(const mote_sdl *sdl, const mote_batch *batch) {
    return sdl->vertices + batch->offset / sizeof(SDL_Vertex);
}

static bool draw_command(const mote_sdl *sdl, const mote_draw_command *command, mote_report *report) {
    const mote_batch *batch = &command->batch;
    SDL_Texture *texture = command->page.texture;
    SDL_BlendMode old_blend = SDL_BLENDMODE_BLEND;
    SDL_ScaleMode old_scale = SCALE_LINEAR;
    SDL_GetTextureBlendMode(texture, &old_blend);
    SDL_GetTextureScaleMode(texture, &old_scale);
    set_blend(sdl, texture, batch, report);
    set_scale_mode(sdl, texture, batch->filter == MOTE_FILTER_NEAREST ? SCALE_NEAREST : SCALE_LINEAR);

    int quads = (int)batch->quad_count;
    bool drawn = SUCCEEDS(SDL_RenderGeometry(sdl->renderer, texture, vertices_of(sdl, batch), quads * 4, sdl->indices,
                                             quads * indices_a_quad(sdl)));

    bool is_hosts = !command->page.has_pixels;
    if (is_hosts) {
        SDL_SetTextureBlendMode(texture, old_blend);
        set_scale_mode(sdl, texture, old_scale);
    }
    return drawn || fail_sdl(report, "drawing");
}

static bool draw_range(const mote_sdl *sdl, size_t first, size_t count, mote_report *report) {
    bool complete = true;
    for (size_t i = first; i < first + count; i++) {
        const mote_draw_command *command = &sdl->pass.commands[i];
        complete &= !command->page.texture || draw_command(sdl, command, report);
    }
    return complete;
}

// SDL has no shader to premultiply a texture of the host's in.
static bool needs_straight_alpha(const mote_world *world) {
    mote_batch batch;
    for (size_t i = 0; mote_world_get_batch(world, i, &batch, sizeof batch); i++) {
        mote_page_info page;
        mote_page_get_info(batch.page, &page, sizeof page);
        if (page.texture && batch.premultiplied && !page.premultiplied) {
            return true;
        }
    }
    return false;
}

static bool make_list(mote_sdl *sdl, mote_world *world, mote_report *report) {
    mote_draw_pass *pass = &sdl->pass;
    pass->options.layout = MOTE_LAYOUT_QUADS;
    pass->options.format = &vertex_format;
    pass->options.short_indices = true; // keeps counts within SDL's ints, and the indices in the cache
    pass->options.straight_alpha = !sdl->custom_blends;
    if (!mote_pass_make_list(pass, world, mote_world_prepare_draw, report)) {
        return false;
    }
    if (pass->options.straight_alpha || !needs_straight_alpha(world)) {
        return true;
    }
    pass->options.straight_alpha = true;
    return mote_pass_make_list(pass, world, mote_world_prepare_draw, report);
}

bool mote_sdl_prepare(mote_sdl *sdl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    mote_report_reset(report);
    if (!sdl) {
        return fail_no_renderer(report);
    }
    mote_draw_pass *pass = &sdl->pass;
    mote_textures_sweep(&sdl->textures);
    if (!mote_pass_begin(pass, world, options, report)) {
        return false;
    }
    SDL_Rect viewport = {0};
    get_viewport(sdl->renderer, &viewport);
    if (!pass->options.view) {
        mote_pass_center_view(pass, world, viewport.w, viewport.h);
    }
    if (!make_list(sdl, world, report)) {
        return false;
    }
    if (!reserve_geometry(sdl, &pass->list)) {
        return mote_fail_memory(report);
    }
    mote_world_write_vertices(world, sdl->vertices, pass->list.vertex_bytes);
    move_to_viewport(sdl->vertices, pass->list.vertex_bytes / sizeof(SDL_Vertex), &pass->view, &viewport);

    bool complete = mote_pass_record(pass, world, &sdl->textures, report);
    for (size_t i = 0; sdl->software && pass->ready && i < pass->list.batch_count; i++) {
        const mote_draw_command *command = &pass->commands[i];
        mote_software_nudge(vertices_of(sdl, &command->batch), command->batch.quad_count * 4, &command->page);
    }
    return complete;
}

bool mote_sdl_draw_batches(mote_sdl *sdl, size_t first, size_t count, mote_report *report) {
    mote_report_reset(report);
    if (!sdl) {
        return fail_no_renderer(report);
    }
    return mote_pass_clamp_range(&sdl->pass, first, &count, report) && draw_range(sdl, first, count, report);
}

bool mote_sdl_draw_with(mote_sdl *sdl, mote_world *world, const mote_draw_options *options, mote_report *report) {
    bool complete = mote_sdl_prepare(sdl, world, options, report);
    if (sdl && sdl->pass.ready) {
        complete &= draw_range(sdl, 0, sdl->pass.list.batch_count, report);
        sdl->pass.ready = false;
    }
    return complete;
}

bool mote_sdl_draw(mote_sdl *sdl, mote_world *world, const mote_transform *view) {
    mote_draw_options options = {.size = sizeof options, .view = view};
    return mote_sdl_draw_with(sdl, world, &options, NULL);
}
