// What rings, beams and trails have in common: frames, pages, layouts, bounds and the same bytes on every width.
#include "draw/strip_checks.h"

#include "draw/materials.h"

#include <stdlib.h>

#define CROWD                                                                                                          \
    "'rate': 300, 'capacity': 400, 'life': [0.2, 1.2], 'speed': [50, 300], 'angle': [0, 360], 'size': [5, 30], "       \
    "'color': {'start': '#ff8020', 'end': '#2040ff00'}, "

static const char *const forms[] = {
    "{'type': 'ring', 'segments': 7}",
    "{'type': 'ring', 'arc': [-300, 300], 'taper': 0.7, 'repeat': 3, 'segments': 12}",
    "{'type': 'beam', 'to': {'x': 300}, 'jitter': 25}",
    "{'type': 'beam', 'to': {'y': 90}, 'caps': 0.2, 'repeat': 0, 'segments': 3, 'taper': 0.5}",
    "{'type': 'beam', 'to': {'x': -90}, 'curved': true, 'repeat': 5, 'segments': 4}",
    "{'type': 'trail'}",
    "{'type': 'trail', 'repeat': 0, 'segments': 1, 'smoothing': 1}",
    "{'type': 'trail', 'repeat': 40, 'taper': 1}",
};

// Every frame of the rig's atlas, with a teleport and, for every other form, the host's points.
static void play_crowd(rig *r, size_t form, const char *more) {
    rig_play(r, CROWD "'texture': {'mode': 'random'}, 'form': %s%s", forms[form], more);
    rig_run(r, 1.1, 60);
    mote_teleport(r->world, r->id, 40, 0);
    mote_set_beam_points(r->world, r->id, (float[]){100, 0, 0, 0, -50, 0}, form % 2 ? 0 : 3);
    rig_run(r, 0.21, 60);
}

static void *copy_vertices(const rig *r) {
    void *copy = malloc(r->list.vertex_bytes);
    assert_non_null(copy);
    return memcpy(copy, r->vertices, r->list.vertex_bytes);
}

static size_t draw_with_materials(rig *r) {
    assert_true(mote_world_prepare_materials(r->world, NULL, &r->list, sizeof r->list));
    free(r->vertices);
    r->vertices = calloc(r->list.vertex_bytes, 1);
    assert_true(r->vertices && mote_world_write_vertices(r->world, r->vertices, r->list.vertex_bytes));
    return r->list.quad_count;
}

static void every_width_gives_the_same_bytes(void **state) {
    rig *r = *state;
    for (size_t n = 0; n < 2 * COUNT_OF(forms); n++) {
        void *wanted = NULL;
        size_t bytes = 0;
        for (int simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
            if (!rig_reset(r, SIZED(mote_world_options, .simd = (mote_simd)simd))) {
                continue;
            }
            play_crowd(r, n / 2, n % 2 ? ", 'newestFirst': true, 'material': {'scroll': {'x': 1}}" : "");
            assert_true(draw_with_materials(r) > 100);
            bytes = wanted ? bytes : r->list.vertex_bytes;
            wanted = wanted ? wanted : copy_vertices(r);
            assert_int_equal(r->list.vertex_bytes, bytes);
            assert_memory_equal(r->vertices, wanted, bytes);
        }
        free(wanted);
    }
}

static void a_world_with_y_down_shows_the_same_picture(void **state) {
    rig *r = *state;
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        rig_reset(r, NULL);
        play_crowd(r, form, "");
        const size_t quads = rig_draw(r, NULL);
        mote_vertex *up = copy_vertices(r);
        rig_reset(r, SIZED(mote_world_options, .y_down = true));
        play_crowd(r, form, "");
        assert_int_equal(rig_draw(r, NULL), quads);
        for (size_t n = 0; n < 4 * quads; n++) {
            assert_at(r->vertices[n], up[n].x, -up[n].y, 1e-3);
            assert_near(r->vertices[n].u, up[n].u, 1e-5);
        }
        assert_within_bounds(r);
        free(up);
    }
}

static void a_straight_beam_shows_any_frame_as_a_quad_does(void **state) {
    rig *r = *state;
    // Plain, stored turned, and trimmed.
    const struct {
        const char *name;
        double width, height;
    } frames[] = {{"leaf1", 12, 12}, {"leaf2", 12, 6}, {"spark1", 20, 14}};
    for (size_t n = 0; n < COUNT_OF(frames); n++) {
        rig_reset(r, NULL);
        rig_play(r,
                 ONE "'texture': {'frames': '%s'}, 'size': %g, 'offset': {'x': %g}, "
                     "'form': {'type': 'beam', 'to': {'x': %g}}" AND ONE "'texture': {'frames': '%s'}, 'size': %g",
                 frames[n].name, frames[n].height, -frames[n].width / 2, frames[n].width / 2, frames[n].name,
                 frames[n].width);
        rig_update(r, 0.1);
        assert_int_equal(rig_draw(r, NULL), 2);
        for (const mote_vertex *v = r->vertices; v < r->vertices + 4; v++) {
            assert_at(*v, v[4].x, v[4].y, 1e-3);
            assert_near(v->u, v[4].u, 1e-5);
            assert_near(v->v, v[4].v, 1e-5);
        }
    }
}

static void no_strip_reaches_outside_its_trimmed_frame(void **state) {
    rig *r = *state;
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        rig_reset(r, NULL);
        rig_play(r, ONE "'texture': {'frames': 'spark1'}" AND CROWD "'texture': {'frames': 'spark1'}, 'form': %s",
                 forms[form]);
        rig_run(r, 0.5, 60);
        assert_true(rig_draw(r, NULL) > 100);
        const mote_vertex low = r->vertices[0], high = r->vertices[3];
        for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * r->list.quad_count; v++) {
            assert_near(v->u, (low.u + high.u) / 2, (high.u - low.u) / 2 + 1e-6);
            assert_near(v->v, (v - r->vertices) % 4 < 2 ? low.v : high.v, 1e-6);
        }
    }
}

// Each frame takes a page of its own, and has its own height.
static mote_atlas *atlas_of_three_pages(void) {
    static uint8_t pixels[50][120][4];
    mote_frame frames[3];
    for (int n = 0; n < 3; n++) {
        frames[n] = *SIZED(mote_frame, .name = &"abc"[n], .x = (float)n * 40, .width = 40, .height = 40 + 4 * (float)n);
    }
    mote_atlas *source = mote_atlas_create(SIZED(mote_picture, .pixels = pixels[0][0], .width = 120, .height = 50),
                                           frames, 3, NULL, NULL);
    mote_dynamic_atlas *dynamic = mote_dynamic_atlas_create(64, NULL);
    mote_atlas *atlas = mote_dynamic_atlas_add(dynamic, source, NULL);
    mote_dynamic_atlas_destroy(dynamic);
    mote_atlas_release(source);
    return atlas;
}

static void each_quad_is_in_a_batch_of_its_frames_page(void **state) {
    rig *r = *state;
    mote_atlas_release(r->atlas);
    r->atlas = atlas_of_three_pages();
    for (size_t form = 0; form < COUNT_OF(forms); form++) {
        rig_reset(r, NULL);
        play_crowd(r, form, "");
        // Particles that are alive keep the frames that they were born with.
        assert_true(mote_override(r->world, r->id, NULL, MOTE_PROP_TEXTURE_FRAMES, 0,
                                  SIZED(mote_value, .names = (const char *[]){"c"}, .count = 1), NULL));
        rig_run(r, 0.2, 60);
        rig_draw(r, NULL);
        mote_page *pages[3] = {0};
        const mote_vertex *v = r->vertices;
        for (size_t b = 0; b < r->list.batch_count; b++) {
            const mote_batch batch = rig_batch(r, b);
            for (size_t quad = 0; quad < batch.quad_count; quad++, v += 4) {
                const long frame = lroundf(((v[2].v - v[0].v) * 64 - 40) / 4);
                assert_in_range(frame, 0, 2);
                pages[frame] = pages[frame] ? pages[frame] : batch.page;
                assert_ptr_equal(pages[frame], batch.page);
            }
        }
        assert_true(pages[0] != pages[1] && pages[1] != pages[2] && pages[0] != pages[2]);
    }
}

static void short_indices_split_batches_and_change_no_vertex(void **state) {
    rig *r = *state;
    const char *const types[] = {"ring", "beam", "trail"};
    for (size_t n = 0; n < COUNT_OF(types); n++) {
        rig_reset(r, NULL);
        rig_play(r, CROWD "'form': {'type': '%s', 'to': {'x': 90}, 'segments': 250}", types[n]);
        rig_run(r, 1, 60);
        const size_t quads = rig_draw(r, SIZED(mote_draw_options, .layout = MOTE_LAYOUT_COMPACT));
        assert_true(quads > (size_t)2 * MOTE_SHORT_INDEX_QUADS && r->list.batch_count == 1);
        assert_int_equal(rig_batch(r, 0).layout, MOTE_LAYOUT_QUADS);
        void *whole = copy_vertices(r);
        assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .short_indices = true)), quads);
        assert_int_equal(r->list.largest_batch, MOTE_SHORT_INDEX_QUADS);
        assert_int_equal(rig_batch(r, 1).offset, sizeof(mote_vertex) * 4 * MOTE_SHORT_INDEX_QUADS);
        assert_memory_equal(r->vertices, whole, r->list.vertex_bytes);
        free(whole);
    }
}

// Red falls with age, and so tells whose each quad is.
static void records_and_the_hosts_vertices_belong_to_each_quads_particle(void **state) {
    rig *r = *state;
    typedef struct host_vertex {
        mote_vertex plain;
        float custom[2], age, random, place[2];
    } host_vertex;
    const mote_vertex_format format = *SIZED(mote_vertex_format, .stride = sizeof(host_vertex), .uv_offset = 8,
                                             .color_offset = 16, .has_custom = true, .custom_offset = 20);
    for (size_t n = 0; n < 2 * COUNT_OF(forms); n++) {
        rig_reset(r, NULL);
        rig_play(
            r,
            "'rate': 300, 'capacity': 400, 'life': 1, 'speed': 100, 'color': {'start': '#ffffff', 'end': '#00ffff'}, "
            "'material': {'shader': 'own'}, 'newestFirst': %s, 'form': %s",
            n % 2 ? "true" : "false", forms[n / 2]);
        rig_run(r, 1.5, 60);
        const size_t quads = draw_with_materials(r);
        mote_vertex *plain = copy_vertices(r);
        const mote_material_record *records = (void *)((char *)plain + mote_world_batch_materials(r->world, 0).records);
        assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .format = &format)), quads);
        const host_vertex *own = (void *)r->vertices;
        for (size_t quad = 0; quad < quads; quad++) {
            assert_near(plain[4 * quad].r, 255 * (1 - records[quad].age), 2);
            // A trail's records are blended between its particles.
            assert_near(own[4 * quad + 3].age, records[quad].age, strstr(forms[n / 2], "trail") ? 1.001 / 300 : 0);
            assert_at(own[4 * quad + 3].plain, plain[4 * quad + 3].x, plain[4 * quad + 3].y, 0);
        }
        free(plain);
    }
}

static size_t draw_near(rig *r, float x, float y) {
    mote_transform view;
    assert_true(mote_world_make_view(r->world, SIZED(mote_camera, .x = x, .y = y, .width = 1, .height = 1), &view));
    return rig_draw(r, SIZED(mote_draw_options, .view = &view));
}

static void a_view_of_any_outermost_vertex_is_not_culled(void **state) {
    rig *r = *state;
    for (size_t n = 0; n < 2 * COUNT_OF(forms); n++) {
        rig_reset(r, NULL);
        rig_play(r, "'rate': 20, 'life': 1, 'speed': 30, 'angle': [0, 360], 'size': 90, 'form': %s", forms[n / 2]);
        if (n % 2) {
            mote_set_target(r->world, r->id, 3000, -2000);
        }
        rig_run(r, 3, 60);
        const size_t quads = rig_draw(r, NULL);
        assert_within_bounds(r);
        mote_vertex ends[4] = {r->vertices[0], r->vertices[0], r->vertices[0], r->vertices[0]};
        for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * quads; v++) {
            ends[0] = v->x < ends[0].x ? *v : ends[0];
            ends[1] = v->x > ends[1].x ? *v : ends[1];
            ends[2] = v->y < ends[2].y ? *v : ends[2];
            ends[3] = v->y > ends[3].y ? *v : ends[3];
        }
        for (int side = 0; side < 4; side++) {
            assert_int_equal(draw_near(r, ends[side].x, ends[side].y), quads);
        }
        assert_int_equal(draw_near(r, ends[1].x + 2, ends[1].y), 0);
    }
}

static void a_scrolling_frame_is_drawn_and_bounded_untrimmed(void **state) {
    rig *r = *state;
    rig_play(r, ONE "'texture': {'frames': 'spark1'}, 'size': 14, 'material': {'scroll': {'x': 1}}, "
                    "'form': {'type': 'beam', 'to': {'x': 20}}");
    rig_update(r, 0.1);
    assert_int_equal(draw_with_materials(r), 1);
    assert_at(r->vertices[0], 0, 7, 1e-4);
    assert_at(r->vertices[3], 20, -7, 1e-4);
    assert_within_bounds(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_width_gives_the_same_bytes),
        RIG_TEST(a_world_with_y_down_shows_the_same_picture),
        RIG_TEST(a_straight_beam_shows_any_frame_as_a_quad_does),
        RIG_TEST(no_strip_reaches_outside_its_trimmed_frame),
        RIG_TEST(each_quad_is_in_a_batch_of_its_frames_page),
        RIG_TEST(short_indices_split_batches_and_change_no_vertex),
        RIG_TEST(records_and_the_hosts_vertices_belong_to_each_quads_particle),
        RIG_TEST(a_view_of_any_outermost_vertex_is_not_culled),
        RIG_TEST(a_scrolling_frame_is_drawn_and_bounded_untrimmed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
