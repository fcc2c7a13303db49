// mote pack: loose pictures to an atlas.
#include "cli/commands.h"
#include "cli/output.h"
#include "mote/load.h"

#include <stdlib.h>

int command_pack(cli_call *call) {
    const char *output = NULL;
    mote_load_options loading = {.size = sizeof loading};
    const cli_option options[] = {
        {.name = "-o",
         .value = "OUT.json",
         .help = "The descriptor to write; OUT.png goes beside it",
         .read = cli_read_text,
         .target = (void *)&output,
         .required = true},
        {"--page-size", "N", "The longest side of a page (default: 4096, or the largest picture)", cli_read_integer,
         &loading.max_page_size, .min = 64, .max = 8192},
    };
    cli_parse(call, options, COUNT_OF(options));

    mote_report report;
    mote_atlas *atlas = mote_atlas_load_pictures((const char *const *)call->files, call->file_count, &loading, &report);
    if (!cli_print_report(&report)) {
        return EXIT_BAD_INPUT;
    }
    mote_atlas_save(atlas, output, &report);
    mote_atlas_release(atlas);
    return cli_print_report(&report) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
