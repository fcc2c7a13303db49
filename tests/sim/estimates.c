// What is said of an emitter without playing it must hold when it is played.
#include "effect/emitter.h"
#include "effect/model.h"
#include "sim/sleep.h"
#include "support/random_effect.h"
#include "support/rig.h"

enum {
    SEEDS = 600
};

static void place(const rig *r, uint32_t seed) {
    if (seed % 3 > 0) {
        mote_teleport(r->world, r->id, (float)seed * 40, -3000);
        mote_set_rotation(r->world, r->id, (float)seed * 11);
        mote_set_scale(r->world, r->id, seed % 2 ? -2.5F : 0.3F, seed % 3 == 1 ? 2.5F : 0.3F);
    }
}

// Returns whether it had a finite reach to check.
static bool check_track(rig *r, int index, const char *what, uint32_t number) {
    const mote_instance *instance = mote_world_find(r->world, r->id);
    const mote_track *track = &instance->tracks[index];
    const mote_estimate *estimate = &track->emitter->estimate;
    if (!track->is_spawned && track->occupied > estimate->peak) {
        fail_msg("%s %u uses %d slots, past its peak of %d", what, number, track->occupied, (int)estimate->peak);
    }
    for (size_t n = 0, count = rig_read(r, index); n < count; n++) {
        double life = (double)r->particles[n].life * MOTE_STEPS_PER_SECOND;
        assert_true(life <= (double)estimate->longest_life + 0.5);
        assert_true(life >= (double)estimate->shortest_life - 0.5 || mote_pool_has(&track->pool, MOTE_BEND));
    }
    const mote_bounds reach = mote_track_reach(instance, track);
    size_t quads = rig_draw(r, SIZED(mote_draw_options, .has_layers = true, .first_layer = index, .last_layer = index));
    for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * quads; v++) {
        if (!(v->x >= reach.min_x && v->x <= reach.max_x && v->y >= reach.min_y && v->y <= reach.max_y)) {
            fail_msg("%s %u, emitter %d: %g, %g is outside %g, %g to %g, %g", what, number, index, v->x, v->y,
                     reach.min_x, reach.min_y, reach.max_x, reach.max_y);
        }
    }
    return quads > 0 && isfinite(reach.max_x);
}

static int check_effect(rig *r, mote_effect *effect, const char *what, uint32_t number) {
    int checked = 0, emitters = mote_effect_emitter_count(mote_effect_flattened(effect));
    rig_reset(r, NULL);
    rig_play_effect(r, effect);
    // Each is drawn by itself, by way of its layer.
    for (int n = 0; n < emitters; n++) {
        mote_emitter **emitter = &mote_world_find(r->world, r->id)->tracks[n].emitter;
        assert_true(mote_emitter_set(emitter, MOTE_PROP_LAYER, 0, SIZED(mote_value, .number = n), NULL));
    }
    place(r, number);
    rig_read(r, 0);
    for (int frame = 0; frame < 30; frame++) {
        // Slots in use are at their most just before a tick.
        rig_update(r, frame == 0 ? TICK - 1e-5 : 7 * TICK);
        for (int n = 0; n < emitters; n++) {
            checked += check_track(r, n, what, number);
        }
    }
    return checked;
}

static void random_effects_keep_within_their_estimates(void **state) {
    rig *r = *state;
    int checked = 0;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        mote_effect *effect = random_effect(seed, r->atlas, NULL);
        set_everywhere(effect, MOTE_PROP_CAPACITY, 700);
        checked += check_effect(r, effect, "seed", seed);
    }
    assert_true(checked > 10 * SEEDS);
}

static void presets_keep_within_their_estimates(void **state) {
    int checked = 0;
    mote_effect *effect;
    for (uint32_t n = 0; (effect = load_preset(n)) != NULL; n++) {
        checked += check_effect(*state, effect, "preset", n);
    }
    assert_true(checked > 300);
}

// In a random effect one term's slack hides another's error. Here each stands alone, at its worst.
static void each_term_of_the_reach_holds_by_itself(void **state) {
    const char *const terms[] = {
        "'speed': 900",
        "'speed': 900, 'angle': [60, 120]",
        "'speed': 900, 'angle': [-200, -80]",
        "'speed': 900, 'angle': 30, 'speedFactor': -1",
        "'speed': 900, 'angle': 30, 'angleStep': 100, 'bursts': [{'count': 4}]",
        "'speed': 900, 'angle': 30, 'shape': {'type': 'circle', 'radius': 1, 'outward': true}",
        "'speed': -900, 'drag': 0.3",
        "'speed': 9000, 'drag': 1000",
        "'speed': 9000, 'drag': 40, 'speedLimit': 1e6",
        "'speed': 900, 'drag': {'start': 9, 'end': 0}",
        "'gravity': {'y': 900}, 'drag': 3",
        "'gravity': {'y': 9000}, 'drag': 300, 'speedLimit': 1e6",
        "'gravity': {'x': 900, 'upright': true}",
        "'gravity': {'x': 900}, 'speedFactor': -3",
        "'speed': 1, 'radialAcceleration': 900",
        "'speed': 1, 'tangentialAcceleration': 900",
        "'noise': {'strength': 900, 'size': 1e5, 'rate': 0}",
        "'noise': {'strength': 900, 'size': 700, 'rate': 0.3}",
        "'noise': {'strength': 900, 'size': 3000, 'rate': 0.6}",
        "'forces': [{'x': 1e6, 'strength': 900}]",
        "'orbit': {'radius': -900, 'speed': 90}",
        "'homing': {'start': 0, 'x': 900, 'y': -900}, 'stretch': 0",
        "'launchDistance': -900",
        "'shape': {'type': 'box', 'width': 900, 'height': 90, 'rotation': 30}, 'offset': {'x': 500}",
        "'shape': {'type': 'ring', 'radius': 9, 'innerRadius': 900}",
        "'speed': 900, 'stretch': 3, 'align': 'velocity', 'texture': {'frames': 'spark3'}, 'sizeUnit': 'frames'",
        "'speed': 90, 'stretch': 30, 'width': -4, 'texture': {'frames': 'leaf10'}",
        "'size': 900, 'height': 3, 'spin': 200, 'texture': {'frames': 'leaf10'}",
        "'size': 90, 'sizeUnit': 'frames', 'spin': 200, 'texture': {'frames': 'spark1'}",
        "'size': 900, 'speed': 1, 'angle': [0, 360], 'ribbon': {'length': 0.5, 'width': 4}",
        ("'size': 900, 'speed': 1, 'angle': [0, 360], 'ribbon': {'length': 0.5, 'width': 4}, "
         "'texture': {'frames': 'spark1'}"),
        ("'size': 90, 'sizeUnit': 'frames', 'speed': 1, 'angle': [0, 360], 'ribbon': {'length': 0.5, 'width': 4}, "
         "'texture': {'frames': 'spark*'}"),
        "'snap': 900, 'offset': {'x': 500}",
        "'speed': 900, 'angle': -80, 'colliders': [{'y': -1}], 'collision': {'bounce': 1}",
        "'gravity': {'y': -900}, 'colliders': [{'y': -1, 'width': 1e5, 'rotation': 45}], 'collision': {'bounce': 1}",
    };
    const char *const spaces[] = {"world", "local"};
    for (uint32_t n = 0; n < 6 * COUNT_OF(terms); n++) {
        for (size_t space = 0; space < COUNT_OF(spaces); space++) {
            mote_effect *effect = rig_effect(*state, "'rate': 47, 'space': '%s', %s", spaces[space], terms[n / 6]);
            // Upright gravity has no reach in a squashed frame.
            assert_true(check_effect(*state, effect, "case", n) > 0 || strstr(terms[n / 6], "upright"));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(random_effects_keep_within_their_estimates),
        RIG_TEST(presets_keep_within_their_estimates),
        RIG_TEST(each_term_of_the_reach_holds_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
