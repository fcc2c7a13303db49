// mote convert: any effect to mote's own format, or to another tool's.
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/play.h"
#include "cli/save.h"

#include <stdlib.h>

static mote_format format_by_name(const char *file) {
    if (path_has_extension(file, ".plist")) {
        return MOTE_FORMAT_PLIST;
    }
    return path_has_extension(file, ".pex") ? MOTE_FORMAT_PEX : MOTE_FORMAT_NATIVE;
}

int command_convert(cli_call *call) {
    const char *output = NULL;
    bool copies_textures = false;
    int format = -1;
    int engine = MOTE_DIALECT_AUTO;
    play_settings settings = {.mode = -1};
    const cli_option options[] = {
        {"-o", "OUT.{json,plist,pex}", "The file to write", cli_read_text, .target = &output, .required = true},
        {"--to", "mote|plist|pex|pixi", "The format to write (default: by the extension, and mote for .json)",
         cli_read_choice, .target = &format},
        {"--for", "auto|cocos2d-x|creator|solar2d|starling", "The engine that will read the plist or .pex",
         cli_read_choice, .target = &engine},
        {"--export", NULL, "Copy the textures beside it, so that the folder plays from anywhere", cli_read_switch,
         .target = &copies_textures},
        dialect_option(&settings.dialect),
        meta_folder_option(&settings.meta_folder),
        node_option(&settings.node),
        {"--atlas", "FILE", "Give every emitter the frames of this atlas", cli_read_text, .target = &settings.atlas},
        {"--frames", "PATTERN", "Use only these frames; * and ? are wild", cli_read_text, .target = &settings.frames},
        {"--mode", "sequence|random|shuffle", "How particles take frames (default: the file's, else sequence)",
         cli_read_choice, .target = &settings.mode},
    };
    cli_parse(call, options, COUNT_OF(options));
    mote_output saving = {.path = output,
                          .copy_textures = copies_textures,
                          .format = format < 0 ? format_by_name(output) : (mote_format)format,
                          .dialect = (mote_dialect)engine};
    if (engine != MOTE_DIALECT_AUTO && saving.format != MOTE_FORMAT_PLIST && saving.format != MOTE_FORMAT_PEX) {
        return cli_usage_error(call, "--for is only for a plist or a .pex");
    }

    mote_report report;
    watch inputs = {0};
    mote_load_options loading = watch_load_options(&inputs);
    mote_effect *effect = play_load(call->files[0], &settings, &loading, &report);
    bool converted = cli_print_report(&report);
    if (converted) {
        saving.effect = effect;
        cli_save(&saving, 1, &inputs, &report);
        converted = cli_print_report(&report);
    }
    watch_clear(&inputs);
    mote_effect_release(effect);
    return converted ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
