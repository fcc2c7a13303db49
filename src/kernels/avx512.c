#include "kernels/prelude.h"

#ifdef MOTE_X64
#include "kernels/x64.h"

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx512f,avx512bw")
#endif

#include "kernels/wide/avx512.h"

#include "kernels/body.h"

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const mote_kernels mote_avx512_kernels = KERNELS(MOTE_SIMD_AVX512, &mote_avx2_kernels);
#endif
