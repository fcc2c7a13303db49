// Ranges, ramps, curves and colours.
#include "support/rig.h"

enum {
    MANY = 20000
};

static size_t read_at(rig *r, double time) {
    mote_seek(r->world, r->id, time);
    return rig_read(r, 0);
}

static mote_particle at(rig *r, double time) {
    assert_int_equal(read_at(r, time), 1);
    return r->particles[0];
}

static void each_ease_follows_its_formula(void **state) {
    rig *r = *state;
    const char *const eases[] = {"linear", "step", "in", "out", "smooth", "inCubic", "outCubic"};
    for (size_t n = 0; n < COUNT_OF(eases); n++) {
        rig_play(r,
                 BURST(1) "'life': 2, 'size': {'start': 10, 'end': 30, 'ease': '%s'}, "
                          "'rotation': {'curve': [[0, 10, '%s'], [1, 30]]}, "
                          "'color': {'start': '#000000', 'end': '#ffffff', 'ease': '%s'}",
                 eases[n], eases[n], eases[n]);
        for (int tenths = 0; tenths < 10; tenths++) {
            double f = tenths / 10.0, g = 1 - f;
            const double fractions[] = {f, 0, f * f, 1 - g * g, f * f * (3 - 2 * f), f * f * f, 1 - g * g * g};
            mote_particle p = at(r, 2 * f);
            assert_near(p.extent, 10 + 20 * fractions[n], 1e-4);
            assert_near(p.rotation, 10 + 20 * fractions[n], 1e-4);
            assert_near(p.color.g, fractions[n], 1e-5);
        }
    }
}

static void a_curve_holds_its_ends_and_may_jump(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'size': {'curve': [[0.2, 4], [0.4, 8], [0.4, 20], [0.6, 30, 'step'], [0.8, 2]]}");
    const double sizes[] = {4, 4, 5, 7, 22.5, 27.5, 30, 30, 2, 2};
    for (size_t n = 0; n < COUNT_OF(sizes); n++) {
        assert_near(at(r, 0.05 + 0.1 * (double)n).extent, sizes[n], 1e-3);
    }
}

static void pace_bends_the_time_of_every_curve(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'pace': {'curve': [[0, 0], [0.5, 0.8], [1, 1]]}, 'size': {'start': 0, 'end': 100}, "
                         "'alpha': {'start': 1, 'end': 0}, 'speed': 100");
    mote_particle p = at(r, 0.25);
    assert_near(p.extent, 40, 1e-3);
    assert_near(p.color.a, 0.6, 1e-5);
    assert_near(p.x, 25, 1e-3);
}

// Chi-squared over a grid of 8 x 8 finds both an uneven value and two that go together.
static void assert_even_and_independent(const float *a, const float *b, size_t stride, size_t count) {
    double cells[8][8] = {{0}}, expected = (double)count / 64, chi = 0;
    for (size_t n = 0; n < count * stride; n += stride) {
        assert_true(a[n] >= -1e-4 && a[n] <= 1.0001 && b[n] >= -1e-4 && b[n] <= 1.0001);
        cells[(int)(a[n] * 7.999)][(int)(b[n] * 7.999)]++;
    }
    for (int n = 0; n < 64; n++) {
        chi += pow(cells[n / 8][n % 8] - expected, 2) / expected;
    }
    assert_near(chi, 63, 55);
}

static void ranges_are_even_and_independent(void **state) {
    rig *r = *state;
    enum {
        VALUES = 11
    };
    static float units[MANY][VALUES];
    rig_play(r, BURST(20000) "'life': [1, 2], 'speed': [1, 2], 'angle': [0, 90], 'size': [1, 2], 'rotation': [0, 1], "
                             "'shape': {'type': 'box', 'width': 1, 'height': 1}, 'color': ['#00000000', '#ffffffff']");
    assert_int_equal(read_at(r, 0), MANY);
    for (size_t n = 0; n < MANY; n++) {
        const mote_particle p = r->particles[n];
        float speed = hypotf(p.velocity_x, p.velocity_y), angle = atan2f(p.velocity_y, p.velocity_x) / (float)(PI / 2);
        const float row[VALUES] = {p.life - 1, speed - 1, angle,     p.extent - 1, p.rotation, p.x + 0.5F,
                                   p.y + 0.5F, p.color.r, p.color.g, p.color.b,    p.color.a};
        memcpy(units[n], row, sizeof row);
    }
    const float *table = (const float *)units;
    for (int a = 0; a < VALUES; a++) {
        for (int b = a + 1; b <= VALUES; b++) {
            // The last is the same value of the next particle.
            assert_even_and_independent(table + a, table + (b < VALUES ? b : VALUES + a), VALUES, MANY - 1);
        }
    }
}

static void each_channel_of_a_colour_ramp_has_ends_of_its_own(void **state) {
    rig *r = *state;
    static float ends[MANY][8];
    rig_play(r, BURST(20000) "'color': {'start': ['#00000000', '#ffffffff'], 'end': ['#00000000', '#ffffffff']}");
    for (int half = 0; half < 2; half++) {
        assert_int_equal(read_at(r, half * 0.5), MANY);
        for (size_t n = 0; n < MANY; n++) {
            const mote_color color = r->particles[n].color;
            const float channels[4] = {color.r, color.g, color.b, color.a};
            for (int c = 0; c < 4; c++) {
                ends[n][4 * half + c] = half ? 2 * channels[c] - ends[n][c] : channels[c];
            }
        }
    }
    for (int a = 0; a < 8; a++) {
        for (int b = a + 1; b < 8; b++) {
            assert_even_and_independent((const float *)ends + a, (const float *)ends + b, 8, MANY);
        }
    }
}

static void the_ends_of_a_ramp_are_drawn_apart_and_kept(void **state) {
    rig *r = *state;
    static float ends[MANY][2];
    rig_play(r, BURST(20000) "'size': {'start': [0, 1], 'end': [0, 1]}");
    for (int half = 0; half < 2; half++) {
        assert_int_equal(read_at(r, half * 0.5), MANY);
        for (size_t n = 0; n < MANY; n++) {
            ends[n][half] = half ? 2 * r->particles[n].extent - ends[n][0] : r->particles[n].extent;
        }
    }
    assert_even_and_independent((const float *)ends, (const float *)ends + 1, 2, MANY);
    read_at(r, 0.75);
    for (size_t n = 0; n < MANY; n++) {
        assert_near(r->particles[n].extent, 0.25 * ends[n][0] + 0.75 * ends[n][1], 1e-5);
    }
}

static void a_particle_keeps_its_place_between_two_curves_or_gradients(void **state) {
    rig *r = *state;
    float places[2000][2];
    rig_play(r, BURST(2000) "'size': {'curves': [[[0, 0], [1, 10]], [[0, 1], [1, 30]]]}, 'color': {'gradients': "
                            "[[[0, [0, 0, 1]], [1, [0.5, 0, 1]]], [[0, [1, 1, 0]], [1, [0.5, 0, 0]]]]}");
    size_t low = 0, count = read_at(r, 0);
    for (size_t n = 0; n < count; n++) {
        places[n][0] = r->particles[n].extent;
        places[n][1] = r->particles[n].color.r;
        low += (places[n][0] < 0.3F) + (places[n][1] < 0.3F);
    }
    assert_fraction(low, 4000, 0.3);
    read_at(r, 0.5);
    for (size_t n = 0; n < count; n++) {
        assert_near(r->particles[n].extent, 5 + 10.5 * places[n][0], 1e-4);
        assert_near(r->particles[n].color.r, 0.25 + 0.5 * places[n][1], 1e-5);
        assert_near(r->particles[n].color.b, 1 - places[n][1], 1e-5);
    }
}

static void a_gradient_is_blended_as_written_and_times_alpha(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'color': {'gradient': [[0, '#ff0000'], [0.5, '#00ff00'], [1, '#0000ff00']]}, 'alpha': 0.5");
    mote_color color = at(r, 0.625).color;
    assert_near(color.r, 0, 1e-6);
    assert_near(color.g, 0.75, 1e-6);
    assert_near(color.b, 0.25, 1e-6);
    assert_near(color.a, 0.375, 1e-6);
}

static void each_particle_takes_one_colour_of_a_palette(void **state) {
    rig *r = *state;
    rig_play(r, BURST(3000) "'color': {'palette': ['#ff0000', '#00ff00', '#0000ff']}");
    double sums[3] = {0};
    for (size_t n = 0, count = read_at(r, 0.5); n < count; n++) {
        mote_color c = r->particles[n].color;
        assert_true(c.r + c.g + c.b == 1 && c.r * c.r + c.g * c.g + c.b * c.b == 1);
        sums[c.r == 1 ? 0 : 1 + (c.b == 1)]++;
    }
    for (int n = 0; n < 3; n++) {
        assert_fraction(sums[n], 3000, 1.0 / 3);
    }
}

static void ranges_that_overshoot_are_clamped_at_birth(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'color': {'start': [2, 2, 2], 'end': [0, 0, 0]}, 'size': {'start': 10, 'end': -30}");
    assert_near(at(r, 0.75).color.r, 0.25, 1e-6);
    assert_near(at(r, 0.75).extent, 2.5, 1e-5);
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_COLOR_OVERSHOOT, 1));
    assert_near(at(r, 0.25).color.r, 1, 0);
    assert_near(at(r, 0.75).color.r, 0.5, 1e-6);

    rig_play(r, BURST(4000) "'rotation': {'range': [-30, 90], 'floor': 0}");
    size_t raised = 0;
    for (size_t n = 0, count = read_at(r, 0); n < count; n++) {
        raised += r->particles[n].rotation == 0;
    }
    assert_fraction(raised, 4000, 0.25);
}

static void spin_and_alignment_add_to_the_rotation(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 9, 'rotation': 5, 'spin': 30, 'spinAcceleration': 8");
    assert_near(at(r, 2).rotation, 5 + 60 + 16, 1e-3);
    rig_play(r, BURST(1) "'life': 9, 'speed': 100, 'angle': 30, 'gravity': {'y': -100}, 'align': 'launch'");
    assert_near(at(r, 2).rotation, -30, 1e-3);
    rig_play(r, BURST(1) "'life': 9, 'speed': 100, 'gravity': {'y': -100}, 'align': 'velocity', 'rotation': 90");
    assert_near(at(r, 1).rotation, 135, 0.01);
    rig_play(r, BURST(1) "'life': 9, 'orbit': {'radius': 50, 'speed': 30}, 'align': 'velocity'");
    assert_near(at(r, 1).rotation, -120, 0.2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_ease_follows_its_formula),
        RIG_TEST(a_curve_holds_its_ends_and_may_jump),
        RIG_TEST(pace_bends_the_time_of_every_curve),
        RIG_TEST(ranges_are_even_and_independent),
        RIG_TEST(each_channel_of_a_colour_ramp_has_ends_of_its_own),
        RIG_TEST(the_ends_of_a_ramp_are_drawn_apart_and_kept),
        RIG_TEST(a_particle_keeps_its_place_between_two_curves_or_gradients),
        RIG_TEST(a_gradient_is_blended_as_written_and_times_alpha),
        RIG_TEST(each_particle_takes_one_colour_of_a_palette),
        RIG_TEST(ranges_that_overshoot_are_clamped_at_birth),
        RIG_TEST(spin_and_alignment_add_to_the_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
