// The syntax of a .p file: for each emitter a name, "key: value" lines in a fixed order under headings, and paths.
#include "base/limits.h"
#include "formats/document/text.h"
#include "formats/effect/libgdx.h"
#include "formats/file/path.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define FIRST_HEADING "- Delay -"
#define HERE(text) (&(mote_node){.line = (text)->number})

static bool failed(const mote_libgdx_text *text) {
    return text->reading->document->report->status != MOTE_OK;
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && mote_is_blank(*at)) {
        at++;
    }
    return at;
}

static bool starts_settings(const char *at, const char *end) {
    at = skip_blanks(at, end);
    return (size_t)(end - at) >= strlen(FIRST_HEADING) && memcmp(at, FIRST_HEADING, strlen(FIRST_HEADING)) == 0;
}

static const char *end_of_line(const char *at, const char *end) {
    while (at < end && *at != '\n' && *at != '\r') {
        at++;
    }
    return at;
}

bool mote_is_libgdx_effect(const void *bytes, size_t size) {
    const char *end = (const char *)bytes + size;
    const char *name = skip_blanks((const char *)bytes + mote_bom_length(bytes, size), end);
    return starts_settings(name, end) || starts_settings(end_of_line(name, end), end);
}

static void advance(mote_libgdx_text *text) {
    if (text->rest >= text->end) {
        text->line = NULL;
        return;
    }
    char *start = text->rest, *stop = start + (end_of_line(start, text->end) - start);
    text->rest = stop == text->end ? stop : stop + (stop[0] == '\r' && stop[1] == '\n' ? 2 : 1);
    text->line = start + (skip_blanks(start, stop) - start);
    while (stop > text->line && mote_is_blank(stop[-1])) {
        stop--;
    }
    *stop = '\0';
    text->number++;
}

static void skip_empty_lines(mote_libgdx_text *text) {
    while (text->line && !*text->line) {
        advance(text);
    }
}

static void take_line(mote_libgdx_text *text) {
    advance(text);
    skip_empty_lines(text);
}

bool mote_libgdx_open(mote_libgdx_text *text, const mote_reading *reading, const void *bytes, size_t size) {
    char *copy = mote_reading_scratch(reading, size + 1, 1);
    if (!copy) {
        return false;
    }
    memcpy(copy, bytes, size);
    *text = (mote_libgdx_text){.reading = reading, .rest = copy + mote_bom_length(bytes, size), .end = copy + size};
    take_line(text);
    return true;
}

// After a failure, every function below does nothing.
static void expected(const mote_libgdx_text *text, const char *what, const char *ending) {
    if (text->line) {
        mote_document_fail(text->reading->document, HERE(text), MOTE_ERROR_INVALID,
                           "expected \"%s%s\" and found \"%.60s\"; libGDX needs every line, in the order that its "
                           "editor writes them",
                           what, ending, text->line);
    } else {
        mote_document_fail(text->reading->document, HERE(text), MOTE_ERROR_INVALID,
                           "the file ends before \"%s%s\"; it has been cut short, so save it again", what, ending);
    }
}

// As in libGDX, its words do not matter. Returns its line.
static int take_heading(mote_libgdx_text *text, const char *name) {
    const int line = text->number;
    if (!failed(text) && text->line && text->line[0] == '-') {
        take_line(text);
    } else {
        char heading[32];
        snprintf(heading, sizeof heading, "- %s", name);
        expected(text, heading, " -");
    }
    return line;
}

// What follows the colon, if the present line has this key; else NULL.
static const char *peek(const mote_libgdx_text *text, const char *key) {
    if (failed(text) || !text->line || strncmp(text->line, key, strlen(key)) != 0) {
        return NULL;
    }
    const char *colon = skip_blanks(text->line + strlen(key), text->end);
    return *colon == ':' ? skip_blanks(colon + 1, text->end) : NULL;
}

static const char *require(const mote_libgdx_text *text, const char *key) {
    const char *value = peek(text, key);
    if (!value) {
        expected(text, key, ":");
    }
    return value;
}

static void refuse_value(const mote_libgdx_text *text, const char *key, const char *value, const char *way_out) {
    mote_document_fail(text->reading->document, HERE(text), MOTE_ERROR_INVALID, "%s is \"%.40s\"; write %s", key, value,
                       way_out);
}

// As "1,500" may.
static bool may_group_thousands(const char *number) {
    number += *number == '-';
    const size_t whole = strspn(number, "0123456789");
    return whole >= 1 && whole <= 3 && *number != '0' && number[whole] == ',' && strlen(number + whole + 1) == 3;
}

// A line has one number, so a comma in it is a decimal mark.
static double take_number(mote_libgdx_text *text, const char *key) {
    const char *value = require(text, key);
    char digits[64];
    double number = 0;
    if (!value) {
        return 0;
    }
    const bool fits = snprintf(digits, sizeof digits, "%s", value) < (int)sizeof digits;
    char *comma = strchr(digits, ',');
    if (comma) {
        *comma = '.';
    }
    if (may_group_thousands(value)) {
        refuse_value(text, key, value, "it with a decimal point or with no comma, since it can be read in two ways");
    } else if (!fits || !mote_parse_number(digits, &number) || !(fabs(number) <= FLT_MAX)) {
        refuse_value(text, key, value, "a finite number, such as 1.5");
    }
    take_line(text);
    return failed(text) ? 0 : number;
}

// `names` ends in NULL.
static int take_choice(mote_libgdx_text *text, const char *key, const char *const *names, const char *way_out) {
    const char *value = require(text, key);
    for (int n = 0; value && names[n]; n++) {
        if (mote_text_alike(value, names[n])) {
            take_line(text);
            return n;
        }
    }
    if (value) {
        refuse_value(text, key, value, way_out);
    }
    return 0;
}

static bool take_switch(mote_libgdx_text *text, const char *key) {
    return take_choice(text, key, (const char *const[]){"false", "true", NULL}, "true or false") == 1;
}

// One that files of some versions lack.
static bool take_optional_switch(mote_libgdx_text *text, const char *key, bool fallback) {
    return peek(text, key) ? take_switch(text, key) : fallback;
}

static mote_span take_range(mote_libgdx_text *text, const char *min_key, const char *max_key) {
    const double min = take_number(text, min_key), max = take_number(text, max_key);
    return (mote_span){fmin(min, max), fmax(min, max)};
}

// Returns how many keys that many numbers make, each having `channels`; or 0 on failure.
static int take_count(mote_libgdx_text *text, const char *key, int channels) {
    const mote_node here = {.line = text->number};
    const double count = take_number(text, key) / channels;
    if (count > MOTE_MAX_KEYS) {
        mote_document_fail(text->reading->document, &here, MOTE_ERROR_LIMIT, "%s: %.6g keys are past the limit of %d",
                           key, count, MOTE_MAX_KEYS);
    } else if (count < 1 || count != floor(count)) {
        mote_document_fail(text->reading->document, &here, MOTE_ERROR_INVALID, "%s must be %s", key,
                           channels == 1 ? "a whole number, 1 or more" : "3 for each colour");
    }
    return failed(text) ? 0 : (int)count;
}

static float take_fraction(mote_libgdx_text *text, const char *stem, int index, float least) {
    const mote_node here = {.line = text->number};
    char key[32];
    snprintf(key, sizeof key, "%s%d", stem, index);
    const double number = take_number(text, key), fitted = fmin(fmax(number, least), 1);
    if (!failed(text) && fabs(fitted - number) > 1e-4) {
        mote_document_warn(text->reading->document, &here, "%s: %.6g is not from %.6g to 1, and became %.6g", key,
                           number, (double)least, fitted);
    }
    return (float)fitted + 0.0F;
}

// It is empty on failure.
static mote_curve take_curve(mote_libgdx_text *text, const char *count_key, const char *stem, int channels) {
    const int count = take_count(text, count_key, channels);
    mote_key *keys = count > 0 ? mote_reading_scratch(text->reading, (size_t)count, sizeof *keys) : NULL;
    for (int n = 0; keys && n < count * channels; n++) {
        keys[n / channels].value[n % channels] = take_fraction(text, stem, n, 0);
    }
    const mote_node here = {.line = text->number};
    if (take_count(text, "timelineCount", 1) != count) {
        mote_document_fail(text->reading->document, &here, MOTE_ERROR_INVALID,
                           "timelineCount must be %d, a time for each of the keys above", count);
    }
    for (int n = 0; keys && n < count; n++) {
        keys[n].time = take_fraction(text, "timeline", n, n > 0 ? keys[n - 1].time : 0);
    }
    return (mote_curve){keys, failed(text) ? 0 : count};
}

static mote_libgdx_value zero_value(const char *name) {
    static const mote_key level = {0};
    return (mote_libgdx_value){.name = name, .curve = {(mote_key *)&level, 1}};
}

static mote_libgdx_value take_ranged(mote_libgdx_text *text, const char *name) {
    mote_libgdx_value value = zero_value(name);
    value.line = take_heading(text, name);
    value.active = take_optional_switch(text, "active", true);
    if (value.active) {
        value.low = take_range(text, "lowMin", "lowMax");
    }
    return value;
}

static mote_libgdx_value take_scaled(mote_libgdx_text *text, const char *name) {
    mote_libgdx_value value = take_ranged(text, name);
    if (value.active) {
        value.high = take_range(text, "highMin", "highMax");
        value.relative = take_switch(text, "relative");
        value.curve = take_curve(text, "scalingCount", "scaling", 1);
    }
    // Whether a life is drawn for each particle or for each cycle. Here it is always the first.
    take_optional_switch(text, "independent", false);
    return value;
}

static void take_shape(mote_libgdx_text *text, mote_libgdx_emitter *emitter) {
    take_heading(text, "Spawn Shape");
    emitter->shape =
        (mote_libgdx_shape)take_choice(text, "shape", (const char *const[]){"point", "line", "square", "ellipse", NULL},
                                       "point, line, square or ellipse");
    if (emitter->shape == MOTE_LIBGDX_ELLIPSE) {
        emitter->edges = take_switch(text, "edges");
        emitter->side = (mote_libgdx_side)take_choice(
            text, "side", (const char *const[]){"both", "top", "bottom", NULL}, "both, top or bottom");
    }
    emitter->width = take_scaled(text, "Spawn Width");
    emitter->height = take_scaled(text, "Spawn Height");
}

static void take_options(mote_libgdx_text *text, mote_libgdx_emitter *emitter) {
    emitter->options_line = take_heading(text, "Options");
    emitter->attached = take_switch(text, "attached");
    emitter->continuous = take_switch(text, "continuous");
    emitter->aligned = take_switch(text, "aligned");
    emitter->additive = take_switch(text, "additive");
    emitter->behind = take_switch(text, "behind");
    emitter->premultiplied = take_optional_switch(text, "premultipliedAlpha", false);
    if (peek(text, "spriteMode")) {
        emitter->sprite_mode = (mote_libgdx_sprite_mode)take_choice(
            text, "spriteMode", (const char *const[]){"single", "random", "animated", NULL},
            "single, random or animated");
    }
}

static bool is_at_emitter(const mote_libgdx_text *text) {
    return strcmp(text->line, FIRST_HEADING) == 0 || starts_settings(text->rest, text->end);
}

// The folders are those of the author's disk.
static const char *base_name(const char *path) {
    const char *name = mote_path_name(path), *backslash = strrchr(name, '\\');
    return backslash ? backslash + 1 : name;
}

static bool add_image(const mote_libgdx_text *text, mote_name_list *images) {
    if (images->count == MOTE_MAX_FRAMES) {
        return mote_document_fail(text->reading->document, HERE(text), MOTE_ERROR_LIMIT,
                                  "the image paths are past the limit of %d frames", MOTE_MAX_FRAMES);
    }
    // The list is full whenever its length is a power of two.
    if ((images->count & (images->count - 1)) == 0) {
        const char **larger = mote_reading_scratch(text->reading, 2 * (size_t)images->count, sizeof *larger);
        for (int n = 0; larger && n < images->count; n++) {
            larger[n] = images->items[n];
        }
        images->items = larger;
    }
    if (images->items) {
        images->items[images->count++] = base_name(text->line);
    }
    return images->items != NULL;
}

static void take_images(mote_libgdx_text *text, mote_libgdx_emitter *emitter) {
    emitter->images_line = take_heading(text, "Image Paths");
    while (!failed(text) && text->line && *text->line && !is_at_emitter(text) && add_image(text, &emitter->images)) {
        advance(text);
    }
    skip_empty_lines(text);
}

// Java may have written it in the system's own encoding, which the file does not name.
static const char *repaired_name(const mote_libgdx_text *text) {
    bool repaired = false;
    for (char *at = text->line; *at; at += mote_character_length(at)) {
        if (mote_character_length(at) == 0) {
            *at = '?';
            repaired = true;
        }
    }
    if (repaired) {
        mote_document_warn(text->reading->document, HERE(text),
                           "the name is not plain UTF-8 text, and became \"%.80s\"; save the file as UTF-8",
                           text->line);
    }
    return text->line;
}

bool mote_libgdx_parse(mote_libgdx_text *text, mote_libgdx_emitter *emitter) {
    *emitter = (mote_libgdx_emitter){.name = ""};
    if (strcmp(text->line, FIRST_HEADING) != 0) {
        emitter->name = repaired_name(text);
        take_line(text);
    }
    emitter->delay = take_ranged(text, "Delay");
    emitter->duration = take_ranged(text, "Duration");
    take_heading(text, "Count");
    emitter->min_count = take_number(text, "min");
    emitter->max_count = take_number(text, "max");
    emitter->emission = take_scaled(text, "Emission");
    emitter->life = take_scaled(text, "Life");
    emitter->life_offset = take_scaled(text, "Life Offset");
    emitter->x_offset = take_scaled(text, "X Offset");
    emitter->y_offset = take_scaled(text, "Y Offset");
    take_shape(text, emitter);
    const bool has_one_scale = text->line && strcmp(text->line, "- Scale -") == 0;
    emitter->x_scale = take_scaled(text, has_one_scale ? "Scale" : "X Scale");
    emitter->y_scale = has_one_scale ? zero_value("Y Scale") : take_scaled(text, "Y Scale");
    emitter->velocity = take_scaled(text, "Velocity");
    emitter->angle = take_scaled(text, "Angle");
    emitter->rotation = take_scaled(text, "Rotation");
    emitter->wind = take_scaled(text, "Wind");
    emitter->gravity = take_scaled(text, "Gravity");
    take_heading(text, "Tint");
    emitter->tint = take_curve(text, "colorsCount", "colors", 3);
    emitter->transparency = take_scaled(text, "Transparency");
    take_options(text, emitter);
    take_images(text, emitter);
    return !failed(text);
}
