// Worlds and instances. JavaScript calls those functions of <mote/world.h> that take no struct as they are.
#include "base/report.h"
#include "web.h"

#include <stdlib.h>

mote_world *web_create_world(uint64_t seed, bool y_down, double max_catch_up) {
    return mote_world_create(
        WEB_SIZED(mote_world_options, .seed = seed, .y_down = y_down, .max_catch_up = max_catch_up));
}

void web_get_counters(const mote_world *world) {
    mote_counters now;
    mote_world_get_counters(world, &now, sizeof now);
    WEB_RETURN((double)now.instances, (double)now.particles, (double)now.bytes, (double)now.drawn_quads,
               (double)now.batches);
}

bool web_get_event(const mote_world *world, int index) {
    mote_event event;
    return mote_world_get_event(world, index, &event, sizeof event) &&
           WEB_RETURN(event.type, (uint32_t)(event.instance >> 32), (uint32_t)event.instance, event.emitter,
                      WEB_ADDRESS(event.cue), event.time, event.x, event.y, event.velocity_x, event.velocity_y,
                      event.particle);
}

// Each collider is eight floats, in the order of its fields.
bool web_set_colliders(mote_world *world, const float *fields, int count) {
    mote_collider *colliders = calloc((size_t)count + 1, sizeof *colliders);
    for (int i = 0; colliders && i < count; i++, fields += 8) {
        colliders[i] = *WEB_SIZED(mote_collider, .type = (mote_collider_type)fields[0], .kill = fields[1] != 0,
                                  .x = fields[2], .y = fields[3], .width = fields[4], .height = fields[5],
                                  .radius = fields[6], .rotation = fields[7]);
    }
    bool accepted = colliders && mote_world_set_colliders(world, colliders, count);
    free(colliders);
    return accepted;
}

mote_id web_play(mote_world *world, mote_effect *effect, float x, float y, bool keep, bool has_seed, uint64_t seed) {
    return mote_play_with(
        world, effect, WEB_SIZED(mote_play_options, .x = x, .y = y, .keep = keep, .has_seed = has_seed, .seed = seed));
}

void web_set_transform(mote_world *world, mote_id id, float a, float b, float c, float d, float x, float y) {
    mote_set_transform(world, id, &(mote_transform){a, b, c, d, x, y});
}

void web_set_tint(mote_world *world, mote_id id, float r, float g, float b, float a) {
    mote_set_tint(world, id, (mote_color){r, g, b, a});
}

bool web_override(mote_world *world, mote_id id, const char *emitter, const char *key, int item, double number) {
    int property = mote_property_find(key);
    mote_report_reset(&web_report);
    if (property < 0) {
        return mote_fail(&web_report, MOTE_ERROR_INVALID, "there is no property \"%.80s\"", key);
    }
    return mote_override(world, id, emitter, (mote_property)property, item, WEB_SIZED(mote_value, .number = number),
                         &web_report);
}

int web_emit(mote_world *world, mote_id id, const char *emitter, int count, bool has_position, float x, float y) {
    return mote_emit(world, id, emitter, count,
                     WEB_SIZED(mote_emit_options, .has_position = has_position, .x = x, .y = y));
}

void web_get_info(const mote_world *world, mote_id id) {
    mote_instance_info info = {0};
    mote_get_info(world, id, &info, sizeof info);
    WEB_RETURN(info.time, (double)info.particles);
}

bool web_get_bounds(const mote_world *world, mote_id id) {
    mote_bounds box;
    return mote_get_bounds(world, id, &box) && WEB_RETURN(box.min_x, box.min_y, box.max_x, box.max_y);
}

// The live particles of an emitter, for free. Their count is the result.
mote_particle *web_copy_particles(const mote_world *world, mote_id id, int emitter) {
    size_t count = mote_get_particles(world, id, emitter, NULL, 0, sizeof(mote_particle));
    mote_particle *particles = calloc(count + 1, sizeof *particles);
    WEB_RETURN(particles ? (double)mote_get_particles(world, id, emitter, particles, count, sizeof *particles) : 0);
    return particles;
}

void web_get_particle(const mote_particle *particles, int index) {
    const mote_particle *p = &particles[index];
    WEB_RETURN(WEB_ADDRESS(p->frame), p->id, p->age, p->life, p->x, p->y, p->velocity_x, p->velocity_y, p->extent,
               p->rotation, p->color.r, p->color.g, p->color.b, p->color.a);
}
