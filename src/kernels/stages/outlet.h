// Where a vector of quads is stored. That is the output itself while there is room for dead lanes to spill into.
// Otherwise it is a buffer, from which the quads are copied on: at the output's end, backwards, or past the cache.

enum {
    FETCH_AHEAD_BYTES = 4096,
    // Streamed bytes wait in the buffer until the next vector has been stored, so that reading them does not stall.
    SPOOL_BYTES = 3 * WIDTH * MOTE_QUAD_BYTES + MOTE_LINE_BYTES,
};

typedef struct outlet {
    mote_output *output;
    char *next;
    const char *direct_end;
    bool fetches, streams;
    char *buffer;         // OUTLET_BYTES that start on a line
    ptrdiff_t sent, held; // what lies between them is still to be streamed, and ends at `next`
} outlet;

#define OUTLET_BYTES (SPOOL_BYTES + WIDTH * MOTE_QUAD_BYTES + MOTE_LINE_BYTES)

WIDE outlet open_outlet(mote_output *output, char *buffer, bool is_long) {
    outlet made = {.output = output, .next = output->next, .fetches = output->cold};
    made.buffer = buffer;
#ifdef WIDE_CAN_STREAM
    made.streams = output->vast && is_long && !output->backwards;
#else
    (void)is_long;
#endif
    made.direct_end = made.streams || output->backwards ? made.next : output->end;
    made.sent = made.held = made.streams ? (ptrdiff_t)((uintptr_t)made.next % MOTE_LINE_BYTES) : 0;
    return made;
}

WIDE bool is_direct(const outlet *o, ptrdiff_t size) {
    return o->direct_end - o->next >= WIDTH * size;
}

// Where the next vector of quads goes, each being `size` bytes.
WIDE char *outlet_room(const outlet *o, ptrdiff_t size) {
    return is_direct(o, size) ? o->next : o->buffer + o->held;
}

WIDE void fetch_ahead(const outlet *o, ptrdiff_t size) {
    if (o->fetches && o->direct_end - o->next >= FETCH_AHEAD_BYTES + WIDTH * size) {
        UNROLLED for (int line = 0; line < WIDTH * size; line += MOTE_LINE_BYTES) {
            mote_prefetch(o->next + FETCH_AHEAD_BYTES + line, 1);
        }
    }
}

#ifdef WIDE_CAN_STREAM
// Only whole lines can go past the cache, and the first may be shared with another thread's vertices.
WIDE void stream_lines(outlet *o) {
    ptrdiff_t whole = o->held - o->held % MOTE_LINE_BYTES;
    for (; o->sent < whole && o->sent % MOTE_LINE_BYTES != 0; o->sent++) {
        o->next[o->sent - o->held] = o->buffer[o->sent];
    }
    for (; o->sent < whole; o->sent += MOTE_LINE_BYTES) {
        UNROLLED for (ptrdiff_t at = 0; at < MOTE_LINE_BYTES; at += (ptrdiff_t)sizeof(wi)) {
            wi_stream(o->next + (o->sent + at - o->held), o->buffer + o->sent + at);
        }
    }
}

WIDE void spool(outlet *o, ptrdiff_t length) {
    stream_lines(o);
    o->held += length;
    o->next += length;
    if (o->held > SPOOL_BYTES) {
        stream_lines(o);
        memcpy(o->buffer, o->buffer + o->sent, MOTE_LINE_BYTES);
        o->held -= o->sent;
        o->sent = 0;
    }
}
#endif

// Takes the first `length` bytes of what was stored.
WIDE void advance_outlet(outlet *o, ptrdiff_t length, ptrdiff_t size) {
    if (!SET_ASIDE(!is_direct(o, size))) {
        o->next += length;
        return;
    }
#ifdef WIDE_CAN_STREAM
    if (o->streams) {
        spool(o, length);
        return;
    }
#endif
    bool backwards = o->output->backwards;
    for (ptrdiff_t at = 0; at < length; at += size) {
        memcpy(backwards ? o->output->end - size - at : o->next + at, o->buffer + at, (size_t)size);
    }
    o->output->end -= backwards ? length : 0;
    o->next += backwards ? 0 : length;
}

WIDE void close_outlet(outlet *o) {
#ifdef WIDE_CAN_STREAM
    if (o->streams) {
        stream_lines(o);
        memcpy(o->next - (o->held - o->sent), o->buffer + o->sent, (size_t)(o->held - o->sent));
        finish_streaming();
    }
#endif
    o->output->next = o->next;
}
