#include "effect/condition.h"

#include "effect/emitter.h"
#include "effect/field.h"

#include <string.h>

#define SHAPE(name) (1U << MOTE_SHAPE_##name)

static mote_value value_of(const mote_condition_context *at, mote_property property) {
    mote_value value = {0};
    mote_emitter_get(at->emitter, property, mote_row_of(property)->in_list ? at->item : 0, &value);
    return value;
}

static bool is_set(const mote_condition_context *at, mote_property property) {
    mote_value value = value_of(at, property);
    return !mote_is_default_value(mote_row_of(property), &value);
}

static bool choice_is(const mote_condition_context *at, mote_property property, int choice) {
    return value_of(at, property).number == choice;
}

static bool shape_is(const mote_condition_context *at, unsigned shapes) {
    return shapes >> at->emitter->shape.type & 1;
}

static bool is_multi(const mote_condition_context *at) {
    return at->emitter->texture.atlas && at->emitter->texture.type != MOTE_TEXTURE_SINGLE;
}

static bool is_sub_emitter(const mote_condition_context *at) {
    for (int i = 0; *at->emitter->name && i < at->effect->emitter_count; i++) {
        const mote_list *list = &at->effect->emitters[i]->spawns;
        const mote_spawn *spawns = list->items;
        for (int k = 0; k < list->count; k++) {
            if (strcmp(spawns[k].emitter, at->emitter->name) == 0) {
                return true;
            }
        }
    }
    return false;
}

#define CONDITION(name, text, test)                                                                                    \
    static bool has_##name(const mote_condition_context *at) {                                                         \
        return test;                                                                                                   \
    }                                                                                                                  \
    const mote_condition mote_with_##name = {text, has_##name};
#include "effect/conditions.def"
