// mote preview: the live window, which is also the editor.
#include "cli/assets.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "editor/window.h"

#include <stdlib.h>
#include <string.h>

static bool open_first_document(document *work, const char *file, const play_settings *settings) {
    if (file) {
        return document_open(work, file, settings);
    }
    path preset = cli_asset_path("presets/leaves.json");
    if (!disk_stamp(preset.text)) {
        cli_message("mote: warning: the presets are not beside this copy of mote, so it starts blank");
        return document_new(work);
    }
    return document_open(work, preset.text, settings);
}

// --set moves a slider. As a default, which is what it is to other commands, it would be saved.
static bool try_parameters(editor *app, const play_parameters *parameters, mote_report *report) {
    for (int i = 0; i < parameters->count; i++) {
        const char *equals = strrchr(parameters->settings[i], '=');
        path name = path_format("%.*s", (int)(equals - parameters->settings[i]), parameters->settings[i]);
        mote_parameter parameter;
        if (!find_parameter(mote_effect_flattened(app->work.effect), name.text, &parameter)) {
            return cli_fail(report, MOTE_ERROR_INVALID, "--set: the effect has no parameter \"%s\"", name.text);
        }
        transport_try_parameter(&app->playback, name.text, strtof(equals + 1, NULL));
    }
    return true;
}

static bool run(editor *app, const play_settings *settings, const window_options *window, mote_report *report) {
    transport *playback = &app->playback;
    if (!transport_start(playback)) {
        return cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
    }
    playback->seed = settings->seed;
    playback->step = 1 / settings->fps;
    playback->velocity[0] = settings->move[0];
    playback->velocity[1] = settings->move[1];
    playback->path = settings->move[0] != 0 || settings->move[1] != 0 ? FLIGHT_STRAIGHT : FLIGHT_STILL;
    playback->target = settings->target;
    return try_parameters(app, &settings->parameters, report) && window_run(app, window, report);
}

int command_preview(cli_call *call) {
    window_options window = {.quit_after = -1};
    cli_size size = {0};
    const cli_option options[] = {
        {"--quit-after", "SECONDS", "Close the window again", cli_read_number, &window.quit_after, .max = 1e9},
        {"--size", "WxH", "Of the window, in points (default: to suit the screen)", cli_read_size, &size, .min = 320,
         .max = 8192},
        {"--scale", "F", "Enlarge the interface (default: to suit the screen)", cli_read_number, &window.scale,
         .min = 0.5, .max = 4},
        {"--builtin-font", NULL, "Use none of the system's fonts", cli_read_switch, .target = &window.builtin_font},
    };
    play_settings settings;
    play_parse(call, options, COUNT_OF(options), &settings);
    window.width = size.width;
    window.height = size.height;

    editor *app = calloc(1, sizeof *app);
    if (!app) {
        cli_message("out of memory");
        return EXIT_BAD_INPUT;
    }
    const play_settings opening = {.mode = -1, .meta_folder = settings.meta_folder};
    app->opening = &opening;
    mote_report report = {0};
    play_settings loading = settings;
    loading.parameters.count = 0;
    if (open_first_document(&app->work, call->files[0], &loading)) {
        cli_print_report(&app->work.notes);
        app->properties.tab = call->files[0] ? TAB_EMIT : TAB_TEXTURE;
        run(app, &settings, &window, &report);
    } else {
        report = app->work.report;
    }
    transport_stop(&app->playback);
    document_close(&app->work);
    free(app);
    return cli_print_report(&report) ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
