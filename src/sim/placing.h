// Transforms, and the tree of instances. `world` is always up to date: a change is passed down the tree at once.
#ifndef MOTE_SIM_PLACING_H
#define MOTE_SIM_PLACING_H

#include "sim/instance.h"

// Ends its travel: the next update starts from where it is.
void mote_instance_settle(mote_instance *instance);
// Takes it out of the tree. Its children stay where they are.
void mote_instance_detach(mote_instance *instance);
// Links one that has no parent, and moves nothing.
void mote_instance_attach(mote_instance *instance, mote_instance *parent);
// After its state was replaced: it follows its parent, and its children follow it, at once.
void mote_instance_reattach(mote_world *world, mote_instance *root);

#endif
