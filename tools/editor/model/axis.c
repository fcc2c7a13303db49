#include "editor/model/axis.h"

#include <math.h>
#include <string.h>

static plot_axis percent_of(const char *name) {
    return (plot_axis){name, "%", 100, 0, 1, 0, 1};
}

static plot_axis driver_axis(const char *input) {
    if (!*input || strcmp(input, "time") == 0) {
        return (plot_axis){"Time", " s", 1, 0, INFINITY, 0, 1};
    }
    bool is_speed = strcmp(input, "speed") == 0;
    return (plot_axis){is_speed ? "Speed, in units/s" : "Parameter", "", 1, is_speed ? 0 : -INFINITY, INFINITY, 0, 1};
}

plot_axis key_axis(const mote_effect *effect, slot at) {
    double duration = emitter_number(effect, at.emitter, MOTE_PROP_DURATION);
    switch (at.property) {
    case MOTE_PROP_RATE:
        return duration > 0 ? (plot_axis){"Time", " s", duration, 0, 1, 0, 1} : percent_of("Duration");
    case MOTE_PROP_RIBBON_WIDTH:
    case MOTE_PROP_RIBBON_COLOR:
        return percent_of("Head to tail");
    case MOTE_PROP_FORM_WIDTH:
        return percent_of("Along the strip");
    case MOTE_PROP_COLOR_MAP:
        return percent_of("The texture's red");
    case MOTE_PROP_DRIVER_CURVE:
    case MOTE_PROP_DRIVER_GRADIENT:
        return driver_axis(slot_value(effect, slot_beside(at, MOTE_PROP_DRIVER_BY)).text);
    default:
        return percent_of("Life");
    }
}

plot_axis value_axis(slot at) {
    mote_property_info info = property_info(at.property);
    return (plot_axis){info.unit, property_suffix(at.property, NAN), 1, (float)info.min, (float)info.max, 0, 1};
}

// A round number that leaves some room above `number`.
static float round_up(float number) {
    static const float digits[] = {1.2f, 1.5f, 2, 2.5f, 3, 4, 5, 6, 8, 10, 12};
    if (number <= 0) {
        return 0;
    }
    float power = powf(10, floorf(log10f(number)));
    size_t digit = 0;
    while (digits[digit] * power < number * 1.05f) {
        digit++;
    }
    return digits[digit] * power;
}

void axis_fit(plot_axis *self, float least, float most, float usual) {
    bool is_short = self->max - self->min <= 1;
    bool is_flat = least == 0 && most == 0;
    self->low = is_short ? self->min : fmaxf(is_flat ? -usual : -round_up(-least), self->min);
    self->high = is_short ? self->max : fminf(is_flat ? usual : round_up(most), self->max);
}

float axis_fraction(const plot_axis *self, float number) {
    return (number - self->low) / (self->high - self->low);
}

float axis_number_at(const plot_axis *self, float fraction, float points) {
    double span = (double)self->high - self->low;
    double grain = pow(10, ceil(log10(span / fmax(points, 1))));
    double number = round((self->low + fraction * span) / grain) * grain + 0.0;
    return (float)fmin(fmax(number, self->min), self->max);
}

double axis_tick(const plot_axis *self, float most) {
    double least = ((double)self->high - self->low) * self->scale / fmax(most, 1);
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
