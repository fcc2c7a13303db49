#include "draw.h"

#include <math.h>
#include <stdlib.h>

enum {
    PIXEL = TILE / CELL_WIDTH,
    MAX_STANDING = 512
};

// A sprite that stands on the floor, and so hides what is further up the screen.
typedef struct standing {
    float key;
    sprite shown;
} standing;

typedef struct draw_queue {
    batcher *sprites;
    point origin;
    standing items[MAX_STANDING];
    int count;
} draw_queue;

static sprite sprite_at(const draw_queue *queue, picture image, point at, double below) {
    return (sprite){image, (float)(at.x - queue->origin.x), (float)(at.y + below - queue->origin.y), PIXEL, PIXEL, ~0u};
}

// Draws its shadow now, and keeps the sprite for sorting.
static void stand(draw_queue *queue, point at, sprite shown) {
    sprite shadow = sprite_at(queue, PICTURE_SHADOW, at, 10);
    shadow.scale_x = shown.image == PICTURE_BOLT ? 1 : PIXEL;
    batcher_add(queue->sprites, shadow);
    if (queue->count < MAX_STANDING) {
        queue->items[queue->count++] = (standing){(float)at.y, shown};
    }
}

static int tile_at(double coordinate) {
    return (int)fmin(fmax(coordinate / TILE, 0), LEVEL_TILES - 1);
}

// All that is within `reach` of the centre, however the camera is turned.
static void add_level(draw_queue *queue, const level *hall, point centre, double reach) {
    static const picture props[] = {
        [PROP_TORCH] = PICTURE_TORCH, [PROP_PILLAR] = PICTURE_PILLAR, [PROP_BARREL] = PICTURE_BARREL};
    for (int row = tile_at(centre.y - reach); row <= tile_at(centre.y + reach); row++) {
        for (int column = tile_at(centre.x - reach); column <= tile_at(centre.x + reach); column++) {
            point at = level_tile_centre(column, row);
            uint32_t kind = level_tile_hash(column, row) >> 8 & 15;
            batcher_add(queue->sprites, sprite_at(queue, PICTURE_FLOOR + (kind < 4 ? kind : 0), at, TILE / 2.0));
            if (hall->props[row][column] != PROP_NONE) {
                stand(queue, at, sprite_at(queue, props[hall->props[row][column]], at, 5));
            }
        }
    }
}

// It bounces as it goes, and reddens when hurt.
static void add_walker(draw_queue *queue, const arena *now, const actor *body, picture image, double facing,
                       double phase) {
    point at = actor_shown_at(body, now->blend);
    double bounce = sin(now->time * 12 + phase) * fmin(hypot(body->velocity.x, body->velocity.y) / 1000, 0.08);
    sprite shown = sprite_at(queue, image, at, 5);
    shown.scale_x *= (float)copysign(1 - bounce, facing);
    shown.scale_y *= (float)(1 + bounce);
    shown.tint = body->hurt_steps > 0 ? 0xff7060ff : shown.tint;
    stand(queue, at, shown);
}

static void add_actors(draw_queue *queue, const arena *now) {
    const game *state = &now->state;
    add_walker(queue, now, &state->player, PICTURE_MAGE, state->aim.x, 0);
    for (int i = 0; i < MAX_ENEMIES; i++) {
        const actor *enemy = &state->enemies[i];
        if (enemy->health > 0) {
            add_walker(queue, now, enemy, PICTURE_SLIME, state->player.position.x - enemy->position.x, i);
        }
    }
    for (int i = 0; i < MAX_BOLTS; i++) {
        if (state->bolts[i].health > 0) {
            point at = actor_shown_at(&state->bolts[i], now->blend);
            stand(queue, at, sprite_at(queue, PICTURE_BOLT, at, 2 * PIXEL - BOLT_HEIGHT));
        }
    }
}

static int compare_keys(const void *left, const void *right) {
    const standing *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->shown.x > b->shown.x) - (a->shown.x < b->shown.x);
}

// An effect with a sprite's own key goes in front of it, as a flame does its torch.
static bool is_behind(const mote_world *world, size_t index, float key) {
    mote_batch batch;
    return mote_world_get_batch(world, index, &batch, sizeof batch) &&
           (batch.layer < LAYER_SPRITES || (batch.layer == LAYER_SPRITES && batch.sort_key < key));
}

// The sprites and the batches are both in order, so one pass merges them.
static void merge(const draw_queue *queue, const mote_world *world, mote_gl *gl) {
    size_t drawn = 0;
    for (int i = 0; i < queue->count; i++) {
        size_t end = drawn;
        while (is_behind(world, end, queue->items[i].key)) {
            end++;
        }
        if (end > drawn) {
            batcher_flush(queue->sprites);
            mote_gl_draw_batches(gl, drawn, end - drawn, NULL);
            drawn = end;
        }
        batcher_add(queue->sprites, queue->items[i].shown);
    }
    batcher_flush(queue->sprites);
    mote_gl_draw_batches(gl, drawn, SIZE_MAX, NULL);
}

bool draw_arena(const arena *now, batcher *sprites, mote_gl *gl, int width, int height, mote_report *report) {
    const camera *eye = &now->eye;
    mote_camera lens = {
        .size = sizeof lens,
        .x = (float)(eye->centre.x - now->fx.origin.x + eye->shake * sin(now->time * 70)),
        .y = (float)(eye->centre.y - now->fx.origin.y + eye->shake * sin(now->time * 53)),
        .width = (float)width,
        .height = (float)height,
        .zoom = (float)(eye->zoom * hypot(width, height) / 1100), // any window sees as far into its corners
        .rotation = (float)eye->rotation,
    };
    if (!mote_world_make_view(now->fx.world, &lens, &sprites->view)) {
        return true; // the window is minimised
    }
    mote_draw_options options = {
        .size = sizeof options, .view = &sprites->view, .layout = MOTE_LAYOUT_COMPACT, .sort_by_key = true};
    if (!mote_gl_prepare(gl, now->fx.world, &options, report)) {
        return false;
    }

    draw_queue queue = {.sprites = sprites, .origin = now->fx.origin};
    add_level(&queue, now->hall, eye->centre, hypot(width, height) / 2 / lens.zoom + 2 * TILE);
    add_actors(&queue, now);
    qsort(queue.items, (size_t)queue.count, sizeof *queue.items, compare_keys);
    merge(&queue, now->fx.world, gl);
    return true;
}
