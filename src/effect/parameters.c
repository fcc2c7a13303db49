#include "effect/parameters.h"

#include "base/memory.h"
#include "base/report.h"
#include "effect/drivers.h"
#include "effect/emitter.h"

#include <stdio.h>
#include <string.h>

int mote_find_parameter(const mote_effect *effect, const char *name) {
    for (int n = 0; n < effect->parameter_count; n++) {
        if (strcmp(effect->parameters[n].name, name) == 0) {
            return n;
        }
    }
    return -1;
}

static bool append(mote_effect *effect, const mote_effect_parameter *parameter, mote_report *report) {
    if (effect->parameter_count == MOTE_MAX_PARAMETERS) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "an effect is limited to %d parameters, nested ones included",
                         MOTE_MAX_PARAMETERS);
    }
    size_t capacity = (size_t)effect->parameter_count;
    if (!mote_reserve(&effect->allocator, &effect->parameters, &capacity, capacity + 1, sizeof *parameter)) {
        return mote_fail_memory(report);
    }
    effect->parameters[effect->parameter_count++] = *parameter;
    return true;
}

bool mote_put_parameter(mote_effect *effect, const mote_parameter *parameter, const char *label, mote_report *report) {
    const char *name = parameter->name ? parameter->name : "";
    if (mote_driver_input_of(name) != MOTE_BY_PARAMETER) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: it needs a name other than \"time\" or \"speed\"", label);
    }
    if (strlen(name) > MOTE_MAX_NAME_BYTES) {
        return mote_fail(report, MOTE_ERROR_LIMIT, "%s: the name is past the limit of %d bytes", label,
                         MOTE_MAX_NAME_BYTES);
    }
    if (!isfinite(parameter->initial) || !isfinite(parameter->min) || !isfinite(parameter->max)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: a number is not finite", label);
    }
    mote_effect_parameter made = {.initial = parameter->initial + 0.0F,
                                  .min = parameter->min + 0.0F,
                                  .max = parameter->min == 0 && parameter->max == 0 ? 1 : parameter->max + 0.0F};
    if (made.min >= made.max) {
        return mote_fail(report, MOTE_ERROR_INVALID, "%s: min must be less than max", label);
    }
    memcpy(made.name, name, strlen(name) + 1);
    int index = mote_find_parameter(effect, name);
    if (index >= 0) {
        effect->parameters[index] = made;
    }
    return index >= 0 || append(effect, &made, report);
}

static bool follows(const mote_emitter *emitter, const char *name) {
    for (int n = 0; n < emitter->drivers.count; n++) {
        if (strcmp(((const mote_driver *)emitter->drivers.items)[n].by, name) == 0) {
            return true;
        }
    }
    return false;
}

bool mote_adopt_parameters(mote_effect *effect, const mote_effect *source, const mote_emitter *follower,
                           mote_report *report) {
    bool ok = true;
    for (int n = 0; ok && n < source->parameter_count; n++) {
        const mote_effect_parameter *parameter = &source->parameters[n];
        ok = mote_find_parameter(effect, parameter->name) >= 0 || (follower && !follows(follower, parameter->name)) ||
             append(effect, parameter, report);
    }
    return ok;
}

bool mote_check_driver_input(const mote_effect *effect, const char *by, const char *label, mote_report *report) {
    return mote_driver_input_of(by) != MOTE_BY_PARAMETER ||
           mote_find_parameter(mote_effect_flattened(effect), by) >= 0 ||
           mote_fail(report, MOTE_ERROR_INVALID,
                     "%s: no parameter is named \"%.200s\"; use \"time\", \"speed\" or one of \"parameters\"", label,
                     by);
}

bool mote_check_parameters(const mote_effect *effect, mote_report *report) {
    bool ok = true;
    for (int e = 0; e < effect->emitter_count; e++) {
        const mote_list *drivers = &effect->emitters[e]->drivers;
        for (int n = 0; ok && n < drivers->count; n++) {
            char label[64];
            snprintf(label, sizeof label, "emitters[%d].drivers[%d].by", e, n);
            ok = mote_check_driver_input(effect, ((const mote_driver *)drivers->items)[n].by, label, report);
        }
    }
    return ok;
}

bool mote_effect_get_parameter(const mote_effect *effect, int index, mote_parameter *parameter, size_t size) {
    if (!effect || index < 0 || index >= effect->parameter_count) {
        return false;
    }
    const mote_effect_parameter *kept = &effect->parameters[index];
    const mote_parameter whole = {.name = kept->name, .initial = kept->initial, .min = kept->min, .max = kept->max};
    mote_write_sized(parameter, size, &whole, sizeof whole);
    return true;
}

bool mote_effect_set_parameter(mote_effect *effect, const mote_parameter *parameter, mote_report *report) {
    mote_report_reset(report);
    mote_parameter whole;
    if (!effect || !mote_read_sized(&whole, sizeof whole, parameter)) {
        return mote_fail(report, MOTE_ERROR_INVALID, "it needs an effect, and a parameter whose size is set");
    }
    mote_effect *copy = mote_effect_copy(effect);
    return mote_effect_commit(effect, copy, copy && mote_put_parameter(copy, &whole, "parameter", report), report);
}

bool mote_effect_remove_parameter(mote_effect *effect, const char *name, mote_report *report) {
    mote_report_reset(report);
    int index = effect && name ? mote_find_parameter(effect, name) : -1;
    if (index < 0) {
        return mote_fail(report, MOTE_ERROR_INVALID, "the effect has no parameter \"%.200s\"", name ? name : "");
    }
    mote_effect *copy = mote_effect_copy(effect);
    if (copy) {
        copy->parameter_count--;
        memmove(copy->parameters + index, copy->parameters + index + 1,
                (size_t)(copy->parameter_count - index) * sizeof *copy->parameters);
    }
    return mote_effect_commit(effect, copy, true, report);
}
