#include "bench/baseline.h"

#include <math.h>
#include <stdlib.h>

#define RADIANS 0.017453292f

typedef struct ramp {
    float value, slope;
} ramp;

typedef struct particle {
    float life, x, y, vx, vy, radial, tangential;
    ramp radius, phase, size, rotation, color[4];
} particle;

typedef struct emitter {
    int count;
    float owed;
} emitter;

struct baseline {
    workload kind;
    int capacity, copies;
    uint32_t random;
    emitter *emitters;
    particle *particles;
    mote_vertex *vertices;
};

static float between(baseline *plain, float min, float max) {
    plain->random ^= plain->random << 13;
    plain->random ^= plain->random >> 17;
    plain->random ^= plain->random << 5;
    return min + (max - min) * (float)(plain->random >> 8) * 0x1p-24f;
}

static ramp ramp_over(baseline *plain, float life, float start, float end, float spread) {
    start = between(plain, start - spread, start + spread);
    return (ramp){start, (between(plain, end - spread, end + spread) - start) / life};
}

static particle emit(baseline *plain) {
    static const float colors[4][2] = {{0.9f, 0.2f}, {0.6f, 0.2f}, {0.2f, 0.8f}, {0.9f, 0.1f}};
    particle p = {.life = between(plain, 1.5f, 2.5f)};
    float angle = between(plain, 60, 120) * RADIANS, speed = between(plain, 150, 250);
    p.vx = cosf(angle) * speed;
    p.vy = sinf(angle) * speed;
    p.radial = between(plain, -120, -80);
    p.tangential = between(plain, 60, 100);
    p.radius = ramp_over(plain, p.life, 200, 20, 10);
    p.phase = (ramp){between(plain, 0, 360) * RADIANS, between(plain, 120, 240) * RADIANS};
    p.size = ramp_over(plain, p.life, 16, 4, 4);
    p.rotation = ramp_over(plain, p.life, 0, 360 * RADIANS, 180 * RADIANS);
    for (int n = 0; n < 4; n++) {
        p.color[n] = ramp_over(plain, p.life, colors[n][0], colors[n][1], 0.09f);
    }
    return p;
}

static float advance(ramp *r, float dt) {
    return r->value += r->slope * dt;
}

static void move(workload kind, particle *p, float dt) {
    if (kind == ORBIT) {
        p->x = cosf(advance(&p->phase, dt)) * advance(&p->radius, dt);
        p->y = sinf(p->phase.value) * p->radius.value;
        return;
    }
    float distance = kind == SWIRL ? sqrtf(p->x * p->x + p->y * p->y) : 0;
    if (distance > 0) {
        p->vx += (p->x * p->radial - p->y * p->tangential) / distance * dt;
        p->vy += (p->y * p->radial + p->x * p->tangential) / distance * dt;
    }
    p->vy -= 200 * dt;
    p->x += p->vx * dt;
    p->y += p->vy * dt;
}

static void draw(particle *p, float dt, mote_vertex *out) {
    uint8_t c[4];
    for (int n = 0; n < 4; n++) {
        c[n] = (uint8_t)(int)(advance(&p->color[n], dt) * 255);
    }
    float half = advance(&p->size, dt) / 2, angle = advance(&p->rotation, dt);
    float across = cosf(angle) * half, up = sinf(angle) * half;
    out[0] = (mote_vertex){p->x - across + up, p->y + up + across, 0, 0, c[0], c[1], c[2], c[3]};
    out[1] = (mote_vertex){p->x + across + up, p->y - up + across, 1, 0, c[0], c[1], c[2], c[3]};
    out[2] = (mote_vertex){p->x - across - up, p->y + up - across, 0, 1, c[0], c[1], c[2], c[3]};
    out[3] = (mote_vertex){p->x + across - up, p->y - up - across, 1, 1, c[0], c[1], c[2], c[3]};
}

static size_t play(baseline *plain, float dt) {
    size_t drawn = 0;
    for (int copy = 0; copy < plain->copies; copy++) {
        emitter *e = &plain->emitters[copy];
        particle *pool = plain->particles + (size_t)copy * (size_t)plain->capacity;
        e->owed += dt * (float)plain->capacity / 2;
        int due = (int)e->owed;
        e->owed -= (float)due;
        for (; due > 0 && e->count < plain->capacity; due--) {
            pool[e->count++] = emit(plain);
        }
        for (int n = 0; n < e->count;) {
            pool[n].life -= dt;
            if (pool[n].life <= 0) {
                pool[n] = pool[--e->count];
                continue;
            }
            move(plain->kind, &pool[n], dt);
            draw(&pool[n++], dt, plain->vertices + 4 * drawn++);
        }
    }
    return drawn;
}

baseline *baseline_create(workload kind, int capacity, int copies) {
    size_t total = (size_t)capacity * (size_t)copies;
    baseline *plain = malloc(sizeof *plain);
    if (!plain) {
        return NULL;
    }
    *plain = (baseline){kind,
                        capacity,
                        copies,
                        1,
                        calloc((size_t)copies, sizeof(emitter)),
                        calloc(total, sizeof(particle)),
                        calloc(4 * total, sizeof(mote_vertex))};
    if (!plain->emitters || !plain->particles || !plain->vertices) {
        baseline_destroy(plain);
        return NULL;
    }
    for (int n = 0; n < 40; n++) {
        play(plain, 0.1f);
    }
    return plain;
}

size_t baseline_frame(baseline *plain) {
    return play(plain, 1.0f / 60);
}

void baseline_destroy(baseline *plain) {
    if (plain) {
        free(plain->emitters);
        free(plain->particles);
        free(plain->vertices);
        free(plain);
    }
}
