#include "bake/layout.h"

#include <math.h>

int layout_limit(const bake_settings *settings) {
    int limit = settings->max_side > 0 ? settings->max_side : BAKE_MAX_SIDE;
    return settings->power_of_two ? 1 << (int)floor(log2(limit)) : limit;
}

static double side_for(const bake_settings *settings, int cells, int cell_side) {
    double side = (double)cells * (cell_side + settings->padding) - settings->padding;
    return settings->power_of_two ? exp2(ceil(log2(side))) : side;
}

static int divide_up(int count, int parts) {
    return (count + parts - 1) / parts;
}

// For powers of two: the least area, and of equal areas the squarest.
static int columns_of_least_sheet(const bake_plan *plan) {
    const bake_settings *settings = &plan->settings;
    int best = 1;
    double least = INFINITY;
    for (int columns = 1; columns <= plan->frame_count; columns++) {
        double width = side_for(settings, columns, settings->width);
        double height = side_for(settings, divide_up(plan->frame_count, columns), settings->height);
        double cost = width * height + fmax(width, height) / BAKE_MAX_SIDE;
        if (fmax(width, height) <= layout_limit(settings) && cost < least) {
            least = cost;
            best = columns;
        }
    }
    return best;
}

static int columns_of_square_sheet(const bake_plan *plan) {
    const bake_settings *settings = &plan->settings;
    double room = layout_limit(settings) + settings->padding;
    double width = settings->width + settings->padding;
    double height = settings->height + settings->padding;
    double count = plan->frame_count;
    double square = fmax(ceil(sqrt(count * height / width)), ceil(count / fmax(floor(room / height), 1)));
    return (int)fmax(fmin(fmin(square, count), floor(room / width)), 1);
}

bool layout_arrange(bake_plan *plan) {
    const bake_settings *settings = &plan->settings;
    plan->columns = plan->rows = 1;
    if (settings->format == BAKE_SHEET) {
        plan->columns = settings->columns > 0    ? settings->columns
                        : settings->rows > 0     ? divide_up(plan->frame_count, settings->rows)
                        : settings->power_of_two ? columns_of_least_sheet(plan)
                                                 : columns_of_square_sheet(plan);
        plan->rows = settings->rows > 0 ? settings->rows : divide_up(plan->frame_count, plan->columns);
    }
    double width = side_for(settings, plan->columns, settings->width);
    double height = side_for(settings, plan->rows, settings->height);
    if (fmax(width, height) > layout_limit(settings)) {
        return false;
    }
    plan->sheet_width = (int)width;
    plan->sheet_height = (int)height;
    return true;
}

// Even, as every fitted side is.
static int widest_cell(int side, int cells, int padding) {
    return ((side + padding) / cells - padding) / 2 * 2;
}

void layout_fill_sheet(bake_plan *plan) {
    plan->settings.width = widest_cell(plan->sheet_width, plan->columns, plan->settings.padding);
    plan->settings.height = widest_cell(plan->sheet_height, plan->rows, plan->settings.padding);
}

mote_page_rect layout_cell(const bake_plan *plan, int frame) {
    const bake_settings *settings = &plan->settings;
    return (mote_page_rect){frame % plan->columns * (settings->width + settings->padding),
                            frame / plan->columns * (settings->height + settings->padding), settings->width,
                            settings->height};
}
