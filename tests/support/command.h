// Running the mote command from a test.
#ifndef MOTE_TESTS_COMMAND_H
#define MOTE_TESTS_COMMAND_H

#include <stddef.h>

// The text lasts until the program ends.
typedef struct command_result {
    int status;
    const char *out, *err;
} command_result;

#define MOTE_COMMAND (BUILD_FOLDER "/mote")

// No shell reads the arguments. A crash fails the test.
#define run_mote(...) run_program((const char *const[]){MOTE_COMMAND, __VA_ARGS__, NULL})

// `arguments` starts with the program and ends in NULL.
command_result run_program(const char *const *arguments);

#endif
