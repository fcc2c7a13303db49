#include "backends/worlds.h"

enum {
    // Where the badge's own pixels are. They touch its bottom edge.
    INK_LEFT = 3,
    INK_TOP = 4,
    INK_WIDTH = 12,
    INK_HEIGHT = 10,
    PAGE_SIDE = 32,
    STORED_AT = 5,
    GRID_STEP = 10,
};

static mote_atlas *create_atlas(const pixel *pixels, int width, int height, const mote_frame *frames, int count) {
    mote_report report;
    mote_picture source = {sizeof source, (const uint8_t *)pixels, .width = width, .height = height};
    mote_atlas *atlas = mote_atlas_create(&source, frames, count, NULL, &report);
    assert_string_equal(report.error, "");
    return atlas;
}

mote_atlas *atlas_of(const pixel *pixels, int width, int height) {
    return create_atlas(pixels, width, height, NULL, 0);
}

mote_atlas *solid_atlas(pixel color) {
    return atlas_of((const pixel[]){color, color, color, color}, 2, 2);
}

void set_value(mote_effect *effect, mote_property property, mote_value value) {
    mote_report report;
    value.size = sizeof value;
    mote_effect_set(effect, 0, property, 0, &value, &report);
    assert_string_equal(report.error, "");
}

void set_number(mote_effect *effect, mote_property property, double number) {
    set_value(effect, property, (mote_value){.number = number});
}

void set_color(mote_effect *effect, mote_color color) {
    set_value(effect, MOTE_PROP_COLOR, (mote_value){.start.min = {color.r, color.g, color.b, color.a}});
}

void set_ramp(mote_effect *effect, mote_property property, float start, float end) {
    set_value(effect, property,
              (mote_value){.form = MOTE_FORM_RAMP, .start = {{start}, {start}}, .end = {{end}, {end}}});
}

void set_atlas(mote_effect *effect, mote_property property, mote_atlas *atlas) {
    set_value(effect, property, (mote_value){.atlas = atlas});
    mote_atlas_release(atlas);
}

mote_effect *with_number(mote_effect *effect, mote_property property, double number) {
    set_number(effect, property, number);
    return effect;
}

static void set_range(mote_effect *effect, mote_property property, float min, float max) {
    set_value(effect, property, (mote_value){.form = MOTE_FORM_RANGE, .start = {{min}, {max}}});
}

mote_effect *still_effect(mote_atlas *atlas, double size) {
    mote_effect *effect = mote_effect_create(NULL);
    assert_non_null(effect);
    set_number(effect, MOTE_PROP_RATE, 0);
    set_number(effect, MOTE_PROP_LIFE, 100);
    set_number(effect, MOTE_PROP_SIZE, size);
    set_atlas(effect, MOTE_PROP_TEXTURE_ATLAS, atlas);
    return effect;
}

mote_id add_particle(mote_world *world, mote_effect *effect, float x, float y) {
    mote_id id = mote_play(world, effect, x, y);
    mote_effect_release(effect);
    assert_int_equal(mote_emit(world, id, NULL, 1, NULL), 1);
    mote_world_update(world, 0.125);
    return id;
}

void add_shared_particle(mote_world *world, mote_dynamic_atlas *dynamic, pixel color, float x) {
    mote_atlas *source = solid_atlas(color);
    add_particle(world, still_effect(mote_dynamic_atlas_add(dynamic, source, NULL), 8), x, 0);
    mote_atlas_release(source);
}

mote_world *world_of(mote_effect *effect) {
    mote_world *world = mote_world_create(NULL);
    add_particle(world, effect, 0, 0);
    return world;
}

static void add_spray(mote_world *world, mote_atlas *atlas, mote_blend blend, float x, float y, bool ribbons) {
    mote_effect *effect = still_effect(atlas, 24);
    set_number(effect, MOTE_PROP_RATE, ribbons ? 3 : 8);
    set_number(effect, MOTE_PROP_LIFE, 1);
    set_number(effect, MOTE_PROP_BLEND, blend);
    set_number(effect, MOTE_PROP_GRAVITY_Y, -30);
    set_number(effect, MOTE_PROP_RIBBON_LENGTH, ribbons ? 0.4 : 0);
    set_range(effect, MOTE_PROP_SPEED, 20, 45);
    set_range(effect, MOTE_PROP_ANGLE, 0, 180);
    set_range(effect, MOTE_PROP_SPIN, 30, 200);
    set_color(effect, (mote_color){1, 0.8f, 0.6f, 1});
    set_ramp(effect, MOTE_PROP_ALPHA, 1, 0.3f);
    mote_play(world, effect, x, y);
    mote_effect_release(effect);
}

mote_world *busy_world(bool y_down) {
    mote_world *world = mote_world_create(&(mote_world_options){.size = sizeof(mote_world_options), .y_down = y_down});
    float up = y_down ? -1 : 1;
    add_spray(world, packed_badge((packing){MOTE_TURN_CW, true, true}), MOTE_BLEND_NORMAL, -15, 10 * up, false);
    add_spray(world, NULL, MOTE_BLEND_ADDITIVE, 15, -20 * up, false);
    add_spray(world, loose_badge(false), MOTE_BLEND_MULTIPLY, 20, 15 * up, false);
    add_spray(world, NULL, MOTE_BLEND_NORMAL, -20, -30 * up, true);
    mote_world_update(world, 0.95);
    return world;
}

mote_effect *shifting_effect(double size, double distortion) {
    return with_number(still_effect(solid_atlas((pixel){255, 128, 0, 255}), size), MOTE_PROP_DISTORTION, distortion);
}

mote_world *material_world(bool y_down) {
    mote_world *world = busy_world(y_down);
    const float up = y_down ? -1 : 1;
    mote_effect *effect = still_effect(packed_badge((packing){MOTE_TURN_CCW, true, false}), 60);
    set_atlas(effect, MOTE_PROP_DISSOLVE_IMAGE, loose_badge(false));
    set_atlas(effect, MOTE_PROP_MASK_IMAGE, solid_atlas((pixel){255, 255, 255, 200}));
    set_number(effect, MOTE_PROP_DISSOLVE_AMOUNT, 0.3);
    set_number(effect, MOTE_PROP_SCROLL_X, 1);
    set_number(effect, MOTE_PROP_GLOW, 2);
    add_particle(world, effect, 5, 5 * up);
    add_particle(world, with_number(shifting_effect(40, 6), MOTE_PROP_ROTATION, 90), -10, 10 * up);
    return world;
}

pixel badge_pixel(int x, int y) {
    x -= INK_LEFT;
    y -= INK_TOP;
    if (x < 0 || y < 0 || x >= INK_WIDTH || y >= INK_HEIGHT) {
        return (pixel){0};
    }
    return (pixel){(uint8_t)(x * 20), 220, (uint8_t)(y * 25), 255};
}

static mote_frame badge_frame(bool pivoted) {
    return (mote_frame){
        .size = sizeof(mote_frame),
        .name = "badge",
        .width = BADGE_WIDTH,
        .height = BADGE_HEIGHT,
        .source_width = BADGE_WIDTH,
        .source_height = BADGE_HEIGHT,
        .pivot_x = pivoted ? 0.25f : 0.5f,
        .pivot_y = pivoted ? 1 : 0.5f,
    };
}

mote_atlas *loose_badge(bool pivoted) {
    pixel pixels[BADGE_HEIGHT * BADGE_WIDTH];
    for (int i = 0; i < BADGE_HEIGHT * BADGE_WIDTH; i++) {
        pixels[i] = badge_pixel(i % BADGE_WIDTH, i / BADGE_WIDTH);
    }
    mote_frame frame = badge_frame(pivoted);
    return create_atlas(pixels, BADGE_WIDTH, BADGE_HEIGHT, &frame, 1);
}

mote_atlas *packed_badge(packing how) {
    pixel page[PAGE_SIDE * PAGE_SIDE];
    for (int i = 0; i < PAGE_SIDE * PAGE_SIDE; i++) {
        page[i] = (pixel){255, 0, 255, 255};
    }
    int left = how.trimmed ? INK_LEFT : 0, width = how.trimmed ? INK_WIDTH : BADGE_WIDTH;
    int top = how.trimmed ? INK_TOP : 0, height = how.trimmed ? INK_HEIGHT : BADGE_HEIGHT;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int stored[4][2] = {
                [MOTE_TURN_NONE] = {x, y},
                [MOTE_TURN_CW] = {height - 1 - y, x},
                [MOTE_TURN_180] = {width - 1 - x, height - 1 - y},
                [MOTE_TURN_CCW] = {y, width - 1 - x},
            };
            const int *at = stored[how.turn];
            page[(STORED_AT + at[1]) * PAGE_SIDE + STORED_AT + at[0]] = badge_pixel(left + x, top + y);
        }
    }
    mote_frame frame = badge_frame(how.pivoted);
    frame.turn = how.turn;
    frame.x = frame.y = STORED_AT;
    frame.width = (float)width;
    frame.height = (float)height;
    frame.trim_left = (float)left;
    frame.trim_top = (float)top;
    return create_atlas(page, PAGE_SIDE, PAGE_SIDE, &frame, 1);
}

mote_world *grid_world(int quad_count) {
    // Two pixels wide and one high: each of a quad's triangles covers the centre of one pixel.
    mote_effect *effect =
        still_effect(atlas_of((const pixel[]){{GRID_STEP, 0, 0, 255}, {GRID_STEP, 0, 0, 255}}, 2, 1), 2);
    set_number(effect, MOTE_PROP_CAPACITY, quad_count);
    set_number(effect, MOTE_PROP_BLEND, MOTE_BLEND_ADDITIVE);
    mote_world *world = mote_world_create(NULL);
    mote_id id = mote_play(world, effect, 0, 0);
    mote_effect_release(effect);
    for (int i = 0; i < quad_count; i++) {
        int row = 2 * i / SIDE % SIDE;
        mote_emit_options place = {sizeof place, .has_position = true, .x = (float)(2 * i % SIDE) + 1 - SIDE / 2.0f,
                                   .y = SIDE / 2.0f - 0.5f - (float)row};
        assert_int_equal(mote_emit(world, id, NULL, 1, &place), 1);
    }
    mote_world_update(world, 0.125);
    return world;
}

picture grid_picture(int quad_count) {
    picture result;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int layers = 2 * quad_count / (SIDE * SIDE) + (i < 2 * quad_count % (SIDE * SIDE));
        result.at[i / SIDE][i % SIDE] = backdrop;
        result.at[i / SIDE][i % SIDE].r += (uint8_t)(layers * GRID_STEP);
    }
    return result;
}
