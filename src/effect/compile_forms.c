// Ribbons, rings, beams and trails, and how many quads each is cut into.
#include "base/clock.h"
#include "effect/compile_parts.h"
#include "effect/frame_set.h"
#include "kernels/kernels.h"

// A ribbon is subdivided only if its corners could be seen, and then until they are well out of sight. One that bounces
// keeps its corners.
static int ribbon_subdivisions(const mote_emitter *emitter, float seconds, int segments) {
    // A chord's distance from the true path, in units, and the turn between two chords of an orbit, in degrees.
    const float visible_sag = 0.5f, visible_turn = 15, margin = 1.5f;
    if (!mote_has_ribbons(emitter) || mote_collides(emitter)) {
        return 1;
    }
    const mote_extremes orbit = mote_extremes_at(emitter, MOTE_PROP_ORBIT_SPEED, 0);
    const float turn = IS_SET(orbit_radius, ORBIT_RADIUS, 0) ? MOTE_MAX(-orbit.min, orbit.max) * seconds : 0;
    const float sag = mote_sharpest_acceleration(emitter) * seconds * seconds / 8;
    const float needed = MOTE_MAX(sqrtf(sag / visible_sag), turn / visible_turn);
    return needed > 1 ? MOTE_MIN((int)ceilf(MOTE_MIN(needed * margin, 8)), MOTE_MOST_RIBBON_QUADS / segments) : 1;
}

void mote_compile_ribbon(mote_ribbon_program *ribbon, const mote_emitter *emitter) {
    float ticks = emitter->ribbon_length * MOTE_TICKS_PER_SECOND;
    float period = ceilf(mote_clamp(ticks / (float)(emitter->ribbon_points - 1) - 1e-3f, 1, 2e5f));
    ribbon->period = (int)period * MOTE_STEPS_PER_TICK;
    ribbon->quads = (int)MOTE_MIN(ceilf(ticks / period) + 1, (float)emitter->ribbon_points);
    ribbon->subdivisions = ribbon_subdivisions(emitter, period * MOTE_TICK_SECONDS, ribbon->quads);
    ribbon->quads *= ribbon->subdivisions;
    ribbon->length = emitter->ribbon_length * MOTE_STEPS_PER_SECOND;
    ribbon->stretches = emitter->ribbon_stretch;
    mote_compile_value(&ribbon->width, emitter, &emitter->ribbon_width, MOTE_PROP_RIBBON_WIDTH);
    mote_compile_color(&ribbon->color, emitter, &emitter->ribbon_color, MOTE_PROP_RIBBON_COLOR, false);
}

// As many whole frames as keep their proportions best, half way through the ring's life.
static int ring_repeats(const mote_emitter *emitter, float arc) {
    const mote_extremes range = mote_extremes_at(emitter, MOTE_PROP_FORM_INNER, 0);
    const float inner = mote_clamp((range.min + range.max) / 2, 0, 0.99f);
    const float length = arc * (3.14159265f / 180) * (1 + inner) / 2;
    return (int)mote_clamp(length / ((1 - inner) * mote_aspect_of(emitter->frame_set, 0)) + 0.5f, 1, MOTE_MAX_REPEATS);
}

static void count_segments(mote_form_program *form, const mote_emitter *emitter) {
    const mote_form_settings *settings = &emitter->form;
    int enough = 4;
    form->repeats = settings->repeat;
    if (settings->type == MOTE_FORM_TYPE_RING) {
        const mote_extremes range = mote_extremes_at(emitter, MOTE_PROP_FORM_ARC, 0);
        const float arc = MOTE_MAX(-range.min, range.max);
        form->repeats = settings->repeat > 0 ? settings->repeat : ring_repeats(emitter, arc);
        enough = MOTE_MAX((int)ceilf(arc / 5), 16) * (form->has_profile ? 2 : 1);
    } else if (settings->type == MOTE_FORM_TYPE_BEAM) {
        // Jitter has a kink at each segment. A picture zigzags across quads that taper, by less the more there are.
        const bool jitters = IS_SET(form.jitter, FORM_JITTER, 0);
        enough = form->has_profile && !jitters ? 48 : jitters || settings->curved ? 16 : 1;
    }
    form->segments = settings->segments > 0 ? settings->segments : enough;
    // So that no quad of a ring straddles two frames.
    if (settings->type == MOTE_FORM_TYPE_RING) {
        form->segments = (form->segments + form->repeats - 1) / form->repeats * form->repeats;
    }
}

void mote_compile_form(mote_form_program *form, const mote_emitter *emitter) {
    const mote_form_settings *settings = &emitter->form;
    form->type = (mote_form_type)settings->type;
    if (form->type == MOTE_FORM_TYPE_QUAD) {
        return;
    }
    mote_compile_value(&form->inner, emitter, &settings->inner, MOTE_PROP_FORM_INNER);
    mote_compile_value(&form->arc, emitter, &settings->arc, MOTE_PROP_FORM_ARC);
    mote_compile_value(&form->jitter, emitter, &settings->jitter, MOTE_PROP_FORM_JITTER);
    form->to = (mote_vec){settings->to_x, settings->to_y};
    // Stretched whole, the soft dot would fade the strip out at both ends.
    const bool is_soft_dot = mote_atlas_is_dot(emitter->frame_set->atlas);
    form->margin = settings->caps == 0 && is_soft_dot ? 0.5f : settings->caps;
    form->has_profile = settings->taper > 0 || !mote_is_always(&settings->width, 1);
    mote_baked_value width;
    mote_compile_value(&width, emitter, &settings->width, MOTE_PROP_FORM_WIDTH);
    for (int n = 0; form->has_profile && n <= MOTE_PROFILE_STEPS; n++) {
        const float along = (float)n / MOTE_PROFILE_STEPS, bulge = 4 * along * (1 - along);
        form->profile[n] = MOTE_MAX(mote_evaluate(&width, 0, along), 0) * (1 + (bulge - 1) * settings->taper);
    }
    count_segments(form, emitter);
}
