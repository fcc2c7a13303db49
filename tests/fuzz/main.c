// libFuzzer's entry points. make/fuzz.mk builds them once for each function of support/fuzzing.h.
#include "support/fuzzing.h"

#include <string.h>

#ifndef FUZZ_FUNCTION
#define FUZZ_FUNCTION fuzz_effect
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FUZZ_FUNCTION(bytes, size);
    return 0;
}

static bool is_in_number(uint8_t byte) {
    return (byte >= '0' && byte <= '9') || byte == '-' || byte == '.';
}

// Changed bytes mostly break the syntax. Half the time a number in the text takes an awkward value instead, which gets
// through to the simulator.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    static const char *const values[] = {"0",     "-1",  "1",          "2",    "0.5",  "1e-6",  "1e-38",
                                         "1e-45", "31",  "256",        "3600", "8192", "65536", "1e6",
                                         "-1e6",  "1e9", "4294967296", "1e19", "3e38", "-3e38"};
    size_t start = size > 0 ? seed / 64 % size : 0;
    while (start < size && (!is_in_number(bytes[start]) || (start > 0 && !strchr(" [{,:>\"", bytes[start - 1])))) {
        start++;
    }
    size_t end = start;
    while (end < size && (is_in_number(bytes[end]) || bytes[end] == 'e')) {
        end++;
    }
    const char *value = values[seed / 2 % (sizeof values / sizeof *values)];
    size_t length = strlen(value);
    if (seed % 2 == 0 || start == size || size - (end - start) + length > capacity) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    memmove(bytes + start + length, bytes + end, size - end);
    for (size_t i = 0; i < length; i++) {
        bytes[start + i] = (uint8_t)value[i];
    }
    return size - (end - start) + length;
}
