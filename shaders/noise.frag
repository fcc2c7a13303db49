// The built-in dissolve image: four octaves of gradient noise, with values spread evenly from 0 to 1.

float mote_slope(uvec2 cell, uint seed, vec2 from_cell) {
    uint hash = (cell.x * 0x9E3779B1u + seed) ^ (cell.y * 0x85EBCA6Bu);
    hash = (hash ^ (hash >> 15)) * 0x7FEB352Du;
    hash = (hash ^ (hash >> 15)) * 0x846CA68Bu;
    return dot(normalize(mote_halves(hash ^ (hash >> 16)) - 32767.5), from_cell);
}

// It repeats every `period` cells in x.
float mote_octave(vec2 at, uint period, uint seed) {
    vec2 f = fract(at), ease = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    uvec2 low = uvec2(ivec2(floor(at))), high = low + 1u;
    low.x -= low.x >= period ? period : 0u;
    high.x = low.x + 1u >= period ? low.x + 1u - period : low.x + 1u;
    float top = mix(mote_slope(low, seed, f), mote_slope(uvec2(high.x, low.y), seed, f - vec2(1.0, 0.0)), ease.x);
    float bottom =
        mix(mote_slope(uvec2(low.x, high.y), seed, f - vec2(0.0, 1.0)), mote_slope(high, seed, f - 1.0), ease.x);
    return mix(top, bottom, ease.y);
}

// `cells` is how many blotches there are across and down the frame. One that repeats joins its left side to its right.
float mote_noise(vec2 place, vec2 cells, bool repeats, uint seed) {
    cells.x = repeats ? max(round(cells.x), 1.0) : cells.x;
    float sum = 0.0, weight = 1.0;
    for (int octave = 0; octave < 4; octave++) {
        seed = (seed + 1u) * 0x9E3779B1u;
        seed ^= seed >> 15;
        // Each octave has its own offset, so that no lattice shows.
        vec2 at = clamp(place, 0.0, 1.0) * cells + mote_halves(seed) / 65536.0;
        sum += weight * mote_octave(at, repeats ? uint(cells.x) : 0xFFFFFFFFu, seed);
        cells *= 2.0;
        weight *= 0.45;
    }
    // The sum is near to normally distributed, and this is near to its cumulative distribution.
    return 1.0 / (1.0 + exp(-sum * (6.15 + 7.8 * sum * sum)));
}
