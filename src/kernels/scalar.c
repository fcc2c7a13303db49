#include "kernels/prelude.h"

#include "kernels/wide/scalar.h"

#include "kernels/body.h"

const mote_kernels mote_scalar_kernels = KERNELS(MOTE_SIMD_SCALAR);
