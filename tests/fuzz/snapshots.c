// libFuzzer's entry point for snapshots, whose inputs are not text.
#include "support/fuzz_snapshot.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_snapshot(bytes, size);
    return 0;
}
