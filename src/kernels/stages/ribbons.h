// Ribbons: a strip behind each particle, through the places where it was at earlier ticks. A vector of ribbons is
// worked out point by point, and then each is written out whole.

enum {
    MOST_RIBBON_POINTS = MOTE_MAX_RIBBON_POINTS + 1
};

// From the head.
typedef struct wpolyline {
    wvec places[MOST_RIBBON_POINTS], normals[MOST_RIBBON_POINTS];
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
    int64_t newest = in->now / ribbon->period, ago = in->now - newest * ribbon->period;
    int point = (int)(newest % pool->history);
    wf age = wf_from_int(wi_sub(p->now, load_ints(pool, MOTE_BIRTH, p->slot))), reached = wf_set(0);
    wf length = wf_max(wf_min(wf_set(ribbon->length), age), wf_set(1));
    const float *history = mote_history(pool, 0) + p->slot;
    line->places[0] = enter_world(in, leave_birth_frames(in, p->slot, find_motion(in, p, false).place));
    line->fractions[0] = reached;
    for (int n = 1; n <= ribbon->quads; n++, ago += ribbon->period, point = (point == 0 ? pool->history : point) - 1) {
        const float *cells = history + (ptrdiff_t)2 * point * pool->stride;
        wvec place = enter_world(in, wv_load(cells, cells + pool->stride));
        wf behind = wf_min(wf_set((float)ago), age);
        if ((float)ago > ribbon->length) {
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

// To the left of the way that the particle went. A point that coincides with its neighbours takes the normal of the
// one before, or is left at 0. So is the head, to which the newest point may be too close to give a direction.
WIDE void find_normals(wpolyline *line, int last) {
    wvec normal = line->normals[0] = wv_set(0, 0);
    for (int n = 1; n <= last; n++) {
        wvec way = wv_sub(line->places[n - 1], line->places[MOTE_MIN(n + 1, last)]);
        normal = line->normals[n] = wv_unit((wvec){wf_negate(way.y), way.x}, wv_length(way), 1e-18f, normal);
    }
}

WIDE wf ribbon_half_widths(const input *in, const wparticle *p, wi frame) {
    wf box[4];
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, left), box);
    wf half = wf_times(wf_mul(find_size(in, p), box[3]), 0.5f);
    if (has(in, MOTE_INPUT_POSED | MOTE_INPUT_OUTER_TURNS)) {
        float area = mote_determinant(&in->outer);
        half = wf_mul(half, wf_sqrt(wf_abs(wf_times(determinant(birth_frames(in, p->slot)), area))));
        half = area < 0 ? wf_negate(half) : half;
    }
    return half;
}

WIDE void find_ribbon_points(const input *in, const wparticle *p, const mote_paint *paint, ribbon_points *points) {
    const mote_ribbon_program *ribbon = &in->program->ribbon;
    wpolyline line;
    trace_ribbons(in, p, &line);
    find_normals(&line, ribbon->quads);

    const wi frame = find_frames(in, p);
    const wf half_width = ribbon_half_widths(in, p, frame);
    const wcolor head = clamp_color(find_color(in, p));
    wf uv[4], other[4];
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, u0), uv);
    look_up_frames(&in->frames->frames, frame, FIELD_OF(mote_sprite_frame, top_right_u), other);
    const wvec top_uv = {uv[0], uv[1]}, bottom_uv = {other[2], other[3]};
    const wvec along_uv = wv_sub((wvec){other[0], other[1]}, top_uv);

    wvec normal = wv_set(0, 0);
    for (int n = ribbon->quads; n >= 0; n--) {
        wf fraction = line.fractions[n];
        normal = wv_select(wf_less(wf_set(0), manhattan_length(line.normals[n])), line.normals[n], normal);
        wvec side = wv_scale(normal, wf_mul(half_width, evaluate(&ribbon->width, p->key, fraction)));
        wvec shift = wv_scale(along_uv, ribbon->stretches ? wf_sub(wf_set(1), fraction) : wf_set(0.5f));
        wvec top = wv_add(line.places[n], side), bottom = wv_sub(line.places[n], side);
        wf_store_rows((char *)points[n].top, sizeof points->top[0], ALL_LANES,
                      (wf[]){top.x, top.y, wf_add(top_uv.x, shift.x), wf_add(top_uv.y, shift.y)});
        wf_store_rows((char *)points[n].bottom, sizeof points->bottom[0], ALL_LANES,
                      (wf[]){bottom.x, bottom.y, wf_add(bottom_uv.x, shift.x), wf_add(bottom_uv.y, shift.y)});
        wcolor color = evaluate_color(&ribbon->color, p->key, fraction);
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            color.channels[channel] = wf_mul(color.channels[channel], head.channels[channel]);
        }
        wf_store(points[n].colors, pack_color(paint_bytes(paint, color)));
    }
}

WIDE void put_vertex(char *to, const float place_and_uv[4], const float *color) {
    memcpy(to, place_and_uv, 4 * sizeof(float));
    memcpy(to + offsetof(mote_vertex, r), color, sizeof *color);
}

// From the tail to the head.
WIDE char *put_ribbon(char *to, const ribbon_points *points, int quads, int lane) {
    for (const ribbon_points *point = points + quads; point > points; point--, to += MOTE_QUAD_BYTES) {
        put_vertex(to, point[0].top[lane], &point[0].colors[lane]);
        put_vertex(to + sizeof(mote_vertex), point[-1].top[lane], &point[-1].colors[lane]);
        put_vertex(to + 2 * sizeof(mote_vertex), point[0].bottom[lane], &point[0].colors[lane]);
        put_vertex(to + 3 * sizeof(mote_vertex), point[-1].bottom[lane], &point[-1].colors[lane]);
    }
    return to;
}

static void write_ribbons(const input *in, int first, int end, mote_vertex_output *output) {
    const int quads = in->program->ribbon.quads;
    _Alignas(MOTE_LINE_BYTES) ribbon_points points[MOST_RIBBON_POINTS];
    mote_vertex staged[4 * MOTE_MAX_RIBBON_POINTS];
    for (vector_order at = order_vectors(output, first, end); at.left > 0; at.left--, at.slot += at.step) {
        wparticle p = load_particles(in, at.slot, wi_set((mote_stamp)in->now));
        uint32_t lanes = alive_lanes(&in->pool, at.slot, end, p.now);
        if (lanes != 0) {
            find_ribbon_points(in, &p, &output->paint, points);
        }
        for (int n = 0; n < WIDTH; n++) {
            int lane = output->newest_first ? WIDTH - 1 - n : n;
            if ((lanes >> lane & 1) && output->consume) {
                put_ribbon((char *)staged, points, quads, lane);
                output->consume(output->context, staged, (size_t)quads);
            } else if (lanes >> lane & 1) {
                output->next = put_ribbon(output->next, points, quads, lane);
            }
        }
    }
}
