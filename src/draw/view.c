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
    mote_transform made = {scale.x, 0, 0, scale.y, -chosen.x * scale.x, -chosen.y * scale.y};
    if (!isfinite(made.a + made.d + made.x + made.y)) {
        return false;
    }
    *view = made;
    return true;
}
