#include "effect/table.h"

#include "base/limits.h"
#include "base/memory.h"
#include "effect/condition.h"

#include <stdio.h>
#include <string.h>

// Bounds under which an hour of motion, squared, still fits a float.
#define MAX_LENGTH 1e7
#define MAX_ANGLE 1e6
#define MAX_FACTOR 1e3
#define MAX_SECONDS 1e6

#define CHOICES_OF(name, ...) static const char *const name[] = {__VA_ARGS__, NULL}
CHOICES_OF(spaces, "world", "parent", "local");
CHOICES_OF(shapes, "point", "line", "box", "circle", "ring", "arc", "polygon", "path", "mesh", "pixels");
CHOICES_OF(spreads, "area", "edge", "radius");
CHOICES_OF(force_types, "attractor", "vortex");
CHOICES_OF(collider_types, "line", "circle", "box");
CHOICES_OF(size_units, "units", "frames");
CHOICES_OF(aligns, "none", "launch", "velocity");
CHOICES_OF(blends, "normal", "additive", "multiply", "screen", "custom");
CHOICES_OF(factors, "zero", "one", "srcColor", "oneMinusSrcColor", "srcAlpha", "oneMinusSrcAlpha", "dstColor",
           "oneMinusDstColor");
CHOICES_OF(texture_types, "auto", "single", "multi");
CHOICES_OF(fits, "longerSide", "square", "width");
CHOICES_OF(modes, "sequence", "random", "shuffle");
CHOICES_OF(filters, "linear", "nearest");
CHOICES_OF(repeats, "once", "loop", "pingPong");
CHOICES_OF(triggers, "birth", "death", "collision");
CHOICES_OF(form_types, "quad", "ring", "beam", "trail");
CHOICES_OF(applies, "multiply", "add");
CHOICES_OF(whens, "auto", "birth", "always");
CHOICES_OF(eases, "linear", "step", "in", "out", "smooth", "inCubic", "outCubic");

enum {
    SAMPLED = 1 << MOTE_FORM_CONSTANT | 1 << MOTE_FORM_RANGE,
    TIMED = 1 << MOTE_FORM_CONSTANT | 1 << MOTE_FORM_RAMP | 1 << MOTE_FORM_CURVE,
    CURVED = 1 << MOTE_FORM_CONSTANT | 1 << MOTE_FORM_CURVE,
    CHANGING = SAMPLED | TIMED | 1 << MOTE_FORM_CURVES,
};

// Where a property is kept.
#define AT(field) .offset = offsetof(mote_emitter, field)
#define IN(list_, type, field) .offset = offsetof(type, field), .list = (list_), .in_list = true

// Its kind: the default first, then the limits.
#define SWITCH(initial_) .kind = MOTE_KIND_SWITCH, .initial = (initial_), .max = 1
#define INTEGER(initial_, min_, max_) .kind = MOTE_KIND_INTEGER, .initial = (initial_), .min = (min_), .max = (max_)
#define NUMBER(initial_, min_, max_) .kind = MOTE_KIND_NUMBER, .initial = (initial_), .min = (min_), .max = (max_)
#define CHOICE(initial_, names)                                                                                        \
    .kind = MOTE_KIND_CHOICE, .initial = (initial_), .choices = (names), .max = (int)MOTE_COUNT_OF(names) - 2
#define VALUE(forms_, initial_, min_, max_)                                                                            \
    .kind = MOTE_KIND_VALUE, .forms = (forms_), .initial = (initial_), .min = (min_), .max = (max_)
#define COLOR(forms_) .kind = MOTE_KIND_COLOR, .forms = (forms_), .initial = 1, .min = -MAX_FACTOR, .max = MAX_FACTOR
#define LIST(type, max_) .kind = MOTE_KIND_LIST, .item_size = sizeof(type), .max = (max_)
#define NUMBERS(count, min_, max_) .kind = MOTE_KIND_NUMBERS, .max_count = (count), .min = (min_), .max = (max_)
#define POINTS(count) .kind = MOTE_KIND_POINTS, .max_count = 2 * (count), .min = -MAX_LENGTH, .max = MAX_LENGTH
#define NAMES .kind = MOTE_KIND_NAMES, .max_count = MOTE_MAX_FRAMES
#define TEXT .kind = MOTE_KIND_TEXT
#define ATLAS .kind = MOTE_KIND_ATLAS
#define EFFECT .kind = MOTE_KIND_EFFECT
#define CLEAR_COLOR .kind = MOTE_KIND_COLOR, .forms = 1 << MOTE_FORM_CONSTANT, .max = 1
#define POSITION NUMBER(0, -MAX_LENGTH, MAX_LENGTH)
#define SIGNED_VALUE(forms_, max_) VALUE(forms_, 0, -(max_), max_)

// A number that is 0, or else at least `least`.
#define ZERO_OR(least, max_) NUMBER(0, 0, max_), .least_positive = (least)

// These go round a kind.
#define DRIVEN(how, ...) __VA_ARGS__, .drive = MOTE_DRIVE_##how
#define FREE_KEYS(...) __VA_ARGS__, .has_free_keys = true
#define OF_ENTRIES(...) __VA_ARGS__, .of_entries = true

// When it applies: see conditions.def.
#define ALWAYS NULL
#define WITH(condition) (&mote_with_##condition)

// A build that is downloaded has no editor to show it.
#ifdef MOTE_SMALL
#define HELP(text) ""
#else
#define HELP(text) (text)
#endif

const mote_row mote_rows[MOTE_PROPERTY_COUNT] = {
#define ROW(property_, key_, field, kind_, unit_, condition_, help_)                                                   \
    [property_] = {.property = (property_),                                                                            \
                   .key = (key_),                                                                                      \
                   .section = SECTION,                                                                                 \
                   field,                                                                                              \
                   kind_,                                                                                              \
                   .unit = (unit_),                                                                                    \
                   .condition = (condition_),                                                                          \
                   .help = HELP(help_)},
#include "effect/properties.def"
#undef ROW
};

const mote_row *const mote_ordered_rows[MOTE_PROPERTY_COUNT] = {
#define ROW(property_, ...) &mote_rows[property_],
#include "effect/properties.def"
#undef ROW
};

enum {
#define ROW(property_, ...) POSITION_OF_##property_,
#include "effect/properties.def"
#undef ROW
    ROW_COUNT
};
_Static_assert((int)ROW_COUNT == (int)MOTE_PROPERTY_COUNT, "each property needs one row in properties.def");

const char *mote_row_key_after(const mote_row *row, const char *prefix, size_t length) {
    return strncmp(row->key, prefix, length) == 0 ? row->key + length : NULL;
}

size_t mote_item_prefix(const mote_row *list, char prefix[MOTE_MAX_KEY_BYTES]) {
    return (size_t)snprintf(prefix, MOTE_MAX_KEY_BYTES, "%s[].", list->key);
}

const char *const *mote_ease_names(void) {
    return eases;
}
