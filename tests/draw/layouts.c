// The same quads as mote's vertices, as compact records and in a host's own format; and their indices.
#include "kernels/record.h"
#include "support/random_effect.h"
#include "support/rig.h"

// Plays a random effect beside a sprite, and returns a copy of its quads.
static mote_vertex *draw_random(rig *r, uint32_t seed) {
    rig_reset(r, SIZED(mote_world_options, .y_down = seed % 3 == 0));
    mote_add_sprite(r->world, r->atlas, SIZED(mote_sprite_options, .frame = "leaf2", .width = 40, .left = 2, .top = 1));
    rig_play_effect(r, random_effect(seed, r->atlas, NULL));
    mote_set_rotation(r->world, r->id, (float)(seed % 2 * seed));
    rig_run(r, 0.93, 30);
    rig_draw(r, NULL);
    return memcpy(test_malloc(r->list.vertex_bytes), r->vertices, r->list.vertex_bytes);
}

static void assert_record_expands_to(const mote_record *record, const mote_page_info *page, const mote_vertex *quad) {
    bool transposed = record->v1 & MOTE_RECORD_TRANSPOSED;
    double edges[4], reach = 0;
    for (int n = 0; n < 4; n++) {
        edges[n] = mote_unpack_edge(record->edges[n]);
        reach += fabs(edges[n]);
    }
    for (int corner = 0; corner < 4; corner++) {
        int s = corner % 2, t = corner / 2;
        assert_at(quad[corner], record->x + s * edges[0] + t * edges[2], record->y + s * edges[1] + t * edges[3],
                  1e-3 + reach / 64000);
        assert_near(quad[corner].u * 2 * page->width, (transposed ? t : s) ? record->u1 : record->u0, 0.01);
        assert_near(quad[corner].v * 2 * page->height,
                    (transposed ? s : t) ? record->v1 & ~MOTE_RECORD_TRANSPOSED : record->v0, 0.01);
        const uint8_t color[4] = {record->edges[0] & 0xFF, record->edges[1] & 0xFF, record->edges[2] & 0xFF,
                                  record->edges[3] & 0xFF};
        assert_memory_equal(&quad[corner].r, color, 4);
    }
}

static void compact_records_expand_to_the_same_quads(void **state) {
    rig *r = *state;
    for (uint32_t seed = 0; seed < 60; seed++) {
        mote_vertex *quads = draw_random(r, seed), *next = quads;
        size_t count = r->list.quad_count;
        assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .layout = MOTE_LAYOUT_COMPACT)), count);
        for (size_t b = 0; b < r->list.batch_count; b++) {
            mote_batch batch = rig_batch(r, b);
            const void *data = (const char *)r->vertices + batch.offset;
            mote_page_info page;
            assert_true(mote_page_get_info(batch.page, &page, sizeof page));
            for (size_t n = 0; n < batch.quad_count; n++, next += 4) {
                if (batch.layout == MOTE_LAYOUT_COMPACT) {
                    assert_record_expands_to((const mote_record *)data + n, &page, next);
                } else {
                    assert_memory_equal((const mote_vertex *)data + 4 * n, next, 4 * sizeof *next);
                }
            }
        }
        assert_ptr_equal(next, quads + 4 * count);
        test_free(quads);
    }
}

typedef struct wide_vertex {
    float color[4];
    uint32_t untouched;
    float u, v, x, y, z;
} wide_vertex;

static void a_hosts_format_holds_the_same_quads_and_keeps_its_gaps(void **state) {
    rig *r = *state;
    const mote_vertex_format wide = {.size = sizeof wide,
                                     .stride = sizeof(wide_vertex),
                                     .position_offset = offsetof(wide_vertex, x),
                                     .uv_offset = offsetof(wide_vertex, u),
                                     .has_z = true,
                                     .float_color = true,
                                     .z = 0.25F};
    const mote_vertex_format unaligned = {
        .size = sizeof unaligned, .stride = 21, .position_offset = 5, .uv_offset = 13};
    for (uint32_t seed = 0; seed < 30; seed++) {
        mote_vertex *quads = draw_random(r, seed);
        size_t count = 4 * rig_draw(r, SIZED(mote_draw_options, .format = &wide));
        assert_int_equal(r->list.vertex_bytes, count * sizeof(wide_vertex));
        for (size_t n = 0; n < count; n++) {
            const wide_vertex *v = (const wide_vertex *)(void *)r->vertices + n;
            assert_true(v->x == quads[n].x && v->y == quads[n].y && v->u == quads[n].u && v->v == quads[n].v);
            assert_true(v->z == 0.25F && v->untouched == UINT32_MAX);
            assert_near(v->color[0] * 255, quads[n].r, 1e-3);
            assert_near(v->color[3] * 255, quads[n].a, 1e-3);
        }
        rig_draw(r, SIZED(mote_draw_options, .format = &unaligned));
        for (size_t n = 0; n < count; n++) {
            const uint8_t *bytes = (const uint8_t *)r->vertices + 21 * n;
            assert_memory_equal(bytes, &quads[n].r, 4);
            assert_int_equal(bytes[4], 0xFF);
            assert_memory_equal(bytes + 5, &quads[n].x, 16);
        }
        test_free(quads);
    }
}

static void wrong_options_small_buffers_and_stale_lists_are_refused(void **state) {
    rig *r = *state;
    rig_play(r, BURST(3) "'life': 9");
    rig_update(r, 0);
    const mote_vertex_format cramped = {.size = sizeof cramped, .stride = 20, .uv_offset = 8, .color_offset = 17};
    mote_draw_list list;
    assert_false(mote_world_write_vertices(r->world, &list, SIZE_MAX));
    assert_false(mote_world_prepare_draw(r->world, SIZED(mote_draw_options, .format = &cramped), &list, sizeof list));
    assert_false(
        mote_world_prepare_draw(r->world, SIZED(mote_draw_options, .layout = (mote_layout)7), &list, sizeof list));
    assert_false(mote_world_prepare_draw(r->world, &(mote_draw_options){0}, &list, sizeof list));
    rig_draw(r, NULL);
    assert_false(mote_world_write_vertices(r->world, r->vertices, r->list.vertex_bytes - 1));
    assert_false(mote_world_get_batch(r->world, 1, &(mote_batch){0}, sizeof(mote_batch)));
    mote_remove(r->world, r->id);
    assert_false(mote_world_write_vertices(r->world, r->vertices, r->list.vertex_bytes));
    assert_false(mote_world_get_batch(r->world, 0, &(mote_batch){0}, sizeof(mote_batch)));
}

// Through its indices, each quad must be two triangles that wind alike and cover its square.
static void assert_all_quads_draw(rig *r, size_t count, int index_bytes) {
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .short_indices = index_bytes == 2)), count);
    assert_int_equal(r->list.batch_count, index_bytes == 2 ? (count + 16382) / 16383 : 1);
    void *indices = test_malloc(r->list.largest_batch * 6 * (size_t)index_bytes);
    assert_true(mote_write_indices(indices, r->list.largest_batch, index_bytes));
    size_t drawn = 0;
    for (size_t b = 0; b < r->list.batch_count; b++) {
        mote_batch batch = rig_batch(r, b);
        for (size_t triangle = 0; triangle < 2 * batch.quad_count; triangle++, drawn++) {
            mote_vertex v[3];
            for (size_t n = 0; n < 3; n++) {
                size_t place = 3 * triangle + n;
                size_t index = index_bytes == 2 ? ((uint16_t *)indices)[place] : ((uint32_t *)indices)[place];
                assert_int_equal(index / 4, triangle / 2);
                v[n] = r->vertices[batch.offset / sizeof(mote_vertex) + index];
            }
            assert_near((v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[1].y - v[0].y) * (v[2].x - v[0].x), 256, 0.01);
        }
    }
    assert_int_equal(drawn, 2 * count);
    test_free(indices);
}

static void no_quad_goes_missing_at_the_16_bit_limit(void **state) {
    rig *r = *state;
    const int counts[] = {16383, 16384, 16385, 70000};
    for (size_t n = 0; n < COUNT_OF(counts); n++) {
        rig_reset(r, NULL);
        rig_play(r, "'capacity': %d, 'bursts': [{'count': 99999}], 'shape': {'type': 'circle'}", counts[n]);
        rig_update(r, 0);
        assert_all_quads_draw(r, (size_t)counts[n], 2);
        assert_all_quads_draw(r, (size_t)counts[n], 4);
    }
    assert_false(mote_write_indices(r->vertices, MOTE_SHORT_INDEX_QUADS + 1, 2));
    assert_false(mote_write_indices(r->vertices, 1, 3));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(compact_records_expand_to_the_same_quads),
        RIG_TEST(a_hosts_format_holds_the_same_quads_and_keeps_its_gaps),
        RIG_TEST(wrong_options_small_buffers_and_stale_lists_are_refused),
        RIG_TEST(no_quad_goes_missing_at_the_16_bit_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
