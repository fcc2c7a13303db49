// The commands. main.c has the table that names them.
#ifndef MOTE_CLI_COMMANDS_H
#define MOTE_CLI_COMMANDS_H

#include "cli/options.h"

int command_preview(cli_call *call);
int command_check(cli_call *call);
int command_dump(cli_call *call);
int command_render(cli_call *call);
int command_bench(cli_call *call);
int command_atlas(cli_call *call);
int command_convert(cli_call *call);
int command_reference(cli_call *call);
int command_pack(cli_call *call);
int command_bake(cli_call *call);

#endif
