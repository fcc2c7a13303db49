#include "atlas/place.h"

#include <math.h>
#include <string.h>

typedef struct point {
    float u, v;
} point;

static float clamp(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}

// A point of the page, as seen in the upright picture.
static point upright(const mote_place *place, float page_x, float page_y) {
    float x = page_x - place->x;
    float y = page_y - place->y;
    switch (place->turn) {
    case MOTE_TURN_CW:
        return (point){y, place->height - x};
    case MOTE_TURN_180:
        return (point){place->width - x, place->height - y};
    case MOTE_TURN_CCW:
        return (point){place->width - y, x};
    default:
        return (point){x, y};
    }
}

bool mote_place_fit_page(mote_place *place) {
    place->x = roundf(place->x);
    place->y = roundf(place->y);
    place->width = roundf(place->width);
    place->height = roundf(place->height);
    bool swapped = mote_turn_swaps_sides(place->turn);
    float right = place->x + (swapped ? place->height : place->width);
    float bottom = place->y + (swapped ? place->width : place->height);
    float page_width = (float)place->page->width;
    float page_height = (float)place->page->height;
    if (place->x >= 0 && place->y >= 0 && right <= page_width && bottom <= page_height) {
        return true;
    }
    float x = clamp(place->x, 0, page_width);
    float y = clamp(place->y, 0, page_height);
    point a = upright(place, x, y);
    point b = upright(place, clamp(right, 0, page_width), clamp(bottom, 0, page_height));
    place->x = x;
    place->y = y;
    place->width = fabsf(a.u - b.u);
    place->height = fabsf(a.v - b.v);
    if (place->width > 0 && place->height > 0) {
        place->left += fminf(a.u, b.u);
        place->top += fminf(a.v, b.v);
    }
    return false;
}

const uint8_t *mote_place_pixel(const mote_place *place, int u, int v) {
    int x = (int)place->x;
    int y = (int)place->y;
    int u_back = (int)place->width - 1 - u;
    int v_back = (int)place->height - 1 - v;
    switch (place->turn) {
    case MOTE_TURN_CW:
        return mote_page_pixel(place->page, x + v_back, y + u);
    case MOTE_TURN_180:
        return mote_page_pixel(place->page, x + u_back, y + v_back);
    case MOTE_TURN_CCW:
        return mote_page_pixel(place->page, x + v, y + u_back);
    default:
        return mote_page_pixel(place->page, x + u, y + v);
    }
}

// A premultiplied pixel with colour but no alpha adds light.
static bool shows(const mote_place *place, int u, int v) {
    const uint8_t *pixel = mote_place_pixel(place, u, v);
    return pixel[3] != 0 || (place->page->premultiplied && (pixel[0] | pixel[1] | pixel[2]) != 0);
}

void mote_place_trim(mote_place *place) {
    point low = {place->width, place->height};
    point high = {0, 0};
    for (int v = 0; v < (int)place->height; v++) {
        for (int u = 0; u < (int)place->width; u++) {
            if (shows(place, u, v)) {
                low = (point){fminf(low.u, (float)u), fminf(low.v, (float)v)};
                high = (point){fmaxf(high.u, (float)u + 1), (float)v + 1};
            }
        }
    }
    if (high.u == 0) {
        low = (point){0, 0};
        high = (point){fminf(place->width, 1), fminf(place->height, 1)};
    }
    place->x += low.u;
    place->y += low.v;
    place->left += low.u;
    place->top += low.v;
    place->width = high.u - low.u;
    place->height = high.v - low.v;
    place->bordered = false;
}

void mote_place_copy_span(const mote_place *place, int u, int v, int count, uint8_t *to) {
    if (place->turn == MOTE_TURN_NONE && count > 0) {
        memcpy(to, mote_place_pixel(place, u, v), (size_t)count * 4);
        return;
    }
    for (int i = 0; i < count; i++) {
        memcpy(to + (size_t)i * 4, mote_place_pixel(place, u + i, v), 4);
    }
}

typedef struct triangle {
    point corners[3];
    point low, high; // its bounds, cut to the place
} triangle;

static triangle mask_triangle(const mote_place *place, mote_mask mask, int index) {
    const float *pairs = mask.triangles + (size_t)index * 6;
    triangle result = {.low = {place->width, place->height}};
    for (size_t i = 0; i < 3; i++) {
        point corner = upright(place, pairs[2 * i], pairs[2 * i + 1]);
        point inside = {clamp(corner.u, 0, place->width), clamp(corner.v, 0, place->height)};
        result.corners[i] = corner;
        result.low = (point){fminf(result.low.u, inside.u), fminf(result.low.v, inside.v)};
        result.high = (point){fmaxf(result.high.u, inside.u), fmaxf(result.high.v, inside.v)};
    }
    return result;
}

// Copies the pixels of row v whose centres the triangle covers or touches.
static void copy_covered_span(const mote_place *place, const triangle *shape, int v, uint8_t *row) {
    const float touch = 1.0F / 256;
    float centre = (float)v + 0.5F;
    float from = place->width;
    float until = 0;
    for (int i = 0; i < 3; i++) {
        point a = shape->corners[i];
        point b = shape->corners[(i + 1) % 3];
        if ((a.v <= centre) != (b.v <= centre)) {
            float u = clamp(a.u + (centre - a.v) / (b.v - a.v) * (b.u - a.u), 0, place->width);
            from = fminf(from, u);
            until = fmaxf(until, u);
        }
    }
    int first = (int)ceilf(from - 0.5F - touch);
    int end = (int)floorf(until + 0.5F + touch);
    mote_place_copy_span(place, first, v, end - first, row + (size_t)first * 4);
}

void mote_place_copy(const mote_place *place, mote_mask mask, uint8_t *to, size_t stride) {
    if (mask.count == 0) {
        for (int v = 0; v < (int)place->height; v++) {
            mote_place_copy_span(place, 0, v, (int)place->width, to + (size_t)v * stride);
        }
    }
    for (int i = 0; i < mask.count; i++) {
        triangle shape = mask_triangle(place, mask, i);
        for (int v = (int)shape.low.v; v < (int)ceilf(shape.high.v); v++) {
            copy_covered_span(place, &shape, v, to + (size_t)v * stride);
        }
    }
}

double mote_place_copy_cost(const mote_place *place, mote_mask mask) {
    const double row_cost = 32;
    double cost = mask.count == 0 ? (double)place->width * place->height : 0;
    for (int i = 0; i < mask.count; i++) {
        triangle shape = mask_triangle(place, mask, i);
        cost += (shape.high.u - shape.low.u + row_cost) * (shape.high.v - shape.low.v + 1);
    }
    return cost;
}
