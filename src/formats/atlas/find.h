// The textures that an effect file names. `from` is that file's path in normal form.
//
// Names may have backslashes, stale folders or the wrong case. Only pictures and descriptors are opened. The caller
// releases what is found; mote_atlas_origin tells its image kind, and how to name it when saving.
#ifndef MOTE_FORMATS_ATLAS_FIND_H
#define MOTE_FORMATS_ATLAS_FIND_H

#include "atlas/atlas.h"
#include "formats/file/file.h"

// These two give one frame. A picture that is damaged or of a format not read counts as missing, after a warning that
// says so. Only a limit or a lack of memory fails.

// A frame of a registered atlas, or else a picture file.
mote_lookup mote_find_image(mote_loader *loader, const char *from, const char *name, mote_atlas **image);
// Base64 text, as mote_payload_decode takes it.
mote_lookup mote_find_embedded_image(mote_loader *loader, const char *from, const char *payload, mote_atlas **image);

// Each name as mote_find_image takes it, gathered in one atlas whose frame i is names[i]. Read the frames' own names
// back from it: they are the paths less the folders that all share. With `stand_in`, a missing picture is the soft dot
// and a "texture not found" warning; without, an error. NULL on failure.
mote_atlas *mote_find_images(mote_loader *loader, const char *from, const char *const *names, int count, bool stand_in);

// A descriptor with its pictures, or a plain picture. One that is there but damaged, or lacks a picture, fails.
mote_lookup mote_find_atlas(mote_loader *loader, const char *from, const char *name, mote_atlas **atlas);

#endif
