// Ribbons: a strip behind each particle, through the places where it was at earlier ticks. A vector of ribbons is
// worked out point by point, and then each is written out whole.

enum {
    MOST_RIBBON_POINTS = (WIDTH > 8 ? (int)MOTE_MAX_RIBBON_POINTS : (int)MOTE_MOST_RIBBON_QUADS) + 1
};

// From the head.
typedef struct wpolyline {
    wvec places[MOST_RIBBON_POINTS + 1], normals[MOST_RIBBON_POINTS];
    wf fractions[MOST_RIBBON_POINTS]; // of the way to the tail
} wpolyline;

// The two vertices at one point of each ribbon.
typedef struct ribbon_points {
    float top[WIDTH][4], bottom[WIDTH][4]; // x, y, u and v
    float colors[WIDTH];
} ribbon_points;

// The tail is cut between two points, so that it glides instead of jumping from one to the next.
WIDE void trace_ribbons(const input *in, const wparticle *p, wpolyline *line) {
    const mote_ribbon_program *ribbon = &in->program->ribbon;
    const mote_pool *pool = &in->pool;
    const int quads = ribbon->quads / ribbon->subdivisions, period = ribbon->period;
    const float longest = ribbon->length;
    int64_t newest = in->now / period, ago = in->now - newest * period;
    wf age = wf_from_int(wi_sub(p->now, load_ints(pool, MOTE_BIRTH, p->slot))), reached = wf_set(0);
    wf length = wf_max(wf_min(wf_set(longest), age), wf_set(1));
    const ptrdiff_t stride = pool->stride;
    const float *ring = mote_history(pool, 0) + p->slot, *last = ring + 2 * stride * (pool->history - 1);
    const float *cells = ring + 2 * stride * (ptrdiff_t)(newest % pool->history);
    const wvec head = leave_birth_frames(in, p->slot, find_motion(in, p, false).place);
    line->places[0] = enter_world(in, head);
    line->fractions[0] = reached;
    for (int n = 1; n <= quads; n++, ago += period, cells = cells == ring ? last : cells - 2 * stride) {
        wvec place = enter_world(in, wv_load(cells, cells + stride));
        wf behind = wf_min(wf_set((float)ago), age);
        if (SET_ASIDE((float)ago > longest && ribbon->subdivisions == 1)) {
            wf part = wf_div(wf_sub(length, reached), wf_sub(behind, reached));
            wvec cut = wv_mul_add(wv_sub(place, line->places[n - 1]), part, line->places[n - 1]);
            place = wv_select(wf_less(length, behind), cut, place);
            behind = wf_min(behind, length);
        }
        line->places[n] = place;
        line->fractions[n] = wf_div(behind, length);
        reached = behind;
    }
    if (uses(p, MOTE_HAS_WRAP)) {
        const wvec shift = turn_by(wt_of(in->outer), wrap_shift(in, head));
        for (int n = 0; n <= quads; n++) {
            line->places[n] = wv_add(line->places[n], shift);
        }
    }
}

WIDE wvec slope_between(const wpolyline *line, int from, int to) {
    wf gap = wf_sub(line->fractions[to], line->fractions[from]);
    return wv_scale(wv_sub(line->places[to], line->places[from]), wf_reciprocal(gap));
}

// Cuts each of its `count` segments into `parts` along a Catmull-Rom spline, in place, from the tail up. The line comes
// uncut, and the tail is cut on the curve.
OUT_OF_LINE void smooth_ribbons(wpolyline *line, int count, int parts) {
    wvec slopes[MOST_RIBBON_POINTS / 2 + 1];
    for (int n = 0; n <= count; n++) {
        slopes[n] = slope_between(line, MOTE_MAX(n - 1, 0), MOTE_MIN(n + 1, count));
    }
    slopes[0] = wv_sub(wv_add(slopes[0], slopes[0]), slopes[1]);
    slopes[count] = wv_sub(wv_add(slopes[count], slopes[count]), slopes[count - 1]);
    wvec to = line->places[count];
    wf end = line->fractions[count];
    for (int n = count - 1; n >= 0; n--) {
        const wvec from = line->places[n];
        const wf start = line->fractions[n], gap = wf_sub(end, start);
        const wvec chord = wv_sub(to, from);
        const wvec leaving = wv_sub(wv_scale(slopes[n], gap), chord),
                   arriving = wv_sub(chord, wv_scale(slopes[n + 1], gap));
        const wf tail = wf_clamp(wf_mul(wf_sub(wf_set(1), start), wf_reciprocal(gap)), 0, 1);
        for (int part = parts; part > 0; part--) {
            const wf f = wf_min(wf_set((float)part / (float)parts), tail), rest = wf_sub(wf_set(1), f);
            const wvec bend = wv_mul_add(leaving, rest, wv_scale(arriving, f));
            line->places[n * parts + part] = wv_mul_add(wv_mul_add(bend, rest, chord), f, from);
            line->fractions[n * parts + part] = wf_min(wf_mul_add(gap, f, start), wf_set(1));
        }
        to = from;
        end = start;
    }
    for (int n = MOTE_MAX(count - 2, 1) * parts; n < count * parts; n++) {
        wm past_tail = wf_less_equal(wf_set(1 - 1e-6f), line->fractions[n]);
        line->places[n + 1] = wv_select(past_tail, line->places[n], line->places[n + 1]);
    }
}

// To the left of the way that the particle went. A point that coincides with its neighbours takes the normal of the one
// before it or, failing that, after it. So does the head, to which the newest point may be too close to give a
// direction.
WIDE void find_normals(wpolyline *line, int last) {
    wvec normal = line->normals[1] = wv_set(0, 0);
    line->places[last + 1] = line->places[last];
    for (int n = 1; n <= last; n++) {
        wvec left = {wf_sub(line->places[n + 1].y, line->places[n - 1].y),
                     wf_sub(line->places[n - 1].x, line->places[n + 1].x)};
        normal = line->normals[n] = wv_unit(left, wv_length(left), 1e-18f, normal);
    }
    bool all_known = wm_bits(wf_less(wf_set(0), manhattan_length(line->normals[1]))) == ALL_LANES;
    for (int n = last - 1; !all_known && n >= 1; n--) {
        line->normals[n] =
            wv_select(wf_less(wf_set(0), manhattan_length(line->normals[n])), line->normals[n], line->normals[n + 1]);
    }
    line->normals[0] = line->normals[1];
}

WIDE wf ribbon_half_widths(const input *in, const wparticle *p, wi frame) {
    wf box[4];
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, left), 4, box);
    wf half = wf_times(wf_mul(find_size(in, p), box[3]), 0.5f);
    return has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS) ? wf_mul(half, scale_into_world(in, p->slot)) : half;
}

// What stays the same along each ribbon. Most fade and taper in straight lines, whose ends are then found once.
typedef struct wribbon {
    wf half_width, width_change;
    wcolor color, color_change;
    wvec top_uv, bottom_uv, along_uv;
    bool straight_width, straight_color;
} wribbon;

OUT_OF_LINE void multiply_by_ribbon_color(const input *in, const wparticle *p, wf fraction, wcolor *color) {
    wcolor factor = evaluate_color(&in->program->ribbon.color, p->key, fraction);
    factor = drive_color(in, p, MOTE_PROP_RIBBON_COLOR, factor);
    UNROLLED for (int n = 0; n < 4; n++) {
        color->channels[n] = wf_mul(color->channels[n], factor.channels[n]);
    }
}

WIDE wribbon begin_ribbons(const input *in, const wparticle *p) {
    const mote_ribbon_program *program = &in->program->ribbon;
    const wi frame = find_frames(in, p);
    wf uv[8];
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, u0), 8, uv);
    wribbon r = {.half_width = ribbon_half_widths(in, p, frame),
                 .color = clamp_color(find_color(in, p)),
                 .top_uv = {uv[0], uv[1]},
                 .bottom_uv = {uv[6], uv[7]},
                 .along_uv = {wf_sub(uv[4], uv[0]), wf_sub(uv[5], uv[1])},
                 .straight_width = program->width.kind <= MOTE_BAKED_RANDOM_RAMP && !program->width.eased &&
                                   !is_driven(in, p, MOTE_PROP_RIBBON_WIDTH),
                 .straight_color = program->color.kind <= MOTE_BAKED_RANDOM_RAMP && !program->color.eased};
    if (r.straight_width) {
        wf end = wf_mul(r.half_width, evaluate(&program->width, p->key, wf_set(1)));
        r.half_width = wf_mul(r.half_width, evaluate(&program->width, p->key, wf_set(0)));
        r.width_change = wf_sub(end, r.half_width);
    }
    if (r.straight_color) {
        wcolor start = r.color, end = r.color;
        multiply_by_ribbon_color(in, p, wf_set(0), &start);
        multiply_by_ribbon_color(in, p, wf_set(1), &end);
        r.color = start;
        UNROLLED for (int n = 0; n < 4; n++) {
            r.color_change.channels[n] = wf_sub(end.channels[n], start.channels[n]);
        }
    }
    if (!program->stretches) {
        r.top_uv = wv_mul_add(r.along_uv, wf_set(0.5f), r.top_uv);
        r.bottom_uv = wv_mul_add(r.along_uv, wf_set(0.5f), r.bottom_uv);
    }
    return r;
}

WIDE void find_ribbon_points(const input *in, const wparticle *p, mote_paint paint, ribbon_points *points) {
    const mote_ribbon_program *program = &in->program->ribbon;
    const bool stretches = program->stretches;
    wpolyline line;
    trace_ribbons(in, p, &line);
    if (SET_ASIDE(program->subdivisions > 1)) {
        smooth_ribbons(&line, program->quads / program->subdivisions, program->subdivisions);
    }
    find_normals(&line, program->quads);
    const wribbon r = begin_ribbons(in, p);
    for (int n = program->quads; n >= 0; n--) {
        wf fraction = line.fractions[n];
        wf half_width = SET_ASIDE(!r.straight_width)
                            ? wf_mul(r.half_width, drive(in, p, MOTE_PROP_RIBBON_WIDTH,
                                                         evaluate_out_of_line(&program->width, p->key, fraction)))
                            : wf_mul_add(r.width_change, fraction, r.half_width);
        wvec side = wv_scale(line.normals[n], half_width), top = wv_add(line.places[n], side),
             bottom = wv_sub(line.places[n], side);
        wvec top_uv = r.top_uv, bottom_uv = r.bottom_uv;
        if (SET_ASIDE(stretches)) {
            top_uv = wv_mul_add(r.along_uv, wf_sub(wf_set(1), fraction), top_uv);
            bottom_uv = wv_mul_add(r.along_uv, wf_sub(wf_set(1), fraction), bottom_uv);
        }
        wf_store_rows((char *)points[n].top, sizeof points->top[0], ALL_LANES,
                      (wf[]){top.x, top.y, top_uv.x, top_uv.y});
        wf_store_rows((char *)points[n].bottom, sizeof points->bottom[0], ALL_LANES,
                      (wf[]){bottom.x, bottom.y, bottom_uv.x, bottom_uv.y});
        wcolor color;
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            color.channels[channel] = wf_mul_add(r.color_change.channels[channel], fraction, r.color.channels[channel]);
        }
        if (SET_ASIDE(!r.straight_color)) {
            wcolor curved = r.color;
            multiply_by_ribbon_color(in, p, fraction, &curved);
            color = curved;
        }
        wf_store(points[n].colors, pack_color(paint_bytes(&paint, color)));
    }
}

typedef struct ribbon_end {
    float top[4], bottom[4];
    uint32_t color;
} ribbon_end;

WIDE ribbon_end load_end(const ribbon_points *point, size_t lane) {
    ribbon_end end;
    memcpy(end.top, point->top[lane], sizeof end.top);
    memcpy(end.bottom, point->bottom[lane], sizeof end.bottom);
    memcpy(&end.color, &point->colors[lane], sizeof end.color);
    return end;
}

WIDE void put_vertex(char *to, const float place_and_uv[4], uint32_t color) {
    memcpy(to, place_and_uv, 4 * sizeof(float));
    memcpy(to + offsetof(mote_vertex, r), &color, sizeof color);
}

// From the tail to the head.
WIDE char *put_ribbon(char *to, const ribbon_points *points, int quads, size_t lane) {
    ribbon_end behind = load_end(points + quads, lane);
    for (const ribbon_points *point = points + quads; point > points; point--, to += MOTE_QUAD_BYTES) {
        const ribbon_end ahead = load_end(point - 1, lane);
        fetch_ahead(to, MOTE_LINE_BYTES);
        put_vertex(to, behind.top, behind.color);
        put_vertex(to + sizeof(mote_vertex), ahead.top, ahead.color);
        put_vertex(to + 2 * sizeof(mote_vertex), behind.bottom, behind.color);
        put_vertex(to + 3 * sizeof(mote_vertex), ahead.bottom, ahead.color);
        behind = ahead;
    }
    return to;
}

static void write_ribbons(const input *in, int first, int end, mote_vertex_output *output) {
    const int quads = in->program->ribbon.quads;
    _Alignas(MOTE_LINE_BYTES) ribbon_points points[MOST_RIBBON_POINTS];
    mote_vertex staged[4 * (MOST_RIBBON_POINTS - 1)];
    EACH_VECTOR(in_order, first, end) {
        int slot = output->newest_first ? first + (end - 1 - in_order) / WIDTH * WIDTH : in_order;
        wparticle p = load_for_drawing(in, slot, MOTE_EXTRA_FEATURES);
        uint32_t lanes = alive_lanes(&in->pool, slot, end, p.now);
        if (lanes != 0) {
            find_ribbon_points(in, &p, output->paint, points);
        }
        for (int n = 0; n < WIDTH; n++) {
            size_t lane = (size_t)(output->newest_first ? WIDTH - 1 - n : n);
            if ((lanes >> lane & 1) && output->consume) {
                put_ribbon((char *)staged, points, quads, lane);
                output->consume(output->context, staged, (size_t)quads);
            } else if (lanes >> lane & 1) {
                output->next = put_ribbon(output->next, points, quads, lane);
            }
        }
    }
}
