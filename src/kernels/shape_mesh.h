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
} mote_shape_mesh;

// Three numbers in [0, 1) give a point, and the direction that is outward there.
mote_vec mote_shape_mesh_sample(const mote_shape_mesh *mesh, const float units[3], mote_vec *outward);

#endif
