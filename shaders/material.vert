// An instance is a quad of either layout, with its mote_material_record: see src/kernels/record.h.

uniform mat3x2 mote_view;

// Four mote_vertex, or in the first two a mote_record.
layout(location = 0) in uvec4 quad0;
layout(location = 1) in uvec4 quad1;
layout(location = 2) in uvec4 quad2;
layout(location = 3) in uvec4 quad3;
layout(location = 4) in uvec4 quad4;
layout(location = 5) in uvec4 frame_words;
layout(location = 6) in uvec4 values; // material and random; dissolve and glow; scroll; distortion
layout(location = 7) in uvec4 custom; // x, y and age, in a batch that names a shader
// Of the instance that follows, if there is one.
layout(location = 8) in uvec4 next_quad0;
layout(location = 9) in uvec4 next_values;
layout(location = 10) in uvec4 next_custom;

MOTE_UV_SAMPLING out vec2 uv;
out vec4 color;
out vec2 mote_place;
out vec4 mote_axes; // the picture's right and up in clip space, as long as the distortion
flat out uvec4 mote_frame_words, mote_settings;
flat out ivec2 mote_numbers; // the material, and the particle's random number
out vec4 mote_values;        // scroll, dissolve and glow
out vec3 mote_custom;

const uint UNTRIMS = 0x8000u;
const float GLOW_UNIT = 4095.0;

// Position and UV: top left, top right, bottom left, bottom right.
vec4 corners[4];

void read_vertices() {
    corners[0] = uintBitsToFloat(quad0);
    corners[1] = uintBitsToFloat(uvec4(quad1.yzw, quad2.x));
    corners[2] = uintBitsToFloat(uvec4(quad2.zw, quad3.xy));
    corners[3] = uintBitsToFloat(uvec4(quad3.w, quad4.xyz));
    color = mote_bytes(uvec4(quad1.x, quad2.y, quad3.z, quad4.w)[gl_VertexID]);
}

void read_compact() {
    vec2 position = uintBitsToFloat(quad0.xy);
    vec4 edges = uintBitsToFloat(quad1 & 0xFFFFFF00u);
    vec4 region = vec4(mote_halves(quad0.z), mote_halves(quad0.w & 0x7FFFFFFFu)) * (0.5 * mote_pages[0].xyxy);
    bool transposed = quad0.w >= 0x80000000u;
    corners[0] = vec4(position, region.xy);
    corners[1] = vec4(position + edges.xy, transposed ? region.xw : region.zy);
    corners[2] = vec4(position + edges.zw, transposed ? region.zy : region.xw);
    corners[3] = vec4(position + edges.xy + edges.zw, region.zw);
    color = vec4(quad1 & 0xFFu) / 255.0;
}

// Neighbouring quads of a strip agree on the side that they share, so the axes turn smoothly along it.
vec4 find_axes(float distortion) {
    int side = gl_VertexID & 1;
    vec2 up = corners[side].xy - corners[side + 2].xy;
    vec2 along = corners[1].xy + corners[3].xy - corners[0].xy - corners[2].xy;
    up *= inversesqrt(max(dot(up, up), 1e-20));
    vec2 right = vec2(up.y, -up.x);
    right *= dot(right, along) < 0.0 ? -1.0 : 1.0;
    return distortion * vec4(mote_view * vec3(right, 0.0), mote_view * vec3(up, 0.0));
}

// Each quad of a trail has one particle's values. Its far side takes the next quad's, so that no seam shows.
bool joins_next_particle() {
    return (mote_settings.x & MOTE_IS_TRAIL) != 0u && (gl_VertexID & 1) == 1 && next_quad0.xy == quad1.yz &&
           ((next_values.x ^ values.x) & 0xFFFFu) == 0u;
}

void main() {
    if (mote_is(MOTE_COMPACT)) {
        read_compact();
    } else {
        read_vertices();
    }
    mote_frame frame = mote_unpack_frame(frame_words);
    vec4 vertex = corners[gl_VertexID];
    if ((values.x & UNTRIMS) != 0u) {
        vec2 reach = (vec2(gl_VertexID & 1, gl_VertexID >> 1) - frame.first) / (frame.last - frame.first);
        vertex = corners[0] + reach.x * (corners[1] - corners[0]) + reach.y * (corners[2] - corners[0]);
    }
    vec2 stored = (vertex.zw / mote_pages[0].xy - frame.start) / frame.span;

    gl_Position = vec4(mote_view * vec3(vertex.xy, 1.0), 0.0, 1.0);
    uv = vertex.zw;
    mote_place = mix(frame.first, frame.last, frame.transposed ? stored.yx : stored);
    mote_axes = vec4(0.0);
    mote_frame_words = frame_words;
    mote_numbers = ivec2(values.x & (UNTRIMS - 1u), values.x >> 16);
    mote_settings = mote_entry(mote_numbers.x, MOTE_SETTINGS);
    bool takes_next = joins_next_particle();
    uvec4 own = takes_next ? next_values : values;
    vec2 scroll = mote_halves(own.z) / 65536.0;
    // The offsets wrap, so a quad goes the short way from one to the other.
    scroll -= round(scroll - mote_halves(values.z) / 65536.0);
    mote_values = vec4(scroll, mote_halves(own.y) / vec2(65535.0, GLOW_UNIT));
    mote_custom = uintBitsToFloat(takes_next ? next_custom.xyz : custom.xyz);

    if (mote_output == MOTE_OFFSETS) {
        mote_axes = find_axes(uintBitsToFloat(own.w));
        color = color.aaaa;
    } else if (mote_output == MOTE_LIGHT && (mote_settings.x & MOTE_GLOWS) == 0u) {
        gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
    }
}
