// What comes before both material.vert and material.frag.

// As mote_material_feature, and then the flags of src/backends/gl/material_table.c.
const uint MOTE_DISSOLVES = 1u, MOTE_SCROLLS = 2u, MOTE_HAS_MASK = 4u, MOTE_HAS_COLOR_MAP = 8u, MOTE_GLOWS = 32u;
const uint MOTE_HAS_DISSOLVE_IMAGE = 256u, MOTE_IS_STRIP = 512u, MOTE_IS_TRAIL = 1024u;

// The texels of a material's entry in the table.
const int MOTE_SETTINGS = 0, MOTE_EDGE = 1, MOTE_EDGE_WIDTH = 2, MOTE_DISSOLVE_FRAME = 3, MOTE_MASK_FRAME = 4;
const int MOTE_COLOR_MAP = 5, MOTE_ENTRY_TEXELS = 69, MOTE_ROW_ENTRIES = 16;

// As mote_gl_output_kind.
const int MOTE_COLOR = 0, MOTE_LIGHT = 1, MOTE_OFFSETS = 2;

// As batch_option in src/backends/gl/material_batches.c.
const int MOTE_COMPACT = 1, MOTE_NEAREST = 2, MOTE_PREMULTIPLIED = 4, MOTE_BLEND_FADES = 8, MOTE_STRAIGHT_DISSOLVE = 16;

uniform highp usampler2D mote_table;
uniform int mote_options;
uniform int mote_output;
// For the particle's page, the dissolve image's and the mask's: the size of a texel, and the last mip level.
uniform vec4 mote_pages[3];

bool mote_is(int option) {
    return (mote_options & option) != 0;
}

uvec4 mote_entry(int material, int texel) {
    ivec2 start = ivec2(material % MOTE_ROW_ENTRIES * MOTE_ENTRY_TEXELS, material / MOTE_ROW_ENTRIES);
    return texelFetch(mote_table, start + ivec2(texel, 0), 0);
}

vec2 mote_halves(uint word) {
    return vec2(word & 0xFFFFu, word >> 16);
}

vec4 mote_bytes(uint word) {
    return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xFFu) / 255.0;
}

// A "place" is a point of the untrimmed frame, from (0, 0) at its top left to (1, 1).
struct mote_frame {
    vec2 start, span; // of what is stored, in texels of the page; the span may be negative
    bool transposed;
    vec2 first, last; // the places of its corners
    vec2 size;        // of the untrimmed frame, in texels
};

// From the first four words of a mote_material_record.
mote_frame mote_unpack_frame(uvec4 words) {
    mote_frame frame;
    frame.start = 0.5 * mote_halves(words.x);
    frame.span = 0.5 * mote_halves(words.y & 0x7FFFFFFFu) - frame.start;
    frame.span += 1e-3 * vec2(equal(frame.span, vec2(0.0)));
    frame.transposed = words.y >= 0x80000000u;
    frame.first = mote_halves(words.z) / 65535.0;
    frame.last = max(mote_halves(words.w) / 65535.0, frame.first + 1e-5);
    frame.size = abs(frame.transposed ? frame.span.yx : frame.span) / (frame.last - frame.first);
    return frame;
}
