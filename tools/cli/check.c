// mote check: loads effects and says what is wrong with them.
#include "cli/bundle.h"
#include "cli/commands.h"
#include "cli/hints.h"
#include "cli/output.h"
#include "cli/play.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

// They are not warnings: each may be what the author meant.
static void print_hints(const char *file, const mote_effect *effect) {
    hint_list hints = {0};
    hints_find(&hints, effect);
    for (int i = 0; i < hints.count; i++) {
        const hint *found = &hints.items[i];
        cli_message("%s: hint: emitters[%d].%s: %c%s %s.", file, found->at.emitter, slot_key(found->at).text,
                    tolower((unsigned char)*found->text), found->text + 1, found->remedy.label);
    }
    hints_clear(&hints);
}

static bool check_file(const char *file, const char *node, const mote_load_options *options, bool strict) {
    mote_report report;
    mote_effect *effect = mote_effect_load_node(file, node, options, &report);
    bool passed = cli_print_report(&report) && !(strict && report.warning_count > 0);
    print_hints(file, effect);
    cli_print_field(file);
    if (options->effect_name) {
        printf(": ");
        cli_print_field(options->effect_name);
    }
    printf(": %s", passed ? "ok" : "failed");
    if (effect) {
        const char *format = mote_effect_imported_from(effect);
        int emitters = mote_effect_emitter_count(mote_effect_flattened(effect));
        printf(" (%s, %d emitter%s, %d warning%s)", format ? format : "mote", emitters, plural(emitters),
               report.warning_count, plural(report.warning_count));
    }
    printf("\n");
    // Keeps each result beside its messages when both streams go to one place.
    fflush(stdout);
    mote_effect_release(effect);
    return passed;
}

// Each effect of a bundle, unless one was chosen.
static bool check_effects(const char *file, const char *node, mote_load_options options, bool strict) {
    mote_bundle *bundle = options.effect_name ? NULL : peek_bundle(file);
    if (!bundle) {
        return check_file(file, node, &options, strict);
    }
    bool passed = true;
    options.cache = mote_cache_create(NULL);
    for (int n = 0; (options.effect_name = mote_bundle_effect_name(bundle, n)) != NULL; n++) {
        passed = check_file(file, node, &options, strict) && passed;
    }
    mote_cache_destroy(options.cache);
    mote_bundle_close(bundle);
    return passed;
}

int command_check(cli_call *call) {
    bool strict = false;
    const char *node = NULL;
    int dialect = MOTE_DIALECT_AUTO;
    mote_load_options loading = {.size = sizeof loading};
    const cli_option options[] = {
        {"--strict", NULL, "Fail on warnings too", cli_read_switch, .target = &strict},
        dialect_option(&dialect),
        meta_folder_option(&loading.meta_folder),
        node_option(&node),
        effect_option(&loading.effect_name),
    };
    cli_parse(call, options, COUNT_OF(options));
    loading.dialect = (mote_dialect)dialect;

    bool passed = true;
    for (int i = 0; i < call->file_count; i++) {
        passed = check_effects(call->files[i], node, loading, strict) && passed;
    }
    return passed ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
