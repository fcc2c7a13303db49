#include "editor/model/bundling.h"

#include "cli/bundle.h"
#include "cli/output.h"
#include "cli/save.h"

#include <stdlib.h>
#include <string.h>

path document_effect_name(const document *self) {
    if (self->overrides && self->overrides->effect) {
        return path_format("%s", self->overrides->effect);
    }
    mote_bundle *source = self->is_from_bundle ? peek_bundle(self->file.text) : NULL;
    path name = source ? path_format("%s", mote_bundle_effect_name(source, 0)) : path_stem(document_title(self));
    mote_bundle_close(source);
    return name;
}

static mote_bundle *bundle_with(const mote_bundle *old, mote_bundle_entry added, int *count, mote_report *report) {
    int others = 0;
    while (old && mote_bundle_effect_name(old, others)) {
        others++;
    }
    mote_bundle_entry *entries = calloc((size_t)others + 1, sizeof *entries);
    if (!entries) {
        cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    entries[0] = added;
    *count = 1;
    for (int i = 0; i < others; i++) {
        const char *name = mote_bundle_effect_name(old, i);
        if (strcmp(name, added.name) != 0) {
            entries[(*count)++] = (mote_bundle_entry){name, mote_bundle_find(old, name, NULL)};
        }
    }
    mote_load_options packing = {.size = sizeof packing, .skip_pixels = true};
    mote_bundle *bundle = mote_bundle_create(entries, *count, &packing, report);
    free(entries);
    return bundle;
}

int document_save_in_bundle(const document *self, const char *file, mote_report *report) {
    // One that cannot be read may still hold effects, which would be lost.
    mote_bundle *old = disk_stamp(file) ? mote_bundle_load(file, NULL, report) : NULL;
    if (!old && disk_stamp(file)) {
        return 0;
    }
    path name = document_effect_name(self);
    int count = 0;
    mote_bundle *bundle = bundle_with(old, (mote_bundle_entry){name.text, self->effect}, &count, report);
    mote_output output = {.path = file};
    output.bytes = bundle ? mote_bundle_bytes(bundle, &output.byte_count) : NULL;
    // It may go back into the bundle that it came from.
    bool saved = bundle && cli_save(&output, 1, &self->files, report);
    mote_bundle_close(bundle);
    mote_bundle_close(old);
    return saved ? count : 0;
}
