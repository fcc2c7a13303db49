// mote convert: any effect to mote's own format or to another tool's, or any number of them to a bundle.
#include "cli/bundle.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/path.h"
#include "cli/play.h"
#include "cli/save.h"

#include <stdlib.h>

enum {
    FORMAT_BUNDLE = MOTE_FORMAT_PIXI + 1 // the last choice of --to
};

static int format_by_name(const char *file) {
    if (path_has_extension(file, ".mote")) {
        return FORMAT_BUNDLE;
    }
    if (path_has_extension(file, ".plist")) {
        return MOTE_FORMAT_PLIST;
    }
    return path_has_extension(file, ".pex") ? MOTE_FORMAT_PEX : MOTE_FORMAT_NATIVE;
}

static bool convert_file(const char *file, const play_settings *settings, mote_output *saving) {
    mote_report report;
    watch inputs = {0};
    mote_load_options loading = watch_load_options(&inputs);
    mote_effect *effect = play_load(file, settings, &loading, &report);
    bool converted = cli_print_report(&report);
    if (converted) {
        saving->effect = effect;
        cli_save(saving, 1, &inputs, &report);
        converted = cli_print_report(&report);
    }
    watch_clear(&inputs);
    mote_effect_release(effect);
    return converted;
}

int command_convert(cli_call *call) {
    const char *output = NULL;
    bool copies_textures = false;
    int format = -1;
    int engine = MOTE_DIALECT_AUTO;
    play_settings settings = {.mode = -1};
    mote_load_options packing = {.size = sizeof packing};
    const cli_option options[] = {
        {"-o", "OUT.{json,plist,pex,mote}", "The file to write", cli_read_text, .target = &output, .required = true},
        {"--to", "mote|plist|pex|pixi|bundle", "The format to write (default: by the extension, and mote for .json)",
         cli_read_choice, .target = &format},
        {"--for", "auto|cocos2d-x|creator|solar2d|starling", "The engine that will read the plist or .pex",
         cli_read_choice, .target = &engine},
        {"--export", NULL, "Copy the textures beside it, so that the folder plays from anywhere", cli_read_switch,
         .target = &copies_textures},
        {"--page-size", "N", "The longest side of a bundle's page (default: 4096, or the largest frame)",
         cli_read_integer, &packing.max_page_size, .min = 64, .max = 8192},
        {"--mip-level", "N", "Pad a bundle's frames for mip levels up to this one (default: 0)", cli_read_integer,
         &packing.max_mip_level, .min = 0, .max = 6},
        dialect_option(&settings.dialect),
        meta_folder_option(&settings.meta_folder),
        node_option(&settings.node),
        effect_option(&settings.effect),
        {"--atlas", "FILE", "Give every emitter the frames of this atlas", cli_read_text, .target = &settings.atlas},
        {"--frames", "PATTERN", "Use only these frames; * and ? are wild", cli_read_text, .target = &settings.frames},
        {"--mode", "sequence|random|shuffle", "How particles take frames (default: the file's, else sequence)",
         cli_read_choice, .target = &settings.mode},
    };
    cli_parse(call, options, COUNT_OF(options));
    format = format < 0 ? format_by_name(output) : format;
    if (engine != MOTE_DIALECT_AUTO && format != MOTE_FORMAT_PLIST && format != MOTE_FORMAT_PEX) {
        return cli_usage_error(call, "--for is only for a plist or a .pex");
    }
    if (format == FORMAT_BUNDLE) {
        return bundle_files(call->files, &settings, &packing, output) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
    }
    if (call->file_count > 1) {
        return cli_usage_error(call,
                               "it takes one file, but got \"%s\" and \"%s\"; only a bundle, OUT.mote, holds more",
                               call->files[0], call->files[1]);
    }
    if (packing.max_page_size > 0 || packing.max_mip_level > 0) {
        return cli_usage_error(call, "--page-size and --mip-level are only for a bundle");
    }
    // A bundle's frames have no files that the output could name.
    mote_output saving = {.path = output,
                          .copy_textures = copies_textures || file_is_bundle(call->files[0]),
                          .format = (mote_format)format,
                          .dialect = (mote_dialect)engine};
    return convert_file(call->files[0], &settings, &saving) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
