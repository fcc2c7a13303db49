#include "kernels/prelude.h"

#ifdef __wasm_simd128__
#include "kernels/wide/wasm_simd.h"

#include "kernels/body.h"

const mote_kernels mote_wasm_kernels = KERNELS(MOTE_SIMD_WASM, &mote_scalar_kernels);
#endif
