#include "draw/trail_search.h"

enum {
    // That are found in one pass over the pool.
    TRAILS_PER_PASS = 128
};

static void offer(const mote_item *item, mote_trail_members members, mote_trail_visitor *visit, void *context) {
    const mote_track *track = item->track;
    members.reaches_emitter = members.strip == track->strip && track->emitter->enabled && !track->is_spawned &&
                              !item->instance->stopped && item->instance->now <= track->schedule.end;
    if (members.count + members.reaches_emitter > 1) {
        visit(context, &members);
    }
}

// The first living slot from `slot` towards `last`, or `last`.
static int find_living(const mote_item *item, int slot, int last) {
    while (slot != last && !mote_is_alive(&item->track->pool, slot, (mote_stamp)item->instance->now)) {
        slot += slot < last ? 1 : -1;
    }
    return slot;
}

// A trail's age is how many have been started since. This visits those from `oldest` down, as many as one pass finds,
// and returns the greatest age that is left, or -1.
static int64_t visit_from(const mote_item *item, int64_t oldest, mote_trail_visitor *visit, void *context) {
    const mote_pool *pool = &item->track->pool;
    const uint32_t *strips = mote_ints(pool, MOTE_STRIP);
    mote_trail_members found[TRAILS_PER_PASS] = {{0}};
    int64_t left = -1;
    for (int slot = pool->head; slot < pool->tail; slot++) {
        const int64_t age = (uint32_t)(item->track->strip - strips[slot]);
        if (age > oldest || !mote_is_alive(pool, slot, (mote_stamp)item->instance->now)) {
            continue;
        }
        if (oldest - age >= TRAILS_PER_PASS) {
            left = MOTE_MAX(left, age);
            continue;
        }
        mote_trail_members *members = &found[oldest - age];
        members->strip = strips[slot];
        members->first = members->count == 0 ? slot : members->first;
        members->second = members->count <= 1 ? slot : members->second;
        members->last = slot;
        members->count++;
    }
    for (int n = 0; n < TRAILS_PER_PASS; n++) {
        offer(item, found[n], visit, context);
    }
    return left;
}

void mote_visit_trails(const mote_item *item, mote_trail_visitor *visit, void *context) {
    const mote_track *track = item->track;
    const uint32_t *strips = mote_ints(&track->pool, MOTE_STRIP);
    const int first = find_living(item, track->pool.head, track->pool.tail - 1),
              last = find_living(item, track->pool.tail - 1, first);
    uint32_t oldest = 0, youngest = UINT32_MAX;
    // Without copies, trails follow one another, and the two ends tell all.
    const int step = track->emitter->nesting.copies > 0 || track->is_spawned ? 1 : MOTE_MAX(last - first, 1);
    for (int slot = first; slot <= last; slot += step) {
        oldest = MOTE_MAX(oldest, track->strip - strips[slot]);
        youngest = MOTE_MIN(youngest, track->strip - strips[slot]);
    }
    if (oldest == youngest) {
        const int second = find_living(item, MOTE_MIN(first + 1, last), last);
        offer(item, (mote_trail_members){strips[first], track->alive, first, second, last, false}, visit, context);
        return;
    }
    for (int64_t age = oldest; age >= 0;) {
        age = visit_from(item, age, visit, context);
    }
}
