#include "base/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

// Messages quote users' text, which must not break the line or drive a terminal, nor end in half a character.
static void format_line(char *line, size_t capacity, const char *format, va_list arguments) {
    int length = vsnprintf(line, capacity, format, arguments);
    if (length < 0) {
        line[0] = '\0';
    } else if ((size_t)length >= capacity) {
        size_t end = capacity - 2;
        while (end > 0 && ((unsigned char)line[end] & 0xC0) == 0x80) {
            end--;
        }
        line[end] = '\0';
    }
    for (char *c = line; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7F) {
            *c = '?';
        }
    }
}

void mote_report_reset(mote_report *report) {
    if (report) {
        report->status = MOTE_OK;
        report->warning_count = 0;
        report->error[0] = '\0';
        report->warnings[0] = '\0';
    }
}

bool mote_fail(mote_report *report, mote_status status, const char *format, ...) {
    if (report && report->status == MOTE_OK) {
        va_list arguments;
        va_start(arguments, format);
        format_line(report->error, sizeof report->error, format, arguments);
        va_end(arguments);
        report->status = status;
    }
    return false;
}

bool mote_fail_memory(mote_report *report) {
    return mote_fail(report, MOTE_ERROR_MEMORY, "out of memory");
}

void mote_warn(mote_report *report, const char *format, ...) {
    if (!report) {
        return;
    }
    char line[sizeof report->error];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, sizeof line, format, arguments);
    va_end(arguments);

    report->warning_count++;
    size_t used = strlen(report->warnings);
    size_t length = strlen(line);
    if (used + length + 2 <= sizeof report->warnings) {
        memcpy(report->warnings + used, line, length);
        memcpy(report->warnings + used + length, "\n", 2);
    }
}
