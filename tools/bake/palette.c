// Splits the pixels into groups, each time cutting the group that spreads most at its mean. A picture of few colours
// keeps them exactly.
#include "bake/palette.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct sample {
    uint8_t color[4];
    uint32_t pixel;
} sample;

typedef struct group {
    sample *first, *end;
    double mean[3];
    double spread; // the sum of squared errors along the widest channel
    int widest;
} group;

static group measure(sample *first, sample *end) {
    uint64_t sums[3] = {0};
    uint64_t squares[3] = {0};
    for (const sample *at = first; at < end; at++) {
        for (int c = 0; c < 3; c++) {
            sums[c] += at->color[c];
            squares[c] += (uint64_t)at->color[c] * at->color[c];
        }
    }
    group result = {.first = first, .end = end};
    for (int c = 0; c < 3; c++) {
        result.mean[c] = (double)sums[c] / (double)(end - first);
        double spread = (double)squares[c] - (double)sums[c] * result.mean[c];
        if (spread > result.spread) {
            result.spread = spread;
            result.widest = c;
        }
    }
    return result;
}

static void split(group *whole, group *upper) {
    sample *middle = whole->first;
    for (sample *at = whole->first; at < whole->end; at++) {
        if (at->color[whole->widest] <= whole->mean[whole->widest]) {
            sample lower = *at;
            *at = *middle;
            *middle++ = lower;
        }
    }
    *upper = measure(middle, whole->end);
    *whole = measure(whole->first, middle);
}

static int divide(sample *samples, size_t count, group *groups) {
    if (count == 0) {
        return 0;
    }
    groups[0] = measure(samples, samples + count);
    int made = 1;
    for (; made < PALETTE_COLORS - 1; made++) {
        group *worst = groups;
        for (int i = 1; i < made; i++) {
            worst = groups[i].spread > worst->spread ? &groups[i] : worst;
        }
        if (worst->spread < 0.25) {
            break;
        }
        split(worst, &groups[made]);
    }
    return made;
}

int palette_reduce(const uint8_t *pixels, size_t count, const uint8_t background[4], uint8_t palette[][3],
                   uint8_t *indices) {
    sample *samples = malloc(count * sizeof *samples);
    if (!samples) {
        return 0;
    }
    bool has_holes = background[3] < 255;
    size_t sample_count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *pixel = pixels + i * 4;
        if (has_holes ? pixel[3] >= 128 : memcmp(pixel, background, 3) != 0) {
            samples[sample_count++] = (sample){{pixel[0], pixel[1], pixel[2]}, (uint32_t)i};
        }
    }
    group groups[PALETTE_COLORS - 1];
    int group_count = divide(samples, sample_count, groups);
    memcpy(palette[0], background, 3);
    memset(indices, 0, count);
    for (int i = 0; i < group_count; i++) {
        for (int c = 0; c < 3; c++) {
            palette[i + 1][c] = (uint8_t)(groups[i].mean[c] + 0.5);
        }
        for (const sample *at = groups[i].first; at < groups[i].end; at++) {
            indices[at->pixel] = (uint8_t)(i + 1);
        }
    }
    free(samples);
    return group_count + 1;
}
