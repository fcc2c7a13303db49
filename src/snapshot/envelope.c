#include "snapshot/envelope.h"

#include "base/memory.h"

enum {
    // Raise it when the content changes between releases.
    FORMAT = 2,
    CHECKED_FROM = offsetof(mote_snapshot_header, kind),
    LANES = 8,
    BLOCK_BYTES = LANES * sizeof(uint64_t),
};

#define MAGIC                                                                                                          \
    { 'm', 'o', 't', 'e', 's', 'n', 'a', 'p' }

_Static_assert(sizeof(mote_snapshot_header) == 40, "the header has no padding");

// Each step can be undone, so that damage to any one word always changes its lane.
static inline uint64_t mix(uint64_t lane, const uint8_t *block, size_t place) {
    uint64_t word;
    memcpy(&word, block + place * sizeof word, sizeof word);
    lane = (lane ^ word) * 0x9E3779B97F4A7C15u;
    return lane << 29 | lane >> 35;
}

static inline void mix_block(uint64_t lanes[LANES], const uint8_t *block) {
    lanes[0] = mix(lanes[0], block, 0);
    lanes[1] = mix(lanes[1], block, 1);
    lanes[2] = mix(lanes[2], block, 2);
    lanes[3] = mix(lanes[3], block, 3);
    lanes[4] = mix(lanes[4], block, 4);
    lanes[5] = mix(lanes[5], block, 5);
    lanes[6] = mix(lanes[6], block, 6);
    lanes[7] = mix(lanes[7], block, 7);
}

uint64_t mote_checksum(const void *bytes, size_t size) {
    uint64_t lanes[LANES] = {1, 2, 3, 4, 5, 6, 7, 8}, sum = size;
    const uint8_t *next = bytes;
    for (; size >= BLOCK_BYTES; size -= BLOCK_BYTES, next += BLOCK_BYTES) {
        mix_block(lanes, next);
    }
    uint8_t last[BLOCK_BYTES] = {0};
    memcpy(last, next, size);
    mix_block(lanes, last);
    for (int n = 0; n < LANES; n++) {
        sum = mote_hash64(sum, lanes[n]);
    }
    return sum;
}

void mote_writer_open(mote_writer *writer, const mote_world *world, mote_snapshot_kind kind, void *bytes,
                      size_t capacity) {
    *writer = (mote_writer){.bytes = bytes, .capacity = bytes ? capacity : 0};
    const mote_snapshot_header header = {.magic = MAGIC,
                                         .release = (uint32_t)mote_version(),
                                         .format = FORMAT,
                                         .kind = kind,
                                         .y_down = world->options.y_down};
    MOTE_PUT(writer, header);
}

void mote_snapshot_seal(uint8_t *bytes, size_t size) {
    const uint64_t fields[] = {size, mote_checksum(bytes + CHECKED_FROM, size - CHECKED_FROM)};
    memcpy(bytes + offsetof(mote_snapshot_header, size), fields, sizeof fields);
}

size_t mote_writer_close(mote_writer *writer) {
    if (mote_has_room(writer, 0)) {
        mote_snapshot_seal(writer->bytes, writer->size);
    }
    return writer->size;
}

static bool check_bytes(const uint8_t *bytes, size_t size, mote_snapshot_header *header, mote_report *report) {
    static const char magic[] = MAGIC;
    if (!bytes || size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: these bytes are not a snapshot");
    }
    if (size < sizeof *header) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: it is cut short, at %zu bytes", size);
    }
    memcpy(header, bytes, sizeof *header);
    if (header->release != (uint32_t)mote_version() || header->format != FORMAT) {
        unsigned release = header->release;
        return mote_fail(report, MOTE_ERROR_UNSUPPORTED,
                         "snapshot: it is of another version, mote %u.%u.%u format %u; this is %d.%d.%d format %d, and "
                         "reads only its own",
                         release / 10000, release / 100 % 100, release % 100, (unsigned)header->format,
                         MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH, FORMAT);
    }
    if (header->size > size) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: it is cut short, at %zu of %llu bytes", size,
                         (unsigned long long)header->size);
    }
    return (header->size >= sizeof *header &&
            header->checksum == mote_checksum(bytes + CHECKED_FROM, (size_t)header->size - CHECKED_FROM)) ||
           mote_fail(report, MOTE_ERROR_INVALID, "snapshot: it is damaged: its checksum does not match");
}

bool mote_reader_open(mote_reader *reader, mote_world *world, mote_snapshot_kind kind, const void *bytes, size_t size,
                      const mote_restore_options *options, mote_report *report) {
    mote_report_reset(report);
    *reader = (mote_reader){.world = world, .report = report};
    const mote_restore_options *given = &reader->options;
    mote_snapshot_header header = {0};
    if (!world) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: there is no world to restore it in");
    }
    if (!mote_read_sized(&reader->options, sizeof reader->options, options)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: set the options' size to sizeof(mote_restore_options)");
    }
    if ((given->effect_count > 0 && !given->effects) || (given->atlas_count > 0 && !given->atlases)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: the options have a count but no entries");
    }
    if (!check_bytes(bytes, size, &header, report)) {
        return false;
    }
    if (header.kind != (uint32_t)kind) {
        return mote_fail(report, MOTE_ERROR_INVALID, "snapshot: it is %s",
                         kind == MOTE_SNAPSHOT_WORLD ? "not of a world; use mote_restore_instance"
                                                     : "not of an instance; use mote_world_restore");
    }
    if (header.y_down != (uint32_t)world->options.y_down) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "snapshot: its world had y pointing %s; create this one with y_down %s",
                         header.y_down ? "down" : "up", header.y_down ? "set" : "unset");
    }
    reader->next = (const uint8_t *)bytes + sizeof header;
    reader->end = (const uint8_t *)bytes + header.size;
    return true;
}

bool mote_reader_close(mote_reader *reader) {
    return mote_require(reader, reader->next == reader->end, "a size");
}
