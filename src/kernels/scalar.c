#include "kernels/prelude.h"

#include "kernels/wide/scalar.h"

#include "kernels/body.h"

#if MOTE_NARROWEST_WIDTH == 1
const mote_kernels mote_scalar_kernels = KERNELS(MOTE_SIMD_SCALAR, NULL);
#endif

float mote_evaluate(const mote_baked_value *baked, uint32_t key, float progress) {
    return evaluate(baked, key, progress);
}

mote_color mote_evaluate_color(const mote_baked_color *baked, uint32_t key, float progress) {
    const wcolor color = clamp_color(evaluate_color(baked, key, progress));
    return (mote_color){color.channels[0], color.channels[1], color.channels[2], color.channels[3]};
}

float mote_driver_output(const mote_baked_driver *driver, float given) {
    return follow_curve(&driver->spline, driver_progress(driver, given));
}

uint32_t mote_driver_cell(const mote_baked_driver *driver, float given) {
    return driver_cell(driver, given);
}

float mote_drive_particle(const mote_kernel_input *in, int slot, float speed, mote_property property, float value) {
    wparticle p = load_particles(in, slot, (mote_stamp)in->now);
    p.speed = speed;
    return drive(in, &p, property, value);
}

int32_t mote_life_of(const mote_program *program, mote_salt salt, uint64_t number) {
    return (int32_t)steps_of_life(sample(&program->life, keys_from((uint32_t)number, salt)));
}
