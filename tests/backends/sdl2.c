#include "backends/sdl_suite.h"

int main(void) {
    return run_sdl_suite();
}
