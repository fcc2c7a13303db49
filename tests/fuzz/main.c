// libFuzzer's entry point. make/fuzz.mk builds it once for each function of support/fuzzing.h.
#include "support/fuzzing.h"

#ifndef FUZZ_FUNCTION
#define FUZZ_FUNCTION fuzz_effect
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FUZZ_FUNCTION(bytes, size);
    return 0;
}
