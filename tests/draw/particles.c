// Vertices are written by a shorter way than particles are read back. Both must tell the same story, at every width.
#include "support/rig.h"

#include <stdlib.h>
#include <string.h>

#define STREAM "'capacity': 3000, 'rate': 2500, 'life': [0.2, 1.5], 'speed': [20, 200], 'angle': [0, 360], "
#define RAMPS                                                                                                          \
    "'size': {'start': [4, 20], 'end': [0, 9]}, 'rotation': {'start': [-180, 180], 'end': [0, 900]}, "                 \
    "'color': {'start': ['#0040ff80', '#ffc0ffff'], 'end': ['#00000000', '#80ff2040']}"

static const char *const CASES[] = {
    RAMPS ", 'gravity': {'y': -200}",
    RAMPS ", 'gravity': {'y': [-200, 0]}",
    RAMPS ", 'radialAcceleration': [-90, 50], 'tangentialAcceleration': 80",
    RAMPS ", 'orbit': {'radius': {'start': [50, 90], 'end': [0, 9]}, 'angle': [0, 360], 'speed': [-200, 200]}",
    RAMPS ", 'alpha': {'start': 1, 'end': 0}, 'spin': 90, 'drag': 2",
    "'size': [3, 9], 'rotation': [0, 360], 'color': ['#00000000', '#ffffffff']",
    "'size': {'start': [-9, 9], 'end': [-9, 9]}",
    "'color': {'start': [[-1, 0.5, -2, 0], [2, 1.5, 2, 1]], 'end': [[0, -0.5, 1, 0.5], [1, 0.5, 1, 1.5]]}",
    "'color': {'start': [[-9, 0, 0, 0], [9, 1, 1, 1]], 'end': '#ffffff'}",
};

static void assert_drawn_as_read(const mote_vertex *quad, const mote_particle *p, mote_color tint, bool straight) {
    double cosine = cos(p->rotation * DEGREES) * p->extent / 2, sine = sin(p->rotation * DEGREES) * p->extent / 2;
    for (int corner = 0; corner < 4; corner++) {
        double right = corner % 2 ? 1 : -1, up = corner / 2 ? -1 : 1;
        assert_at(quad[corner], p->x + right * cosine + up * sine, p->y + up * cosine - right * sine, 2e-3);
    }
    double alpha = p->color.a * tint.a, fraction = straight ? 1 : alpha;
    assert_near(quad->r, p->color.r * tint.r * fraction * 255, 0.6);
    assert_near(quad->g, p->color.g * tint.g * fraction * 255, 0.6);
    assert_near(quad->b, p->color.b * tint.b * fraction * 255, 0.6);
    assert_near(quad->a, alpha * 255, 0.6);
}

static void compare(rig *r, mote_color tint, bool straight) {
    mote_set_tint(r->world, r->id, tint);
    size_t count = rig_read(r, 0);
    assert_true(count > 1500);
    assert_int_equal(rig_draw(r, SIZED(mote_draw_options, .straight_alpha = straight)), count);
    for (size_t n = 0; n < count; n++) {
        assert_drawn_as_read(&r->vertices[4 * n], &r->particles[n], tint, straight);
    }
}

static void each_quad_is_its_particle_as_read_back(void **state) {
    rig *r = *state;
    for (int simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
        const mote_world_options *options = SIZED(mote_world_options, .simd = (mote_simd)simd);
        for (size_t n = 0; n < COUNT_OF(CASES) && rig_reset(r, options); n++) {
            rig_play(r, STREAM "%s", CASES[n]);
            mote_teleport(r->world, r->id, 30, -70);
            rig_run(r, 1.5, 60);
            compare(r, (mote_color){1, 1, 1, 1}, true);
            rig_update(r, TICK / 3);
            compare(r, (mote_color){1, 1, 1, 1}, false);
            compare(r, (mote_color){0.3F, 1, 0.8F, 0.6F}, n % 2);
        }
    }
}

// So many bytes are stored past the cache, in whole lines, and yet the host's memory may start anywhere.
static void a_vast_frame_is_the_same_at_any_alignment(void **state) {
    rig *r = *state;
    enum {
        GUARD = 64
    };
    uint8_t *wanted[2] = {NULL, NULL};
    for (int simd = MOTE_SIMD_SCALAR; simd <= MOTE_SIMD_NEON; simd++) {
        if (!rig_reset(r, SIZED(mote_world_options, .simd = (mote_simd)simd))) {
            continue;
        }
        rig_play(r, BURST(340000) "'life': [0, 1], 'speed': [20, 200], " RAMPS AND BURST(
                        3000) "'newestFirst': true" AND BURST(2001) "'life': [0, 0.1], 'spin': 90");
        rig_update(r, 0.015);
        for (int layout = 0; layout < 2; layout++) {
            const mote_draw_options *options = SIZED(mote_draw_options, .layout = (mote_layout)layout);
            assert_true(mote_world_prepare_draw(r->world, options, &r->list, sizeof r->list));
            size_t bytes = r->list.vertex_bytes, start = GUARD + (size_t)simd * 13;
            assert_true(bytes > 10 << 20);
            uint8_t *block = calloc(start + bytes + GUARD, 1), blank[GUARD] = {0};
            assert_true(mote_world_write_vertices(r->world, block + start, bytes));
            assert_memory_equal(block + start - GUARD, blank, GUARD);
            assert_memory_equal(block + start + bytes, blank, GUARD);
            if (wanted[layout]) {
                assert_true(memcmp(block + start, wanted[layout], bytes) == 0);
                free(block);
            } else {
                wanted[layout] = memmove(block, block + start, bytes);
            }
        }
    }
    free(wanted[0]);
    free(wanted[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_quad_is_its_particle_as_read_back),
        RIG_TEST(a_vast_frame_is_the_same_at_any_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
