// Writing values in mote's own format.
#ifndef MOTE_FORMATS_EFFECT_WRITE_H
#define MOTE_FORMATS_EFFECT_WRITE_H

#include "effect/table.h"
#include "formats/document/json_text.h"

// A value of any kind but a list or an atlas.
void mote_write_value(mote_json_text *json, const mote_row *row, const mote_value *value);
// Files are named as seen from `path`, the effect's own.
void mote_write_path(mote_json_text *json, const char *name, const char *path);
void mote_write_atlas(mote_json_text *json, const mote_atlas *atlas, const char *path);

#endif
