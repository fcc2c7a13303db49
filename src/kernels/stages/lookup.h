// Reading tables, an entry for each lane. No gather instruction is used: on many processors they are slower than this.

#ifdef WIDE_CAN_PERMUTE
#define CAN_PERMUTE true
#else
#define CAN_PERMUTE false
#endif

#define FIELD_OF(type, member) (offsetof(type, member) / sizeof(float))

// `count` fields, a multiple of four, from `field` on. Every index must be in the table.
WIDE void look_up(const mote_table *table, wi index, size_t field, size_t count, wf *out) {
#ifdef WIDE_CAN_PERMUTE
    if (!SET_ASIDE(table->count > MOTE_TABLE_BANK)) {
        UNROLLED for (size_t n = 0; n < count; n++) {
            out[n] = wf_permute(wf_load_eight(table->banks + (field + n) * MOTE_TABLE_BANK), index);
        }
        return;
    }
#endif
    uint32_t offsets[WIDTH];
    wi_store(offsets, index);
    UNROLLED for (size_t n = 0; n < count; n += 4) {
        wf_load_rows(out + n, table->entries + field + n, offsets, (size_t)table->fields);
    }
}

// The same, for a table that often has one entry, or a dozen.
WIDE void look_up_frames(const mote_table *table, wi index, size_t field, size_t count, wf *out) {
    if (WIDTH > 1 && table->count == 1) {
        UNROLLED for (size_t n = 0; n < count; n++) {
            out[n] = wf_set(table->entries[field + n]);
        }
        return;
    }
#ifdef WIDE_CAN_PERMUTE
    if (table->count > MOTE_TABLE_BANK && table->count <= MOTE_SMALL_TABLE) {
        wm in_second = wi_greater(index, wi_set(MOTE_TABLE_BANK - 1));
        const float *second_bank = table->banks + (size_t)table->fields * MOTE_TABLE_BANK;
        UNROLLED for (size_t n = 0; n < count; n++) {
            out[n] = wf_select(in_second, wf_permute(wf_load_eight(second_bank + (field + n) * MOTE_TABLE_BANK), index),
                               wf_permute(wf_load_eight(table->banks + (field + n) * MOTE_TABLE_BANK), index));
        }
        return;
    }
#endif
    look_up(table, index, field, count, out);
}
