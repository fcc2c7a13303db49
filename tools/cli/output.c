#include "cli/output.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void cli_message(const char *format, ...) {
    char line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line; *c; c++) {
        *c = iscntrl((unsigned char)*c) ? '?' : *c;
    }
    fprintf(stderr, "%s\n", line);
}

bool cli_print_report(const mote_report *report) {
    int shown = 0;
    for (const char *line = report->warnings; *line; shown++) {
        size_t length = strcspn(line, "\n");
        cli_message("%.*s", (int)length, line);
        line += length + (line[length] == '\n');
    }
    if (report->warning_count > shown) {
        cli_message("and %d more warnings", report->warning_count - shown);
    }
    if (report->status != MOTE_OK) {
        cli_message("%s", report->error);
    }
    return report->status == MOTE_OK;
}

bool cli_fail(mote_report *report, mote_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
    report->status = status;
    return false;
}

bool cli_merge_report(mote_report *report, const mote_report *step) {
    size_t used = strlen(report->warnings);
    size_t added = strlen(step->warnings) + 1;
    if (used + added <= sizeof report->warnings) {
        memcpy(report->warnings + used, step->warnings, added);
    }
    report->warning_count += step->warning_count;
    return step->status == MOTE_OK || cli_fail(report, step->status, "%s", step->error);
}

void cli_print_field(const char *text) {
    static const char special[] = "\t\n\r\\";
    static const char letters[] = "tnr\\";
    while (*text) {
        size_t plain = strcspn(text, special);
        fwrite(text, 1, plain, stdout);
        text += plain;
        if (*text) {
            printf("\\%c", letters[strchr(special, *text++) - special]);
        }
    }
}
