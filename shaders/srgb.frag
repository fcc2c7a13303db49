// Follows the fragment shader where ES cannot be told to stop encoding to sRGB. Decoding first undoes that, though
// blending is then in linear light.

#undef main

// 0 for a target that is not sRGB, 1 if the blend multiplies colour by alpha, and 2 if that has been done.
uniform int mote_srgb_mode;

vec3 mote_decode(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

void main() {
    mote_main();
    if (mote_srgb_mode != 0) {
        vec4 c = clamp(fragment, 0.0, 1.0);
        float alpha = mote_srgb_mode == 1 ? 1.0 : c.a;
        vec3 covering = min(c.rgb, alpha); // the rest is added light
        fragment.rgb = mote_decode(covering / max(alpha, 1e-6)) * alpha + mote_decode(c.rgb - covering);
    }
}
