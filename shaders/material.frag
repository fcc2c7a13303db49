// Every material. A definition of shade() follows: the host's, or shade.frag.

in vec2 mote_place;
in vec4 mote_axes;
flat in uvec4 mote_frame_words;
flat in uvec4 mote_settings; // features; then as floats, additive, noise size and softness
flat in ivec2 mote_numbers;
in vec4 mote_values;
in vec3 mote_custom;

uniform sampler2D mote_dissolve_page, mote_mask_page;
// The output's scale in x and y, and the grey that the blend draws as nothing.
uniform vec4 mote_amounts;

struct mote_particle {
    vec4 color; // the picture here, times the tint
    vec4 tint;
    vec2 place, custom;
    float age, random;
};

vec4 shade(mote_particle particle);

// How the place changes to the next pixel right and up. Derivatives must be taken outside all branches.
vec2 mote_place_dx, mote_place_dy;

bool mote_has(uint feature) {
    return (mote_settings.x & feature) != 0u;
}

// Whether a texel that fades must darken too.
bool mote_color_fades() {
    return mote_is(MOTE_PREMULTIPLIED) || !mote_is(MOTE_BLEND_FADES);
}

float mote_brightest(vec3 channels) {
    return max(channels.r, max(channels.g, channels.b));
}

float mote_mip_level(mote_frame frame, vec4 page_size) {
    vec2 dx = mote_place_dx * frame.size, dy = mote_place_dy * frame.size;
    return min(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)), page_size.z);
}

// The nearest texel that is stored, and so never a neighbour's.
vec4 mote_sample(sampler2D from, vec4 page_size, mote_frame frame, vec2 place, float level) {
    vec2 stored = (place - frame.first) / (frame.last - frame.first);
    vec2 inset = min(0.5 / abs(frame.span), 0.5);
    stored = clamp(frame.transposed ? stored.yx : stored, inset, 1.0 - inset);
    return textureLod(from, (frame.start + stored * frame.span) * page_size.xy, level);
}

// 1 in what is stored and 0 in what was trimmed away, filtered as a loose picture would be.
float mote_untrimmed(mote_frame frame, vec2 place, float level) {
    vec2 before = mix(place - frame.first, vec2(1e3), equal(frame.first, vec2(0.0)));
    vec2 after = mix(frame.last - place, vec2(1e3), greaterThan(frame.last, vec2(0.99999)));
    vec2 inside = min(before, after) * frame.size / exp2(level);
    inside = mote_is(MOTE_NEAREST) ? step(0.0, inside) : clamp(inside + 0.5, 0.0, 1.0);
    return inside.x * inside.y;
}

vec4 mote_frame_texel(mote_frame frame, vec2 place, float level) {
    vec4 texel = mote_convert(mote_sample(page, mote_pages[0], frame, place, level));
    float inside = mote_untrimmed(frame, place, level);
    return texel * vec4(vec3(mote_color_fades() ? inside : 1.0), inside);
}

// Within half a texel of a side, the filter takes in the opposite side. An axis that stands still does not wrap, or the
// foot of a flame that moves sideways would show at its tip.
vec4 mote_scrolled_texel(vec2 place) {
    mote_frame frame = mote_unpack_frame(mote_frame_words);
    float level = mote_mip_level(frame, mote_pages[0]);
    bvec2 wraps = notEqual(mote_values.xy, vec2(0.0));
    place = mix(place, fract(place + vec2(-1.0, 1.0) * mote_values.xy), wraps);
    vec2 across = vec2(wraps) * max(0.5 - min(place, 1.0 - place) * frame.size / exp2(level), 0.0);
    vec4 texel = mote_frame_texel(frame, place, level);
    if (!mote_is(MOTE_NEAREST) && across != vec2(0.0)) {
        vec2 opposite = place - sign(place - 0.5);
        texel = mix(mix(texel, mote_frame_texel(frame, vec2(opposite.x, place.y), level), across.x),
                    mix(mote_frame_texel(frame, vec2(place.x, opposite.y), level),
                        mote_frame_texel(frame, opposite, level), across.x),
                    across.y);
    }
    return texel;
}

vec4 mote_map_color(int red) {
    return mote_bytes(mote_entry(mote_numbers.x, MOTE_COLOR_MAP + (red >> 2))[red & 3]);
}

vec4 mote_apply_color_map(vec4 texel) {
    if (!mote_has(MOTE_HAS_COLOR_MAP) || mote_output == MOTE_OFFSETS) {
        return texel;
    }
    float red = 255.0 * clamp(mote_is(MOTE_PREMULTIPLIED) ? texel.r / max(texel.a, 1e-5) : texel.r, 0.0, 1.0);
    vec4 mapped = mix(mote_map_color(int(red)), mote_map_color(min(int(red) + 1, 255)), fract(red));
    mapped.a *= texel.a;
    return vec4(mapped.rgb * (mote_color_fades() ? mapped.a : 1.0), mapped.a);
}

// For the host: the particle's picture at any place, scrolled and colour mapped.
vec4 mote_picture(vec2 place) {
    return mote_apply_color_map(mote_scrolled_texel(place));
}

float mote_mask() {
    mote_frame frame = mote_unpack_frame(mote_entry(mote_numbers.x, MOTE_MASK_FRAME));
    float level = mote_mip_level(frame, mote_pages[2]);
    return mote_sample(mote_mask_page, mote_pages[2], frame, mote_place, level).a *
           mote_untrimmed(frame, mote_place, level);
}

// The amount of dissolve that this fragment lasts until.
float mote_dissolve_order() {
    if (mote_has(MOTE_HAS_DISSOLVE_IMAGE)) {
        mote_frame frame = mote_unpack_frame(mote_entry(mote_numbers.x, MOTE_DISSOLVE_FRAME));
        float level = mote_mip_level(frame, mote_pages[1]);
        vec4 texel = mote_sample(mote_dissolve_page, mote_pages[1], frame, mote_place, level);
        float red = texel.r * (mote_is(MOTE_STRAIGHT_DISSOLVE) ? texel.a : 1.0) / max(texel.a, 1e-5);
        return red * step(0.5, mote_untrimmed(frame, mote_place, level));
    }
    vec2 size = mote_unpack_frame(mote_frame_words).size;
    // Pixel art loses whole texels.
    vec2 place = mote_is(MOTE_NEAREST) ? (floor(mote_place * size) + 0.5) / size : mote_place;
    vec2 cells = size / (max(size.x, size.y) * uintBitsToFloat(mote_settings.z));
    // A trail is many particles, and one noise must run through them all.
    return mote_noise(place, cells, mote_has(MOTE_IS_STRIP), mote_has(MOTE_IS_TRAIL) ? 0u : uint(mote_numbers.y));
}

// How much of the fragment is left, and how much of that is rim. `gradient` is the change in `order` over a pixel.
vec2 mote_dissolve(float order, float gradient) {
    float amount = mote_values.z, softness = uintBitsToFloat(mote_settings.w);
    // A step in an image is no slope: feathering by all of it would outline the step long after it has gone.
    float pixel = mote_is(MOTE_NEAREST) ? 0.0 : min(gradient, mote_has(MOTE_HAS_DISSOLVE_IMAGE) ? 0.125 : 1.0);
    float feather = max(max(softness, pixel), 1e-4);
    // The feather starts wholly below 0 and ends wholly above 1.
    float depth = order + 1e-4 - (amount * (1.0 + feather) - feather);
    float left = amount < 0.99999 ? clamp(depth / feather, 0.0, 1.0) : 0.0;
    left = softness > pixel ? smoothstep(0.0, 1.0, left) : left;

    // The rim grows from nothing, so that a whole particle has none.
    float width = min(uintBitsToFloat(mote_entry(mote_numbers.x, MOTE_EDGE_WIDTH).x), 2.0 * amount);
    float rim = 1.0 - smoothstep(0.4 * width, width + 0.5 * pixel + 1e-4, depth - 0.5 * feather);
    return vec2(left, rim * min(width / max(pixel, 1e-4), 1.0));
}

// The rim has its own colour, but is no more opaque than the particle. Added light has no alpha to tell that by, so
// its brightness stands in.
vec3 mote_paint_rim(vec3 painted, vec4 texel, float rim) {
    vec4 edge = uintBitsToFloat(mote_entry(mote_numbers.x, MOTE_EDGE));
    float additive = uintBitsToFloat(mote_settings.y);
    float shape = mix(mote_is(MOTE_BLEND_FADES) ? 1.0 : texel.a, mote_brightest(texel.rgb), additive);
    float opacity = max(additive < 0.95 ? color.a / (1.0 - additive) : 0.0, mote_brightest(color.rgb));
    return mix(painted, edge.rgb * shape * (mote_is(MOTE_BLEND_FADES) ? 1.0 : min(opacity, 1.0)), rim * edge.a);
}

// Each direction has a channel of its own, so that offsets add up in a target without signs.
vec4 mote_offsets(vec4 painted) {
    vec2 direction = 2.0 * painted.rg - painted.a;
    // 127 and 128 both stand for the middle.
    direction = sign(direction) * max(abs(direction) - painted.a / 255.0, 0.0) * (255.0 / 254.0);
    vec2 offset = (direction.x * mote_axes.xy + direction.y * mote_axes.zw) * mote_amounts.xy;
    return max(vec4(offset, -offset), 0.0);
}

void main() {
    mote_place_dx = dFdx(mote_place);
    mote_place_dy = dFdy(mote_place);
    vec4 texel = page_texel(uv);
    if (mote_has(MOTE_SCROLLS)) {
        texel = mote_scrolled_texel(mote_place);
    }
    bool dissolves = mote_has(MOTE_DISSOLVES) && mote_values.z > 0.0;
    float order = dissolves ? mote_dissolve_order() : 1.0;
    float gradient = length(vec2(dFdx(order), dFdy(order)));

    vec4 painted = shade(mote_particle(mote_apply_color_map(texel) * color, color, mote_place, mote_custom.xy,
                                       mote_custom.z, float(mote_numbers.y) / 65535.0));
    float coverage = mote_has(MOTE_HAS_MASK) ? mote_mask() : 1.0;
    if (dissolves) {
        vec2 state = mote_dissolve(order, gradient);
        coverage *= state.x;
        if (state.y > 0.0 && mote_output != MOTE_OFFSETS) {
            painted.rgb = mote_paint_rim(painted.rgb, mote_apply_color_map(texel), state.y);
        }
    }
    if (coverage <= 0.0) {
        discard;
    }
    painted.rgb = mote_is(MOTE_BLEND_FADES) ? painted.rgb : painted.rgb * coverage + mote_amounts.z * (1.0 - coverage);
    painted.a *= coverage;

    if (mote_output == MOTE_LIGHT) {
        painted.rgb *= mote_values.w * mote_amounts.x * (mote_is(MOTE_BLEND_FADES) ? painted.a : 1.0);
    }
    fragment = mote_output == MOTE_OFFSETS ? mote_offsets(painted) : painted;
}
