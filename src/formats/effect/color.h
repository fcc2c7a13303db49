// Colours in hex.
#ifndef MOTE_FORMATS_EFFECT_COLOR_H
#define MOTE_FORMATS_EFFECT_COLOR_H

#include <stdbool.h>

// Reads 3, 4, 6 or 8 digits, after an optional # or 0x, as channels in the order written. A fourth that is left out
// is 1. Returns how many channels there were, or 0 if the text is anything else.
int mote_parse_hex_color(const char *text, float channels[4]);

// "#rrggbb", with alpha unless it is 1. False if that would not read back as exactly these channels.
bool mote_format_hex_color(const float channels[4], char text[10]);

#endif
