#include "base/memory.h"
#include "sim/world.h"

bool mote_world_make_view(const mote_world *world, const mote_camera *camera, mote_transform *view) {
    mote_camera chosen;
    if (!world || !view || !mote_read_sized(&chosen, sizeof chosen, camera) ||
        !(chosen.width > 0 && chosen.height > 0)) {
        return false;
    }
    float pixels = (chosen.zoom != 0 ? chosen.zoom : 1) * (chosen.density != 0 ? chosen.density : 1);
    mote_vec scale = mote_flip(world, (mote_vec){2 * pixels / chosen.width, 2 * pixels / chosen.height});
    mote_vec turn = mote_flip(world, mote_direction(isfinite(chosen.rotation) ? chosen.rotation : 0));
    mote_transform made = {scale.x * turn.x, 0 - scale.y * turn.y, scale.x * turn.y + 0.0f, scale.y * turn.x, 0, 0};
    mote_vec centre = mote_apply_linear(&made, (mote_vec){-chosen.x, -chosen.y});
    made.x = centre.x;
    made.y = centre.y;
    if (!isfinite(made.a + made.b + made.c + made.d + made.x + made.y + chosen.rotation)) {
        return false;
    }
    *view = made;
    return true;
}
