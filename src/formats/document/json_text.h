// JSON as text, laid out by the caller. After a failure further writes do nothing, so only the end needs a check.
#ifndef MOTE_FORMATS_DOCUMENT_JSON_TEXT_H
#define MOTE_FORMATS_DOCUMENT_JSON_TEXT_H

#include "mote/base.h"

// Starts zeroed but for its allocator and report. The caller frees `text`, which ends in 0.
typedef struct mote_json_text {
    const mote_allocator *allocator;
    mote_report *report;
    char *text;
    size_t length, capacity;
    bool failed; // the report says why
} mote_json_text;

void mote_json_raw(mote_json_text *json, const char *text);
// The first `length` bytes, quoted and escaped.
void mote_json_quote(mote_json_text *json, const char *text, size_t length);
void mote_json_string(mote_json_text *json, const char *text);
void mote_json_integer(mote_json_text *json, int number);
// The shortest digits that read back exactly, in any locale.
void mote_json_float(mote_json_text *json, float number);
// The same for a finite double.
void mote_json_double(mote_json_text *json, double number);
// "[a, b, ...]"
void mote_json_floats(mote_json_text *json, const float *numbers, size_t count);

#endif
