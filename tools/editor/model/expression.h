// The arithmetic that a number field takes: + - * / ^ and brackets.
#ifndef MOTE_EDITOR_EXPRESSION_H
#define MOTE_EDITOR_EXPRESSION_H

#ifdef __cplusplus
extern "C" {
#endif

// Reads all of `text`, in which any number may be followed by the field's `unit`. One that starts with *, /, += or -=
// goes on from `current`. Returns NULL, or why it cannot be used.
const char *expression_evaluate(const char *text, double current, const char *unit, double *result);

#ifdef __cplusplus
}
#endif

#endif
