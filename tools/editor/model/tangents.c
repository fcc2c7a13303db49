#include "editor/model/tangents.h"

#include <math.h>

// At the start and the end, as multiples of the straight line's. Of two that fit as well, the first is taken.
static const struct {
    mote_ease ease;
    float slopes[2];
} eases[] = {
    {MOTE_EASE_LINEAR, {1, 1}}, {MOTE_EASE_SMOOTH, {0, 0}},   {MOTE_EASE_IN, {0, 2}},
    {MOTE_EASE_OUT, {2, 0}},    {MOTE_EASE_IN_CUBIC, {0, 3}}, {MOTE_EASE_OUT_CUBIC, {3, 0}},
};

static const float *slopes_of(mote_ease ease) {
    for (size_t i = 0; i < sizeof eases / sizeof *eases; i++) {
        if (eases[i].ease == ease) {
            return eases[i].slopes;
        }
    }
    return NULL;
}

static float straight_slope(const mote_key *from) {
    return (from[1].value[0] - from->value[0]) / (from[1].time - from->time);
}

bool tangent_get(const curve *line, int key, int side, float *slope) {
    int first = side < 0 ? key - 1 : key;
    if (first < 0 || first + 1 >= line->count) {
        return false;
    }
    const mote_key *from = &line->keys[first];
    if (!slopes_of(from->ease) || from->time == from[1].time || from->value[0] == from[1].value[0]) {
        return false;
    }
    *slope = slopes_of(from->ease)[side < 0] * straight_slope(from);
    return true;
}

void tangent_set(curve *line, int key, int side, float slope) {
    float present;
    if (!tangent_get(line, key, side, &present)) {
        return;
    }
    int end = side < 0;
    mote_key *from = &line->keys[key - end];
    float wanted = fminf(fmaxf(slope / straight_slope(from), 0), 3);
    float other = slopes_of(from->ease)[!end];
    float least = INFINITY;
    for (size_t i = 0; i < sizeof eases / sizeof *eases; i++) {
        // The handle that is held counts for far more than the one at the other end.
        float cost = 100 * fabsf(eases[i].slopes[end] - wanted) + fabsf(eases[i].slopes[!end] - other);
        if (cost < least) {
            least = cost;
            from->ease = eases[i].ease;
        }
    }
}
