// Halves the light with the weights 1 5 10 10 5 1, which are wide enough that a moving spark does not flicker.

// Of one texel. It keeps a heap of bright particles from overflowing a half float.
const float MOST_LIGHT = 64.0;

void main() {
    const vec3 offsets = vec3(-5.0 / 3.0, 0.0, 5.0 / 3.0), weights = vec3(6.0, 20.0, 6.0) / 32.0;
    vec3 sum = vec3(0.0);
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            vec2 at = 2.0 * gl_FragCoord.xy + vec2(offsets[x], offsets[y]);
            // Outside is dark. Repeating the border would make light flare up as it leaves the view.
            vec2 inside = clamp(min(at, bounds.zw - at) + 0.5, 0.0, 1.0);
            sum += min(source_at(at).rgb, MOST_LIGHT) * (weights[x] * weights[y] * inside.x * inside.y);
        }
    }
    fragment = vec4(sum, 1.0);
}
