#include "formats/effect/color.h"
#include "formats/effect/write.h"

#include <string.h>

static void write_channels(mote_json_text *json, bool is_color, const float channels[4]) {
    char hex[10];
    if (!is_color) {
        mote_json_float(json, channels[0]);
    } else if (mote_format_hex_color(channels, hex)) {
        mote_json_string(json, hex);
    } else {
        mote_json_floats(json, channels, channels[3] == 1 ? 3 : 4);
    }
}

static void write_pair(mote_json_text *json, bool is_color, const mote_range *range) {
    mote_json_raw(json, "[");
    write_channels(json, is_color, range->min);
    mote_json_raw(json, ", ");
    write_channels(json, is_color, range->max);
    mote_json_raw(json, "]");
}

static void write_end(mote_json_text *json, bool is_color, const mote_range *range) {
    if (memcmp(range->min, range->max, sizeof range->min) == 0) {
        write_channels(json, is_color, range->min);
    } else {
        write_pair(json, is_color, range);
    }
}

// The ease that all keys have, which is then written once; otherwise linear.
static mote_ease shared_ease(const mote_value *value) {
    mote_ease ease = value->keys[0].ease;
    for (int i = 0; i < value->key_count + value->high_key_count; i++) {
        if ((i < value->key_count ? value->keys[i] : value->high_keys[i - value->key_count]).ease != ease) {
            return MOTE_EASE_LINEAR;
        }
    }
    return ease;
}

static void write_keys(mote_json_text *json, bool is_color, const mote_key *keys, int count, mote_ease shared) {
    for (int i = 0; i < count; i++) {
        mote_json_raw(json, i > 0 ? ", [" : "[[");
        mote_json_float(json, keys[i].time);
        mote_json_raw(json, ", ");
        write_channels(json, is_color, keys[i].value);
        if (keys[i].ease != shared) {
            mote_json_raw(json, ", ");
            mote_json_string(json, mote_ease_names()[keys[i].ease]);
        }
        mote_json_raw(json, "]");
    }
    mote_json_raw(json, "]");
}

static void write_formed_object(mote_json_text *json, bool is_color, const mote_value *value) {
    mote_ease ease =
        value->form == MOTE_FORM_CURVE || value->form == MOTE_FORM_CURVES ? shared_ease(value) : value->ease;
    switch (value->form) {
    case MOTE_FORM_RANGE:
        mote_json_raw(json, "{\"range\": ");
        write_pair(json, is_color, &value->start);
        break;
    case MOTE_FORM_RAMP:
        mote_json_raw(json, "{\"start\": ");
        write_end(json, is_color, &value->start);
        mote_json_raw(json, ", \"end\": ");
        write_end(json, is_color, &value->end);
        break;
    case MOTE_FORM_CURVE:
        mote_json_raw(json, is_color ? "{\"gradient\": " : "{\"curve\": ");
        write_keys(json, is_color, value->keys, value->key_count, ease);
        break;
    case MOTE_FORM_CURVES:
        mote_json_raw(json, is_color ? "{\"gradients\": [" : "{\"curves\": [");
        write_keys(json, is_color, value->keys, value->key_count, ease);
        mote_json_raw(json, ", ");
        write_keys(json, is_color, value->high_keys, value->high_key_count, ease);
        mote_json_raw(json, "]");
        break;
    default:
        for (int i = 0; i < value->key_count; i++) {
            mote_json_raw(json, i > 0 ? ", " : "{\"palette\": [");
            write_channels(json, is_color, value->keys[i].value);
        }
        mote_json_raw(json, "]");
    }
    if (ease == MOTE_EASE_CURVE) {
        mote_json_raw(json, ", \"ease\": ");
        write_keys(json, false, value->keys, value->key_count, MOTE_EASE_LINEAR);
    } else if (ease != MOTE_EASE_LINEAR) {
        mote_json_raw(json, ", \"ease\": ");
        mote_json_string(json, mote_ease_names()[ease]);
    }
    if (value->has_floor) {
        mote_json_raw(json, ", \"floor\": ");
        mote_json_float(json, value->floor);
    }
    mote_json_raw(json, "}");
}

static void write_formed(mote_json_text *json, bool is_color, const mote_value *value) {
    if (value->form == MOTE_FORM_CONSTANT) {
        write_channels(json, is_color, value->start.min);
    } else if (value->form == MOTE_FORM_RANGE && !value->has_floor) {
        write_pair(json, is_color, &value->start);
    } else {
        write_formed_object(json, is_color, value);
    }
}

static void write_names(mote_json_text *json, const mote_value *value) {
    mote_json_raw(json, value->count == 1 ? "" : "[");
    for (size_t i = 0; i < value->count; i++) {
        mote_json_raw(json, i > 0 ? ", " : "");
        mote_json_string(json, value->names[i]);
    }
    mote_json_raw(json, value->count == 1 ? "" : "]");
}

static void write_points(mote_json_text *json, const mote_value *value) {
    mote_json_raw(json, "[");
    for (size_t i = 0; i < value->count; i += 2) {
        mote_json_raw(json, i > 0 ? ", " : "");
        mote_json_floats(json, value->numbers + i, 2);
    }
    mote_json_raw(json, "]");
}

void mote_write_value(mote_json_text *json, const mote_row *row, const mote_value *value) {
    switch (row->kind) {
    case MOTE_KIND_SWITCH:
        mote_json_raw(json, value->number != 0 ? "true" : "false");
        break;
    case MOTE_KIND_INTEGER:
        mote_json_integer(json, (int)value->number);
        break;
    case MOTE_KIND_CHOICE:
        mote_json_string(json, row->choices[(int)value->number]);
        break;
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        if (row->has_free_keys && value->form == MOTE_FORM_CURVE) {
            write_keys(json, row->kind == MOTE_KIND_COLOR, value->keys, value->key_count, MOTE_EASE_LINEAR);
        } else {
            write_formed(json, row->kind == MOTE_KIND_COLOR, value);
        }
        break;
    case MOTE_KIND_TEXT:
        mote_json_string(json, value->text);
        break;
    case MOTE_KIND_NAMES:
        write_names(json, value);
        break;
    case MOTE_KIND_NUMBERS:
        mote_json_floats(json, value->numbers, value->count);
        break;
    case MOTE_KIND_POINTS:
        write_points(json, value);
        break;
    default:
        mote_json_float(json, (float)value->number);
    }
}
