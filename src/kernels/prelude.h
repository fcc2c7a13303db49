// What a kernel file needs before it picks its instruction set.
#ifndef MOTE_KERNELS_PRELUDE_H
#define MOTE_KERNELS_PRELUDE_H

#include "base/limits.h"
#include "base/memory.h"
#include "kernels/kernels.h"
#include "kernels/record.h"

#include <float.h>
#include <string.h>

#if defined(__GNUC__)
// Without optimisation, inlined copies share no stack, and a frame would pass a megabyte.
#if defined(__OPTIMIZE__)
#define WIDE static inline __attribute__((always_inline, unused))
#else
#define WIDE static inline __attribute__((unused))
#endif
// For what few emitters use, which would crowd the rest out of the instruction cache.
#define OUT_OF_LINE static __attribute__((noinline, unused))
#define UNROLLED _Pragma("GCC unroll 16")
// Keeps a branch out of the straight path through a loop.
#define SET_ASIDE(condition) __builtin_expect(!!(condition), 0)
#else
#define WIDE static __forceinline
#define OUT_OF_LINE static __declspec(noinline)
#define UNROLLED
#define SET_ASIDE(condition) (condition)
#endif

#endif
