#include "formats/effect/color.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n"

int mote_parse_hex_color(const char *text, float channels[4]) {
    text += strspn(text, BLANKS);
    if (text[0] == '#') {
        text++;
    } else if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        text += 2;
    }
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits + strspn(text + digits, BLANKS)] || (digits != 3 && digits != 4 && digits != 6 && digits != 8)) {
        return 0;
    }
    size_t width = digits > 4 ? 2 : 1;
    channels[3] = 1;
    for (size_t i = 0; i < digits / width; i++) {
        const char pair[] = {text[i * width], text[i * width + width - 1], '\0'};
        channels[i] = (float)strtol(pair, NULL, 16) / 255;
    }
    return (int)(digits / width);
}

bool mote_format_hex_color(const float channels[4], char text[10]) {
    text[0] = '#';
    for (size_t i = 0; i < (channels[3] == 1 ? 3U : 4U); i++) {
        float byte = roundf(channels[i] * 255);
        if (byte < 0 || byte > 255 || byte / 255 != channels[i]) {
            return false;
        }
        snprintf(text + 1 + 2 * i, 3, "%02x", (unsigned char)byte);
    }
    return true;
}
