// What a kernel file needs before it picks its instruction set.
#ifndef MOTE_KERNELS_PRELUDE_H
#define MOTE_KERNELS_PRELUDE_H

#include "base/limits.h"
#include "effect/outline.h"
#include "effect/traits.h"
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
#define UNROLLED _Pragma("GCC unroll 16")
// Keeps a branch out of the straight path through a loop.
#define SET_ASIDE(condition) __builtin_expect(!!(condition), 0)
#else
#define WIDE static __forceinline
#define UNROLLED
#define SET_ASIDE(condition) (condition)
#endif

#endif
