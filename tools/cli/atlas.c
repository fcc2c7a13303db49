// mote atlas: an atlas's frames as TSV.
#include "cli/commands.h"
#include "cli/output.h"
#include "mote/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_frame(const mote_frame *frame) {
    static const char *const turns[] = {"none", "cw", "180", "ccw"};
    const char *slash = strrchr(frame->picture, '/');
    cli_print_field(frame->name);
    putchar('\t');
    cli_print_field(slash ? slash + 1 : frame->picture);
    printf("\t%.7g\t%.7g\t%.7g\t%.7g\t%s\t%.7g\t%.7g\t%.7g\t%.7g\t%d\t%g\n", frame->x, frame->y, frame->width,
           frame->height, turns[frame->turn], frame->source_width, frame->source_height, frame->trim_left,
           frame->trim_top, frame->index, frame->duration * 1000.0);
}

int command_atlas(cli_call *call) {
    cli_parse(call, NULL, 0);
    const mote_load_options options = {.size = sizeof options, .skip_pixels = true};
    mote_report report;
    mote_atlas *atlas = mote_atlas_load(call->files[0], &options, &report);
    if (!cli_print_report(&report)) {
        return EXIT_BAD_INPUT;
    }
    puts("frame\tpage\tx\ty\tw\th\trotation\tsource_w\tsource_h\ttrim_left\ttrim_top\tindex\tduration_ms");
    mote_frame frame;
    for (int i = 0; mote_atlas_get_frame(atlas, i, &frame, sizeof frame); i++) {
        print_frame(&frame);
    }
    mote_atlas_release(atlas);
    return EXIT_SUCCESS;
}
