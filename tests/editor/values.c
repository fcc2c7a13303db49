// Changing a value's form, editing its keys, and which properties are shown.
#include "editor/fixture.h"
#include "editor/model/value.h"
#include "mote/world.h"

static draft draft_at(const document *work, slot at) {
    mote_value stored = slot_value(work->effect, at);
    draft value;
    draft_from_value(&value, &stored, property_info(at.property).kind == MOTE_KIND_COLOR);
    return value;
}

static void change_form(document *work, slot at, mote_form form) {
    draft value = draft_at(work, at);
    draft_change_form(&value, form);
    mote_value edited = draft_to_value(&value);
    if (!edit_set(work, at, &edited)) {
        fail_msg("%s", work->report.error);
    }
    assert_int_equal(slot_value(work->effect, at).form, form);
}

static void any_form_can_follow_any_other(void **state) {
    document *work = *state;
    open_effect(work, "forms.json",
                "{\"bursts\": [{}], \"drivers\": [{}], \"spawns\": [{\"emitter\": \"b\"}]}, {\"name\": \"b\"}");
    for (int property = 0; property < mote_property_count(); property++) {
        slot at = {0, (mote_property)property, 0};
        uint32_t forms = property_info(at.property).forms;
        for (int pair = 0; pair < 36; pair++) {
            if (forms >> pair / 6 & forms >> pair % 6 & 1) {
                change_form(work, at, (mote_form)(pair / 6));
                change_form(work, at, (mote_form)(pair % 6));
            }
        }
    }
}

static void forms_keep_what_they_can(void **state) {
    document *work = *state;
    slot size = {0, MOTE_PROP_SIZE, 0};
    open_effect(work, "keep.json", "{\"size\": {\"start\": [10, 30], \"end\": [2, 4]}}");
    change_form(work, size, MOTE_FORM_CURVES);
    change_form(work, size, MOTE_FORM_RAMP);
    mote_value value = slot_value(work->effect, size);
    assert_true(value.start.min[0] == 10 && value.start.max[0] == 30 && value.end.min[0] == 2 && value.end.max[0] == 4);
    change_form(work, size, MOTE_FORM_CURVE);
    value = slot_value(work->effect, size);
    assert_true(value.key_count == 2 && value.keys[0].value[0] == 20 && value.keys[1].value[0] == 3);

    open_effect(work, "fade.json", "{\"size\": {\"curve\": [[0, 0], [0.2, 24], [1, 8]]}}");
    change_form(work, size, MOTE_FORM_CONSTANT);
    assert_true(slot_number(work->effect, size) == 24);
}

static void keys_stay_in_order(void **state) {
    (void)state;
    curve line = {{{0, {0}, MOTE_EASE_LINEAR}, {1, {8}, MOTE_EASE_LINEAR}}, 2};
    assert_int_equal(curve_insert(&line, 0.25f), 1);
    assert_true(line.keys[1].value[0] == 2);
    assert_int_equal(curve_move(&line, 0, 0.5f), 1);
    assert_true(line.keys[0].value[0] == 2 && line.keys[1].value[0] == 0);
    assert_int_equal(curve_move(&line, 2, 0), 0);
    assert_true(line.keys[0].time == 0 && line.keys[0].value[0] == 8);
    while (curve_insert(&line, 0.7f) >= 0) {
    }
    assert_int_equal(line.count, CURVE_MAX_KEYS);
    for (int i = 0; i < 2 * CURVE_MAX_KEYS; i++) {
        curve_remove(&line, 0);
    }
    assert_int_equal(line.count, 1);
}

static void the_plot_is_what_the_simulator_plays(void **state) {
    document *work = *state;
    open_effect(work, "eases.json", "{\"rate\": 0, \"bursts\": [{\"count\": 1}]}");
    for (mote_ease ease = MOTE_EASE_LINEAR; ease <= MOTE_EASE_OUT_CUBIC; ease++) {
        draft value = {.form = MOTE_FORM_CURVE, .curves = {{{{0, {10}, ease}, {1, {110}, ease}}, 2}}};
        mote_value edited = draft_to_value(&value);
        assert_true(edit_set(work, (slot){0, MOTE_PROP_SIZE, 0}, &edited));
        mote_world *world = mote_world_create(NULL);
        mote_id id = mote_play(world, work->effect, 0, 0);
        mote_world_update(world, 0.3);
        mote_particle particle;
        assert_int_equal(mote_get_particles(world, id, 0, &particle, 1, sizeof particle), 1);
        float plotted[4];
        curve_sample(&value.curves[0], 0.3f, plotted);
        assert_float_equal(particle.extent, plotted[0], 0.1);
        mote_world_destroy(world);
    }
}

static void only_what_applies_is_shown(void **state) {
    document *work = *state;
    open_effect(work, "shown.json",
                "{\"shape\": {\"type\": \"circle\"}, \"colliders\": [{\"type\": \"box\"}, {\"type\": \"circle\"}],"
                "\"spawns\": [{\"emitter\": \"b\"}]}, {\"name\": \"b\"}");
    assert_true(slot_applies(work->effect, (slot){0, MOTE_PROP_SHAPE_RADIUS, 0}));
    assert_false(slot_applies(work->effect, (slot){0, MOTE_PROP_SHAPE_WIDTH, 0}));
    assert_true(slot_applies(work->effect, (slot){0, MOTE_PROP_COLLIDER_HEIGHT, 0}));
    assert_false(slot_applies(work->effect, (slot){0, MOTE_PROP_COLLIDER_HEIGHT, 1}));
    assert_true(slot_applies(work->effect, (slot){0, MOTE_PROP_COLLISION_BOUNCE, 0}));
    assert_false(slot_applies(work->effect, (slot){1, MOTE_PROP_COLLISION_BOUNCE, 0}));
    assert_true(slot_applies(work->effect, (slot){0, MOTE_PROP_RATE, 0}));
    assert_false(slot_applies(work->effect, (slot){1, MOTE_PROP_RATE, 0}));
}

static void labels_come_from_keys(void **state) {
    (void)state;
    assert_string_equal(property_label(MOTE_PROP_GRAVITY_X).text, "Gravity X");
    assert_string_equal(property_label(MOTE_PROP_SHAPE_INNER_RADIUS).text, "Inner radius");
    assert_string_equal(property_label(MOTE_PROP_BURST_TIME).text, "Time");
    assert_string_equal(property_label(MOTE_PROP_ORBIT_SPEED).text, "Orbit speed");
}

static void a_custom_blend_says_what_it_is_like(void **state) {
    document *work = *state;
    const slot blend = {0, MOTE_PROP_BLEND, 0};
    open_effect(work, "custom.json", "{\"blend\": \"custom\", \"customBlend\": {\"premultiplyColor\": false}}");
    edit_set_number(work, slot_beside(blend, MOTE_PROP_BLEND_DESTINATION), MOTE_FACTOR_ONE);
    assert_string_equal(choice_label(work->effect, blend).text, "Additive (custom)");
    edit_set_number(work, slot_beside(blend, MOTE_PROP_BLEND_DESTINATION), MOTE_FACTOR_DST_COLOR);
    assert_string_equal(choice_label(work->effect, blend).text, "Custom");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(any_form_can_follow_any_other),
        DOCUMENT_TEST(forms_keep_what_they_can),
        cmocka_unit_test(keys_stay_in_order),
        DOCUMENT_TEST(the_plot_is_what_the_simulator_plays),
        DOCUMENT_TEST(only_what_applies_is_shown),
        cmocka_unit_test(labels_come_from_keys),
        DOCUMENT_TEST(a_custom_blend_says_what_it_is_like),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
