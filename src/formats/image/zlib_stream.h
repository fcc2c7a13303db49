// zlib with its memory taken from an allocator.
#ifndef MOTE_FORMATS_IMAGE_ZLIB_STREAM_H
#define MOTE_FORMATS_IMAGE_ZLIB_STREAM_H

#include "base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    MOTE_GZIP_OR_ZLIB = MAX_WBITS + 32 // for inflateInit2
};

static inline voidpf mote_zlib_allocate(voidpf allocator, uInt count, uInt size) {
    return mote_allocate(allocator, count, size);
}

static inline void mote_zlib_free(voidpf allocator, voidpf memory) {
    mote_free(allocator, memory);
}

static inline z_stream mote_zlib_stream(const mote_allocator *allocator) {
    return (z_stream){.zalloc = mote_zlib_allocate, .zfree = mote_zlib_free, .opaque = (voidpf)allocator};
}

#endif
