// What the C of the web port shares. src/exports.ts lists the functions that JavaScript calls.
//
// JavaScript reads no struct. The functions here take a struct's fields as arguments, and leave those of a result in
// web_results, pointers too.
#ifndef MOTE_WEB_H
#define MOTE_WEB_H

#include "mote/gl.h"
#include "mote/load.h"

#define WEB_SIZED(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})

// One report serves every call: there is one thread, and JavaScript reads it at once.
extern mote_report web_report;
extern double web_results[16];

#define WEB_ADDRESS(pointer) ((double)(uintptr_t)(pointer))
#define WEB_RETURN(...) web_set_results((const double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__})
// Returns true.
bool web_set_results(const double *numbers, size_t bytes);

// The options of a load whose files JavaScript holds.
mote_load_options web_load_options(mote_cache *cache, mote_dialect dialect, int max_page_size, int max_mip_level);

#endif
