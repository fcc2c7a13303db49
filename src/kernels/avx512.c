#include "kernels/prelude.h"

#ifdef MOTE_X64
#include "kernels/x64.h"

// These releases of clang count the vectors' width as a feature, which a command line may have turned off.
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21 && !defined(__apple_build_version__)
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,evex512"))), apply_to = function)
#elif defined(__clang__)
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
