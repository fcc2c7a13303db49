#include "editor/fixture.h"

#include "cli/save.h"

#include <stdlib.h>

int make_document(void **state) {
    *state = calloc(1, sizeof(document));
    return *state ? 0 : -1;
}

int free_document(void **state) {
    document_close(*state);
    free(*state);
    return 0;
}

const char *write_effect(const char *name, const char *emitters) {
    return scratch_write_text(name, path_format("{\"mote\": 2, \"emitters\": [%s]}", emitters).text);
}

const char *open_effect(document *work, const char *name, const char *emitters) {
    const char *file = write_effect(name, emitters);
    if (!document_open(work, file, NULL)) {
        fail_msg("%s", work->report.error);
    }
    return file;
}

const char *write_picture(const char *name, int side, uint8_t grey) {
    uint8_t pixels[32 * 32 * 4];
    memset(pixels, grey, sizeof pixels);
    byte_buffer png = {0};
    assert_true(side <= 32 && encode_png(pixels, side, side, &png));
    const char *file = scratch_write(name, png.data, png.size);
    free(png.data);
    return file;
}

double rate_of(const mote_effect *effect) {
    return emitter_number(effect, 0, MOTE_PROP_RATE);
}

void set_rate(document *work, double rate) {
    assert_true(edit_set_number(work, (slot){0, MOTE_PROP_RATE, 0}, rate));
    document_commit(work);
}

double saved_rate(const char *file) {
    mote_effect *effect = mote_effect_load(file, NULL, NULL);
    assert_non_null(effect);
    double rate = rate_of(effect);
    mote_effect_release(effect);
    return rate;
}
