// Makes a bundle of effects.
#include "base/memory.h"
#include "base/report.h"
#include "formats/bundle/load.h"
#include "formats/bundle/writer.h"

#include <stdlib.h>
#include <string.h>

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const mote_bundle_entry *)a)->name, ((const mote_bundle_entry *)b)->name);
}

// In the order of their names, so that the order given changes nothing. NULL, with the error reported, if it fails.
static mote_bundle_entry *sort_entries(mote_loader *loader, const mote_bundle_entry *entries, int count) {
    bool whole = entries && count > 0;
    for (int n = 0; whole && n < count; n++) {
        whole = entries[n].name && *entries[n].name && entries[n].effect;
    }
    if (!whole) {
        mote_fail(loader->report, MOTE_ERROR_INVALID, "a bundle needs one effect at least, and a name for each");
        return NULL;
    }
    mote_bundle_entry *sorted = mote_duplicate(&loader->allocator, entries, (size_t)count, sizeof *entries);
    if (!sorted) {
        mote_fail_memory(loader->report);
        return NULL;
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_entries);
    for (int n = 1; n < count; n++) {
        if (compare_entries(&sorted[n - 1], &sorted[n]) == 0) {
            mote_fail(loader->report, MOTE_ERROR_INVALID, "two effects are named \"%.200s\"; rename one",
                      sorted[n].name);
            mote_free(&loader->allocator, sorted);
            return NULL;
        }
    }
    return sorted;
}

static bool write_bundle(mote_bundle_writer *writer, const mote_bundle_art *art, const mote_bundle_entry *entries,
                         int count) {
    uint8_t header[MOTE_BUNDLE_HEADER_BYTES] = MOTE_BUNDLE_SIGNATURE;
    mote_store_u32(header + MOTE_BUNDLE_VERSION_AT, MOTE_BUNDLE_VERSION);
    mote_store_u32(header + MOTE_BUNDLE_RELEASE_AT, (uint32_t)mote_version());
    mote_append_bytes(writer, header, sizeof header);
    mote_append_art(writer, art);
    mote_append_whole(writer, (size_t)count);
    for (int n = 0; n < count; n++) {
        mote_append_text(writer, entries[n].name);
        mote_append_effect(writer, art, entries[n].effect);
    }
    if (writer->report->status != MOTE_OK) {
        return false;
    }
    mote_bundle_seal(writer->bytes, writer->size);
    return true;
}

mote_bundle *mote_bundle_create(const mote_bundle_entry *entries, int count, const mote_load_options *options,
                                mote_report *report) {
    mote_loader loader;
    mote_bundle_entry *sorted =
        mote_loader_begin(&loader, options, report) ? sort_entries(&loader, entries, count) : NULL;
    if (!sorted) {
        return NULL;
    }
    mote_bundle_art art = {.allocator = loader.allocator, .report = loader.report};
    mote_bundle_writer writer = {.allocator = loader.allocator, .report = loader.report};
    bool done = true;
    for (int n = 0; done && n < count; n++) {
        done = mote_art_gather(&art, sorted[n].effect, sorted[n].name);
    }
    done = done && mote_art_pack(&art, loader.packing) && write_bundle(&writer, &art, sorted, count);
    mote_art_free(&art);
    mote_free(&loader.allocator, sorted);
    // Reading it back holds it to the reader's limits, so that no game is given one that it cannot open.
    mote_bundle *bundle = done ? mote_decode_bundle(&loader, (mote_file){writer.bytes, writer.size}, "bundle") : NULL;
    mote_free(&loader.allocator, writer.bytes);
    return bundle;
}
