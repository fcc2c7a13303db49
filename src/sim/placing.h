// Transforms, and the tree of instances. `world` is always up to date: a change is passed down the tree at once.
#ifndef MOTE_SIM_PLACING_H
#define MOTE_SIM_PLACING_H

#include "sim/instance.h"

// Ends its travel: the next update starts from where it is.
void mote_instance_settle(mote_instance *instance);
// Takes it out of the tree. Its children stay where they are.
void mote_instance_detach(mote_instance *instance);

#endif
