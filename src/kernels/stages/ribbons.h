// Ribbons: a strip behind each particle, through the places where it was at earlier ticks. A vector of ribbons is
// worked out point by point, and then each is written out whole.

enum {
    MOST_RIBBON_POINTS = MOTE_MAX_RIBBON_POINTS + 1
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
    const int quads = ribbon->quads, period = ribbon->period;
    const float longest = ribbon->length;
    int64_t newest = in->now / period, ago = in->now - newest * period;
    wf age = wf_from_int(wi_sub(p->now, load_ints(pool, MOTE_BIRTH, p->slot))), reached = wf_set(0);
    wf length = wf_max(wf_min(wf_set(longest), age), wf_set(1));
    const ptrdiff_t stride = pool->stride;
    const float *ring = mote_history(pool, 0) + p->slot, *last = ring + 2 * stride * (pool->history - 1);
    const float *cells = ring + 2 * stride * (ptrdiff_t)(newest % pool->history);
    line->places[0] = enter_world(in, leave_birth_frames(in, p->slot, find_motion(in, p, false).place));
    line->fractions[0] = reached;
    for (int n = 1; n <= quads; n++, ago += period, cells = cells == ring ? last : cells - 2 * stride) {
        wvec place = enter_world(in, wv_load(cells, cells + stride));
        wf behind = wf_min(wf_set((float)ago), age);
        if (SET_ASIDE((float)ago > longest)) {
            wf part = wf_div(wf_sub(length, reached), wf_sub(behind, reached));
            wvec cut = wv_mul_add(wv_sub(place, line->places[n - 1]), part, line->places[n - 1]);
            place = wv_select(wf_less(length, behind), cut, place);
            behind = wf_min(behind, length);
        }
        line->places[n] = place;
        line->fractions[n] = wf_div(behind, length);
        reached = behind;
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
    if (has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS)) {
        float area = mote_determinant(in->outer);
        half = wf_mul(half, wf_sqrt(wf_abs(wf_times(determinant(birth_frames(in, p->slot)), area))));
        half = area < 0 ? wf_negate(half) : half;
    }
    return half;
}

// What stays the same along each ribbon. Most fade and taper in straight lines, whose ends are then found once.
typedef struct wribbon {
    wf half_width, width_change;
    wcolor color, color_change;
    wvec top_uv, bottom_uv, along_uv;
    bool straight_width, straight_color;
} wribbon;

OUT_OF_LINE void multiply_by_ribbon_color(const input *in, wi key, wf fraction, wcolor *color) {
    wcolor factor = evaluate_color(&in->program->ribbon.color, key, fraction);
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
                 .straight_width = program->width.kind <= MOTE_BAKED_RANDOM_RAMP && !program->width.eased,
                 .straight_color = program->color.kind <= MOTE_BAKED_RANDOM_RAMP && !program->color.eased};
    if (r.straight_width) {
        wf end = wf_mul(r.half_width, evaluate(&program->width, p->key, wf_set(1)));
        r.half_width = wf_mul(r.half_width, evaluate(&program->width, p->key, wf_set(0)));
        r.width_change = wf_sub(end, r.half_width);
    }
    if (r.straight_color) {
        wcolor start = r.color, end = r.color;
        multiply_by_ribbon_color(in, p->key, wf_set(0), &start);
        multiply_by_ribbon_color(in, p->key, wf_set(1), &end);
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
    find_normals(&line, program->quads);
    const wribbon r = begin_ribbons(in, p);
    for (int n = program->quads; n >= 0; n--) {
        wf fraction = line.fractions[n];
        wf half_width = SET_ASIDE(!r.straight_width)
                            ? wf_mul(r.half_width, evaluate_out_of_line(&program->width, p->key, fraction))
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
            multiply_by_ribbon_color(in, p->key, fraction, &curved);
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
    mote_vertex staged[4 * MOTE_MAX_RIBBON_POINTS];
    EACH_VECTOR(in_order, first, end) {
        int slot = output->newest_first ? first + (end - 1 - in_order) / WIDTH * WIDTH : in_order;
        wparticle p = load_particles(in, slot, wi_set((mote_stamp)in->now));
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
