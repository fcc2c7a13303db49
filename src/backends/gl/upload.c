#include "backends/gl/upload.h"

#include "backends/gl/mipmap.h"
#include "backends/gl/state.h"
#include "base/report.h"

static void write_levels(const mote_gl *gl, const mote_upload *upload, bool is_new) {
    const mote_gl_api *api = &gl->api;
    int last_level = gl->mipmaps ? upload->page->max_mip_level : 0;
    api->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, last_level);
    mote_page_rect rect = upload->rect;
    for (int level = 0; level <= last_level; level++) {
        if (level > 0) {
            mote_mipmap_reduce(upload->pixels, &rect, upload->alpha_weighted);
        }
        if (is_new) {
            api->TexImage2D(GL_TEXTURE_2D, level, GL_RGBA8, rect.width, rect.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                            upload->pixels);
        } else {
            api->TexSubImage2D(GL_TEXTURE_2D, level, rect.x, rect.y, rect.width, rect.height, GL_RGBA, GL_UNSIGNED_BYTE,
                               upload->pixels);
        }
    }
}

static bool create_texture(mote_gl *gl, void **texture, const mote_page_info *page, mote_report *report) {
    if (page->width > gl->max_texture_size || page->height > gl->max_texture_size) {
        return mote_fail(report, MOTE_ERROR_RENDERER,
                         "%s: %d x %d is past this GPU's limit of %d; load with that as max_page_size",
                         mote_page_name(page), page->width, page->height, gl->max_texture_size);
    }
    if (gl->mipmaps && page->max_mip_level == 0 && (page->width > 1 || page->height > 1)) {
        mote_warn(report, "%s: its frames are not padded for mipmaps, so it gets none; set max_mip_level",
                  mote_page_name(page));
    }
    GLuint name;
    gl->api.GenTextures(1, &name);
    *texture = mote_gl_as_pointer(name);
    gl->counters.textures++;
    return true;
}

static bool upload_texture(void *user, void **texture, const mote_upload *upload, mote_report *report) {
    mote_gl *gl = user;
    const mote_gl_api *api = &gl->api;
    // Only the error flag tells that GL has run out of memory, and an earlier error would hide that.
    GLenum earlier = api->GetError();
    if (earlier != GL_NO_ERROR) {
        mote_warn(report, "GL error 0x%04X was pending before an upload, and is now cleared", earlier);
    }
    bool is_new = !*texture;
    if (is_new && !create_texture(gl, texture, upload->page, report)) {
        return false;
    }
    mote_gl_unpack_state host = mote_gl_unpack_begin(api, gl->reset_state);
    api->BindTexture(GL_TEXTURE_2D, (GLuint)(uintptr_t)*texture);
    write_levels(gl, upload, is_new);
    mote_gl_unpack_end(api, &host);
    if (api->GetError() == GL_OUT_OF_MEMORY) {
        return mote_fail(report, MOTE_ERROR_RENDERER, "%s: the GPU has no memory for %d x %d; use smaller pictures",
                         mote_page_name(upload->page), upload->page->width, upload->page->height);
    }
    gl->counters.texture_uploads++;
    return true;
}

static void destroy_texture(void *user, void *texture) {
    mote_gl *gl = user;
    GLuint name = (GLuint)(uintptr_t)texture;
    if (gl->built) {
        gl->api.DeleteTextures(1, &name);
    }
    gl->counters.textures--;
}

mote_texture_driver mote_gl_texture_driver(mote_gl *gl) {
    return (mote_texture_driver){upload_texture, destroy_texture, gl, gl->mipmaps};
}
