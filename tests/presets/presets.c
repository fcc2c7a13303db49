#include "presets/presets.h"

#include "support/test.h"

#include <stdlib.h>

int presets_load(void **state) {
    static presets all;
    *state = &all;
    all.files = scratch_list("assets/presets", ".json");
    all.effects = calloc(all.files.count, sizeof(mote_effect *));
    assert_non_null(all.effects);

    mote_load_options options = {.size = sizeof options, .cache = mote_cache_create(NULL)};
    for (; all.count < all.files.count; all.count++) {
        mote_report report;
        all.effects[all.count] = mote_effect_load(all.files.paths[all.count], &options, &report);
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
    return 0;
}
