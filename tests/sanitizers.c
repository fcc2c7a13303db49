// Linked into sanitized programs, so that leak checking stays on in those that draw.
#include <dlfcn.h>

#define EXPORTED __attribute__((visibility("default")))

// Mesa keeps memory to the end. Were it unloaded, that memory would look lost, and have no owner to excuse it by.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
EXPORTED int dlclose(void *library) {
    (void)library;
    return 0;
}

EXPORTED const char *__lsan_default_suppressions(void);
EXPORTED const char *__lsan_default_suppressions(void) {
    return "leak:_dri.so\nleak:libEGL\nleak:libGLX\nleak:libLLVM\nleak:libX11\nleak:libdbus\n";
}

EXPORTED const char *__lsan_default_options(void);
EXPORTED const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
