// Drivers and a dissolve's fade, for a block of write_simple.h's particles. Only size, colour and alpha may be driven.
// As there, the work is cut into short loops, so that the processor overlaps several vectors.

enum {
    BLOCK_VECTORS = BLOCK_SLOTS / WIDTH
};

typedef struct simple_block {
    int first, end;
    wf speeds[BLOCK_VECTORS];
    wf alphas[BLOCK_VECTORS];
    wcolor colors[BLOCK_VECTORS];
} simple_block;

WIDE void find_simple_speeds(const input *in, const simple_program *simple, simple_block *block) {
    const mote_pool pool = in->pool;
    const wi now = wi_set((mote_stamp)in->now);
    // A stepped particle's velocity is up to date already.
    const wvec gravity =
        wv_scale(simple->half_gravity, wf_set(has(in, MOTE_INPUT_STEPPED) ? 0 : 2 * MOTE_STEP_SECONDS));
    const int end = block->end;
    wf *speed = block->speeds;
    EACH_VECTOR(slot, block->first, end) {
        const wf steps = wf_from_int(wi_sub(now, load_ints(&pool, MOTE_BIRTH, slot)));
        *speed++ = wv_length(wv_mul_add(gravity, steps, load_pair(&pool, MOTE_VX, slot)));
    }
}

WIDE bool is_last_of_property(const mote_driver_table *table, const mote_baked_driver *driver) {
    return driver + 1 == table->drivers + table->count || driver[1].property != driver->property;
}

// For the size or the alpha.
WIDE void drive_simple_values(const input *in, mote_property property, simple_particle *particles,
                              simple_block *block) {
    const mote_driver_table *table = in->program->drivers;
    const wi now = wi_set((mote_stamp)in->now);
    const int first = block->first, end = block->end;
    EACH_DRIVER(driver, table, property) {
        const bool adds = driver->adds, is_last = is_last_of_property(table, driver);
        const float min = is_last ? driver->min : -MOTE_LARGEST_DRIVEN;
        const float max = is_last ? driver->max : MOTE_LARGEST_DRIVEN;
        const uint32_t *kept = driver->column >= 0 ? mote_driver_cells(&in->pool, driver->column) : NULL;
        for (int slot = first, v = 0; slot < end; slot += WIDTH, v++) {
            const wf output =
                kept ? wf_from_bits(wi_load(kept + slot)) : follow_driver(in, driver, slot, now, block->speeds[v]);
            wf *value = property == MOTE_PROP_SIZE ? &particles[v].turn.x : &block->alphas[v];
            *value = wf_clamp(adds ? wf_add(*value, output) : wf_mul(*value, output), min, max);
        }
    }
}

// Out of MOTE_FIXED_ONE * FIXED_LIFE, as the simple program's paint expects.
WIDE wcolor find_scaled_color(const simple_program *simple, wi key, wf progress) {
    const wbytes fixed = find_fixed_color(simple, key, progress);
    wcolor color;
    UNROLLED for (int n = 0; n < 4; n++) {
        color.channels[n] = wf_from_int(fixed.channels[n]);
    }
    return color;
}

// The commonest driver of a colour multiplies it by a plain blend of two others, which needs no table.
WIDE bool is_two_color_tint(const mote_driver_table *table) {
    const mote_baked_driver *driver = &table->drivers[table->first[MOTE_PROP_COLOR] - 1];
    return is_last_of_property(table, driver) && !driver->adds && driver->column < 0 && driver->spline.linear &&
           driver->spline.segments.count == 1;
}

WIDE void drive_simple_colors(const input *in, const simple_program *simple, const simple_particle *particles,
                              simple_block *block) {
    const float one = MOTE_FIXED_ONE * FIXED_LIFE;
    const mote_driver_table *table = in->program->drivers;
    const uint32_t *keys = mote_ints(&in->pool, MOTE_KEY);
    const wi now = wi_set((mote_stamp)in->now);
    const int first = block->first, end = block->end;
    if (is_two_color_tint(table)) {
        const mote_baked_driver *driver = &table->drivers[table->first[MOTE_PROP_COLOR] - 1];
        const float *line = driver->spline.segments.entries + FIELD_OF(mote_segment, color);
        for (int slot = first, v = 0; slot < end; slot += WIDTH, v++) {
            const wf progress = driver_progress(driver, driver_input(in, driver, slot, now, block->speeds[v]));
            const wcolor color = find_scaled_color(simple, wi_load(keys + slot), particles[v].progress);
            UNROLLED for (int n = 0; n < 4; n++) {
                block->colors[v].channels[n] =
                    wf_mul(color.channels[n], wf_mul_add(progress, wf_set(line[4 + n]), wf_set(line[n])));
            }
        }
        return;
    }
    for (int slot = first, v = 0; slot < end; slot += WIDTH, v++) {
        wcolor color = find_scaled_color(simple, wi_load(keys + slot), particles[v].progress);
        UNROLLED for (int n = 0; n < 4; n++) {
            color.channels[n] = wf_times(color.channels[n], 1 / one);
        }
        EACH_DRIVER(driver, table, MOTE_PROP_COLOR) {
            color = apply_color_driver(in, driver, slot, now, block->speeds[v], color);
        }
        UNROLLED for (int n = 0; n < 4; n++) {
            block->colors[v].channels[n] = wf_times(wf_clamp(color.channels[n], 0, 1), one);
        }
    }
}

WIDE bool drives(const input *in, mote_property property) {
    return has(in, MOTE_HAS_LIVE_DRIVERS) && in->program->drivers->first[property] != 0;
}

// What multiplies the colour's alpha.
WIDE void find_simple_alphas(const input *in, simple_particle *particles, simple_block *block) {
    const mote_baked_value dissolve = in->program->material.dissolve;
    const uint32_t *keys = mote_ints(&in->pool, MOTE_KEY);
    const int first = block->first, end = block->end;
    for (int slot = first, v = 0; slot < end; slot += WIDTH, v++) {
        block->alphas[v] = wf_set(1);
    }
    if (drives(in, MOTE_PROP_ALPHA)) {
        drive_simple_values(in, MOTE_PROP_ALPHA, particles, block);
    }
    if (!has(in, MOTE_INPUT_FADES)) {
        return;
    }
    for (int slot = first, v = 0; slot < end; slot += WIDTH, v++) {
        const wf amount = evaluate(&dissolve, wi_load(keys + slot), particles[v].progress);
        block->alphas[v] = wf_mul(block->alphas[v], wf_sub(wf_set(1), wf_clamp(amount, 0, 1)));
    }
}

OUT_OF_LINE void finish_with_extras(const input *in, const simple_program *simple, int first, int end,
                                    simple_particle *particles) {
    const bool has_colors = drives(in, MOTE_PROP_COLOR);
    const bool has_alphas = drives(in, MOTE_PROP_ALPHA) || has(in, MOTE_INPUT_FADES);
    simple_block block;
    block.first = first;
    block.end = end;
    if (has(in, MOTE_HAS_LIVE_DRIVERS) && in->program->drivers->follows_speed) {
        find_simple_speeds(in, simple, &block);
    } else {
        memset(block.speeds, 0, sizeof block.speeds);
    }
    if (drives(in, MOTE_PROP_SIZE)) {
        drive_simple_values(in, MOTE_PROP_SIZE, particles, &block);
    }
    if (has_colors) {
        drive_simple_colors(in, simple, particles, &block);
    }
    if (has_alphas) {
        find_simple_alphas(in, particles, &block);
    }
    const mote_paint paint = simple->paint;
    const uint32_t *keys = mote_ints(&in->pool, MOTE_KEY);
    for (int slot = first, v = 0; slot < end; slot += WIDTH, v++) {
        simple_particle *p = &particles[v];
        wcolor color = has_colors ? block.colors[v] : find_scaled_color(simple, wi_load(keys + slot), p->progress);
        if (has_alphas) {
            color.channels[3] = wf_mul(color.channels[3], block.alphas[v]);
        }
        p->turn = turn_simply(in, simple, p);
        p->bytes = paint_bytes(&paint, color);
    }
}
