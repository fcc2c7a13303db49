// Where shapes put particles: all within them, and as many in each part as its size deserves.
#include "support/rig.h"

enum {
    MANY = 8000
};

#define SLACK 1e-3

// Counts the particles for which `condition` of x, y and their distance from the origin holds.
#define assert_fraction_where(r, condition, odds)                                                                      \
    do {                                                                                                               \
        size_t hits = 0;                                                                                               \
        for (const mote_particle *p = (r)->particles; p < (r)->particles + MANY; p++) {                                \
            const double x = p->x, y = p->y, distance = hypot(x, y);                                                   \
            hits += distance >= 0 && (condition);                                                                      \
        }                                                                                                              \
        assert_fraction(hits, MANY, (double)(odds));                                                                   \
    } while (0)
#define assert_all(r, condition) assert_fraction_where(r, condition, 1)

// An L of three squares of 10, clockwise.
#define ELL "'points': [[0, 0], [0, 20], [10, 20], [10, 10], [20, 10], [20, 0]]"
// A square of 10 in two triangles, and a triangle of half its area apart from it.
#define MESH                                                                                                           \
    "'type': 'mesh', 'points': [[0, 0], [10, 0], [10, 10], [0, 10], [20, 0], [20, 10], [30, 0]], "                     \
    "'indices': [0, 1, 2, 0, 2, 3, 4, 5, 6]"

static bool near(double a, double b) {
    return fabs(a - b) < SLACK;
}

static void read_births(rig *r) {
    rig_update(r, 0);
    assert_int_equal(rig_read(r, 0), MANY);
}

static void scatter(rig *r, const char *shape) {
    rig_play(r, BURST(8000) "'speed': 1, 'shape': {'outward': true, %s}", shape);
    read_births(r);
}

static void a_point_heads_every_way(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'point'");
    assert_all(r, distance == 0);
    assert_fraction_where(r, p->velocity_x > 0.5, 1.0 / 3);
}

static void a_line_turns_with_its_rotation(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'line', 'width': 40, 'height': 9, 'rotation': 90");
    assert_all(r, near(x, 0) && fabs(y) <= 20 && near(p->velocity_x, -1));
    assert_fraction_where(r, y > 10, 0.25);
}

static void a_box_is_filled_or_edged(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'box', 'width': 60, 'height': 20");
    assert_all(r, fabs(x) <= 30 && fabs(y) <= 10 && near(p->velocity_x * distance, x));
    assert_fraction_where(r, x > 10 && y < 0, 1.0 / 6);
    scatter(r, "'type': 'box', 'width': 60, 'height': 20, 'spread': 'edge'");
    assert_all(r, (near(fabs(x), 30) && near(p->velocity_x * 30, x)) ||
                      (near(fabs(y), 10) && near(p->velocity_y * 10, y)));
    assert_fraction_where(r, near(y, 10), 60.0 / 160);
}

static void a_circle_is_even_by_area_edge_or_radius(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'circle', 'radius': 10");
    assert_all(r, distance < 10 + SLACK && near(p->velocity_y * distance, y));
    assert_fraction_where(r, distance < 5, 0.25);
    assert_fraction_where(r, x > 0 && y > x, 0.125);
    scatter(r, "'type': 'circle', 'radius': 10, 'spread': 'edge'");
    assert_all(r, near(distance, 10));
    assert_fraction_where(r, y > 5, 1.0 / 3);
    scatter(r, "'type': 'circle', 'radius': 10, 'spread': 'radius'");
    assert_fraction_where(r, distance < 3, 0.3);
}

static void rings_and_arcs_leave_their_holes_empty(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'ring', 'radius': 30, 'innerRadius': 10");
    assert_all(r, distance > 10 - SLACK && distance < 30 + SLACK);
    assert_fraction_where(r, distance < 20, 3.0 / 8);
    scatter(r, "'type': 'ring', 'radius': 30, 'innerRadius': 10, 'spread': 'edge'");
    assert_all(r, near(distance, 10) || near(distance, 30));
    assert_fraction_where(r, distance < 20, 0.25);
    scatter(r, "'type': 'arc', 'radius': 30, 'innerRadius': 10, 'arc': 135, 'rotation': 90");
    assert_all(r, distance > 10 - SLACK && x < SLACK && y > x - SLACK && near(p->velocity_x * distance, x));
    assert_fraction_where(r, y < 0, 1.0 / 3);
}

static void a_concave_polygon_is_filled_or_edged(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'polygon', " ELL);
    assert_all(r, fmin(x, y) >= 0 && fmax(x, y) <= 20 && fmin(x, y) <= 10);
    assert_fraction_where(r, y > 10, 1.0 / 3);
    scatter(r, "'type': 'polygon', 'points': [[0, 0], [40, 0], [20, 20]]");
    assert_fraction_where(r, y > 10, 0.25);
    assert_fraction_where(r, x < 10, 0.125);
    scatter(r, "'type': 'polygon', 'spread': 'edge', " ELL);
    assert_fraction_where(r, near(y, 0) && near(p->velocity_y, -1), 0.25);
    assert_fraction_where(r, near(x, 10) && y > 10 && near(p->velocity_x, 1), 0.125);
}

static void a_path_is_even_along_its_segments(void **state) {
    rig *r = *state;
    scatter(r, "'type': 'path', " ELL);
    assert_fraction_where(r, near(x, 0), 1.0 / 3);
    scatter(r, "'type': 'path', 'indices': [0, 1, 4, 5], " ELL);
    assert_all(r, near(x, 0) || near(x, 20));
    assert_fraction_where(r, near(x, 20), 1.0 / 3);
}

static void a_mesh_is_filled_or_edged_along_its_border_alone(void **state) {
    rig *r = *state;
    scatter(r, MESH);
    assert_all(r, x <= 10 || (x >= 20 && x + y < 30 + SLACK));
    assert_fraction_where(r, x > 15, 1.0 / 3);
    assert_fraction_where(r, x > 15 && y > 5, 1.0 / 12);
    scatter(r, "'spread': 'edge', " MESH);
    assert_all(r, x > 15 || near(fmax(fabs(x - 5), fabs(y - 5)), 5));
    assert_fraction_where(r, x < 15, 40 / (60 + sqrt(200)));
    assert_fraction_where(r, near(x, 20) && near(p->velocity_x, -1), 10 / (60 + sqrt(200)));
}

static void only_the_opaque_pixels_of_a_frame_emit(void **state) {
    rig *r = *state;
    const uint8_t pixels[2][4][4] = {{{9, 9, 9, 255}, {9, 9, 9, 255}, {9, 9, 9, 20}}, {[3] = {0, 0, 0, 200}}};
    mote_atlas *atlas =
        mote_atlas_create(SIZED(mote_picture, .pixels = pixels[0][0], .width = 4, .height = 2), NULL, 0, NULL, NULL);
    rig_play(r, BURST(8000) "'shape': {'type': 'pixels', 'width': 40}");
    assert_true(
        mote_override(r->world, r->id, NULL, MOTE_PROP_SHAPE_ATLAS, 0, SIZED(mote_value, .atlas = atlas), NULL));
    mote_atlas_release(atlas);
    read_births(r);
    assert_all(r, fabs(x) <= 20 && fabs(y) <= 10 && ((x <= 0 && y >= 0) || (x >= 10 && y <= 0)));
    assert_fraction_where(r, x > 0, 1.0 / 3);

    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_SHAPE_SPREAD, MOTE_SPREAD_EDGE));
    mote_set_seed(r->world, r->id, 2);
    read_births(r);
    assert_fraction_where(r, x > 5, 0.4);
    assert_fraction_where(r, near(y, 10), 0.2);
}

static void a_launch_distance_starts_particles_along_their_angle(void **state) {
    rig *r = *state;
    rig_play(r, BURST(8000) "'angle': [0, 360], 'speed': 1, 'launchDistance': 12");
    read_births(r);
    assert_all(r, near(p->velocity_x * 12, x) && near(p->velocity_y * 12, y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_point_heads_every_way),
        RIG_TEST(a_line_turns_with_its_rotation),
        RIG_TEST(a_box_is_filled_or_edged),
        RIG_TEST(a_circle_is_even_by_area_edge_or_radius),
        RIG_TEST(rings_and_arcs_leave_their_holes_empty),
        RIG_TEST(a_concave_polygon_is_filled_or_edged),
        RIG_TEST(a_path_is_even_along_its_segments),
        RIG_TEST(a_mesh_is_filled_or_edged_along_its_border_alone),
        RIG_TEST(only_the_opaque_pixels_of_a_frame_emit),
        RIG_TEST(a_launch_distance_starts_particles_along_their_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
