// Ribbons are strips of quads from tail to head.
#include "support/rig.h"

#define COMET BURST(1) "'life': 9, 'delay': 0.003, 'size': 10, 'speed': 100, "

// The middle of an edge of the strip. Edge 0 is the tail.
static mote_vertex spine(const rig *r, size_t edge) {
    const mote_vertex *v = edge == 0 ? r->vertices : &r->vertices[4 * edge - 3];
    return (mote_vertex){(v[0].x + v[2].x) / 2, (v[0].y + v[2].y) / 2, v->u, v->v, v->r, v->g, v->b, v->a};
}

static void a_ribbon_covers_its_length_of_the_path_at_every_moment(void **state) {
    rig *r = *state;
    const int points[] = {2, 7, 16, 64};
    for (size_t p = 0; p < COUNT_OF(points); p++) {
        rig_reset(r, NULL);
        rig_play(r, COMET "'ribbon': {'length': 0.4, 'points': %d, 'head': false}", points[p]);
        for (int frame = 1; frame < 200; frame++) {
            rig_update(r, 1.0 / 144);
            size_t quads = rig_draw(r, NULL);
            double head = 100 * (frame / 144.0 - 0.003);
            assert_in_range(quads, 1, points[p]);
            assert_at(spine(r, quads), head, 0, 0.01);
            assert_at(spine(r, 0), fmax(head - 40, 0), 0, 0.01);
            for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * quads; v += 4) {
                assert_true(v[0].x <= v[1].x + 1e-3);
                assert_near(v[0].y - v[2].y, 10, 1e-3);
                assert_true(v == r->vertices || (memcmp(v, v - 3, sizeof *v) == 0 && !memcmp(v + 2, v - 1, sizeof *v)));
            }
        }
    }
}

static void a_ribbon_follows_a_curve_at_its_width(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'size': 4, 'orbit': {'radius': 50, 'speed': 180}, "
                         "'ribbon': {'length': 1, 'points': 31, 'head': false}");
    mote_set_scale(r->world, r->id, 2, 2);
    rig_run(r, 2.51, 60);
    for (size_t n = 0, count = 4 * rig_draw(r, NULL); n < count; n++) {
        assert_near(hypotf(r->vertices[n].x, r->vertices[n].y), n % 4 < 2 ? 96 : 104, 0.2);
    }
    assert_at(spine(r, 0), 100 * sin(0.01 * PI), -100 * cos(0.01 * PI), 0.2);
}

static void only_a_ribbon_whose_corners_would_show_is_subdivided(void **state) {
    rig *r = *state;
    const struct {
        double radius, speed;
        bool subdivided;
    } orbits[] = {{0, 0, false}, {120, 440, false}, {120, 1200, true}, {10, 1500, true}};
    for (size_t n = 0; n < COUNT_OF(orbits); n++) {
        rig_reset(r, NULL);
        rig_play(r,
                 BURST(1) "'life': 9, 'size': 4, 'orbit': {'radius': %g, 'speed': %g}, "
                          "'ribbon': {'length': 0.25, 'head': false}",
                 orbits[n].radius, orbits[n].speed);
        rig_run(r, 1.01, 60);
        const size_t quads = rig_draw(r, NULL);
        assert_true(orbits[n].subdivided ? quads > 16 : quads == 16);
        for (size_t quad = 0; quad < quads; quad++) {
            assert_near(hypotf(rig_centre(r, quad).x, rig_centre(r, quad).y), orbits[n].radius, 0.6);
        }
    }
}

static void width_colour_and_texture_run_from_head_to_tail(void **state) {
    rig *r = *state;
    rig_play(r, COMET "'color': [1, 0.5, 1], 'ribbon': {'length': 0.5, 'head': false, 'stretch': true, "
                      "'width': {'start': 2, 'end': 0}, 'color': {'start': '#ffffff', 'end': '#00ffff'}}");
    rig_run(r, 1.003, 60);
    size_t quads = rig_draw(r, NULL);
    mote_vertex tail = spine(r, 0), head = spine(r, quads);
    assert_true(head.u > tail.u);
    for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * quads; v++) {
        double fraction = (v->x - 50) / 50;
        assert_near(fabsf(v->y), 10 * fraction, 0.01);
        assert_near(v->r, 255 * fraction, 0.6);
        assert_near(v->g, 127.5, 0.6);
        assert_near(v->u, tail.u + (head.u - tail.u) * fraction, 1e-4);
    }
}

static void heads_draw_over_ribbons_which_are_quads_in_any_layout(void **state) {
    rig *r = *state;
    rig_play(r, COMET "'ribbon': {'length': 0.5}");
    rig_run(r, 1.003, 60);
    size_t quads = rig_draw(r, NULL);
    assert_int_equal(r->list.batch_count, 1);
    assert_at(rig_centre(r, quads - 1), 100, 0, 1e-3);
    rig_draw(r, SIZED(mote_draw_options, .layout = MOTE_LAYOUT_COMPACT));
    assert_true(rig_batch(r, 0).layout == MOTE_LAYOUT_QUADS && rig_batch(r, 0).quad_count == quads - 1);
    assert_int_equal(rig_batch(r, 1).layout, MOTE_LAYOUT_COMPACT);
}

static void each_ribbon_keeps_to_its_own_particle_as_others_die(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 300, 'capacity': 120, 'life': [0.05, 0.9], 'speed': 100, "
                "'shape': {'type': 'box', 'height': 900}, 'ribbon': {'length': 0.2, 'head': false}");
    for (int frame = 0; frame < 60; frame++) {
        rig_update(r, 0.051);
        size_t count = rig_read(r, 0), each = rig_draw(r, NULL) / count;
        for (size_t n = 0; n < count * each; n++) {
            mote_particle p = r->particles[n / each];
            assert_at(rig_centre(r, n), p.x - 10, p.y, 10.01);
        }
    }
}

static void a_ribbon_switched_on_or_lengthened_starts_from_its_particle(void **state) {
    rig *r = *state;
    rig_play(r, COMET "'ribbon': {'head': false}");
    const double lengths[] = {0.25, 1, 0.5};
    for (size_t n = 0; n < COUNT_OF(lengths); n++) {
        rig_run(r, 1.31, 60);
        assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_RIBBON_LENGTH, lengths[n]));
        for (int frame = 0; frame < 30; frame++) {
            rig_update(r, TICK);
            for (size_t edge = 0, quads = rig_draw(r, NULL); edge < quads; edge++) {
                assert_true(spine(r, edge).x <= spine(r, edge + 1).x + 1e-3);
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_ribbon_covers_its_length_of_the_path_at_every_moment),
        RIG_TEST(a_ribbon_follows_a_curve_at_its_width),
        RIG_TEST(only_a_ribbon_whose_corners_would_show_is_subdivided),
        RIG_TEST(width_colour_and_texture_run_from_head_to_tail),
        RIG_TEST(heads_draw_over_ribbons_which_are_quads_in_any_layout),
        RIG_TEST(each_ribbon_keeps_to_its_own_particle_as_others_die),
        RIG_TEST(a_ribbon_switched_on_or_lengthened_starts_from_its_particle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
