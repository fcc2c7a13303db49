#include "kernels/shape_mesh.h"

#include "kernels/table.h"

int mote_shape_mesh_pick(const mote_shape_mesh *mesh, uint64_t number, float unit) {
    return mesh->in_turn ? (int)(number % (uint64_t)mesh->count) : mote_pick(mesh->thresholds, mesh->count, unit);
}

mote_vec mote_shape_mesh_sample(const mote_shape_mesh *mesh, int index, const float units[2], mote_vec *outward) {
    const mote_piece *piece = &mesh->pieces[index];
    if (mesh->segments) {
        *outward = piece->across;
        return mote_add(piece->start, mote_times(piece->along, units[0]));
    }
    // The density along a band follows its width; this inverts that distribution.
    float near = mote_length(piece->across), far = mote_length(piece->far_across);
    float divisor = near + sqrtf(near * near + (far * far - near * near) * units[0]);
    float fraction = divisor > 0 ? units[0] * (near + far) / divisor : 0;
    mote_vec across = mote_mix(piece->across, piece->far_across, fraction);
    *outward = mote_add(mote_add(piece->start, mote_times(piece->along, fraction)), mote_times(across, units[1]));
    return *outward;
}

uint32_t mote_shape_mesh_tint(const mote_shape_mesh *mesh, int index, uint32_t tint) {
    uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((tint >> shift & 255) * (mesh->colors[index] >> shift & 255) + 127) / 255 << shift;
    }
    return product;
}
