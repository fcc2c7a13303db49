#include "cli/slot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

slot slot_beside(slot at, mote_property property) {
    return (slot){at.emitter, property, property_info(property).list < 0 ? 0 : at.item};
}

mote_value slot_value(const mote_effect *effect, slot at) {
    mote_value value = {.size = sizeof value, .text = ""};
    mote_effect_get(effect, at.emitter, at.property, at.item, &value, sizeof value);
    return value;
}

double slot_number(const mote_effect *effect, slot at) {
    return slot_value(effect, at).number;
}

bool slot_applies(const mote_effect *effect, slot at) {
    return mote_effect_property_applies(effect, at.emitter, at.property, at.item);
}

bool is_same_slot(slot a, slot b) {
    return a.emitter == b.emitter && a.property == b.property && a.item == b.item;
}

static void widen(interval *range, double number) {
    *range = (interval){fmin(range->min, number), fmax(range->max, number)};
}

interval slot_range(const mote_effect *effect, slot at) {
    mote_value value = slot_value(effect, at);
    int channel = property_info(at.property).kind == MOTE_KIND_COLOR ? 3 : 0;
    if (value.form == MOTE_FORM_CONSTANT) {
        double number = channel > 0 ? value.start.min[channel] : value.number;
        return (interval){number, number};
    }
    interval range = {INFINITY, -INFINITY};
    for (int end = 0; value.form <= MOTE_FORM_RAMP && end <= (value.form == MOTE_FORM_RAMP); end++) {
        widen(&range, (end ? value.end : value.start).min[channel]);
        widen(&range, (end ? value.end : value.start).max[channel]);
    }
    for (int i = 0; value.form > MOTE_FORM_RAMP && i < value.key_count + value.high_key_count; i++) {
        widen(&range, (i < value.key_count ? value.keys[i] : value.high_keys[i - value.key_count]).value[channel]);
    }
    return range;
}

path slot_key(slot at) {
    const char *key = property_info(at.property).key;
    const char *close = strchr(key, ']');
    return close ? path_format("%.*s%d%s", (int)(close - key), key, at.item, close) : path_format("%s", key);
}

bool driver_target(const mote_effect *effect, int emitter, int driver, slot *target) {
    const char *key = slot_value(effect, (slot){emitter, MOTE_PROP_DRIVER_PROPERTY, driver}).text;
    const char *open = strchr(key, '[');
    char *close = NULL;
    int item = open ? (int)strtol(open + 1, &close, 10) : 0;
    int property = mote_property_find(open ? path_format("%.*s%s", (int)(open + 1 - key), key, close).text : key);
    *target = (slot){emitter, property < 0 ? MOTE_PROP_NAME : (mote_property)property, item};
    return property >= 0;
}

static bool key_names_slot(const char *key, const char *pattern, int item) {
    size_t head = strcspn(pattern, "]");
    char *rest = NULL;
    return strncmp(key, pattern, head) == 0 &&
           (pattern[head] ? strtol(key + head, &rest, 10) == item && strcmp(rest, pattern + head) == 0 : !key[head]);
}

int find_driver(const mote_effect *effect, slot at, int first) {
    const char *pattern = property_info(at.property).key;
    int count = (int)slot_number(effect, (slot){at.emitter, MOTE_PROP_DRIVERS, 0});
    for (int driver = first; driver < count; driver++) {
        if (key_names_slot(slot_value(effect, (slot){at.emitter, MOTE_PROP_DRIVER_PROPERTY, driver}).text, pattern,
                           at.item)) {
            return driver;
        }
    }
    return -1;
}

slot driver_keys(const mote_effect *effect, int emitter, int driver) {
    slot gradient = {emitter, MOTE_PROP_DRIVER_GRADIENT, driver};
    return slot_applies(effect, gradient) ? gradient : slot_beside(gradient, MOTE_PROP_DRIVER_CURVE);
}
