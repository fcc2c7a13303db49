// What the writers of other tools' formats share. docs/exporting.md describes the result.
//
// A writer claims each property that it carries over, and notes each that it changes. Any other that is set and has an
// effect is reported as left out, so a new property needs no code here.
#ifndef MOTE_FORMATS_EXPORT_EXPORT_H
#define MOTE_FORMATS_EXPORT_EXPORT_H

#include "effect/model.h"
#include "formats/export/tree.h"
#include "formats/output/outputs.h"

// One emitter on its way to one file.
typedef struct mote_export {
    const mote_effect *effect;
    const mote_emitter *emitter;
    mote_format format;
    mote_dialect dialect; // as the host asked
    mote_path path;
    bool is_side_file;
    const mote_node *imported; // see imported_keys.h; NULL if there are none for this format
    mote_outputs *outputs;
    mote_tree tree;
    mote_json_text text;
    bool claimed[MOTE_PROPERTY_COUNT];
    // A report has room for a few dozen lines, which the files share. Past its share, a file's notes are only named.
    size_t warnings_end;
    bool abridged[MOTE_PROPERTY_COUNT];
} mote_export;

// Each adds its textures to the outputs and fills `text`. Failure shows in the report and in `tree`.
void mote_export_designer(mote_export *job);
void mote_export_pixi(mote_export *job);

#define MOTE_CLAIM(job, ...)                                                                                           \
    mote_export_claim(job, (const mote_property[]){__VA_ARGS__},                                                       \
                      sizeof((const mote_property[]){__VA_ARGS__}) / sizeof(mote_property))
void mote_export_claim(mote_export *job, const mote_property *properties, size_t count);
// Claims the property, and warns of what was written in its place.
void mote_export_note(mote_export *job, mote_property property, const char *format, ...) MOTE_PRINTF(3);
// The same, but it warns only if the property is set and has an effect.
void mote_export_note_if_set(mote_export *job, mote_property property, const char *instead);
bool mote_export_is_set(const mote_export *job, mote_property property);
// Lists the properties that were not claimed, and those whose notes had no room.
void mote_export_report_rest(const mote_export *job);

#endif
