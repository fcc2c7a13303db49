#include "draw/ribbon.h"

#include "base/limits.h"

// The points of one ribbon, from its head.
typedef struct spine {
    int count;
    mote_vec places[MOTE_MAX_RIBBON_POINTS + 1];
    float shares[MOTE_CHUNK]; // of the way to the tail
    uint32_t keys[MOTE_CHUNK];
} spine;

int mote_ribbon_quads(const mote_emitter *emitter) {
    float periods = emitter->ribbon_length * MOTE_TICKS_PER_SECOND / (float)mote_ribbon_period(emitter);
    return (int)MOTE_MIN(ceilf(periods) + 1, (float)emitter->ribbon_points);
}

// The tail is cut between two points, so that it glides instead of jumping from one to the next.
static void trace(const mote_scene *scene, int slot, mote_vec head, spine *line) {
    const mote_pool *pool = scene->pool;
    int64_t period = (int64_t)mote_ribbon_period(scene->emitter) * MOTE_STEPS_PER_TICK, newest = scene->now / period;
    float age = (float)mote_steps_between(mote_ints(pool, MOTE_BIRTH)[slot], (mote_stamp)scene->now);
    float length = MOTE_MAX(MOTE_MIN(scene->emitter->ribbon_length * MOTE_STEPS_PER_SECOND, age), 1), reached = 0;
    line->places[0] = head;
    line->shares[0] = 0;
    for (int n = 1; n < line->count; n++) {
        int64_t sample = newest - (n - 1), history = pool->layout.history;
        int point = (int)((sample % history + history) % history);
        mote_vec place = mote_apply(&scene->outer,
                                    (mote_vec){mote_history(pool, point, 0)[slot], mote_history(pool, point, 1)[slot]});
        float ago = MOTE_MIN((float)(scene->now - sample * period), age);
        if (ago > length) {
            place = mote_mix(line->places[n - 1], place, (length - reached) / (ago - reached));
            ago = length;
        }
        line->places[n] = place;
        line->shares[n] = ago / length;
        reached = ago;
    }
}

// To the left of the way that the particle went. Points that coincide borrow the direction of a neighbour.
static void find_normals(const spine *line, mote_vec *normals) {
    mote_vec last = {0, 0};
    int first_known = -1;
    for (int n = 0; n < line->count; n++) {
        mote_vec way =
            mote_normalize(mote_sub(line->places[MOTE_MAX(n - 1, 0)], line->places[MOTE_MIN(n + 1, line->count - 1)]));
        // The newest point may be too close to the head to give a direction.
        if (n > 0 && (way.x != 0 || way.y != 0)) {
            last = (mote_vec){-way.y, way.x};
            first_known = first_known < 0 ? n : first_known;
        }
        normals[n] = last;
    }
    for (int n = 0; n < first_known; n++) {
        normals[n] = normals[first_known];
    }
}

static float frame_scale(const mote_scene *scene, int slot) {
    const mote_pool *pool = scene->pool;
    mote_transform pose = scene->pose;
    if (mote_pool_has(pool, MOTE_POSE_A)) {
        pose = (mote_transform){mote_floats(pool, MOTE_POSE_A)[slot],
                                mote_floats(pool, MOTE_POSE_B)[slot],
                                mote_floats(pool, MOTE_POSE_C)[slot],
                                mote_floats(pool, MOTE_POSE_D)[slot],
                                0,
                                0};
    }
    return sqrtf(fabsf(mote_determinant(&pose) * mote_determinant(&scene->outer)));
}

static void draw_ribbon(const mote_kernels *kernels, const mote_scene *scene, const mote_chunk *heads, int n,
                        spine *line, const mote_paint *paint, mote_sink *sink) {
    const mote_emitter *emitter = scene->emitter;
    const mote_sprite_frame *cel = &scene->frame_set->frames[heads->cel[n]];
    mote_vec normals[MOTE_MAX_RIBBON_POINTS + 1];
    trace(scene, heads->first + n, (mote_vec){heads->x[n], heads->y[n]}, line);
    find_normals(line, normals);

    mote_chunk along;
    along.count = line->count;
    along.key = line->keys;
    along.progress = line->shares;
    for (int p = 0; p < line->count; p++) {
        line->keys[p] = heads->key[n];
    }
    kernels->sample(&emitter->ribbon_width, MOTE_PROP_RIBBON_WIDTH, &along);
    kernels->sample_color(&emitter->ribbon_color, MOTE_PROP_RIBBON_COLOR, &along);

    float half_width = heads->size[n] * cel->height * frame_scale(scene, heads->first + n) / 2;
    half_width = mote_determinant(&scene->outer) < 0 ? -half_width : half_width;
    mote_vertex quad[4] = {{0}};
    for (int p = line->count - 1; p >= 0; p--) {
        uint8_t color[4];
        mote_paint_color(paint,
                         (mote_color){heads->color[0][n] * along.color[0][p], heads->color[1][n] * along.color[1][p],
                                      heads->color[2][n] * along.color[2][p], heads->color[3][n] * along.color[3][p]},
                         color);
        float across = emitter->ribbon_stretch ? 1 - line->shares[p] : 0.5f;
        mote_vec top = mote_mix((mote_vec){cel->u0, cel->v0}, (mote_vec){cel->top_right_u, cel->top_right_v}, across);
        mote_vec bottom =
            mote_mix((mote_vec){cel->bottom_left_u, cel->bottom_left_v}, (mote_vec){cel->u1, cel->v1}, across);
        mote_vec side = mote_times(normals[p], half_width * along.size[p]);
        quad[0] = quad[1];
        quad[2] = quad[3];
        quad[1] = mote_vertex_at(mote_add(line->places[p], side), top, color);
        quad[3] = mote_vertex_at(mote_sub(line->places[p], side), bottom, color);
        if (p < line->count - 1) {
            mote_sink_quad(sink, quad);
        }
    }
}

void mote_ribbons_draw(const mote_kernels *kernels, const mote_scene *scene, int first, int count,
                       const mote_paint *paint, mote_sink *sink) {
    spine line = {.count = mote_ribbon_quads(scene->emitter) + 1};
    mote_chunk heads;
    kernels->inspect(scene, first, count, &heads);
    for (int step = 0; step < count; step++) {
        int n = scene->emitter->newest_first ? count - 1 - step : step;
        if (mote_is_alive(scene->pool, first + n, (mote_stamp)scene->now)) {
            draw_ribbon(kernels, scene, &heads, n, &line, paint, sink);
        }
    }
}
