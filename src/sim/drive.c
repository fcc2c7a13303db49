#include "sim/drive.h"

#include "sim/copies.h"
#include "sim/schedule.h"
#include "sim/sleep.h"

// Differences of stamps stay clear of wrapping below this.
#define LONGEST_SPAN ((mote_time)1 << 30)

mote_parameter_value *mote_instance_parameter(const mote_instance *instance, uint64_t name) {
    mote_parameter_value *values = mote_parameters_of(instance).items;
    for (uint32_t n = 0; n < mote_parameters_of(instance).count; n++) {
        if (values[n].name == name) {
            return &values[n];
        }
    }
    return NULL;
}

bool mote_instance_take_parameters(mote_world *world, mote_instance *instance, const mote_effect *effect) {
    if (effect->parameter_count == 0 && !instance->inputs) {
        return true;
    }
    const int count = effect->parameter_count;
    mote_buffer taken = {0};
    if (!mote_instance_inputs(world, instance) ||
        (count > 0 && !mote_buffer_reserve(&world->recycler, &taken, (size_t)count * sizeof(mote_parameter_value)))) {
        return false;
    }
    for (int n = 0; n < count; n++) {
        const mote_parameter_value fresh = {mote_hash_name(effect->parameters[n].name), effect->parameters[n].initial,
                                            false};
        const mote_parameter_value *old = mote_instance_parameter(instance, fresh.name);
        ((mote_parameter_value *)taken.items)[taken.count++] = old && old->is_set ? *old : fresh;
    }
    mote_buffer_release(&world->recycler, &instance->inputs->parameters);
    instance->inputs->parameters = taken;
    return true;
}

// Estimates cover all that a driver can give, so the instance stays steady.
bool mote_set_parameter(mote_world *world, mote_id id, const char *name, float value) {
    mote_instance *instance = mote_world_adjust(world, id);
    mote_parameter_value *parameter = instance && name ? mote_instance_parameter(instance, mote_hash_name(name)) : NULL;
    if (!parameter || !isfinite(value)) {
        return false;
    }
    parameter->is_set = true;
    if (parameter->value == value || !instance->started) {
        parameter->value = value;
        return true;
    }
    mote_instance_wake(world, instance);
    parameter->value = value;
    instance->diverged = true;
    for (mote_track *track = instance->tracks; track < instance->tracks + instance->track_count; track++) {
        if (mote_is_driven(track->emitter, MOTE_PROP_RATE)) {
            mote_copies_refresh(instance, track);
            mote_schedule_follow_rate(instance, track);
            instance->next_work = instance->next_birth = 0;
        }
    }
    return true;
}

static float parameter_for(const mote_instance *instance, const mote_baked_driver *driver) {
    const mote_parameter_value *found =
        driver->by == MOTE_BY_PARAMETER ? mote_instance_parameter(instance, driver->parameter) : NULL;
    return found ? found->value : 0;
}

void mote_set_driver_inputs(mote_driver_inputs *inputs, const mote_instance *instance, const mote_track *track) {
    const mote_driver_table *table = track->emitter->program.drivers;
    const mote_time start = mote_schedule_cycle_start(track, instance->tick), cycle = mote_schedule_loop_length(track);
    const mote_time near = MOTE_MIN(MOTE_MAX(start, instance->tick - LONGEST_SPAN), instance->tick + LONGEST_SPAN);
    inputs->start = (mote_stamp)near;
    inputs->seconds =
        mote_pool_has(&track->pool, MOTE_START) ? 0 : (float)MOTE_MAX(near - start, 0) * MOTE_STEP_SECONDS;
    inputs->cycle = cycle <= LONGEST_SPAN ? (int32_t)cycle : 0;
    for (int n = 0; n < table->count; n++) {
        inputs->parameters[n] = parameter_for(instance, &table->drivers[n]);
    }
}

float mote_emitter_seconds(const mote_track *track, mote_time time) {
    return (float)MOTE_MAX(time - mote_schedule_cycle_start(track, time), 0) * MOTE_STEP_SECONDS;
}

float mote_particle_seconds(const mote_instance *instance, const mote_track *track, int slot, mote_time time) {
    if (!mote_pool_has(&track->pool, MOTE_START)) {
        return mote_emitter_seconds(track, time);
    }
    const mote_time since = time - mote_time_of(instance, mote_ints(&track->pool, MOTE_START)[slot]);
    return (float)(MOTE_MAX(since, 0) % mote_schedule_loop_length(track)) * MOTE_STEP_SECONDS;
}

float mote_drive_emitter(const mote_instance *instance, const mote_track *track, mote_property property, int item,
                         float seconds, float value) {
    if (!mote_is_driven(track->emitter, property)) {
        return value;
    }
    const mote_driver_table *table = track->emitter->program.drivers;
    const mote_baked_driver *first = &table->drivers[table->first[property] - 1];
    for (const mote_baked_driver *driver = first;
         driver < table->drivers + table->count && driver->property == property; driver++) {
        if (driver->item == item) {
            float output =
                mote_driver_output(driver, driver->by == MOTE_BY_TIME ? seconds : parameter_for(instance, driver));
            value =
                mote_clamp(driver->adds ? value + output : value * output, -MOTE_LARGEST_DRIVEN, MOTE_LARGEST_DRIVEN);
        }
    }
    return mote_clamp(value, first->min, first->max);
}

static float input_at_birth(const mote_instance *instance, const mote_track *track, const mote_baked_driver *driver,
                            int slot) {
    const mote_pool *pool = &track->pool;
    if (driver->by == MOTE_BY_SPEED) {
        return mote_length((mote_vec){mote_floats(pool, MOTE_VX)[slot], mote_floats(pool, MOTE_VY)[slot]});
    }
    return driver->by == MOTE_BY_TIME
               ? mote_particle_seconds(instance, track, slot, mote_time_of(instance, mote_ints(pool, MOTE_BIRTH)[slot]))
               : parameter_for(instance, driver);
}

void mote_fill_driver_columns(const mote_instance *instance, const mote_track *track) {
    const mote_driver_table *table = track->emitter->program.drivers;
    const mote_pool *pool = &track->pool;
    for (const mote_baked_driver *driver = table->drivers; driver < table->drivers + table->count; driver++) {
        for (int slot = pool->head; driver->column >= 0 && slot < pool->tail; slot++) {
            mote_driver_cells(pool, driver->column)[slot] =
                mote_driver_cell(driver, input_at_birth(instance, track, driver, slot));
        }
    }
}
