// Finding a file that another names, though the name was written on another machine.
#ifndef MOTE_FORMATS_FILE_SEARCH_H
#define MOTE_FORMATS_FILE_SEARCH_H

#include "formats/file/file.h"

// Tries one path. The search goes on for as long as this says MOTE_MISSING.
typedef mote_lookup mote_attempt(mote_loader *loader, const char *path, void *context);

// Tries `name` from the folder of the file `from`: as written, then with fewer and fewer of its folders, each also in
// the letter case that the folder really has.
mote_lookup mote_search(mote_loader *loader, const char *from, const char *name, mote_attempt *attempt, void *context);

// By the extension. A file may make mote open no others.
bool mote_names_picture(const char *name);
bool mote_names_descriptor(const char *name);

#endif
