// mote reference: the JSON Schema and the page of properties that are in docs/.
#include "cli/reference.h"

#include "cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

mote_property_info property_info(int property) {
    mote_property_info info = {0};
    mote_property_get_info((mote_property)property, &info, sizeof info);
    return info;
}

void print_default(int property, const char *before, const char *after) {
    mote_property_info info = property_info(property);
    mote_value value = {0};
    mote_property_get_default((mote_property)property, &value, sizeof value);
    const float *color = value.start.min;
    switch (info.kind) {
    case MOTE_KIND_SWITCH:
        printf("%s%s%s", before, value.number != 0 ? "true" : "false", after);
        break;
    case MOTE_KIND_CHOICE:
        printf("%s\"%s\"%s", before, info.choices[(int)value.number], after);
        break;
    case MOTE_KIND_INTEGER:
    case MOTE_KIND_NUMBER:
    case MOTE_KIND_VALUE:
        printf("%s%.7g%s", before, value.number, after);
        break;
    case MOTE_KIND_COLOR:
        printf("%s\"#%02x%02x%02x%s\"%s", before, (unsigned)(color[0] * 255), (unsigned)(color[1] * 255),
               (unsigned)(color[2] * 255), color[3] == 0 ? "00" : "", after);
        break;
    default:
        break;
    }
}

static void print_forms(const mote_property_info *info) {
    static const char *const names[2][MOTE_FORM_PALETTE + 1] = {
        {"number", "range", "ramp", "curve", "curves", ""},
        {"colour", "range", "ramp", "gradient", "gradients", "palette"},
    };
    for (int form = 0; form <= MOTE_FORM_PALETTE; form++) {
        if (info->forms >> form & 1) {
            printf("%s%s", form > 0 ? ", " : "", names[info->kind == MOTE_KIND_COLOR][form]);
        }
    }
}

static void print_what_it_takes(const mote_property_info *info) {
    static const char *const kinds[] = {
        [MOTE_KIND_SWITCH] = "true or false",
        [MOTE_KIND_INTEGER] = "whole number",
        [MOTE_KIND_NUMBER] = "number",
        [MOTE_KIND_CHOICE] = "",
        [MOTE_KIND_LIST] = "list",
        [MOTE_KIND_VALUE] = "",
        [MOTE_KIND_COLOR] = "",
        [MOTE_KIND_TEXT] = "text",
        [MOTE_KIND_NAMES] = "name or list of names",
        [MOTE_KIND_NUMBERS] = "list of numbers",
        [MOTE_KIND_POINTS] = "list of `[x, y]`",
        [MOTE_KIND_ATLAS] = "texture",
        [MOTE_KIND_EFFECT] = "path or effect",
    };
    printf("%s", kinds[info->kind]);
    print_forms(info);
    for (int i = 0; info->choices && info->choices[i]; i++) {
        printf("%s`%s`", i > 0 ? ", " : "", info->choices[i]);
    }
    if (info->kind == MOTE_KIND_LIST) {
        printf(" of up to %.0f", info->max);
    } else if (info->min < info->max && !info->choices && info->kind != MOTE_KIND_SWITCH &&
               info->kind != MOTE_KIND_COLOR) {
        printf("; %.*g to %.10g", info->min < -1 ? 10 : 6, info->min, info->max);
    }
}

static void print_properties(void) {
    printf(
        "# Properties\n\n"
        "<!-- Made by `mote reference properties` from src/effect/properties.def. `make reference` writes it. -->\n\n"
        "Every key of an emitter. A dot is a nested object, and `[]` an item of a list. Defaults never change.\n"
        "[effect-format.md](effect-format.md) shows how ranges, ramps, curves, colours and textures are written.\n"
        "[limits.md](limits.md) has the limits on points, keys and other counts.\n"
        "Driven says how a [driver](drivers.md) can change it.\n");
    static const char *const drives[] = {"", "emission", "launch", "birth", "always"};
    const char *section = "";
    for (int position = 0; position < mote_property_count(); position++) {
        int property = mote_property_at(position);
        mote_property_info info = property_info(property);
        if (strcmp(info.section, section) != 0) {
            section = info.section;
            printf("\n## %s\n\n| Key | Takes | Unit | Default | Meaning | Applies when | Driven "
                   "|\n|---|---|---|---|---|---|---|\n",
                   section);
        }
        printf("| `%s` | ", info.key);
        print_what_it_takes(&info);
        printf(" | %s | ", info.unit);
        print_default(property, "`", "`");
        printf(" | %s | %s | %s |\n", info.help, info.condition, drives[info.drive]);
    }
}

int command_reference(cli_call *call) {
    cli_parse(call, NULL, 0);
    if (strcmp(call->files[0], "schema") == 0) {
        print_schema();
    } else if (strcmp(call->files[0], "properties") == 0) {
        print_properties();
    } else {
        return cli_usage_error(call, "TOPIC is schema or properties, not \"%s\"", call->files[0]);
    }
    return EXIT_SUCCESS;
}
