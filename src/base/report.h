// Filling in a mote_report. Every function accepts a NULL report.
#ifndef MOTE_BASE_REPORT_H
#define MOTE_BASE_REPORT_H

#include "mote/base.h"

#if defined(__GNUC__) && !defined(_WIN32)
#define MOTE_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define MOTE_PRINTF(format_index)
#endif

// A public function calls this first; private ones add to what is there.
void mote_report_reset(mote_report *report);

// Keeps the first error. Returns false, for `return mote_fail(...)`.
bool mote_fail(mote_report *report, mote_status status, const char *format, ...) MOTE_PRINTF(3);
bool mote_fail_memory(mote_report *report);
void mote_warn(mote_report *report, const char *format, ...) MOTE_PRINTF(2);

#endif
