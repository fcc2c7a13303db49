// The presets and art that come with the command.
#ifndef MOTE_CLI_ASSETS_H
#define MOTE_CLI_ASSETS_H

#include <stdbool.h>
#include <stddef.h>

// Writes the path of an asset, such as "presets/leaves.json" or "presets". It is looked for from where the command
// lies: in share/mote if it is installed, else in the source tree's assets/. False if the folder is in neither place.
bool cli_asset_path(const char *name, char *path, size_t capacity);

#endif
