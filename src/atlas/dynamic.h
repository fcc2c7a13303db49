// The dynamic atlas, for the layer that adds whole effects to it.
#ifndef MOTE_ATLAS_DYNAMIC_H
#define MOTE_ATLAS_DYNAMIC_H

#include "mote/atlas.h"

// As mote_dynamic_atlas_add, but adds to what is in the report.
mote_atlas *mote_dynamic_atlas_take(mote_dynamic_atlas *dynamic, mote_atlas *source, mote_report *report);

#endif
