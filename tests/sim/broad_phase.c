// The kernels that pick particles for the exact sweep may pick too many, but never too few.
#include "sim/world.h"
#include "support/random_effect.h"
#include "support/rig.h"

enum {
    SIDE = 24
};

static int pick_every_particle(const mote_kernel_input *input, const mote_obstacles *obstacles, int first, int end,
                               int *slots) {
    (void)obstacles;
    int count = 0;
    for (int slot = first; slot < end; slot++) {
        if (mote_is_alive(&input->pool, slot, (mote_stamp)input->tick)) {
            slots[count++] = slot;
        }
    }
    return count;
}

static float any(uint32_t *random, float reach) {
    return reach * ((float)random_below(random, 2001) / 1000 - 1);
}

static void set_obstacles(const rig *r, uint32_t *random, float far) {
    static uint8_t tiles[SIDE * SIDE];
    mote_collider colliders[6];
    for (int n = 0; n < 6; n++) {
        colliders[n] =
            (mote_collider){.size = sizeof(mote_collider), .type = (mote_collider_type)(n % 3), .kill = n == 5};
        float *numbers[] = {&colliders[n].x,      &colliders[n].y,      &colliders[n].width,
                            &colliders[n].height, &colliders[n].radius, &colliders[n].rotation};
        for (size_t k = 0; k < COUNT_OF(numbers); k++) {
            *numbers[k] = any(random, k == 4 ? 40 : 150) + (k == 0 ? far : 0);
        }
    }
    for (size_t n = 0; n < COUNT_OF(tiles); n++) {
        tiles[n] = random_below(random, 7) == 0;
    }
    float tile = 1.5F + (float)random_below(random, 30);
    assert_true(mote_world_set_colliders(r->world, colliders, 6));
    assert_true(mote_world_set_tiles(r->world, SIZED(mote_tile_grid, .tiles = tiles, .columns = SIDE, .rows = SIDE,
                                                     .x = far - 12 * tile, .y = -9 * tile, .tile_width = tile,
                                                     .tile_height = 0.7F * tile)));
}

static uint64_t play(rig *r, uint32_t seed, const mote_kernels *kernels) {
    static const char *const spaces[] = {"world", "local", "parent"};
    static const int speeds[] = {30, 400, 9000};
    uint32_t random = seed;
    float far = seed % 5 == 0 ? 30000 : 0;
    rig_reset(r, SIZED(mote_world_options, .y_down = seed % 2));
    r->world->kernels = kernels ? kernels : r->world->kernels;
    set_obstacles(r, &random, far);
    rig_play(r,
             "'rate': 150, 'life': 2, 'space': '%s', 'speed': [0, %d], 'angle': [0, 360], 'gravity': {'y': -300}, "
             "'shape': {'type': 'circle'}, 'collision': {'world': true, 'bounce': [0, 1], 'friction': [0, 0.6]}, "
             "'colliders': [{'y': -90, 'width': 300, 'rotation': 9}, {'type': 'circle', 'x': 70, 'radius': 20}, "
             "{'type': 'box', 'x': -90, 'width': 30, 'rotation': 40}], 'events': {'collision': true, 'capacity': 9000}",
             spaces[seed % 3], speeds[seed / 3 % 3]);
    mote_teleport(r->world, r->id, far, 0);
    if (seed % 4 > 1) {
        mote_set_rotation(r->world, r->id, any(&random, 180));
        mote_set_scale(r->world, r->id, any(&random, 5), 0.4F);
    }
    rig_run(r, 1.5, 24);
    return rig_hash(r) + rig_hash_events(r);
}

static void sweeping_every_particle_finds_no_more_hits(void **state) {
    rig *r = *state;
    mote_kernels thorough = mote_scalar_kernels;
    thorough.find_contacts = pick_every_particle;
    size_t hits = 0;
    for (uint32_t seed = 0; seed < 120; seed++) {
        if (play(r, seed, &thorough) != play(r, seed, NULL)) {
            fail_msg("seed %u differs", seed);
        }
        hits += r->event_count;
    }
    assert_true(hits > 50000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(sweeping_every_particle_finds_no_more_hits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
