// The pictures and sheets that go beside an exported file.
#ifndef MOTE_FORMATS_EXPORT_TEXTURES_H
#define MOTE_FORMATS_EXPORT_TEXTURES_H

#include "formats/export/export.h"

// Changes that make an engine draw a picture as mote does.
typedef struct mote_picture_changes {
    bool pad_to_square;
    int alpha_power; // colour is multiplied by alpha this many times
    bool make_opaque;
} mote_picture_changes;

// Units at size 1, untrimmed.
typedef struct mote_frame_size {
    double width, height;
    double pixel_width; // in the picture
    double scale;       // of its atlas
} mote_frame_size;

// `index` counts in the emitter's frame set.
mote_frame_size mote_export_frame_size(const mote_export *job, int index);
// Claims what chooses the frames, and notes what no format has.
void mote_export_claim_texture(mote_export *job);
// The name that the imported file gave to a picture that was not found, if none has been chosen since. Else NULL.
const char *mote_export_missing_texture(const mote_export *job, const mote_node *name);
bool mote_export_picture_is_opaque(const mote_export *job);

// These add side files and return their names, which last as long as the job's tree; "" on failure.

// The first frame, as a PNG.
const char *mote_export_picture(mote_export *job, mote_picture_changes changes);
// A sheet of these frames of the atlas, under these names.
const char *mote_export_sheet(mote_export *job, const int *frames, const char *const *names, int count);

#endif
