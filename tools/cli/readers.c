// The kinds of value that options take.
#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool cli_scan_number(const cli_option *option, const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool found = end != *text;
    *text = end;
    return found && *number >= option->min && *number <= option->max;
}

// Not strtod, which would read "0x10" as hexadecimal.
static bool scan_integer(const cli_option *option, const char **text, int *integer) {
    char *end;
    long number = strtol(*text, &end, 10);
    bool found = end != *text;
    *text = end;
    *integer = (int)number;
    return found && (double)number >= option->min && (double)number <= option->max;
}

static bool scan_separator(const char **text, const char *separators) {
    return **text != '\0' && strchr(separators, *(*text)++);
}

const char *cli_read_switch(const cli_option *option, const char *text) {
    (void)text;
    *(bool *)option->target = true;
    return NULL;
}

const char *cli_read_text(const cli_option *option, const char *text) {
    *(const char **)option->target = text;
    return *text ? NULL : option->value;
}

const char *cli_read_number(const cli_option *option, const char *text) {
    return cli_scan_number(option, &text, option->target) && !*text ? NULL : "a number";
}

const char *cli_read_integer(const cli_option *option, const char *text) {
    return scan_integer(option, &text, option->target) && !*text ? NULL : "a whole number";
}

const char *cli_read_seed(const cli_option *option, const char *text) {
    char *end;
    errno = 0;
    *(uint64_t *)option->target = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && errno == 0 ? NULL : "a whole number from 0 to 2^64 - 1";
}

const char *cli_read_choice(const cli_option *option, const char *text) {
    const char *name = option->value;
    for (int place = 0; *name; place++) {
        size_t length = strcspn(name, "|");
        if (strlen(text) == length && strncmp(name, text, length) == 0) {
            *(int *)option->target = place;
            return NULL;
        }
        name += length + (name[length] == '|');
    }
    return option->value;
}

const char *cli_read_pair(const cli_option *option, const char *text) {
    double *pair = option->target;
    bool read = cli_scan_number(option, &text, &pair[0]) && scan_separator(&text, ",") &&
                cli_scan_number(option, &text, &pair[1]);
    return read && !*text ? NULL : "two numbers with a comma between, each";
}

const char *cli_read_size(const cli_option *option, const char *text) {
    cli_size *size = option->target;
    bool read = scan_integer(option, &text, &size->width) && scan_separator(&text, "xX") &&
                scan_integer(option, &text, &size->height);
    return read && !*text ? NULL : "WIDTHxHEIGHT, each";
}

const char *cli_read_color(const cli_option *option, const char *text) {
    text += *text == '#';
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] != '\0' || (digits != 6 && digits != 8)) {
        return "a colour in hexadecimal, RRGGBB or RRGGBBAA";
    }
    unsigned long value = strtoul(text, NULL, 16);
    value = digits == 6 ? value << 8 | 0xFF : value;
    uint8_t *color = option->target;
    for (int channel = 0; channel < 4; channel++) {
        color[channel] = (uint8_t)(value >> (24 - 8 * channel));
    }
    return NULL;
}
