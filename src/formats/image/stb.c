// stb_image, compiled privately and for PNG and JPEG alone.
#include "atlas/builder.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/image/codecs.h"

#include <errno.h>
#include <stdlib.h>

// Its memory is zeroed because a JPEG that ends early is decoded from whatever its buffers hold.
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC(memory, size) realloc(memory, size)
#define STBI_FREE(memory) free(memory)
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MAX_DIMENSIONS 8192
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#include <stb_image.h>

bool mote_decode_with_stb(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    int width = 0;
    int height = 0;
    int channels = 0;
    errno = 0;
    uint8_t *pixels = stbi_load_from_memory(file->bytes, (int)file->size, &width, &height, &channels, 4);
    if (!pixels || width != image->width || height != image->height) {
        bool starved = errno == ENOMEM;
        free(pixels);
        return starved ? mote_fail_memory(file->report) : mote_image_damaged(file);
    }
    image->pixels = mote_duplicate(allocator, pixels, (size_t)width * (size_t)height, 4);
    free(pixels);
    return image->pixels || mote_fail_memory(file->report);
}
