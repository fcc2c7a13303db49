// The wasm kernels that write plain records, built as they are when size does not matter. See kernels/wasm_simd.c.
#define MOTE_INLINE_KERNELS
#include "kernels/prelude.h"

#ifdef __wasm_simd128__
#include "kernels/wide/wasm_simd.h"

#include "kernels/body.h"

void mote_wasm_write_records(const mote_kernel_input *in, int first, int end, mote_vertex_output *output) {
    (has_simple_quads(in) ? write_simple_records : write_any_records)(in, first, end, output);
}
#endif
