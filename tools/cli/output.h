// What commands print: messages on stderr, data on stdout.
#ifndef MOTE_CLI_OUTPUT_H
#define MOTE_CLI_OUTPUT_H

#include "mote/base.h"

// One line on stderr. Control characters in it, which could drive a terminal, become '?'.
void cli_message(const char *format, ...);

// The report's warnings, then its error if it has one. Returns whether it was a success.
bool cli_print_report(const mote_report *report);

// Puts an error in a report, as the library would. Returns false.
bool cli_fail(mote_report *report, mote_status status, const char *format, ...);

// Adds the warnings of `step`, and its error if it has one, to `report`. Returns whether `step` was a success.
bool cli_merge_report(mote_report *report, const mote_report *step);

// One field of TSV on stdout. Tab, newline, carriage return and backslash become \t, \n, \r and \\.
void cli_print_field(const char *text);

#endif
