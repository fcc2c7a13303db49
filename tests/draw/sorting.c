// Drawing between the game's own sprites: batches that name their layer, instance and sort key.
#include "base/sort.h"
#include "support/random_effect.h"
#include "support/rig.h"

#include <stdlib.h>

#define DOT BURST(1) "'life': 9"

// Each instance has two quads in its layer, and one in the next.
static void play_three(rig *r, mote_id ids[3]) {
    const float keys[] = {5, -2, 5};
    rig_effect(r, DOT AND DOT ", 'layer': 1" AND DOT);
    for (int n = 0; n < 3; n++) {
        ids[n] = mote_play(r->world, r->effect, (float)n, 0);
        mote_set_layer(r->world, ids[n], -4);
        mote_set_sort_key(r->world, ids[n], keys[n]);
        mote_set_sort_key(r->world, ids[n], NAN);
    }
    rig_update(r, 0);
}

static void assert_batch(const rig *r, size_t index, size_t quads, int layer, mote_id instance, float key) {
    mote_batch batch = rig_batch(r, index);
    assert_int_equal(batch.quad_count, quads);
    assert_int_equal(batch.layer, layer);
    assert_int_equal(batch.instance, instance);
    assert_near(batch.sort_key, key, 0);
    assert_near(rig_centre(r, batch.offset / (4 * sizeof(mote_vertex))).x, rig_info(r, instance).transform.x, 1e-3);
}

static int compare_keys(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void batches_split_only_as_far_as_asked(void **state) {
    rig *r = *state;
    mote_id ids[3];
    play_three(r, ids);
    rig_draw(r, NULL);
    assert_int_equal(r->list.batch_count, 1);
    assert_batch(r, 0, 9, -4, ids[0], 5);

    rig_draw(r, SIZED(mote_draw_options, .split_layers = true));
    assert_int_equal(r->list.batch_count, 2);
    assert_batch(r, 0, 6, -4, ids[0], 5);
    assert_batch(r, 1, 3, -3, ids[0], 5);

    rig_draw(r, SIZED(mote_draw_options, .split_instances = true));
    assert_int_equal(r->list.batch_count, 6);
    for (size_t n = 0; n < 6; n++) {
        assert_batch(r, n, n < 3 ? 2 : 1, n < 3 ? -4 : -3, ids[n % 3], n % 3 == 1 ? -2 : 5);
    }
}

static void keys_order_each_layer_and_equal_ones_share_a_batch(void **state) {
    rig *r = *state;
    mote_id ids[3];
    play_three(r, ids);
    rig_draw(r, SIZED(mote_draw_options, .sort_by_key = true));
    assert_int_equal(r->list.batch_count, 4);
    assert_batch(r, 0, 2, -4, ids[1], -2);
    assert_batch(r, 1, 4, -4, ids[0], 5);
    assert_batch(r, 2, 1, -3, ids[1], -2);
    assert_batch(r, 3, 2, -3, ids[0], 5);

    rig_draw(r, SIZED(mote_draw_options, .sort_by_key = true, .split_instances = true));
    assert_int_equal(r->list.batch_count, 6);
    assert_batch(r, 2, 2, -4, ids[2], 5);

    assert_true(mote_set_parent(r->world, ids[1], ids[0]));
    rig_draw(r,
             SIZED(mote_draw_options, .sort_by_key = true, .instance = ids[0], .has_layers = true, .first_layer = -3));
    assert_int_equal(r->list.batch_count, 2);
    assert_batch(r, 0, 1, -3, ids[1], -2);
    assert_batch(r, 1, 1, -3, ids[0], 5);
}

static void a_crowd_sorts_by_layer_then_key_then_play(void **state) {
    rig *r = *state;
    const float keys[] = {0, -0.0F, 1e-30F, -1e-30F, 3e38F, -3e38F, 0.5F, -0.5F, 77, 77.5F};
    const int layers[] = {0, 1, -300, INT32_MAX, INT32_MIN};
    uint32_t random = 1;
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .sort_by_key = true)), 0);
    rig_effect(r, DOT);
    for (int n = 0; n < 1200; n++) {
        mote_id id = n % 3 ? mote_play(r->world, r->effect, 0, 0) : mote_add_sprite(r->world, r->atlas, NULL);
        mote_teleport(r->world, id, (float)n, 0);
        mote_set_layer(r->world, id, layers[random_below(&random, COUNT_OF(layers))]);
        mote_set_sort_key(r->world, id, keys[random_below(&random, COUNT_OF(keys))]);
        mote_remove(r->world, n % 6 == 1 ? id : 0);
    }
    rig_update(r, 0);
    rig_draw(r, SIZED(mote_draw_options, .sort_by_key = true, .split_instances = true));
    assert_int_equal(r->list.batch_count, 1000);
    for (size_t n = 1; n < 1000; n++) {
        mote_batch a = rig_batch(r, n - 1), b = rig_batch(r, n);
        bool played_first = rig_info(r, a.instance).transform.x < rig_info(r, b.instance).transform.x;
        assert_true(a.layer != b.layer         ? a.layer < b.layer
                    : a.sort_key != b.sort_key ? a.sort_key < b.sort_key
                                               : played_first);
    }
}

static void sorting_by_rank_agrees_with_qsort(void **state) {
    (void)state;
    enum {
        MOST = 700
    };
    const size_t counts[] = {0, 1, 47, 48, MOST};
    uint64_t keys[MOST], wanted[MOST], spare[MOST];
    uint32_t random = 1;
    for (int bits = 1; bits <= 32; bits++) {
        for (size_t c = 0; c < COUNT_OF(counts); c++) {
            for (size_t n = 0; n < counts[c]; n++) {
                random_below(&random, 1);
                keys[n] = wanted[n] = mote_sort_key((int32_t)((random >> (32 - bits)) - 100), n);
            }
            qsort(wanted, counts[c], sizeof *wanted, compare_keys);
            mote_sort_by_rank(keys, spare, counts[c]);
            assert_memory_equal(keys, wanted, counts[c] * sizeof *keys);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(batches_split_only_as_far_as_asked),
        RIG_TEST(keys_order_each_layer_and_equal_ones_share_a_batch),
        RIG_TEST(a_crowd_sorts_by_layer_then_key_then_play),
        RIG_TEST(sorting_by_rank_agrees_with_qsort),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
