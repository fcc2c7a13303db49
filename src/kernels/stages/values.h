// Ages, and the values that follow from a particle's key and age: ranges, ramps, curves and colours.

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

WIDE wf throw_die(range_die die, wi key) {
    return wf_mul_add(wf_from_int(wi_mul(key, die.dice)), die.reach, die.middle);
}

// In [0, 1).
WIDE wf throw_unit(wi key, mote_property property, int value) {
    return wf_times(wf_from_int(wi_shift_right(wi_mul(key, wi_set(mote_dice(property, value))), 8)), 0x1p-24f);
}

WIDE void fill_row(float *out, int count, float number) {
    EACH_VECTOR(i, count) {
        wf_store(out + i, wf_set(number));
    }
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

// It holds for each drawn end.
WIDE wf floor_of(const mote_scalar *value, mote_property property) {
    return wf_set(property == MOTE_PROP_SIZE ? MOTE_MAX(value->floor, 0) : value->floor);
}

WIDE void draw_range(const mote_chunk *chunk, const mote_scalar *value, mote_property property, float *out) {
    const uint32_t *key = chunk->key;
    wf floor = floor_of(value, property), least = wf_max(wf_set(value->min), floor);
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
    wf floor = floor_of(value, property);
    EACH_VECTOR(i, chunk->count) {
        wf from = throw_die(dice.start, wi_load(key + i)), to = throw_die(dice.end, wi_load(key + i));
        wf_store(out + i, wf_mix(wf_max(from, floor), wf_max(to, floor), wf_load(shares + i)));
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

// Each segment in turn overwrites the lanes that have reached it. With few keys that beats searching lane by lane.
WIDE void follow_curve(const mote_chunk *chunk, const mote_curve *curve, int channels, chunk_row *out) {
    const float *progress = chunk->progress;
    const mote_key *keys = curve->keys;
    int last = curve->count - 1;
    for (int channel = 0; channel < channels; channel++) {
        fill_row(out[channel], chunk->count, keys[0].value[channel]);
    }
    for (int n = 0; n <= last; n++) {
        const mote_key from = keys[n], to = keys[MOTE_MIN(n + 1, last)];
        float length = to.time - from.time, pace = length > 1e-9f ? 1 / length : 0;
        bool reached_already = n == 0 || (keys[n - 1].ease != MOTE_EASE_STEP && keys[n - 1].time < from.time);
        if (n == last && reached_already) {
            break;
        }
        EACH_VECTOR(i, chunk->count) {
            wf since = wf_sub(wf_load(progress + i), wf_set(from.time));
            wm before = wf_less(since, wf_set(0));
            wf f = wf_min(wf_times(since, pace), wf_set(1));
            f = from.ease == MOTE_EASE_LINEAR ? f : eased(EASES[from.ease], f);
            UNROLLED for (int channel = 0; channel < channels; channel++) {
                wf value = wf_mul_add(f, wf_set(to.value[channel] - from.value[channel]), wf_set(from.value[channel]));
                wf_store(out[channel] + i, wf_select(before, wf_load(out[channel] + i), value));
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

static void pick_from_palette(mote_chunk *chunk, const mote_curve *palette, mote_property property) {
    EACH_VECTOR(i, chunk->count) {
        uint32_t picks[WIDTH];
        wi_store(picks, wi_truncate(wf_times(throw_unit(wi_load(chunk->key + i), property, 0), (float)palette->count)));
        wf color[4];
        wf_load_rows(color, palette->keys[0].value, picks, sizeof(mote_key) / sizeof(float));
        UNROLLED for (int channel = 0; channel < 4; channel++) {
            wf_store(chunk->color[channel] + i, color[channel]);
        }
    }
}

static void follow_gradients(mote_chunk *chunk, const mote_tone *tone, mote_property property) {
    if (tone->form == MOTE_FORM_CURVES) {
        follow_curve(chunk, &tone->high, 4, chunk->spare);
    }
    follow_curve(chunk, &tone->low, 4, chunk->color);
    for (int channel = 0; tone->form == MOTE_FORM_CURVES && channel < 4; channel++) {
        mix_rows(chunk, property, chunk->spare[channel], chunk->color[channel]);
    }
}

// `halves` has its 16 random bits at the top.
WIDE wf throw_channel(const mote_range *range, int channel, wi halves, bool free) {
    float min = range->min[channel], max = range->max[channel];
    wf drawn = wf_mul_add(wf_from_int(halves), wf_set((max - min) * 0x1p-32f), wf_set(min * 0.5f + max * 0.5f));
    return free ? drawn : wf_clamp(drawn, 0, 1);
}

// Uses the spare rows.
WIDE void evaluate_color(mote_chunk *chunk, const mote_tone *tone, mote_property property, bool overshoot) {
    if (tone->form == MOTE_FORM_PALETTE) {
        pick_from_palette(chunk, &tone->low, property);
        return;
    }
    if (tone->form > MOTE_FORM_RAMP) {
        follow_gradients(chunk, tone, property);
        return;
    }
    const float *shares = tone->form == MOTE_FORM_RAMP ? ease_progress(chunk, tone->ease, chunk->spare[0]) : NULL;
    const mote_range start = tone->start, end = tone->end;
    for (int channel = 0; channel < 4; channel++) {
        bool free = overshoot && channel < 3;
        wi dice = wi_set(mote_color_dice(property, channel));
        EACH_VECTOR(i, chunk->count) {
            wi ends = wh_mul(wi_load(chunk->key + i), dice);
            wf value = throw_channel(&start, channel, wi_shift_left(ends, 16), free);
            if (shares) {
                value = wf_mix(value, throw_channel(&end, channel, ends, free), wf_load(shares + i));
            }
            wf_store(chunk->color[channel] + i, value);
        }
    }
}

static void sample(const mote_scalar *value, mote_property property, mote_chunk *chunk) {
    evaluate(chunk, value, property, &chunk->size);
}

static void sample_color(const mote_tone *value, mote_property property, mote_chunk *chunk) {
    evaluate_color(chunk, value, property, false);
}

WIDE void begin_chunk(mote_chunk *chunk, const mote_scene *scene, int first, int count) {
    chunk->first = first;
    chunk->count = MOTE_MIN(count, MOTE_CHUNK);
    chunk->key = mote_ints(scene->pool, MOTE_KEY) + first;
    chunk->progress = chunk->lived;
}

WIDE float *chunk_floats(const mote_scene *scene, const mote_chunk *chunk, mote_column column) {
    return mote_floats(scene->pool, column) + chunk->first;
}

WIDE uint32_t *chunk_ints(const mote_scene *scene, const mote_chunk *chunk, mote_column column) {
    return mote_ints(scene->pool, column) + chunk->first;
}

static void apply_pace(const mote_scene *scene, mote_chunk *chunk) {
    chunk->progress = chunk->lived;
    evaluate(chunk, &scene->emitter->pace, MOTE_PROP_PACE, &chunk->paced);
    EACH_VECTOR(i, chunk->count) {
        wf_store(chunk->paced + i, wf_clamp(wf_load(chunk->paced + i), 0, 1));
    }
    chunk->progress = chunk->paced;
}

typedef struct wages {
    wf seconds, lived; // the latter as a share of life
} wages;

// For the dead, `lived` may be anything.
WIDE wages ages_of(wi birth, wi life, mote_time when) {
    wf age = wf_from_int(wi_sub(wi_set((mote_stamp)when), birth));
    return (wages){wf_times(age, MOTE_STEP_SECONDS), wf_div(age, wf_from_int(life))};
}

static void load_ages(const mote_scene *scene, mote_chunk *chunk, mote_time when) {
    const mote_stamp *births = chunk_ints(scene, chunk, MOTE_BIRTH), *deaths = chunk_ints(scene, chunk, MOTE_DEATH);
    const uint32_t *spans = mote_pool_has(scene->pool, MOTE_SPAN) ? chunk_ints(scene, chunk, MOTE_SPAN) : NULL;
    EACH_VECTOR(i, chunk->count) {
        wi birth = wi_load(births + i);
        wages ages = ages_of(birth, spans ? wi_load(spans + i) : wi_sub(wi_load(deaths + i), birth), when);
        wf_store(chunk->age + i, ages.seconds);
        wf_store(chunk->lived + i, wf_min(ages.lived, wf_set(1)));
    }
    if (mote_changes_over_life(&scene->emitter->pace)) {
        apply_pace(scene, chunk);
    }
}
