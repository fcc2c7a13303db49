#include "support/rig.h"

#define SPRITE(...) SIZED(mote_sprite_options, __VA_ARGS__)

static void assert_box(const rig *r, size_t quad, double left, double top, double right, double bottom) {
    for (size_t corner = 0; corner < 4; corner++) {
        assert_at(r->vertices[4 * quad + corner], corner % 2 ? right : left, corner / 2 ? bottom : top, 1e-4);
    }
}

static void a_sprite_has_its_frames_pixels_pivot_and_trim(void **state) {
    rig *r = *state;
    mote_id id = mote_add_sprite(r->world, r->atlas, SPRITE(.frame = "leaf10"));
    rig_run(r, 5, 1);
    assert_false(mote_is_finished(r->world, id));
    assert_int_equal(rig_draw(r, NULL), 1);
    assert_box(r, 0, -1.25, 11, 3.75, 0);
    assert_true(mote_set_sprite(r->world, id, SPRITE(.frame = "spark1", .width = 40, .has_anchor = true)));
    assert_false(mote_set_sprite(r->world, id, SPRITE(.frame = "none")));
    assert_false(mote_set_sprite(r->world, id, SPRITE(.width = NAN)));
    rig_draw(r, NULL);
    // With one clear pixel beyond each trimmed edge.
    assert_box(r, 0, 4, 0, 24, -9);
    assert_int_equal(mote_add_sprite(r->world, r->atlas, SPRITE(.frame = "none")), 0);
    assert_int_equal(mote_add_sprite(r->world, NULL, NULL), 0);
}

static void a_sprite_takes_a_transform_and_a_tint_either_way_up(void **state) {
    rig *r = *state;
    for (int down = 0; down < 2; down++) {
        rig_reset(r, SIZED(mote_world_options, .y_down = down));
        mote_id id = mote_add_sprite(r->world, r->atlas, SPRITE(.frame = "spark2", .additive = 0.5F, .nearest = true));
        mote_move(r->world, id, 100, 200);
        mote_set_rotation(r->world, id, 90);
        mote_set_scale(r->world, id, 2, 1);
        mote_set_tint(r->world, id, (mote_color){1, 0.5F, 0, 0.8F});
        rig_draw(r, NULL);
        assert_at(r->vertices[0], 98, down ? 210 : 190, 1e-4);
        assert_memory_equal(&r->vertices[3].r, ((uint8_t[]){204, 102, 0, 102}), 4);
        assert_int_equal(rig_batch(r, 0).filter, MOTE_FILTER_NEAREST);
    }
}

static void a_sprite_ignores_the_calls_for_effects(void **state) {
    rig *r = *state;
    mote_id id = mote_add_sprite(r->world, r->atlas, NULL);
    mote_stop(r->world, id);
    mote_restart(r->world, id);
    mote_clear(r->world, id);
    mote_seek(r->world, id, 1);
    mote_set_seed(r->world, id, 1);
    assert_int_equal(mote_emit(r->world, id, NULL, 1, NULL), 0);
    assert_false(mote_override_number(r->world, id, NULL, MOTE_PROP_SIZE, 1));
    assert_false(mote_set_sprite(r->world, rig_play(r, "'rate': 0"), NULL));
    rig_update(r, 1);
    assert_int_equal(rig_draw(r, NULL), 1);
}

static void nine_slices_keep_their_margins_however_the_frame_is_stored(void **state) {
    rig *r = *state;
    const double xs[] = {0, 2, 97, 100}, ys[] = {0, -1, -48, -50};
    const double across[] = {0, 2 / 12.0, 9 / 12.0, 1}, down[] = {0, 1 / 6.0, 4 / 6.0, 1};
    for (mote_turn_kind turn = MOTE_TURN_NONE; turn <= MOTE_TURN_CCW; turn++) {
        mote_atlas *atlas = mote_atlas_create(
            SIZED(mote_picture, .texture = r, .width = 64, .height = 32),
            SIZED(mote_frame, .name = "a", .turn = turn, .x = 5, .y = 7, .width = 12, .height = 6), 1, NULL, NULL);
        rig_reset(r, NULL);
        mote_add_sprite(
            r->world, atlas,
            SPRITE(.width = 100, .height = 50, .has_anchor = true, .left = 2, .top = 1, .right = 3, .bottom = 2));
        mote_add_sprite(r->world, atlas, NULL);
        mote_atlas_release(atlas);
        assert_int_equal(rig_draw(r, NULL), 10);
        const mote_vertex *whole = &r->vertices[36];
        for (size_t n = 0; n < 36; n++) {
            size_t column = n / 4 % 3 + n % 2, row = n / 12 + n % 4 / 2;
            double s = across[column], t = down[row];
            assert_at(r->vertices[n], xs[column], ys[row], 1e-4);
            assert_near(r->vertices[n].u, whole->u + (whole[1].u - whole->u) * s + (whole[2].u - whole->u) * t, 1e-6);
            assert_near(r->vertices[n].v, whole->v + (whole[1].v - whole->v) * s + (whole[2].v - whole->v) * t, 1e-6);
        }
    }
}

static void slices_leave_out_what_was_trimmed_and_shrink_to_fit(void **state) {
    rig *r = *state;
    // Of its 20 columns, 2 to 11 are drawn. The middle's 10 stretch to 30.
    mote_id id = mote_add_sprite(r->world, r->atlas,
                                 SPRITE(.frame = "spark1", .width = 40, .has_anchor = true, .left = 5, .right = 5));
    assert_int_equal(rig_draw(r, NULL), 2);
    assert_box(r, 0, 2, 0, 5, -9);
    assert_box(r, 1, 5, 0, 26, -9);
    assert_true(mote_set_sprite(r->world, id, SPRITE(.width = 4, .has_anchor = true, .left = 6, .right = 2)));
    assert_int_equal(rig_draw(r, NULL), 2);
    assert_box(r, 0, 0, 0, 3, -12);
    assert_box(r, 1, 3, 0, 4, -12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sprite_has_its_frames_pixels_pivot_and_trim),
        RIG_TEST(a_sprite_takes_a_transform_and_a_tint_either_way_up),
        RIG_TEST(a_sprite_ignores_the_calls_for_effects),
        RIG_TEST(nine_slices_keep_their_margins_however_the_frame_is_stored),
        RIG_TEST(slices_leave_out_what_was_trimmed_and_shrink_to_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
