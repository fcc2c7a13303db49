#include "formats/effect/import_frames.h"

#include "formats/atlas/find.h"
#include "formats/document/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_SHEETS_TRIED = 256
};

typedef struct sheet_search {
    mote_loader probe; // loads no pixels and reports to no one
    const char *from, *ending;
    mote_name_list names;
    int tries_left;
    bool out_of_memory;
    mote_path found;
} sheet_search;

static void try_sheet(void *context, const char *name, bool is_folder) {
    sheet_search *search = context;
    // The first by name wins, in whatever order the folder is listed.
    bool is_later = search->found.text[0] && strcmp(name, search->found.text) > 0;
    if (is_folder || is_later || !mote_text_ends_like(name, search->ending) || search->tries_left-- <= 0) {
        return;
    }
    mote_atlas *atlas = NULL;
    mote_report_reset(search->probe.report);
    bool has_all = mote_find_atlas(&search->probe, search->from, name, &atlas) == MOTE_FOUND;
    search->out_of_memory = search->out_of_memory || search->probe.report->status == MOTE_ERROR_MEMORY;
    for (int i = 0; has_all && i < search->names.count; i++) {
        has_all = mote_atlas_find_frame(atlas, search->names.items[i]) >= 0;
    }
    if (has_all) {
        mote_path_set(&search->found, name);
    }
    mote_atlas_release(atlas);
}

mote_atlas *mote_import_find_sheet(const mote_reading *reading, mote_name_list names, const char *ending,
                                   const char *likeliest) {
    sheet_search search = {*reading->loader, reading->path, ending, names, MOST_SHEETS_TRIED, false, {""}};
    search.probe.report = &search.probe.own_report;
    search.probe.options.skip_pixels = true;
    search.probe.options.cache = NULL;
    search.probe.options.note_file = NULL;
    search.probe.options.find_texture = NULL;
    mote_path folder;
    mote_path_set(&folder, reading->path);
    mote_path_remove_name(&folder);
    if (likeliest) {
        try_sheet(&search, likeliest, false);
    }
    if (!search.found.text[0]) {
        mote_folder_list(reading->loader, folder.text, try_sheet, &search);
    }

    mote_atlas *atlas = NULL;
    if (search.out_of_memory) {
        mote_fail_memory(reading->loader->report);
    } else if (search.found.text[0]) {
        atlas = mote_import_find_atlas(reading, NULL, search.found.text);
    }
    return atlas;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

mote_atlas *mote_import_gather_pictures(const mote_reading *reading, mote_name_list names) {
    const char **distinct = mote_reading_scratch(reading, (size_t)names.count, sizeof *distinct);
    if (!distinct) {
        return NULL;
    }
    memcpy(distinct, names.items, (size_t)names.count * sizeof *distinct);
    qsort(distinct, (size_t)names.count, sizeof *distinct, compare_names);
    int count = 1;
    for (int i = 1; i < names.count; i++) {
        if (strcmp(distinct[i], distinct[count - 1]) != 0) {
            distinct[count++] = distinct[i];
        }
    }
    mote_atlas *atlas = mote_find_images(reading->loader, reading->path, distinct, count, true);
    for (int i = 0; atlas && i < names.count; i++) {
        const char **found = bsearch(&names.items[i], distinct, (size_t)count, sizeof *distinct, compare_names);
        names.items[i] = mote_atlas_region(atlas, (int)(found - distinct)).name;
    }
    return atlas;
}
