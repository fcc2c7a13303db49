#include "formats/document/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_DIGITS = 40,
    LARGEST_EXPONENT = 100000000,
};

bool mote_is_blank(int character) {
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static const char *skip_blanks(const char *text) {
    while (mote_is_blank(*text)) {
        text++;
    }
    return text;
}

static const char *scan_exponent(const char *text, long *exponent) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*at)) {
        return text;
    }
    long value = 0;
    for (; is_digit(*at); at++) {
        value = value < LARGEST_EXPONENT ? value * 10 + (*at - '0') : value;
    }
    *exponent += text[1] == '-' ? -value : value;
    return at;
}

// The decimal point is all that a locale changes for strtod, so it is handed "15e-1" for "1.5".
const char *mote_scan_number(const char *text, double *number) {
    text = skip_blanks(text);
    bool negative = *text == '-';
    text += negative || *text == '+';
    if (!is_digit(text[*text == '.'])) {
        return NULL;
    }
    char digits[MOST_DIGITS + 24] = "0";
    size_t count = 1;
    long exponent = 0;
    for (bool fraction = false; is_digit(*text) || (*text == '.' && !fraction); text++) {
        if (*text == '.') {
            fraction = true;
        } else if (count < MOST_DIGITS) {
            digits[count] = *text;
            count += count > 1 || *text != '0';
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    text = scan_exponent(text, &exponent);
    snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
    double magnitude = strtod(digits, NULL);
    *number = negative ? -magnitude : magnitude;
    return text;
}

bool mote_parse_number(const char *text, double *number) {
    double value;
    const char *end = mote_scan_number(text, &value);
    if (!end || *skip_blanks(end) != '\0') {
        return false;
    }
    *number = value;
    return true;
}

int mote_parse_numbers(const char *text, float *numbers, int capacity) {
    static const char separators[] = "{}, \t\r\n";
    int count = 0;
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        double value;
        text = mote_scan_number(text, &value);
        if (!text || !strchr(separators, *text) || fabs(value) > FLT_MAX) {
            return -1;
        }
        if (count < capacity) {
            numbers[count] = (float)value;
        }
        count++;
    }
    return count;
}

bool mote_parse_bool(const char *text, bool *value) {
    double number = 0;
    if (mote_text_alike(text, "true") || mote_text_alike(text, "yes")) {
        number = 1;
    } else if (!mote_text_alike(text, "false") && !mote_text_alike(text, "no") && !mote_parse_number(text, &number)) {
        return false;
    }
    *value = number != 0;
    return true;
}

int mote_character_length(const char *start) {
    const unsigned char *text = (const unsigned char *)start;
    static const unsigned least[] = {0, ' ', 0x80, 0x800, 0x10000};
    int length = text[0] < 0x80 ? 1 : text[0] < 0xC0 ? 0 : text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    unsigned code = length > 1 ? text[0] & 0xFFU >> length : text[0];
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_allowed = code < 0xD800 || (code >= 0xE000 && code < 0xFFFE) || (code >= 0x10000 && code <= 0x10FFFF);
    return is_allowed && code >= least[length] ? length : 0;
}

size_t mote_bom_length(const void *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool mote_is_fenced_json(const void *bytes, size_t size) {
    const char *text = bytes;
    size_t start = mote_bom_length(bytes, size);
    while (start < size && mote_is_blank(text[start])) {
        start++;
    }
    return start < size && text[start] == '`' && memchr(text, '{', size < 1024 ? size : 1024);
}

static int lower(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool mote_text_alike(const char *a, const char *b) {
    while (*a && lower(*a) == lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

bool mote_text_ends_like(const char *text, const char *ending) {
    size_t length = strlen(text);
    size_t ending_length = strlen(ending);
    return length >= ending_length && mote_text_alike(text + length - ending_length, ending);
}
