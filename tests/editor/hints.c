// Why nothing happens, the cures, and what each emitter costs.
#include "editor/fixture.h"
#include "editor/model/cost.h"

static size_t skipped_births(const mote_effect *effect) {
    transport playback;
    assert_true(transport_start(&playback));
    transport_load(&playback, effect);
    playback.range = (interval){0, 100};
    for (int frame = 0; frame < 240; frame++) {
        transport_advance(&playback, 1.0 / 60);
    }
    mote_counters counters;
    mote_world_get_counters(playback.world, &counters, sizeof counters);
    transport_stop(&playback);
    return counters.skipped_births + counters.dropped_spawns;
}

// Asserts that there is this one hint, and none once it is cured.
static void cure_only_hint(document *work, const char *key) {
    hint_list hints = {0};
    hints_find(&hints, work->effect);
    assert_int_equal(hints.count, 1);
    assert_string_equal(slot_key(hints.items[0].at).text, key);
    assert_true(edit_cure(work, &hints.items[0].remedy));
    hints_find(&hints, work->effect);
    assert_int_equal(hints.count, 0);
}

static void a_full_emitter_is_found_and_its_cure_is_enough(void **state) {
    static const char *const full[] = {
        "{\"rate\": 60, \"capacity\": 20}",
        "{\"rate\": 60, \"capacity\": 20, \"life\": [1, 2]}",
        "{\"rate\": 0, \"capacity\": 30, \"bursts\": [{\"count\": 20}, {\"time\": 0.5, \"count\": 20}]}",
        "{\"rate\": 0, \"capacity\": 30, \"bursts\": [{\"interval\": 0.1, \"cycles\": 0}]}",
        "{\"rate\": 0, \"capacity\": 30, \"duration\": 0.2, \"loop\": true, \"bursts\": [{}]}",
        "{\"capacity\": 20, \"drivers\": [{\"property\": \"rate\", \"curve\": [[0, 1], [1, 8]]}]}",
        "{\"spawns\": [{\"emitter\": \"b\", \"count\": 30}]}, {\"name\": \"b\", \"capacity\": 100}",
    };
    document *work = *state;
    for (size_t i = 0; i < COUNT_OF(full); i++) {
        open_effect(work, "full.json", full[i]);
        assert_true(skipped_births(work->effect) > 0);
        cure_only_hint(work, "capacity");
        assert_int_equal(skipped_births(work->effect), 0);
    }
}

static void each_silent_setting_has_a_cure(void **state) {
    static const char *const cases[][2] = {
        {"bursts[1].time", "{\"duration\": 1, \"bursts\": [{}, {\"time\": 1}]}"},
        {"bursts[0].count", "{\"bursts\": [{\"count\": 0}]}"},
        {"cues[0].time", "{\"duration\": 1, \"loop\": true, \"cues\": [{\"time\": 1.5}]}"},
        {"rate", "{\"rate\": 0}"},
        {"rate", "{\"rate\": {\"start\": 5, \"end\": 9}}"},
        {"life", "{\"life\": [-1, 0]}"},
        {"chance", "{\"chance\": 0}"},
        {"size", "{\"size\": {\"curve\": [[0, 0], [1, 0]]}}"},
        {"alpha", "{\"alpha\": 0}"},
        {"color", "{\"color\": {\"gradient\": [[0, \"#ff000000\"], [1, \"#00ff0000\"]]}}"},
        {"material.dissolve.amount", "{\"material\": {\"dissolve\": {\"amount\": 1}}}"},
        {"form.inner", "{\"form\": {\"type\": \"ring\", \"inner\": 1}}"},
        {"form.to.x", "{\"form\": {\"type\": \"beam\"}}"},
        {"spawns[0].emitter", "{\"spawns\": [{\"emitter\": \"b\"}]}, {\"name\": \"b\", \"enabled\": false}"},
        {"spawns[0].on", "{\"spawns\": [{\"emitter\": \"b\", \"on\": \"collision\"}]}, {\"name\": \"b\"}"},
        {"drivers[0].property", "{\"drivers\": [{}]}"},
        {"drivers[0].property", "{\"drivers\": [{\"property\": \"bursts[0].count\"}]}"},
        {"drivers[0].property", "{\"drivers\": [{\"property\": \"shape.radius\"}]}"},
        {"drivers[0].apply", "{\"drivers\": [{\"property\": \"gravity.y\", \"curve\": [[0, 5]]}]}"},
    };
    document *work = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        open_effect(work, "silent.json", cases[i][1]);
        cure_only_hint(work, cases[i][0]);
    }
    // No file can have this one.
    open_effect(work, "silent.json", "{}");
    assert_true(mote_effect_set_number(work->effect, 0, MOTE_PROP_SPAWNS, 1));
    cure_only_hint(work, "spawns[0].emitter");
}

static void what_is_meant_gets_no_hint(void **state) {
    document *work = *state;
    open_effect(work, "meant.json",
                "{\"size\": 0, \"spawns\": [{\"emitter\": \"b\"}]}, {\"name\": \"b\", \"rate\": 0},"
                "{\"capacity\": 1, \"rate\": 60}, {\"enabled\": false, \"alpha\": 0},"
                "{\"capacity\": 100, \"rate\": 50, \"life\": [1, 3]}, {\"rate\": 0, \"cues\": [{}]},"
                "{\"capacity\": 20, \"rate\": 0, \"bursts\": [{\"count\": 20}, {\"time\": 1, \"count\": 20}]},"
                "{\"size\": 0, \"drivers\": [{\"property\": \"size\", \"apply\": \"add\", \"curve\": [[0, 9]]}]}");
    hint_list hints = {0};
    hints_find(&hints, work->effect);
    assert_int_equal(hints.count, 0);
}

static void cost_counts_quads_and_their_area(void **state) {
    document *work = *state;
    write_effect("part.json", "{\"rate\": 0, \"bursts\": [{\"count\": 2}], \"size\": 10, \"layer\": -3},"
                              "{\"rate\": 0, \"bursts\": [{\"count\": 3}], \"size\": 10}");
    open_effect(work, "cost.json",
                "{\"rate\": 0, \"bursts\": [{\"count\": 4}], \"size\": 100, \"material\": {\"distortion\": 5}}, "
                "{\"effect\": \"part.json\", \"scale\": 2},"
                "{\"rate\": 0, \"bursts\": [{\"count\": 1}], \"form\": {\"type\": \"ring\", \"segments\": 12}}");
    transport playback;
    static effect_cost cost;
    assert_true(transport_start(&playback));
    cost_measure(&cost, work->effect, &playback);
    assert_int_equal(cost.emitters[0].particles, 4);
    assert_float_equal(cost.emitters[0].fill, 4 * 100 * 100, 1);
    assert_int_equal(cost.emitters[1].particles, 5);
    assert_float_equal(cost.emitters[1].fill, 5 * 20 * 20, 1);
    assert_int_equal(cost.emitters[2].particles, 1);
    assert_int_equal(cost.emitters[2].quads, 12);
    assert_false(cost.is_partial);
    open_effect(work, "heavy.json", "{\"rate\": 100000, \"capacity\": 100000}");
    cost_measure(&cost, work->effect, &playback);
    assert_true(cost.is_partial && cost.emitters[0].particles > 90000);
    transport_stop(&playback);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DOCUMENT_TEST(a_full_emitter_is_found_and_its_cure_is_enough),
        DOCUMENT_TEST(each_silent_setting_has_a_cure),
        DOCUMENT_TEST(what_is_meant_gets_no_hint),
        DOCUMENT_TEST(cost_counts_quads_and_their_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
