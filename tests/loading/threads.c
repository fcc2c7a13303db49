// Loading on several threads at once. `make helgrind` runs this too: the parsers are system libraries, whose
// globals ThreadSanitizer does not see.
#include "base/memory.h"
#include "mote/load.h"
#include "support/test.h"

#include <pthread.h>
#include <stdio.h>

#define SHEETS "tests/atlas/fixtures/sheets/"
#define PICTURES "tests/atlas/fixtures/pictures/"

enum {
    THREAD_COUNT = 3
};

// All that the loads gave, as text.
typedef struct transcript {
    char text[32768];
} transcript;

static void record(transcript *log, const char *text) {
    strncat(log->text, text, sizeof log->text - strlen(log->text) - 1);
}

static void record_effect(transcript *log, mote_effect *effect, const mote_report *report) {
    char saved[4096] = "";
    if (effect) {
        mote_effect_save_memory(effect, NULL, saved, sizeof saved, NULL);
    }
    record(log, effect ? saved : report->error);
    mote_effect_release(effect);
}

static void *load_each_format(void *log) {
    static const char *const effects[] = {"tests/fuzz/seeds/gravity.plist", "tests/fuzz/seeds/radius-binary.plist",
                                          "tests/fuzz/seeds/starling.pex", "tests/fuzz/seeds/pixi-old.json",
                                          "assets/presets/sparks.json"};
    static const char *const atlases[] = {SHEETS "hash.json", SHEETS "starling.xml", SHEETS "old.atlas",
                                          PICTURES "baseline.jpg", PICTURES "strips.tif"};
    static const char *const broken[] = {"{\"mote\": 1,, 2}", "<a><b></a>"};
    mote_report report;
    const mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    for (size_t i = 0; i < MOTE_COUNT_OF(effects); i++) {
        record_effect(log, mote_effect_load(effects[i], &options, &report), &report);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(broken); i++) {
        record_effect(log, mote_effect_load_memory(broken[i], strlen(broken[i]), NULL, NULL, &report), &report);
    }
    for (size_t i = 0; i < MOTE_COUNT_OF(atlases); i++) {
        mote_atlas *atlas = mote_atlas_load(atlases[i], &options, &report);
        mote_frame frame;
        record(log, mote_atlas_get_frame(atlas, 0, &frame, sizeof frame) ? frame.name : report.error);
        mote_atlas_release(atlas);
    }
    mote_cache_destroy(options.cache);
    return NULL;
}

static void threads_load_what_one_thread_does(void **state) {
    (void)state;
    static transcript alone, together[THREAD_COUNT];
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, load_each_format, &together[i]), 0);
    }
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    load_each_format(&alone);
    assert_null(strstr(alone.text, "no such file"));
    assert_contains(alone.text, "leaf2leaf2leaf2baseline.jpgstrips.tif");
    for (int i = 0; i < THREAD_COUNT; i++) {
        assert_string_equal(together[i].text, alone.text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_load_what_one_thread_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
