// Drivers, parameters and their sliders.
#include "editor/fixture.h"
#include "editor/model/transport.h"

#include <math.h>

static float oldest_size(const transport *playback) {
    mote_particle particle;
    assert_true(mote_get_particles(playback->world, playback->id, 0, &particle, 1, sizeof particle) > 0);
    return particle.extent;
}

static void a_slider_moves_live_particles_and_is_not_saved(void **state) {
    document *work = *state;
    open_effect(work, "slider.json", "{\"size\": 10}");
    assert_string_equal(edit_add_parameter(work, "power").text, "power");
    assert_int_equal(edit_add_driver(work, (slot){0, MOTE_PROP_SIZE, 0}, "power"), 0);
    transport playback;
    assert_true(transport_start(&playback));
    transport_load(&playback, work->effect);
    transport_advance(&playback, 0.5);
    assert_float_equal(oldest_size(&playback), 10, 1e-3);
    transport_try_parameter(&playback, "power", 1);
    transport_refresh(&playback, work->effect);
    assert_float_equal(oldest_size(&playback), 20, 1e-3);
    mote_parameter saved;
    assert_true(find_parameter(work->effect, "power", &saved) && saved.initial == 0.5f);
    transport_try_parameter(&playback, "power", NAN);
    transport_refresh(&playback, work->effect);
    assert_float_equal(oldest_size(&playback), 10, 1e-3);
    transport_stop(&playback);
}

static void every_property_takes_the_inputs_that_are_offered(void **state) {
    static const char *const inputs[] = {"time", "speed", "power"};
    document *work = *state;
    open_effect(work, "all.json",
                "{\"bursts\": [{}], \"forces\": [{}], \"spawns\": [{\"emitter\": \"b\"}]}, {\"name\": \"b\"}");
    edit_add_parameter(work, "power");
    document_commit(work);
    for (int property = 0; property < mote_property_count(); property++) {
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            slot at = {0, (mote_property)property, 0};
            bool is_added = edit_add_driver(work, at, inputs[i]) == 0;
            assert_int_equal(is_added, can_drive(at.property, inputs[i]));
            assert_int_equal(find_driver(work->effect, at, 0), is_added ? 0 : -1);
            document_revert(work);
        }
    }
}

static void drivers_follow_their_parameter(void **state) {
    document *work = *state;
    open_effect(work, "names.json", "{\"duration\": 3}");
    edit_add_parameter(work, "power");
    assert_string_equal(edit_add_parameter(work, "power").text, "power2");
    edit_add_driver(work, (slot){0, MOTE_PROP_SIZE, 0}, "power");
    edit_add_driver(work, (slot){0, MOTE_PROP_RATE, 0}, "power2");
    assert_false(edit_rename_parameter(work, "power", "power2"));
    assert_false(edit_rename_parameter(work, "power", "time"));
    assert_false(edit_rename_parameter(work, "power", ""));
    assert_true(edit_rename_parameter(work, "power", "heat"));
    mote_parameter first;
    assert_true(mote_effect_get_parameter(work->effect, 0, &first, sizeof first));
    assert_string_equal(first.name, "heat");
    assert_string_equal(driver_title(work->effect, 0, 0).text, "Size by heat");
    assert_true(edit_remove_parameter(work, "heat"));
    assert_string_equal(driver_title(work->effect, 0, 0).text, "Rate by power2");
    assert_true(edit_set_driver_input(work, 0, 0, "time"));
    assert_true(slot_value(work->effect, driver_keys(work->effect, 0, 0)).keys[1].time == 3);
    assert_false(edit_set_driver_input(work, 0, 0, "speed"));
}

static void drivers_follow_their_item(void **state) {
    document *work = *state;
    open_effect(work, "items.json", "{\"bursts\": [{}, {}, {}]}");
    for (int burst = 0; burst < 3; burst++) {
        edit_add_driver(work, (slot){0, MOTE_PROP_BURST_COUNT, burst}, "time");
    }
    assert_true(edit_remove_item(work, (slot){0, MOTE_PROP_BURSTS, 1}));
    assert_true(emitter_number(work->effect, 0, MOTE_PROP_DRIVERS) == 2);
    assert_string_equal(driver_title(work->effect, 0, 1).text, "Burst 2 count by time");
}

static void a_handle_scales_a_value_without_drift(void **state) {
    document *work = *state;
    slot size = {0, MOTE_PROP_SIZE, 0};
    open_effect(work, "scale.json", "{\"size\": {\"start\": [10, 30], \"end\": 90}}");
    assert_true(edit_scale_to(work, size, 0) && edit_scale_to(work, size, 7) && edit_scale_to(work, size, 180));
    mote_value value = slot_value(work->effect, size);
    assert_true(value.form == MOTE_FORM_RAMP && value.start.min[0] == 20 && value.start.max[0] == 60 &&
                value.end.max[0] == 180);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(a_slider_moves_live_particles_and_is_not_saved),
        DOCUMENT_TEST(every_property_takes_the_inputs_that_are_offered),
        DOCUMENT_TEST(drivers_follow_their_parameter),
        DOCUMENT_TEST(drivers_follow_their_item),
        DOCUMENT_TEST(a_handle_scales_a_value_without_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
