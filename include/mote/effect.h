// Effects: one or more emitters, built or loaded once and shared by every instance that plays them.
// All that an emitter is, is its properties (<mote/property.h>).
#ifndef MOTE_EFFECT_H
#define MOTE_EFFECT_H

#include "property.h"

#ifdef __cplusplus
extern "C" {
#endif

// In place of an emitter's number: every emitter.
#define MOTE_ALL_EMITTERS (-1)

// An effect with one emitter, all at its defaults. NULL if memory ran out.
MOTE_API mote_effect *mote_effect_create(const mote_allocator *allocator);
// An independent copy. It is cheap: the two share each emitter until one changes it. NULL if memory ran out.
MOTE_API mote_effect *mote_effect_copy(const mote_effect *effect);
// Adds a reference, which needs its own mote_effect_release, and returns the same effect. Accepts NULL.
MOTE_API mote_effect *mote_effect_retain(mote_effect *effect);
// Drops the caller's reference. Instances that play the effect keep their own. Accepts NULL.
MOTE_API void mote_effect_release(mote_effect *effect);

// Changes made below reach later plays; mote_world_replace_effect takes them to instances that already play.
// A call that fails changes nothing.

MOTE_API int mote_effect_emitter_count(const mote_effect *effect);
// The number of the first emitter with this name, or -1.
MOTE_API int mote_effect_find_emitter(const mote_effect *effect, const char *name);
// Appends a copy of an emitter of `source`, with the parameters that it follows, or a default one if `source` is NULL.
// Returns its number, or -1.
MOTE_API int mote_effect_add_emitter(mote_effect *effect, const mote_effect *source, int emitter, mote_report *report);
MOTE_API bool mote_effect_remove_emitter(mote_effect *effect, int emitter, mote_report *report);
// Emitters draw in order, the first at the back.
MOTE_API bool mote_effect_move_emitter(mote_effect *effect, int from, int to, mote_report *report);

// `item` picks the entry for a property that belongs to a list, such as a burst's time; otherwise pass 0.
// Pointers in the value stay good until the effect is changed or released.
MOTE_API bool mote_effect_get(const mote_effect *effect, int emitter, mote_property property, int item,
                              mote_value *value, size_t size);
// False if the effect's other settings leave the property without effect, as a box does a radius, or if there is no
// such item. It can be set either way.
MOTE_API bool mote_effect_property_applies(const mote_effect *effect, int emitter, mote_property property, int item);
// Copies the value; NULL restores the default. A value of the wrong kind, such as a number for a colour, is refused.
MOTE_API bool mote_effect_set(mote_effect *effect, int emitter, mote_property property, int item,
                              const mote_value *value, mote_report *report);
// Short for setting a constant, a choice, a switch or the length of a list. False for any other kind.
MOTE_API bool mote_effect_set_number(mote_effect *effect, int emitter, mote_property property, double number);
MOTE_API bool mote_effect_remove_item(mote_effect *effect, int emitter, mote_property list, int item,
                                      mote_report *report);

// The effect as it plays: each emitter that has a MOTE_PROP_EFFECT is replaced by that effect's emitters, named as
// "impact/sparks", and their parameters are added. Events and mote_get_particles number emitters as this does. It is
// the effect itself if nothing is nested, and is good until the effect is changed or released.
MOTE_API const mote_effect *mote_effect_flattened(const mote_effect *effect);

// A number that the game sets on each instance, and that drivers follow.
typedef struct mote_parameter {
    size_t size;
    const char *name;
    float initial;
    float min, max; // the ends of a slider; values are not held to them. Both 0 means 0 to 1
    uint32_t reserved;
} mote_parameter;

// False past the last. The name stays good until the effect is changed or released.
MOTE_API bool mote_effect_get_parameter(const mote_effect *effect, int index, mote_parameter *parameter, size_t size);
// Adds it, or replaces the one of that name.
MOTE_API bool mote_effect_set_parameter(mote_effect *effect, const mote_parameter *parameter, mote_report *report);
// Refused while a driver follows it.
MOTE_API bool mote_effect_remove_parameter(mote_effect *effect, const char *name, mote_report *report);

#ifdef __cplusplus
}
#endif

#endif
