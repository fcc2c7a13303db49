// Writing the tools' files, all through mote_save and its rule for what may be replaced.
#ifndef MOTE_CLI_SAVE_H
#define MOTE_CLI_SAVE_H

#include "cli/watch.h"

// `inputs` has the files that the job read, or is NULL. The outputs need no `size`.
bool cli_save(mote_output *outputs, int count, const watch *inputs, mote_report *report);
// Refuses as that would, and writes nothing.
bool cli_check_save(mote_output *outputs, int count, const watch *inputs, mote_report *report);

// A file in memory. Free its `data`.
typedef struct byte_buffer {
    uint8_t *data;
    size_t size, capacity;
} byte_buffer;

// These two are false if memory ran out. `pixels` is RGBA8, top row first.
bool buffer_append(byte_buffer *buffer, const void *bytes, size_t size);
bool encode_png(const uint8_t *pixels, int width, int height, byte_buffer *png);

bool cli_save_png(const char *file, const uint8_t *pixels, int width, int height, const watch *inputs,
                  mote_report *report);

#endif
