// Reading tables, an entry for each lane. No gather instruction is used: on many processors they are slower than this.

// The four fields from `field` on. Every index must be in the table.
WIDE void look_up(const mote_table *table, wi index, size_t field, wf out[4]) {
#ifdef WIDE_CAN_PERMUTE
    if (!SET_ASIDE(table->count > MOTE_TABLE_BANK)) {
        UNROLLED for (size_t n = 0; n < 4; n++) {
            out[n] = wf_permute(wf_load_eight(table->banks + (field + n) * MOTE_TABLE_BANK), index);
        }
        return;
    }
#endif
    uint32_t indices[WIDTH];
    wi_store(indices, index);
    wf_load_rows(out, table->entries + field, indices, (size_t)table->fields);
}

// The same, for a table that often has one entry, or a dozen.
WIDE void look_up_frames(const mote_table *table, wi index, size_t field, wf out[4]) {
    if (WIDTH > 1 && table->count == 1) {
        UNROLLED for (size_t n = 0; n < 4; n++) {
            out[n] = wf_set(table->entries[field + n]);
        }
        return;
    }
#ifdef WIDE_CAN_PERMUTE
    if (table->count > MOTE_TABLE_BANK && table->count <= MOTE_SMALL_TABLE) {
        wm in_second = wi_greater(index, wi_set(MOTE_TABLE_BANK - 1));
        UNROLLED for (size_t n = 0; n < 4; n++) {
            const float *first = table->banks + (field + n) * MOTE_TABLE_BANK;
            const float *second = first + (size_t)table->fields * MOTE_TABLE_BANK;
            out[n] =
                wf_select(in_second, wf_permute(wf_load_eight(second), index), wf_permute(wf_load_eight(first), index));
        }
        return;
    }
#endif
    look_up(table, index, field, out);
}

#define FIELD_OF(type, member) (offsetof(type, member) / sizeof(float))
