// Axes, tangent handles and swatches.
#include "editor/fixture.h"
#include "editor/model/swatches.h"
#include "editor/model/tangents.h"

#include <math.h>

static const plot_axis life = {"Life", "%", 100, 0, 1, 0, 1};
static const plot_axis speeds = {"Speed", "", 1, 0, INFINITY, 0, 400};

static void an_open_axis_fits_its_keys(void **state) {
    (void)state;
    plot_axis axis = speeds;
    axis_fit(&axis, 0, 730, 1);
    assert_true(axis.low == 0 && axis.high == 800 && axis_tick(&axis, 5) == 200);
    assert_true(axis_number_at(&axis, 0.3337f, 1000) == 267 && axis_number_at(&axis, -1, 1000) == 0);
    assert_true(axis_number_at(&axis, 1.5f, 1000) == 1200);
    axis = life;
    axis_fit(&axis, 0, 0.2f, 1);
    assert_true(axis.high == 1 && axis_tick(&axis, 4) == 50 && axis_number_at(&axis, 1.5f, 300) == 1);
}

static void a_handle_reaches_every_smooth_ease(void **state) {
    (void)state;
    static const struct {
        int key;
        float slope;
        mote_ease ease;
    } drags[] = {{0, 0, MOTE_EASE_SMOOTH}, {1, -4, MOTE_EASE_IN},        {1, -90, MOTE_EASE_IN_CUBIC},
                 {0, -4, MOTE_EASE_OUT},   {0, -7, MOTE_EASE_OUT_CUBIC}, {1, -2.2f, MOTE_EASE_LINEAR}};
    curve line = {{{100, {600}, MOTE_EASE_LINEAR}, {400, {0}, MOTE_EASE_LINEAR}}, 2};
    for (size_t i = 0; i < sizeof drags / sizeof *drags; i++) {
        int side = drags[i].key == 0 ? 1 : -1;
        tangent_set(&line, drags[i].key, side, drags[i].slope);
        assert_int_equal(line.keys[0].ease, drags[i].ease);
        // The handle lies along the curve that is drawn.
        float slope, near[4];
        assert_true(tangent_get(&line, drags[i].key, side, &slope));
        curve_sample(&line, line.keys[drags[i].key].time + (float)side, near);
        assert_float_equal((near[0] - line.keys[drags[i].key].value[0]) * (float)side, slope, 0.05);
    }
    float slope;
    assert_false(tangent_get(&line, 0, -1, &slope) || tangent_get(&line, 1, 1, &slope));
}

static int count_swatches(const swatches *library) {
    swatch entry;
    int count = 0;
    while (swatches_get(library, count, &entry)) {
        count++;
    }
    return count;
}

static void every_bundled_swatch_can_be_used(void **state) {
    document *work = *state;
    swatches library;
    assert_true(document_new(work) && swatches_open(&library, "", &work->report));
    assert_int_equal(work->report.warning_count, 0);
    assert_int_equal(count_swatches(&library), 24);
    swatch entry;
    for (int i = 0; swatches_get(&library, i, &entry); i++) {
        slot at = {0, entry.value.is_color ? MOTE_PROP_COLOR : MOTE_PROP_SIZE, 0};
        mote_value value = slot_value(work->effect, at);
        draft edited;
        draft_from_value(&edited, &value, entry.value.is_color);
        plot_axis values = value_axis(at);
        swatch_apply(&entry, &edited, &life, &values);
        value = draft_to_value(&edited);
        assert_true(edit_set(work, at, &value));
    }
    // However many shapes it went through, the size still peaks where the starter's did.
    assert_true(slot_value(work->effect, (slot){0, MOTE_PROP_SIZE, 0}).keys[0].value[0] == 32);
    swatches_close(&library);
}

static void an_own_shape_is_kept_for_any_range(void **state) {
    (void)state;
    const char *file = scratch_path("swatches.json");
    const draft shape = {
        .form = MOTE_FORM_CURVE,
        .curves = {{{{0, {0}, MOTE_EASE_OUT}, {100, {80}, MOTE_EASE_LINEAR}, {400, {20}, MOTE_EASE_LINEAR}}, 3}}};
    mote_report report;
    swatches first, second;
    assert_true(swatches_open(&first, file, &report) && swatches_open(&second, file, &report));
    int bundled = count_swatches(&first);
    assert_true(swatches_keep(&first, &shape, &speeds, "one", &report) &&
                swatches_keep(&second, &shape, &speeds, "two", &report));
    assert_int_equal(count_swatches(&second), bundled + 2);

    swatch entry;
    assert_true(swatches_get(&second, bundled, &entry) && entry.is_own);
    draft value = {.form = MOTE_FORM_CONSTANT, .start.min = {-8}};
    swatch_apply(&entry, &value, &life, &(plot_axis){.min = -100, .max = 100});
    const mote_key *keys = value.curves[0].keys;
    assert_true(keys[0].ease == MOTE_EASE_OUT && keys[1].time == 0.25f && keys[1].value[0] == -8 &&
                keys[2].value[0] == -2);

    assert_true(swatches_remove(&second, bundled, &report) && swatches_remove(&first, bundled, &report));
    assert_int_equal(count_swatches(&first), bundled);
    scratch_write_text("swatches.json", "{\"mote\": 1, \"emitters\": [{");
    assert_false(swatches_keep(&first, &shape, &speeds, "three", &report));
    assert_string_equal(scratch_read(file, NULL), "{\"mote\": 1, \"emitters\": [{");
    swatches_close(&first);
    swatches_close(&second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_axis_fits_its_keys),
        cmocka_unit_test(a_handle_reaches_every_smooth_ease),
        DOCUMENT_TEST(every_bundled_swatch_can_be_used),
        cmocka_unit_test(an_own_shape_is_kept_for_any_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
