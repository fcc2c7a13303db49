// A ring: the frame runs counter-clockwise round it, with its top at the outer edge.
#include "draw/forms.h"

void mote_add_ring(void *context, const mote_form_particle *particle) {
    mote_form_job *job = context;
    const mote_form_program *form = &job->emitter->program.form;
    const mote_form_state state = *particle->state;
    const int segments = form->segments, per_repeat = segments / form->repeats;
    const float band = 1 - mote_clamp(state.inner, 0, 1), arc = mote_clamp(state.arc, -360, 360),
                step = 1 / (float)segments;
    // Points of a turning, squashed circle follow a recurrence: next = 2 cos(angle) * this - previous. Carrying the
    // difference instead keeps its precision at small angles.
    const mote_vec half = mote_direction(arc * step / 2);
    const float pull = -4 * half.y * half.y;
    mote_vec arm = state.right,
             change = mote_add(mote_times(state.right, pull / 2), mote_times(state.up, 2 * half.x * half.y));
    const mote_vec last = mote_direction(arc);

    mote_strip_point points[2 * MOTE_MAX_SEGMENTS + 1];
    for (int n = 0; n <= segments; n++) {
        // Found afresh, so that a whole ring closes without a crack.
        arm = n < segments ? arm : mote_add(mote_times(state.right, last.x), mote_times(state.up, last.y));
        const float inner = MOTE_MAX(1 - band * mote_profile_at(form, (float)n * step), 0);
        points[n] = (mote_strip_point){mote_add(state.position, arm), mote_add(state.position, mote_times(arm, inner)),
                                       (float)n / (float)per_repeat, state.color};
        arm = mote_add(arm, change);
        change = mote_add(change, mote_times(arm, pull));
    }
    mote_strip_set_frame(&job->strip, particle->frames, state.frame, particle->record);
    mote_strip_add(&job->strip, points, segments);
}
