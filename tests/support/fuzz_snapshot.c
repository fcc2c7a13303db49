#include "support/fuzz_snapshot.h"

#include "base/memory.h"
#include "snapshot/envelope.h"
#include "support/fuzzing.h"
#include "support/random_game.h"

#include <stdlib.h>

enum {
    GAMES = 16,
    MOMENTS = 8, // of each game
    FRAMES_APART = 17,
    FRAMES_PLAYED = 4,
    MOST_BYTES = 64 << 20, // of a world
    MOST_IDS = 32,
};

typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

typedef struct recording {
    random_game game;
    blob worlds[MOMENTS];
} recording;

static blob take_snapshot(const mote_world *world, mote_id id) {
    size_t size = id ? mote_snapshot_instance(world, id, NULL, 0) : mote_world_snapshot(world, NULL, 0);
    blob taken = {malloc(size), size};
    REQUIRE(taken.bytes);
    REQUIRE(size == (id ? mote_snapshot_instance(world, id, taken.bytes, size)
                        : mote_world_snapshot(world, taken.bytes, size)));
    return taken;
}

static const recording *recording_of(uint32_t seed) {
    static recording recordings[GAMES];
    recording *made = &recordings[seed];
    if (!made->game.atlas) {
        made->game = random_game_load(seed, NULL);
        mote_world *world = random_game_create_world(&made->game, NULL);
        for (int frame = 0; frame < MOMENTS * FRAMES_APART; frame++) {
            random_game_frame(&made->game, world, frame);
            if (frame % FRAMES_APART == FRAMES_APART - 1) {
                made->worlds[frame / FRAMES_APART] = take_snapshot(world, 0);
            }
        }
        mote_world_destroy(world);
    }
    return made;
}

static void edit(blob *snapshot, const uint8_t step[4]) {
    // As integers, floats and doubles.
    static const uint64_t awkward[] = {0,
                                       1,
                                       2,
                                       0xFF,
                                       0xFFFF,
                                       0x1000000,
                                       0x7FFFFFFF,
                                       0x80000000,
                                       0xFFFFFFFF,
                                       0x3F800000,
                                       0xBF800000,
                                       0x7F7FFFFF,
                                       0x7F800000,
                                       0xFF800000,
                                       0x7FC00000,
                                       0x4F800000,
                                       1ULL << 40,
                                       1ULL << 49,
                                       1ULL << 62,
                                       INT64_MAX,
                                       1ULL << 63,
                                       UINT64_MAX,
                                       0x7FF8000000000000,
                                       0x7FE0000000000000,
                                       0x3F30000000000000};
    const size_t first = offsetof(mote_snapshot_header, kind), operand = step[3];
    size_t at = first + (step[0] | (size_t)step[1] << 8 | (size_t)(step[2] >> 6) << 16) % (snapshot->size - first);
    size_t left = snapshot->size - at, skipped = MOTE_MIN(operand, left);
    uint8_t *place = snapshot->bytes + at;
    uint64_t word = awkward[operand % MOTE_COUNT_OF(awkward)];
    switch (step[2] % 8) {
    case 0:
        *place = (uint8_t)operand;
        break;
    case 1:
        *place = (uint8_t)(*place + operand % 9 - 4);
        break;
    case 2:
    case 3:
        memcpy(place, &word, MOTE_MIN(left, 4));
        break;
    case 4:
        memcpy(place, &word, MOTE_MIN(left, 8));
        break;
    case 5:
        memmove(place, place + skipped, left - skipped);
        snapshot->size = MOTE_MAX(snapshot->size - skipped, sizeof(mote_snapshot_header));
        break;
    default:
        *place ^= (uint8_t)(1 << operand % 8);
    }
}

static void *allocate(void *user, size_t size) {
    REQUIRE(size < MOST_BYTES);
    *(size_t *)user += size;
    return malloc(size);
}

static void release(void *user, void *memory, size_t size) {
    *(size_t *)user -= size;
    free(memory);
}

static void require_state(const mote_world *world, blob expected) {
    blob found = take_snapshot(world, 0);
    REQUIRE(found.size == expected.size && memcmp(found.bytes, expected.bytes, found.size) == 0);
    free(found.bytes);
}

static mote_id pick_instance(const mote_world *world, uint8_t number) {
    mote_id ids[MOST_IDS];
    size_t count = mote_world_get_instances(world, ids, MOST_IDS);
    return number % 4 != 0 && count > 0 ? ids[number / 4 % MOTE_MIN(count, MOST_IDS)] : 0;
}

bool fuzz_snapshot(const uint8_t *recipe, size_t size) {
    if (size < 3) {
        return false;
    }
    const recording *source = recording_of(recipe[0] % GAMES);
    const blob original = source->worlds[recipe[1] % MOMENTS];
    const mote_restore_options assets = random_game_assets(&source->game);
    size_t live_bytes = 0;
    const mote_allocator allocator = {allocate, release, &live_bytes};
    const mote_world_options options = {.size = sizeof options,
                                        .allocator = &allocator,
                                        .simd = recipe[0] / GAMES % 2 ? MOTE_SIMD_SCALAR : MOTE_SIMD_BEST};
    mote_world *world = random_game_create_world(&source->game, &options);
    REQUIRE(mote_world_restore(world, original.bytes, original.size, &assets, NULL));

    mote_id id = pick_instance(world, recipe[2]);
    blob forged = take_snapshot(world, id);
    for (size_t at = 3; at + 4 <= size; at += 4) {
        edit(&forged, recipe + at);
    }
    // Exactly its size, so that reading past the end shows.
    uint8_t *exact = malloc(forged.size);
    REQUIRE(exact);
    mote_snapshot_seal(memcpy(exact, forged.bytes, forged.size), forged.size);
    mote_report report;
    bool restored = id ? mote_restore_instance(world, recipe[2] % 2 ? id : 0, exact, forged.size, &assets, &report) != 0
                       : mote_world_restore(world, exact, forged.size, &assets, &report);
    free(exact);
    free(forged.bytes);
    REQUIRE(restored == (report.status == MOTE_OK) && restored == (report.error[0] == '\0'));

    if (restored) {
        for (int frame = 0; frame < FRAMES_PLAYED; frame++) {
            random_game_frame(&source->game, world, frame + recipe[1]);
        }
        mote_world_update(world, 0.25);
        hash_world(world);
        free(take_snapshot(world, 0).bytes);
    } else {
        require_state(world, original);
    }
    mote_world_destroy(world);
    REQUIRE(live_bytes == 0);
    return restored;
}
