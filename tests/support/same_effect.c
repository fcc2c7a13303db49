#include "support/same_effect.h"

#include "support/test.h"

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || (a && b ? memcmp(a, b, size) == 0 : a == b);
}

static bool same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_atlas(const mote_atlas *a, const mote_atlas *b) {
    if (!a || !b) {
        return a == b;
    }
    bool same = mote_atlas_frame_count(a) == mote_atlas_frame_count(b);
    for (int i = 0; same && i < mote_atlas_frame_count(a); i++) {
        mote_frame ours;
        mote_frame theirs;
        same = mote_atlas_get_frame(a, i, &ours, sizeof ours) && mote_atlas_get_frame(b, i, &theirs, sizeof theirs) &&
               same_text(ours.name, theirs.name) && ours.source_width == theirs.source_width &&
               ours.source_height == theirs.source_height;
    }
    return same;
}

bool same_value(const mote_value *a, const mote_value *b) {
    bool same = a->number == b->number && a->form == b->form && a->ease == b->ease && a->has_floor == b->has_floor &&
                a->floor == b->floor && a->count == b->count && a->key_count == b->key_count &&
                a->high_key_count == b->high_key_count && same_bytes(&a->start, &b->start, sizeof a->start) &&
                same_bytes(&a->end, &b->end, sizeof a->end) &&
                same_bytes(a->keys, b->keys, (size_t)a->key_count * sizeof(mote_key)) &&
                same_bytes(a->high_keys, b->high_keys, (size_t)a->high_key_count * sizeof(mote_key)) &&
                same_bytes(a->numbers, b->numbers, a->count * sizeof(float)) && same_text(a->text, b->text) &&
                same_atlas(a->atlas, b->atlas) && !a->effect == !b->effect;
    if (same && a->effect) {
        assert_same_effect(a->effect, b->effect);
    }
    for (size_t i = 0; same && a->names && i < a->count; i++) {
        same = same_text(a->names[i], b->names[i]);
    }
    return same;
}

void assert_same_effect(const mote_effect *a, const mote_effect *b) {
    assert_int_equal(mote_effect_emitter_count(a), mote_effect_emitter_count(b));
    mote_parameter first, second;
    for (int n = 0; mote_effect_get_parameter(a, n, &first, sizeof first); n++) {
        assert_true(mote_effect_get_parameter(b, n, &second, sizeof second));
        assert_string_equal(first.name, second.name);
        assert_true(first.initial == second.initial && first.min == second.min && first.max == second.max);
    }
    for (int emitter = 0; emitter < mote_effect_emitter_count(a); emitter++) {
        for (int property = 0; property < mote_property_count(); property++) {
            mote_value ours;
            mote_value theirs;
            for (int item = 0; mote_effect_get(a, emitter, (mote_property)property, item, &ours, sizeof ours); item++) {
                if (!mote_effect_get(b, emitter, (mote_property)property, item, &theirs, sizeof theirs) ||
                    !same_value(&ours, &theirs)) {
                    mote_property_info info;
                    mote_property_get_info((mote_property)property, &info, sizeof info);
                    fail_msg("emitter %d differs in %s, item %d", emitter, info.key, item);
                }
            }
        }
    }
}
