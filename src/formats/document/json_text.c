#include "formats/document/json_text.h"

#include "base/memory.h"
#include "base/report.h"
#include "formats/document/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void append(mote_json_text *json, const char *text, size_t length) {
    if (!json->failed && !mote_reserve(json->allocator, &json->text, &json->capacity, json->length + length + 1, 1)) {
        mote_fail_memory(json->report);
        json->failed = true;
    }
    if (!json->failed) {
        memcpy(json->text + json->length, text, length);
        json->length += length;
        json->text[json->length] = '\0';
    }
}

void mote_json_raw(mote_json_text *json, const char *text) {
    append(json, text, strlen(text));
}

void mote_json_quote(mote_json_text *json, const char *text, size_t length) {
    mote_json_raw(json, "\"");
    size_t written = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte == '"' || byte == '\\' || byte < ' ') {
            char escape[8];
            snprintf(escape, sizeof escape, byte < ' ' ? "\\u%04x" : "\\%c", byte);
            append(json, text + written, i - written);
            mote_json_raw(json, escape);
            written = i + 1;
        }
    }
    append(json, text + written, length - written);
    mote_json_raw(json, "\"");
}

void mote_json_string(mote_json_text *json, const char *text) {
    mote_json_quote(json, text, strlen(text));
}

void mote_json_integer(mote_json_text *json, int number) {
    char digits[16];
    snprintf(digits, sizeof digits, "%d", number);
    mote_json_raw(json, digits);
}

// The locale's decimal mark, which may be several bytes long, becomes a point.
static void use_decimal_point(char *digits) {
    char *mark = digits + strspn(digits, "-0123456789");
    size_t length = strcspn(mark, "0123456789e");
    if (length > 0) {
        *mark = '.';
        memmove(mark + 1, mark + length, strlen(mark + length) + 1);
    }
}

void mote_json_float(mote_json_text *json, float number) {
    char digits[48] = "";
    // With fewer digits than its whole part has, 100 would come out as 1e+02.
    int whole_digits = (int)fmin(log10(fmax(fabs((double)number), 1)) + 1, FLT_DECIMAL_DIG);
    for (int precision = whole_digits; precision <= FLT_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, (double)number);
        use_decimal_point(digits);
        double read = 0;
        if (mote_parse_number(digits, &read) && (float)read == number) {
            break;
        }
    }
    mote_json_raw(json, digits);
}

void mote_json_double(mote_json_text *json, double number) {
    char digits[48] = "";
    double read = NAN;
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG && read != number; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        use_decimal_point(digits);
        mote_parse_number(digits, &read);
    }
    mote_json_raw(json, digits);
}

void mote_json_floats(mote_json_text *json, const float *numbers, size_t count) {
    mote_json_raw(json, "[");
    for (size_t i = 0; i < count; i++) {
        mote_json_raw(json, i > 0 ? ", " : "");
        mote_json_float(json, numbers[i]);
    }
    mote_json_raw(json, "]");
}
