#include "kernels/prelude.h"

#ifdef MOTE_X64
#include "kernels/wide/sse2.h"

#include "kernels/body.h"

const mote_kernels mote_sse2_kernels = KERNELS(MOTE_SIMD_SSE2, &mote_scalar_kernels);
#endif
