// Bundles through the loader, which decodes their pages.
#ifndef MOTE_FORMATS_BUNDLE_LOAD_H
#define MOTE_FORMATS_BUNDLE_LOAD_H

#include "bundle/bundle.h"
#include "formats/file/file.h"

// These return NULL, with the error reported, if they fail.

mote_bundle *mote_decode_bundle(mote_loader *loader, mote_file file, const char *name);
// The effect called `effect_name`, or with NULL the only one, of a bundle in memory.
mote_effect *mote_decode_bundled_effect(mote_loader *loader, mote_file file, const char *name, const char *effect_name);
// The same of a file, through the loader's cache, which it must have.
mote_effect *mote_load_bundled_effect(mote_loader *loader, const char *path, const char *effect_name);

#endif
