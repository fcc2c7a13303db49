#include "draw/strip_checks.h"

static const mote_vertex *top_of(const rig *r, size_t edge) {
    assert_true(r->list.quad_count > 0 && edge <= r->list.quad_count);
    return edge < r->list.quad_count ? &r->vertices[4 * edge] : &r->vertices[4 * edge - 3];
}

mote_vertex strip_spine(const rig *r, size_t edge) {
    const mote_vertex *top = top_of(r, edge);
    mote_vertex middle = *top;
    middle.x = (top[0].x + top[2].x) / 2;
    middle.y = (top[0].y + top[2].y) / 2;
    return middle;
}

double strip_width(const rig *r, size_t edge) {
    const mote_vertex *top = top_of(r, edge);
    return hypotf(top[0].x - top[2].x, top[0].y - top[2].y);
}

size_t strip_breaks(const rig *r) {
    size_t breaks = 0;
    for (size_t quad = 1; quad < r->list.quad_count; quad++) {
        const mote_vertex *v = &r->vertices[4 * quad];
        breaks += !(v[0].x == v[-3].x && v[0].y == v[-3].y && v[2].x == v[-1].x && v[2].y == v[-1].y);
    }
    return breaks;
}

double quad_area(const rig *r, size_t quad) {
    const mote_vertex *v = &r->vertices[4 * quad];
    return ((v[3].x - v[0].x) * (v[2].y - v[1].y) - (v[3].y - v[0].y) * (v[2].x - v[1].x)) / 2;
}

void assert_within_bounds(const rig *r) {
    mote_bounds box;
    assert_int_equal(mote_get_bounds(r->world, r->id, &box), r->list.quad_count > 0);
    for (const mote_vertex *v = r->vertices; v < r->vertices + 4 * r->list.quad_count; v++) {
        assert_true(v->x >= box.min_x && v->x <= box.max_x && v->y >= box.min_y && v->y <= box.max_y);
    }
}
