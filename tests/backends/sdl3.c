#ifdef MOTE_SDL3

#include "backends/sdl_suite.h"

int main(void) {
    return run_sdl_suite();
}

#else

#include "support/test.h"

static void sdl3(void **state) {
    (void)state;
    skip_because("pkg-config does not find SDL3");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sdl3)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
