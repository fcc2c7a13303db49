#include "bake/bake.h"
#include "cli/disk.h"
#include "cli/output.h"
#include "mote/load.h"

static bool play_as_flipbook(mote_effect *effect, const bake_plan *plan, mote_atlas *atlas, mote_report *report) {
    const struct {
        mote_property property;
        double number;
    } numbers[] = {
        {MOTE_PROP_CAPACITY, 2},
        {MOTE_PROP_SPACE, MOTE_SPACE_LOCAL},
        {MOTE_PROP_RATE, 0},
        {MOTE_PROP_DURATION, plan->settings.duration},
        {MOTE_PROP_LOOP, plan->settings.loop},
        {MOTE_PROP_BURSTS, 1},
        {MOTE_PROP_BURST_COUNT, 1},
        {MOTE_PROP_LIFE, plan->settings.duration},
        {MOTE_PROP_SIZE_UNIT, MOTE_SIZE_IN_FRAMES},
        {MOTE_PROP_SIZE, 1},
        {MOTE_PROP_CLIPS, 1},
    };
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        mote_value value = {.size = sizeof value, .number = numbers[i].number};
        if (!mote_effect_set(effect, 0, numbers[i].property, 0, &value, report)) {
            return false;
        }
    }
    mote_value frames = {.size = sizeof frames, .atlas = atlas};
    return mote_effect_set(effect, 0, MOTE_PROP_TEXTURE_ATLAS, 0, &frames, report);
}

bool bake_save_flipbook(const bake_plan *plan, const char *sheet, const char *file, mote_report *report) {
    mote_atlas *atlas = mote_atlas_load(path_with_extension(sheet, ".json").text, NULL, report);
    if (!atlas) {
        return false;
    }
    mote_effect *effect = mote_effect_create(NULL);
    bool saved = effect ? play_as_flipbook(effect, plan, atlas, report) && mote_effect_save(effect, file, report)
                        : cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
    mote_effect_release(effect);
    mote_atlas_release(atlas);
    return saved;
}
