#include "draw/trail_records.h"

#include <string.h>

// How far the cross-section is from its owner's knot to the next.
static float part_of_gap(const mote_knots *knots, const mote_sections *sections, int at) {
    const uint32_t knot = sections->owner[at];
    const mote_vec start = {knots->x[knot], knots->y[knot]};
    const mote_vec chord = mote_sub((mote_vec){knots->x[knot + 1], knots->y[knot + 1]}, start);
    const mote_vec middle = {(sections->top_x[at] + sections->bottom_x[at]) / 2,
                             (sections->top_y[at] + sections->bottom_y[at]) / 2};
    const float part = mote_dot(mote_sub(middle, start), chord) / MOTE_MAX(mote_dot(chord, chord), 1e-12f);
    return part > 0 ? MOTE_MIN(part, 1) : 0;
}

static uint16_t mix_fixed(uint16_t from, uint16_t to, float part) {
    return (uint16_t)(from + (int)((float)(to - from) * part));
}

// The short way round.
static uint16_t mix_scrolls(uint16_t from, uint16_t to, float part) {
    const int way = ((to - from + 0x8000) & 0xFFFF) - 0x8000;
    return (uint16_t)(from + (int)((float)way * part));
}

static mote_material_record mix_records(const mote_material_record *from, const mote_material_record *to, float part) {
    mote_material_record mixed = *from;
    mixed.dissolve = mix_fixed(from->dissolve, to->dissolve, part);
    mixed.glow = mix_fixed(from->glow, to->glow, part);
    mixed.scroll_x = mix_scrolls(from->scroll_x, to->scroll_x, part);
    mixed.scroll_y = mix_scrolls(from->scroll_y, to->scroll_y, part);
    mixed.distortion += (to->distortion - from->distortion) * part;
    mixed.custom_x += (to->custom_x - from->custom_x) * part;
    mixed.custom_y += (to->custom_y - from->custom_y) * part;
    mixed.age += (to->age - from->age) * part;
    return mixed;
}

void mote_write_trail_records(const mote_strip *strip, const mote_sections *sections, int count) {
    mote_item_output *output = strip->output;
    for (int at = 0; at < count; at++) {
        if (sections->owner[at] != (uint32_t)MOTE_STRIP_BREAK) {
            const mote_material_record *own = &strip->records[sections->owner[at]];
            const mote_material_record mixed = mix_records(own, own + 1, part_of_gap(strip->trail_knots, sections, at));
            memcpy(output->records, &mixed, (size_t)output->record_bytes);
            output->records += output->record_bytes;
        }
    }
}
