// What the parts of the writer of Particle Designer's keys share. It is the inverse of formats/effect/designer.c.
#ifndef MOTE_FORMATS_EXPORT_DESIGNER_H
#define MOTE_FORMATS_EXPORT_DESIGNER_H

#include "formats/export/approximate.h"
#include "formats/export/textures.h"

#define MOTE_SAMPLED_TWICE "its start and end are sampled separately, so each particle drifts from one to the other"

typedef struct mote_designer_writer {
    mote_export *job;
    const mote_emitter *emitter;
    mote_dialect dialect;  // never automatic
    const mote_node *kept; // the imported file's keys; may be NULL
    bool is_same_dialect;  // as those were read in
    mote_tree_node *keys;
} mote_designer_writer;

// How to get the emitter's blend from the engine.
typedef struct mote_designer_blending {
    mote_picture_changes picture;
    bool premultiplies_colors; // the engine will not, so the file's colours are
} mote_designer_blending;

const char *mote_dialect_name(mote_dialect dialect);
mote_dialect mote_usual_dialect(mote_format format);

bool mote_designer_is_cocos(const mote_designer_writer *writer);
void mote_designer_put(mote_designer_writer *writer, const char *key, double number);
void mote_designer_put_span(mote_designer_writer *writer, const char *key, const char *variance_key, mote_span span);
// What cocos2d-x will multiply motion by: -1 if it did so in the imported file, else 1.
double mote_designer_flip(const mote_designer_writer *writer);
// The start and end to write for a size or a radius, with a note of what that changes.
mote_line mote_designer_line(mote_designer_writer *writer, mote_property property, const mote_scalar *value,
                             double scale);

void mote_designer_write_emission(mote_designer_writer *writer);
void mote_designer_write_motion(mote_designer_writer *writer);
void mote_designer_write_appearance(mote_designer_writer *writer);
mote_designer_blending mote_designer_write_blend(mote_designer_writer *writer, bool may_change_picture,
                                                 bool has_opaque_picture);
// Writes the finished keys as the job's text.
void mote_designer_write_pex(mote_designer_writer *writer);

#endif
