#include "kernels/prelude.h"

#ifdef MOTE_X64
#include "kernels/x64.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

#include "kernels/wide/avx2.h"

#include "kernels/body.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const mote_kernels mote_avx2_kernels = KERNELS(MOTE_SIMD_AVX2, &mote_sse2_kernels);
#endif
