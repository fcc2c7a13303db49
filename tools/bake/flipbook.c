#include "bake/encoder.h"
#include "cli/output.h"

#include <string.h>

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

// The sheet is not on disk yet, and the effect needs only its size.
static bool supply_sheet(void *user, const char *file, mote_picture *picture) {
    const bake_plan *plan = user;
    (void)file;
    picture->texture = user;
    picture->width = plan->sheet_width;
    picture->height = plan->sheet_height;
    return true;
}

mote_effect *create_flipbook(const bake_plan *plan, const char *json, const char *atlas_file, mote_report *report) {
    const mote_load_options options = {.size = sizeof options, .user = (void *)plan, .find_texture = supply_sheet};
    mote_atlas *atlas = mote_atlas_load_memory(json, strlen(json), atlas_file, &options, report);
    if (!atlas) {
        return NULL;
    }
    mote_effect *effect = mote_effect_create(NULL);
    bool made =
        effect ? play_as_flipbook(effect, plan, atlas, report) : cli_fail(report, MOTE_ERROR_MEMORY, "out of memory");
    mote_atlas_release(atlas);
    if (!made) {
        mote_effect_release(effect);
        return NULL;
    }
    return effect;
}
