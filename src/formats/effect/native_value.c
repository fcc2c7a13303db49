// Reads one property's value from mote's own format. Limits are left to the property table's checks.
#include "base/limits.h"
#include "formats/document/text.h"
#include "formats/effect/color.h"
#include "formats/effect/native.h"

#include <string.h>

#define A_COLOR "a colour, as \"#rrggbb\", \"#rrggbbaa\" or [r, g, b, a] from 0 to 1"

static bool is_array(const mote_place *place, int least, int most) {
    return place->node->kind == MOTE_NODE_ARRAY && place->node->count >= least && place->node->count <= most;
}

// For short arrays.
static mote_place item_at(const mote_place *array, int index) {
    const mote_node *node = array->node->first;
    for (int i = 0; i < index; i++) {
        node = node->next;
    }
    return mote_place_item(array, node, index);
}

static bool read_floats(const mote_place *array, float *numbers) {
    int index = 0;
    for (const mote_node *node = array->node->first; node; node = node->next, index++) {
        mote_place item = mote_place_item(array, node, index);
        if (!mote_place_float(&item, &numbers[index])) {
            return false;
        }
    }
    return true;
}

static bool read_color(const mote_place *place, float channels[4]) {
    if (!is_array(place, 3, 4)) {
        return mote_parse_hex_color(place->node->text, channels) > 0 || mote_place_expected(place, A_COLOR);
    }
    channels[3] = 1;
    if (!read_floats(place, channels)) {
        return false;
    }
    if (channels[0] > 16 || channels[1] > 16 || channels[2] > 16 || channels[3] > 16) {
        mote_document_warn(
            place->reading->document, place->node,
            "%s: channels run from 0 to 1, so this is clamped; if it is out of 255, write it as \"#rrggbb\"",
            place->path);
    }
    return true;
}

static bool read_channels(const mote_place *place, bool is_color, float channels[4]) {
    return is_color ? read_color(place, channels) : mote_place_float(place, channels);
}

// One number or colour, or a pair of them.
static bool read_range(const mote_place *place, bool is_color, mote_range *range) {
    if (is_array(place, 2, 2)) {
        mote_place min = item_at(place, 0);
        mote_place max = item_at(place, 1);
        return read_channels(&min, is_color, range->min) && read_channels(&max, is_color, range->max);
    }
    if (!is_color && place->node->kind == MOTE_NODE_ARRAY) {
        return mote_place_expected(place, "a number or [min, max]");
    }
    bool read = read_channels(place, is_color, range->min);
    memcpy(range->max, range->min, sizeof range->max);
    return read;
}

// A place with no node leaves it as it is.
static bool read_ease(const mote_place *place, mote_ease *ease) {
    int index = (int)*ease;
    if (place->node && !mote_place_choice(place, mote_ease_names(), &index)) {
        return false;
    }
    *ease = (mote_ease)index;
    return true;
}

static bool read_key(const mote_place *place, bool is_color, mote_key *key) {
    if (!is_array(place, 2, 3)) {
        return mote_place_expected(place, "a key, as [time, value] or [time, value, \"ease\"]");
    }
    mote_place time = item_at(place, 0);
    mote_place value = item_at(place, 1);
    mote_place ease = place->node->count == 3 ? item_at(place, 2) : (mote_place){0};
    return mote_place_float(&time, &key->time) && read_channels(&value, is_color, key->value) &&
           read_ease(&ease, &key->ease);
}

// The value gives the form, and the ease of keys that name none.
static bool read_keys(const mote_place *place, bool is_color, const mote_value *value, const mote_key **keys,
                      int *count) {
    bool is_palette = value->form == MOTE_FORM_PALETTE;
    if (place->node->kind != MOTE_NODE_ARRAY) {
        return mote_place_expected(place, is_palette ? "a list of colours" : "a list of keys, [[time, value], ...]");
    }
    if (!mote_place_check_count(place, MOTE_MAX_KEYS)) {
        return false;
    }
    mote_key *key = mote_reading_scratch(place->reading, (size_t)place->node->count, sizeof *key);
    *keys = key;
    for (const mote_node *node = place->node->first; key && node; node = node->next, key++) {
        mote_place item = mote_place_item(place, node, (*count)++);
        key->ease = value->ease;
        if (!(is_palette ? read_color(&item, key->value) : read_key(&item, is_color, key))) {
            return false;
        }
    }
    return key != NULL;
}

static bool read_two_curves(const mote_place *place, bool is_color, mote_value *value) {
    if (!is_array(place, 2, 2)) {
        return mote_place_expected(place, "two lists of keys, [low, high]");
    }
    mote_place low = item_at(place, 0);
    mote_place high = item_at(place, 1);
    return read_keys(&low, is_color, value, &value->keys, &value->key_count) &&
           read_keys(&high, is_color, value, &value->high_keys, &value->high_key_count);
}

// Its keys are fractions of the way from start to end.
static bool read_ease_curve(const mote_place *place, mote_value *value) {
    if (mote_native_is_version_1(place->reading)) {
        return mote_document_fail(place->reading->document, place->node, MOTE_ERROR_INVALID,
                                  "%s: a curve here needs format 2; write \"mote\": 2", place->path);
    }
    const bool read = read_keys(place, false, value, &value->keys, &value->key_count);
    value->ease = MOTE_EASE_CURVE;
    return read;
}

static bool read_ramp(const mote_place *object, const mote_place *start, bool is_color, mote_value *value) {
    mote_place end = mote_place_find(object, "end");
    if (!end.node) {
        return mote_document_fail(object->reading->document, object->node, MOTE_ERROR_INVALID,
                                  "%s: it has a \"start\" but no \"end\"", object->path);
    }
    return read_range(start, is_color, &value->start) && read_range(&end, is_color, &value->end);
}

// The key that tells each form apart, and then the others that the form takes.
static const char *const *keys_of_form(mote_form form, bool is_color) {
    static const char *const keys[2][MOTE_FORM_PALETTE + 1][5] = {
        {{NULL}, {"range", "floor"}, {"start", "end", "ease", "floor"}, {"curve", "ease"}, {"curves", "ease"}},
        {{NULL}, {NULL}, {"start", "end", "ease"}, {"gradient", "ease"}, {"gradients", "ease"}, {"palette"}},
    };
    return keys[is_color][form];
}

static bool find_form(const mote_place *object, bool is_color, mote_form *found) {
    const mote_document *document = object->reading->document;
    const char *found_key = NULL;
    for (int form = 0; form <= MOTE_FORM_PALETTE; form++) {
        const char *key = keys_of_form((mote_form)form, is_color)[0];
        if (!key || !mote_node_find(object->node, key)) {
            continue;
        }
        if (found_key) {
            return mote_document_fail(document, object->node, MOTE_ERROR_INVALID,
                                      "%s: it has both \"%s\" and \"%s\"; keep one", object->path, found_key, key);
        }
        found_key = key;
        *found = (mote_form)form;
    }
    return found_key ||
           mote_document_fail(document, object->node, MOTE_ERROR_INVALID,
                              "%s: an object here needs \"start\" and \"end\", %s; a range is [min, max]", object->path,
                              is_color ? "\"gradient\", \"gradients\" or \"palette\"" : "\"curve\" or \"curves\"");
}

static bool read_formed_object(const mote_place *object, bool is_color, mote_value *value) {
    if (!find_form(object, is_color, &value->form)) {
        return false;
    }
    const char *const *keys = keys_of_form(value->form, is_color);
    mote_place_warn_of_other_keys(object, keys);
    mote_place body = mote_place_find(object, keys[0]);
    mote_place ease = mote_place_find(object, "ease");
    mote_place floor = mote_place_find(object, "floor");
    value->has_floor = floor.node != NULL;
    const bool is_curved = value->form == MOTE_FORM_RAMP && ease.node && ease.node->kind == MOTE_NODE_ARRAY;
    if (!(is_curved ? read_ease_curve(&ease, value) : read_ease(&ease, &value->ease)) ||
        (floor.node && !mote_place_float(&floor, &value->floor))) {
        return false;
    }
    switch (value->form) {
    case MOTE_FORM_RANGE:
        return read_range(&body, is_color, &value->start);
    case MOTE_FORM_RAMP:
        return read_ramp(object, &body, is_color, value);
    case MOTE_FORM_CURVES:
        return read_two_curves(&body, is_color, value);
    default:
        return read_keys(&body, is_color, value, &value->keys, &value->key_count);
    }
}

static bool read_formed(const mote_place *place, bool is_color, mote_value *value) {
    if (place->node->kind == MOTE_NODE_OBJECT) {
        return read_formed_object(place, is_color, value);
    }
    value->form = is_array(place, 2, 2) ? MOTE_FORM_RANGE : MOTE_FORM_CONSTANT;
    bool read = read_range(place, is_color, &value->start);
    value->number = value->start.min[0];
    return read;
}

static bool read_names(const mote_place *place, const mote_row *row, mote_value *value) {
    if (place->node->kind == MOTE_NODE_TEXT) {
        value->names = &place->node->text;
        value->count = 1;
        return true;
    }
    if (place->node->kind != MOTE_NODE_ARRAY) {
        return mote_place_expected(place, "a name or a list of names");
    }
    if (!mote_place_check_count(place, row->max_count)) {
        return false;
    }
    const char **names = mote_reading_scratch(place->reading, (size_t)place->node->count, sizeof *names);
    value->names = names;
    for (const mote_node *node = place->node->first; names && node; node = node->next) {
        if (node->kind != MOTE_NODE_TEXT) {
            mote_place item = mote_place_item(place, node, (int)value->count);
            return mote_place_expected(&item, "a name in quotes");
        }
        names[value->count++] = node->text;
    }
    return names != NULL;
}

static bool read_points(const mote_place *array, float *numbers) {
    int index = 0;
    for (const mote_node *node = array->node->first; node; node = node->next, numbers += 2) {
        mote_place point = mote_place_item(array, node, index++);
        if (!(is_array(&point, 2, 2) ? read_floats(&point, numbers) : mote_place_expected(&point, "a point, [x, y]"))) {
            return false;
        }
    }
    return true;
}

static bool read_numbers(const mote_place *place, const mote_row *row, mote_value *value) {
    int stride = row->kind == MOTE_KIND_POINTS ? 2 : 1;
    if (place->node->kind != MOTE_NODE_ARRAY) {
        return mote_place_expected(place, stride == 2 ? "a list of points, [[x, y], ...]" : "a list of numbers");
    }
    if (!mote_place_check_count(place, row->max_count / stride)) {
        return false;
    }
    value->count = (size_t)place->node->count * (size_t)stride;
    float *numbers = mote_reading_scratch(place->reading, value->count, sizeof *numbers);
    value->numbers = numbers;
    return numbers && (stride == 2 ? read_points(place, numbers) : read_floats(place, numbers));
}

static bool read_switch(const mote_place *place, double *number) {
    bool on = false;
    if (place->node->kind == MOTE_NODE_TEXT && mote_parse_bool(place->node->text, &on)) {
        *number = on;
        return true;
    }
    return mote_node_number(place->node, number) || mote_place_expected(place, "true or false");
}

bool mote_native_value(const mote_place *place, const mote_row *row, mote_value *value) {
    *value = (mote_value){.size = sizeof *value};
    switch (row->kind) {
    case MOTE_KIND_SWITCH:
        return read_switch(place, &value->number);
    case MOTE_KIND_CHOICE: {
        int index = 0;
        bool read = mote_place_choice(place, row->choices, &index);
        value->number = index;
        return read;
    }
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        if (row->has_free_keys && is_array(place, 1, INT32_MAX) && place->node->first->kind == MOTE_NODE_ARRAY) {
            value->form = MOTE_FORM_CURVE;
            return read_keys(place, row->kind == MOTE_KIND_COLOR, value, &value->keys, &value->key_count);
        }
        return read_formed(place, row->kind == MOTE_KIND_COLOR, value);
    case MOTE_KIND_TEXT:
        value->text = place->node->text;
        return place->node->kind == MOTE_NODE_TEXT || mote_place_expected(place, "text in quotes");
    case MOTE_KIND_NAMES:
        return read_names(place, row, value);
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return read_numbers(place, row, value);
    default:
        return mote_place_number(place, &value->number);
    }
}
