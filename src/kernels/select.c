#include "kernels/kernels.h"

// Not every runtime that clang links with has what __builtin_cpu_supports needs.
#if defined(MOTE_X64) && (defined(_MSC_VER) || defined(__clang__))
#ifdef _MSC_VER
#include <intrin.h>

static void ask_processor(int leaf, int answer[4]) {
    __cpuidex(answer, leaf, 0);
}

static unsigned saved_registers(void) {
    return (unsigned)_xgetbv(0);
}
#else
static void ask_processor(int leaf, int answer[4]) {
    int a, b, c, d;
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(leaf), "c"(0));
    answer[0] = a, answer[1] = b, answer[2] = c, answer[3] = d;
}

static unsigned saved_registers(void) {
    unsigned low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
}
#endif

// The processor must have the instructions, and the system must save their registers.
static bool supports(int feature_bit, unsigned register_state) {
    int basic[4], extended[4];
    ask_processor(0, basic);
    if (basic[0] < 7) {
        return false;
    }
    ask_processor(1, basic);
    ask_processor(7, extended);
    return (basic[2] >> 27 & 1) && (saved_registers() & register_state) == register_state &&
           (extended[1] >> feature_bit & 1);
}
#define HAS_AVX2 supports(5, 0x06)
#define HAS_AVX512 (supports(16, 0xE6) && supports(30, 0xE6))
#elif defined(MOTE_X64)
#define HAS_AVX2 __builtin_cpu_supports("avx2")
#define HAS_AVX512 (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))
#endif

static const mote_kernels *kernels_named(mote_simd simd) {
    switch (simd) {
    case MOTE_SIMD_SCALAR:
        return &mote_scalar_kernels;
#if defined(MOTE_X64)
    case MOTE_SIMD_SSE2:
        return &mote_sse2_kernels;
    case MOTE_SIMD_AVX2:
        return HAS_AVX2 ? &mote_avx2_kernels : NULL;
    case MOTE_SIMD_AVX512:
        return HAS_AVX512 ? &mote_avx512_kernels : NULL;
#elif defined(MOTE_ARM64)
    case MOTE_SIMD_NEON:
        return &mote_neon_kernels;
#elif defined(__wasm_simd128__)
    case MOTE_SIMD_WASM:
        return &mote_wasm_kernels;
#endif
    default:
        return NULL;
    }
}

const mote_kernels *mote_kernels_for(mote_simd simd) {
    if (simd != MOTE_SIMD_BEST) {
        return kernels_named(simd);
    }
    const mote_kernels *best = NULL;
    for (int candidate = MOTE_SIMD_WASM; !best; candidate--) {
        best = kernels_named((mote_simd)candidate);
    }
    return best;
}
