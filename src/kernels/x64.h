// The intrinsics of every x64 instruction set that has kernels.
#ifndef MOTE_KERNELS_X64_H
#define MOTE_KERNELS_X64_H

#include "kernels/kernels.h"

#ifdef MOTE_X64
#include <immintrin.h>

// For clang-cl, that header has only what the command line enables. Each of these needs those before it.
#if defined(__clang__) && defined(_MSC_VER)
// clang-format off
#include <smmintrin.h>
#include <avxintrin.h>
#include <avx2intrin.h>
#include <avx512fintrin.h>
#include <avx512bwintrin.h>
// clang-format on
#endif
#endif

#endif
