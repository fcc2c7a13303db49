#include "kernels/prelude.h"

#ifdef __wasm_simd128__
#include "kernels/wide/wasm_simd.h"

#include "kernels/body.h"

#ifdef MOTE_SMALL
// The commonest loops are worth their size, so ports/web/native/records.c builds them fully inlined.
static void write_quads_of_small_build(const input *in, int first, int end, mote_vertex_output *output) {
    bool is_plain = output->layout == MOTE_LAYOUT_COMPACT && !has(in, MOTE_EXTRA_FEATURES);
    (is_plain ? mote_wasm_write_records : write_quads)(in, first, end, output);
}
#define write_quads write_quads_of_small_build
#endif

const mote_kernels mote_wasm_kernels = KERNELS(MOTE_SIMD_WASM, &mote_scalar_kernels);
#endif
