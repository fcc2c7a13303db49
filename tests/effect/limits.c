// The limits on an effect are where docs/limits.md says that they are.
#include "base/limits.h"
#include "mote/effect.h"
#include "support/scratch.h"
#include "support/test.h"

#include <ctype.h>
#include <math.h>

static int documented(const char *row) {
    const char *at = strstr(scratch_read("docs/limits.md", NULL), row);
    assert_non_null(at);
    int number = 0;
    for (at = strchr(at, '|') + 1; *at != '|'; at++) {
        number = isdigit((unsigned char)*at) ? number * 10 + (*at - '0') : number;
    }
    return number;
}

static void the_page_has_the_numbers_of_the_code(void **state) {
    (void)state;
    assert_int_equal(documented("Emitters in an effect"), MOTE_MAX_EMITTERS);
    assert_int_equal(documented("Particles in an effect"), MOTE_MAX_PARTICLES);
    assert_int_equal(documented("A particle's life"), MOTE_MAX_LIFE_SECONDS);
    assert_int_equal(documented("Keys in a curve"), MOTE_MAX_KEYS);
    assert_int_equal(documented("Bursts, cues"), MOTE_MAX_ITEMS);
    assert_int_equal(documented("Spawns in an emitter"), MOTE_MAX_SPAWNS);
    assert_int_equal(documented("Levels of sub-emitters"), MOTE_MAX_SPAWN_DEPTH);
    assert_int_equal(documented("Points along a ribbon"), MOTE_MAX_RIBBON_POINTS);
    assert_int_equal(documented("Names in `texture.frames`"), MOTE_MAX_FRAMES);
    assert_int_equal(documented("Frames of all the different textures"), MOTE_MAX_EFFECT_FRAMES);
    assert_int_equal(documented("Patterns of all those textures"), MOTE_MAX_EFFECT_PATTERN_TESTS);
    assert_int_equal(documented("Pieces of all the different shapes"), MOTE_MAX_EFFECT_PIECES);
    assert_int_equal(documented("Points of all its different filled polygons"), MOTE_MAX_EFFECT_POLYGON_POINTS);
    assert_int_equal(documented("Pixels of all its different"), MOTE_MAX_EFFECT_SHAPE_PIXELS);
    assert_int_equal(documented("Frames in all the different grids"), MOTE_MAX_PACKED_FRAMES);
    assert_int_equal(documented("Pixels in those frames"), MOTE_MAX_PACKED_PIXELS);
}

static void assert_limit(mote_shape_type shape, mote_property property, int limit) {
    static float numbers[1 << 19];
    size_t stride = property == MOTE_PROP_SHAPE_POINTS ? 2 : 1;
    for (int i = 0; i <= limit; i++) {
        float angle = 6.28F * (float)i / (float)limit;
        numbers[stride * (size_t)i] = stride == 2 ? 1000 * cosf(angle) : 0;
        numbers[stride * (size_t)i + 1] = stride == 2 ? 1000 * sinf(angle) : 0;
    }
    mote_effect *effect = mote_effect_create(NULL);
    assert_true(mote_effect_set_number(effect, 0, MOTE_PROP_SHAPE_TYPE, shape));
    mote_report report;
    mote_value value = {.size = sizeof value, .numbers = numbers, .count = stride * (size_t)limit};
    assert_true(mote_effect_set(effect, 0, property, 0, &value, &report));
    value.count += stride;
    assert_false(mote_effect_set(effect, 0, property, 0, &value, &report));
    assert_int_equal(report.status, MOTE_ERROR_LIMIT);
    mote_effect_release(effect);
}

static void a_shape_takes_its_documented_points_and_no_more(void **state) {
    (void)state;
    assert_limit(MOTE_SHAPE_POLYGON, MOTE_PROP_SHAPE_POINTS, documented("Points of a polygon"));
    assert_limit(MOTE_SHAPE_PATH, MOTE_PROP_SHAPE_POINTS, documented("Points of a path or a mesh"));
    assert_limit(MOTE_SHAPE_MESH, MOTE_PROP_SHAPE_POINTS, documented("Points of a path or a mesh"));
    assert_limit(MOTE_SHAPE_POINT, MOTE_PROP_SHAPE_INDICES, documented("Numbers in `shape.indices`"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_has_the_numbers_of_the_code),
        cmocka_unit_test(a_shape_takes_its_documented_points_and_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
