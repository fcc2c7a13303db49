#include "kernels/prelude.h"

#include "kernels/wide/scalar.h"

#include "kernels/body.h"

const mote_kernels mote_scalar_kernels = KERNELS(MOTE_SIMD_SCALAR, NULL);

float mote_evaluate(const mote_baked_value *baked, uint32_t key, float progress) {
    return evaluate(baked, key, progress);
}

int32_t mote_life_of(const mote_program *program, mote_salt salt, uint64_t number) {
    return (int32_t)sample_life(program, keys_from((uint32_t)number, salt));
}
