#include "base/maths.h"

mote_vec mote_direction(float degrees) {
    if (degrees == 0) {
        return (mote_vec){1, 0};
    }
    double quarters = floor((double)degrees / 90 + 0.5);
    double x = fmod((double)degrees - quarters * 90, 90) * (3.14159265358979323846 / 180), xx = x * x;
    float sine = (float)(x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72)))));
    float cosine = (float)(1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56 * (1 - xx / 90)))));
    switch ((int)(quarters - 4 * floor(quarters / 4))) {
    case 1:
        return (mote_vec){0 - sine, cosine};
    case 2:
        return (mote_vec){-cosine, 0 - sine};
    case 3:
        return (mote_vec){sine, -cosine};
    default:
        return (mote_vec){cosine, sine};
    }
}

mote_transform mote_compose(const mote_transform *outer, const mote_transform *inner) {
    mote_vec across = mote_apply_linear(outer, (mote_vec){inner->a, inner->b});
    mote_vec up = mote_apply_linear(outer, (mote_vec){inner->c, inner->d});
    mote_vec origin = mote_apply(outer, (mote_vec){inner->x, inner->y});
    return (mote_transform){across.x, across.y, up.x, up.y, origin.x, origin.y};
}

mote_transform mote_invert(const mote_transform *t) {
    float determinant = mote_determinant(t);
    if (!(fabsf(determinant) > 1e-20f)) {
        return (mote_transform){0};
    }
    mote_transform inverse = {t->d / determinant, -t->b / determinant, -t->c / determinant, t->a / determinant, 0, 0};
    mote_vec origin = mote_apply_linear(&inverse, (mote_vec){-t->x, -t->y});
    inverse.x = origin.x;
    inverse.y = origin.y;
    return inverse;
}

mote_bounds mote_transform_bounds(const mote_transform *t, mote_bounds bounds) {
    mote_vec half = {bounds.max_x / 2 - bounds.min_x / 2, bounds.max_y / 2 - bounds.min_y / 2};
    mote_vec centre = mote_apply(t, (mote_vec){bounds.min_x + half.x, bounds.min_y + half.y});
    return mote_bounds_grow((mote_bounds){centre.x, centre.y, centre.x, centre.y},
                            fabsf(t->a) * half.x + fabsf(t->c) * half.y, fabsf(t->b) * half.x + fabsf(t->d) * half.y);
}

static float mix(float from, float to, float fraction) {
    return from + (to - from) * fraction;
}

mote_transform mote_between(const mote_transform *from, const mote_transform *to, float fraction) {
    if (fraction >= 1) {
        return *to;
    }
    mote_transform result = *to;
    result.x = mix(from->x, to->x, fraction);
    result.y = mix(from->y, to->y, fraction);
    float area_from = mote_determinant(from), area_to = mote_determinant(to);
    if (mote_same_linear(from, to) || area_from * area_to < 0) {
        return result;
    }
    mote_transform mixed = {mix(from->a, to->a, fraction),
                            mix(from->b, to->b, fraction),
                            mix(from->c, to->c, fraction),
                            mix(from->d, to->d, fraction),
                            result.x,
                            result.y};
    // Mixing two turns cuts the corner and so shrinks; near a half turn nothing is left to restore.
    float scale = mix(sqrtf(fabsf(area_from)), sqrtf(fabsf(area_to)), fraction);
    float shrunk = sqrtf(fabsf(mote_determinant(&mixed)));
    if (!(shrunk > scale * 0.05f)) {
        return result;
    }
    float restore = scale / shrunk;
    return (mote_transform){mixed.a * restore, mixed.b * restore, mixed.c * restore,
                            mixed.d * restore, result.x,          result.y};
}
