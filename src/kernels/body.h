// The kernels, for whichever wide layer was included before this file.
//
// Each stage is one short loop over a chunk, run only if the emitter uses its feature; the loop that writes vertices
// does the common work itself (effect/look.h). A loop works on whole vectors, so the lanes past the chunk's count hold
// rubbish: it must never be stored in the pool or used to index memory.
#ifndef MOTE_KERNELS_BODY_H
#define MOTE_KERNELS_BODY_H

// Each stage builds on those before it.
// clang-format off
#include "kernels/stages/maths.h"
#include "kernels/stages/census.h"
#include "kernels/stages/values.h"
#include "kernels/stages/tones.h"
#include "kernels/stages/ages.h"
#include "kernels/stages/frames.h"
#include "kernels/stages/roll.h"
#include "kernels/stages/forces.h"
#include "kernels/stages/step.h"
#include "kernels/stages/place.h"
#include "kernels/stages/look.h"
#include "kernels/stages/cels.h"
#include "kernels/stages/quads.h"
#include "kernels/stages/bounds.h"
#include "kernels/stages/paint.h"
#include "kernels/stages/outlet.h"
#include "kernels/stages/write.h"
// clang-format on

#define KERNELS(simd)                                                                                                  \
    {                                                                                                                  \
        simd, count_alive, sweep, angle_of, roll, launch, step, unfold, locate, inspect, sample, sample_color,         \
            write_particles, measure                                                                                   \
    }

#endif
