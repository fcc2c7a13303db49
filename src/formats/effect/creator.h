// Cocos Creator's prefabs and scenes, 2.x and 3.x. A file is one array of objects that point at each other by index.
//
// creator_file.c opens files and reads keys, creator_tree.c builds the nodes with prefab instances expanded,
// creator_component.c and creator_place.c make an emitter, and creator.c chooses which to make. After a failure every
// call does nothing.
#ifndef MOTE_FORMATS_EFFECT_CREATOR_H
#define MOTE_FORMATS_EFFECT_CREATOR_H

#include "formats/atlas/creator_meta.h"
#include "formats/effect/designer.h"

// The file being read, or a prefab or plist that it names.
typedef struct mote_creator_file {
    struct mote_creator_file *next;
    const char *path;
    mote_document *document;
    const mote_node **elements; // of its array
    int count;
    bool is_expanding;
} mote_creator_file;

typedef struct mote_creator {
    mote_reading *reading;
    mote_assets assets;
    mote_creator_file *files; // the one being read is last
    size_t steps;             // of work so far: instances of instances can multiply without end
} mote_creator;

// A value, and the file that has it. `node` is NULL if it is absent.
typedef struct mote_creator_value {
    const mote_node *node;
    const mote_creator_file *file;
} mote_creator_value;

// What a prefab instance puts in place of a key's value, or with `part` of one member of it.
typedef struct mote_creator_override {
    struct mote_creator_override *earlier;
    const char *key, *part;
    mote_creator_value value;
} mote_creator_override;

// A node, or a particle component.
typedef struct mote_creator_object {
    mote_creator_value data;
    mote_creator_override *overrides;
    const char *file_id;     // what overrides know it by
    const char *instance_id; // of the root of a prefab instance, else NULL
    struct mote_creator_object *parent, *next, *children, *components;
    bool is_canvas, is_removed;
} mote_creator_object;

// A 2D transform, y up.
typedef struct mote_creator_transform {
    double xx, xy, yx, yy; // where the x axis goes, then the y axis
    double x, y;
    double angle; // the sum of the nodes' rotations, in degrees counter-clockwise
} mote_creator_transform;

// ---- creator_file.c

bool mote_creator_failed(const mote_creator *creator);
// False past the limit, or after any failure.
bool mote_creator_spend(mote_creator *creator, size_t steps);
mote_creator_file *mote_creator_add_file(mote_creator *creator, mote_document *document, const char *path);
// The file of the asset with this UUID and ending, or NULL.
mote_creator_file *mote_creator_open(mote_creator *creator, const char *uuid, const char *ending);
void mote_creator_close_files(mote_creator *creator);

// The element that {"__id__": n} points at; any other value as it is.
mote_creator_value mote_creator_follow(mote_creator *creator, mote_creator_value value);
// A member, followed. Null counts as absent.
mote_creator_value mote_creator_member(mote_creator *creator, mote_creator_value object, const char *key);
const char *mote_creator_text(mote_creator *creator, mote_creator_value object, const char *key);
bool mote_creator_is(mote_creator *creator, mote_creator_value object, const char *type);

// These heed overrides, and take a key with or without its underscore. `part` may be NULL.
mote_creator_value mote_creator_get(mote_creator *creator, const mote_creator_object *object, const char *key,
                                    const char *part);
double mote_creator_number(mote_creator *creator, const mote_creator_object *object, const char *key, const char *part,
                           double fallback);
const char *mote_creator_name(mote_creator *creator, const mote_creator_object *node);

// ---- creator_tree.c

// NULL if the file has no root, or on failure.
mote_creator_object *mote_creator_build_tree(mote_creator *creator, mote_creator_file *file);

// ---- creator_component.c

// Begins an emitter, and sets all that the component says. Its node's place is left to mote_creator_place, as is
// `source`, which it sets if the component moves its births.
void mote_creator_translate(mote_creator *creator, const mote_creator_object *component, mote_designer *designer,
                            double source[2]);

// ---- creator_place.c

mote_creator_transform mote_creator_identity(void);
// The node's own, followed by its parent's.
mote_creator_transform mote_creator_world_transform(mote_creator *creator, const mote_creator_object *node,
                                                    mote_creator_transform parent);
// Moves, turns and scales the emitter. `where` is for messages.
void mote_creator_place(mote_designer *designer, mote_creator_transform node, mote_creator_transform parent,
                        const double source[2], const mote_node *where);

#endif
