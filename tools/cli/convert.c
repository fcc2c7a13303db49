// mote convert: any effect to mote's own format.
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/play.h"

#include <stdlib.h>

// Effects from other tools and atlases end in .json too, and neither could be got back from what is written here.
static bool holds_source_material(const char *path) {
    const mote_load_options options = {.size = sizeof options, .skip_pixels = true};
    mote_effect *effect = mote_effect_load(path, &options, NULL);
    mote_atlas *atlas = mote_atlas_load(path, &options, NULL);
    bool is_source = mote_effect_imported_from(effect) || atlas;
    mote_effect_release(effect);
    mote_atlas_release(atlas);
    return is_source;
}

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
    if (holds_source_material(output)) {
        cli_message("%s: another tool's effect or an atlas is there, and would be lost; choose another name", output);
        return EXIT_BAD_INPUT;
    }

    mote_report report;
    mote_effect *effect = play_load(call->files[0], &settings, NULL, &report);
    bool converted = cli_print_report(&report);
    if (converted) {
        (copies_textures ? mote_effect_export : mote_effect_save)(effect, output, &report);
        converted = cli_print_report(&report);
    }
    mote_effect_release(effect);
    return converted ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
