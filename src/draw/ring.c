// Rings have no knots: their cross-sections follow straight from their particles.
#include "draw/forms.h"

void mote_add_rings(mote_form_job *job) {
    const mote_form_program *form = &job->emitter->program.form;
    _Alignas(MOTE_LINE_BYTES) mote_sections sections;
    _Alignas(MOTE_LINE_BYTES) mote_form_batch batch;
    for (mote_slots rest = mote_all_slots(job); mote_take_form_batch(job, &rest, &batch);) {
        const int total = batch.particles.count * (form->segments + 1);
        for (int first = 0, end; first < total - 1; first = end - 1) {
            end = mote_end_of_sections(first, total);
            job->strip.kernels->find_ring_sections(form, &batch.particles, first, end, &sections);
            mote_strip_add_sections(&job->strip, &sections, end - first);
        }
    }
}
