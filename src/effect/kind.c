#include "effect/kind.h"

#include "base/report.h"

typedef enum content {
    NUMBER,
    COLOR,
    FORM, // any but a constant
    TEXT,
    NAMES,
    NUMBERS,
    ATLAS,
    EFFECT,
    CONTENT_COUNT
} content;

static const struct {
    const char *name, *fields;
} contents[CONTENT_COUNT] = {
    [NUMBER] = {"a number", "`number`"},
    [COLOR] = {"a colour", "red, green, blue and alpha in `start.min`"},
    [FORM] = {"a range or a curve", "`form`"},
    [TEXT] = {"text", "`text`"},
    [NAMES] = {"a list of names", "`names` and `count`"},
    [NUMBERS] = {"a list of numbers", "`numbers` and `count`"},
    [ATLAS] = {"an atlas", "`atlas`"},
    [EFFECT] = {"an effect", "`effect`"},
};

static content content_of(mote_kind kind) {
    switch (kind) {
    case MOTE_KIND_COLOR:
        return COLOR;
    case MOTE_KIND_TEXT:
        return TEXT;
    case MOTE_KIND_NAMES:
        return NAMES;
    case MOTE_KIND_NUMBERS:
    case MOTE_KIND_POINTS:
        return NUMBERS;
    case MOTE_KIND_ATLAS:
        return ATLAS;
    case MOTE_KIND_EFFECT:
        return EFFECT;
    default:
        return NUMBER;
    }
}

bool mote_property_takes_number(mote_property property) {
    const mote_row *row = mote_row_of(property);
    return row && content_of(row->kind) == NUMBER;
}

bool mote_check_kind(const mote_row *row, const mote_value *value, mote_report *report) {
    const float *channels = value->start.min;
    const bool filled[CONTENT_COUNT] = {
        [NUMBER] = value->number != 0,
        // A number that was read with mote_effect_get is repeated in channel 0.
        [COLOR] = channels[1] != 0 || channels[2] != 0 || channels[3] != 0,
        [FORM] = value->form != MOTE_FORM_CONSTANT,
        [TEXT] = value->text && *value->text,
        [NAMES] = value->names != NULL,
        [NUMBERS] = value->numbers != NULL,
        [ATLAS] = value->atlas != NULL,
        [EFFECT] = value->effect != NULL,
    };
    content wanted = content_of(row->kind);
    // Programs reuse one struct for several properties, so what is left in other fields is no fault by itself.
    if (filled[wanted] || (row->forms && filled[FORM]) || (wanted == COLOR && channels[0] != 0)) {
        return true;
    }
    for (int given = 0; given < CONTENT_COUNT; given++) {
        if (filled[given]) {
            return mote_fail(report, MOTE_ERROR_INVALID, "%s: it takes %s, not %s; set %s of the mote_value", row->key,
                             contents[wanted].name, contents[given].name, contents[wanted].fields);
        }
    }
    return true;
}
