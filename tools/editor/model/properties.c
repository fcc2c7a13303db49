#include "editor/model/properties.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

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
           !value.effect && !(value.text && *value.text);
}

static bool are_same_numbers(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

static bool are_same_keys(const mote_key *a, const mote_key *b, int count, size_t channels) {
    for (int i = 0; i < count; i++) {
        if (a[i].time != b[i].time || a[i].ease != b[i].ease || !are_same_numbers(a[i].value, b[i].value, channels)) {
            return false;
        }
    }
    return true;
}

static bool are_same_forms(const mote_value *a, const mote_value *b, size_t channels) {
    bool is_keyed = a->form > MOTE_FORM_RAMP;
    bool is_ramp = a->form == MOTE_FORM_RAMP;
    return a->form == b->form && a->has_floor == b->has_floor && (!a->has_floor || a->floor == b->floor) &&
           (is_keyed || are_same_numbers(a->start.min, b->start.min, channels)) &&
           (is_keyed || a->form == MOTE_FORM_CONSTANT || are_same_numbers(a->start.max, b->start.max, channels)) &&
           (!is_ramp || (a->ease == b->ease && are_same_numbers(a->end.min, b->end.min, channels) &&
                         are_same_numbers(a->end.max, b->end.max, channels))) &&
           a->key_count == b->key_count && a->high_key_count == b->high_key_count &&
           are_same_keys(a->keys, b->keys, a->key_count, channels) &&
           are_same_keys(a->high_keys, b->high_keys, a->high_key_count, channels);
}

static bool are_same_items(const mote_effect *effect, slot at, const mote_effect *other, slot other_at) {
    int count = (int)slot_number(effect, at);
    for (int member = 0; count > 0 && member < mote_property_count(); member++) {
        for (int item = 0; item < count && property_info(member).list == (int)at.property; item++) {
            if (!slot_equals(effect, (slot){at.emitter, (mote_property)member, item}, other,
                             (slot){other_at.emitter, (mote_property)member, item})) {
                return false;
            }
        }
    }
    return true;
}

bool slot_equals(const mote_effect *effect, slot at, const mote_effect *other, slot other_at) {
    mote_value a = slot_value(effect, at);
    mote_value b = slot_value(other, other_at);
    mote_kind kind = property_info(at.property).kind;
    if (a.number != b.number || a.count != b.count || a.atlas != b.atlas || a.effect != b.effect) {
        return false;
    }
    for (size_t i = 0; kind == MOTE_KIND_NAMES && i < a.count; i++) {
        if (strcmp(a.names[i], b.names[i]) != 0) {
            return false;
        }
    }
    switch (kind) {
    case MOTE_KIND_LIST:
        return are_same_items(effect, at, other, other_at);
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        return are_same_forms(&a, &b, kind == MOTE_KIND_COLOR ? 4 : 1);
    case MOTE_KIND_TEXT:
        return strcmp(a.text, b.text) == 0;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return are_same_numbers(a.numbers, b.numbers, a.count);
    default:
        return true;
    }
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
        {MOTE_PROP_WRAP_WIDTH, 0, " (none)"},         {MOTE_PROP_WRAP_HEIGHT, 0, " (none)"},
        {MOTE_PROP_DURATION, 0, " (for ever)"},       {MOTE_PROP_BURST_INTERVAL, 0, " (once)"},
        {MOTE_PROP_BURST_CYCLES, 0, " (for ever)"},   {MOTE_PROP_SPEED_LIMIT, 0, " (none)"},
        {MOTE_PROP_FORCE_RADIUS, 0, " (everywhere)"}, {MOTE_PROP_HOMING_START, 1, " (never)"},
        {MOTE_PROP_CLIP_FPS, 0, " (over the life)"},  {MOTE_PROP_RIBBON_LENGTH, 0, " (no ribbon)"},
        {MOTE_PROP_FORM_SEGMENTS, 0, " (enough)"},    {MOTE_PROP_FORM_REPEAT, 0, " (in proportion)"},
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

label choice_label(const mote_effect *effect, slot at) {
    int choice = (int)slot_number(effect, at);
    if (at.property == MOTE_PROP_BLEND && choice == MOTE_BLEND_CUSTOM) {
        // An import is custom where its engine applies alpha twice or not at all, and it adds light all the same.
        double source = emitter_number(effect, at.emitter, MOTE_PROP_BLEND_SOURCE);
        double destination = emitter_number(effect, at.emitter, MOTE_PROP_BLEND_DESTINATION);
        if (destination == MOTE_FACTOR_ONE && source != MOTE_FACTOR_ZERO) {
            return (label){"Additive (custom)"};
        }
        if (destination == MOTE_FACTOR_ONE_MINUS_SRC_ALPHA &&
            (source == MOTE_FACTOR_ONE || source == MOTE_FACTOR_SRC_ALPHA)) {
            return (label){"Normal (custom)"};
        }
    }
    return words_of(property_info(at.property).choices[choice]);
}

// Where a key reads badly, or is too long for its column.
static const char *const better_labels[] = {
    [MOTE_PROP_MIN_COUNT] = "Keep alive",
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
    [MOTE_PROP_DRIVER_CURVE] = "Keys",
    [MOTE_PROP_DRIVER_GRADIENT] = "Keys",
    [MOTE_PROP_SHAPE_ATLAS] = "Picture",
    [MOTE_PROP_SHAPE_COLOR] = "Take its colour",
    [MOTE_PROP_FORM_TO_X] = "To X",
    [MOTE_PROP_FORM_TO_Y] = "To Y",
    [MOTE_PROP_DISSOLVE_AMOUNT] = "Dissolve",
    [MOTE_PROP_DISSOLVE_IMAGE] = "Dissolve image",
    [MOTE_PROP_DISSOLVE_FRAME] = "Dissolve frame",
    [MOTE_PROP_DISSOLVE_NOISE_SIZE] = "Noise size",
    [MOTE_PROP_DISSOLVE_SOFTNESS] = "Softness",
    [MOTE_PROP_DISSOLVE_EDGE] = "Edge",
    [MOTE_PROP_DISSOLVE_EDGE_WIDTH] = "Edge width",
    [MOTE_PROP_SCROLL_X] = "Scroll X",
    [MOTE_PROP_SCROLL_Y] = "Scroll Y",
    [MOTE_PROP_MASK_IMAGE] = "Mask",
    [MOTE_PROP_MASK_FRAME] = "Mask frame",
    [MOTE_PROP_COLOR_MAP] = "Colour map",
    [MOTE_PROP_CUSTOM_X] = "Custom X",
    [MOTE_PROP_CUSTOM_Y] = "Custom Y",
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

path slot_title(slot at) {
    mote_property_info info = property_info(at.property);
    label name = property_label(at.property);
    label section = words_of(path_format("%.*s", (int)strcspn(info.key, ".["), info.key).text);
    if (info.list < 0 &&
        (!strchr(info.key, '.') || strcmp(info.section, "Material") == 0 || strstr(name.text, section.text))) {
        return path_format("%s", name.text);
    }
    name.text[0] = name.text[1] ? (char)tolower((unsigned char)name.text[0]) : name.text[0];
    return info.list < 0
               ? path_format("%s %s", section.text, name.text)
               : path_format("%.*s %d %s", (int)strlen(section.text) - 1, section.text, at.item + 1, name.text);
}
