// The conditions under which a property has an effect.
#ifndef MOTE_EFFECT_CONDITION_H
#define MOTE_EFFECT_CONDITION_H

#include "effect/model.h"

// What a condition is asked about. `item` is of the list that the property belongs to, or else 0.
typedef struct mote_condition_context {
    const mote_effect *effect;
    const mote_emitter *emitter;
    int item;
} mote_condition_context;

typedef struct mote_condition {
    const char *text;
    bool (*is_met)(const mote_condition_context *at);
} mote_condition;

#define CONDITION(name, text, test) extern const mote_condition mote_with_##name;
#include "effect/conditions.def"
#undef CONDITION

#endif
