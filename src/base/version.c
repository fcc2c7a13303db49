#include "mote/base.h"

int mote_version(void) {
    return MOTE_VERSION_MAJOR * 10000 + MOTE_VERSION_MINOR * 100 + MOTE_VERSION_PATCH;
}
