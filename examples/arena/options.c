#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] = "usage: arena EFFECT_FOLDER [OPTION]...\n"
                            "  --frames N            play N frames as fast as they draw, then quit\n"
                            "  --fps F               the rate that those frames stand for (60)\n"
                            "  --screenshot OUT.bmp  save the last frame\n"
                            "  --origin-spacing D    shift the origin when the camera is this far from it (512)\n"
                            "Numbers are from 1 to 1000000.\n"
                            "Arrows or WASD move, Space fires, R rewinds, Q lowers the quality and Escape quits.\n";

static bool set_option(options *chosen, const char *name, const char *value) {
    char *end;
    double number = strtod(value, &end);
    bool is_number = *end == 0 && number >= 1 && number <= 1e6;
    if (strcmp(name, "--screenshot") == 0) {
        chosen->screenshot = value;
    } else if (strcmp(name, "--frames") == 0 && is_number) {
        chosen->frames = (long)number;
    } else if (strcmp(name, "--fps") == 0 && is_number) {
        chosen->fps = number;
    } else if (strcmp(name, "--origin-spacing") == 0 && is_number) {
        chosen->origin_spacing = number;
    } else {
        return false;
    }
    return true;
}

bool options_parse(options *chosen, int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        fputs(usage, stderr);
        return false;
    }
    *chosen = (options){.effect_folder = argv[1], .fps = 60, .origin_spacing = 512};
    for (int i = 2; i < argc; i += 2) {
        if (i + 1 == argc || !set_option(chosen, argv[i], argv[i + 1])) {
            fprintf(stderr, "%s: unknown option, or a wrong or missing value\n%s", argv[i], usage);
            return false;
        }
    }
    return true;
}
