#include "support/rig.h"

#define FLOOR "'colliders': [{'y': -50, 'width': 100000}]"
// Fast in every direction, and never losing speed.
#define SWARM BURST(300) "'life': 100, 'angle': [0, 360], 'speed': [50, 20000], 'gravity': {'y': -900}, "

// How far a point is inside the space that particles must keep to.
typedef double clearance(double x, double y);

static void assert_kept_in(rig *r, clearance *clear) {
    double travelled = 0;
    for (int frame = 0; frame < 300; frame++) {
        rig_update(r, 1.0 / 144);
        assert_int_equal(rig_read(r, 0), 300);
        for (const mote_particle *p = r->particles; p < r->particles + 300; p++) {
            if (!(clear(p->x, p->y) >= -1e-3)) {
                fail_msg("particle %u is at %.9g, %.9g in frame %d", p->id, p->x, p->y, frame);
            }
            travelled += hypotf(p->velocity_x, p->velocity_y) / 144;
        }
    }
    assert_true(travelled > 300 * 20);
}

static void each_bounce_keeps_its_fraction_of_speed(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'speed': 141.421356, 'angle': -45, 'life': 2, " FLOOR
                         ", 'collision': {'bounce': 0.5, 'friction': 0.25}, 'events': {'collision': true}");
    rig_run(r, 1, 144);
    mote_particle p = rig_only(r, 0);
    assert_at(p, 50 + 37.5, -50 + 25, 0.02);
    assert_near(p.velocity_x, 75, 0.01);
    assert_near(p.velocity_y, 50, 0.01);
    assert_int_equal(r->event_count, 1);
    assert_int_equal(r->events[0].type, MOTE_EVENT_COLLISION);
    assert_near(r->events[0].time, 0.5, 1e-4);
    assert_at(r->events[0], 50, -50, 0.01);
}

static void a_circle_reflects_about_its_normal(void **state) {
    rig *r = *state;
    // It meets the circle at 135 degrees, and leaves straight up.
    rig_play(r, BURST(1) "'speed': 100, 'life': 2, 'collision': {'bounce': 1}, "
                         "'colliders': [{'type': 'circle', 'x': 61, 'y': -10, 'radius': 14.1421356}]");
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 0), 51, 49, 0.02);
}

static void an_elastic_ball_keeps_its_height(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 100, 'gravity': {'y': -500}, 'collision': {'bounce': 1}, " FLOOR);
    rig_run(r, 30, 60);
    double highest = -50;
    for (int frame = 0; frame < 144; frame++) {
        rig_update(r, 1.0 / 144);
        highest = fmax(highest, rig_only(r, 0).y);
    }
    assert_near(highest, 0, 2.5);
}

static void a_particle_comes_to_rest_and_raises_no_more_events(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'life': 100, 'speed': 30, 'gravity': {'y': -500}, 'collision': {'friction': 0.3}, "
                         "'events': {'collision': true}, " FLOOR);
    rig_run(r, 4, 60);
    mote_particle rested = rig_only(r, 0);
    size_t hits = r->event_count;
    assert_in_range(hits, 3, 12);
    for (int frame = 0; frame < 1000; frame++) {
        rig_update(r, 1.0 / 144);
        assert_at(rig_only(r, 0), rested.x, -50, 0.01);
    }
    assert_int_equal(r->event_count, hits);
}

static void a_particle_slides_down_a_slope(void **state) {
    rig *r = *state;
    const double frictions[] = {0, 0.25, 0.9}, slope = 30 * DEGREES;
    for (size_t n = 0; n < COUNT_OF(frictions); n++) {
        rig_play(r,
                 BURST(1) "'life': 9, 'gravity': {'y': -100}, 'collision': {'bounce': 0, 'friction': %g}, "
                          "'colliders': [{'width': 10000, 'rotation': 30}]",
                 frictions[n]);
        rig_run(r, 2, 144);
        double distance = fmax(100 * (sin(slope) - frictions[n] * cos(slope)), 0) * 2;
        assert_at(rig_only(r, 0), -distance * cos(slope), -distance * sin(slope), 1);
    }
}

static void a_hit_costs_life_or_kills(void **state) {
    rig *r = *state;
    const double losses[] = {0, 0.25, 0.9, 1}, deaths[] = {2, 1.5, 0.5, 0.5};
    for (size_t n = 0; n < COUNT_OF(losses); n++) {
        rig_reset(r, NULL);
        rig_play(r,
                 BURST(1) "'speed': 100, 'angle': -90, 'life': 2, 'collision': {'lifeLoss': %g}, "
                          "'events': {'death': true}, " FLOOR,
                 losses[n]);
        rig_run(r, 3, 50);
        assert_int_equal(r->event_count, 1);
        assert_near(r->events[0].time, deaths[n], 1e-4);
    }
}

static void kill_zones_end_what_enters_or_is_born_inside(void **state) {
    rig *r = *state;
    const char *const types[] = {"line", "box", "circle"};
    const double edges[] = {100, 99, 98};
    for (size_t n = 0; n < COUNT_OF(types); n++) {
        rig_reset(r, NULL);
        rig_play(r,
                 BURST(1) "'speed': 30000, 'events': {'death': true}, 'colliders': [{'type': '%s', 'x': 100, "
                          "'rotation': 90, 'height': 2, 'radius': 2, 'kill': true}]",
                 types[n]);
        rig_run(r, 0.1, 144);
        assert_int_equal(r->event_count, 1);
        assert_at(r->events[0], edges[n], 0, 0.1);
    }
    rig_play(r, BURST(4000) "'shape': {'type': 'line', 'width': 100}, "
                            "'colliders': [{'type': 'box', 'width': 25, 'kill': true}]");
    rig_run(r, 0.1, 60);
    assert_fraction(rig_count(r, r->id), 4000, 0.75);
}

static void what_is_born_inside_a_solid_leaves_it_freely(void **state) {
    rig *r = *state;
    rig_play(r, BURST(1) "'speed': 100, 'life': 2, 'colliders': [{'type': 'box'}, {'type': 'circle', 'radius': 70}]");
    rig_run(r, 1, 60);
    assert_at(rig_only(r, 0), 100, 0, 1e-3);
}

static double in_square(double x, double y) {
    return 100 - fmax(fabs(x), fabs(y));
}

static double in_square_outside_circle(double x, double y) {
    return fmin(in_square(x, y), hypot(x - 100, y + 100) - 60);
}

static double in_wedge(double x, double y) {
    return fmin((y + 100) * sin(10 * DEGREES) - fabs(x) * cos(10 * DEGREES), 100 - y);
}

// The square, stretched to twice its width, turned by 30 degrees and moved.
static double in_turned_square(double x, double y) {
    double c = cos(30 * DEGREES), s = sin(30 * DEGREES);
    return in_square(((x - 500) * c + (y - 300) * s) / 2, (y - 300) * c - (x - 500) * s);
}

#define WALLS(more)                                                                                                    \
    "{'y': -%g, " more "}, {'y': %g, " more "}, {'x': -%g, 'rotation': 90, " more "}, {'x': %g, 'rotation': 90, " more \
    "}"

static void nothing_leaves_a_room_of_lines_or_boxes(void **state) {
    rig *r = *state;
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        rig_play(r, SWARM "'collision': {'bounce': %g}, 'colliders': [" WALLS("'width': 200") "]", tenths / 10.0, 100.0,
                 100.0, 100.0, 100.0);
        assert_kept_in(r, in_square);
        rig_play(r,
                 SWARM "'collision': {'bounce': %g}, 'colliders': [{'type': 'circle', 'x': 100, 'y': -100, "
                       "'radius': 60}, " WALLS("'type': 'box', 'width': 200, 'height': 2") "]",
                 tenths / 10.0, 101.0, 101.0, 101.0, 101.0);
        assert_kept_in(r, in_square_outside_circle);
        rig_reset(r, NULL);
    }
}

static void nothing_squeezes_through_a_sharp_corner(void **state) {
    rig *r = *state;
    for (int tenths = 0; tenths <= 10; tenths += 5) {
        rig_reset(r, NULL);
        rig_play(r,
                 SWARM "'collision': {'bounce': %g}, 'colliders': [{'y': -100, 'width': 900, 'rotation': 80}, "
                       "{'y': -100, 'width': 900, 'rotation': -80}, {'y': 100, 'width': 900}]",
                 tenths / 10.0);
        assert_kept_in(r, in_wedge);
    }
}

static void an_emitters_colliders_turn_and_scale_with_it(void **state) {
    rig *r = *state;
    rig_play(r, SWARM "'collision': {'bounce': 0.8}, 'colliders': [" WALLS("'width': 200") "]", 100.0, 100.0, 100.0,
             100.0);
    mote_teleport(r->world, r->id, 500, 300);
    mote_set_rotation(r->world, r->id, 30);
    mote_set_scale(r->world, r->id, 2, -1);
    assert_kept_in(r, in_turned_square);
}

static void play_turned_swarm(rig *r, int variant) {
    const char *const spaces[] = {"world", "local", "parent"};
    rig_reset(r, SIZED(mote_world_options, .y_down = variant % 2));
    rig_play(r, SWARM "'space': '%s', 'collision': {'world': true, 'bounce': %g}", spaces[variant % 3],
             floor(variant / 2.0) / 2);
    mote_teleport(r->world, r->id, 5, 15);
    mote_set_rotation(r->world, r->id, (float)variant * 50);
    mote_set_scale(r->world, r->id, variant < 3 ? 1 : -3, variant == 0 ? 1 : 0.5F);
}

static void the_hosts_colliders_hold_turned_instances_either_way_up(void **state) {
    rig *r = *state;
    const size_t size = sizeof(mote_collider);
    const mote_collider room[] = {
        {.size = size, .y = -100, .width = 200},
        {.size = size, .y = 105, .type = MOTE_COLLIDER_BOX, .width = 300, .height = 10},
        {.size = size, .x = -100, .width = 200, .rotation = 90},
        {.size = size, .x = 100, .width = 200, .rotation = -90},
        {.size = size, .x = 100, .y = -100, .type = MOTE_COLLIDER_CIRCLE, .radius = 60},
    };
    for (int variant = 0; variant < 6; variant++) {
        play_turned_swarm(r, variant);
        assert_true(mote_world_set_colliders(r->world, room, COUNT_OF(room)));
        assert_kept_in(r, in_square_outside_circle);
    }
}

static void a_hosts_slope_turns_counter_clockwise_on_the_screen(void **state) {
    rig *r = *state;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        assert_true(mote_world_set_colliders(r->world, SIZED(mote_collider, .x = 50, .width = 40, .rotation = 45), 1));
        rig_play(r, BURST(1) "'speed': 100, 'life': 2, 'collision': {'world': true, 'bounce': 1}" AND
                             "'rate': 0, 'bursts': [{'count': 1}], 'speed': 100, 'life': 2");
        rig_run(r, 1, 60);
        assert_at(rig_only(r, 0), 50, down ? -50 : 50, 0.02);
        assert_at(rig_only(r, 1), 100, 0, 1e-3);
    }
}

// The last rows are closed off only by tiles that touch at their corners.
static const char CAVE[] = "########"
                           "#......#"
                           "#.#..#.#"
                           "#......#"
                           "##....##"
                           "..#..#.."
                           "...##..."
                           "........";

static double in_cave(double x, double y) {
    for (int corner = 0; corner < 4; corner++) {
        int column = (int)floor((x + 128 + (corner & 1 ? 1e-3 : -1e-3)) / 32);
        int row = (int)floor((y + 72 + (corner & 2 ? 1e-3 : -1e-3)) / 24);
        bool walled_in = row > 0 && row < 6 && column > 0 && column < 7 && (row < 5 || column == 3 || column == 4);
        if (walled_in && CAVE[row * 8 + column] == '.') {
            return 1;
        }
    }
    return -1;
}

static void nothing_passes_through_tiles(void **state) {
    rig *r = *state;
    uint8_t tiles[64];
    for (int n = 0; n < 64; n++) {
        tiles[n] = CAVE[n] == '#';
    }
    for (int variant = 0; variant < 6; variant++) {
        play_turned_swarm(r, variant);
        assert_true(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 8, .rows = 8,
                                                         .x = -128, .y = -72, .tile_width = 32, .tile_height = 24)));
        assert_kept_in(r, in_cave);
    }
}

static void nothing_snags_at_a_seam_and_tiles_may_change(void **state) {
    rig *r = *state;
    static uint8_t tiles[100000];
    for (int down = 0; down < 2; down++) {
        memset(tiles, 1, sizeof tiles);
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        assert_true(
            mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = 100000, .rows = 1,
                                                 .x = -800, .y = down ? 8 : -16, .tile_width = 8, .tile_height = 8)));
        rig_play(r, BURST(100) "'life': 9, 'speed': [-200, 4000], 'gravity': {'y': -2000}, "
                               "'collision': {'world': true, 'bounce': 0}");
        rig_run(r, 3, 144);
        assert_int_equal(rig_read(r, 0), 100);
        for (const mote_particle *p = r->particles; p < r->particles + 100; p++) {
            assert_at(*p, p->velocity_x * 3, down ? 8 : -8, 0.25);
        }
        memset(tiles, 0, sizeof tiles);
        rig_run(r, 0.5, 60);
        rig_read(r, 0);
        assert_near(fabsf(r->particles[0].y), 8 + 250, 20);
    }
}

static void wrong_obstacles_are_refused(void **state) {
    rig *r = *state;
    const uint8_t tile = 1;
    assert_true(mote_world_set_colliders(r->world, SIZED(mote_collider, .y = -10, .width = 50), 1));
    assert_false(mote_world_set_colliders(r->world, SIZED(mote_collider, .x = NAN), 1));
    assert_false(mote_world_set_colliders(r->world, SIZED(mote_collider, .type = (mote_collider_type)9), 1));
    assert_false(mote_world_set_colliders(r->world, &(mote_collider){0}, 1));
    assert_false(mote_world_set_colliders(r->world, NULL, 1));
    assert_false(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = &tile, .columns = 1, .rows = 1)));
    assert_true(mote_world_set_tiles(r->world, NULL));
    rig_play(r, BURST(1) "'life': 9, 'gravity': {'y': -100}, 'collision': {'world': true, 'bounce': 0}");
    rig_run(r, 1, 60);
    assert_near(rig_only(r, 0).y, -10, 0.01);
    assert_true(mote_world_set_colliders(r->world, NULL, 0));
    rig_run(r, 1, 60);
    assert_near(rig_only(r, 0).y, -60, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_bounce_keeps_its_fraction_of_speed),
        RIG_TEST(a_circle_reflects_about_its_normal),
        RIG_TEST(an_elastic_ball_keeps_its_height),
        RIG_TEST(a_particle_comes_to_rest_and_raises_no_more_events),
        RIG_TEST(a_particle_slides_down_a_slope),
        RIG_TEST(a_hit_costs_life_or_kills),
        RIG_TEST(kill_zones_end_what_enters_or_is_born_inside),
        RIG_TEST(what_is_born_inside_a_solid_leaves_it_freely),
        RIG_TEST(nothing_leaves_a_room_of_lines_or_boxes),
        RIG_TEST(nothing_squeezes_through_a_sharp_corner),
        RIG_TEST(an_emitters_colliders_turn_and_scale_with_it),
        RIG_TEST(the_hosts_colliders_hold_turned_instances_either_way_up),
        RIG_TEST(a_hosts_slope_turns_counter_clockwise_on_the_screen),
        RIG_TEST(nothing_passes_through_tiles),
        RIG_TEST(nothing_snags_at_a_seam_and_tiles_may_change),
        RIG_TEST(wrong_obstacles_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
