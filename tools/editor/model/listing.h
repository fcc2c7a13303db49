// A folder's entries, in order: folders first, then by name with numbers read as numbers.
#ifndef MOTE_EDITOR_LISTING_H
#define MOTE_EDITOR_LISTING_H

#include "cli/disk.h"
#include "editor/model/thumbnail.h"

typedef struct listing_entry {
    char *name;
    bool is_folder, chosen;
    thumbnail preview; // for whoever shows the entry to load
} listing_entry;

typedef struct listing {
    listing_entry *entries;
    int count, capacity;
} listing;

// Replaces what it held. `extensions` is such as ".png .jpg", in any case.
void listing_read(listing *self, const char *folder, const char *extensions, bool with_folders);
void listing_clear(listing *self);
// For qsort on an array of strings.
int compare_names(const void *a, const void *b);

#endif
