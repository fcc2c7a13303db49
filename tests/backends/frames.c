// A frame draws as its loose picture would, however it was packed.
#include "backends/worlds.h"

static picture draw_badge(const fixture *s, mote_atlas *atlas, double scale, double degrees, mote_layout layout) {
    mote_effect *effect = still_effect(atlas, BADGE_WIDTH * scale);
    set_number(effect, MOTE_PROP_ROTATION, degrees);
    mote_world *world = world_of(effect);
    picture result = fixture_capture(s, world, layout);
    mote_world_destroy(world);
    return result;
}

// The badge with its pixel (pivot_x, pivot_y) at the centre.
static picture expected_badge(int pivot_x, int pivot_y, bool quarter_turn) {
    picture result;
    for (int y = -SIDE / 2; y < SIDE / 2; y++) {
        for (int x = -SIDE / 2; x < SIDE / 2; x++) {
            pixel ink =
                quarter_turn ? badge_pixel(pivot_x + y, pivot_y - 1 - x) : badge_pixel(pivot_x + x, pivot_y + y);
            result.at[y + SIDE / 2][x + SIDE / 2] = ink.a ? ink : backdrop;
        }
    }
    return result;
}

static packing packing_number(int n) {
    return (packing){(mote_turn_kind)(n % 4), n / 4 % 2, n / 8};
}

static void at_its_own_size_a_frame_is_its_pixels(void **state) {
    for (int n = 0; n < 16; n++) {
        packing how = packing_number(n);
        for (int variant = 0; variant < 4; variant++) {
            bool turned = variant / 2;
            picture drawn = draw_badge(*state, packed_badge(how), 1, turned ? 90 : 0, (mote_layout)(variant % 2));
            picture expected = how.pivoted ? expected_badge(BADGE_WIDTH / 4, BADGE_HEIGHT, turned)
                                           : expected_badge(BADGE_WIDTH / 2, BADGE_HEIGHT / 2, turned);
            assert_int_equal(count_differences(&drawn, &expected, 1), 0);
        }
    }
}

static void scaled_and_spun_it_matches_the_loose_picture(void **state) {
    static const double poses[][2] = {{2.3, 0}, {2.7, 37}, {1, 200.5}, {0.55, 11}};
    for (int n = 0; n < 16; n++) {
        packing how = packing_number(n);
        for (int variant = 0; variant < 8; variant++) {
            const double *pose = poses[variant / 2];
            mote_layout layout = (mote_layout)(variant % 2);
            picture packed = draw_badge(*state, packed_badge(how), pose[0], pose[1], layout);
            picture loose = draw_badge(*state, loose_badge(how.pivoted), pose[0], pose[1], layout);
            assert_true(count_drawn(&loose) > 25);
            // A pixel whose centre lies on the bottom edge may fall either way.
            assert_in_range(count_differences(&packed, &loose, 4), 0, 1);
        }
    }
}

static void no_neighbour_bleeds_in(void **state) {
    for (int variant = 0; variant < 32; variant++) {
        picture drawn =
            draw_badge(*state, packed_badge(packing_number(variant / 2)), 3.1, 20, (mote_layout)(variant % 2));
        // The badge's green is above the backdrop's, and magenta has none.
        for (int i = 0; i < SIDE * SIDE; i++) {
            pixel p = drawn.at[i / SIDE][i % SIDE];
            assert_true(p.g >= backdrop.g - 1);
            int coverage = (p.g - backdrop.g) * 255 / (220 - backdrop.g);
            assert_true(p.r <= backdrop.r + (220 - backdrop.r) * coverage / 255 + 4);
        }
        assert_true(count_drawn(&drawn) > 900);
    }
}

static void nearest_filtering_keeps_pixels_square(void **state) {
    mote_effect *effect = still_effect(packed_badge((packing){MOTE_TURN_CCW, true, false}), BADGE_WIDTH * 4);
    set_number(effect, MOTE_PROP_TEXTURE_FILTER, MOTE_FILTER_NEAREST);
    mote_world *world = world_of(effect);
    picture drawn = fixture_capture(*state, world, MOTE_LAYOUT_COMPACT);
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixel ink =
            badge_pixel((i % SIDE - SIDE / 2 + BADGE_WIDTH * 2) / 4, (i / SIDE - SIDE / 2 + BADGE_HEIGHT * 2) / 4);
        assert_pixel(drawn.at[i / SIDE][i % SIDE], ink.a ? ink : backdrop, 0);
    }
    mote_world_destroy(world);
}

static void layouts_and_y_axes_give_one_picture(void **state) {
    mote_world *up = busy_world(false);
    mote_world *down = busy_world(true);
    picture first = fixture_capture(*state, up, MOTE_LAYOUT_COMPACT);
    assert_true(count_drawn(&first) > SIDE * SIDE / 5);
    for (int variant = 1; variant < 4; variant++) {
        picture other = fixture_capture(*state, variant / 2 ? down : up, (mote_layout)(variant % 2 == 0));
        assert_in_range(count_differences(&first, &other, 3), 0, 2);
    }
    mote_world_destroy(up);
    mote_world_destroy(down);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_BOTH(at_its_own_size_a_frame_is_its_pixels),
        ON_BOTH(scaled_and_spun_it_matches_the_loose_picture),
        ON_BOTH(no_neighbour_bleeds_in),
        ON_BOTH(nearest_filtering_keeps_pixels_square),
        ON_BOTH(layouts_and_y_axes_give_one_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
