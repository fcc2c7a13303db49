// What is drawn, in which order and in how many calls.
#include "support/rig.h"

// One particle, which its x tells from others.
#define MARK(x) BURST(1) "'life': 9, 'offset': {'x': " #x "}"

static void assert_order(rig *r, const mote_draw_options *options, const char *marks) {
    assert_int_equal(rig_draw(r, options), strlen(marks));
    for (size_t n = 0; marks[n]; n++) {
        assert_near(rig_centre(r, n).x, marks[n] - '0', 1e-4);
    }
}

static void a_thousand_instances_and_their_sprites_are_one_batch(void **state) {
    rig *r = *state;
    const char *const blends[] = {"normal", "additive"};
    for (int n = 0; n < 1000; n++) {
        if (n % 100 == 0) {
            rig_effect(r, BURST(3) "'texture': {}, 'blend': '%s'", blends[n / 100 % 2]);
            mote_add_sprite(r->world, r->atlas, NULL);
        }
        mote_set_layer(r->world, mote_play(r->world, r->effect, (float)n, 0), n % 7);
    }
    rig_update(r, TICK);
    for (mote_layout layout = MOTE_LAYOUT_QUADS; layout <= MOTE_LAYOUT_COMPACT; layout++) {
        assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .layout = layout)), 3010);
        assert_true(r->list.batch_count == 1 && r->list.largest_batch == 3010);
    }
    mote_counters counters = rig_counters(r);
    assert_true(counters.instances == 1010 && counters.particles == 3000);
    assert_true(counters.drawn_quads == 3010 && counters.batches == 1);
}

static void effects_with_the_soft_dot_share_a_batch(void **state) {
    rig *r = *state;
    rig_play(r, MARK(1) AND MARK(2));
    rig_play(r, MARK(3));
    rig_update(r, 0);
    assert_order(r, NULL, "123");
    assert_int_equal(r->list.batch_count, 1);
}

static void merging_never_changes_the_order(void **state) {
    rig *r = *state;
    rig_play(r, MARK(1) AND MARK(2) ", 'blend': 'multiply'" AND MARK(3) AND "'rate': 0, 'blend': 'screen'" AND MARK(4));
    rig_update(r, 0);
    assert_order(r, NULL, "1234");
    assert_int_equal(r->list.batch_count, 3);
    assert_int_equal(rig_batch(r, 2).quad_count, 2);
    assert_int_equal(rig_batch(r, 2).offset, 8 * sizeof(mote_vertex));
}

static void layers_come_first_and_then_the_order_of_play(void **state) {
    rig *r = *state;
    mote_id early = rig_play(r, MARK(9));
    mote_id first = rig_play(r, MARK(1) ", 'layer': 2" AND MARK(2) AND MARK(3) ", 'layer': -1");
    mote_remove(r->world, early);
    rig_play(r, MARK(4));
    rig_update(r, 0);
    assert_order(r, NULL, "3241");
    assert_order(r, SIZED(mote_draw_options, .has_layers = true, .first_layer = 0, .last_layer = 1), "24");
    mote_set_layer(r->world, first, 1);
    assert_order(r, NULL, "3421");
    mote_set_layer(r->world, first, INT32_MAX);
    assert_order(r, NULL, "4312");
    mote_set_layer(r->world, r->id, INT32_MAX);
    assert_true(mote_override_number(r->world, r->id, NULL, MOTE_PROP_LAYER, -9));
    assert_order(r, NULL, "4312");
}

static void one_instance_draws_with_its_children(void **state) {
    rig *r = *state;
    mote_id grandchild = rig_play(r, MARK(1)), top = rig_play(r, MARK(2)), child = rig_play(r, MARK(3));
    rig_play(r, MARK(4));
    assert_true(mote_set_parent(r->world, child, top) && mote_set_parent(r->world, grandchild, child));
    rig_update(r, 0);
    assert_order(r, SIZED(mote_draw_options, .instance = top), "123");
    assert_order(r, SIZED(mote_draw_options, .instance = child), "13");
}

static void a_hidden_instance_keeps_time(void **state) {
    rig *r = *state;
    rig_play(r, MARK(1) ", 'speed': 2");
    mote_set_visible(r->world, r->id, false);
    rig_run(r, 2, 60);
    assert_order(r, NULL, "");
    assert_false(mote_get_bounds(r->world, 0, &(mote_bounds){0}));
    mote_set_visible(r->world, r->id, true);
    assert_order(r, NULL, "5");
}

// Each frame takes a page of its own.
static mote_atlas *atlas_of_three_pages(void) {
    static uint8_t pixels[40][120][4];
    mote_frame frames[3];
    for (int n = 0; n < 3; n++) {
        memset(pixels[0][n * 40], 255 - n, 4);
        frames[n] = *SIZED(mote_frame, .name = &"abc"[n], .x = (float)n * 40, .width = 40, .height = 40);
    }
    mote_atlas *source = mote_atlas_create(SIZED(mote_picture, .pixels = pixels[0][0], .width = 120, .height = 40),
                                           frames, 3, NULL, NULL);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, NULL);
    mote_atlas *atlas = mote_dynamic_atlas_add(dynamic, source, NULL);
    mote_dynamic_atlas_destroy(dynamic);
    mote_atlas_release(source);
    return atlas;
}

static void particles_on_several_pages_keep_their_order(void **state) {
    rig *r = *state;
    mote_atlas_release(r->atlas);
    r->atlas = atlas_of_three_pages();
    for (int newest_first = 0; newest_first < 2; newest_first++) {
        rig_reset(r, NULL);
        rig_play(r, "'rate': 900, 'life': [0.1, 1], 'speed': 900, 'texture': {'mode': 'random'}, 'newestFirst': %s",
                 newest_first ? "true" : "false");
        rig_run(r, 1.3, 60);
        assert_int_equal(rig_draw(r, NULL), rig_read(r, 0));
        mote_page *pages[3] = {0};
        size_t quad = 0;
        for (size_t b = 0; b < r->list.batch_count; b++) {
            mote_batch batch = rig_batch(r, b);
            assert_true(b == 0 || batch.page != rig_batch(r, b - 1).page);
            for (size_t end = quad + batch.quad_count; quad < end; quad++) {
                mote_page **page = &pages[mote_atlas_find_frame(r->atlas, r->particles[quad].frame)];
                *page = *page ? *page : batch.page;
                assert_ptr_equal(*page, batch.page);
                assert_near(rig_centre(r, quad).x, r->particles[quad].x, 1e-3);
            }
        }
        assert_true(pages[0] != pages[1] && pages[1] != pages[2] && pages[0] != pages[2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_thousand_instances_and_their_sprites_are_one_batch),
        RIG_TEST(effects_with_the_soft_dot_share_a_batch),
        RIG_TEST(merging_never_changes_the_order),
        RIG_TEST(layers_come_first_and_then_the_order_of_play),
        RIG_TEST(one_instance_draws_with_its_children),
        RIG_TEST(a_hidden_instance_keeps_time),
        RIG_TEST(particles_on_several_pages_keep_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
