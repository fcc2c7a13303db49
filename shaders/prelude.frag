// What comes before sprite.frag, material.frag or the host's own fragment shader.

MOTE_UV_SAMPLING in vec2 uv;
in vec4 color;
out vec4 fragment;

uniform sampler2D page;

// mote uploads a page in the form that its batch needs. A texture of the host's may be in the other one:
// 1 asks for its colour to be multiplied by its alpha, and -1 for it to be divided.
uniform int mote_conversion;

vec4 mote_convert(vec4 texel) {
    if (mote_conversion != 0) {
        texel.rgb *= mote_conversion > 0 ? texel.a : 1.0 / max(texel.a, 1.0 / 255.0);
    }
    return texel;
}

vec4 page_texel(vec2 at) {
    return mote_convert(texture(page, at));
}
