// Shows the copy of the target, moved by the offsets that material.frag has summed. amounts.x is the pixels to an
// offset of 1. amounts.y is 1 if sampling the copy decodes sRGB, and the target will not encode it again.

void main() {
    vec4 sums = texelFetch(second_source, ivec2(gl_FragCoord.xy - origin), 0);
    vec2 offset = (sums.xy - sums.zw) * amounts.x;
    // What does not move keeps its own samples.
    if (dot(offset, offset) < 1e-4) {
        discard;
    }
    fragment = source_at(gl_FragCoord.xy + offset);
    if (amounts.y > 0.0) {
        vec3 c = fragment.rgb;
        fragment.rgb = mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
    }
}
