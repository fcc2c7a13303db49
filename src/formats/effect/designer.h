// Particle Designer's keys, as each of four engines reads them. docs/importing.md lists the differences.
#ifndef MOTE_FORMATS_EFFECT_DESIGNER_H
#define MOTE_FORMATS_EFFECT_DESIGNER_H

#include "formats/effect/import.h"

typedef struct mote_designer {
    mote_import import;
    const mote_node *keys;
    mote_dialect dialect; // never automatic
    // For a component of a Creator prefab or scene.
    struct mote_assets *assets;
    bool is_creator3;
    // Found on the way.
    bool is_radius_mode;
    bool is_texture_premultiplied; // by a setting in its .meta file
} mote_designer;

// Every key that the format has, ending in NULL.
const char *const *mote_designer_keys(void);

// `usual` is the dialect unless the host asked for another.
bool mote_designer_translate(mote_reading *reading, const mote_node *keys, mote_dialect usual);

// Its steps. The blend depends on the texture, and on the colour, so it comes after both.
void mote_designer_particles(mote_designer *designer);
void mote_designer_texture(mote_designer *designer);
void mote_designer_blend(mote_designer *designer);
void mote_designer_warn_of_unread_keys(mote_designer *designer);
// Whether the node is a blend factor in Creator 3's numbering and not in OpenGL's. Accepts NULL.
bool mote_designer_is_creator3_factor(const mote_node *node);

#endif
