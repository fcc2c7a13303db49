#include "backends/gl/mipmap.h"

// The texels under one texel of the next level, along one axis.
typedef struct footprint {
    int count;
    float weights[3];
} footprint;

static footprint footprint_of(int index, int length) {
    if (length == 1) {
        return (footprint){1, {1}};
    }
    if (length % 2 == 0) {
        return (footprint){2, {0.5f, 0.5f}};
    }
    int half = length / 2;
    float unit = 1 / (float)length;
    return (footprint){3, {(float)(half - index) * unit, (float)half * unit, (float)(index + 1) * unit}};
}

static void average(const uint8_t *from, size_t stride, footprint across, footprint down, bool alpha_weighted,
                    uint8_t *to) {
    // Clear texels count for a little, so that a clear area keeps the colour that filtering blends towards.
    const float clear_weight = 1.0f / 1024;
    float color[3] = {0}, color_weight = 0, alpha = 0;
    for (int row = 0; row < down.count; row++) {
        const uint8_t *texel = from + (size_t)row * stride;
        for (int column = 0; column < across.count; column++, texel += 4) {
            float area = down.weights[row] * across.weights[column];
            float weight = alpha_weighted ? area * ((float)texel[3] + clear_weight) : area;
            for (int i = 0; i < 3; i++) {
                color[i] += weight * (float)texel[i];
            }
            color_weight += weight;
            alpha += area * (float)texel[3];
        }
    }
    for (int i = 0; i < 3; i++) {
        to[i] = (uint8_t)(color[i] / color_weight + 0.5f);
    }
    to[3] = (uint8_t)(alpha + 0.5f);
}

void mote_mipmap_reduce(uint8_t *pixels, mote_page_rect *rect, bool alpha_weighted) {
    mote_page_rect next = {rect->x / 2, rect->y / 2, rect->width > 1 ? rect->width / 2 : 1,
                           rect->height > 1 ? rect->height / 2 : 1};
    size_t stride = (size_t)rect->width * 4;
    uint8_t *to = pixels; // never passes what is still to be read
    for (int y = 0; y < next.height; y++) {
        footprint down = footprint_of(y, rect->height);
        for (int x = 0; x < next.width; x++, to += 4) {
            average(pixels + (size_t)y * 2 * stride + (size_t)x * 8, stride, footprint_of(x, rect->width), down,
                    alpha_weighted, to);
        }
    }
    *rect = next;
}
