// Storing quads, in either layout.

typedef struct wbytes {
    wi channels[4];
} wbytes;

WIDE wbytes paint_bytes(const mote_paint *paint, wcolor color) {
    wf alpha = color.channels[3];
    wf scale = paint->premultiply ? wf_times(alpha, paint->color_scale) : wf_set(paint->color_scale);
    if (SET_ASIDE(paint->tinted)) {
        UNROLLED for (int n = 0; n < 3; n++) {
            color.channels[n] = wf_times(color.channels[n], paint->tint[n]);
        }
        alpha = wf_max(alpha, wf_set(paint->least_alpha));
    }
    wbytes bytes;
    UNROLLED for (int n = 0; n < 3; n++) {
        bytes.channels[n] = wi_round_byte(wf_mul(color.channels[n], scale));
    }
    bytes.channels[3] = wi_round_byte(wf_times(alpha, paint->alpha_scale));
    return bytes;
}

WIDE wf pack_color(wbytes bytes) {
    wi low = wi_or(bytes.channels[0], wi_shift_left(bytes.channels[1], 8));
    wi high = wi_or(wi_shift_left(bytes.channels[2], 16), wi_shift_left(bytes.channels[3], 24));
    return wf_from_bits(wi_or(low, high));
}

WIDE wf pack_edge(wf edge, wi byte) {
    return wf_from_bits(wi_set_low_byte(wi_bits(edge), byte));
}

WIDE void store_records(char *to, uint32_t lanes, const mote_table *frames, const wquad *quad, wbytes bytes) {
    wf frame[8];
    look_up_frames(frames, quad->frame, FIELD_OF(mote_sprite_frame, compact_uv), 8, frame);
    wvec corner = top_left_of(quad, frame + 4);
    wvec across = wv_scale(quad->right, frame[2]), down = wv_scale(quad->up, frame[3]);
    wf_store_long_rows(to, sizeof(mote_record), lanes,
                       (wf[]){corner.x, corner.y, frame[0], frame[1], pack_edge(across.x, bytes.channels[0]),
                              pack_edge(across.y, bytes.channels[1]), pack_edge(down.x, bytes.channels[2]),
                              pack_edge(down.y, bytes.channels[3])});
}

WIDE void store_vertices(char *to, uint32_t lanes, const mote_table *frames, const wquad *quad, wbytes bytes) {
    wf frame[12], color = pack_color(bytes);
    look_up_frames(frames, quad->frame, FIELD_OF(mote_sprite_frame, left), 12, frame);
    const wf *uv = frame + 4, *other = frame + 8;
    wvec at[4];
    find_corners(quad, frame, at);
    wf_store_long_rows(to, MOTE_QUAD_BYTES, lanes,
                       (wf[]){at[0].x, at[0].y, uv[0], uv[1], color, at[1].x, at[1].y, other[0]});
    wf_store_long_rows(to + 32, MOTE_QUAD_BYTES, lanes,
                       (wf[]){other[1], color, at[2].x, at[2].y, other[2], other[3], color, at[3].x});
    wf_store_rows(to + 64, MOTE_QUAD_BYTES, lanes, (wf[]){at[3].y, uv[2], uv[3], color});
}

WIDE ptrdiff_t quad_size(bool compact) {
    return compact ? (ptrdiff_t)sizeof(mote_record) : MOTE_QUAD_BYTES;
}

// Returns the end of those that live.
WIDE char *put_quads(char *to, bool compact, uint32_t lanes, const mote_table *frames, const wquad *quad,
                     wbytes bytes) {
    if (compact) {
        store_records(to, lanes, frames, quad, bytes);
    } else {
        store_vertices(to, lanes, frames, quad, bytes);
    }
    return to + (size_t)(unsigned)count_lanes(lanes) * (size_t)quad_size(compact);
}
