// What the fuzzers run on each input, and what the tests replay on the inputs that once failed.
// Each aborts if an invariant breaks. They run from the project's root.
#ifndef MOTE_TESTS_FUZZING_H
#define MOTE_TESTS_FUZZING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define REQUIRE(condition)                                                                                             \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fprintf(stderr, "%s:%d: %s does not hold\n", __FILE__, __LINE__, #condition);                              \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

// These return whether the input loaded.
bool fuzz_picture(const uint8_t *bytes, size_t size);
bool fuzz_atlas(const uint8_t *bytes, size_t size);
bool fuzz_effect(const uint8_t *bytes, size_t size);
// Its size and checksum are repaired first, so that changes get past them.
bool fuzz_bundle(const uint8_t *bytes, size_t size);
// A Creator scene and the files that it may name, with ~ between them.
bool fuzz_project(const uint8_t *bytes, size_t size);

#endif
