// The presets and art that come with the command.
#ifndef MOTE_CLI_ASSETS_H
#define MOTE_CLI_ASSETS_H

#include "cli/path.h"

// The path of an asset, such as "presets/leaves.json" or "presets". It is looked for from where the command
// lies: in share/mote if it is installed, else in the source tree's assets/. Empty if the folder is in neither place.
path cli_asset_path(const char *name);

#endif
