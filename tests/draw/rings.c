// A ring is a band of quads that runs counter-clockwise from +x, with the frame's top outside.
#include "draw/strip_checks.h"

static double radius_of(mote_vertex v) {
    return hypotf(v.x, v.y);
}

static void a_whole_ring_is_round_and_closes_without_a_crack(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'size': 200, 'rotation': 31, 'form': {'type': 'ring', 'inner': 0.6}");
    rig_update(r, 0.1);
    const size_t quads = rig_draw(r, NULL);
    assert_int_equal(quads, 72);
    for (size_t n = 0; n < 4 * quads; n++) {
        assert_near(radius_of(r->vertices[n]), n % 4 < 2 ? 100 : 60, 1e-3);
    }
    assert_int_equal(strip_breaks(r), 0);
    assert_at(strip_spine(r, quads), strip_spine(r, 0).x, strip_spine(r, 0).y, 0);
    assert_at(strip_spine(r, 0), 80 * cos(31 * DEGREES), -80 * sin(31 * DEGREES), 0.01);
}

static void the_arc_and_the_hole_follow_their_curves(void **state) {
    rig *r = *state;
    for (int way = -1; way <= 1; way += 2) {
        rig_reset(r, NULL);
        rig_play(r,
                 BURST(1) "'life': 1, 'size': 200, 'form': {'type': 'ring', 'inner': {'start': 0, 'end': 1}, "
                          "'arc': {'start': 0, 'end': %d}}",
                 way * 240);
        rig_run(r, 0.5, 60);
        const size_t quads = rig_draw(r, NULL);
        for (size_t edge = 0; edge <= quads; edge++) {
            const double angle = way * 120 * DEGREES * (double)edge / (double)quads;
            assert_at(strip_spine(r, edge), 75 * cos(angle), 75 * sin(angle), 0.01);
        }
    }
}

static void taper_makes_a_crescent_with_a_round_outer_edge(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'size': 200, 'form': {'type': 'ring', 'arc': 160, 'taper': 1}");
    rig_update(r, 0.1);
    const size_t quads = rig_draw(r, NULL);
    for (size_t edge = 0; edge < quads; edge++) {
        const double along = (double)edge / (double)quads;
        assert_near(radius_of(r->vertices[4 * edge]), 100, 1e-3);
        assert_near(strip_width(r, edge), 50 * 4 * along * (1 - along), 0.02);
    }
    assert_near(strip_width(r, quads), 0, 1e-4);
}

static void no_quad_straddles_two_repeats(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'texture': {'frames': 'leaf1'}, 'form': {'type': 'ring', 'segments': 20, 'repeat': 7}");
    rig_update(r, 0.1);
    assert_int_equal(rig_draw(r, NULL), 21);
    const float left = r->vertices[0].u, third = r->vertices[1].u - left;
    assert_true(third > 0);
    for (size_t quad = 0; quad < 21; quad++) {
        assert_near(r->vertices[4 * quad].u, left + third * (float)(quad % 3), 1e-6);
        assert_near(r->vertices[4 * quad + 1].u, left + third * (float)(quad % 3 + 1), 1e-6);
    }
}

static void each_ring_keeps_to_its_particle_in_either_order(void **state) {
    rig *r = *state;
    for (int newest_first = 0; newest_first < 2; newest_first++) {
        rig_reset(r, NULL);
        rig_play(r,
                 "'rate': 400, 'capacity': 400, 'life': [0.1, 1], 'speed': [0, 900], 'size': [4, 40], "
                 "'newestFirst': %s, 'form': {'type': 'ring', 'segments': 5}",
                 newest_first ? "true" : "false");
        rig_run(r, 1.3, 60);
        const size_t count = rig_read(r, 0);
        assert_int_equal(rig_draw(r, NULL), 5 * count);
        for (size_t n = 0; n < count; n++) {
            assert_at(r->vertices[20 * n], r->particles[n].x + r->particles[n].extent / 2, r->particles[n].y, 1e-3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_whole_ring_is_round_and_closes_without_a_crack), RIG_TEST(the_arc_and_the_hole_follow_their_curves),
        RIG_TEST(taper_makes_a_crescent_with_a_round_outer_edge),   RIG_TEST(no_quad_straddles_two_repeats),
        RIG_TEST(each_ring_keeps_to_its_particle_in_either_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
