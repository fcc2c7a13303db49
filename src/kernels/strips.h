// Rings, beams and trails on their way through the kernels:
//
//     particles -> knots -> cross-sections -> quads
//
// A ring's cross-sections follow from its particle. A beam or a trail is first cut into spans, each a curve between two
// knots. Every step holds columns, and all the strips of a batch lie end to end in them, so that vectors are full
// whether there is one long strip or many short ones.
#ifndef MOTE_KERNELS_STRIPS_H
#define MOTE_KERNELS_STRIPS_H

#include "kernels/program.h"

enum {
    MOTE_STRIP_BATCH = 256,
    // Kernels load and store whole vectors, past the last item.
    MOTE_STRIP_ROOM = MOTE_STRIP_BATCH + 32,
    // The most points on either side that a trail's smoothing takes in.
    MOTE_SMOOTHING_REACH = 16,
    // A knot's normal depends on this many particles on either side.
    MOTE_KNOT_CONTEXT = MOTE_SMOOTHING_REACH + 1,
    // As an owner: no quad starts at this cross-section.
    MOTE_STRIP_BREAK = -1,
};

// Living particles, in the world.
typedef struct mote_form_particles {
    float x[MOTE_STRIP_ROOM], y[MOTE_STRIP_ROOM];
    uint32_t color[MOTE_STRIP_ROOM], frame[MOTE_STRIP_ROOM]; // a vertex's, and in the frame tables
    union {
        struct {
            // From the centre to the sides.
            float right_x[MOTE_STRIP_ROOM], right_y[MOTE_STRIP_ROOM], up_x[MOTE_STRIP_ROOM], up_y[MOTE_STRIP_ROOM];
            float inner[MOTE_STRIP_ROOM], arc[MOTE_STRIP_ROOM];
        };
        struct {
            float half_width[MOTE_STRIP_ROOM]; // negative if it is mirrored
            float age[MOTE_STRIP_ROOM];
            // Of a beam alone.
            float end_x[MOTE_STRIP_ROOM], end_y[MOTE_STRIP_ROOM], jitter[MOTE_STRIP_ROOM];
            uint32_t seed[MOTE_STRIP_ROOM]; // of the jitter's present shape
        };
    };
    int count;
} mote_form_particles;

typedef struct mote_knots {
    float x[MOTE_STRIP_ROOM], y[MOTE_STRIP_ROOM];
    float normal_x[MOTE_STRIP_ROOM], normal_y[MOTE_STRIP_ROOM]; // to the left; of length 1, except at a corner
    float half_width[MOTE_STRIP_ROOM];
    float fraction[MOTE_STRIP_ROOM]; // of the way along the strip
    uint32_t color[MOTE_STRIP_ROOM];
    // Of the span that starts here. Its owner is the index of its particle.
    uint32_t frame[MOTE_STRIP_ROOM], owner[MOTE_STRIP_ROOM], seed[MOTE_STRIP_ROOM];
    float jitter[MOTE_STRIP_ROOM];
    // All zero if the span is too short to have a direction. A straight span does without them.
    float chord_normal_x[MOTE_STRIP_ROOM], chord_normal_y[MOTE_STRIP_ROOM], chord_length[MOTE_STRIP_ROOM];
} mote_knots;

typedef struct mote_trail_shape {
    float smoothing; // in seconds
    // A knot's fraction is per_second * (tail_age - its age) + per_knot * (its index - tail_index).
    float tail_age, per_second, tail_index, per_knot;
} mote_trail_shape;

typedef enum mote_span_shape {
    MOTE_SPAN_STRAIGHT, // its knots have the same normal
    MOTE_SPAN_MITRED,
    MOTE_SPAN_CURVED,
} mote_span_shape;

// Span n runs from knot `first + n` to the one `reach` after that.
typedef struct mote_spans {
    const mote_form_program *form;
    const mote_knots *knots;
    int first, count, reach, segments;
    mote_span_shape shape;
    float start;  // the part of the first span that is left out
    float margin; // as in mote_form_program
    bool jitters;
    // Each span ends at the next one's first cross-section, and has its own width and colour at either end. The last
    // cross-section starts a span that is not drawn, whose far knot must be finite.
    bool is_trail;
    bool frame_per_span; // instead of one along the whole strip
} mote_spans;

// From a cross-section's fraction of its strip to its place in the frame that is being repeated there.
typedef struct mote_repeat_mapping {
    float repeats, passed, margin;
} mote_repeat_mapping;

// Each but the last starts a quad that ends at the next.
typedef struct mote_sections {
    // The edges of the untrimmed frame.
    float top_x[MOTE_STRIP_ROOM], top_y[MOTE_STRIP_ROOM], bottom_x[MOTE_STRIP_ROOM], bottom_y[MOTE_STRIP_ROOM];
    // The place across the untrimmed frame, in the quad that ends here and in the one that starts here.
    float u_before[MOTE_STRIP_ROOM], u_after[MOTE_STRIP_ROOM];
    uint32_t color[MOTE_STRIP_ROOM], frame[MOTE_STRIP_ROOM], owner[MOTE_STRIP_ROOM];
} mote_sections;

#endif
