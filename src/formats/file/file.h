// The files of one load, read from the disk or through the host.
#ifndef MOTE_FORMATS_FILE_FILE_H
#define MOTE_FORMATS_FILE_FILE_H

#include "atlas/atlas.h"
#include "formats/file/path.h"
#include "mote/load.h"

// One call of a public load function. It owns nothing.
typedef struct mote_loader {
    mote_load_options options;
    mote_allocator allocator;
    mote_packing packing;
    mote_report *report;    // never NULL
    mote_report own_report; // stands in when the caller gave none
    size_t pixels_decoded;
    struct mote_dependencies *dependencies; // if set, each file that is looked for is added
    uint64_t number;                        // among the loads through its cache; 0 until it asks the cache
    const char *node;                       // the part of a Creator file that the host chose, or NULL
} mote_loader;

typedef enum mote_lookup {
    MOTE_FOUND,
    MOTE_MISSING, // no error yet
    MOTE_FAILED,  // the report says why
} mote_lookup;

typedef struct mote_file {
    const uint8_t *bytes;
    size_t size;
} mote_file;

// Resets the report and takes in the options. False if one is wrong.
bool mote_loader_begin(mote_loader *loader, const mote_load_options *options, mote_report *report);
// The normal form of a path that the host gave, or an error.
bool mote_loader_path(mote_loader *loader, const char *text, mote_path *path);
// Whether the path lies within the host's root, if it set one.
bool mote_loader_allows(const mote_loader *loader, const char *path);

// Paths here are in normal form. A file outside the root is missing.
mote_lookup mote_file_open(mote_loader *loader, const char *path, mote_file *file);
// For the file that the host asked for, whose absence is an error.
bool mote_file_require(mote_loader *loader, const char *path, mote_file *file);
// Says why a file is missing, as an error.
bool mote_file_refuse_missing(mote_loader *loader, const char *path);
void mote_file_close(mote_loader *loader, mote_file *file);
void mote_folder_list(mote_loader *loader, const char *path, mote_entry_visitor *visit, void *context);

// Refuses data past the limit on a file's size.
bool mote_check_file_size(const char *name, size_t size, mote_report *report);
// Returns false.
bool mote_refuse_long_path(const char *text, mote_report *report);

#endif
