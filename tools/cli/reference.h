// Descriptions of mote's own format, made from the property table and printed on stdout.
#ifndef MOTE_CLI_REFERENCE_H
#define MOTE_CLI_REFERENCE_H

#include "mote/property.h"

mote_property_info property_info(int property);
// As a file would spell it. It prints nothing at all if the default is to have none.
void print_default(int property, const char *before, const char *after);

void print_schema(void);

#endif
