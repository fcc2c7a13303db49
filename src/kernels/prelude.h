// What a kernel file needs before it picks its instruction set.
#ifndef MOTE_KERNELS_PRELUDE_H
#define MOTE_KERNELS_PRELUDE_H

#include "base/limits.h"
#include "base/memory.h"
#include "kernels/kernels.h"
#include "kernels/record.h"

#include <float.h>
#include <string.h>

#define UNROLLED MOTE_UNROLLED

#ifdef __has_feature
#define MOTE_SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define MOTE_SANITIZED 1
#else
#define MOTE_SANITIZED 0
#endif

#if defined(__GNUC__) || defined(__clang__)
// Without optimisation, inlined copies share no stack, and a frame would pass a megabyte. With a
// sanitizer, they take minutes to compile. A small build leaves the choice to the compiler.
#if defined(__OPTIMIZE__) && (!defined(MOTE_SMALL) || defined(MOTE_INLINE_KERNELS)) && !MOTE_SANITIZED
#define WIDE static inline __attribute__((always_inline, unused))
#else
#define WIDE static inline __attribute__((unused))
#endif
// For what few emitters use, which would crowd the rest out of the instruction cache.
#define OUT_OF_LINE static __attribute__((noinline, unused))
// Keeps a branch out of the straight path through a loop.
#define SET_ASIDE(condition) __builtin_expect(!!(condition), 0)
#else
#define WIDE static __forceinline
#define OUT_OF_LINE static __declspec(noinline)
#define SET_ASIDE(condition) (condition)
#endif

#if defined(MOTE_X64) && defined(_WIN32) && defined(__GNUC__) && !defined(__clang__)
// GCC cannot align Windows's stack beyond 16 bytes, yet spills wider vectors with moves that need it (its bug 54412).
#define ASSEMBLE_AS(from, to) ".macro " from " operands:vararg\n" to " \\operands\n.endm\n"
__asm__(ASSEMBLE_AS("vmovaps", "vmovups") ASSEMBLE_AS("vmovapd", "vmovupd") ASSEMBLE_AS("vmovdqa", "vmovdqu")
            ASSEMBLE_AS("vmovdqa32", "vmovdqu32") ASSEMBLE_AS("vmovdqa64", "vmovdqu64"));
#undef ASSEMBLE_AS
#endif

// Where lane `n` goes, up to 4, when those whose bits are set lie `stride` bytes apart. A table of counts times four
// lets the addressing do the multiplication.
WIDE ptrdiff_t row_offset(uint32_t lanes, int n, ptrdiff_t stride) {
    static const uint8_t before[5][16] = {{0},
                                          {0, 4, 0, 4, 0, 4, 0, 4, 0, 4, 0, 4, 0, 4, 0, 4},
                                          {0, 4, 4, 8, 0, 4, 4, 8, 0, 4, 4, 8, 0, 4, 4, 8},
                                          {0, 4, 4, 8, 4, 8, 8, 12, 0, 4, 4, 8, 4, 8, 8, 12},
                                          {0, 4, 4, 8, 4, 8, 8, 12, 4, 8, 8, 12, 8, 12, 12, 16}};
    return n == 0 ? 0 : before[n][lanes & 15] * (stride / 4);
}

#endif
