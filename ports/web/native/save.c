// The writers, for mote-save.wasm.
#include "base/memory.h"
#include "base/report.h"
#include "formats/image/zlib_stream.h"
#include "formats/output/outputs.h"
#include "web.h"

#include <stdlib.h>

// For free.
char *web_save_json(const mote_effect *effect, const char *path) {
    size_t length = mote_effect_save_memory(effect, path, NULL, 0, &web_report);
    char *text = length > 0 ? malloc(length + 1) : NULL;
    if (text && mote_effect_save_memory(effect, path, text, length + 1, &web_report) != length) {
        free(text);
        return NULL;
    }
    return text;
}

void js_take_file(const char *path, const uint8_t *bytes, size_t size);

// Hands JavaScript the files that mote_effect_export would write.
bool web_export(const mote_effect *effect, const char *path) {
    mote_report_reset(&web_report);
    mote_outputs outputs = {.allocator = mote_allocator_or_default(NULL), .report = &web_report};
    const bool done = mote_outputs_add_export(&outputs, effect, path, MOTE_NAMED_BY_USER);
    for (size_t i = 0; done && i < outputs.count; i++) {
        js_take_file(outputs.files[i].path.text, outputs.files[i].bytes, outputs.files[i].size);
    }
    mote_outputs_free(&outputs);
    return done;
}

// The results are where its file lies, and its size.
mote_bundle *web_create_bundle(const mote_bundle_entry *entries, int count, int max_page_size, int max_mip_level) {
    mote_load_options options = web_load_options(NULL, MOTE_DIALECT_AUTO, max_page_size, max_mip_level);
    options.skip_pixels = true; // of the bundle as it is read back
    mote_bundle *bundle = mote_bundle_create(entries, count, &options, &web_report);
    size_t size = 0;
    const void *bytes = bundle ? mote_bundle_bytes(bundle, &size) : NULL;
    WEB_RETURN(WEB_ADDRESS(bytes), (double)size);
    return bundle;
}

// ---- The calls of zlib that formats/image/png_write.c makes, over src/save.ts

// JavaScript keeps the input until the last of it, and then returns how many bytes it wrote.
size_t js_deflate(const uint8_t *bytes, size_t size, bool is_last, uint8_t *to, size_t room);

int deflateInit_(z_streamp strm, int level, const char *version, int stream_size) {
    (void)level, (void)version, (void)stream_size;
    strm->total_out = 0;
    return Z_OK;
}

// fflate's stored blocks may be as short as 7,000 bytes, at five more for each.
uLong deflateBound(z_streamp strm, uLong sourceLen) {
    (void)strm;
    return sourceLen + sourceLen / 1024 + 64;
}

int deflate(z_streamp strm, int flush) {
    strm->total_out += js_deflate(strm->next_in, strm->avail_in, flush == Z_FINISH, strm->next_out, strm->avail_out);
    return flush == Z_FINISH ? Z_STREAM_END : Z_OK;
}

int deflateEnd(z_streamp strm) {
    (void)strm;
    return Z_OK;
}
