// Writing the quads between cross-sections. Each is cut down to its frame's trimmed picture, so that any sprite shader
// draws it right.

// One side of a quad.
typedef struct wside {
    wvec top, bottom;
    wf u; // across the frame: the untrimmed one as it is loaded, and the trimmed one as it is stored
    wi color;
} wside;

WIDE wside load_sides(const mote_sections *sections, int at, const float *u) {
    return (wside){wv_load(sections->top_x + at, sections->top_y + at),
                   wv_load(sections->bottom_x + at, sections->bottom_y + at), wf_load(u + at),
                   wi_load(sections->color + at)};
}

// Where the stored pixels lie in the untrimmed frame.
typedef struct wtrim {
    wf left, top, right, bottom;
} wtrim;

WIDE wtrim unpack_trim(wi first, wi second) {
    const wi low = wi_set(0xFFFF);
    const float unit = 1.0f / 65535;
    return (wtrim){
        wf_times(wf_from_int(wi_and(first, low)), unit), wf_times(wf_from_int(wi_shift_right(first, 16)), unit),
        wf_times(wf_from_int(wi_and(second, low)), unit), wf_times(wf_from_int(wi_shift_right(second, 16)), unit)};
}

// What lies wholly in a margin becomes a quad with no area, so that the count does not depend on the frame.
WIDE void cut_to_trim(wside sides[2], const wtrim *trim, wm chosen) {
    const wside left = sides[0], right = sides[1];
    const wf per_u = wf_reciprocal(wf_sub(right.u, left.u)), per_width = wf_reciprocal(wf_sub(trim->right, trim->left));
    UNROLLED for (int n = 0; n < 2; n++) {
        const wf u = wf_min(wf_max(sides[n].u, trim->left), trim->right);
        const wf f = wf_clamp(wf_mul_add(wf_sub(u, sides[n].u), per_u, wf_set((float)n)), 0, 1);
        const wvec top = wv_blend(left.top, right.top, f), bottom = wv_blend(left.bottom, right.bottom, f);
        sides[n] = (wside){wv_select(chosen, wv_blend(top, bottom, trim->top), sides[n].top),
                           wv_select(chosen, wv_blend(top, bottom, trim->bottom), sides[n].bottom),
                           wf_select(chosen, wf_mul(wf_sub(u, trim->left), per_width), sides[n].u),
                           wi_select(chosen, blend_colors(left.color, right.color, f), sides[n].color)};
    }
}

// The texture coordinates of a frame's left edge, and the way to its right edge.
typedef struct wframe_uv {
    wvec top, bottom, across;
} wframe_uv;

// For a material that scrolls, the quads stay whole and their texture coordinates reach past the trimmed frame.
WIDE void extend_past_trim(wframe_uv *uv, const wtrim *trim) {
    const wvec down = wv_scale(wv_sub(uv->bottom, uv->top), wf_reciprocal(wf_sub(trim->bottom, trim->top)));
    uv->across = wv_scale(uv->across, wf_reciprocal(wf_sub(trim->right, trim->left)));
    uv->top = wv_sub(uv->top, wv_mul_add(uv->across, trim->left, wv_scale(down, trim->top)));
    uv->bottom = wv_add(uv->top, down);
}

WIDE void store_strip_quads(char *to, uint32_t lanes, const wside sides[2], const wframe_uv *frame) {
    const wvec at[4] = {sides[0].top, sides[1].top, sides[0].bottom, sides[1].bottom};
    const wvec along[2] = {wv_scale(frame->across, sides[0].u), wv_scale(frame->across, sides[1].u)};
    const wvec uv[4] = {wv_add(frame->top, along[0]), wv_add(frame->top, along[1]), wv_add(frame->bottom, along[0]),
                        wv_add(frame->bottom, along[1])};
    const wf left = wf_from_bits(sides[0].color), right = wf_from_bits(sides[1].color);
    wf_store_long_rows(to, MOTE_QUAD_BYTES, lanes,
                       (wf[]){at[0].x, at[0].y, uv[0].x, uv[0].y, left, at[1].x, at[1].y, uv[1].x});
    wf_store_long_rows(to + 32, MOTE_QUAD_BYTES, lanes,
                       (wf[]){uv[1].y, right, at[2].x, at[2].y, uv[2].x, uv[2].y, left, at[3].x});
    wf_store_rows(to + 64, MOTE_QUAD_BYTES, lanes, (wf[]){at[3].y, uv[3].x, uv[3].y, right});
}

WIDE void put_strip_quads(char *to, uint32_t lanes, const mote_table *frames, const mote_sections *sections, int at,
                          bool untrims) {
    const wi frame = wi_and(wi_load(sections->frame + at), wi_from_mask(wm_of(lanes)));
    wf corners[8], rest[4];
    look_up_frames(frames, frame, FIELD_OF(mote_sprite_frame, u0), 8, corners);
    look_up_frames(frames, frame, FIELD_OF(mote_sprite_frame, extent), 4, rest);
    wframe_uv uv = {{corners[0], corners[1]},
                    {corners[6], corners[7]},
                    {wf_sub(corners[4], corners[0]), wf_sub(corners[5], corners[1])}};
    wside sides[2] = {load_sides(sections, at, sections->u_after), load_sides(sections, at + 1, sections->u_before)};

    const wi margins = wi_or(wi_bits(rest[2]), wi_xor(wi_bits(rest[3]), wi_set(~0u)));
    const wm trimmed = wi_greater(wi_xor(margins, wi_set(SIGN_BIT)), wi_set(SIGN_BIT));
    if (untrims || (wm_bits(trimmed) & lanes)) {
        const wtrim trim = unpack_trim(wi_bits(rest[2]), wi_bits(rest[3]));
        if (untrims) {
            extend_past_trim(&uv, &trim);
        } else {
            cut_to_trim(sides, &trim, trimmed);
        }
    }
    store_strip_quads(to, lanes, sides, &uv);
}

static void write_strip(const mote_frame_tables *frames, const mote_sections *sections, int first, int end,
                        bool untrims, mote_vertex_output *output) {
    _Alignas(MOTE_LINE_BYTES) char buffer[WRITER_BYTES];
    writer w = open_writer(output, buffer, 0);
    while (first < end) {
        const span next = take_span(&w, &first, &end, MOTE_QUAD_BYTES);
        char *to = next.to;
        EACH_VECTOR(at, next.first, next.end) {
            fetch_ahead(to, (ptrdiff_t)WIDTH * MOTE_QUAD_BYTES);
            const uint32_t lanes =
                wm_bits(wi_greater(wi_load(sections->owner + at), wi_set((uint32_t)MOTE_STRIP_BREAK))) &
                first_lanes(next.end - at);
            put_strip_quads(to, lanes, &frames->frames, sections, at, untrims);
            to += (ptrdiff_t)count_lanes(lanes) * MOTE_QUAD_BYTES;
        }
        finish_span(&w, &next, to, MOTE_QUAD_BYTES);
    }
    close_writer(&w);
}
