// Particle Designer's keys, as each of four engines reads them. docs/importing.md lists the differences.
#ifndef MOTE_FORMATS_EFFECT_DESIGNER_H
#define MOTE_FORMATS_EFFECT_DESIGNER_H

#include "formats/effect/import.h"

typedef struct mote_designer {
    mote_import import;
    const mote_node *keys;
    mote_dialect dialect; // never automatic
} mote_designer;

// Every key that the format has, ending in NULL.
const char *const *mote_designer_keys(void);

// `usual` is the dialect unless the host asked for another.
bool mote_designer_translate(mote_reading *reading, const mote_node *keys, mote_dialect usual);

// The blend depends on the texture, and on the colour, so it comes last.
void mote_designer_texture(mote_designer *designer);
void mote_designer_blend(mote_designer *designer);
// Whether the node is a blend factor in Creator 3's numbering and not in OpenGL's. Accepts NULL.
bool mote_designer_is_creator3_factor(const mote_node *node);

#endif
