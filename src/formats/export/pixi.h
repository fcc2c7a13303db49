// What the parts of the writer of @pixi/particle-emitter 5 files share. Its y is down and its angles are clockwise.
#ifndef MOTE_FORMATS_EXPORT_PIXI_H
#define MOTE_FORMATS_EXPORT_PIXI_H

#include "base/limits.h"
#include "formats/export/approximate.h"

typedef struct mote_pixi_writer {
    mote_export *job;
    const mote_emitter *emitter;
    mote_tree *tree;
    mote_tree_node *root, *behaviors;
} mote_pixi_writer;

// The moments of a value list, ascending from 0 to 1.
typedef struct mote_pixi_times {
    double at[MOTE_MAX_KEYS - 2]; // as many as mote reads back
    int count;
} mote_pixi_times;

// Appends a behaviour, and returns its config.
mote_tree_node *mote_pixi_behavior(mote_pixi_writer *writer, const char *type);
void mote_pixi_put(mote_pixi_writer *writer, mote_tree_node *object, const char *key, double number);
void mote_pixi_put_span(mote_pixi_writer *writer, mote_tree_node *object, const char *min_key, const char *max_key,
                        mote_span span);
// Takes y up.
void mote_pixi_put_xy(mote_pixi_writer *writer, mote_tree_node *object, double x, double y);

// These start with birth and death, and add the moments at which straight lines must meet to follow a value.
mote_pixi_times mote_pixi_times_begin(void);
void mote_pixi_times_add_scalar(mote_pixi_times *times, const mote_scalar *value);
void mote_pixi_times_add_color(mote_pixi_times *times, const mote_color_value *color);
// For a value that curves all the way.
void mote_pixi_times_add_grid(mote_pixi_times *times);
// Whether all the values are written alike. pixi crashes on a list of two such.
bool mote_pixi_is_level(const mote_pixi_times *times, const double *values);
void mote_pixi_put_list(mote_pixi_writer *writer, mote_tree_node *config, const char *key, const mote_pixi_times *times,
                        const double *values);

// Returns the heading that is left for the rotation behaviour to add.
mote_span mote_pixi_write_spawn(mote_pixi_writer *writer);
void mote_pixi_write_motion(mote_pixi_writer *writer, mote_span heading);
void mote_pixi_write_appearance(mote_pixi_writer *writer);
// Returns pixi's scale for a size of 1.
double mote_pixi_write_texture(mote_pixi_writer *writer);

#endif
