// Drivers: curves over time, a parameter or speed, which multiply or add to a value once it has been sampled.

WIDE wf emitter_time(const input *in, int slot, wi now) {
    const mote_driver_inputs *inputs = &in->driver_inputs;
    wi start = mote_pool_has(&in->pool, MOTE_START) ? load_ints(&in->pool, MOTE_START, slot) : wi_set(inputs->start);
    wi steps = wi_sub(now, start);
    steps = wi_and(steps, wi_from_mask(wi_greater(steps, wi_set(0))));
    if (inputs->cycle > 0) {
        wi cycles = wi_truncate(wf_min(wf_div(wf_from_int(steps), wf_set((float)inputs->cycle)), wf_set(0x1p30f)));
        steps = wi_sub(steps, wi_mul(cycles, wi_set((uint32_t)inputs->cycle)));
    }
    return wf_mul_add(wf_from_int(steps), wf_set(MOTE_STEP_SECONDS), wf_set(inputs->seconds));
}

WIDE wf driver_input(const input *in, const mote_baked_driver *driver, int slot, wi now, wf speed) {
    if (driver->by == MOTE_BY_PARAMETER) {
        return wf_set(in->driver_inputs.parameters[driver - in->program->drivers->drivers]);
    }
    return driver->by == MOTE_BY_SPEED ? speed : emitter_time(in, slot, now);
}

// Dividing, as the keys were, lands an input that equals a key exactly on it.
WIDE wf driver_progress(const mote_baked_driver *driver, wf given) {
    return wf_clamp(wf_div(wf_sub(given, wf_set(driver->start)), wf_set(driver->span)), 0, 1);
}

WIDE wi driver_cell(const mote_baked_driver *driver, wf given) {
    if (!driver->is_color) {
        return wi_bits(follow_curve(&driver->spline, driver_progress(driver, given)));
    }
    const wcolor color = clamp_color(follow_gradient(&driver->spline, driver_progress(driver, given)));
    wi packed = wi_set(0);
    UNROLLED for (int n = 0; n < 4; n++) {
        packed = wi_or(packed, wi_shift_left(wi_round_byte(wf_times(color.channels[n], 255)), 8 * n));
    }
    return packed;
}

OUT_OF_LINE void keep_driver_outputs(const input *in, int slot, wi birth, wf speed) {
    const mote_driver_table *table = in->program->drivers;
    for (const mote_baked_driver *driver = table->drivers; driver < table->drivers + table->count; driver++) {
        if (driver->column >= 0) {
            wi_store(mote_driver_cells(&in->pool, driver->column) + slot,
                     driver_cell(driver, driver_input(in, driver, slot, birth, speed)));
        }
    }
}

WIDE wf follow_driver(const input *in, const mote_baked_driver *driver, int slot, wi now, wf speed) {
    return follow_curve(&driver->spline, driver_progress(driver, driver_input(in, driver, slot, now, speed)));
}

WIDE wf apply_driver(const input *in, const mote_baked_driver *driver, int slot, wi now, wf speed, wf value) {
    wf output = driver->column >= 0 ? wf_from_bits(wi_load(mote_driver_cells(&in->pool, driver->column) + slot))
                                    : follow_driver(in, driver, slot, now, speed);
    return wf_clamp(driver->adds ? wf_add(value, output) : wf_mul(value, output), -MOTE_LARGEST_DRIVEN,
                    MOTE_LARGEST_DRIVEN);
}

WIDE wcolor apply_color_driver(const input *in, const mote_baked_driver *driver, int slot, wi now, wf speed,
                               wcolor color) {
    const wcolor output =
        driver->column >= 0
            ? unpack_color(wi_load(mote_driver_cells(&in->pool, driver->column) + slot))
            : follow_gradient(&driver->spline, driver_progress(driver, driver_input(in, driver, slot, now, speed)));
    UNROLLED for (int n = 0; n < 4; n++) {
        if (!driver->adds) {
            color.channels[n] = wf_mul(color.channels[n], output.channels[n]);
        } else if (n < 3) {
            color.channels[n] = wf_mul_add(output.channels[n], output.channels[3], color.channels[n]);
        }
    }
    return color;
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `driver`
#define EACH_DRIVER(driver, table, driven)                                                                             \
    for (const mote_baked_driver *driver = (table)->drivers + (table)->first[driven] - 1;                              \
         driver < (table)->drivers + (table)->count && driver->property == (driven); driver++)
// NOLINTEND(bugprone-macro-parentheses)

OUT_OF_LINE wf apply_drivers(const input *in, int slot, wi now, wf speed, mote_property property, int item, wf value) {
    const mote_driver_table *table = in->program->drivers;
    const mote_baked_driver *first = &table->drivers[table->first[property] - 1];
    EACH_DRIVER(driver, table, property) {
        value = driver->item == item ? apply_driver(in, driver, slot, now, speed, value) : value;
    }
    return wf_clamp(value, first->min, first->max);
}

OUT_OF_LINE void apply_color_drivers(const input *in, int slot, wi now, wf speed, mote_property property,
                                     wcolor *color) {
    wcolor driven = *color;
    EACH_DRIVER(driver, in->program->drivers, property) {
        driven = apply_color_driver(in, driver, slot, now, speed, driven);
    }
    *color = clamp_color(driven);
}

WIDE bool is_driven(const input *in, const wparticle *p, mote_property property) {
    return uses(p, MOTE_HAS_DRIVERS | MOTE_HAS_LIVE_DRIVERS) && in->program->drivers->first[property] != 0;
}

WIDE wf drive_item(const input *in, const wparticle *p, mote_property property, int item, wf value) {
    return is_driven(in, p, property) ? apply_drivers(in, p->slot, p->now, p->speed, property, item, value) : value;
}

WIDE wf drive(const input *in, const wparticle *p, mote_property property, wf value) {
    return drive_item(in, p, property, 0, value);
}

WIDE wvec drive_pair(const input *in, const wparticle *p, mote_property x, mote_property y, wvec value) {
    return (wvec){drive(in, p, x, value.x), drive(in, p, y, value.y)};
}

WIDE wcolor drive_color(const input *in, const wparticle *p, mote_property property, wcolor color) {
    if (!is_driven(in, p, property)) {
        return color;
    }
    // A copy, so that the other path can keep its own in registers.
    wcolor driven = color;
    apply_color_drivers(in, p->slot, p->now, p->speed, property, &driven);
    return driven;
}

// The sampled value of a property that seldom changes with age, after its drivers.
WIDE wf value_of(const input *in, const wparticle *p, const mote_baked_value *baked, mote_property property) {
    return drive(in, p, property, evaluate_steady(baked, p->key, p->progress));
}

WIDE bool needs_speed(const input *in, const wparticle *p) {
    return uses(p, MOTE_HAS_LIVE_DRIVERS) && in->program->drivers->follows_speed;
}

WIDE void note_speed(const input *in, wparticle *p, wvec velocity) {
    if (needs_speed(in, p)) {
        p->speed = wv_length(velocity);
    }
}
