// Reading text the same way in every locale.
#ifndef MOTE_FORMATS_DOCUMENT_TEXT_H
#define MOTE_FORMATS_DOCUMENT_TEXT_H

#include "mote/base.h"

// Reads a decimal number after any blanks, and returns where it ends, or NULL if there is none. It may be infinite.
const char *mote_scan_number(const char *text, double *number);
// The whole text must be one number, blanks aside.
bool mote_parse_number(const char *text, double *number);
// Reads finite numbers between commas, blanks and braces, as in "{{1,2},{3,4}}". Returns how many there are, storing
// those that fit, or -1 if anything else is in the text.
int mote_parse_numbers(const char *text, float *numbers, int capacity);
// True, false, yes or no in any case, or a number.
bool mote_parse_bool(const char *text, bool *value);

bool mote_is_blank(int character);
// The bytes of the first character, or 0 if it is not UTF-8, or is below a space or else forbidden by XML.
int mote_character_length(const char *start);
// The length of a UTF-8 byte order mark at the start: 3 or 0.
size_t mote_bom_length(const void *bytes, size_t size);
// JSON that was copied out of Markdown together with its backticks, and what to call it after "this is".
bool mote_is_fenced_json(const void *bytes, size_t size);
#define MOTE_FENCED_JSON "not plain JSON: a code fence comes before the first {; remove it"
// These two ignore the case of ASCII letters.
bool mote_text_alike(const char *a, const char *b);
bool mote_text_ends_like(const char *text, const char *ending);

#endif
