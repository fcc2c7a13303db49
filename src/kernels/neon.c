#include "kernels/prelude.h"

#ifdef MOTE_ARM64
#include "kernels/wide/neon.h"

#include "kernels/body.h"

const mote_kernels mote_neon_kernels = KERNELS(MOTE_SIMD_NEON, &mote_scalar_kernels);
#endif
