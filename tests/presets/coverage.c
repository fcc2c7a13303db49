// Between them, the presets are an example of everything that an effect file can say.
#include "presets/presets.h"
#include "support/test.h"

#include <stdbool.h>

// Bit n stands for choice, form or ease n.
typedef struct usage {
    bool changed; // from the default
    bool floor;
    uint32_t choices, forms, eases;
} usage;

static const mote_property exceptions[] = {
    // For imports, whose one picture and whose blend factors are given.
    MOTE_PROP_TEXTURE_TYPE,
    MOTE_PROP_TEXTURE_IMAGE,
    MOTE_PROP_TEXTURE_FIT,
    MOTE_PROP_BLEND_PREMULTIPLY_COLOR,
    MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE,
    MOTE_PROP_IMPORTED_KEYS,
    // For a shader that only a host can give.
    MOTE_PROP_SHADER,
    MOTE_PROP_CUSTOM_X,
    MOTE_PROP_CUSTOM_Y,
    // Only imports of libGDX effects use these so far.
    MOTE_PROP_MIN_COUNT,
    MOTE_PROP_TURN,
    MOTE_PROP_DRIFT_X,
    MOTE_PROP_DRIFT_Y,
};

static bool is_exception(int property) {
    for (size_t n = 0; n < sizeof exceptions / sizeof *exceptions; n++) {
        if ((int)exceptions[n] == property) {
            return true;
        }
    }
    return false;
}

// One example of these is enough: the factors are a graphics card's, and homing shares its eases with curves.
static bool needs_one_choice(int property) {
    return property == MOTE_PROP_BLEND_SOURCE || property == MOTE_PROP_BLEND_DESTINATION ||
           property == MOTE_PROP_HOMING_EASE;
}

static mote_property_info info_of(int property) {
    mote_property_info info;
    assert_true(mote_property_get_info((mote_property)property, &info, sizeof info));
    return info;
}

static bool is_default(int property, const mote_value *value) {
    mote_value usual;
    assert_true(mote_property_get_default((mote_property)property, &usual, sizeof usual));
    bool same = value->number == usual.number && value->form == usual.form && value->count == usual.count &&
                value->atlas == usual.atlas && value->effect == usual.effect && (!value->text || !value->text[0]);
    for (int channel = 0; channel < 4; channel++) {
        same = same && value->start.min[channel] == usual.start.min[channel];
    }
    return same;
}

static void note_value(usage *used, int property, const mote_value *value) {
    if (info_of(property).kind == MOTE_KIND_CHOICE) {
        used->choices |= 1U << (int)value->number;
    }
    if (is_default(property, value)) {
        return;
    }
    used->changed = true;
    used->floor |= value->has_floor;
    used->forms |= 1U << value->form;
    used->eases |= 1U << value->ease;
    for (int key = 0; key < value->key_count; key++) {
        used->eases |= 1U << value->keys[key].ease;
    }
}

static int item_count(const mote_effect *effect, int emitter, int list) {
    mote_value length = {.number = 1};
    assert_true(list < 0 || mote_effect_get(effect, emitter, (mote_property)list, 0, &length, sizeof length));
    return (int)length.number;
}

static void note_property(usage *used, const presets *all, int property) {
    for (size_t n = 0; n < all->count; n++) {
        const mote_effect *effect = all->effects[n];
        for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
            for (int item = 0; item < item_count(effect, emitter, info_of(property).list); item++) {
                mote_value value;
                assert_true(mote_effect_get(effect, emitter, (mote_property)property, item, &value, sizeof value));
                note_value(used, property, &value);
            }
        }
    }
}

static usage usage_of_kind(const presets *all, mote_kind kind) {
    usage used = {0};
    for (int property = 0; property < mote_property_count(); property++) {
        if (info_of(property).kind == kind) {
            note_property(&used, all, property);
        }
    }
    return used;
}

static void every_property_is_set(void **state) {
    int wrong = 0;
    for (int property = 0; property < mote_property_count(); property++) {
        usage used = {0};
        note_property(&used, *state, property);
        if (used.changed == is_exception(property)) {
            print_error("%s %s\n", info_of(property).key, used.changed ? "is no longer an exception" : "is never set");
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void every_choice_is_made(void **state) {
    int missing = 0;
    for (int property = 0; property < mote_property_count(); property++) {
        mote_property_info info = info_of(property);
        if (info.kind != MOTE_KIND_CHOICE || is_exception(property) || needs_one_choice(property)) {
            continue;
        }
        usage used = {0};
        note_property(&used, *state, property);
        for (int choice = 0; info.choices[choice]; choice++) {
            if (!(used.choices >> choice & 1)) {
                print_error("%s is never \"%s\"\n", info.key, info.choices[choice]);
                missing++;
            }
        }
    }
    assert_int_equal(missing, 0);
}

static uint32_t bits_up_to(int last) {
    return (2U << last) - 1;
}

static void numbers_take_every_form_and_ease(void **state) {
    usage used = usage_of_kind(*state, MOTE_KIND_VALUE);
    assert_int_equal(used.forms, bits_up_to(MOTE_FORM_CURVES));
    assert_int_equal(used.eases, bits_up_to(MOTE_EASE_OUT_CUBIC));
    assert_true(used.floor);
}

static void colours_take_every_form(void **state) {
    assert_int_equal(usage_of_kind(*state, MOTE_KIND_COLOR).forms, bits_up_to(MOTE_FORM_PALETTE));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_property_is_set),
        cmocka_unit_test(every_choice_is_made),
        cmocka_unit_test(numbers_take_every_form_and_ease),
        cmocka_unit_test(colours_take_every_form),
    };
    return cmocka_run_group_tests(tests, presets_load, presets_release);
}
