#include "cli/commands.h"
#include "cli/disk.h"
#include "cli/output.h"
#include "cli/platform.h"
#include "mote/base.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int command_help(cli_call *call);

static const cli_command commands[] = {
    {"preview", command_preview, "[FILE]", "Open the live window, and edit the effect in it"},
    {"check", command_check, "FILE...", "Load effects and report what is wrong with them"},
    {"dump", command_dump, "FILE", "Print the live particles at given times as TSV"},
    {"render", command_render, "FILE", "Draw one picture, with no display"},
    {"bench", command_bench, "FILE", "Time the update and vertex writing of an effect"},
    {"atlas", command_atlas, "FILE", "List the frames of an atlas as TSV"},
    {"convert", command_convert, "FILE...",
     "Write an effect in mote's format or for another engine, or many as a bundle"},
    {"pack", command_pack, "IMAGE...", "Pack loose pictures into an atlas: TexturePacker JSON and PNG"},
    {"bake", command_bake, "FILE", "Bake an effect to a sprite sheet, a WebP or a GIF"},
    {"reference", command_reference, "TOPIC",
     "Print the effect format's JSON Schema (schema) or its keys (properties)"},
    {"help", command_help, "[COMMAND]", "List the commands, or show the options of one"},
};

static const cli_command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, name) == 0) {
            return &commands[i];
        }
    }
    return NULL;
}

static int list_commands(void) {
    printf("Usage: mote [COMMAND] [FILE] [OPTION]...\n\n"
           "Plays, checks and converts 2D particle effects. With no command it opens the preview.\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-9s %-10s %s\n", commands[i].name, commands[i].operands, commands[i].summary);
    }
    printf("\n`mote COMMAND --help` shows a command's options, and `mote --version` the version.\n");
    return EXIT_SUCCESS;
}

static int no_such_command(const char *name) {
    cli_message("mote: there is no command \"%s\"; see `mote --help`", name);
    return EXIT_BAD_USAGE;
}

static int run_command(const char *name, char **arguments) {
    cli_call call = {.command = find_command(name), .arguments = arguments};
    return call.command ? call.command->run(&call) : no_such_command(name);
}

static int command_help(cli_call *call) {
    cli_parse(call, NULL, 0);
    char option[] = "--help";
    char *arguments[] = {option, NULL};
    return call->file_count == 0 ? list_commands() : run_command(call->files[0], arguments);
}

// A bare word that names no file is a mistyped command.
static bool starts_with_command(char **arguments) {
    const char *first = arguments[0];
    if (!first || first[0] == '-' || strpbrk(first, "./\\")) {
        return false;
    }
    return find_command(first) || !disk_stamp(first);
}

static int run(char **arguments) {
    const char *first = arguments[0] ? arguments[0] : "";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        return list_commands();
    }
    if (strcmp(first, "--version") == 0) {
        printf("mote %d.%d.%d\n", MOTE_VERSION_MAJOR, MOTE_VERSION_MINOR, MOTE_VERSION_PATCH);
        return EXIT_SUCCESS;
    }
    return starts_with_command(arguments) ? run_command(first, arguments + 1) : run_command("preview", arguments);
}

int main(int argc, char **argv) {
    char **arguments = platform_start(argv);
    if (!arguments) {
        cli_message("out of memory");
        return EXIT_BAD_INPUT;
    }
    int status = run(arguments + (argc > 0));
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_message("mote: cannot write the output: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return status;
}
