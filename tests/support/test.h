// What every test program includes: cmocka, after the headers that it needs.
#ifndef MOTE_TESTS_TEST_H
#define MOTE_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

// A failed assertion does not return, which cmocka's header does not tell the static analyser.
#ifdef __clang_analyzer__
#include <stdlib.h>
#undef assert_true
#undef assert_non_null
#undef fail
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define fail() abort()
#endif

#define assert_contains(text, part)                                                                                    \
    do {                                                                                                               \
        if (!strstr(text, part)) {                                                                                     \
            fail_msg("\"%s\" is not in \"%s\"", part, text);                                                           \
        }                                                                                                              \
    } while (0)

// Ends the test as skipped. tests/run shows the reason.
#define skip_because(reason)                                                                                           \
    do {                                                                                                               \
        print_message("skipped: %s\n", reason);                                                                        \
        skip();                                                                                                        \
    } while (0)

#endif
