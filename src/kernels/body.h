// The kernels, for whichever wide layer was included before this file.
//
// A kernel takes a vector of particles through all its work in registers, as a shader would, and branches on the
// program's features. The lanes past the end of a run hold rubbish, which must never be used to index memory.
#ifndef MOTE_KERNELS_BODY_H
#define MOTE_KERNELS_BODY_H

// Each builds on those before it.
// clang-format off
#include "kernels/stages/maths.h"
#include "kernels/stages/lookup.h"
#include "kernels/stages/values.h"
#include "kernels/stages/colors.h"
#include "kernels/stages/particles.h"
#include "kernels/stages/drivers.h"
#include "kernels/stages/compact.h"
#include "kernels/stages/transforms.h"
#include "kernels/stages/motion.h"
#include "kernels/stages/forces.h"
#include "kernels/stages/step.h"
#include "kernels/stages/contacts.h"
#include "kernels/stages/shapes.h"
#include "kernels/stages/emit.h"
#include "kernels/stages/appearance.h"
#include "kernels/stages/quads.h"
#include "kernels/stages/bounds.h"
#include "kernels/stages/writer.h"
#include "kernels/stages/vertices.h"
#include "kernels/stages/write_simple.h"
#include "kernels/stages/drive_simple.h"
#include "kernels/stages/write.h"
#include "kernels/stages/ribbons.h"
#include "kernels/stages/forms.h"
#include "kernels/stages/sections.h"
#include "kernels/stages/trails.h"
#include "kernels/stages/strips.h"
#include "kernels/stages/materials.h"
// clang-format on

#define KERNELS(simd, narrower)                                                                                        \
    {                                                                                                                  \
        simd, WIDTH, narrower, count_alive, find_stamp, compact, emit, step, start_stepping, find_contacts,            \
            record_history, inspect, write_quads, write_ribbons, write_materials, measure, inspect_forms,              \
            find_trail_knots, find_ring_sections, find_span_sections, repeat_sections, write_strip                     \
    }

#endif
