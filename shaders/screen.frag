// What comes before each pass over a whole target.

out vec4 fragment;

uniform highp sampler2D source, second_source;
uniform vec4 bounds; // the texels of the source that are in use: left, bottom, right and top
uniform vec2 origin; // of the viewport
uniform vec4 amounts;

// `at` is in texels.
vec4 source_at(vec2 at) {
    return textureLod(source, clamp(at, bounds.xy + 0.5, bounds.zw - 0.5) / vec2(textureSize(source, 0)), 0.0);
}
