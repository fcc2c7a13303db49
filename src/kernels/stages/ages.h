// Starting on a chunk, and how old its particles are.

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
