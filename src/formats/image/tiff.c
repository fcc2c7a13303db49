// Uncompressed 8-bit TIFF in strips, which is what Particle Designer embeds.
#include "atlas/builder.h"
#include "base/memory.h"
#include "base/report.h"
#include "formats/image/codecs.h"

enum {
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_BITS = 258,
    TAG_COMPRESSION = 259,
    TAG_PHOTOMETRIC = 262,
    TAG_STRIP_OFFSETS = 273,
    TAG_SAMPLES = 277,
    TAG_ROWS_PER_STRIP = 278,
    TAG_PLANAR = 284,
    TAG_EXTRA_SAMPLES = 338,
    ENTRY_BYTES = 12,
    TYPE_SHORT = 3,
    PHOTOMETRIC_GREY = 1,
    PHOTOMETRIC_RGB = 2,
    EXTRA_PREMULTIPLIED_ALPHA = 1,
};

// A tag's values.
typedef struct field {
    uint64_t offset;
    uint32_t count;
    size_t value_bytes;
} field;

// 0 past the end of the file.
static uint32_t read_at(const mote_image_file *file, uint64_t offset, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count && offset + count <= file->size; i++) {
        value = value << 8 | file->bytes[offset + (file->bytes[0] == 'M' ? i : count - 1 - i)];
    }
    return value;
}

static field find_field(const mote_image_file *file, uint32_t tag) {
    uint64_t directory = read_at(file, 4, 4);
    uint32_t count = read_at(file, directory, 2);
    for (uint64_t entry = directory + 2; count > 0; count--, entry += ENTRY_BYTES) {
        if (read_at(file, entry, 2) == tag) {
            field found = {entry + 8, read_at(file, entry + 4, 4), read_at(file, entry + 2, 2) == TYPE_SHORT ? 2 : 4};
            found.offset = found.count > 4 / found.value_bytes ? read_at(file, entry + 8, 4) : found.offset;
            return found;
        }
    }
    return (field){0};
}

static uint32_t value_of(const mote_image_file *file, field values, uint32_t index, uint32_t otherwise) {
    return index < values.count
               ? read_at(file, values.offset + (uint64_t)index * values.value_bytes, values.value_bytes)
               : otherwise;
}

static uint32_t tag_value(const mote_image_file *file, uint32_t tag, uint32_t otherwise) {
    return value_of(file, find_field(file, tag), 0, otherwise);
}

typedef struct strips {
    field offsets;
    uint32_t rows, samples;
    size_t row_bytes;
} strips;

// NULL if it lies outside the file.
static const uint8_t *find_row(const mote_image_file *file, const strips *data, uint32_t y) {
    uint64_t strip = value_of(file, data->offsets, y / data->rows, 0);
    uint64_t start = strip + (uint64_t)(y % data->rows) * data->row_bytes;
    return strip != 0 && start + data->row_bytes <= file->size ? file->bytes + start : NULL;
}

static void expand_row(const uint8_t *from, size_t samples, int width, uint8_t *to) {
    for (int x = 0; x < width; x++, from += samples, to += 4) {
        for (size_t channel = 0; channel < 3; channel++) {
            to[channel] = from[samples >= 3 ? channel : 0];
        }
        to[3] = samples % 2 == 0 ? from[samples - 1] : 255;
    }
}

static bool read_pixels(const mote_image_file *file, const strips *data, const mote_allocator *allocator,
                        mote_image *image) {
    if (data->rows == 0 || data->row_bytes * (size_t)image->height > file->size) {
        return mote_image_damaged(file);
    }
    size_t stride = (size_t)image->width * 4;
    uint8_t *pixels = mote_allocate(allocator, stride, (size_t)image->height);
    if (!pixels) {
        return mote_fail_memory(file->report);
    }
    for (uint32_t y = 0; y < (uint32_t)image->height; y++) {
        const uint8_t *row = find_row(file, data, y);
        if (!row) {
            mote_free(allocator, pixels);
            return mote_image_damaged(file);
        }
        expand_row(row, data->samples, image->width, pixels + y * stride);
    }
    image->pixels = pixels;
    return true;
}

bool mote_read_tiff(const mote_image_file *file, const mote_allocator *allocator, mote_image *image) {
    uint32_t width = tag_value(file, TAG_WIDTH, 0);
    uint32_t height = tag_value(file, TAG_HEIGHT, 0);
    if (width == 0 || height == 0) {
        return mote_image_damaged(file);
    }
    if (!mote_check_image_size(file->name, width, height, file->report)) {
        return false;
    }
    strips data = {find_field(file, TAG_STRIP_OFFSETS), tag_value(file, TAG_ROWS_PER_STRIP, height),
                   tag_value(file, TAG_SAMPLES, 1), 0};
    uint32_t photometric = data.samples >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_GREY;
    if (data.offsets.count == 0 || data.samples < 1 || data.samples > 4 || tag_value(file, TAG_BITS, 1) != 8 ||
        tag_value(file, TAG_COMPRESSION, 1) != 1 || tag_value(file, TAG_PLANAR, 1) != 1 ||
        tag_value(file, TAG_PHOTOMETRIC, photometric) != photometric) {
        return mote_fail(file->report, MOTE_ERROR_UNSUPPORTED,
                         "%s: mote reads only uncompressed 8-bit RGB or grey TIFF; export it as PNG", file->name);
    }
    data.row_bytes = (size_t)width * data.samples;
    image->width = (int)width;
    image->height = (int)height;
    image->kind = MOTE_IMAGE_TIFF;
    image->premultiplied = tag_value(file, TAG_EXTRA_SAMPLES, 0) == EXTRA_PREMULTIPLIED_ALPHA;
    return !allocator || read_pixels(file, &data, allocator, image);
}
