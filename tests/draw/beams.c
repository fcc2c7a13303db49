// A beam is a strip from its particle to the effect's point, the target, or through the host's points.
#include "draw/strip_checks.h"

#include <stdlib.h>

#define SQUARE_FRAME "'texture': {'frames': 'leaf1'}, "

static void the_hosts_points_come_before_the_target_and_that_before_the_effects_end(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'size': 20, 'offset': {'y': 5}, 'form': {'type': 'beam', 'to': {'x': 100, 'y': 5}}");
    mote_teleport(r->world, r->id, 10, 0);
    rig_update(r, 0.1);
    assert_int_equal(rig_draw(r, NULL), 1);
    assert_at(r->vertices[0], 10, 15, 1e-4);
    assert_at(r->vertices[3], 110, -5, 1e-4);
    mote_set_target(r->world, r->id, -30, 70);
    assert_true(mote_set_beam_points(r->world, r->id, (float[]){50, 50, 80, -9}, 2));
    size_t quads = rig_draw(r, NULL);
    assert_at(strip_spine(r, quads / 2), 50, 50, 1e-4);
    assert_at(strip_spine(r, quads), 80, -9, 1e-4);
    assert_true(mote_set_beam_points(r->world, r->id, NULL, 0));
    quads = rig_draw(r, NULL);
    assert_at(strip_spine(r, quads), -30, 70, 1e-4);
    assert_near(strip_width(r, quads), 20, 1e-4);
}

static void caps_lie_beyond_the_ends_unstretched_and_the_middle_repeats(void **state) {
    rig *r = *state;
    rig_play(r, ONE SQUARE_FRAME "'size': 20, 'form': {'type': 'beam', 'to': {'x': 35}, 'caps': 0.25, 'repeat': 0}");
    rig_update(r, 0.1);
    // Where each quad starts and ends, and the part of the frame that it shows.
    const double wanted[][4] = {{-5, 0, 0, 0.25},     {0, 10, 0.25, 0.75}, {10, 20, 0.25, 0.75},
                                {20, 30, 0.25, 0.75}, {30, 35, 0.25, 0.5}, {35, 40, 0.75, 1}};
    assert_int_equal(rig_draw(r, NULL), COUNT_OF(wanted));
    const float left = r->vertices[0].u, width = r->vertices[4 * COUNT_OF(wanted) - 1].u - left;
    for (size_t n = 0; n < 4 * COUNT_OF(wanted); n++) {
        assert_at(r->vertices[n], wanted[n / 4][n % 2], n % 4 < 2 ? 10 : -10, 1e-4);
        assert_near((r->vertices[n].u - left) / width, wanted[n / 4][2 + n % 2], 1e-4);
    }
}

static void repeats_are_even_along_many_long_beams(void **state) {
    rig *r = *state;
    const int segments[] = {1, 5, 16, 254, 255, 256};
    for (size_t s = 0; s < COUNT_OF(segments); s++) {
        rig_reset(r, NULL);
        rig_play(r,
                 BURST(70) SQUARE_FRAME "'life': 9, 'size': 8, "
                                        "'form': {'type': 'beam', 'caps': 0.25, 'repeat': 7, 'segments': %d}",
                 segments[s]);
        mote_set_beam_points(r->world, r->id, (float[]){130, 0, 410, 0, 700, 0}, 3);
        rig_update(r, 0.1);
        const size_t each = 3 * (size_t)segments[s] + 6 + 2;
        assert_int_equal(rig_draw(r, NULL), 70 * each);
        assert_int_equal(strip_breaks(r), 69);
        const float left = r->vertices[0].u, width = r->vertices[4 * each - 1].u - left;
        for (size_t quad = 1; quad < each - 1; quad++) {
            const mote_vertex middle = rig_centre(r, quad);
            if (fabs(quad_area(r, quad)) > 0.01) {
                assert_near((middle.u - left) / width, 0.25 + fmod(middle.x, 100) / 200, 1e-3);
            }
        }
        for (size_t beam = 1; beam < 70; beam++) {
            assert_memory_equal(r->vertices + 4 * each * beam, r->vertices, 4 * each * sizeof(mote_vertex));
        }
    }
}

static void jitter_keeps_its_ends_its_reach_and_its_shape_between_changes(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'size': 60, 'form': {'type': 'beam', 'to': {'x': 80}, 'jitter': 30, 'jitterRate': 10}");
    rig_update(r, 0.01);
    double last = 0, farthest = 0;
    for (int frame = 0; frame < 100; frame++, rig_update(r, 0.02)) {
        const size_t quads = rig_draw(r, NULL);
        assert_at(strip_spine(r, 0), 0, 0, 0);
        assert_at(strip_spine(r, quads), 80, 0, 0);
        assert_int_equal(strip_breaks(r), 0);
        for (size_t quad = 0; quad < quads; quad++) {
            // A quad that folded over would lose area.
            assert_near(quad_area(r, quad), -60.0 * 80 / (double)quads, 0.01);
            farthest = fmax(farthest, fabsf(strip_spine(r, quad).y));
        }
        assert_int_equal(strip_spine(r, quads / 2).y != last, frame % 5 == 0);
        last = strip_spine(r, quads / 2).y;
    }
    assert_in_range(farthest, 20, 29);
}

static void a_corner_has_no_crack_or_spike_and_leans_only_what_is_near_it(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'size': 20, 'form': {'type': 'beam'}");
    rig_update(r, 0.1);
    for (int degrees = -180; degrees <= 180; degrees += 15) {
        const double turn = degrees * DEGREES;
        mote_set_beam_points(r->world, r->id,
                             (float[]){320, 0, (float)(320 + 320 * cos(turn)), (float)(320 * sin(turn))}, 2);
        const size_t quads = rig_draw(r, NULL), corner = quads / 2;
        assert_int_equal(strip_breaks(r), 0);
        assert_true(strip_width(r, corner) <= 40.001);
        if (abs(degrees) <= 120) {
            assert_near(r->vertices[4 * corner].y, 10, 1e-3);
        }
        assert_at(r->vertices[4 * (corner - 2)], 280, 10, 1e-3);
        for (size_t quad = 0; quad < quads; quad++) {
            assert_true(quad_area(r, quad) < 0);
        }
    }
}

static void a_curved_beam_through_points_of_a_circle_follows_it(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'size': 10, 'offset': {'x': 100}, 'form': {'type': 'beam', 'curved': true}");
    float points[5][2];
    for (int n = 0; n < 5; n++) {
        points[n][0] = (float)(100 * cos(45 * (n + 1) * DEGREES));
        points[n][1] = (float)(100 * sin(45 * (n + 1) * DEGREES));
    }
    mote_set_beam_points(r->world, r->id, points[0], 5);
    rig_update(r, 0.1);
    for (size_t n = 0, count = 4 * rig_draw(r, NULL); n < count; n++) {
        assert_near(hypotf(r->vertices[n].x, r->vertices[n].y), n % 4 < 2 ? 95 : 105, 0.4);
    }
    assert_int_equal(strip_breaks(r), 0);
}

static void a_beam_of_no_length_no_width_or_vast_length_is_bounded(void **state) {
    rig *r = *state;
    const float reaches[] = {0, 1e-20F, 1, 1e9F, 3e38F};
    for (size_t n = 0; n < 4 * COUNT_OF(reaches); n++) {
        const float reach = reaches[n / 4];
        rig_reset(r, NULL);
        rig_play(r,
                 ONE SQUARE_FRAME "'size': %s, 'form': {'type': 'beam', 'repeat': 0, 'caps': 0.2, 'jitter': 5, "
                                  "'segments': 2, 'curved': %s}",
                 n % 2 ? "0" : "0.001", n % 4 < 2 ? "true" : "false");
        assert_true(mote_set_beam_points(r->world, r->id, (float[]){reach, 0, reach, 0, 0, 0}, 3));
        rig_update(r, 0.1);
        assert_in_range(rig_draw(r, NULL), 3 * 2 + 2, 3 * 2 + 2 + 255);
        for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * r->list.quad_count; v++) {
            assert_true(isfinite(v->u) && (reach > 1e30F || (isfinite(v->x) && isfinite(v->y))));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_hosts_points_come_before_the_target_and_that_before_the_effects_end),
        RIG_TEST(caps_lie_beyond_the_ends_unstretched_and_the_middle_repeats),
        RIG_TEST(repeats_are_even_along_many_long_beams),
        RIG_TEST(jitter_keeps_its_ends_its_reach_and_its_shape_between_changes),
        RIG_TEST(a_corner_has_no_crack_or_spike_and_leans_only_what_is_near_it),
        RIG_TEST(a_curved_beam_through_points_of_a_circle_follows_it),
        RIG_TEST(a_beam_of_no_length_no_width_or_vast_length_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
