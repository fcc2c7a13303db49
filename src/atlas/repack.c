#include "atlas/repack.h"

#include "base/memory.h"
#include "base/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A frame's extent along one axis of its cell: padding, clear border, pixels, clear border, padding. The padding
// repeats what is next to it, as the edge of a loose picture's texture does.
typedef struct extent {
    int padding, before, pixels, after;
    int rounding; // more padding at the far end, up to a whole texel of the last mip level
} extent;

typedef struct cell {
    mote_place from;
    mote_mask mask;
    extent across, down;
    float scale; // cells share a page only if this is equal
    int frame;
    int x, y;
    bool repeats; // it has the pixels of the cell before it, and shares its spot
} cell;

static int region_length(extent along) {
    return along.before + along.pixels + along.after;
}

static int cell_length(extent along) {
    return region_length(along) + 2 * along.padding + along.rounding;
}

static extent measure(float start, float length, float source_length, bool bordered, mote_packing packing) {
    extent along = {.padding = mote_repack_padding(packing), .pixels = (int)length};
    along.before = !bordered && start > 0;
    along.after = (!bordered && start + length < source_length) || along.pixels == 0;
    along.rounding = (along.padding - region_length(along) % along.padding) % along.padding;
    if (cell_length(along) <= packing.max_page_size) {
        return along;
    }
    // A frame that fills the page has the page's own edges beside it.
    along.padding = along.rounding = 0;
    return cell_length(along) <= packing.max_page_size ? along : (extent){.pixels = along.pixels};
}

static bool may_share_page(const cell *a, const cell *b) {
    return a->from.page->premultiplied == b->from.page->premultiplied && a->scale == b->scale;
}

static int compare_contents(const cell *a, const cell *b) {
    const int differences[] = {
        (int)a->from.page->premultiplied - (int)b->from.page->premultiplied,
        (a->scale > b->scale) - (a->scale < b->scale),
        cell_length(b->down) - cell_length(a->down),
        cell_length(b->across) - cell_length(a->across),
        (int)(a->from.y - b->from.y),
        (int)(a->from.x - b->from.x),
        (int)a->from.turn - (int)b->from.turn,
        memcmp(&a->across, &b->across, sizeof a->across),
        memcmp(&a->down, &b->down, sizeof a->down),
    };
    for (size_t i = 0; i < MOTE_COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return 0;
}

// Tallest first, with cells of the same pixels side by side.
static int compare_cells(const void *first, const void *second) {
    const cell *a = first;
    const cell *b = second;
    int order = compare_contents(a, b);
    return order != 0 ? order : a->frame - b->frame;
}

static void make_cells(const mote_atlas *atlas, const mote_mask *masks, mote_packing packing, cell *cells) {
    int count = atlas->catalog->frame_count;
    for (int i = 0; i < count; i++) {
        const mote_frame *frame = &atlas->catalog->entries[i].frame;
        mote_place from = atlas->places[i];
        cells[i] = (cell){.from = from,
                          .mask = masks ? masks[i] : (mote_mask){0},
                          .across = measure(from.left, from.width, frame->source_width, from.bordered, packing),
                          .down = measure(from.top, from.height, frame->source_height, from.bordered, packing),
                          .scale = packing.one_scale_a_page ? atlas->catalog->entries[i].scale : 0,
                          .frame = i};
    }
    qsort(cells, (size_t)count, sizeof *cells, compare_cells);
    for (int i = 1; i < count; i++) {
        const cell *last = &cells[i - 1];
        cells[i].repeats = cells[i].from.page == last->from.page && cells[i].mask.count == 0 && last->mask.count == 0 &&
                           compare_contents(&cells[i], last) == 0;
    }
}

static double area_of(const cell *item) {
    return item->repeats ? 0 : (double)cell_length(item->across) * cell_length(item->down);
}

static bool check_work(const cell *cells, int count, const char *name, mote_report *report) {
    double area = 0;
    double cost = 0;
    for (int i = 0; i < count; i++) {
        area += area_of(&cells[i]);
        cost += cells[i].repeats ? 0 : mote_place_copy_cost(&cells[i].from, cells[i].mask);
    }
    // Bounds count the area of a polygon's thin triangles several times over.
    if (area > MOTE_MAX_ATLAS_PIXELS || cost > 8.0 * MOTE_MAX_ATLAS_PIXELS) {
        return mote_fail(report, MOTE_ERROR_LIMIT,
                         "%s: the frames cover more than the limit of %d pixels; split the atlas", name,
                         MOTE_MAX_ATLAS_PIXELS);
    }
    return true;
}

typedef struct page_layout {
    int count; // of the cells that it takes
    int width, height;
} page_layout;

// Lays cells in rows, which wastes little when they come tallest first, until the page is full.
static page_layout lay_rows(cell *cells, int count, int width, int side) {
    page_layout result = {0};
    int x = 0;
    int y = 0;
    for (; result.count < count; result.count++) {
        cell *item = &cells[result.count];
        if (item->repeats) {
            item->x = item[-1].x;
            item->y = item[-1].y;
            continue;
        }
        // A cell without padding must touch both edges of the page.
        bool alone = item->across.padding == 0 || item->down.padding == 0;
        if (x + cell_length(item->across) > width) {
            x = 0;
            y = result.height;
        }
        int bottom = y + cell_length(item->down);
        if (result.count > 0 && (bottom > side || alone || cells->across.padding == 0 || cells->down.padding == 0)) {
            break;
        }
        item->x = x;
        item->y = y;
        x += cell_length(item->across);
        result.width = x > result.width ? x : result.width;
        result.height = bottom > result.height ? bottom : result.height;
    }
    return result;
}

// The next page: near square if that holds the rest, and otherwise as full as can be.
static page_layout lay_page(cell *cells, int count, int side) {
    double area = 0;
    int width = 0;
    int alike = 0;
    for (; alike < count && may_share_page(&cells[alike], cells); alike++) {
        area += area_of(&cells[alike]);
        width = cell_length(cells[alike].across) > width ? cell_length(cells[alike].across) : width;
    }
    width = (int)fmin(fmax(width, sqrt(area * 1.15)), side);
    page_layout result = lay_rows(cells, alike, width, side);
    return result.count == alike ? result : lay_rows(cells, alike, side, side);
}

// Fills the padding at both ends of a run of elements that lie `stride` bytes apart.
static void extrude_run(uint8_t *run, extent along, size_t element_bytes, size_t stride) {
    int end = along.padding + region_length(along);
    for (int i = 0; i < along.padding; i++) {
        memcpy(run + (size_t)i * stride, run + (size_t)along.padding * stride, element_bytes);
    }
    for (int i = end; i < cell_length(along); i++) {
        memcpy(run + (size_t)i * stride, run + (size_t)(end - 1) * stride, element_bytes);
    }
}

static void extrude(mote_page *page, const cell *item) {
    for (int y = 0; y < region_length(item->down); y++) {
        extrude_run(mote_page_pixel(page, item->x, item->y + item->down.padding + y), item->across, 4, 4);
    }
    extrude_run(mote_page_pixel(page, item->x, item->y), item->down, (size_t)cell_length(item->across) * 4,
                (size_t)page->width * 4);
}

static mote_place move_cell(mote_page *page, const cell *item) {
    int x = item->x + item->across.padding;
    int y = item->y + item->down.padding;
    if (!item->repeats) {
        uint8_t *to = mote_page_pixel(page, x + item->across.before, y + item->down.before);
        mote_place_copy(&item->from, item->mask, to, (size_t)page->width * 4);
        extrude(page, item);
    }
    return (mote_place){.page = page,
                        .x = (float)x,
                        .y = (float)y,
                        .width = (float)region_length(item->across),
                        .height = (float)region_length(item->down),
                        .left = item->from.left - (float)item->across.before,
                        .top = item->from.top - (float)item->down.before,
                        .bordered = true};
}

static bool fill_pages(mote_atlas *atlas, cell *cells, int count, mote_packing packing) {
    while (count > 0) {
        page_layout next = lay_page(cells, count, packing.max_page_size);
        bool premultiplied = cells->from.page->premultiplied;
        mote_page *page = mote_page_create_clear(&atlas->allocator, next.width, next.height, premultiplied);
        bool added = page && mote_atlas_add_page(atlas, page);
        if (added) {
            page->max_mip_level = next.count == 1 ? mote_page_last_mip_level(page) : packing.max_mip_level;
        }
        for (int i = 0; added && i < next.count; i++) {
            atlas->places[cells[i].frame] = move_cell(page, &cells[i]);
        }
        mote_page_release(page);
        if (!added) {
            return false;
        }
        cells += next.count;
        count -= next.count;
    }
    return true;
}

bool mote_repack(mote_atlas *atlas, const mote_mask *masks, mote_packing packing, const char *name,
                 mote_report *report) {
    int count = atlas->catalog->frame_count;
    cell *cells = mote_allocate(&atlas->allocator, (size_t)count, sizeof *cells);
    if (!cells) {
        return mote_fail_memory(report);
    }
    make_cells(atlas, masks, packing, cells);
    size_t old_page_count = atlas->page_count;
    bool done = check_work(cells, count, name, report) &&
                (fill_pages(atlas, cells, count, packing) || mote_fail_memory(report));
    mote_free(&atlas->allocator, cells);
    if (done) {
        mote_atlas_release_storage(atlas, old_page_count);
    }
    return done;
}
