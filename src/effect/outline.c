#include "effect/outline.h"

#include "atlas/catalog.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/report.h"
#include "base/sort.h"
#include "effect/frame_set.h"

#include <stdlib.h>

enum {
    MAX_PIECES = 1 << 20,
    OPAQUE_ALPHA = 128,
};

static bool add_piece(mote_outline *outline, mote_piece piece) {
    if (outline->count == MAX_PIECES ||
        !mote_reserve(&outline->allocator, &outline->pieces, &outline->capacity, outline->count + 1, sizeof piece)) {
        return false;
    }
    outline->pieces[outline->count++] = piece;
    return true;
}

// Outward is to the right of the way it runs.
static bool add_segment(mote_outline *outline, mote_vec from, mote_vec to) {
    mote_vec along = mote_sub(to, from);
    return add_piece(outline, (mote_piece){.start = from, .along = along, .across = {along.y, -along.x}});
}

static mote_vec point_at(const mote_numbers *points, int index) {
    return (mote_vec){points->items[2 * (size_t)index], points->items[2 * (size_t)index + 1]};
}

static bool add_loop(mote_outline *outline, const mote_numbers *points) {
    int count = points->count / 2;
    float area = 0;
    for (int n = 0; n < count; n++) {
        area += mote_cross(point_at(points, n), point_at(points, (n + 1) % count));
    }
    for (int n = 0; n < count; n++) {
        mote_vec a = point_at(points, n), b = point_at(points, (n + 1) % count);
        if (!(area >= 0 ? add_segment(outline, a, b) : add_segment(outline, b, a))) {
            return false;
        }
    }
    return true;
}

// Where an edge crosses the bottom and the top of a horizontal strip.
typedef struct crossing {
    float bottom, top;
} crossing;

static int compare_floats(const void *a, const void *b) {
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

static int compare_crossings(const void *a, const void *b) {
    const crossing *left = a, *right = b;
    int order = compare_floats(&(float){left->bottom + left->top}, &(float){right->bottom + right->top});
    return order != 0 ? order : compare_floats(&left->bottom, &right->bottom);
}

static bool add_strip(mote_outline *outline, const mote_numbers *points, float bottom, float top, crossing *crossings) {
    int count = points->count / 2;
    size_t found = 0;
    for (int n = 0; n < count; n++) {
        mote_vec a = point_at(points, n), b = point_at(points, n + 1 < count ? n + 1 : 0);
        if (MOTE_MIN(a.y, b.y) <= bottom && MOTE_MAX(a.y, b.y) >= top) {
            crossings[found++] = (crossing){a.x + (b.x - a.x) * ((bottom - a.y) / (b.y - a.y)),
                                            a.x + (b.x - a.x) * ((top - a.y) / (b.y - a.y))};
        }
    }
    qsort(crossings, found, sizeof *crossings, compare_crossings);
    for (size_t n = 0; n + 1 < found; n += 2) {
        crossing left = crossings[n], right = crossings[n + 1];
        mote_piece band = {{left.bottom, bottom},
                           {left.top - left.bottom, top - bottom},
                           {right.bottom - left.bottom, 0},
                           {right.top - left.top, 0}};
        if (!add_piece(outline, band)) {
            return false;
        }
    }
    return true;
}

// Cuts at the height of every corner, which fills concave polygons of either winding without triangulating them.
static bool add_polygon(mote_outline *outline, const mote_numbers *points) {
    size_t count = (size_t)points->count / 2;
    float *heights = mote_allocate(&outline->allocator, count, sizeof *heights);
    crossing *crossings = mote_allocate(&outline->allocator, count, sizeof *crossings);
    bool ok = heights && crossings;
    outline->polygon_points = count;
    if (ok) {
        for (size_t n = 0; n < count; n++) {
            heights[n] = points->items[2 * n + 1] + 0.0f; // -0 and 0 could sort either way
        }
        qsort(heights, count, sizeof *heights, compare_floats);
    }
    for (size_t n = 1; ok && n < count; n++) {
        ok = heights[n] == heights[n - 1] || add_strip(outline, points, heights[n - 1], heights[n], crossings);
    }
    mote_free(&outline->allocator, heights);
    mote_free(&outline->allocator, crossings);
    return ok;
}

// Without indices, the points are taken in turn.
static int index_at(const mote_shape *shape, int place) {
    return shape->indices.count > 0 ? (int)shape->indices.items[place] : place;
}

static int index_count(const mote_shape *shape) {
    return shape->indices.count > 0 ? shape->indices.count : shape->points.count / 2;
}

static bool add_path(mote_outline *outline, const mote_shape *shape) {
    for (int n = 0; n + 1 < index_count(shape); n += shape->indices.count > 0 ? 2 : 1) {
        if (!add_segment(outline, point_at(&shape->points, index_at(shape, n)),
                         point_at(&shape->points, index_at(shape, n + 1)))) {
            return false;
        }
    }
    return true;
}

static bool add_triangles(mote_outline *outline, const mote_shape *shape) {
    for (int n = 0; n + 2 < index_count(shape); n += 3) {
        mote_vec a = point_at(&shape->points, index_at(shape, n));
        mote_vec b = point_at(&shape->points, index_at(shape, n + 1));
        mote_vec c = point_at(&shape->points, index_at(shape, n + 2));
        if (!add_piece(outline, (mote_piece){.start = a, .along = mote_sub(c, a), .across = mote_sub(b, a)})) {
            return false;
        }
    }
    return true;
}

// The edges that belong to one triangle only. Each is keyed by its two ends, then by the corner opposite.
static bool add_mesh_border(mote_outline *outline, const mote_shape *shape) {
    const uint64_t index_mask = (1 << 20) - 1;
    int count = index_count(shape) / 3 * 3;
    uint64_t *edges = mote_allocate(&outline->allocator, (size_t)count, sizeof *edges);
    if (!edges) {
        return false;
    }
    for (int n = 0; n < count; n++) {
        int first = n - n % 3;
        uint64_t a = (uint64_t)index_at(shape, n), b = (uint64_t)index_at(shape, first + (n + 1) % 3);
        edges[n] = MOTE_MIN(a, b) << 40 | MOTE_MAX(a, b) << 20 | (uint64_t)index_at(shape, first + (n + 2) % 3);
    }
    mote_sort_keys(edges, (size_t)count);
    bool ok = true;
    for (int n = 0; ok && n < count; n++) {
        uint64_t ends = edges[n] >> 20;
        if ((n > 0 && edges[n - 1] >> 20 == ends) || (n + 1 < count && edges[n + 1] >> 20 == ends)) {
            continue;
        }
        mote_vec a = point_at(&shape->points, (int)(ends >> 20)),
                 b = point_at(&shape->points, (int)(ends & index_mask));
        mote_vec inside = point_at(&shape->points, (int)(edges[n] & index_mask));
        ok = mote_cross(mote_sub(b, a), mote_sub(inside, a)) >= 0 ? add_segment(outline, a, b)
                                                                  : add_segment(outline, b, a);
    }
    mote_free(&outline->allocator, edges);
    return ok;
}

// Columns and rows count from the trimmed frame's corner.
typedef struct stencil {
    mote_alpha_view alpha;
    mote_vec pivot, scale;
} stencil;

static inline bool is_opaque(const stencil *from, int x, int y) {
    const mote_alpha_view *alpha = &from->alpha;
    return y >= 0 && y < alpha->height &&
           alpha->first[x * alpha->column_stride + y * alpha->row_stride] >= OPAQUE_ALPHA;
}

// The first column from x on that is not like this, or the width.
static int end_of_run(const mote_alpha_view *alpha, int x, int y, bool opaque) {
    const uint8_t *row = alpha->first + y * alpha->row_stride;
    while (x < alpha->width && (row[x * alpha->column_stride] >= OPAQUE_ALPHA) == opaque) {
        x++;
    }
    return x;
}

static mote_vec pixel_corner(const stencil *from, int x, int y) {
    return (mote_vec){((float)(from->alpha.left + x) - from->pivot.x) * from->scale.x,
                      (from->pivot.y - (float)(from->alpha.top + y)) * from->scale.y};
}

// Pixels first..end-1 of a row are opaque, and those on either side are not.
static bool add_pixel_run(mote_outline *outline, const stencil *from, int first, int end, int y) {
    mote_vec top_left = pixel_corner(from, first, y), bottom_left = pixel_corner(from, first, y + 1);
    if (!outline->segments) {
        mote_vec across = mote_sub(pixel_corner(from, end, y), top_left);
        return add_piece(outline, (mote_piece){top_left, mote_sub(bottom_left, top_left), across, across});
    }
    bool ok = add_segment(outline, top_left, bottom_left) &&
              add_segment(outline, pixel_corner(from, end, y + 1), pixel_corner(from, end, y));
    for (int x = first; ok && x < end; x++) {
        ok = (is_opaque(from, x, y - 1) ||
              add_segment(outline, pixel_corner(from, x + 1, y), pixel_corner(from, x, y))) &&
             (is_opaque(from, x, y + 1) ||
              add_segment(outline, pixel_corner(from, x, y + 1), pixel_corner(from, x + 1, y + 1)));
    }
    return ok;
}

// Columns and rows count from the trimmed frame's corner. The colour is straight, and weighed by alpha.
static uint32_t mean_color(const mote_place *place, const stencil *from, int left, int top, int side) {
    uint64_t sums[4] = {0};
    for (int y = MOTE_MAX(top, 0); y < MOTE_MIN(top + side, from->alpha.height); y++) {
        for (int x = MOTE_MAX(left, 0); x < MOTE_MIN(left + side, from->alpha.width); x++) {
            const uint8_t *pixel = mote_place_pixel(place, x, y);
            for (int n = 0; n < 3; n++) {
                sums[n] += (uint64_t)pixel[n] * (place->page->premultiplied ? 255 : pixel[3]);
            }
            sums[3] += pixel[3];
        }
    }
    uint32_t color = (uint32_t)(sums[3] / ((uint64_t)side * (uint64_t)side)) << 24;
    for (int n = 0; sums[3] > 0 && n < 3; n++) {
        color |= (uint32_t)MOTE_MIN((sums[n] + sums[3] / 2) / sums[3], 255) << 8 * n;
    }
    return color;
}

static bool is_filled(uint32_t color) {
    return color >> 24 >= OPAQUE_ALPHA;
}

static bool is_inner_cell(const mote_place *place, const stencil *from, int x, int y, int side) {
    return is_filled(mean_color(place, from, x - side, y, side)) &&
           is_filled(mean_color(place, from, x + side, y, side)) &&
           is_filled(mean_color(place, from, x, y - side, side)) &&
           is_filled(mean_color(place, from, x, y + side, side));
}

// So that fewer particles than cells still cover the whole picture.
static void shuffle_cells(mote_outline *outline) {
    for (size_t n = 1; n < outline->count; n++) {
        const size_t other = (size_t)(mote_hash64(n, 0) % (n + 1));
        const mote_piece piece = outline->pieces[n];
        outline->pieces[n] = outline->pieces[other];
        outline->pieces[other] = piece;
        if (outline->colors) {
            const uint32_t color = outline->colors[n];
            outline->colors[n] = outline->colors[other];
            outline->colors[other] = color;
        }
    }
}

// A piece for each cell of a grid: its centre if particles take them in turn, or else all of it.
static bool add_cells(mote_outline *outline, const mote_shape *shape, const mote_place *place, const stencil *from) {
    int side = MOTE_MAX(shape->cell, 1);
    while (shape->cell == 0 && outline->pixels_read / (size_t)(side * side) > MAX_PIECES / 4) {
        side++;
    }
    const bool edge = outline->segments;
    outline->segments = false;
    outline->in_turn = shape->cell > 0;
    size_t capacity = 0;
    // The grid is the untrimmed picture's, so that trimming changes nothing.
    for (int y = -(from->alpha.top % side); y < from->alpha.height; y += side) {
        for (int x = -(from->alpha.left % side); x < from->alpha.width; x += side) {
            const uint32_t color = mean_color(place, from, x, y, side);
            if (!is_filled(color) || (edge && is_inner_cell(place, from, x, y, side))) {
                continue;
            }
            const mote_vec corner = pixel_corner(from, x, y),
                           size = mote_sub(pixel_corner(from, x + side, y + side), corner);
            const mote_piece centre = {.start = mote_add(corner, mote_times(size, 0.5f))};
            if (!add_piece(outline,
                           outline->in_turn ? centre : (mote_piece){corner, {0, size.y}, {size.x, 0}, {size.x, 0}}) ||
                (shape->color &&
                 !mote_reserve(&outline->allocator, &outline->colors, &capacity, outline->count, sizeof color))) {
                return false;
            }
            if (shape->color) {
                outline->colors[outline->count - 1] = color;
            }
        }
    }
    if (outline->in_turn) {
        shuffle_cells(outline);
    }
    return true;
}

static bool add_pixels(mote_outline *outline, const mote_shape *shape, const mote_frame_set *frame_set,
                       mote_report *report) {
    const mote_atlas *atlas = shape->atlas ? shape->atlas : frame_set->atlas;
    int frame = shape->atlas ? 0 : frame_set->frames[0].frame;
    if (shape->frame[0] != '\0') {
        frame = mote_atlas_find_frame(atlas, shape->frame);
    }
    if (frame < 0) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "shape.frame: the atlas has no frame \"%s\"; `mote atlas` lists them", shape->frame);
    }
    mote_region region = mote_atlas_region(atlas, frame);
    mote_page_info page;
    if (!mote_page_get_info(region.page, &page, sizeof page) || !page.has_pixels) {
        return mote_fail(report, MOTE_ERROR_INVALID,
                         "shape.type: \"pixels\" cannot read a texture that the host owns; give shape.atlas a picture "
                         "with pixels");
    }
    stencil from = {.alpha = mote_atlas_alpha(atlas, frame)};
    from.pivot = (mote_vec){region.pivot_x * region.source_width, region.pivot_y * region.source_height};
    float across = shape->width / MOTE_MAX(region.source_width, 1);
    float down = shape->height / MOTE_MAX(region.source_height, 1);
    float given = MOTE_MAX(across, down), fallback = given > 0 ? given : 1 / region.scale;
    from.scale = (mote_vec){across > 0 ? across : fallback, down > 0 ? down : fallback};

    outline->pixels_read = (size_t)from.alpha.width * (size_t)from.alpha.height;
    if (shape->color || shape->cell > 0) {
        return add_cells(outline, shape, &atlas->places[frame], &from);
    }
    for (int y = 0; y < from.alpha.height; y++) {
        for (int x = 0; x < from.alpha.width;) {
            int first = end_of_run(&from.alpha, x, y, false);
            x = end_of_run(&from.alpha, first, y, true);
            if (x > first && !add_pixel_run(outline, &from, first, x, y)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_shape(mote_outline *outline, const mote_shape *shape, const mote_frame_set *frame_set,
                      mote_report *report) {
    switch (shape->type) {
    case MOTE_SHAPE_BOX: {
        float x = shape->width / 2, y = shape->height / 2;
        float corners[] = {-x, -y, x, -y, x, y, -x, y};
        return add_loop(outline, &(mote_numbers){corners, 8});
    }
    case MOTE_SHAPE_POLYGON:
        return outline->segments ? add_loop(outline, &shape->points) : add_polygon(outline, &shape->points);
    case MOTE_SHAPE_PATH:
        return add_path(outline, shape);
    case MOTE_SHAPE_MESH:
        return outline->segments ? add_mesh_border(outline, shape) : add_triangles(outline, shape);
    default:
        return add_pixels(outline, shape, frame_set, report);
    }
}

static double piece_weight(const mote_outline *outline, const mote_piece *piece) {
    if (outline->segments || outline->in_turn) {
        return outline->in_turn ? 1 : (double)mote_length(piece->along);
    }
    return (double)fabsf(mote_cross(piece->along, piece->across)) +
           (double)fabsf(mote_cross(piece->along, piece->far_across));
}

static mote_bounds bounds_of(const mote_outline *outline) {
    mote_bounds bounds = MOTE_NO_BOUNDS;
    for (size_t n = 0; n < outline->count; n++) {
        const mote_piece *piece = &outline->pieces[n];
        mote_vec end = mote_add(piece->start, piece->along);
        mote_bounds_add(&bounds, piece->start);
        mote_bounds_add(&bounds, end);
        if (!outline->segments) {
            mote_bounds_add(&bounds, mote_add(piece->start, piece->across));
            mote_bounds_add(&bounds, mote_add(end, piece->far_across));
        }
    }
    return bounds;
}

// Leaves `thresholds` NULL if there is nothing to weigh.
static bool weigh_pieces(mote_outline *outline) {
    double total = 0, sum = 0;
    for (size_t n = 0; n < outline->count; n++) {
        total += piece_weight(outline, &outline->pieces[n]);
    }
    if (!(total > 0)) {
        return true;
    }
    outline->thresholds = mote_allocate(&outline->allocator, outline->count, sizeof(float));
    for (size_t n = 0; outline->thresholds && n < outline->count; n++) {
        sum += piece_weight(outline, &outline->pieces[n]);
        outline->thresholds[n] = (float)(sum / total);
    }
    return outline->thresholds != NULL;
}

static bool check_indices(const mote_shape *shape, mote_report *report) {
    int point_count = shape->points.count / 2;
    bool indexed = shape->type == MOTE_SHAPE_MESH || shape->type == MOTE_SHAPE_PATH;
    for (int n = 0; indexed && n < shape->indices.count; n++) {
        float index = shape->indices.items[n];
        if (!(index >= 0 && index < (float)point_count) || index != floorf(index)) {
            return mote_fail(report, MOTE_ERROR_INVALID,
                             "shape.indices[%d] is none of the shape's %d points, which count from 0", n, point_count);
        }
    }
    return true;
}

bool mote_outline_create(const mote_emitter *emitter, const mote_frame_set *frame_set, mote_outline **outline,
                         mote_report *report) {
    const mote_shape *shape = &emitter->shape;
    bool edge = shape->spread == MOTE_SPREAD_EDGE;
    *outline = NULL;
    if (shape->type < MOTE_SHAPE_POLYGON && !(shape->type == MOTE_SHAPE_BOX && edge)) {
        return true;
    }
    if (!check_indices(shape, report)) {
        return false;
    }
    mote_outline *made = mote_allocate(&emitter->allocator, 1, sizeof *made);
    if (!made) {
        return mote_fail_memory(report);
    }
    *made = (mote_outline){.refs = {1}, .allocator = emitter->allocator};
    made->segments = edge || shape->type == MOTE_SHAPE_PATH;

    bool ok = add_shape(made, shape, frame_set, report) && weigh_pieces(made);
    if (!ok && made->count == MAX_PIECES) {
        mote_fail(report, MOTE_ERROR_LIMIT, "shape: it has more than %d pieces; simplify it", MAX_PIECES);
    }
    if (ok) {
        made->bounds = bounds_of(made);
        *outline = made;
    } else {
        mote_outline_release(made);
    }
    return ok || mote_fail_memory(report);
}

mote_outline *mote_outline_retain(mote_outline *outline) {
    if (outline) {
        mote_refs_retain(&outline->refs);
    }
    return outline;
}

void mote_outline_release(mote_outline *outline) {
    if (outline && mote_refs_release(&outline->refs)) {
        mote_free(&outline->allocator, outline->pieces);
        mote_free(&outline->allocator, outline->colors);
        mote_free(&outline->allocator, outline->thresholds);
        mote_free(&outline->allocator, outline);
    }
}
