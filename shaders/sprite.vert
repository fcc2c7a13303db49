// Both layouts. The renderer puts the #version line first, and defines COMPACT for the records of src/kernels/record.h.

uniform mat3x2 mote_view;

layout(location = 0) in vec2 position;

MOTE_UV_SAMPLING out vec2 uv;
out vec4 color;

#ifdef COMPACT

uniform vec2 mote_half_texel;

layout(location = 1) in vec4 region;  // u0, v0, u1, v1
layout(location = 2) in uvec4 words; // across and down, each with a channel of the colour in its low byte

const float TRANSPOSED = 32768.0;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec4 edges = uintBitsToFloat(words & 0xFFFFFF00u);
    vec2 world = position + corner.x * edges.xy + corner.y * edges.zw;
    bool transposed = region.w >= TRANSPOSED;
    vec2 end = vec2(region.z, transposed ? region.w - TRANSPOSED : region.w);

    gl_Position = vec4(mote_view * vec3(world, 1.0), 0.0, 1.0);
    uv = mix(region.xy, end, transposed ? corner.yx : corner) * mote_half_texel;
    color = vec4(words & 0xFFu) / 255.0;
}

#else

layout(location = 1) in vec4 tint;
layout(location = 2) in vec2 page_position;

void main() {
    gl_Position = vec4(mote_view * vec3(position, 1.0), 0.0, 1.0);
    uv = page_position;
    color = tint;
}

#endif
