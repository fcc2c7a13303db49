// mote convert: any effect to mote's own format.
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/play.h"
#include "cli/save.h"

#include <stdlib.h>

int command_convert(cli_call *call) {
    const char *output = NULL;
    bool copies_textures = false;
    play_settings settings = {.mode = -1};
    const cli_option options[] = {
        {"-o", "OUT.json", "The file to write", cli_read_text, .target = &output, .required = true},
        {"--export", NULL, "Copy the textures beside it, so that the folder plays from anywhere", cli_read_switch,
         .target = &copies_textures},
        dialect_option(&settings.dialect),
        meta_folder_option(&settings.meta_folder),
        {"--atlas", "FILE", "Give every emitter the frames of this atlas", cli_read_text, .target = &settings.atlas},
        {"--frames", "PATTERN", "Use only these frames; * and ? are wild", cli_read_text, .target = &settings.frames},
        {"--mode", "sequence|random|shuffle", "How particles take frames (default: the file's, else sequence)",
         cli_read_choice, .target = &settings.mode},
    };
    cli_parse(call, options, COUNT_OF(options));

    mote_report report;
    watch inputs = {0};
    mote_load_options loading = watch_load_options(&inputs);
    mote_effect *effect = play_load(call->files[0], &settings, &loading, &report);
    bool converted = cli_print_report(&report);
    if (converted) {
        cli_save(&(mote_output){.path = output, .effect = effect, .copy_textures = copies_textures}, 1, &inputs,
                 &report);
        converted = cli_print_report(&report);
    }
    watch_clear(&inputs);
    mote_effect_release(effect);
    return converted ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
