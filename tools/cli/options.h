// A command's arguments. Each command lists its options, and that one list both parses them and prints --help.
#ifndef MOTE_CLI_OPTIONS_H
#define MOTE_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum {
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2,
    CLI_MAX_OPTIONS = 64,
};

typedef struct cli_call cli_call;

typedef struct cli_command {
    const char *name;
    int (*run)(cli_call *call); // returns the exit status
    const char *operands;       // as help shows them: "FILE", "[FILE]" or "FILE...", which sets how many it takes
    const char *summary;
} cli_command;

struct cli_call {
    const cli_command *command;
    char **arguments; // what follows the command's name, ending in NULL
    char **files;     // after cli_parse: the arguments that are not options, ending in NULL
    int file_count;
};

typedef struct cli_option cli_option;

// Stores `text` in the option's target and returns NULL, or returns what was expected, such as "a number".
typedef const char *cli_reader(const cli_option *option, const char *text);

struct cli_option {
    const char *name;  // "--time" or "-o"
    const char *value; // as help shows it: "T", or for a choice "compact|quads"; NULL for a switch
    const char *help;
    cli_reader *read;
    void *target;    // left as it was if the option is not given
    double min, max; // for the readers that say so
    bool required;
};

typedef struct cli_size {
    int width, height;
} cli_size;

cli_reader cli_read_switch;  // bool
cli_reader cli_read_text;    // const char *
cli_reader cli_read_number;  // double, min..max
cli_reader cli_read_integer; // int, min..max
cli_reader cli_read_seed;    // uint64_t
cli_reader cli_read_choice;  // int: its place among the names in `value`
cli_reader cli_read_pair;    // double[2], from "X,Y", each min..max
cli_reader cli_read_size;    // cli_size, from "WxH", each min..max
cli_reader cli_read_color;   // uint8_t[4], from "RRGGBB[AA]"

// Reads a number at `*text` that lies in the option's min..max, and moves past it.
bool cli_scan_number(const cli_option *option, const char **text, double *number);

// Fills the options' targets and the call's files. Options may come anywhere, as "--name value" or "--name=value".
// On --help or bad usage it prints and ends the process.
void cli_parse(cli_call *call, const cli_option *options, size_t count);

// For a fault that only the command can see, such as two options that clash. Returns EXIT_BAD_USAGE.
int cli_usage_error(const cli_call *call, const char *format, ...);

#endif
