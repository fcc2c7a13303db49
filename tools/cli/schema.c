// The JSON Schema of mote's own format.
#include "cli/path.h"
#include "cli/reference.h"

#include <stdio.h>
#include <string.h>

#define REF(name) "{\"$ref\": \"#/definitions/" name "\"}"
#define ARRAY(items, least, most)                                                                                      \
    "{\"type\": \"array\", \"items\": " items ", \"minItems\": " #least ", \"maxItems\": " #most "}"
#define OBJECT(required, properties)                                                                                   \
    "{\"type\": \"object\", \"required\": [" required "], \"properties\": {" properties                                \
    "}, \"additionalProperties\": false}"
#define KEY(name, schema) "\"" name "\": " schema
#define EASE KEY("ease", REF("ease"))
#define CELLS "{\"type\": \"integer\", \"minimum\": 1}"
#define TEXT "{\"type\": \"string\"}"
#define NUMBER "{\"type\": \"number\"}"
#define CONTENTS KEY("parameters", REF("parameters")) ", " KEY("emitters", ARRAY(REF("emitter"), 1, 256))

// Properties that take the same forms within the same limits share a definition, named for the first of them.
// In these templates, @ stands for that name.
#define ONE REF("@.one")
#define PAIR ARRAY(ONE, 2, 2)
#define END "{\"anyOf\": [" ONE ", " PAIR "]}"
#define KEYS REF("@.keys")
#define FLOOR KEY("floor", ONE)
#define RAMP(more) OBJECT("\"start\", \"end\"", KEY("start", END) ", " KEY("end", END) ", " more)
#define FRACTION "{\"type\": \"number\", \"minimum\": 0, \"maximum\": 1}"
#define EASE_KEYS ARRAY(ARRAY("[" FRACTION ", " FRACTION ", " REF("ease") "]", 2, 3), 1, 256)
#define EASE_OR_CURVE KEY("ease", "{\"anyOf\": [" REF("ease") ", " EASE_KEYS "]}")
#define CURVE(name) OBJECT("\"" name "\"", KEY(name, KEYS) ", " EASE)
#define CURVES(name) OBJECT("\"" name "\"", KEY(name, ARRAY(KEYS, 2, 2)) ", " EASE)

static const char *const form_templates[2][MOTE_FORM_PALETTE + 1] = {
    {ONE, PAIR ",\n      " OBJECT("\"range\"", KEY("range", PAIR) ", " FLOOR), RAMP(EASE_OR_CURVE ", " FLOOR),
     CURVE("curve"), CURVES("curves"), ""},
    {ONE, PAIR, RAMP(EASE), CURVE("gradient"), CURVES("gradients"),
     OBJECT("\"palette\"", KEY("palette", ARRAY(ONE, 1, 256)))},
};

static const char keys_template[] = ARRAY(ARRAY("[" FRACTION ", " ONE ", " REF("ease") "]", 2, 3), 1, 256);

// A driver's keys are a bare list, in the units of its input.
static const char driver_keys_template[] =
    "\"anyOf\": [" ONE ", " ARRAY(ARRAY("[" NUMBER ", " ONE ", " REF("ease") "]", 2, 3), 1, 256) "]";

static const char parameters_schema[] = ARRAY(
    OBJECT("\"name\"", KEY("name", TEXT) ", " KEY("default", NUMBER) ", " KEY("min", NUMBER) ", " KEY("max", NUMBER)),
    0, 32);

static const char color_schema[] =
    "{\"anyOf\": [{\"type\": \"string\", \"pattern\": \"^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$\"}, " ARRAY(
        "{\"type\": \"number\"}", 3, 4) "]}";

static const char texture_schema[] = "{\"anyOf\": [" TEXT ", " ARRAY(TEXT, 1, 65535) ", " OBJECT(
    "", KEY("file", TEXT) ", " KEY("data", TEXT) ", " KEY("builtin", "{\"const\": \"dot\"}") ", " KEY(
            "columns", CELLS) ", " KEY("rows", CELLS)) "]}";

static void print_template(const char *text, const char *name) {
    for (; *text; text++) {
        if (*text == '@') {
            printf("%s", name);
        } else {
            putchar(*text);
        }
    }
}

static void print_string(const char *text) {
    for (; *text; text++) {
        printf(*text == '"' || *text == '\\' ? "\\%c" : "%c", *text);
    }
}

static void print_choices(const char *const *choices) {
    for (int i = 0; choices[i]; i++) {
        printf("%s\"%s\"", i > 0 ? ", " : "\"enum\": [", choices[i]);
    }
    printf("]");
}

static void print_number(const mote_property_info *info) {
    bool whole = info->kind == MOTE_KIND_INTEGER;
    printf("\"type\": \"%s\", \"minimum\": %.*g, \"maximum\": %.10g", whole ? "integer" : "number", whole ? 10 : 6,
           info->min, info->max);
}

static int first_alike(const mote_property_info *info) {
    for (int property = 0;; property++) {
        mote_property_info other = property_info(property);
        if (other.kind == info->kind && other.forms == info->forms && other.min == info->min &&
            other.max == info->max) {
            return property;
        }
    }
}

static void print_definition(int property) {
    mote_property_info info = property_info(property);
    bool is_color = info.kind == MOTE_KIND_COLOR;
    char name[24];
    snprintf(name, sizeof name, "value%d", property);
    printf(",\n    \"%s.one\": %s", name, is_color ? color_schema : "{");
    if (!is_color) {
        print_number(&info);
        printf("}");
    }
    if (info.forms >> MOTE_FORM_CURVE & 1) {
        printf(",\n    \"%s.keys\": ", name);
        print_template(keys_template, name);
    }
    printf(",\n    \"%s\": {\"anyOf\": [", name);
    for (int form = 0; form <= MOTE_FORM_PALETTE; form++) {
        if (info.forms >> form & 1) {
            printf("%s\n      ", form > 0 ? "," : "");
            print_template(form_templates[is_color][form], name);
        }
    }
    printf("\n    ]}");
}

static void print_type(const mote_property_info *info) {
    if (info->list == MOTE_PROP_DRIVERS && info->forms != 0) {
        char name[24];
        snprintf(name, sizeof name, "value%d", first_alike(info));
        print_template(driver_keys_template, name);
        return;
    }
    switch (info->kind) {
    case MOTE_KIND_SWITCH:
        printf("\"type\": \"boolean\"");
        break;
    case MOTE_KIND_CHOICE:
        print_choices(info->choices);
        break;
    case MOTE_KIND_VALUE:
    case MOTE_KIND_COLOR:
        printf("\"allOf\": [" REF("value%d") "]", first_alike(info));
        break;
    case MOTE_KIND_TEXT:
        printf("\"type\": \"string\"");
        break;
    case MOTE_KIND_NAMES:
        printf("\"type\": [\"string\", \"array\"], \"items\": " TEXT);
        break;
    case MOTE_KIND_NUMBERS:
        printf("\"type\": \"array\", \"items\": {");
        print_number(info);
        printf("}");
        break;
    case MOTE_KIND_POINTS:
        printf("\"type\": \"array\", \"items\": {\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": {");
        print_number(info);
        printf("}}");
        break;
    case MOTE_KIND_ATLAS:
        printf("\"allOf\": [" REF("texture") "]");
        break;
    case MOTE_KIND_EFFECT:
        printf("\"anyOf\": [" TEXT ", " OBJECT("\"emitters\"", CONTENTS) "]");
        break;
    default:
        print_number(info);
    }
}

static void print_object(const char *prefix, size_t prefix_length, int depth);

static void print_description(const mote_property_info *info) {
    printf("\"description\": \"");
    print_string(info->help);
    if (*info->unit) {
        printf(" In %s.", info->unit);
    }
    if (*info->condition) {
        printf(" Applies when ");
        print_string(info->condition);
        printf(".");
    }
    printf("\", ");
}

static void print_member(int property, size_t prefix_length, int depth) {
    mote_property_info info = property_info(property);
    size_t length = strcspn(info.key + prefix_length, ".");
    printf("%*s\"%.*s\": {", 2 * depth, "", (int)length, info.key + prefix_length);
    if (info.key[prefix_length + length] == '.') {
        bool is_picture = property == MOTE_PROP_DISSOLVE_IMAGE || property == MOTE_PROP_MASK_IMAGE;
        if (is_picture) {
            printf("\"anyOf\": [" REF("texture") ", {");
        } else if (property == MOTE_PROP_CUSTOM_X) {
            printf("\"anyOf\": [" ARRAY(REF("value%d"), 2, 2) ", {", first_alike(&info));
        }
        print_object(info.key, prefix_length + length + 1, depth);
        printf("%s", is_picture || property == MOTE_PROP_CUSTOM_X ? "}]" : "");
    } else {
        print_description(&info);
        print_default(property, "\"default\": ", ", ");
        if (info.kind == MOTE_KIND_LIST) {
            path items = path_format("%s[].", info.key);
            printf("\"type\": \"array\", \"maxItems\": %.0f, \"items\": {", info.max);
            print_object(items.text, strlen(items.text), depth);
            printf("}");
        } else {
            print_type(&info);
        }
    }
    printf("}");
}

static int first_with_prefix(const char *prefix, size_t length) {
    int position = 0;
    while (strncmp(property_info(mote_property_at(position)).key, prefix, length) != 0) {
        position++;
    }
    return position;
}

// The properties whose keys start with the prefix. A nested object is printed once, at the first of its own.
static void print_object(const char *prefix, size_t prefix_length, int depth) {
    printf("\"type\": \"object\", \"additionalProperties\": false, \"properties\": {");
    const char *separator = "\n";
    for (int position = 0; position < mote_property_count(); position++) {
        const char *key = property_info(mote_property_at(position)).key;
        if (strncmp(key, prefix, prefix_length) != 0 || strchr(key + prefix_length, '[')) {
            continue;
        }
        const char *dot = strchr(key + prefix_length, '.');
        if (!dot || first_with_prefix(key, (size_t)(dot + 1 - key)) == position) {
            printf("%s", separator);
            print_member(mote_property_at(position), prefix_length, depth + 1);
            separator = ",\n";
        }
    }
    printf("\n%*s}", 2 * depth, "");
}

void print_schema(void) {
    printf("{\n"
           "  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"
           "  \"$comment\": \"Made by `mote reference schema` from src/effect/properties.def. `make reference` writes "
           "it.\",\n"
           "  \"title\": \"mote effect\",\n"
           "  \"type\": \"object\",\n"
           "  \"required\": [\"mote\", \"emitters\"],\n"
           "  \"additionalProperties\": false,\n"
           "  \"properties\": {\n"
           "    \"$schema\": " TEXT ",\n"
           "    \"mote\": {\"description\": \"The format's version.\", \"enum\": [1, 2]},\n"
           "    " CONTENTS "\n"
           "  },\n"
           "  \"definitions\": {\n"
           "    \"emitter\": {");
    print_object("", 0, 2);
    printf("},\n    \"parameters\": %s,\n    \"texture\": %s,\n    \"ease\": {", parameters_schema, texture_schema);
    print_choices(property_info(MOTE_PROP_HOMING_EASE).choices);
    printf("}");
    for (int property = 0; property < mote_property_count(); property++) {
        mote_property_info info = property_info(property);
        if (info.forms != 0 && first_alike(&info) == property) {
            print_definition(property);
        }
    }
    printf("\n  }\n}\n");
}
