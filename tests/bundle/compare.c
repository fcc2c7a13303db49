#include "bundle/compare.h"

#include <stdlib.h>

typedef struct drawn_quad {
    mote_vertex corners[4];
    mote_batch batch;
} drawn_quad;

mote_bundle *bundle_of(const mote_effect *effect) {
    mote_report report;
    mote_bundle *bundle = mote_bundle_create(&(mote_bundle_entry){"only", effect}, 1, NULL, &report);
    assert_string_equal(report.error, "");
    return bundle;
}

mote_effect *effect_from(const char *text) {
    mote_report report;
    mote_effect *effect =
        mote_effect_load_memory(text, strlen(text), "tests/atlas/fixtures/sheets/effect.json", NULL, &report);
    assert_string_equal(report.error, "");
    return effect;
}

mote_atlas *atlas_in(const mote_effect *effect, int emitter, mote_property property) {
    mote_value value;
    assert_true(mote_effect_get(effect, emitter, property, 0, &value, sizeof value));
    return value.atlas;
}

static void assert_same_particles(mote_world *const worlds[2], const mote_id ids[2], int emitter) {
    const size_t count = mote_get_particles(worlds[0], ids[0], emitter, NULL, 0, sizeof(mote_particle));
    mote_particle *both = calloc(2 * count + 1, sizeof *both);
    assert_non_null(both);
    for (size_t side = 0; side < 2; side++) {
        assert_int_equal(mote_get_particles(worlds[side], ids[side], emitter, both + side * count, count, sizeof *both),
                         count);
    }
    for (size_t n = 0; n < count; n++) {
        assert_string_equal(both[n].frame, both[count + n].frame);
        assert_memory_equal(&both[n].id, &both[count + n].id,
                            offsetof(mote_particle, reserved) - offsetof(mote_particle, id));
    }
    free(both);
}

static drawn_quad *draw_quads(mote_world *world, size_t *count) {
    mote_draw_list list;
    assert_true(mote_world_prepare_draw(world, NULL, &list, sizeof list));
    char *vertices = malloc(list.vertex_bytes + 1);
    drawn_quad *quads = calloc(list.quad_count + 1, sizeof *quads);
    assert_true(vertices && quads && mote_world_write_vertices(world, vertices, list.vertex_bytes));
    *count = 0;
    mote_batch batch;
    for (size_t b = 0; mote_world_get_batch(world, b, &batch, sizeof batch); b++) {
        for (size_t n = 0; n < batch.quad_count; n++, ++*count) {
            memcpy(quads[*count].corners, vertices + batch.offset + n * sizeof quads->corners, sizeof quads->corners);
            quads[*count].batch = batch;
        }
    }
    free(vertices);
    return quads;
}

// As a GPU would, with linear filtering and clamped edges, at a corner or with 4 at the centre.
static void sample(const drawn_quad *quad, int corner, double color[4]) {
    mote_page_info page;
    assert_true(mote_page_get_info(quad->batch.page, &page, sizeof page));
    const mote_vertex *a = &quad->corners[corner % 4], *b = corner < 4 ? a : &quad->corners[3];
    const double x = (a->u + b->u) / 2 * (double)page.width - 0.5, y = (a->v + b->v) / 2 * (double)page.height - 0.5;
    memset(color, 0, 4 * sizeof *color);
    for (int n = 0; n < 4; n++) {
        const double column = floor(x) + (n & 1), row = floor(y) + (n >> 1);
        const mote_page_rect at = {(int)fmin(fmax(column, 0), page.width - 1), (int)fmin(fmax(row, 0), page.height - 1),
                                   1, 1};
        uint8_t texel[4];
        assert_true(mote_page_copy_rect(quad->batch.page, &at, quad->batch.premultiplied, texel));
        for (int channel = 0; channel < 4; channel++) {
            color[channel] += texel[channel] * (1 - fabs(x - column)) * (1 - fabs(y - row));
        }
    }
}

static void assert_same_quad(const drawn_quad *ours, const drawn_quad *theirs) {
    assert_true(ours->batch.source == theirs->batch.source && ours->batch.destination == theirs->batch.destination &&
                ours->batch.premultiplied == theirs->batch.premultiplied && ours->batch.filter == theirs->batch.filter);
    for (int corner = 0; corner < 4; corner++) {
        assert_memory_equal(&ours->corners[corner].x, &theirs->corners[corner].x, 2 * sizeof(float));
        assert_memory_equal(&ours->corners[corner].r, &theirs->corners[corner].r, 4);
    }
    for (int place = 0; place <= 4; place++) {
        double a[4], b[4];
        sample(ours, place, a);
        sample(theirs, place, b);
        for (int channel = 0; channel < 4; channel++) {
            assert_near(a[channel], b[channel], 0.25);
        }
    }
}

size_t assert_plays_alike(mote_effect *source, mote_effect *bundled) {
    mote_world *const worlds[2] = {mote_world_create(NULL), mote_world_create(NULL)};
    const mote_id ids[2] = {mote_play(worlds[0], source, 0, 0), mote_play(worlds[1], bundled, 0, 0)};
    const int emitters = mote_effect_emitter_count(mote_effect_flattened(source));
    assert_int_equal(mote_effect_emitter_count(mote_effect_flattened(bundled)), emitters);
    size_t total = 0;
    for (int step = 1; step <= 3; step++) {
        drawn_quad *quads[2];
        size_t counts[2];
        for (int side = 0; side < 2; side++) {
            mote_move(worlds[side], ids[side], 30.0F * (float)step, 0);
            mote_world_update(worlds[side], 0.11 * step);
            quads[side] = draw_quads(worlds[side], &counts[side]);
        }
        for (int emitter = 0; emitter < emitters; emitter++) {
            assert_same_particles(worlds, ids, emitter);
        }
        assert_int_equal(counts[0], counts[1]);
        for (size_t n = 0; n < counts[0]; n++) {
            assert_same_quad(&quads[0][n], &quads[1][n]);
        }
        total += counts[0];
        free(quads[0]);
        free(quads[1]);
    }
    mote_world_destroy(worlds[0]);
    mote_world_destroy(worlds[1]);
    return total;
}
