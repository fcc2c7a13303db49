// Fetching each particle's cel.

// The rows of a mote_sprite_frame.
enum {
    CEL_BOX,
    CEL_CORNERS,
    CEL_OTHER_CORNERS,
    CEL_COMPACT,
    CEL_MEASURES,
};

// A small frame set has few enough cels for a vector to hold one field of them all.
typedef struct cel_table {
    const mote_frame_set *frame_set;
    bool small;
    wf fields[4 * CEL_MEASURES];
} cel_table;

#ifdef WIDE_CAN_PERMUTE
#define MOST_SMALL_CELS WIDTH
#define LOAD_FIELD(row) wf_load(row)
#define PICK_FIELD(field, cels) wf_permute(field, wi_load(cels))
#else
#define MOST_SMALL_CELS 1
#define LOAD_FIELD(row) wf_set(*(row))
#define PICK_FIELD(field, cels) (field)
#endif

WIDE bool is_small(const mote_frame_set *frame_set) {
    return frame_set->frame_count <= MOST_SMALL_CELS;
}

WIDE void begin_cels(cel_table *table, const mote_frame_set *frame_set, bool small) {
    table->frame_set = frame_set;
    table->small = small;
    UNROLLED for (int n = 0; n < 4 * CEL_MEASURES; n++) {
        table->fields[n] = LOAD_FIELD(frame_set->small[n]);
    }
}

WIDE void gather_cels(const mote_frame_set *frame_set, const uint32_t *cels, int row, wf out[4]) {
    wf_load_rows(out, (const float *)(const void *)frame_set->frames + (size_t)row * 4, cels, MOTE_CEL_FLOATS);
}

// With a small frame set, and only then, `cels` may hold rubbish.
WIDE void load_cels(const cel_table *table, const uint32_t *cels, int row, wf out[4]) {
    if (!table->small) {
        gather_cels(table->frame_set, cels, row, out);
        return;
    }
    UNROLLED for (int n = 0; n < 4; n++) {
        out[n] = PICK_FIELD(table->fields[4 * row + n], cels);
    }
}
