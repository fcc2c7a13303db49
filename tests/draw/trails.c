// A trail is one strip through an emitter's particles, from the oldest to the emitter.
#include "draw/strip_checks.h"

#include "mote/load.h"
#include "support/scratch.h"

// Moves the instance round a circle of radius 100, at 6 radians a second, and returns the angle that it reaches.
static double circle(rig *r, double angle, int frames, double fps) {
    for (int frame = 0; frame < frames; frame++) {
        angle += 6 / fps;
        mote_move(r->world, r->id, (float)(100 * cos(angle)), (float)(100 * sin(angle)));
        rig_update(r, 1 / fps);
    }
    return angle;
}

static void both_ends_glide_between_births(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 5, 'life': 0.7, 'size': 10, 'form': {'type': 'trail'}");
    for (int frame = 1; frame < 300; frame++) {
        mote_move(r->world, r->id, (float)frame, 0);
        rig_update(r, 1.0 / 144);
        const size_t quads = rig_draw(r, NULL);
        if (frame > 144) {
            assert_at(strip_spine(r, quads), frame, 0, 1e-3);
            assert_at(strip_spine(r, 0), frame - 0.5 * 144, 0, 0.01);
            assert_int_equal(strip_breaks(r), 0);
            assert_near(strip_width(r, quads), 10, 1e-3);
        }
    }
}

static void a_turn_is_smooth_at_any_frame_rate(void **state) {
    rig *r = *state;
    // At 15 frames a second the path turns by 23 degrees at each frame.
    const struct { double fps, off_circle, sharpest_turn; } rates[] = {{15, 2.5, 6}, {60, 0.5, 3}, {144, 0.5, 3}};
    for (size_t n = 0; n < COUNT_OF(rates); n++) {
        rig_reset(r, NULL);
        rig_play(r, "'rate': 60, 'life': 0.6, 'size': 20, 'form': {'type': 'trail'}");
        mote_teleport(r->world, r->id, 100, 0);
        circle(r, 0, (int)rates[n].fps, rates[n].fps);
        const size_t quads = rig_draw(r, NULL);
        assert_int_equal(strip_breaks(r), 0);
        for (size_t edge = 9; edge + 9 < quads; edge++) {
            const mote_vertex a = strip_spine(r, edge - 1), b = strip_spine(r, edge), c = strip_spine(r, edge + 1);
            const double turn = atan2f(c.y - b.y, c.x - b.x) - atan2f(b.y - a.y, b.x - a.x);
            assert_near(remainder(turn, 2 * PI) / DEGREES, 0, rates[n].sharpest_turn);
            assert_near(hypotf(b.x, b.y), 100, rates[n].off_circle);
            assert_near(strip_width(r, edge), 20, 0.05);
            assert_true(quad_area(r, edge) < 0);
        }
    }
}

static void the_tail_does_not_jump_when_a_particle_dies(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 20, 'life': 1, 'size': 40, 'form': {'type': 'trail', 'smoothing': 0.1}");
    for (int frame = 1; frame <= 15; frame++) {
        mote_move(r->world, r->id, 40 * (float)frame, frame % 2 ? 0 : 25);
        rig_update(r, TICK * 4);
    }
    rig_update(r, 0.01);
    rig_draw(r, NULL);
    for (int frame = 0; frame < 1000; frame++) {
        const mote_vertex before = r->vertices[0];
        rig_update(r, 0.0005);
        rig_draw(r, NULL);
        assert_at(r->vertices[0], before.x, before.y, 1.5);
    }
}

static void width_and_colour_are_the_particles(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 10, 'life': 1, 'speed': 100, 'size': {'start': 20, 'end': 0}, "
                "'color': {'start': '#ffffff', 'end': '#00ffff'}, 'form': {'type': 'trail'}");
    rig_run(r, 1.53, 60);
    for (size_t edge = 0, quads = rig_draw(r, NULL); edge <= quads; edge++) {
        const double young = 1 - strip_spine(r, edge).x / 100;
        assert_near(strip_width(r, edge), 20 * young, 0.01);
        assert_near(strip_spine(r, edge).r, 255 * young, 1.2);
    }
}

static void a_long_trail_is_one_even_strip(void **state) {
    rig *r = *state;
    for (int repeat = 0; repeat < 3; repeat++) {
        rig_reset(r, NULL);
        rig_play(r,
                 "'rate': 500, 'capacity': 2000, 'life': 9, 'speed': 500, 'size': 10, 'texture': {'frames': 'leaf1'}, "
                 "'form': {'type': 'trail', 'segments': 2, 'repeat': %d}",
                 repeat * repeat);
        rig_run(r, 2.001, 60);
        const size_t quads = rig_draw(r, NULL);
        assert_int_equal(quads, 2 * 1000 + (repeat == 2 ? 3 : 0));
        assert_int_equal(strip_breaks(r), 0);
        const float left = r->vertices[0].u, width = r->vertices[4 * quads - 1].u - left;
        for (size_t quad = 0; quad + 2 < quads; quad++) {
            const mote_vertex middle = rig_centre(r, quad);
            const double along = repeat == 0 ? 999.5 - middle.x : (1 - middle.x / 999.5) * repeat * repeat;
            assert_near(strip_width(r, quad), 10, 1e-3);
            assert_near((middle.u - left) / width, along - floor(along), 0.01);
        }
    }
}

static void each_teleport_breaks_the_strip(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 180, 'capacity': 2000, 'life': 9, 'size': 4, 'form': {'type': 'trail', 'repeat': 3}");
    for (int jump = 0; jump < 300; jump++) {
        mote_teleport(r->world, r->id, 0, 10 * (float)jump);
        mote_move(r->world, r->id, 30, 10 * (float)jump);
        rig_update(r, TICK);
    }
    for (size_t quad = 0, quads = rig_draw(r, NULL); quad < quads; quad++) {
        assert_near(r->vertices[4 * quad].y, r->vertices[4 * quad + 1].y, 1e-3);
    }
    assert_int_equal(strip_breaks(r), 299);
}

static void each_spawned_copy_of_an_effect_has_its_own_trail(void **state) {
    rig *r = *state;
    scratch_write_text("streak.json", "{\"mote\": 2, \"emitters\": [{\"duration\": 2, \"rate\": 20, \"life\": 2, "
                                      "\"speed\": 100, \"form\": {\"type\": \"trail\"}}]}");
    mote_report report;
    mote_effect *effect = mote_effect_load(
        scratch_write_text("volley.json",
                           "{\"mote\": 2, \"emitters\": [{\"rate\": 0, \"capacity\": 200, \"life\": [0.1, 0.5], "
                           "\"bursts\": [{\"count\": 200}], \"shape\": {\"type\": \"box\", \"height\": 900}, "
                           "\"spawns\": [{\"on\": \"death\", \"emitter\": \"streak\"}]}, "
                           "{\"name\": \"streak\", \"effect\": \"streak.json\", \"copies\": 200}]}"),
        NULL, &report);
    assert_string_equal(report.error, "");
    rig_play_effect(r, effect);
    rig_run(r, 1, 60);
    for (size_t quad = 0, quads = rig_draw(r, NULL); quad < quads; quad++) {
        assert_near(r->vertices[4 * quad].y, r->vertices[4 * quad + 1].y, 1e-3);
    }
    assert_int_equal(strip_breaks(r), 199);
}

static void a_trail_that_stands_still_keeps_its_heading(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 60, 'life': 2, 'size': 10, 'form': {'type': 'trail'}");
    mote_teleport(r->world, r->id, 5000, 5000);
    rig_run(r, 0.5, 60);
    for (size_t quad = 0, quads = rig_draw(r, NULL); quad < quads; quad++) {
        assert_near(quad_area(r, quad), 0, 0);
    }
    mote_move(r->world, r->id, 5000, 5100);
    rig_update(r, 0.2);
    rig_run(r, 0.5, 60);
    const size_t quads = rig_draw(r, NULL);
    assert_at(r->vertices[4 * quads - 3], 4995, 5100, 0.01);
    double area = 0;
    for (size_t quad = 0; quad < quads; quad++) {
        area += fabs(quad_area(r, quad));
    }
    assert_near(area, 1000, 1);
}

static void one_point_draws_nothing_and_a_stopped_trail_lets_go_of_its_emitter(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 10, 'life': 0.45, 'speed': 100, 'form': {'type': 'trail', 'repeat': 4}");
    rig_run(r, 0.31, 60);
    mote_stop(r->world, r->id);
    rig_run(r, 0.1, 60);
    const size_t quads = rig_draw(r, NULL);
    assert_at(strip_spine(r, quads), 11, 0, 0.01);
    rig_run(r, 0.3, 60);
    assert_int_equal(rig_read(r, 0), 1);
    assert_int_equal(rig_draw(r, NULL), 0);
    assert_within_bounds(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(both_ends_glide_between_births),
        RIG_TEST(a_turn_is_smooth_at_any_frame_rate),
        RIG_TEST(the_tail_does_not_jump_when_a_particle_dies),
        RIG_TEST(width_and_colour_are_the_particles),
        RIG_TEST(a_long_trail_is_one_even_strip),
        RIG_TEST(each_teleport_breaks_the_strip),
        RIG_TEST(each_spawned_copy_of_an_effect_has_its_own_trail),
        RIG_TEST(a_trail_that_stands_still_keeps_its_heading),
        RIG_TEST(one_point_draws_nothing_and_a_stopped_trail_lets_go_of_its_emitter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
