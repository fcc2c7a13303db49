// Writing particles' quads.

WIDE void write_any_quads(const input *in, int first, int end, mote_vertex_output *output, bool compact,
                          uint32_t extras) {
    _Alignas(MOTE_LINE_BYTES) char buffer[WRITER_BYTES];
    writer w = open_writer(output, buffer, 0);
    while (first < end) {
        const span next = take_span(&w, &first, &end, quad_size(compact));
        char *to = next.to;
        EACH_VECTOR(slot, next.first, next.end) {
            fetch_ahead(to, WIDTH * quad_size(compact));
            wparticle p = load_for_drawing(in, slot, extras);
            uint32_t lanes = alive_lanes(&in->pool, slot, next.end, p.now);
            wbytes bytes = paint_bytes(&output->paint, find_color(in, &p));
            wquad quad = find_quads(in, &p, output->y_down);
            to = put_quads(to, compact, lanes, &in->frames->frames, &quad, bytes);
        }
        finish_span(&w, &next, to, quad_size(compact));
    }
    close_writer(&w);
}

OUT_OF_LINE void write_any_records(const input *in, int first, int end, mote_vertex_output *output) {
    write_any_quads(in, first, end, output, true, 0);
}

OUT_OF_LINE void write_any_vertices(const input *in, int first, int end, mote_vertex_output *output) {
    write_any_quads(in, first, end, output, false, 0);
}

OUT_OF_LINE void write_with_extras(const input *in, int first, int end, mote_vertex_output *output) {
    write_any_quads(in, first, end, output, output->layout == MOTE_LAYOUT_COMPACT, MOTE_EXTRA_FEATURES);
}

static void write_quads(const input *in, int first, int end, mote_vertex_output *output) {
    bool compact = output->layout == MOTE_LAYOUT_COMPACT;
    const bool extras = SET_ASIDE(has(in, MOTE_EXTRA_FEATURES));
    if (!has_simple_quads(in)) {
        (extras ? write_with_extras : compact ? write_any_records : write_any_vertices)(in, first, end, output);
        return;
    }
    void (*const write_run)(const input *, int, int, mote_vertex_output *) = extras    ? write_simple_with_extras
                                                                             : compact ? write_simple_records
                                                                                       : write_simple_vertices;
    // A short run first spares a long one from loading across cache lines.
    int aligned = end - first > LONG_RUN && !output->newest_first ? first + (-first & (WIDTH - 1)) : first;
    if (aligned > first) {
        write_run(in, first, aligned, output);
    }
    write_run(in, aligned, end, output);
}
