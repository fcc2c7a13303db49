// The host's colliders and tiles.
#include "base/memory.h"
#include "sim/sweep.h"
#include "sim/world.h"

// The host's solids stay in the host's coordinates, so with y down it is their turn and their "above" that flip.
static bool read_collider(const mote_world *world, const void *given, mote_solid *solid) {
    mote_collider collider;
    if (!mote_read_sized(&collider, sizeof collider, given) || (unsigned)collider.type > MOTE_COLLIDER_BOX ||
        !isfinite(collider.x + collider.y + collider.width + collider.height + collider.radius + collider.rotation)) {
        return false;
    }
    *solid = mote_solid_of(
        &(mote_obstacle){(int)collider.type, collider.x, collider.y, collider.width, collider.height, collider.radius,
                         world->options.y_down ? 180 - collider.rotation : collider.rotation, collider.kill});
    return true;
}

bool mote_world_set_colliders(mote_world *world, const mote_collider *colliders, int count) {
    if (!world || count < 0 || (count > 0 && !colliders)) {
        return false;
    }
    // The host's structs may be of another release's size.
    const char *bytes = (const char *)colliders;
    for (size_t n = 0; n < (size_t)count; n++) {
        if (!read_collider(world, bytes + n * colliders->size, &(mote_solid){0})) {
            return false;
        }
    }
    if (!mote_reserve(mote_allocator_of(world), &world->solids, &world->solid_capacity, (size_t)count,
                      sizeof(mote_solid))) {
        return false;
    }
    for (world->solid_count = 0; world->solid_count < (size_t)count; world->solid_count++) {
        read_collider(world, bytes + world->solid_count * colliders->size, &world->solids[world->solid_count]);
    }
    return true;
}

bool mote_world_set_tiles(mote_world *world, const mote_tile_grid *grid) {
    const int most = 1 << 24;
    mote_tile_grid chosen;
    if (!world || !mote_read_sized(&chosen, sizeof chosen, grid)) {
        return false;
    }
    if (grid && !(chosen.tiles && chosen.columns > 0 && chosen.rows > 0 && chosen.columns <= most &&
                  chosen.rows <= most && chosen.tile_width > 0 && chosen.tile_height > 0 &&
                  isfinite(chosen.x + chosen.y + chosen.tile_width + chosen.tile_height))) {
        return false;
    }
    world->grid = chosen;
    return true;
}
