// Translates libGDX's emitters into the effect model: here, their motion and colour.
#include "formats/effect/libgdx.h"

#include "effect/check.h"

#include <math.h>

static bool has_curve(const mote_libgdx_value *value) {
    return value->curve.count > 1;
}

// Whatever is added to an angle that is drawn from a whole turn, every direction stays as likely as the next.
static mote_span angle_at_birth(const mote_libgdx_value *value) {
    const bool is_any =
        value->relative && fmod(value->low.max - value->low.min, 360) == 0 && value->low.max > value->low.min;
    return is_any ? value->low : mote_libgdx_at(value, 0);
}

static void translate_speed(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    const mote_span extremes = mote_libgdx_extremes(&from->velocity);
    // A negative speed would turn an aligned picture round.
    if (mote_libgdx_is_level(&from->velocity) && (extremes.min >= 0 || !from->aligned)) {
        mote_import_range(import, MOTE_PROP_SPEED, extremes);
        return;
    }
    const double fastest = fmax(fmax(-extremes.min, extremes.max), 1e-6);
    mote_import_set(import, MOTE_PROP_SPEED, fastest);
    mote_libgdx_set_over_life(import, MOTE_PROP_SPEED_FACTOR, from->velocity, 1 / fastest);
}

static void translate_direction(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    if (from->edges && !has_curve(&from->angle)) {
        mote_import_set(import, MOTE_PROP_SHAPE_OUTWARD, true);
        return;
    }
    if (mote_libgdx_is_level(&from->angle) || !from->velocity.active) {
        mote_import_range(import, MOTE_PROP_ANGLE, angle_at_birth(&from->angle));
        return;
    }
    mote_libgdx_value turn = from->angle;
    if (turn.relative) {
        mote_import_range(import, MOTE_PROP_ANGLE, turn.low);
        turn.low = (mote_span){0};
    } else {
        const double launch = mote_libgdx_middle(mote_libgdx_at(&turn, 0));
        mote_import_set(import, MOTE_PROP_ANGLE, launch);
        turn.low = (mote_span){turn.low.min - launch, turn.low.max - launch};
        turn.high = (mote_span){turn.high.min - launch, turn.high.max - launch};
    }
    mote_libgdx_set_over_life(import, MOTE_PROP_TURN, turn, 1);
}

static void translate_motion(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    mote_import_set(import, MOTE_PROP_SPACE, from->attached ? MOTE_SPACE_LOCAL : MOTE_SPACE_WORLD);
    translate_speed(from);
    translate_direction(from);
    if (from->velocity.active) {
        mote_libgdx_set_over_life(import, MOTE_PROP_DRIFT_X, from->wind, 1);
        mote_libgdx_set_over_life(import, MOTE_PROP_DRIFT_Y, from->gravity, 1);
    }
}

// The cases in which libGDX adds the angle to the rotation.
static mote_align alignment_of(const mote_libgdx_emitter *from) {
    if (!from->aligned) {
        return MOTE_ALIGN_NONE;
    }
    if (!has_curve(&from->angle)) {
        return from->velocity.active || (from->rotation.active && !has_curve(&from->rotation)) ? MOTE_ALIGN_LAUNCH
                                                                                               : MOTE_ALIGN_NONE;
    }
    if (!from->velocity.active || !has_curve(&from->rotation)) {
        return MOTE_ALIGN_NONE;
    }
    return mote_libgdx_is_level(&from->angle) ? MOTE_ALIGN_LAUNCH : MOTE_ALIGN_VELOCITY;
}

static mote_span clockwise(mote_span angles) {
    return (mote_span){-angles.max, -angles.min};
}

static void translate_rotation(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    const mote_libgdx_value *rotation = &from->rotation;
    const mote_key *keys = rotation->curve.keys;
    const double life = mote_libgdx_middle(mote_libgdx_at(&from->life, 0)) / 1000;
    const bool spins = rotation->relative && rotation->low.min < rotation->low.max &&
                       rotation->high.min < rotation->high.max && rotation->curve.count == 2 && keys[1].time > 0.9F &&
                       life > 0.01;
    mote_import_set(import, MOTE_PROP_ALIGN, alignment_of(from));
    if (mote_libgdx_is_level(rotation) || spins) {
        mote_import_range(import, MOTE_PROP_ROTATION, clockwise(angle_at_birth(rotation)));
    } else {
        mote_libgdx_set_over_life(import, MOTE_PROP_ROTATION, *rotation, -1);
    }
    // No one value holds the sum of two ranges, but a spin is drawn apart from the rotation.
    if (spins) {
        const double rate = (keys[0].value[0] - keys[1].value[0]) / life;
        const double first = rotation->high.min * rate, second = rotation->high.max * rate;
        mote_import_range(import, MOTE_PROP_SPIN, (mote_span){fmin(first, second), fmax(first, second)});
    }
}

static void translate_color(mote_libgdx_emitter *from) {
    mote_value tint = {.keys = from->tint.keys, .key_count = from->tint.count};
    for (int n = 0; n < from->tint.count; n++) {
        from->tint.keys[n].value[3] = 1;
    }
    for (int channel = 0; channel < 4; channel++) {
        tint.start.min[channel] = from->tint.keys->value[channel];
    }
    tint.form = from->tint.count > 1 ? MOTE_FORM_CURVE : MOTE_FORM_CONSTANT;
    mote_import_value(&from->import, MOTE_PROP_COLOR, 0, &tint);
    from->transparency.relative = false;
    mote_libgdx_set_over_life(&from->import, MOTE_PROP_ALPHA, from->transparency, 1);
}

static void translate_blend(mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    if (!from->premultiplied) {
        mote_import_set(import, MOTE_PROP_BLEND, from->additive ? MOTE_BLEND_ADDITIVE : MOTE_BLEND_NORMAL);
        return;
    }
    // The option says that the picture's file is premultiplied already.
    mote_import_set(import, MOTE_PROP_BLEND, MOTE_BLEND_CUSTOM);
    mote_import_set(import, MOTE_PROP_BLEND_DESTINATION,
                    from->additive ? MOTE_FACTOR_ONE : MOTE_FACTOR_ONE_MINUS_SRC_ALPHA);
    mote_import_set(import, MOTE_PROP_BLEND_PREMULTIPLY_TEXTURE, false);
}

static bool translate_emitter(mote_reading *reading, mote_libgdx_emitter *from) {
    mote_import *import = &from->import;
    if (!mote_import_begin(import, reading, "libgdx")) {
        return mote_reading_locate_error(reading, &(mote_node){.line = from->delay.line}, "");
    }
    mote_import_value(import, MOTE_PROP_NAME, 0, &(mote_value){.text = from->name});
    mote_libgdx_translate_emission(from);
    translate_motion(from);
    translate_rotation(from);
    translate_color(from);
    translate_blend(from);
    if (from->behind) {
        mote_document_warn(import->document, &(mote_node){.line = from->options_line},
                           "behind: libGDX leaves it to the game, and so does mote; a lower `layer` draws behind");
    }
    mote_libgdx_translate_sprites(from);
    return mote_import_end(import);
}

bool mote_read_libgdx(mote_reading *reading, const void *bytes, size_t size) {
    mote_libgdx_text text;
    bool ok = mote_libgdx_open(&text, reading, bytes, size);
    while (ok && text.line) {
        mote_libgdx_emitter emitter;
        ok = mote_libgdx_parse(&text, &emitter) && translate_emitter(reading, &emitter);
    }
    return ok && (mote_check_effect(reading->effect, reading->loader->report) ||
                  mote_reading_locate_error(reading, NULL, ""));
}
