#include "presets/presets.h"

#include "support/test.h"

#include <stdlib.h>

int presets_load(void **state) {
    static presets all;
    *state = &all;
    assert_int_equal(glob("assets/presets/*.json", 0, NULL, &all.files), 0);
    all.effects = calloc(all.files.gl_pathc, sizeof(mote_effect *));
    assert_non_null(all.effects);

    mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    for (; all.count < all.files.gl_pathc; all.count++) {
        mote_report report;
        all.effects[all.count] = mote_effect_load(all.files.gl_pathv[all.count], &options, &report);
        assert_string_equal(report.error, "");
        assert_string_equal(report.warnings, "");
    }
    mote_cache_destroy(options.cache);
    return 0;
}

int presets_release(void **state) {
    presets *all = *state;
    for (size_t n = 0; n < all->count; n++) {
        mote_effect_release(all->effects[n]);
    }
    free((void *)all->effects);
    globfree(&all->files);
    return 0;
}
