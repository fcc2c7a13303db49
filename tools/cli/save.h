// Writing a command's output files. If that fails, a file already there stays whole.
#ifndef MOTE_CLI_SAVE_H
#define MOTE_CLI_SAVE_H

#include "mote/base.h"

bool cli_save_file(const char *file, const void *bytes, size_t size, mote_report *report);
// `pixels` is RGBA8, top row first.
bool cli_save_png(const char *file, const uint8_t *pixels, int width, int height, mote_report *report);

#endif
