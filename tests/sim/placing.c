// Transforms, parents and the three spaces.
#include "support/rig.h"

#define THREE_SPACES(keys) keys "'space': 'world'" AND keys "'space': 'parent'" AND keys "'space': 'local'"

static mote_id add_parent(rig *r, float x, float y) {
    mote_id id = mote_add_sprite(r->world, r->atlas, NULL);
    mote_set_visible(r->world, id, false);
    mote_teleport(r->world, id, x, y);
    return id;
}

static void each_space_follows_what_it_should(void **state) {
    rig *r = *state;
    mote_id parent = add_parent(r, 100, 0);
    rig_play(r, THREE_SPACES(BURST(1) "'life': 9, 'speed': 10, "));
    assert_true(mote_set_parent(r->world, r->id, parent));
    mote_teleport(r->world, r->id, 0, 20);
    rig_run(r, 0.5, 60);
    mote_move(r->world, parent, 200, 0);
    mote_set_rotation(r->world, parent, 90);
    mote_move(r->world, r->id, 0, 50);
    mote_set_scale(r->world, r->id, 3, 3);
    rig_run(r, 0.5, 60);
    assert_at(rig_only(r, 0), 110, 20, 1e-4);
    assert_at(rig_only(r, 1), 180, 10, 1e-4);
    assert_at(rig_only(r, 2), 150, 30, 1e-4);
    assert_near(rig_only(r, 2).velocity_y, 30, 1e-4);
}

static void particles_born_in_the_world_keep_their_transform(void **state) {
    rig *r = *state;
    rig_play(r, "'life': 9, 'rate': 0, 'bursts': [{'count': 1}], 'speed': 10, 'gravity': {'y': -4}, 'size': 10");
    for (int n = 0; n < 4; n++) {
        mote_set_rotation(r->world, r->id, (float)n * 90);
        mote_set_scale(r->world, r->id, (float)n + 1, (float)n + 1);
        mote_teleport(r->world, r->id, 0, 0);
        rig_run(r, 1, 60);
        mote_restart(r->world, r->id);
    }
    assert_int_equal(rig_draw(r, NULL), 4);
    for (size_t n = 0; n < 4; n++) {
        double age = 4.0 - (double)n, scale = (double)n + 1, c = cos((double)n * PI / 2), s = sin((double)n * PI / 2);
        double x = 10 * age - 5, y = -2 * age * age + 5;
        assert_at(r->vertices[4 * n], scale * (x * c - y * s), scale * (x * s + y * c), 1e-3);
    }
}

static void a_turn_is_spread_over_the_update(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 100, 'offset': {'x': 100}");
    rig_update(r, 0);
    mote_set_rotation(r->world, r->id, 30);
    rig_update(r, 0.1);
    assert_int_equal(rig_read(r, 0), 10);
    for (int k = 0; k < 10; k++) {
        assert_near(hypotf(r->particles[k].x, r->particles[k].y), 100, 1e-3);
        assert_near(atan2f(r->particles[k].y, r->particles[k].x) / DEGREES, 3 * (k + 1), 0.2);
    }
}

static void a_negative_scale_mirrors_new_motion_and_pictures(void **state) {
    rig *r = *state;
    rig_play(r, "'rate': 0, 'bursts': [{'count': 1}], 'speed': 100, 'angle': 30, 'rotation': 20, 'life': 9, "
                "'tangentialAcceleration': 40, 'texture': {'frames': 'leaf10'}");
    rig_run(r, 1, 60);
    rig_draw(r, NULL);
    mote_vertex plain[4];
    memcpy(plain, r->vertices, sizeof plain);
    mote_set_scale(r->world, r->id, -1, 1);
    mote_restart(r->world, r->id);
    rig_run(r, 1, 60);
    assert_int_equal(rig_draw(r, NULL), 2);
    assert_true(rig_centre(r, 0).x > 0);
    for (int n = 0; n < 4; n++) {
        assert_at(r->vertices[4 + n], -plain[n].x, plain[n].y, 0.01);
        assert_true(r->vertices[4 + n].u == plain[n].u && r->vertices[4 + n].v == plain[n].v);
    }
}

static void upright_gravity_ignores_turning_and_mirroring(void **state) {
    rig *r = *state;
    rig_play(r, THREE_SPACES(BURST(1) "'life': 9, 'gravity': {'x': 20, 'y': -100, 'upright': true}, "));
    mote_set_rotation(r->world, r->id, 70);
    mote_set_scale(r->world, r->id, -2, 2);
    rig_run(r, 1, 60);
    for (int emitter = 0; emitter < 3; emitter++) {
        assert_at(rig_only(r, emitter), 20, -100, 0.01);
    }
}

static void a_full_transform_is_in_the_hosts_coordinates(void **state) {
    rig *r = *state;
    const mote_transform shear = {2, 0.5F, 1, 3, 10, 20};
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        rig_play(r, BURST(1) "'offset': {'x': 1, 'y': 2}");
        mote_set_transform(r->world, r->id, &shear);
        mote_set_transform(r->world, r->id, &(mote_transform){.a = NAN});
        mote_move(r->world, r->id, INFINITY, 0);
        mote_set_rotation(r->world, r->id, NAN);
        mote_set_scale(r->world, r->id, 1, NAN);
        rig_update(r, TICK);
        double y = down ? -2 : 2;
        assert_at(rig_only(r, 0), 2 + y + 10, 0.5 + 3 * y + 20, 1e-5);
        mote_instance_info info = rig_info(r, r->id);
        assert_memory_equal(&info.transform, &shear, sizeof shear);
    }
}

static void transforms_compose_down_a_chain_and_loops_are_refused(void **state) {
    rig *r = *state;
    mote_id child = add_parent(r, 1, 0), middle = add_parent(r, 10, 0), top = add_parent(r, 100, 0);
    assert_true(mote_set_parent(r->world, child, middle) && mote_set_parent(r->world, middle, top));
    assert_false(mote_set_parent(r->world, top, child) || mote_set_parent(r->world, top, top));
    mote_set_rotation(r->world, top, 90);
    mote_set_scale(r->world, middle, 2, 2);
    assert_at(rig_info(r, child).transform, 100, 12, 1e-5);
    assert_int_equal(rig_info(r, child).parent, middle);

    mote_move(r->world, top, 200, 0);
    mote_remove(r->world, top);
    rig_update(r, TICK);
    assert_at(rig_info(r, child).transform, 200, 12, 1e-5);
    assert_int_equal(rig_info(r, middle).parent, 0);
    assert_true(mote_set_parent(r->world, child, 0));
    assert_at(rig_info(r, child).transform, 1, 0, 0);
}

static void children_travel_and_teleport_with_their_parent(void **state) {
    rig *r = *state;
    mote_id parent = add_parent(r, 0, 0);
    r->id = mote_play_with(r->world, rig_effect(r, "'rate': 100"), SIZED(mote_play_options, .y = 5, .parent = parent));
    mote_move(r->world, parent, 100, 0);
    rig_update(r, 0.1);
    mote_teleport(r->world, parent, 900, 0);
    rig_update(r, 0.1);
    assert_int_equal(rig_read(r, 0), 20);
    for (int k = 0; k < 20; k++) {
        assert_at(r->particles[k], k < 10 ? 10 * (k + 1) : 900, 5, 1e-3);
    }
}

static void events_lie_along_a_moving_parents_path_in_every_space(void **state) {
    rig *r = *state;
    mote_id parent = add_parent(r, 0, 0);
    rig_effect(r, THREE_SPACES("'rate': 100, 'events': {'birth': true}, "));
    mote_play_with(r->world, r->effect, SIZED(mote_play_options, .y = 5, .parent = parent));
    mote_move(r->world, parent, 100, 0);
    rig_update(r, 0.1);
    assert_int_equal(r->event_count, 30);
    for (size_t n = 0; n < 30; n++) {
        assert_at(r->events[n], r->events[n].time * 1000, 5, 1e-3);
    }
}

static void the_view_maps_the_cameras_rectangle_to_clip_space(void **state) {
    rig *r = *state;
    mote_transform view;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        assert_true(mote_world_make_view(
            r->world, SIZED(mote_camera, .x = 30, .y = 40, .width = 800, .height = 600, .zoom = 5, .density = 2),
            &view));
        assert_near(view.a * 70 + view.c * 70 + view.x, 1, 1e-6);
        assert_near(view.b * 70 + view.d * 70 + view.y, down ? -1 : 1, 1e-6);
        assert_near(view.d * 40 + view.y, 0, 1e-6);
    }
    assert_true(mote_world_make_view(r->world, SIZED(mote_camera, .width = 200, .height = 100), &view));
    assert_near(view.a, 0.01, 1e-9);
    assert_false(mote_world_make_view(r->world, SIZED(mote_camera, .width = 200), &view));
    assert_false(mote_world_make_view(r->world, SIZED(mote_camera, .x = NAN, .width = 2, .height = 1), &view));
}

static void a_restart_fires_from_where_it_is_placed_just_before_or_just_after(void **state) {
    rig *r = *state;
    for (int order = 0; order < 16; order++) {
        rig_reset(r, NULL);
        mote_id parent = add_parent(r, 0, 0);
        rig_play(r,
                 THREE_SPACES("'rate': 0, 'bursts': [{'count': 1}], 'life': 0.6, 'speed': 100, 'inheritVelocity': 1, "
                              "'rateByDistance': 1, "));
        mote_set_parent(r->world, r->id, parent);
        rig_run(r, 0.5, 60);
        for (int after = 0; after < 2; after++) {
            if ((order & 1) == after) {
                mote_set_rotation(r->world, r->id, 90);
            }
            if ((order >> 1 & 1) == after) {
                mote_set_scale(r->world, r->id, 2, 2);
            }
            if ((order >> 2 & 1) == after) {
                mote_move(r->world, r->id, 500, 0);
            }
            if ((order >> 3 & 1) == after) {
                mote_move(r->world, parent, 0, 30);
            }
            mote_restart(r->world, after ? 0 : r->id);
        }
        rig_update(r, 0.55);
        for (int emitter = 0; emitter < 3; emitter++) {
            assert_at(rig_only(r, emitter), 500, 140, 0.01);
        }
    }
}

static void turning_and_scaling_each_keep_the_other_part_of_a_full_transform(void **state) {
    rig *r = *state;
    const float scales[][2] = {{3, 2}, {-3, 2}, {3, -2}, {0, 2}};
    const float c = (float)cos(20 * DEGREES), s = (float)sin(20 * DEGREES);
    for (size_t n = 0; n < 2 * COUNT_OF(scales); n++) {
        const float x = scales[n / 2][0], y = scales[n / 2][1], up = n % 2 ? -1 : 1;
        const mote_transform given = {c * x, up * s * x, -up * s * y, c * y, 7, 8};
        rig_reset(r, SIZED(mote_world_options, .y_down = n % 2));
        rig_play(r, "'rate': 1");
        mote_set_transform(r->world, r->id, &given);
        mote_set_rotation(r->world, r->id, 90);
        mote_transform found = rig_info(r, r->id).transform;
        assert_near(fabsf(found.a) + fabsf(found.b - up * x) + fabsf(found.c + up * y) + fabsf(found.d), 0, 1e-5);
        assert_at(found, 7, 8, 0);
        mote_set_transform(r->world, r->id, &given);
        mote_set_scale(r->world, r->id, 1, 1);
        found = rig_info(r, r->id).transform;
        assert_near(fabsf(found.a - c) + fabsf(found.b - up * s) + fabsf(found.c + up * s) + fabsf(found.d - c), 0,
                    1e-5);
    }
}

static void children_travel_with_a_sprite_that_is_turned_or_given_a_transform(void **state) {
    rig *r = *state;
    for (int whole = 0; whole < 2; whole++) {
        rig_reset(r, NULL);
        mote_id ship = add_parent(r, 0, 0);
        mote_set_parent(r->world, rig_play(r, "'rate': 0, 'rateByDistance': 0.1, 'life': 9"), ship);
        // The first placing, before the child has played, is no journey.
        mote_set_transform(r->world, ship, &(mote_transform){1, 0, 0, 1, 1000, 0});
        rig_update(r, TICK);
        if (whole) {
            mote_set_transform(r->world, ship, &(mote_transform){0, 1, -1, 0, 1105, 0});
        } else {
            mote_move(r->world, ship, 1105, 0);
            mote_set_rotation(r->world, ship, 90);
        }
        rig_update(r, TICK);
        assert_int_equal(rig_read(r, 0), 10);
        assert_at(r->particles[4], 1050, 0, 0.02);
    }
}

static void a_stated_velocity_is_inherited_evenly_when_moves_are_slower_than_updates(void **state) {
    rig *r = *state;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        mote_id parent = add_parent(r, 0, 0);
        mote_set_rotation(r->world, parent, 90);
        rig_play(r, THREE_SPACES("'rate': 500, 'life': 9, 'inheritVelocity': 0.5, "));
        mote_set_parent(r->world, r->id, parent);
        mote_set_scale(r->world, r->id, -2, 3);
        mote_set_velocity(r->world, parent, 600, 60);
        mote_set_velocity(r->world, r->id, 40, 0);
        mote_set_velocity(r->world, r->id, NAN, 0);
        for (int frame = 1; frame <= 144; frame++) {
            float moves = floorf((float)frame * 60 / 144);
            mote_move(r->world, parent, 10 * moves, moves);
            rig_update(r, 1.0 / 144);
        }
        const double own = down ? -20 : 20, wanted[3][2] = {{300, 30 + own}, {0, own}, {0, 0}};
        for (int emitter = 0; emitter < 3; emitter++) {
            assert_int_equal(rig_read(r, emitter), 500);
            for (const mote_particle *p = r->particles; p < r->particles + 500; p++) {
                assert_near(p->velocity_x, wanted[emitter][0], 1e-3);
                assert_near(p->velocity_y, wanted[emitter][1], 1e-3);
            }
        }
        mote_clear_velocity(r->world, r->id);
        mote_clear_velocity(r->world, parent);
        mote_move(r->world, parent, 610, 60);
        rig_update(r, 0.1);
        assert_int_equal(rig_read(r, 0), 550);
        assert_near(r->particles[549].velocity_x, 50, 1e-2);
    }
}

static void a_family_pauses_together_on_request(void **state) {
    rig *r = *state;
    mote_id ids[5];
    rig_effect(r, "'rate': 10");
    // The first four are a chain, and the last is another child of the first.
    for (int n = 0; n < 5; n++) {
        ids[n] = mote_play_with(r->world, r->effect, SIZED(mote_play_options, .parent = n > 0 ? ids[(n - 1) % 3] : 0));
    }
    mote_set_paused_with_children(r->world, ids[1], true);
    rig_update(r, 0.5);
    mote_set_paused_with_children(r->world, ids[0], false);
    mote_set_paused(r->world, ids[2], true);
    rig_update(r, 0.25);
    const double wanted[] = {0.75, 0.25, 0, 0.25, 0.75};
    for (int n = 0; n < 5; n++) {
        assert_near(rig_info(r, ids[n]).time, wanted[n], 1e-9);
    }
}

static void a_camera_turns_counter_clockwise_on_the_screen(void **state) {
    rig *r = *state;
    mote_transform view;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        assert_true(mote_world_make_view(
            r->world, SIZED(mote_camera, .x = 30, .y = 40, .width = 800, .height = 200, .zoom = 2, .rotation = 30),
            &view));
        // Points 50 units along the camera's own right and up, which are 100 pixels from the centre.
        for (int up = 0; up < 2; up++) {
            double angle = (30 + 90 * up) * DEGREES, x = 30 + 50 * cos(angle), y = 40 + (down ? -50 : 50) * sin(angle);
            assert_near(view.a * x + view.c * y + view.x, up ? 0 : 0.25, 1e-5);
            assert_near(view.b * x + view.d * y + view.y, up, 1e-5);
        }
    }
    assert_false(mote_world_make_view(r->world, SIZED(mote_camera, .width = 2, .height = 1, .rotation = NAN), &view));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_space_follows_what_it_should),
        RIG_TEST(particles_born_in_the_world_keep_their_transform),
        RIG_TEST(a_turn_is_spread_over_the_update),
        RIG_TEST(a_negative_scale_mirrors_new_motion_and_pictures),
        RIG_TEST(upright_gravity_ignores_turning_and_mirroring),
        RIG_TEST(a_full_transform_is_in_the_hosts_coordinates),
        RIG_TEST(transforms_compose_down_a_chain_and_loops_are_refused),
        RIG_TEST(children_travel_and_teleport_with_their_parent),
        RIG_TEST(events_lie_along_a_moving_parents_path_in_every_space),
        RIG_TEST(the_view_maps_the_cameras_rectangle_to_clip_space),
        RIG_TEST(a_restart_fires_from_where_it_is_placed_just_before_or_just_after),
        RIG_TEST(turning_and_scaling_each_keep_the_other_part_of_a_full_transform),
        RIG_TEST(children_travel_with_a_sprite_that_is_turned_or_given_a_transform),
        RIG_TEST(a_stated_velocity_is_inherited_evenly_when_moves_are_slower_than_updates),
        RIG_TEST(a_family_pauses_together_on_request),
        RIG_TEST(a_camera_turns_counter_clockwise_on_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
