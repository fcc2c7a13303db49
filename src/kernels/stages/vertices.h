// Storing quads, in either layout.

typedef struct wbytes {
    wi channels[4];
} wbytes;

WIDE wbytes paint_bytes(const mote_paint *paint, wcolor color) {
    wf alpha = color.channels[3], fade = paint->premultiply ? alpha : wf_set(1);
    wbytes bytes;
    UNROLLED for (int n = 0; n < 3; n++) {
        bytes.channels[n] = wi_round_byte(wf_mul(wf_times(color.channels[n], paint->scale[n]), fade));
    }
    bytes.channels[3] = wi_round_byte(wf_mul_add(alpha, wf_set(paint->scale[3]), wf_set(paint->alpha_bias)));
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
    wf frame[4];
    look_up_frames(frames, quad->frame, FIELD_OF(mote_sprite_frame, compact_uv), frame);
    wvec across = wv_scale(quad->right, frame[2]), down = wv_scale(quad->up, frame[3]);
    wf_store_long_rows(to, sizeof(mote_record), lanes,
                       (wf[]){quad->corner.x, quad->corner.y, frame[0], frame[1],
                              pack_edge(across.x, bytes.channels[0]), pack_edge(across.y, bytes.channels[1]),
                              pack_edge(down.x, bytes.channels[2]), pack_edge(down.y, bytes.channels[3])});
}

WIDE void store_vertices(char *to, uint32_t lanes, const mote_table *frames, const wquad *quad, wbytes bytes) {
    wvec at[4];
    find_corners(quad, at);
    wf uv[4], other[4], color = pack_color(bytes);
    look_up_frames(frames, quad->frame, FIELD_OF(mote_sprite_frame, u0), uv);
    look_up_frames(frames, quad->frame, FIELD_OF(mote_sprite_frame, top_right_u), other);
    wf_store_long_rows(to, MOTE_QUAD_BYTES, lanes,
                       (wf[]){at[0].x, at[0].y, uv[0], uv[1], color, at[1].x, at[1].y, other[0]});
    wf_store_long_rows(to + 32, MOTE_QUAD_BYTES, lanes,
                       (wf[]){other[1], color, at[2].x, at[2].y, other[2], other[3], color, at[3].x});
    wf_store_rows(to + 64, MOTE_QUAD_BYTES, lanes, (wf[]){at[3].y, uv[2], uv[3], color});
}

WIDE ptrdiff_t quad_size(bool compact) {
    return compact ? (ptrdiff_t)sizeof(mote_record) : MOTE_QUAD_BYTES;
}

WIDE void put_quads(writer *w, bool compact, uint32_t lanes, const mote_table *frames, const wquad *quad,
                    wbytes bytes) {
    if (compact) {
        store_records(writer_room(w, quad_size(compact)), lanes, frames, quad, bytes);
    } else {
        store_vertices(writer_room(w, quad_size(compact)), lanes, frames, quad, bytes);
    }
    advance_writer(w, count_lanes(lanes), quad_size(compact));
}
