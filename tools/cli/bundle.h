// Bundles, for the commands that take or make one.
#ifndef MOTE_CLI_BUNDLE_H
#define MOTE_CLI_BUNDLE_H

#include "cli/play.h"

// The bundle without its pixels, for its names. NULL if the file is anything else; loading it as an effect says why.
mote_bundle *peek_bundle(const char *file);
bool file_is_bundle(const char *file);

// Loads the files, which end in NULL, and saves them as one bundle. Each effect is named by its file's stem; a bundle
// among them gives all its effects, or the one that the settings name. It prints what there is to say.
bool bundle_files(char *const *files, const play_settings *settings, const mote_load_options *packing,
                  const char *output);

#endif
