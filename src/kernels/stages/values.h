// The numbers that follow from a particle's key and age: ranges, ramps and curves.

typedef float chunk_row[MOTE_CHUNK];

// Every ease but the step is f * (linear + f * (square + f * cube)).
typedef struct ease_terms {
    float linear, square, cube;
} ease_terms;

static const ease_terms EASES[] = {
    [MOTE_EASE_LINEAR] = {1, 0, 0},     [MOTE_EASE_STEP] = {0, 0, 0},    [MOTE_EASE_IN] = {0, 1, 0},
    [MOTE_EASE_OUT] = {2, -1, 0},       [MOTE_EASE_SMOOTH] = {0, 3, -2}, [MOTE_EASE_IN_CUBIC] = {0, 0, 1},
    [MOTE_EASE_OUT_CUBIC] = {3, -3, 1},
};

WIDE wf eased(ease_terms terms, wf f) {
    return wf_mul(wf_mul_add(wf_mul_add(f, wf_set(terms.cube), wf_set(terms.square)), f, wf_set(terms.linear)), f);
}

// A uniform range, set up so that a value costs one multiplication of the key and one multiply-add.
typedef struct range_die {
    wi dice;
    wf middle, reach;
} range_die;

WIDE range_die die_for(mote_property property, int value, float min, float max) {
    return (range_die){wi_set(mote_dice(property, value)), wf_set(min * 0.5f + max * 0.5f),
                       wf_set((max - min) * 0x1p-32f)};
}

// The value that 32 random bits stand for.
WIDE wf read_die(range_die die, wi thrown) {
    return wf_mul_add(wf_from_int(thrown), die.reach, die.middle);
}

WIDE wf throw_die(range_die die, wi key) {
    return read_die(die, wi_mul(key, die.dice));
}

// In [0, 1).
WIDE wf throw_unit(wi key, mote_property property, int value) {
    return wf_times(wf_from_int(wi_shift_right(wi_mul(key, wi_set(mote_dice(property, value))), 8)), 0x1p-24f);
}

WIDE void multiply_row(float *out, const float *factors, int count) {
    EACH_VECTOR(i, count) {
        wf_store(out + i, wf_mul(wf_load(out + i), wf_load(factors + i)));
    }
}

// A range or a ramp, times `scale`. A range ends where it starts.
typedef struct ramp_dice {
    range_die start, end;
} ramp_dice;

WIDE ramp_dice dice_for(const mote_scalar *value, mote_property property, float scale) {
    range_die start = die_for(property, 0, value->min * scale, value->max * scale);
    bool ramps = value->form == MOTE_FORM_RAMP;
    return (ramp_dice){start, ramps ? die_for(property, 4, value->end_min * scale, value->end_max * scale) : start};
}

WIDE wf throw_ramp(ramp_dice dice, wi key, wf share) {
    return wf_mix(throw_die(dice.start, key), throw_die(dice.end, key), share);
}

WIDE wf throw_floored_ramp(ramp_dice dice, wf floor, wi key, wf share) {
    return wf_mix(wf_max(throw_die(dice.start, key), floor), wf_max(throw_die(dice.end, key), floor), share);
}

WIDE void draw_range(const mote_chunk *chunk, const mote_scalar *value, mote_property property, float *out) {
    const uint32_t *key = chunk->key;
    wf floor = wf_set(mote_floor_of(value, property)), least = wf_max(wf_set(value->min), floor);
    if (value->min == value->max) {
        EACH_VECTOR(i, chunk->count) {
            wf_store(out + i, least);
        }
        return;
    }
    range_die die = die_for(property, 0, value->min, value->max);
    EACH_VECTOR(i, chunk->count) {
        wf_store(out + i, wf_max(throw_die(die, wi_load(key + i)), floor));
    }
}

// `shares` may be `out`.
WIDE void draw_ramp(const mote_chunk *chunk, const mote_scalar *value, mote_property property, const float *shares,
                    float *out) {
    const uint32_t *key = chunk->key;
    ramp_dice dice = dice_for(value, property, 1);
    wf floor = wf_set(mote_floor_of(value, property));
    EACH_VECTOR(i, chunk->count) {
        wf_store(out + i, throw_floored_ramp(dice, floor, wi_load(key + i), wf_load(shares + i)));
    }
}

// The chunk's progress, or if that needs easing, `spare` filled with the result.
WIDE const float *ease_progress(const mote_chunk *chunk, mote_ease ease, float *spare) {
    if (ease == MOTE_EASE_LINEAR) {
        return chunk->progress;
    }
    EACH_VECTOR(i, chunk->count) {
        wf_store(spare + i, eased(EASES[ease], wf_load(chunk->progress + i)));
    }
    return spare;
}

enum {
    SEGMENTS_A_PASS = 4
};

typedef struct segment {
    float time, pace, value[4], rise[4];
    mote_ease ease;
} segment;

WIDE segment segment_between(const mote_key *from, const mote_key *to, int channels) {
    float length = to->time - from->time;
    segment made = {.time = from->time, .pace = length > 1e-9f ? 1 / length : 0, .ease = from->ease};
    UNROLLED for (int channel = 0; channel < channels; channel++) {
        made.value[channel] = from->value[channel];
        made.rise[channel] = to->value[channel] - from->value[channel];
    }
    return made;
}

// Overwrites the lanes that have reached the segment.
WIDE void follow_segment(const segment *part, wf progress, int channels, wf values[4]) {
    wf since = wf_sub(progress, wf_set(part->time));
    wm before = wf_less(since, wf_set(0));
    wf f = wf_min(wf_times(since, part->pace), wf_set(1));
    f = part->ease == MOTE_EASE_LINEAR ? f : eased(EASES[part->ease], f);
    UNROLLED for (int channel = 0; channel < channels; channel++) {
        wf value = wf_mul_add(f, wf_set(part->rise[channel]), wf_set(part->value[channel]));
        values[channel] = wf_select(before, values[channel], value);
    }
}

// With few keys, going through every segment beats searching lane by lane.
WIDE void follow_curve(const mote_chunk *chunk, const mote_curve *curve, int channels, chunk_row *out) {
    const mote_key *keys = curve->keys;
    int last = curve->count - 1;
    bool jumps_at_end = last == 0 || keys[last - 1].ease == MOTE_EASE_STEP || keys[last - 1].time >= keys[last].time;
    for (int first = 0, total = last + jumps_at_end; first < total; first += SEGMENTS_A_PASS) {
        segment parts[SEGMENTS_A_PASS];
        int count = MOTE_MIN(total - first, SEGMENTS_A_PASS);
        for (int n = 0; n < count; n++) {
            parts[n] = segment_between(&keys[first + n], &keys[MOTE_MIN(first + n + 1, last)], channels);
        }
        EACH_VECTOR(i, chunk->count) {
            wf values[4];
            UNROLLED for (int channel = 0; channel < channels; channel++) {
                values[channel] = first == 0 ? wf_set(parts[0].value[channel]) : wf_load(out[channel] + i);
            }
            for (int n = 0; n < count; n++) {
                follow_segment(&parts[n], wf_load(chunk->progress + i), channels, values);
            }
            UNROLLED for (int channel = 0; channel < channels; channel++) {
                wf_store(out[channel] + i, values[channel]);
            }
        }
    }
}

WIDE void mix_rows(const mote_chunk *chunk, mote_property property, const float *high, float *out) {
    EACH_VECTOR(i, chunk->count) {
        wf place = throw_unit(wi_load(chunk->key + i), property, 0);
        wf_store(out + i, wf_mix(wf_load(out + i), wf_load(high + i), place));
    }
}

static void evaluate_curves(const mote_chunk *chunk, const mote_scalar *value, mote_property property, chunk_row *out) {
    follow_curve(chunk, &value->low, 1, out);
    if (value->form == MOTE_FORM_CURVES) {
        chunk_row high;
        follow_curve(chunk, &value->high, 1, &high);
        mix_rows(chunk, property, high, *out);
    }
}

WIDE void evaluate(const mote_chunk *chunk, const mote_scalar *value, mote_property property, chunk_row *out) {
    if (value->form <= MOTE_FORM_RANGE) {
        draw_range(chunk, value, property, *out);
    } else if (value->form == MOTE_FORM_RAMP) {
        draw_ramp(chunk, value, property, ease_progress(chunk, value->ease, *out), *out);
    } else {
        evaluate_curves(chunk, value, property, out);
    }
}

// The area under an ease from 0 to f.
WIDE wf ease_area(ease_terms terms, wf f) {
    return wf_mul(eased((ease_terms){terms.linear / 2, terms.square / 3, terms.cube / 4}, f), f);
}

static void integrate_curve(const mote_chunk *chunk, const mote_curve *curve, float *out) {
    const mote_key *keys = curve->keys;
    EACH_VECTOR(i, chunk->count) {
        wf_store(out + i, wf_times(wf_min(wf_load(chunk->progress + i), wf_set(keys[0].time)), keys[0].value[0]));
    }
    for (int n = 0; n < curve->count; n++) {
        bool last = n + 1 == curve->count;
        float length = (last ? 1 : keys[n + 1].time) - keys[n].time;
        float rise = last ? 0 : keys[n + 1].value[0] - keys[n].value[0];
        EACH_VECTOR(i, length > 1e-9f ? chunk->count : 0) {
            wf f = wf_clamp(wf_times(wf_sub(wf_load(chunk->progress + i), wf_set(keys[n].time)), 1 / length), 0, 1);
            wf area = wf_mul_add(ease_area(EASES[keys[n].ease], f), wf_set(rise), wf_times(f, keys[n].value[0]));
            wf_store(out + i, wf_mul_add(area, wf_set(length), wf_load(out + i)));
        }
    }
}

// The mean of a value over the life so far.
static void average(const mote_chunk *chunk, const mote_scalar *value, mote_property property, float *out) {
    const float *progress = chunk->progress;
    if (value->form == MOTE_FORM_RAMP) {
        EACH_VECTOR(i, chunk->count) {
            wf f = wf_load(progress + i);
            wf_store(out + i, wf_mul(ease_area(EASES[value->ease], f), wf_reciprocal(f)));
        }
        draw_ramp(chunk, value, property, out, out);
        return;
    }
    integrate_curve(chunk, &value->low, out);
    if (value->form == MOTE_FORM_CURVES) {
        chunk_row high;
        integrate_curve(chunk, &value->high, high);
        mix_rows(chunk, property, high, out);
    }
    EACH_VECTOR(i, chunk->count) {
        wf_store(out + i, wf_mul(wf_load(out + i), wf_reciprocal(wf_load(progress + i))));
    }
}

static void sample(const mote_scalar *value, mote_property property, mote_chunk *chunk) {
    evaluate(chunk, value, property, &chunk->size);
}
