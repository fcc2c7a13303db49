#include "draw/strip.h"

#include "draw/trail_records.h"

#include <string.h>

static bool starts_quad(const mote_sections *sections, int at) {
    return sections->owner[at] != (uint32_t)MOTE_STRIP_BREAK;
}

// Of the quads from `first` on that share its owner, and so its frame and record.
static int end_of_owner(const mote_sections *sections, int first, int end) {
    int at = first + 1;
    while (at < end && sections->owner[at] == sections->owner[first]) {
        at++;
    }
    return at;
}

static void visit_pages(mote_strip *strip, const mote_sections *sections, int end) {
    for (int first = 0, next; first < end && !strip->failed; first = next) {
        next = end_of_owner(sections, first, end);
        if (starts_quad(sections, first)) {
            const int frame = strip->frames->frames[sections->frame[first]].frame;
            strip->failed = !strip->visit(strip->context, mote_atlas_region(strip->frames->atlas, frame).page,
                                          (uint32_t)(next - first));
        }
    }
}

static void write_quads(const mote_strip *strip, const mote_sections *sections, int first, int end) {
    strip->kernels->write_strip(&strip->frames->tables, sections, first, end, strip->untrims, &strip->output->vertices);
}

// For a consumer that reads each quad's record.
static void show_quads(const mote_strip *strip, const mote_sections *sections, int end) {
    mote_item_output *output = strip->output;
    output->shown_frames = strip->frames->frames;
    for (int first = 0, next; first < end; first = next) {
        next = end_of_owner(sections, first, end);
        if (starts_quad(sections, first)) {
            output->shown = &strip->records[sections->owner[first]];
            output->quads_per_record = (uint32_t)(next - first);
            output->quads_shown = 0;
            write_quads(strip, sections, first, next);
        }
    }
    output->shown = NULL;
}

// Sizes that the compiler knows spare a call for each.
static inline void write_records(const mote_strip *strip, const mote_sections *sections, int end, size_t size) {
    char *to = strip->output->records;
    for (int at = 0; at < end; at++) {
        if (starts_quad(sections, at)) {
            memcpy(to, &strip->records[sections->owner[at]], size);
            to += size;
        }
    }
    strip->output->records = to;
}

void mote_strip_add_sections(mote_strip *strip, const mote_sections *sections, int count) {
    const mote_item_output *output = strip->output;
    if (!output) {
        visit_pages(strip, sections, count - 1);
        return;
    }
    if (strip->records && output->shows_records) {
        show_quads(strip, sections, count - 1);
    } else {
        write_quads(strip, sections, 0, count - 1);
    }
    if (strip->records && output->records && strip->trail_knots) {
        mote_write_trail_records(strip, sections, count - 1);
    } else if (strip->records && output->records && output->record_bytes == MOTE_SHORT_MATERIAL_RECORD) {
        write_records(strip, sections, count - 1, MOTE_SHORT_MATERIAL_RECORD);
    } else if (strip->records && output->records) {
        write_records(strip, sections, count - 1, sizeof *strip->records);
    }
}

void mote_strip_add_spans(mote_strip *strip, const mote_spans *spans) {
    _Alignas(MOTE_LINE_BYTES) mote_sections sections;
    for (int first = 0, total = mote_count_sections(spans), end; first < total - 1; first = end - 1) {
        end = mote_end_of_sections(first, total);
        strip->kernels->find_span_sections(spans, first, end, &sections);
        mote_strip_add_sections(strip, &sections, end - first);
    }
}
