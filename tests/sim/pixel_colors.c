// A `pixels` shape that gives particles its colours.
#include "support/rig.h"

// Red and green above; blue at the bottom left, and a clear corner.
static void play_on_flag(rig *r, const char *keys) {
    static const uint8_t quarters[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {0}};
    uint8_t pixels[4][4][4];
    for (int n = 0; n < 16; n++) {
        memcpy(pixels[n / 4][n % 4], quarters[n / 8 * 2 + n % 4 / 2], 4);
    }
    mote_atlas *flag =
        mote_atlas_create(SIZED(mote_picture, .pixels = pixels[0][0], .width = 4, .height = 4), NULL, 0, NULL, NULL);
    assert_true(mote_effect_set(rig_effect(r, "%s", keys), 0, MOTE_PROP_SHAPE_ATLAS, 0,
                                SIZED(mote_value, .atlas = flag), NULL));
    mote_atlas_release(flag);
    rig_play_effect(r, r->effect);
    rig_update(r, 0.1);
}

static void assert_has_its_quarters_color(const mote_particle *particle, double brightness) {
    assert_near(particle->color.r, brightness * (particle->x < 0 && particle->y > 0), 1e-3);
    assert_near(particle->color.g, brightness * (particle->x > 0 && particle->y > 0), 1e-3);
    assert_near(particle->color.b, brightness * (particle->x < 0 && particle->y < 0), 1e-3);
    assert_true(particle->x < 0 || particle->y > 0);
}

static void a_pixels_colour_multiplies_the_particles(void **state) {
    rig *r = *state;
    play_on_flag(r, BURST(600) "'color': [0.5, 0.5, 0.5], 'shape': {'type': 'pixels', 'color': true}");
    size_t red = 0;
    for (size_t n = 0, count = rig_read(r, 0); n < count; n++) {
        assert_has_its_quarters_color(&r->particles[n], 0.5);
        red += r->particles[n].color.r > 0;
    }
    assert_fraction(red, 600, 1.0 / 3);
}

static void cells_are_taken_in_turn_at_their_centres(void **state) {
    rig *r = *state;
    play_on_flag(r, BURST(6) "'shape': {'type': 'pixels', 'color': true, 'cell': 2, 'width': 40, 'height': 20}");
    assert_int_equal(rig_read(r, 0), 6);
    for (const mote_particle *p = r->particles; p < r->particles + 6; p += 3) {
        for (int n = 0; n < 3; n++) {
            assert_has_its_quarters_color(&p[n], 1);
            assert_near(fabsf(p[n].x), 10, 1e-3);
            assert_near(fabsf(p[n].y), 5, 1e-3);
        }
        assert_near(p[0].color.r + p[1].color.r + p[2].color.r, 1, 1e-3);
        assert_near(p[0].color.g + p[1].color.g + p[2].color.g, 1, 1e-3);
    }
}

static void a_cell_has_the_mean_of_its_pixels(void **state) {
    rig *r = *state;
    play_on_flag(r, BURST(1) "'shape': {'type': 'pixels', 'color': true, 'cell': 4}");
    const mote_color color = rig_only(r, 0).color;
    assert_near(color.r, 1.0 / 3, 0.01);
    assert_near(color.b, 1.0 / 3, 0.01);
    assert_near(color.a, 0.75, 0.01);
}

static void cells_without_color_leave_particles_white(void **state) {
    rig *r = *state;
    play_on_flag(r, BURST(1) "'shape': {'type': 'pixels', 'cell': 2}");
    const mote_color color = rig_only(r, 0).color;
    assert_near(color.r + color.g + color.b, 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_pixels_colour_multiplies_the_particles),
        RIG_TEST(cells_are_taken_in_turn_at_their_centres),
        RIG_TEST(a_cell_has_the_mean_of_its_pixels),
        RIG_TEST(cells_without_color_leave_particles_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
