#include "sim/sweep.h"

#include <float.h>

mote_solid mote_solid_of(const mote_obstacle *obstacle) {
    return (mote_solid){
        .centre = {obstacle->x, obstacle->y},
        .axis = mote_direction(obstacle->rotation),
        .half = {fabsf(obstacle->width) / 2, obstacle->type == MOTE_COLLIDER_BOX ? fabsf(obstacle->height) / 2 : 0},
        .radius = fabsf(obstacle->radius),
        .round = obstacle->type == MOTE_COLLIDER_CIRCLE,
        .kill = obstacle->kill};
}

static bool offer(mote_contact *contact, float fraction, mote_vec normal, bool kill) {
    if (!(fraction < contact->fraction)) {
        return false;
    }
    *contact = (mote_contact){MOTE_MAX(fraction, 0), normal, kill};
    return true;
}

static bool sweep_circle(const mote_solid *solid, const mote_ray *ray, mote_contact *contact) {
    mote_vec start = mote_sub(ray->start, solid->centre);
    float distance = mote_length(start), reach = solid->radius + ray->margin;
    if (distance < solid->radius - ray->margin / 2) {
        return solid->kill && offer(contact, 0, (mote_vec){0, 1}, true);
    }
    // Doubles, because a large circle makes these nearly cancel.
    double approach = -((double)start.x * (double)ray->move.x + (double)start.y * (double)ray->move.y);
    double gap = ((double)distance - (double)reach) * ((double)distance + (double)reach);
    double root = approach * approach - (double)mote_dot(ray->move, ray->move) * gap;
    if (approach <= 0 || root < 0) {
        return false;
    }
    float fraction = gap > 0 ? (float)(gap / (approach + sqrt(root))) : 0;
    return offer(contact, fraction, mote_normalize(mote_add(start, mote_times(ray->move, fraction))), solid->kill);
}

// One face of a box. `nearest` is how close to it a point may start and still count as in front.
static bool sweep_face(const mote_solid *solid, const mote_ray *ray, mote_vec normal, mote_vec half, float nearest,
                       mote_contact *contact) {
    mote_vec start = mote_sub(ray->start, solid->centre);
    float height = mote_dot(start, normal) - half.y, fall = -mote_dot(ray->move, normal);
    if (height < nearest || fall <= 0 || height - fall >= ray->margin) {
        return false;
    }
    float fraction = MOTE_MAX(height - ray->margin, 0) / fall, crossing = MOTE_MAX(height, 0) / fall;
    float side = mote_cross(normal, start), drift = mote_cross(normal, ray->move);
    // A path that slips past the edge of the margin may still cross the face itself.
    bool meets = fabsf(side + drift * fraction) <= half.x ||
                 (crossing <= 1 && fabsf(side + drift * crossing) <= half.x + ray->margin / 2);
    return meets && offer(contact, fraction, normal, solid->kill);
}

static bool sweep_box(const mote_solid *solid, const mote_ray *ray, mote_contact *contact) {
    mote_vec right = solid->axis, up = {-right.y, right.x}, start = mote_sub(ray->start, solid->centre);
    if (solid->kill && fabsf(mote_dot(start, right)) < solid->half.x && fabsf(mote_dot(start, up)) < solid->half.y) {
        return offer(contact, 0, up, true);
    }
    bool line = solid->half.y == 0;
    float inside = -ray->margin / 2;
    bool hit = sweep_face(solid, ray, up, solid->half, line ? -ray->line_tolerance : inside, contact);
    hit |=
        sweep_face(solid, ray, mote_times(up, -1), solid->half, line ? ray->line_tolerance + FLT_MIN : inside, contact);
    if (!line) {
        mote_vec turned = {solid->half.y, solid->half.x};
        hit |= sweep_face(solid, ray, right, turned, inside, contact);
        hit |= sweep_face(solid, ray, mote_times(right, -1), turned, inside, contact);
    }
    return hit;
}

bool mote_sweep_solid(const mote_solid *solid, const mote_ray *ray, mote_contact *contact) {
    return solid->round ? sweep_circle(solid, ray, contact) : sweep_box(solid, ray, contact);
}

// A ray along one axis of the grid, in tiles.
typedef struct grid_axis {
    double start, move, margin;
    int count, cell, way;
} grid_axis;

static grid_axis axis_of(float start, float move, float margin, float origin, float tile, int count) {
    double size = (double)tile;
    return (grid_axis){((double)start - (double)origin) / size,
                       (double)move / size,
                       (double)margin / size,
                       count,
                       0,
                       move > 0 ? 1 : -1};
}

// Narrows the fractions to where the ray is within half a tile of the grid.
static void clip(const grid_axis *axis, double *first, double *last) {
    double low = -0.5 - axis->start, high = axis->count + 0.5 - axis->start;
    if (axis->move == 0) {
        *last = low > 0 || high < 0 ? -1 : *last;
        return;
    }
    *first = MOTE_MAX(*first, (axis->move > 0 ? low : high) / axis->move);
    *last = MOTE_MIN(*last, (axis->move > 0 ? high : low) / axis->move);
}

// When the ray reaches the next cell along this axis; more than `last` if it does not come within a margin of it.
static double next_crossing(const grid_axis *axis, double last) {
    if (axis->move == 0) {
        return INFINITY;
    }
    double crossing = (axis->cell + (axis->way > 0) - axis->start) / axis->move;
    return crossing - axis->margin / fabs(axis->move) <= last ? crossing : (double)INFINITY;
}

static bool is_solid(const mote_tile_grid *grid, int column, int row) {
    return column >= 0 && row >= 0 && column < grid->columns && row < grid->rows &&
           grid->tiles[(size_t)row * (size_t)grid->columns + (size_t)column] != 0;
}

// Walks the cells that the ray crosses. Only a step from an empty cell into a solid one is a hit, so seams do not
// exist.
bool mote_sweep_grid(const mote_tile_grid *grid, const mote_ray *ray, mote_contact *contact) {
    grid_axis axes[2] = {axis_of(ray->start.x, ray->move.x, ray->margin, grid->x, grid->tile_width, grid->columns),
                         axis_of(ray->start.y, ray->move.y, ray->margin, grid->y, grid->tile_height, grid->rows)};
    double first = 0, last = 1;
    clip(&axes[0], &first, &last);
    clip(&axes[1], &first, &last);
    if (!(first <= last)) {
        return false;
    }
    for (int n = 0; n < 2; n++) {
        double cell = floor(axes[n].start + axes[n].move * first);
        axes[n].cell = cell >= 0 ? (int)MOTE_MIN(cell, axes[n].count) : -1;
    }
    for (;;) {
        double crossings[2] = {next_crossing(&axes[0], last), next_crossing(&axes[1], last)};
        int n = crossings[1] < crossings[0];
        grid_axis *axis = &axes[n];
        if (isinf(crossings[n]) || axis->cell < -1 || axis->cell > axis->count) {
            return false;
        }
        bool was_solid = is_solid(grid, axes[0].cell, axes[1].cell);
        axis->cell += axis->way;
        if (!was_solid && is_solid(grid, axes[0].cell, axes[1].cell)) {
            mote_vec normal = {n == 0 ? (float)-axis->way : 0, n == 1 ? (float)-axis->way : 0};
            return offer(contact, (float)MOTE_MAX(crossings[n] - axis->margin / fabs(axis->move), 0), normal, false);
        }
        // It only came near that cell.
        if (crossings[n] > last) {
            axis->cell -= axis->way;
            axis->move = 0;
        }
    }
}
