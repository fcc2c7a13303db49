#include "editor/model/properties.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

slot slot_beside(slot at, mote_property property) {
    return (slot){at.emitter, property, property_info(property).list < 0 ? 0 : at.item};
}

mote_value slot_value(const mote_effect *effect, slot at) {
    mote_value value = {.size = sizeof value, .text = ""};
    mote_effect_get(effect, at.emitter, at.property, at.item, &value, sizeof value);
    return value;
}

double slot_number(const mote_effect *effect, slot at) {
    return slot_value(effect, at).number;
}

const char *emitter_title(const mote_effect *effect, int emitter, label *room) {
    const char *name = slot_value(effect, (slot){emitter, MOTE_PROP_NAME, 0}).text;
    snprintf(room->text, sizeof room->text, "Emitter %d", emitter + 1);
    return *name ? name : room->text;
}

bool slot_is_default(const mote_effect *effect, slot at) {
    mote_value value = slot_value(effect, at);
    mote_value plain;
    mote_property_get_default(at.property, &plain, sizeof plain);
    for (int c = 0; c < 4; c++) {
        if (value.start.min[c] != plain.start.min[c]) {
            return false;
        }
    }
    return value.form == plain.form && value.number == plain.number && value.count == 0 && !value.atlas &&
           !(value.text && *value.text);
}

// ---- What applies

#define BIT(choice) (1U << (choice))
#define ROUND (BIT(MOTE_SHAPE_CIRCLE) | BIT(MOTE_SHAPE_RING) | BIT(MOTE_SHAPE_ARC))
#define CHANGED 0U

// The properties first..last apply while `on` is one of `choices`, or with CHANGED while it is not at its default.
typedef struct condition {
    mote_property first, last, on;
    unsigned choices;
} condition;

#define ONLY(property) property, property

static const condition conditions[] = {
    {ONLY(MOTE_PROP_LOOP), MOTE_PROP_DURATION, CHANGED},
    {ONLY(MOTE_PROP_BURST_CYCLES), MOTE_PROP_BURST_INTERVAL, CHANGED},
    {ONLY(MOTE_PROP_ANGLE_STEP), MOTE_PROP_BURSTS, CHANGED},
    {ONLY(MOTE_PROP_SHAPE_WIDTH), MOTE_PROP_SHAPE_TYPE,
     BIT(MOTE_SHAPE_LINE) | BIT(MOTE_SHAPE_BOX) | BIT(MOTE_SHAPE_PIXELS)},
    {ONLY(MOTE_PROP_SHAPE_HEIGHT), MOTE_PROP_SHAPE_TYPE, BIT(MOTE_SHAPE_BOX) | BIT(MOTE_SHAPE_PIXELS)},
    {ONLY(MOTE_PROP_SHAPE_RADIUS), MOTE_PROP_SHAPE_TYPE, ROUND},
    {ONLY(MOTE_PROP_SHAPE_INNER_RADIUS), MOTE_PROP_SHAPE_TYPE, BIT(MOTE_SHAPE_RING) | BIT(MOTE_SHAPE_ARC)},
    {ONLY(MOTE_PROP_SHAPE_ARC), MOTE_PROP_SHAPE_TYPE, BIT(MOTE_SHAPE_ARC)},
    {ONLY(MOTE_PROP_SHAPE_ROTATION), MOTE_PROP_SHAPE_TYPE,
     ~(BIT(MOTE_SHAPE_POINT) | BIT(MOTE_SHAPE_CIRCLE) | BIT(MOTE_SHAPE_RING))},
    {ONLY(MOTE_PROP_SHAPE_POINTS), MOTE_PROP_SHAPE_TYPE,
     BIT(MOTE_SHAPE_POLYGON) | BIT(MOTE_SHAPE_PATH) | BIT(MOTE_SHAPE_MESH)},
    {ONLY(MOTE_PROP_SHAPE_INDICES), MOTE_PROP_SHAPE_TYPE, BIT(MOTE_SHAPE_PATH) | BIT(MOTE_SHAPE_MESH)},
    {MOTE_PROP_SHAPE_ATLAS, MOTE_PROP_SHAPE_FRAME, MOTE_PROP_SHAPE_TYPE, BIT(MOTE_SHAPE_PIXELS)},
    {ONLY(MOTE_PROP_SHAPE_SPREAD), MOTE_PROP_SHAPE_TYPE,
     ~(BIT(MOTE_SHAPE_POINT) | BIT(MOTE_SHAPE_LINE) | BIT(MOTE_SHAPE_PATH))},
    {ONLY(MOTE_PROP_SHAPE_OUTWARD), MOTE_PROP_SHAPE_TYPE, ~BIT(MOTE_SHAPE_POINT)},
    {MOTE_PROP_ORBIT_ANGLE, MOTE_PROP_ORBIT_SPEED, MOTE_PROP_ORBIT_RADIUS, CHANGED},
    {MOTE_PROP_NOISE_SIZE, MOTE_PROP_NOISE_RATE, MOTE_PROP_NOISE_STRENGTH, CHANGED},
    {MOTE_PROP_HOMING_EASE, MOTE_PROP_HOMING_Y, MOTE_PROP_HOMING_START, CHANGED},
    {ONLY(MOTE_PROP_COLLIDER_WIDTH), MOTE_PROP_COLLIDER_TYPE, ~BIT(MOTE_COLLIDER_CIRCLE)},
    {ONLY(MOTE_PROP_COLLIDER_HEIGHT), MOTE_PROP_COLLIDER_TYPE, BIT(MOTE_COLLIDER_BOX)},
    {ONLY(MOTE_PROP_COLLIDER_RADIUS), MOTE_PROP_COLLIDER_TYPE, BIT(MOTE_COLLIDER_CIRCLE)},
    {ONLY(MOTE_PROP_COLLIDER_ROTATION), MOTE_PROP_COLLIDER_TYPE, ~BIT(MOTE_COLLIDER_CIRCLE)},
    {ONLY(MOTE_PROP_ADDITIVE), MOTE_PROP_BLEND, BIT(MOTE_BLEND_NORMAL)},
    {MOTE_PROP_BLEND_SOURCE, MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE, MOTE_PROP_BLEND, BIT(MOTE_BLEND_CUSTOM)},
    {ONLY(MOTE_PROP_TEXTURE_WEIGHTS), MOTE_PROP_TEXTURE_MODE, BIT(MOTE_MODE_RANDOM)},
    {MOTE_PROP_RIBBON_POINTS, MOTE_PROP_RIBBON_HEAD, MOTE_PROP_RIBBON_LENGTH, CHANGED},
};

static bool is_changed(const mote_effect *effect, slot at, mote_property property) {
    return !slot_is_default(effect, slot_beside(at, property));
}

static bool uses_atlas(const mote_effect *effect, slot at) {
    return is_changed(effect, at, MOTE_PROP_TEXTURE_ATLAS) &&
           emitter_number(effect, at.emitter, MOTE_PROP_TEXTURE_TYPE) != MOTE_TEXTURE_SINGLE;
}

static bool applies_in_company(const mote_effect *effect, slot at) {
    switch (at.property) {
    case MOTE_PROP_DELAY:
    case MOTE_PROP_DURATION:
    case MOTE_PROP_LOOP:
    case MOTE_PROP_PREWARM:
    case MOTE_PROP_RATE:
    case MOTE_PROP_RATE_BY_DISTANCE:
    case MOTE_PROP_BURSTS:
        return !emitter_is_spawned(effect, at.emitter);
    case MOTE_PROP_GRAVITY_UPRIGHT:
        return is_changed(effect, at, MOTE_PROP_GRAVITY_X) || is_changed(effect, at, MOTE_PROP_GRAVITY_Y);
    case MOTE_PROP_COLLISION_BOUNCE:
    case MOTE_PROP_COLLISION_FRICTION:
    case MOTE_PROP_COLLISION_LIFE_LOSS:
    case MOTE_PROP_EVENTS_COLLISION:
        return is_changed(effect, at, MOTE_PROP_COLLIDERS) || is_changed(effect, at, MOTE_PROP_COLLISION_WORLD);
    case MOTE_PROP_COLOR_OVERSHOOT:
        return slot_value(effect, slot_beside(at, MOTE_PROP_COLOR)).form == MOTE_FORM_RAMP;
    case MOTE_PROP_TEXTURE_TYPE:
        return is_changed(effect, at, MOTE_PROP_TEXTURE_ATLAS);
    case MOTE_PROP_TEXTURE_IMAGE:
        return !uses_atlas(effect, at);
    case MOTE_PROP_TEXTURE_FIT:
        return !uses_atlas(effect, at) && is_changed(effect, at, MOTE_PROP_TEXTURE_IMAGE);
    case MOTE_PROP_TEXTURE_FRAMES:
        return is_changed(effect, at, MOTE_PROP_TEXTURE_ATLAS) && !is_changed(effect, at, MOTE_PROP_CLIPS);
    case MOTE_PROP_TEXTURE_MODE:
    case MOTE_PROP_TEXTURE_WEIGHTS:
    case MOTE_PROP_CLIPS:
        return uses_atlas(effect, at);
    case MOTE_PROP_EVENTS_CAPACITY:
        return is_changed(effect, at, MOTE_PROP_EVENTS_BIRTH) || is_changed(effect, at, MOTE_PROP_EVENTS_DEATH) ||
               is_changed(effect, at, MOTE_PROP_EVENTS_COLLISION);
    default:
        return true;
    }
}

bool slot_applies(const mote_effect *effect, slot at) {
    for (size_t i = 0; i < sizeof conditions / sizeof *conditions; i++) {
        const condition *rule = &conditions[i];
        if (at.property < rule->first || at.property > rule->last) {
            continue;
        }
        bool holds = rule->choices == CHANGED
                         ? is_changed(effect, at, rule->on)
                         : rule->choices & BIT((int)slot_number(effect, slot_beside(at, rule->on)));
        if (!holds) {
            return false;
        }
    }
    return applies_in_company(effect, at);
}

// ---- Words and speeds

typedef struct unit_habit {
    const char *unit, *suffix;
    double step;
} unit_habit;

static unit_habit habit_of(mote_property property) {
    static const unit_habit habits[] = {
        {"s", " s", 0.01},           {"units", "", 0.5},        {"units/s", "", 1},         {"units/s^2", "", 2},
        {"degrees", "°", 1},         {"degrees/s", "°/s", 2},   {"degrees/s^2", "°/s²", 2}, {"particles", "", 1},
        {"particles/s", " /s", 0.5}, {"frames/s", " fps", 0.2}, {"1/s", " /s", 0.02},       {"events", "", 1},
    };
    mote_property_info info = property_info(property);
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++) {
        if (strcmp(habits[i].unit, info.unit) == 0) {
            return habits[i];
        }
    }
    return (unit_habit){info.unit, "", info.kind == MOTE_KIND_INTEGER ? 0.1 : info.max <= 1 ? 0.005 : 0.01};
}

const char *property_suffix(mote_property property, double number) {
    static const struct {
        mote_property property;
        double number;
        const char *meaning;
    } specials[] = {
        {MOTE_PROP_DURATION, 0, " (for ever)"},       {MOTE_PROP_BURST_INTERVAL, 0, " (once)"},
        {MOTE_PROP_BURST_CYCLES, 0, " (for ever)"},   {MOTE_PROP_SPEED_LIMIT, 0, " (none)"},
        {MOTE_PROP_FORCE_RADIUS, 0, " (everywhere)"}, {MOTE_PROP_HOMING_START, 1, " (never)"},
        {MOTE_PROP_CLIP_FPS, 0, " (over the life)"},  {MOTE_PROP_RIBBON_LENGTH, 0, " (no ribbon)"},
    };
    for (size_t i = 0; i < sizeof specials / sizeof *specials; i++) {
        if (specials[i].property == property && specials[i].number == number) {
            return specials[i].meaning;
        }
    }
    return habit_of(property).suffix;
}

double slot_step(const mote_effect *effect, slot at, double number) {
    bool is_factor =
        at.property == MOTE_PROP_SIZE && emitter_number(effect, at.emitter, MOTE_PROP_SIZE_UNIT) == MOTE_SIZE_IN_FRAMES;
    return fmax(is_factor ? 0.01 : habit_of(at.property).step, fabs(number) / 400);
}

label words_of(const char *key) {
    label words = {""};
    size_t used = 0;
    for (const char *at = key; *at && used + 2 < sizeof words.text; at++) {
        bool is_axis = at > key && at[-1] == '.' && !at[1];
        if (isupper((unsigned char)*at)) {
            words.text[used++] = ' ';
        }
        int letter = at == key || is_axis ? toupper((unsigned char)*at) : tolower((unsigned char)*at);
        words.text[used++] = (char)(*at == '.' || *at == '-' ? ' ' : letter);
    }
    return words;
}

// Where a key reads badly, or is too long for its column.
static const char *const better_labels[] = {
    [MOTE_PROP_RATE_BY_DISTANCE] = "Rate by distance",
    [MOTE_PROP_GRAVITY_UPRIGHT] = "Keep upright",
    [MOTE_PROP_RADIAL_ACCELERATION] = "Radial accel.",
    [MOTE_PROP_TANGENTIAL_ACCELERATION] = "Tangential accel.",
    [MOTE_PROP_COLLISION_WORLD] = "With the game",
    [MOTE_PROP_SPIN_ACCELERATION] = "Spin accel.",
    [MOTE_PROP_COLOR] = "Colour",
    [MOTE_PROP_COLOR_OVERSHOOT] = "Overshoot",
    [MOTE_PROP_BLEND_SOURCE] = "Source",
    [MOTE_PROP_BLEND_DESTINATION] = "Destination",
    [MOTE_PROP_BLEND_PREMULTIPLY_COLOR] = "Premult. colour",
    [MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE] = "Premult. texture",
    [MOTE_PROP_CLIPS] = "Flipbooks",
    [MOTE_PROP_CLIP_FPS] = "Frame rate",
    [MOTE_PROP_RIBBON_COLOR] = "Colour",
    [MOTE_PROP_SPAWN_INHERIT_COLOR] = "Inherit colour",
};

label property_label(mote_property property) {
    if ((size_t)property < sizeof better_labels / sizeof *better_labels && better_labels[property]) {
        label better;
        snprintf(better.text, sizeof better.text, "%s", better_labels[property]);
        return better;
    }
    // A list, or a section named as the key's first part, says that part already.
    mote_property_info info = property_info(property);
    const char *dot = strrchr(info.key, '.');
    bool is_said =
        dot && (info.list >= 0 || strncmp(info.key + 1, info.section + 1, (size_t)(dot - info.key - 1)) == 0);
    return words_of(is_said ? dot + 1 : info.key);
}
