// What the editor's tests share: a document for each test, and small files to open.
#ifndef MOTE_TESTS_EDITOR_FIXTURE_H
#define MOTE_TESTS_EDITOR_FIXTURE_H

#include "editor/model/edits.h"
#include "support/scratch.h"
#include "support/test.h"

// The state is a closed document.
int make_document(void **state);
int free_document(void **state);
#define DOCUMENT_TEST(test) cmocka_unit_test_setup_teardown(test, make_document, free_document)

// Writes an effect with these emitters, given as JSON, and returns its path.
const char *write_effect(const char *name, const char *emitters);
const char *open_effect(document *work, const char *name, const char *emitters);
// A square of one grey.
const char *write_picture(const char *name, int side, uint8_t grey);

// Of the first emitter. Setting it is one step.
double rate_of(const mote_effect *effect);
void set_rate(document *work, double rate);
double saved_rate(const char *file);

#endif
