#include "editor/model/cost.h"

#include "mote/draw.h"

#include <math.h>
#include <stdlib.h>

#define LONGEST_PLAY 8.0
#define MOST_PARTICLE_SECONDS 200000.0

enum {
    SAMPLES = 48,
    SAMPLED_QUADS = 200000, // in all, past which a sample stands for several
    LAYERS_EACH = 128,
};

static double triangle_area(const mote_vertex *a, const mote_vertex *b, const mote_vertex *c) {
    return fabs((double)(b->x - a->x) * (c->y - a->y) - (double)(c->x - a->x) * (b->y - a->y)) / 2;
}

// Each emitter has a band of layers, by which its batches are known. Returns the quads drawn.
static size_t sample_quads(const transport *trial, emitter_cost *now, int count) {
    mote_draw_options options = {.size = sizeof options, .split_layers = true};
    mote_draw_list list = {0};
    mote_vertex *vertices =
        mote_world_prepare_draw(trial->world, &options, &list, sizeof list) ? malloc(list.vertex_bytes + 1) : NULL;
    bool is_written = vertices && mote_world_write_vertices(trial->world, vertices, list.vertex_bytes);
    mote_batch batch;
    for (size_t i = 0; is_written && mote_world_get_batch(trial->world, i, &batch, sizeof batch); i++) {
        emitter_cost *cost = &now[(int)fmin(fmax(round((double)batch.layer / LAYERS_EACH), 0), count - 1)];
        const mote_vertex *quad = vertices + batch.offset / sizeof *vertices;
        cost->quads += batch.quad_count;
        for (size_t n = 0; n < batch.quad_count; n++, quad += 4) {
            cost->fill += triangle_area(quad, quad + 1, quad + 2) + triangle_area(quad + 1, quad + 2, quad + 3);
        }
    }
    free(vertices);
    return list.quad_count;
}

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t take_sample(effect_cost *self, const transport *trial) {
    int count = mote_effect_emitter_count(trial->effect);
    emitter_cost now[MOST_EMITTERS] = {{0}};
    size_t quads = sample_quads(trial, now, count);
    for (int i = 0; i < count; i++) {
        emitter_cost *most = &self->emitters[i];
        *most = (emitter_cost){larger(most->particles, transport_count_particles(trial, i)),
                               larger(most->quads, now[i].quads), fmax(most->fill, now[i].fill)};
    }
    return quads;
}

void cost_measure(effect_cost *self, const mote_effect *effect, const transport *playback) {
    *self = (effect_cost){0};
    int count = mote_effect_emitter_count(effect);
    mote_effect *banded = transport_with_trials(playback, effect);
    for (int i = 0; i < count; i++) {
        mote_effect_set_number(banded, i, MOTE_PROP_LAYER, i * LAYERS_EACH);
    }
    transport trial;
    if (transport_start(&trial) && banded) {
        transport_load(&trial, banded);
        transport_fly_like(&trial, playback);
        // A plain draw list leaves distortion out.
        mote_override_number(trial.world, trial.id, NULL, MOTE_PROP_DISTORTION, 0);
        double step = fmin(trial.length, LONGEST_PLAY) / SAMPLES;
        double played = 0;
        for (int sample = 0, skipped = 0; sample < SAMPLES && !self->is_partial; sample++) {
            mote_counters counters;
            transport_advance(&trial, step);
            mote_world_get_counters(trial.world, &counters, sizeof counters);
            played += (double)counters.particles * step;
            self->is_partial = played > MOST_PARTICLE_SECONDS;
            skipped = self->is_partial ? 0 : skipped;
            skipped = skipped > 0 ? skipped - 1 : (int)(take_sample(self, &trial) * SAMPLES / SAMPLED_QUADS);
        }
    }
    for (int i = 0; i < count; i++) {
        self->fill += self->emitters[i].fill;
    }
    transport_stop(&trial);
    mote_effect_release(banded);
}
