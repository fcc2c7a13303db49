// Writing particles' quads.

WIDE void write_any_quads(const input *in, int first, int end, mote_vertex_output *output, bool compact) {
    _Alignas(MOTE_LINE_BYTES) char buffer[WRITER_BYTES];
    writer w = open_writer(output, buffer, 0);
    for (vector_order at = order_vectors(output, first, end); at.left > 0; at.left--, at.slot += at.step) {
        fetch_ahead(w.next, WIDTH * quad_size(compact));
        wparticle p = load_particles(in, at.slot, wi_set((mote_stamp)in->now));
        uint32_t lanes = alive_lanes(&in->pool, at.slot, end, p.now);
        wbytes bytes = paint_bytes(&output->paint, find_color(in, &p));
        wquad quad = find_quads(in, &p, output->y_down);
        put_quads(&w, compact, lanes, &in->frames->frames, &quad, bytes);
    }
    close_writer(&w);
}

OUT_OF_LINE void write_any_records(const input *in, int first, int end, mote_vertex_output *output) {
    write_any_quads(in, first, end, output, true);
}

OUT_OF_LINE void write_any_vertices(const input *in, int first, int end, mote_vertex_output *output) {
    write_any_quads(in, first, end, output, false);
}

static void write_quads(const input *in, int first, int end, mote_vertex_output *output) {
    bool compact = output->layout == MOTE_LAYOUT_COMPACT;
    if (!has_simple_quads(in)) {
        (compact ? write_any_records : write_any_vertices)(in, first, end, output);
        return;
    }
    // A short run first spares a long one from loading across cache lines.
    int aligned = end - first > LONG_RUN && !output->newest_first ? first + (-first & (WIDTH - 1)) : first;
    if (aligned > first) {
        (compact ? write_simple_records : write_simple_vertices)(in, first, aligned, output);
    }
    (compact ? write_simple_records : write_simple_vertices)(in, aligned, end, output);
}
