// An emission shape cut into pieces that are each easy to sample evenly.
#ifndef MOTE_KERNELS_SHAPE_MESH_H
#define MOTE_KERNELS_SHAPE_MESH_H

#include "base/maths.h"

// Either a band: a triangle, trapezium or rectangle between the parallel edges `across`, at `start`, and `far_across`,
// at `start + along`. Or a segment from `start` to `start + along`, whose `across` is its outward normal.
typedef struct mote_piece {
    mote_vec start, along, across, far_across;
} mote_piece;

typedef struct mote_shape_mesh {
    const mote_piece *pieces;
    const float *thresholds; // running sums of area or length, ending at 1
    int count;
    bool segments;
    bool in_turn;           // particles take the pieces in order, not at random
    const uint32_t *colors; // RGBA8 for each piece, or NULL
} mote_shape_mesh;

// The piece of the particle with this number, given a number in [0, 1).
int mote_shape_mesh_pick(const mote_shape_mesh *mesh, uint64_t number, float unit);
// Two more give a point of it, and the direction that is outward there.
mote_vec mote_shape_mesh_sample(const mote_shape_mesh *mesh, int index, const float units[2], mote_vec *outward);
// Multiplies a tint by the piece's colour.
uint32_t mote_shape_mesh_tint(const mote_shape_mesh *mesh, int index, uint32_t tint);

#endif
