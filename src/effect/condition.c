#include "effect/condition.h"

#include "effect/drivers.h"
#include "effect/emitter.h"
#include "effect/field.h"
#include "effect/nesting.h"

#define SHAPE(name) (1U << MOTE_SHAPE_##name)

static mote_value value_of(const mote_condition_context *at, mote_property property) {
    mote_value value = {0};
    mote_emitter_get(at->emitter, property, mote_row_of(property)->in_list ? at->item : 0, &value);
    return value;
}

static bool is_set(const mote_condition_context *at, mote_property property) {
    mote_value value = value_of(at, property);
    return !mote_is_default_value(mote_row_of(property), &value) || mote_is_driven(at->emitter, property);
}

static bool drives_color(const mote_condition_context *at) {
    mote_driver_target target;
    const mote_driver *driver = (const mote_driver *)at->emitter->drivers.items + at->item;
    return mote_find_driver_target(driver->property, &target) && mote_row_of(target.property)->kind == MOTE_KIND_COLOR;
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
    return mote_is_sub_emitter(at->effect, at->emitter);
}

#define CONDITION(name, text, test)                                                                                    \
    static bool has_##name(const mote_condition_context *at) {                                                         \
        return test;                                                                                                   \
    }                                                                                                                  \
    const mote_condition mote_with_##name = {text, has_##name};
#include "effect/conditions.def"
