#include "cli/options.h"

#include "cli/output.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int cli_usage_error(const cli_call *call, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cli_message("mote %s: %s; see `mote %s --help`", call->command->name, message, call->command->name);
    return EXIT_BAD_USAGE;
}

static void print_option_help(const char *synopsis, const char *help) {
    const int column = 24;
    if (strlen(synopsis) > (size_t)column) {
        printf("  %s\n", synopsis);
        synopsis = "";
    }
    printf("  %-*s  %s\n", column, synopsis, help);
}

static void print_help(const cli_command *command, const cli_option *options, size_t count) {
    printf("Usage: mote %s %s", command->name, command->operands);
    for (size_t i = 0; i < count; i++) {
        if (options[i].required) {
            printf(" %s %s", options[i].name, options[i].value);
        }
    }
    printf(" [OPTION]...\n\n%s.\n\n", command->summary);
    for (size_t i = 0; i < count; i++) {
        char synopsis[128];
        snprintf(synopsis, sizeof synopsis, "%s %s", options[i].name, options[i].value ? options[i].value : "");
        print_option_help(synopsis, options[i].help);
    }
    print_option_help("--help", "Show this text");
}

static const cli_option *find_option(const cli_option *options, size_t count, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < count; i++) {
        if (strlen(options[i].name) == length && strncmp(options[i].name, argument, length) == 0) {
            return &options[i];
        }
    }
    return NULL;
}

// Returns how many arguments the option took.
static int read_option(const cli_call *call, const cli_option *option, char *const *arguments) {
    const char *equals = strchr(arguments[0], '=');
    if (!option->value) {
        if (equals) {
            exit(cli_usage_error(call, "%s takes no value", option->name));
        }
        option->read(option, "");
        return 1;
    }
    const char *text = equals ? equals + 1 : arguments[1];
    if (!text) {
        exit(cli_usage_error(call, "%s needs a value, %s", option->name, option->value));
    }
    const char *expected = option->read(option, text);
    if (expected && option->min < option->max) {
        exit(cli_usage_error(call, "%s takes %s from %.9g to %.9g, not \"%s\"", option->name, expected, option->min,
                             option->max, text));
    }
    if (expected) {
        exit(cli_usage_error(call, "%s takes %s, not \"%s\"", option->name, expected, text));
    }
    return equals ? 1 : 2;
}

static void check_file_count(const cli_call *call) {
    const char *operands = call->command->operands;
    if (call->file_count == 0 && operands[0] != '[') {
        exit(cli_usage_error(call, "%s is missing", operands));
    }
    if (call->file_count > 1 && !strstr(operands, "...")) {
        exit(cli_usage_error(call, "it takes one file, but got \"%s\" and \"%s\"", call->files[0], call->files[1]));
    }
}

void cli_parse(cli_call *call, const cli_option *options, size_t count) {
    bool given[CLI_MAX_OPTIONS] = {false};
    bool past_options = false;
    call->files = call->arguments;
    call->file_count = 0;

    for (char **next = call->arguments; *next;) {
        if (past_options || (*next)[0] != '-') {
            call->files[call->file_count++] = *next++;
        } else if (strcmp(*next, "--") == 0) {
            past_options = true;
            next++;
        } else if (strcmp(*next, "--help") == 0 || strcmp(*next, "-h") == 0) {
            print_help(call->command, options, count);
            exit(EXIT_SUCCESS);
        } else {
            const cli_option *option = find_option(options, count, *next);
            if (!option) {
                exit(cli_usage_error(call, "there is no option %s", *next));
            }
            given[option - options] = true;
            next += read_option(call, option, next);
        }
    }
    call->files[call->file_count] = NULL;

    check_file_count(call);
    for (size_t i = 0; i < count; i++) {
        if (options[i].required && !given[i]) {
            exit(cli_usage_error(call, "%s %s is missing", options[i].name, options[i].value));
        }
    }
}
