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

bool slot_applies(const mote_effect *effect, slot at) {
    return mote_effect_property_applies(effect, at.emitter, at.property, at.item);
}

// ---- Words and speeds

typedef struct unit_style {
    const char *unit, *suffix;
    double step;
} unit_style;

static unit_style style_of(mote_property property) {
    static const unit_style styles[] = {
        {"s", " s", 0.01},           {"units", "", 0.5},        {"units/s", "", 1},         {"units/s^2", "", 2},
        {"degrees", "°", 1},         {"degrees/s", "°/s", 2},   {"degrees/s^2", "°/s²", 2}, {"particles", "", 1},
        {"particles/s", " /s", 0.5}, {"frames/s", " fps", 0.2}, {"1/s", " /s", 0.02},       {"events", "", 1},
    };
    mote_property_info info = property_info(property);
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        if (strcmp(styles[i].unit, info.unit) == 0) {
            return styles[i];
        }
    }
    return (unit_style){info.unit, "", info.kind == MOTE_KIND_INTEGER ? 0.1 : info.max <= 1 ? 0.005 : 0.01};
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
    return style_of(property).suffix;
}

double slot_step(const mote_effect *effect, slot at, double number) {
    bool is_factor =
        at.property == MOTE_PROP_SIZE && emitter_number(effect, at.emitter, MOTE_PROP_SIZE_UNIT) == MOTE_SIZE_IN_FRAMES;
    return fmax(is_factor ? 0.01 : style_of(at.property).step, fabs(number) / 400);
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
