// Where vectors of quads are stored. That is the output itself while there is room for dead lanes to spill into.
// Otherwise it is a buffer, from which they are passed on: at the output's end, in reverse, to the output's own
// function, or past the cache.

enum {
    FETCH_AHEAD_BYTES = 4096,
    BUFFERED_SLOTS = 32,
    WRITER_BYTES = BUFFERED_SLOTS * MOTE_QUAD_BYTES + 2 * MOTE_LINE_BYTES,
    // From here up it pays to align a run's loads, and to stream its stores.
    LONG_RUN = 1024,
};

typedef struct writer {
    mote_vertex_output *output;
    char *next;
    const char *direct_end;
    bool streams;
    char *buffer;         // WRITER_BYTES that start on a line
    ptrdiff_t sent, held; // what lies between them is still to be streamed, and ends at `next`
} writer;

WIDE writer open_writer(mote_vertex_output *output, char *buffer, int count) {
    writer made = {.output = output, .next = output->next};
    made.buffer = buffer;
    bool in_order = !output->newest_first && !output->consume;
#ifdef WIDE_CAN_STREAM
    made.streams = output->vast && count > LONG_RUN && in_order;
#else
    (void)count;
#endif
    made.direct_end = in_order && !made.streams ? output->end : made.next;
    made.sent = made.held = made.streams ? (ptrdiff_t)((uintptr_t)made.next % MOTE_LINE_BYTES) : 0;
    return made;
}

// Slots that one loop can store without asking where.
typedef struct span {
    int first, end;
    char *to;
} span;

// Takes the next span in drawing order off the run. Each quad is `size` bytes.
WIDE span take_span(const writer *w, int *first, int *end, ptrdiff_t size) {
    ptrdiff_t room = (w->direct_end - w->next) / (WIDTH * size) * WIDTH;
    int count = (int)MOTE_MIN(*end - *first, room > 0 ? room : BUFFERED_SLOTS);
    char *to = room > 0 ? w->next : w->buffer + w->held;
    if (w->output->newest_first) {
        *end -= count;
        return (span){*end, *end + count, to};
    }
    *first += count;
    return (span){*first - count, *first, to};
}

// A prefetch past the end of the output is harmless, but C allows no pointer there.
WIDE void fetch_ahead(const char *next, ptrdiff_t bytes) {
    UNROLLED for (ptrdiff_t line = 0; line < bytes; line += MOTE_LINE_BYTES) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        mote_prefetch((const void *)((uintptr_t)next + FETCH_AHEAD_BYTES + (uintptr_t)line), 1);
    }
}

#ifdef WIDE_CAN_STREAM
// Only whole lines can go past the cache, and the first may be shared with another thread's vertices.
WIDE void stream_lines(writer *w) {
    ptrdiff_t whole = w->held - w->held % MOTE_LINE_BYTES;
    for (; w->sent < whole && w->sent % MOTE_LINE_BYTES != 0; w->sent++) {
        w->next[w->sent - w->held] = w->buffer[w->sent];
    }
    for (; w->sent < whole; w->sent += MOTE_LINE_BYTES) {
        UNROLLED for (ptrdiff_t at = 0; at < MOTE_LINE_BYTES; at += (ptrdiff_t)sizeof(wi)) {
            wi_stream(w->next + (w->sent + at - w->held), w->buffer + w->sent + at);
        }
    }
}

WIDE void stream(writer *w, ptrdiff_t length) {
    w->held += length;
    w->next += length;
    stream_lines(w);
    if (w->held >= MOTE_LINE_BYTES) {
        memmove(w->buffer, w->buffer + w->sent, MOTE_LINE_BYTES);
        w->held -= w->sent;
        w->sent = 0;
    }
}
#endif

OUT_OF_LINE void hand_over(const mote_vertex_output *output, const char *quads, int count) {
    const mote_vertex *vertices = (const void *)quads;
    if (!output->newest_first) {
        output->consume(output->context, vertices, (size_t)count);
    }
    while (output->newest_first && count-- > 0) {
        output->consume(output->context, vertices + (ptrdiff_t)4 * count, 1);
    }
}

// Passes on the quads from the start of a span's room up to `filled`.
WIDE void finish_span(writer *w, const span *done, char *filled, ptrdiff_t size) {
    if (!SET_ASIDE(done->to != w->next)) {
        w->next = filled;
        return;
    }
    int count = (int)((filled - done->to) / size);
#ifdef WIDE_CAN_STREAM
    if (w->streams) {
        stream(w, count * size);
        return;
    }
#endif
    if (w->output->consume) {
        hand_over(w->output, w->buffer, count);
        return;
    }
    bool reversed = w->output->newest_first;
    for (int n = 0; n < count; n++, w->next += size) {
        memcpy(w->next, w->buffer + (reversed ? count - 1 - n : n) * size, (size_t)size);
    }
}

WIDE void close_writer(writer *w) {
#ifdef WIDE_CAN_STREAM
    if (w->streams) {
        memcpy(w->next - (w->held - w->sent), w->buffer + w->sent, (size_t)(w->held - w->sent));
        finish_streaming();
    }
#endif
    w->output->next = w->next;
}
