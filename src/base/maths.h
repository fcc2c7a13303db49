// Scalar geometry. Nothing here calls libm's trigonometry, whose bits differ between platforms.
#ifndef MOTE_BASE_MATHS_H
#define MOTE_BASE_MATHS_H

#include "mote/base.h"

#include <math.h>

#define MOTE_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MOTE_MAX(a, b) ((a) > (b) ? (a) : (b))
#define MOTE_IDENTITY ((mote_transform){1, 0, 0, 1, 0, 0})
// Empty, so that it becomes the first point added.
#define MOTE_NO_BOUNDS ((mote_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

static const mote_transform mote_identity = {1, 0, 0, 1, 0, 0};

typedef struct mote_vec {
    float x, y;
} mote_vec;

static inline float mote_clamp(float value, float low, float high) {
    return value > low ? MOTE_MIN(value, high) : low;
}

static inline mote_vec mote_add(mote_vec a, mote_vec b) {
    return (mote_vec){a.x + b.x, a.y + b.y};
}

static inline mote_vec mote_sub(mote_vec a, mote_vec b) {
    return (mote_vec){a.x - b.x, a.y - b.y};
}

static inline mote_vec mote_times(mote_vec a, float factor) {
    return (mote_vec){a.x * factor, a.y * factor};
}

static inline mote_vec mote_mix(mote_vec a, mote_vec b, float fraction) {
    return mote_add(a, mote_times(mote_sub(b, a), fraction));
}

static inline float mote_dot(mote_vec a, mote_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline float mote_cross(mote_vec a, mote_vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline float mote_length(mote_vec a) {
    return sqrtf(mote_dot(a, a));
}

// Zero stays zero.
static inline mote_vec mote_normalize(mote_vec a) {
    float length = mote_length(a);
    return length > 1e-18f ? mote_times(a, 1 / length) : (mote_vec){0, 0};
}

static inline mote_vec mote_apply_linear(const mote_transform *t, mote_vec v) {
    return (mote_vec){t->a * v.x + t->c * v.y, t->b * v.x + t->d * v.y};
}

static inline mote_vec mote_apply(const mote_transform *t, mote_vec point) {
    return mote_add(mote_apply_linear(t, point), (mote_vec){t->x, t->y});
}

static inline float mote_determinant(const mote_transform *t) {
    return t->a * t->d - t->b * t->c;
}

// The inverse of mote_apply_linear; zero for a transform that flattens the plane.
static inline mote_vec mote_unapply_linear(const mote_transform *t, mote_vec v) {
    float determinant = mote_determinant(t), inverse = fabsf(determinant) > 1e-20f ? 1 / determinant : 0;
    return (mote_vec){(t->d * v.x - t->c * v.y) * inverse, (t->a * v.y - t->b * v.x) * inverse};
}

static inline bool mote_same_linear(const mote_transform *a, const mote_transform *b) {
    return a->a == b->a && a->b == b->b && a->c == b->c && a->d == b->d;
}

static inline bool mote_is_unturned(const mote_transform *t) {
    return t->a == 1 && t->b == 0 && t->c == 0 && t->d == 1;
}

static inline bool mote_is_identity(const mote_transform *t) {
    return mote_is_unturned(t) && t->x == 0 && t->y == 0;
}

// The transform, followed by negating y.
static inline mote_transform mote_mirror_y(mote_transform t) {
    return (mote_transform){t.a, -t.b, t.c, -t.d, t.x, -t.y};
}

static inline void mote_bounds_add(mote_bounds *bounds, mote_vec point) {
    *bounds = (mote_bounds){MOTE_MIN(point.x, bounds->min_x), MOTE_MIN(point.y, bounds->min_y),
                            MOTE_MAX(point.x, bounds->max_x), MOTE_MAX(point.y, bounds->max_y)};
}

static inline mote_bounds mote_bounds_join(mote_bounds a, mote_bounds b) {
    return (mote_bounds){MOTE_MIN(b.min_x, a.min_x), MOTE_MIN(b.min_y, a.min_y), MOTE_MAX(b.max_x, a.max_x),
                         MOTE_MAX(b.max_y, a.max_y)};
}

static inline mote_bounds mote_bounds_grow(mote_bounds a, float x, float y) {
    return (mote_bounds){a.min_x - x, a.min_y - y, a.max_x + x, a.max_y + y};
}

static inline bool mote_bounds_overlap(const mote_bounds *a, const mote_bounds *b) {
    return a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y && b->min_y <= a->max_y;
}

// The unit vector at this angle. Exact at multiples of 90.
mote_vec mote_direction(float degrees);

// `inner` first, then `outer`.
mote_transform mote_compose(const mote_transform *outer, const mote_transform *inner);
// A transform that flattens the plane has no inverse, and gives all zeros.
mote_transform mote_invert(const mote_transform *t);
// The box round a box that has been transformed.
mote_bounds mote_transform_bounds(const mote_transform *t, mote_bounds bounds);
// Part of the way from one to the other. A turn keeps its scale, and a mirroring happens at once.
mote_transform mote_between(const mote_transform *from, const mote_transform *to, float fraction);

#endif
