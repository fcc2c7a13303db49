#include "effect/table.h"

#include "effect/emitter.h"
#include "support/random_effect.h"
#include "support/same_effect.h"
#include "support/test.h"

static mote_property_info info_of(int property) {
    mote_property_info info;
    assert_true(mote_property_get_info((mote_property)property, &info, sizeof info));
    return info;
}

static mote_value default_of(int property) {
    mote_value value;
    assert_true(mote_property_get_default((mote_property)property, &value, sizeof value));
    return value;
}

static void every_property_has_a_row_of_its_own(void **state) {
    (void)state;
    for (int property = 0; property < mote_property_count(); property++) {
        mote_property_info info = info_of(property);
        assert_non_null(info.key);
        assert_int_equal(mote_property_find(info.key), property);
        assert_true(info.help[strlen(info.help) - 1] == '.');
        assert_int_equal(info.list >= 0, strstr(info.key, "[].") != NULL);
        for (int other = 0; other < property; other++) {
            bool same_holder = info_of(other).list == info.list;
            assert_false(same_holder &&
                         mote_row_of((mote_property)other)->offset == mote_row_of((mote_property)property)->offset);
        }
    }
    mote_property_info info;
    assert_false(mote_property_get_info((mote_property)mote_property_count(), &info, sizeof info));
    assert_int_equal(mote_property_find("gravity"), -1);
    assert_int_equal(mote_property_find(NULL), -1);
}

static void the_order_has_each_property_once_and_each_section_in_one_run(void **state) {
    (void)state;
    bool seen[MOTE_PROPERTY_COUNT] = {0};
    for (int position = 0; position < mote_property_count(); position++) {
        int property = mote_property_at(position);
        assert_true(property >= 0 && !seen[property]);
        seen[property] = true;
        const char *section = info_of(property).section;
        bool starts_section = position > 0 && strcmp(section, info_of(mote_property_at(position - 1)).section) != 0;
        for (int earlier = 0; starts_section && earlier < position; earlier++) {
            assert_string_not_equal(info_of(mote_property_at(earlier)).section, section);
        }
    }
    assert_int_equal(mote_property_at(-1), -1);
    assert_int_equal(mote_property_at(mote_property_count()), -1);
    assert_string_equal(info_of(MOTE_PROP_ESSENTIAL).section, info_of(MOTE_PROP_NAME).section);
}

static void a_member_has_the_key_of_its_list(void **state) {
    (void)state;
    for (int property = 0; property < mote_property_count(); property++) {
        const mote_row *row = mote_row_of((mote_property)property);
        char prefix[MOTE_MAX_KEY_BYTES];
        assert_true(strlen(row->key) < sizeof prefix);
        if (row->in_list) {
            assert_non_null(mote_row_key_after(row, prefix, mote_item_prefix(mote_row_of(row->list), prefix)));
        }
    }
}

static void a_property_applies_by_its_condition(void **state) {
    (void)state;
    mote_effect *effect = mote_effect_create(NULL);
    for (int property = 0; property < mote_property_count(); property++) {
        mote_property_info info = info_of(property);
        if (!*info.condition) {
            assert_int_equal(mote_effect_property_applies(effect, 0, (mote_property)property, 0), info.list < 0);
        }
    }
    assert_false(mote_effect_property_applies(effect, 0, MOTE_PROP_NOISE_SIZE, 0));
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_NOISE_STRENGTH, 5));
    assert_true(mote_effect_property_applies(effect, 0, MOTE_PROP_NOISE_SIZE, 0));
    assert_false(mote_effect_property_applies(effect, 1, MOTE_PROP_RATE, 0));
    assert_false(mote_effect_property_applies(effect, 0, (mote_property)-1, 0));
    assert_false(mote_effect_property_applies(NULL, 0, MOTE_PROP_RATE, 0));
    mote_effect_release(effect);
}

// Saved files leave defaults out, so changing one would change every file.
static void defaults_never_change(void **state) {
    (void)state;
    static const struct {
        const char *key;
        double number;
    } others[] = {
        {"enabled", 1},
        {"capacity", 1000},
        {"rate", 10},
        {"chance", 1},
        {"bursts[].count", 10},
        {"bursts[].cycles", 1},
        {"shape.radius", 50},
        {"shape.arc", 90},
        {"life", 1},
        {"pace", 1},
        {"speedFactor", 1},
        {"noise.size", 100},
        {"noise.rate", 1},
        {"forces[].strength", 100},
        {"homing.start", 1},
        {"homing.ease", MOTE_EASE_IN},
        {"collision.bounce", 0.5},
        {"colliders[].width", 100},
        {"colliders[].height", 100},
        {"colliders[].radius", 50},
        {"size", 16},
        {"width", 1},
        {"height", 1},
        {"alpha", 1},
        {"customBlend.source", MOTE_FACTOR_ONE},
        {"customBlend.destination", MOTE_FACTOR_ONE_MINUS_SRC_ALPHA},
        {"customBlend.premultiplyColor", 1},
        {"customBlend.premultiplyTexture", 1},
        {"texture.clips[].repeat", MOTE_REPEAT_LOOP},
        {"ribbon.points", 16},
        {"ribbon.width", 1},
        {"ribbon.head", 1},
        {"spawns[].on", MOTE_EVENT_DEATH},
        {"spawns[].count", 1},
        {"spawns[].chance", 1},
        {"events.capacity", 256},
        {"drivers[].curve", 1},
        {"scale", 1},
        {"copies", 32},
        {"form.inner", 0.5},
        {"form.arc", 360},
        {"form.jitterRate", 20},
        {"form.smoothing", (double)0.03F},
        {"form.width", 1},
        {"form.repeat", 1},
        {"material.dissolve.noiseSize", 0.25},
        {"material.dissolve.edgeWidth", (double)0.1F},
    };
    double expected[MOTE_PROPERTY_COUNT] = {0};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        int property = mote_property_find(others[i].key);
        assert_true(property >= 0);
        expected[property] = others[i].number;
    }
    for (int property = 0; property < mote_property_count(); property++) {
        if (default_of(property).number != expected[property]) {
            fail_msg("the default of %s changed", info_of(property).key);
        }
    }
    const float white[4] = {1, 1, 1, 1};
    mote_value color = default_of(MOTE_PROP_COLOR);
    assert_memory_equal(color.start.min, white, sizeof white);
}

// Random effects are only as good a test as the fraction of the table that they reach.
static void random_effects_use_every_property_in_every_form(void **state) {
    (void)state;
    uint32_t forms[MOTE_PROPERTY_COUNT] = {[MOTE_PROP_TEXTURE_IMAGE] = 1};
    mote_atlas *atlas = random_effect_atlas();
    for (uint32_t seed = 0; seed < 300; seed++) {
        mote_effect *effect = random_effect(seed, atlas, NULL);
        for (int property = 0; property < mote_property_count(); property++) {
            mote_value value;
            mote_value initial = default_of(property);
            for (int emitter = 0; emitter < mote_effect_emitter_count(effect); emitter++) {
                if (mote_effect_get(effect, emitter, (mote_property)property, 0, &value, sizeof value) &&
                    !same_value(&value, &initial)) {
                    forms[property] |= 1U << value.form;
                }
            }
        }
        mote_effect_release(effect);
    }
    mote_atlas_release(atlas);
    forms[MOTE_PROP_PACE] |= 1U << MOTE_FORM_CONSTANT;
    for (int property = 0; property < mote_property_count(); property++) {
        mote_property_info info = info_of(property);
        if (forms[property] != (info.forms ? info.forms : 1)) {
            fail_msg("%s came only in forms %#x", info.key, forms[property]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_property_has_a_row_of_its_own),
        cmocka_unit_test(the_order_has_each_property_once_and_each_section_in_one_run),
        cmocka_unit_test(a_member_has_the_key_of_its_list),
        cmocka_unit_test(a_property_applies_by_its_condition),
        cmocka_unit_test(defaults_never_change),
        cmocka_unit_test(random_effects_use_every_property_in_every_form),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
