#include "kernels/shape_mesh.h"

#include "kernels/table.h"

mote_vec mote_shape_mesh_sample(const mote_shape_mesh *mesh, const float units[3], mote_vec *outward) {
    const mote_piece *piece = &mesh->pieces[mote_pick(mesh->thresholds, mesh->count, units[0])];
    if (mesh->segments) {
        *outward = piece->across;
        return mote_add(piece->start, mote_times(piece->along, units[1]));
    }
    // The density along a band follows its width; this inverts that distribution.
    float near = mote_length(piece->across), far = mote_length(piece->far_across);
    float divisor = near + sqrtf(near * near + (far * far - near * near) * units[1]);
    float fraction = divisor > 0 ? units[1] * (near + far) / divisor : 0;
    mote_vec across = mote_mix(piece->across, piece->far_across, fraction);
    *outward = mote_add(mote_add(piece->start, mote_times(piece->along, fraction)), mote_times(across, units[2]));
    return *outward;
}
