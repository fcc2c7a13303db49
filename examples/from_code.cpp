// C++, with no file and no window: an effect made in code, objects that free themselves, and vertices in a vector.
//
//     c++ from_code.cpp $(pkg-config --cflags --libs mote) -o from_code
#include <mote/mote.h>

#include <cstdio>
#include <memory>
#include <vector>

template <typename T> using owner = std::unique_ptr<T, void (*)(T *)>;

static void set_range(mote_effect *effect, mote_property property, float min, float max) {
    mote_value value{};
    value.size = sizeof value;
    value.form = MOTE_FORM_RANGE;
    value.start.min[0] = min;
    value.start.max[0] = max;
    mote_effect_set(effect, 0, property, 0, &value, nullptr);
}

int main() {
    owner<mote_effect> sparks(mote_effect_create(nullptr), mote_effect_release);
    owner<mote_world> world(mote_world_create(nullptr), mote_world_destroy);
    if (!sparks || !world) {
        return 1;
    }
    mote_effect_set_number(sparks.get(), 0, MOTE_PROP_RATE, 400);
    mote_effect_set_number(sparks.get(), 0, MOTE_PROP_DURATION, 0.25);
    mote_effect_set_number(sparks.get(), 0, MOTE_PROP_GRAVITY_Y, -300);
    mote_effect_set_number(sparks.get(), 0, MOTE_PROP_BLEND, MOTE_BLEND_ADDITIVE);
    set_range(sparks.get(), MOTE_PROP_LIFE, 0.4f, 0.9f);
    set_range(sparks.get(), MOTE_PROP_SPEED, 100, 250);
    set_range(sparks.get(), MOTE_PROP_ANGLE, 45, 135);

    std::vector<mote_vertex> vertices;
    size_t draw_calls = 0;
    for (mote_id id = mote_play(world.get(), sparks.get(), 0, 0); !mote_is_finished(world.get(), id);) {
        mote_world_update(world.get(), 1.0 / 60);

        mote_draw_list list;
        if (mote_world_prepare_draw(world.get(), nullptr, &list, sizeof list)) {
            vertices.resize(list.quad_count * 4);
            mote_world_write_vertices(world.get(), vertices.data(), list.vertex_bytes);
            draw_calls += list.batch_count;
        }
    }
    std::printf("%zu draw calls\n", draw_calls);
}
