#include "effect/look.h"

#include "effect/traits.h"

static bool is_straight(mote_form form, mote_ease ease) {
    return form <= MOTE_FORM_RANGE || (form == MOTE_FORM_RAMP && ease == MOTE_EASE_LINEAR);
}

static bool is_plain_ramp(const mote_scalar *value) {
    return is_straight(value->form, value->ease) && value->floor == -FLT_MAX;
}

static bool dips_below(const mote_scalar *value, float floor) {
    return value->min < floor || (value->form == MOTE_FORM_RAMP && value->end_min < floor);
}

static bool has_plain_orbit(const mote_emitter *emitter) {
    return is_plain_ramp(&emitter->orbit_radius) && mote_is_plain_range(&emitter->orbit_angle) &&
           mote_is_plain_range(&emitter->orbit_speed);
}

static unsigned geometry_stages(const mote_emitter *emitter) {
    bool stretched = !mote_is_always(&emitter->stretch, 0);
    unsigned stages = 0;
    if (stretched || emitter->align == MOTE_ALIGN_VELOCITY) {
        stages |= MOTE_STAGE_PLACE | MOTE_STAGE_VELOCITY;
    }
    if ((mote_orbits(emitter) && !has_plain_orbit(emitter)) || mote_homes(emitter)) {
        stages |= MOTE_STAGE_PLACE;
    }
    if (stretched || !mote_is_always(&emitter->width, 1) || !mote_is_always(&emitter->height, 1)) {
        stages |= MOTE_STAGE_SIZE | MOTE_STAGE_HEIGHT;
    }
    if (!is_straight(emitter->size.form, emitter->size.ease)) {
        stages |= MOTE_STAGE_SIZE;
    }
    if (!is_plain_ramp(&emitter->rotation) || mote_spins(emitter) || emitter->align != MOTE_ALIGN_NONE) {
        stages |= MOTE_STAGE_ROTATION;
    }
    if (emitter->snap > 0) {
        stages |= MOTE_STAGE_SNAP;
    }
    return mote_changes_over_life(&emitter->pace) ? stages | MOTE_STAGE_AGE : stages;
}

static uint32_t to_fixed(float number) {
    return (uint16_t)(int16_t)floorf(number * MOTE_FIXED_ONE + 0.5f);
}

// False if the range does not fit.
static bool add_color_range(mote_look *look, const mote_range *range, int shift) {
    for (int channel = 0; channel < 4; channel++) {
        float min = range->min[channel], max = range->max[channel];
        if (fabsf(min) > 2 || fabsf(max) > 2) {
            return false;
        }
        look->color_middle[channel] |= to_fixed((min + max) / 2) << shift;
        look->color_width[channel] |= to_fixed(max - min) << shift;
        look->clamps_color |= min < 0 || max < 0 || min > 1 || max > 1;
    }
    return true;
}

mote_look mote_look_of(const mote_emitter *emitter) {
    const mote_color_value *color = &emitter->color;
    mote_look look = {.stages = geometry_stages(emitter),
                      .rotates = mote_rotates(emitter),
                      .orbits = mote_orbits(emitter),
                      .floors_size = dips_below(&emitter->size, mote_floor_of(&emitter->size, MOTE_PROP_SIZE)),
                      .has_one_gravity = mote_has_one_gravity(emitter)};
    bool plain_color = is_straight(color->form, color->ease) && mote_is_always(&emitter->alpha, 1) &&
                       !emitter->color_overshoot && add_color_range(&look, &color->start, 0) &&
                       (color->form != MOTE_FORM_RAMP || add_color_range(&look, &color->end, 16));
    look.stages |= plain_color ? 0 : MOTE_STAGE_COLOR;
    return look;
}
