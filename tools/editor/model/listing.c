#include "editor/model/listing.h"

#include "cli/platform.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct reading {
    listing *into;
    const char *extensions;
    bool with_folders;
} reading;

static bool has_one_of(const char *name, const char *extensions) {
    for (const char *at = strchr(extensions, '.'); at; at = strchr(at + 1, '.')) {
        if (path_has_extension(name, path_format("%.*s", (int)strcspn(at, " "), at).text)) {
            return true;
        }
    }
    return false;
}

static void add_entry(void *context, const char *name, bool is_folder) {
    const reading *task = context;
    listing *self = task->into;
    if (is_folder ? !task->with_folders : !has_one_of(name, task->extensions)) {
        return;
    }
    if (self->count == self->capacity) {
        listing_entry *grown = realloc(self->entries, (2 * (size_t)self->count + 16) * sizeof *grown);
        if (!grown) {
            return;
        }
        self->entries = grown;
        self->capacity = 2 * self->count + 16;
    }
    self->entries[self->count] = (listing_entry){.name = strdup(name), .is_folder = is_folder};
    self->count += self->entries[self->count].name != NULL;
}

int compare_names(const void *a, const void *b) {
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    for (; *left || *right; left++, right++) {
        int longer = (int)strspn(left, "0123456789") - (int)strspn(right, "0123456789");
        bool are_numbers = isdigit((unsigned char)*left) && isdigit((unsigned char)*right);
        int order =
            are_numbers && longer != 0 ? longer : tolower((unsigned char)*left) - tolower((unsigned char)*right);
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

static int compare_entries(const void *a, const void *b) {
    const listing_entry *left = a;
    const listing_entry *right = b;
    return left->is_folder != right->is_folder ? right->is_folder - left->is_folder
                                               : compare_names(&left->name, &right->name);
}

void listing_read(listing *self, const char *folder, const char *extensions, bool with_folders) {
    listing_clear(self);
    platform_list(folder, add_entry, &(reading){self, extensions, with_folders});
    if (self->count > 0) {
        qsort(self->entries, (size_t)self->count, sizeof *self->entries, compare_entries);
    }
}

void listing_clear(listing *self) {
    for (int i = 0; i < self->count; i++) {
        free(self->entries[i].name);
        mote_atlas_release(self->entries[i].preview.picture);
    }
    free(self->entries);
    *self = (listing){0};
}
